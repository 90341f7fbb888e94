//! Strategy transfer.

use solver_engine::{Budget, Error, Game, Guided, Solver, Strategy};

use crate::{Advice, Meaning, MoveOf, Reduction, Replay, StateOf};

type SolverOf<'g, G> = Solver<'g, G, <G as Guided>::Guide>;

/// Plays the target as the proof says, and asks a strategy of the source at each real choice.
pub(crate) struct Transfer<'r, R: Reduction, S> {
    reduction: &'r R,
    replay: Replay<'r, R>,
    strategy: S,
    budget: Budget,
    /// Made on first need: most plays never search, and a large target's guide is costly.
    fallback: Option<SolverOf<'r, R::Target>>,
}

impl<'r, R: Reduction, S: Strategy<R::Source>> Transfer<'r, R, S> {
    pub(crate) fn new(reduction: &'r R, strategy: S, budget: Budget) -> Self {
        Self { reduction, replay: Replay::new(reduction), strategy, budget, fallback: None }
    }

    /// The move that the proof gives, if it gives one.
    fn by_the_proof(&mut self) -> Result<Option<MoveOf<R::Target>>, Error> {
        let (source, state) = (self.reduction.source(), self.replay.source());
        Ok(match self.replay.advice().ok_or(Error::GameOver)? {
            Advice::Forced(mv) | Advice::Play(mv) => Some(mv),
            Advice::Consult { otherwise } if source.ending(state).is_some() => Some(otherwise),
            Advice::Consult { .. } => {
                let choice = self.strategy.choose(state)?;
                source.play(state, choice)?;
                self.replay.lift(choice)
            }
            Advice::Search => None,
        })
    }
}

impl<R: Reduction, S: Strategy<R::Source>> Strategy<R::Target> for Transfer<'_, R, S> {
    fn choose(&mut self, state: &StateOf<R::Target>) -> Result<MoveOf<R::Target>, Error> {
        if state == self.replay.target()
            && let Some(mv) = self.by_the_proof()?
        {
            return Ok(mv);
        }
        let solver = || Solver::new(self.reduction.target()).budget(self.budget.clone());
        self.fallback.get_or_insert_with(solver).choose(state)
    }

    fn observe(&mut self, state: &StateOf<R::Target>, mv: MoveOf<R::Target>) {
        let before = self.replay.source().clone();
        if state == self.replay.target()
            && let Ok(Meaning::Source(made)) = self.replay.play(mv)
        {
            self.strategy.observe(&before, made);
        }
    }

    fn restart(&mut self) {
        self.replay = Replay::new(self.reduction);
        self.strategy.restart();
    }
}
