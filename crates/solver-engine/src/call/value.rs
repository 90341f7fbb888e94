//! Exact values, by narrowing their bounds with one null-window test after another.

use super::Call;
use crate::{
    Error, Game, Guide, Outcome, Player, Status,
    bounds::{Bounds, INFINITY, threshold_seen_by},
    search::{Goal, Question, WIN, outcome_by},
};

/// Tests values until `bounds` meet. `choose` gives the next threshold, and `test` what it found.
pub(super) fn narrow(
    mut bounds: Bounds,
    mut choose: impl FnMut(Bounds) -> i64,
    mut test: impl FnMut(i32) -> Result<Bounds, Error>,
) -> Result<i32, Error> {
    while bounds.lower < bounds.upper {
        let threshold = choose(bounds).clamp(i64::from(bounds.lower) + 1, bounds.upper.into());
        let found = test(threshold as i32)?;
        // Estimates may contradict each other, but the bounds must still close.
        bounds = if i64::from(found.lower) >= threshold {
            Bounds { lower: found.lower.min(bounds.upper), ..bounds }
        } else {
            Bounds { upper: found.upper.max(bounds.lower), ..bounds }
        };
    }
    Ok(bounds.lower)
}

/// Thresholds that start at `guess` and move away in growing steps, as in MTD(f), and halve the
/// range once it has two ends.
pub(super) fn outwards_from(guess: i32) -> impl FnMut(Bounds) -> i64 {
    let mut step = 0_i64;
    move |Bounds { lower, upper }| {
        step += 1 + step / 2;
        match (lower > -INFINITY, upper < INFINITY) {
            (false, false) => guess.into(),
            (true, false) => i64::from(lower) + (step / 2).max(1),
            (false, true) => i64::from(upper) + 1 - (step / 2).max(1),
            (true, true) => (i64::from(lower) + i64::from(upper) + 1).div_euclid(2),
        }
    }
}

impl<G: Game, H: Guide<G>> Call<'_, G, H> {
    /// The outcome, and a best move if the search happened to play one.
    pub(crate) fn outcome(&self, state: &G::State) -> Result<(Outcome, Option<G::Move>), Error> {
        let question = |threshold| Question { goal: Goal::Outcome, threshold, ply: 0 };
        outcome_by(self.game, state, |threshold| self.settle(state, question(threshold)))
    }

    /// The first player's final score under best play.
    pub(crate) fn score(&self, state: &G::State) -> Result<i32, Error> {
        let Status::Turn(_) = self.game.status(state) else {
            return Ok(self.game.score(state).max(-INFINITY));
        };
        let (lower, upper) = self.guide.score_bounds(self.game, state, 0).into_inner();
        let range = Bounds { lower: lower.max(-INFINITY), upper: upper.max(-INFINITY) };
        let is_bounded = range.lower > -INFINITY && range.upper < INFINITY;
        let mut outwards = outwards_from(0);
        let choose = |bounds: Bounds| match outwards(bounds) {
            // Tests far from the true score are cheap, and leave bounds that help the later ones.
            middle @ ..=0 if is_bounded => middle.min(i64::from(bounds.lower) / 2 + 1),
            middle if is_bounded => middle.max(i64::from(bounds.upper) / 2 + 1),
            threshold => threshold,
        };
        narrow(range, choose, |threshold| {
            Ok(self.settle(state, Question { goal: Goal::Score, threshold, ply: 0 })?.bounds)
        })
    }

    /// The plies in which `winner`, who is known to win, can force the end.
    pub(crate) fn plies(&self, state: &G::State, winner: Player) -> Result<i32, Error> {
        if self.game.ending(state) == Some(Outcome::Win(winner)) {
            return Ok(0);
        } else if let Some(plies) = self.guide.plies_left(self.game, state) {
            return Ok(plies.cast_signed());
        }
        // Shallow tests are cheap, so the depth grows by a quarter until there is a win.
        let choose = |Bounds { lower, upper }| match lower {
            1 => i64::from(upper - (WIN - upper) / 4),
            _ => (i64::from(lower) + i64::from(upper) + 1) / 2,
        };
        let value = narrow(Bounds { lower: 1, upper: WIN - 1 }, choose, |target| {
            let threshold = threshold_seen_by(target, winner);
            let answer =
                self.settle(state, Question { goal: Goal::Distance, threshold, ply: 0 })?;
            Ok(answer.bounds.seen_by(winner))
        })?;
        if value == 1 { Err(Error::InconsistentGuide) } else { Ok(WIN - value) }
    }
}
