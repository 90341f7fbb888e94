//! Flag Coloring.

use census::{Failure, Trial};
use game_values::{Analysis, Value};
use paintbucket_core::{Fill, FlagColoring, FlagPosition};
use solver_engine::{Game, Notation, Solver};

use super::boards;
use crate::{
    Analyse, Error, Family, Format, ListedGame, Members, ReadOptions, Result, Search, Searcher,
    Solution, Source,
};

/// A board of at most this many regions always gets its nimber.
const SMALL_REGIONS: usize = 16;
/// Unless it is asked for, the nimber of a larger board may take this many times the winner's nodes,
const TIMES_THE_WINNER: u64 = 4;
/// or this many divided by the size of the board, since a node takes time in proportion to that.
const CHEAP_WORK: u64 = 25_000_000;

impl ListedGame for FlagColoring {
    const NAME: &str = "flag-coloring";
    const FORMATS: &[Format] = boards::FORMATS;
    const COLUMN: &str = "nimber";
    const ANALYSE: Option<Analyse<Self>> = Some(|_, position, searcher| {
        let moves = searcher.solver()?.grundy_moves(position)?;
        Ok(Analysis { value: Value::nimber(moves.len() as u32)?, moves: [moves.clone(), moves] })
    });

    fn read(source: &mut Source<'_>) -> Result<Self> {
        Ok(match source.format {
            #[cfg(feature = "png")]
            Some("png") => boards::read_png(source.bytes, |rows, columns, at| {
                Self::from_rgba(rows, columns, at)
            })?,
            Some("pbm") => Self::from_netpbm(source.bytes)?,
            Some("graph6") => Self::from_graph6(&source.text())?,
            _ => source.text().parse()?,
        })
    }

    fn starting_at(&self, state: &Self::State) -> Result<Self> {
        Self::starting_at(self, state).map_err(Error::instance)
    }

    fn members(family: &Family, _: &ReadOptions) -> Result<Option<Members<Self>>> {
        boards::members(family, Self::new)
    }

    fn solve(&self, state: &Self::State, searcher: &mut Searcher<'_, Self>) -> Result<Solution> {
        const UNFINISHED: &str = "the position is solved, but its Grundy value is not";
        const SKIPPED: &str = "Grundy value: not 0, but far costlier to find; --nimber asks for it";
        let mut solution = searcher.solve(state)?;
        let left = searcher.budget().start().nodes_left();
        let allowance = allowance(self, state, searcher).filter(|&nodes| nodes < left);
        let nimber = match solution.winner == self.player_name(state.mover()) {
            true => grundy(state, searcher, allowance.unwrap_or(left)),
            false => Ok(0),
        };
        solution.details.insert("nimber".into(), nimber.as_ref().ok().copied().into());
        match nimber {
            Ok(nimber) => solution.notes.push(format!("Grundy value: {nimber}")),
            Err(Error::Engine(solver_engine::Error::NodeLimit)) if allowance.is_some() => {
                solution.notes.push(SKIPPED.to_owned());
            }
            Err(error) => solution.error = Some(error.context(UNFINISHED)),
        }
        Ok(solution)
    }

    fn record(&self, trial: &mut Trial<'_>, _: &Search) -> Result<(), Failure> {
        let nimber = trial.ask(Solver::new(self), |solver| solver.grundy(&self.start()))?;
        trial.record(u64::from(nimber));
        Ok(())
    }

    fn moves_at_spot(&self, state: &FlagPosition, spot: &str) -> Vec<(Fill, String)> {
        let moves = self.vertex_named(spot).into_iter().flat_map(|at| self.moves_at(state, at));
        moves.map(|mv| (mv, self.colours()[mv.colour()].clone())).collect()
    }

    fn dot(&self, state: &Self::State, marked: &[Fill]) -> Result<String> {
        Ok(self.to_dot(state, marked)?)
    }
}

/// The nodes that the nimber may take once the winner is known, or `None` for no limit.
fn allowance(
    game: &FlagColoring,
    state: &FlagPosition,
    searcher: &Searcher<'_, FlagColoring>,
) -> Option<u64> {
    let regions = game.regions(state);
    let size: usize = regions.iter().map(|(_, around)| 1 + around.len()).sum();
    let nodes = (CHEAP_WORK / size as u64).max(TIMES_THE_WINNER * searcher.stats().nodes);
    (!searcher.wants_nimber && regions.len() > SMALL_REGIONS).then_some(nodes)
}

/// The nimber, in at most `nodes` more nodes.
fn grundy(
    state: &FlagPosition,
    searcher: &mut Searcher<'_, FlagColoring>,
    nodes: u64,
) -> Result<u32> {
    let budget = searcher.budget().max_nodes(nodes);
    let solver = searcher.solver()?;
    solver.set_budget(budget);
    Ok(solver.grundy(state)?)
}
