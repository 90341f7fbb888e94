//! The cells and the sets.

use avoider_enforcer::AvoiderEnforcer;
use solver_engine::TooLarge;

use super::rounds::{CELLS_IN_A_ROUND, Literal, Rounds, Slot, literal_at, literal_cell};
use crate::Error;

/// The sets of one round, with its cells numbered from 1. Cells 4 and 5 are the universal variable
/// and its negation, and 9 and 10 the existential one. 11 and 13 belong to the next round.
pub(super) const ROUND: [&[usize]; 8] = [
    &[2, 3, 4, 7],
    &[2, 3, 5, 7],
    &[4, 5, 7],
    &[6, 7, 9, 11],
    &[6, 7, 10, 11],
    &[8, 9, 11, 13],
    &[8, 10, 11, 13],
    &[9, 10, 11, 13],
];

/// The game for `rounds`, with every set filled up to at least `least` cells.
pub(super) fn game(rounds: &Rounds, least: usize) -> Result<AvoiderEnforcer, Error> {
    let cells = rounds.count() * CELLS_IN_A_ROUND;
    let of_round = |start| ROUND.map(|set| set.iter().map(|offset| start + offset - 1).collect());
    let of_clause = |clause: &Vec<Literal>| clause.iter().flat_map(cells_of_literal).collect();
    let mut sets: Vec<Vec<usize>> = ((0..cells).step_by(CELLS_IN_A_ROUND).flat_map(of_round))
        .chain(rounds.clauses.iter().map(of_clause))
        .collect();
    for set in &mut sets {
        // The last round has no next one, so its sets leave out the cells 11 and 13.
        set.retain(|&cell| cell < cells);
        set.sort_unstable();
        set.dedup();
    }

    // There is a pair of filler cells for each size below `least`. A set of size s is copied once for
    // each way to add one cell from each of the pairs s, s + 1, …. Either player can see to it that
    // the avoider gets exactly one cell of each pair, so exactly one copy behaves as the set did.
    let smallest = sets.iter().map(Vec::len).fold(least, usize::min);
    let copies = |set: &Vec<usize>| 1_usize << least.saturating_sub(set.len());
    let members = sets.iter().map(|set| copies(set) * set.len().max(least)).sum();
    TooLarge::check("sets", sets.iter().map(copies).sum(), AvoiderEnforcer::MAX_SETS)?;
    TooLarge::check("members of sets", members, AvoiderEnforcer::MAX_MEMBERS)?;
    let filled = sets.iter().flat_map(|set| {
        (0..copies(set)).map(move |choice| {
            let filler =
                move |size| cells + 2 * (size - smallest) + (choice >> (size - set.len()) & 1);
            set.iter().copied().chain((set.len()..least).map(filler))
        })
    });
    let fillers = (smallest..least).flat_map(|size| [format!("y{size}"), format!("z{size}")]);
    let names = (0..cells).map(|cell| name(rounds, cell)).chain(fillers);
    Ok(AvoiderEnforcer::from_indices(names, filled)?)
}

/// A literal's own cell, and the next cell outside its pair that is meant for the avoider.
fn cells_of_literal(&(slot, value): &Literal) -> [usize; 2] {
    [literal_cell(slot, value), slot / 2 * CELLS_IN_A_ROUND + [6, 10][slot % 2]]
}

fn name(rounds: &Rounds, cell: usize) -> String {
    let Some((slot, value)) = literal_at(cell) else {
        return format!("{}{}", ["A", "E"][cell % 2], cell + 1);
    };
    let sign = if value { "" } else { "~" };
    match rounds.slots[slot] {
        Slot::Variable(var) => format!("{sign}x{var}"),
        Slot::Padding => format!("{sign}pad{}", slot + 1),
        Slot::Link(_) => format!("{sign}link{}", slot + 1),
    }
}
