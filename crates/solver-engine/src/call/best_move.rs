//! A move that achieves a known value.

use std::collections::HashSet;

use super::Call;
use crate::{
    Error, Game, Guide, Outcome, Player, Status,
    bounds::{INFINITY, threshold_seen_by},
    search::{Goal, Question, WIN},
};

/// Playing this many moves may take long enough to be worth a look at the budget.
const MOVES_BETWEEN_POLLS: usize = 16;

impl<G: Game, H: Guide<G>> Call<'_, G, H> {
    /// The outcome, and a move that keeps it unless the mover loses anyway. Where positions repeat,
    /// a winner's move may make no progress.
    pub(crate) fn solve_loosely(
        &self,
        state: &G::State,
    ) -> Result<(Outcome, Option<G::Move>), Error> {
        let (outcome, cut) = self.outcome(state)?;
        let Status::Turn(mover) = self.game.status(state) else { return Ok((outcome, None)) };
        let target = outcome.score(mover).into();
        if cut.is_some() || target < 0 || self.game.ending(state).is_some() {
            return Ok((outcome, cut));
        }
        Ok((outcome, Some(self.move_reaching(Goal::Outcome, state, mover, target)?)))
    }

    /// The same, but a winner's move ends the game if it can, and else makes progress.
    pub(crate) fn solve(&self, state: &G::State) -> Result<(Outcome, Option<G::Move>), Error> {
        let (outcome, best) = self.solve_loosely(state)?;
        let (Outcome::Win(mover), Some(mv)) = (outcome, best) else { return Ok((outcome, best)) };
        let otherwise = || self.with_progress(Goal::Outcome, state, mover, mv);
        Ok((outcome, Some(self.immediate_win(state, mover)?.map_or_else(otherwise, Ok)?)))
    }

    /// A best move, or in a lost position the guide's favourite; `None` at the end of the game.
    pub(crate) fn move_to_play(&self, state: &G::State) -> Result<Option<G::Move>, Error> {
        let Some(&any) = self.game.legal_moves(state).first() else { return Ok(None) };
        let favourite = || self.moves_for(Goal::Outcome, state).first().copied();
        Ok(self.solve(state)?.1.or_else(favourite).or(Some(any)))
    }

    /// Plays best moves to the end, or to the first repetition of a draw.
    pub(crate) fn best_line(&self, start: &G::State) -> Result<Vec<G::Move>, Error> {
        let (mut state, mut line, mut seen) = (start.clone(), Vec::new(), HashSet::new());
        while let Some(mv) = self.move_to_play(&state)? {
            line.push(mv);
            let next = self.game.apply(&state, mv);
            let last = std::mem::replace(&mut state, next);
            if !G::ACYCLIC && seen.insert(last) && seen.contains(&state) {
                if self.outcome(&state)?.0 == Outcome::Draw {
                    break;
                }
                // The winner's moves went in a circle, so only those that make progress will do.
                self.note_cycle();
                (state, line, seen) = (start.clone(), Vec::new(), HashSet::new());
            }
        }
        Ok(line)
    }

    /// The move of a winner who hurries, or of a loser who delays, when the game has `plies` left.
    pub(crate) fn move_lasting(
        &self,
        state: &G::State,
        mover: Player,
        (winner, plies): (Player, i32),
    ) -> Result<G::Move, Error> {
        if self.guide.plies_left(self.game, state).is_some() {
            return self.move_to_play(state)?.ok_or(Error::GameOver);
        }
        let target = if winner == mover { WIN - plies } else { plies - WIN };
        self.move_reaching(Goal::Distance, state, mover, target)
    }

    /// A move that gives `mover` a value of `target`, which is known to be the best.
    ///
    /// Moves are not kept in the table, because a key may forget their names. But one move usually
    /// has a short proof there, so all get a few nodes before any gets many.
    pub(crate) fn move_reaching(
        &self,
        goal: Goal,
        state: &G::State,
        mover: Player,
        target: i32,
    ) -> Result<G::Move, Error> {
        // Any move reaches the least value, which no threshold can ask for.
        let threshold = threshold_seen_by(target.max(1 - INFINITY), mover);
        let question = Question { goal, threshold, ply: 1 };
        let mut candidates = self.moves_for(goal, state).into_vec();
        if candidates.is_empty() && goal != Goal::Outcome {
            candidates = self.game.legal_moves(state);
        }
        let mut allowance = 1_u64;
        while candidates.len() > 1 {
            let mut open = Vec::new();
            for (rank, &mv) in (0..).zip(&candidates) {
                let share = (allowance / (rank + 1)).max(1);
                match self.test(&self.game.apply(state, mv), question, share)? {
                    None => open.push(mv),
                    Some(answer) if answer.bounds.seen_by(mover).lower >= target => return Ok(mv),
                    Some(_) => {}
                }
            }
            candidates = open;
            allowance = allowance.saturating_mul(8);
        }
        candidates.pop().ok_or(Error::InconsistentGuide)
    }

    /// A move that wins on the spot. The guide may have left it out, in favour of another win.
    fn immediate_win(&self, state: &G::State, mover: Player) -> Result<Option<G::Move>, Error> {
        if self.guide.plies_left(self.game, state).is_some() {
            return Ok(None);
        }
        for (count, &mv) in (1_usize..).zip(self.moves_for(Goal::Distance, state).iter()) {
            if self.game.ending(&self.game.apply(state, mv)) == Some(Outcome::Win(mover)) {
                return Ok(Some(mv));
            }
            if count.is_multiple_of(MOVES_BETWEEN_POLLS) {
                self.tracker().spend(0)?;
            }
        }
        Ok(None)
    }
}
