//! Tests the lemmas of a form against plain search.

use std::collections::{HashMap, HashSet};

use super::{Conclusion, Form, Turn};
use crate::Player;

/// Tries every lemma of `form` with each of `witnesses`, and every domination, in every position
/// that play can reach. It returns the winner by plain search, to compare with the game's. This is
/// for small games that end with a winner.
///
/// # Errors
///
/// The name of a lemma that gave a false conclusion.
pub fn check_form<F: Form>(form: &F, witnesses: &[Vec<u8>]) -> Result<Player, &'static str> {
    let (mut winners, mut seen, mut waiting) = (HashMap::new(), HashSet::new(), vec![form.start()]);
    let mut winner_of = |position: &F::Position| winner(form, position, &mut winners);
    while let Some(position) = waiting.pop() {
        let Turn::Of(mover) = form.turn(&position) else { continue };
        if !seen.insert(form.keep(&position)) {
            continue;
        }
        let loser = winner_of(&position).opponent();
        for &lemma in F::LEMMAS {
            for witness in witnesses {
                match form.cite(&position, loser, lemma.as_bytes()[0], witness) {
                    None => {}
                    Some(Conclusion::ReducesTo(next)) if winner_of(&next) != loser => {}
                    Some(_) => return Err(lemma),
                }
            }
        }
        let moves = form.moves(&position);
        waiting.extend(moves.iter().map(|&mv| form.play(&position, mv)));
        let (wins, losses): (Vec<_>, Vec<_>) =
            moves.into_iter().partition(|&mv| winner_of(&form.play(&position, mv)) == mover);
        if losses.iter().any(|&loss| wins.iter().any(|&win| form.dominates(&position, loss, win))) {
            return Err(F::DOMINATION.unwrap_or_default());
        }
    }
    Ok(winner_of(&form.start()))
}

fn winner<F: Form>(
    form: &F,
    position: &F::Position,
    known: &mut HashMap<F::Kept, Player>,
) -> Player {
    let mover = match form.turn(position) {
        Turn::Of(mover) => mover,
        Turn::Over(value) => return Player::BOTH[usize::from(value < 0)],
    };
    let kept = form.keep(position);
    if let Some(&winner) = known.get(&kept) {
        return winner;
    }
    let wins = |mv| winner(form, &form.play(position, mv), known) == mover;
    let found = if form.moves(position).into_iter().any(wins) { mover } else { mover.opponent() };
    *known.entry(kept).or_insert(found)
}
