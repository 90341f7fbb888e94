//! A move within a budget, for positions that may be too hard to solve.

use crate::{
    Budget, Error, Game, Guide, Outcome, Player, Solver, Stats, Status, call::Estimate,
    search::Goal,
};

/// The share of the budget for solving the position, with an evaluation and without one.
const EXACT_SHARES: [f64; 2] = [0.125, 0.875];
/// The search for the longest defence gets as many nodes as the solve took, and this many more.
const NODES_TO_RESIST: u64 = 20_000;

/// A move, and what is known of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Choice<M> {
    /// The position is solved. In a lost one, the move is the longest defence that was found.
    Proved {
        /// A best move.
        mv: M,
        /// The outcome under best play.
        outcome: Outcome,
    },
    /// The budget ended first.
    Unproved {
        /// The move that looked best.
        mv: M,
        /// The plies of the deepest search that finished.
        depth: u32,
        /// What that search made of [`Game::evaluate`]: a guess, for the first player.
        estimate: i32,
    },
}

impl<M: Copy> Choice<M> {
    /// The move.
    pub fn mv(&self) -> M {
        let (Self::Proved { mv, .. } | Self::Unproved { mv, .. }) = *self;
        mv
    }

    /// The outcome under best play, if it is proved.
    pub fn outcome(&self) -> Option<Outcome> {
        match *self {
            Self::Proved { outcome, .. } => Some(outcome),
            Self::Unproved { .. } => None,
        }
    }
}

impl<G: Game, H: Guide<G>> Solver<'_, G, H> {
    /// The best move that can be found within the budget. Part of that goes to solving the position,
    /// and if it is not enough, the rest to iterative deepening with [`Game::evaluate`].
    ///
    /// # Errors
    ///
    /// [`Error::GameOver`] if there is no move. A budget that runs out is no error here, but the
    /// others of [`Solver::solve`] are.
    pub fn choose_move(&mut self, state: &G::State) -> Result<Choice<G::Move>, Error> {
        let budget = self.budget.clone();
        let choice = self.choose_within(state, &budget);
        self.budget = budget;
        choice
    }

    fn choose_within(
        &mut self,
        state: &G::State,
        budget: &Budget,
    ) -> Result<Choice<G::Move>, Error> {
        let (game, before, legal) = (self.game, self.stats(), self.game.legal_moves(state));
        let (Status::Turn(mover), Some(&any)) = (game.status(state), legal.first()) else {
            return Err(Error::GameOver);
        };
        let is_blind = legal.iter().take(4).all(|&mv| {
            let after = game.apply(state, mv);
            game.status(&after).mover().is_none() || game.evaluate(&after) == 0
        });
        self.budget = budget.share(EXACT_SHARES[usize::from(is_blind)]);
        let mut is_lost = match self.call(|call| call.solve(state)) {
            Ok((outcome, Some(mv))) => return Ok(Choice::Proved { mv, outcome }),
            Ok((_, None)) => true,
            Err(error) if error.is_budget() => false,
            Err(error) => return Err(error),
        };

        let favourite =
            self.call(|call| Ok(call.moves_for(Goal::Outcome, state).first().copied()))?;
        let mut best = Estimate { mv: favourite.unwrap_or(any), depth: 0, value: 0 };
        let mut deepen = |solver: &mut Self, is_lost| {
            let spent: Stats = solver.stats() - before;
            solver.budget = budget.after(spent);
            if is_lost {
                let nodes = solver.budget.start().nodes_left().min(spent.nodes + NODES_TO_RESIST);
                solver.budget = budget.after(spent).max_nodes(nodes);
            }
            match solver.call(|call| call.deepen(state, mover, is_lost, &mut best)) {
                Err(error) if !error.is_budget() => Err(error),
                _ => Ok(best),
            }
        };
        let mut best = deepen(self, is_lost)?;
        if !is_lost && best.is_lost() {
            is_lost = true;
            best = deepen(self, true)?;
        }
        let Estimate { mv, depth, value } = best;
        Ok(if is_lost || best.is_won::<G>() {
            let winner = if is_lost { mover.opponent() } else { mover };
            Choice::Proved { mv, outcome: Outcome::Win(winner) }
        } else {
            let estimate = if mover == Player::First { value } else { -value };
            Choice::Unproved { mv, depth: depth.into(), estimate }
        })
    }
}
