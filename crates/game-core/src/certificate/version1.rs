//! Checks a strategy of version 1, which has a line for each position and leads only downwards.

use std::collections::BTreeMap;

use super::{
    Aim, Form, Rules, Turn,
    lines::Lines,
    strategy::unanswered,
    verify::{Checked, flaw, require},
};
use crate::{Notation, text::quote};

/// Checks that the next `count` lines achieve `aim`, whatever the opponent does.
pub(super) fn check<G: Notation>(
    rules: &Rules<'_, G>,
    aim: Aim,
    lines: &mut Lines<'_>,
    count: u64,
) -> Checked<()> {
    // The positions that still need a line, by the place where it must stand.
    let mut pending = BTreeMap::new();
    if !aim.is_met(rules.turn(&rules.start())) {
        pending.insert(0, rules.start());
    }
    for place in 0..count {
        let line = lines.next()?;
        require(!line.is_empty(), "the strategy has fewer lines than its heading says")?;
        let state = pending.remove(&place).ok_or_else(|| flaw("no move leads to this line"))?;
        let Turn::Of(mover) = rules.turn(&state) else {
            return Err(flaw("the game is already over here"));
        };
        let mut untried = rules.moves(&state);
        let mut words = line.split_whitespace();
        while let Some(word) = words.next() {
            let mv = rules.read_move(&state, word);
            let Some(index) = untried.iter().position(|&legal| Some(legal) == mv) else {
                return Err(flaw(format!("{} is illegal here, or repeated", quote(word))));
            };
            let next = rules.play(&state, untried.swap_remove(index));
            match words.next().map(str::parse::<u32>) {
                Some(Ok(0)) => {
                    let ends_well = aim.is_met(rules.turn(&next));
                    require(ends_well, "a move does not end the game as claimed")?;
                }
                Some(Ok(step)) => {
                    let expected =
                        pending.entry(place + u64::from(step)).or_insert_with(|| next.clone());
                    require(*expected == next, "two different positions share a line")?;
                }
                _ => return Err(flaw(format!("expected a number of lines after {}", quote(word)))),
            }
        }
        if let Some(&mv) = untried.first().filter(|_| mover != aim.owner) {
            return Err(unanswered(rules, &state, mv));
        }
    }
    require(pending.is_empty(), "the strategy stops before the game does")
}
