//! By how much a game is won, and how soon.

use crate::{Error, Game, Guide, Outcome, Solver, Stats, bounds::Bounds, search::Goal};

/// The final score under best play, and how to get it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ScoreSolution<M> {
    /// The first player's margin.
    pub score: i32,
    /// A move that achieves it; `None` only if the game is over.
    pub best_move: Option<M>,
    /// The work done.
    pub stats: Stats,
}

/// How a game ends if the winner hurries and the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ShortestSolution<M> {
    /// The outcome under best play.
    pub outcome: Outcome,
    /// The number of moves that are left; `None` for a draw.
    pub plies: Option<u32>,
    /// The fastest win, the longest defence, or a move that draws; `None` only if the game is over.
    pub best_move: Option<M>,
    /// The work done.
    pub stats: Stats,
}

impl<G: Game, H: Guide<G>> Solver<'_, G, H> {
    /// The first player's final [score](Game::score), if each player makes the most of their own.
    /// Play that goes on for ever scores 0.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`].
    pub fn score(&mut self, state: &G::State) -> Result<i32, Error> {
        self.call(|call| call.score(state))
    }

    /// The [score](Solver::score), with a move that achieves it.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`].
    pub fn solve_score(&mut self, state: &G::State) -> Result<ScoreSolution<G::Move>, Error> {
        self.call(|call| {
            let (game, score) = (call.game, call.score(state)?);
            let mover = game.status(state).mover().filter(|_| game.ending(state).is_none());
            let best_move = mover.map(|mover| {
                let target = Bounds::exactly(score).seen_by(mover).lower;
                let mv = call.move_reaching(Goal::Score, state, mover, target)?;
                if target > 0 { call.with_progress(Goal::Score, state, mover, mv) } else { Ok(mv) }
            });
            Ok(ScoreSolution {
                score,
                best_move: best_move.transpose()?,
                stats: call.tracker().stats(),
            })
        })
    }

    /// The fastest win or the longest defence. That usually costs far more than the outcome.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`].
    pub fn shortest(&mut self, state: &G::State) -> Result<ShortestSolution<G::Move>, Error> {
        self.call(|call| {
            let (outcome, _) = call.outcome(state)?;
            let (plies, best_move) = match outcome.winner() {
                None => (None, call.solve(state)?.1),
                Some(winner) => {
                    let plies = call.plies(state, winner)?;
                    let mover = call.game.status(state).mover().filter(|_| plies > 0);
                    let mv = mover.map(|mover| call.move_lasting(state, mover, (winner, plies)));
                    (Some(plies.unsigned_abs()), mv.transpose()?)
                }
            };
            Ok(ShortestSolution { outcome, plies, best_move, stats: call.tracker().stats() })
        })
    }

    /// A play to the end in which the winner hurries and the loser delays. For a draw it is
    /// [`Solver::best_line`].
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`].
    pub fn shortest_line(&mut self, start: &G::State) -> Result<Vec<G::Move>, Error> {
        self.call(|call| {
            let Outcome::Win(winner) = call.outcome(start)?.0 else { return call.best_line(start) };
            let (mut state, mut line) = (start.clone(), Vec::new());
            for plies in (1..=call.plies(start, winner)?).rev() {
                let mover = call.game.status(&state).mover().ok_or(Error::InconsistentGuide)?;
                let mv = call.move_lasting(&state, mover, (winner, plies))?;
                state = call.game.apply(&state, mv);
                line.push(mv);
            }
            Ok(line)
        })
    }
}
