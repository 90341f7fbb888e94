//! Flag Coloring.

use census::{Failure, Trial};
use paintbucket_core::{FlagColoring, Vertex};
use solver_engine::{Game, Solver};

use super::boards;
use crate::{
    Error, Family, Format, ListedGame, Members, ReadOptions, Result, Search, Searcher, Solution,
    Source,
};

impl ListedGame for FlagColoring {
    const NAME: &str = "flag-coloring";
    const FORMATS: &[Format] = boards::FORMATS;
    const COLUMN: &str = "nimber";

    fn read(source: &mut Source<'_>) -> Result<Self> {
        boards::read(source).map(Self::from)
    }

    fn starting_at(&self, state: &Self::State) -> Result<Self> {
        Ok(Self::new(self.board_at(state)))
    }

    fn members(family: &Family, _: &ReadOptions) -> Result<Option<Members<Self>>> {
        boards::members(family, Self::new)
    }

    fn solve(&self, state: &Self::State, searcher: &mut Searcher<'_, Self>) -> Result<Solution> {
        const UNFINISHED: &str = "the position is solved, but its Grundy value is not";
        let mut solution = searcher.solve(state)?;
        let nimber = searcher.solver()?.grundy(state);
        solution.details.insert("nimber".into(), nimber.clone().ok().into());
        match nimber {
            Ok(nimber) => solution.notes.push(format!("Grundy value: {nimber}")),
            Err(error) => solution.error = Some(Error::from(error).context(UNFINISHED)),
        }
        Ok(solution)
    }

    fn record(&self, trial: &mut Trial<'_>, _: &Search) -> Result<(), Failure> {
        let nimber = trial.ask(Solver::new(self), |solver| solver.grundy(&self.start()))?;
        trial.record(u64::from(nimber));
        Ok(())
    }

    fn dot(&self, state: &Self::State, marked: &[Vertex]) -> Result<String> {
        Ok(self.to_dot(state, marked)?)
    }
}
