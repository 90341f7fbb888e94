//! Counts lines of play, to test a game's rules against known numbers.

use crate::Game;

/// The number of ways to make exactly `depth` moves from `state`. A play that ends sooner is not
/// counted, as in chess programs.
///
/// Any fault in the legal moves or their effect is likely to change some count, so compare a few
/// with published ones or with another program's. The [crate's example](crate) does.
pub fn perft<G: Game>(game: &G, state: &G::State, depth: usize) -> u64 {
    let (mut waiting, mut count) = (vec![(state.clone(), depth)], 0);
    while let Some((state, depth)) = waiting.pop() {
        match depth {
            0 => count += 1,
            1 => count += game.legal_moves(&state).len() as u64,
            _ => {
                let moves = game.legal_moves(&state).into_iter();
                waiting.extend(moves.map(|mv| (game.apply(&state, mv), depth - 1)));
            }
        }
    }
    count
}
