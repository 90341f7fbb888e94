//! Alpha-beta with a hash map, as a careful programmer would write it for one game.

use std::collections::HashMap;

use ahash::RandomState;
use solver_engine::{Game, MoveList, Player, Status};

struct AlphaBeta<'g, G: Game> {
    game: &'g G,
    is_scored: bool,
    /// The least and the greatest value for the first player.
    known: HashMap<G::State, (i16, i16), RandomState>,
    /// One list for each ply, so that no node allocates.
    lists: Vec<MoveList<G::Move>>,
}

/// The first player's score, or only its sign.
pub(crate) fn value<G: Game>(game: &G, is_scored: bool) -> i32 {
    let limit = if is_scored { i16::MAX } else { 1 };
    let known = HashMap::with_hasher(RandomState::with_seeds(1, 2, 3, 4));
    let mut search = AlphaBeta { game, is_scored, known, lists: Vec::new() };
    search.value(&game.start(), -limit, limit).into()
}

impl<G: Game> AlphaBeta<'_, G> {
    fn value(&mut self, state: &G::State, mut alpha: i16, mut beta: i16) -> i16 {
        let mover = match self.game.status(state) {
            Status::Turn(mover) => mover,
            Status::Over(_) if self.is_scored => return self.game.score(state) as i16,
            Status::Over(outcome) => return outcome.score(Player::First).into(),
        };
        let (lower, upper) = self.known.get(state).copied().unwrap_or((-i16::MAX, i16::MAX));
        if lower >= beta || lower == upper {
            return lower;
        } else if upper <= alpha {
            return upper;
        }
        (alpha, beta) = (alpha.max(lower), beta.min(upper));

        let mut moves = self.lists.pop().unwrap_or_default();
        moves.truncate(0);
        self.game.moves(state, &mut moves);
        let sign = if mover == Player::First { 1 } else { -1 };
        let mut best = -sign * if moves.is_empty() { 1 } else { i16::MAX };
        for &mv in moves.iter() {
            let after = self.game.apply(state, mv);
            best = match mover {
                Player::First => best.max(self.value(&after, alpha.max(best), beta)),
                Player::Second => best.min(self.value(&after, alpha, beta.min(best))),
            };
            if if mover == Player::First { best >= beta } else { best <= alpha } {
                break;
            }
        }
        self.lists.push(moves);
        let bounds =
            (if best > alpha { best } else { lower }, if best < beta { best } else { upper });
        self.known.insert(state.clone(), bounds);
        best
    }
}
