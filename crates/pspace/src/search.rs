//! What a search may use, and the solver that a game is handed.

use std::fmt;

use game_values::Calculator;
use solver_engine::{Budget, Guided, Notation, Solver, Stats, Table};

use crate::{Error, Result, Solution, sum::calculate};

/// The threads, memory and budget of a search. The default is one thread, a transposition table of
/// 256 MiB (or half of all memory, if that is less), and no limit on time or nodes.
///
/// # Examples
///
/// ```
/// use pspace::{Budget, Search};
///
/// let search = Search::default().threads(2).memory(64)?.budget(Budget::new().max_nodes(3));
/// let position = pspace::read("paintbucket", "BWBWB\nWBWBW\nBWBWB\nWBWBW")?;
/// assert!(position.solve(&search).unwrap_err().is_budget());
/// # Ok::<(), pspace::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Search {
    pub(crate) threads: usize,
    pub(crate) entries: Option<usize>,
    pub(crate) mib: Option<usize>,
    pub(crate) budget: Budget,
    #[cfg(feature = "share")]
    pub(crate) server: Option<solver_engine::Server>,
}

impl Search {
    /// Searches with this many threads. The winner never depends on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Gives the transposition table only this many entries. For a position that takes microseconds,
    /// reserving a larger one costs more than the search.
    pub fn table_entries(self, entries: usize) -> Self {
        Self { entries: Some(entries), ..self }
    }

    /// Lets the transposition table grow to this many MiB. With 0 the search uses polynomial space.
    ///
    /// # Errors
    ///
    /// If that is more than the machine or the process's control group has.
    pub fn memory(self, mib: usize) -> Result<Self> {
        let limit = limit_mib();
        Error::unless(
            mib <= limit,
            format!("--memory {mib} is more than this machine's {limit} MiB"),
        )?;
        Ok(Self { mib: Some(mib), ..self })
    }

    /// Limits each call; in a session each move, and in a census each instance.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Solves a position together with all other processes that name the server at `url`, such as
    /// `redis://127.0.0.1:6379`. If it has no password, `PSPACE_SHARE_PASSWORD` may give one.
    ///
    /// # Errors
    ///
    /// If `url` names no server. One that cannot be reached is an error of the solve.
    #[cfg(feature = "share")]
    pub fn share(self, url: &str) -> Result<Self> {
        Ok(Self { server: Some(solver_engine::Server::new(url)?), ..self })
    }

    pub(crate) fn is_shared(&self) -> bool {
        #[cfg(feature = "share")]
        return self.server.is_some();
        #[cfg(not(feature = "share"))]
        false
    }

    /// A calculator of values with these threads, memory and budget.
    pub fn calculator(&self) -> Calculator {
        Calculator::new().threads(self.threads).memory(self.mib()).budget(self.budget.clone())
    }

    /// The same, with what is left of the budget.
    pub(crate) fn after(&self, spent: Stats) -> Self {
        self.clone().budget(self.budget.after(spent))
    }

    pub(crate) fn mib(&self) -> usize {
        self.mib.unwrap_or_else(|| Table::DEFAULT_MIB.min(limit_mib() / 2))
    }

    pub(crate) fn new_table(&self) -> Result<Table> {
        Ok(self.entries.map_or_else(|| Table::with_mib(self.mib()), Table::with_entries)?)
    }

    pub(crate) fn solver<'g, G: Guided>(
        &self,
        game: &'g G,
        table: &Table,
    ) -> Solver<'g, G, G::Guide> {
        Solver::new(game).table(table).threads(self.threads).budget(self.budget.clone())
    }
}

fn limit_mib() -> usize {
    #[cfg(feature = "files")]
    if let Some(limit) = *crate::memory::LIMIT_MIB {
        return limit;
    }
    usize::MAX
}

/// What [`ListedGame::solve`](crate::ListedGame::solve) searches with. All that it is asked shares
/// one budget and one transposition table.
pub struct Searcher<'a, G: Guided> {
    game: &'a G,
    pub(crate) search: &'a Search,
    /// Made on first use, since a game may have a solver of its own.
    solver: Option<Solver<'a, G, G::Guide>>,
    spent_elsewhere: Stats,
    /// Whether [`Searcher::solve`] looks for the fastest win.
    pub(crate) is_shortest: bool,
    /// Whether the nimber is wanted, whatever it costs.
    pub(crate) wants_nimber: bool,
    /// Whether a formula's Skolem or Herbrand functions are wanted.
    pub(crate) wants_functions: bool,
}

impl<'a, G: Guided + Notation> Searcher<'a, G> {
    pub(crate) fn new(game: &'a G, search: &'a Search) -> Self {
        Self {
            game,
            search,
            solver: None,
            spent_elsewhere: Stats::default(),
            is_shortest: false,
            wants_nimber: false,
            wants_functions: false,
        }
    }

    /// Solves `state` with the engine.
    ///
    /// # Errors
    ///
    /// If the budget runs out.
    pub fn solve(&mut self, state: &G::State) -> Result<Solution> {
        let found = self.solver()?.solve_from(state)?;
        let solution = Solution::new(self.game, state, found.outcome, found.best_move);
        if !self.is_shortest {
            return Ok(solution);
        }
        Ok(match self.solver()?.shortest(state) {
            Ok(shortest) => {
                let mv = shortest.best_move.map(|mv| self.game.write_move(state, mv));
                let (best_move, defence) =
                    if found.best_move.is_some() { (mv, None) } else { (None, mv) };
                Solution { best_move, defence, plies: shortest.plies, ..solution }
            }
            Err(error) => {
                let error =
                    Error::from(error).context("the position is solved, but its length is not");
                Solution { error: Some(error), ..solution }
            }
        })
    }

    /// The engine, with what is left of the budget for one call.
    ///
    /// # Errors
    ///
    /// If the system refuses the memory for the transposition table, or the server of a shared search
    /// cannot be used.
    pub fn solver(&mut self) -> Result<&mut Solver<'a, G, G::Guide>> {
        let budget = self.budget();
        let solver = match &mut self.solver {
            Some(solver) => solver,
            none => {
                let solver = self.search.solver(self.game, &self.search.new_table()?);
                #[cfg(feature = "share")]
                let solver = self.search.server.iter().try_fold(solver, |solver, server| {
                    solver.share(server, &self.game.write_start())
                })?;
                none.insert(solver)
            }
        };
        solver.set_budget(budget);
        Ok(solver)
    }

    /// Makes one `call` of a calculator of values, with what is left of the budget.
    ///
    /// # Errors
    ///
    /// Those of `call`.
    pub fn calculate<T>(
        &mut self,
        call: impl FnOnce(&mut Calculator) -> Result<T, game_values::Error>,
    ) -> Result<T> {
        let by_engine = self.solver.as_ref().map(Solver::stats).unwrap_or_default();
        calculate(&self.search.after(by_engine), &mut self.spent_elsewhere, call)
    }

    /// What is left of the budget, for a solver other than the engine.
    pub fn budget(&self) -> Budget {
        self.search.budget.after(self.stats())
    }

    /// Counts the work of a solver other than the engine.
    pub fn spend(&mut self, stats: Stats) {
        self.spent_elsewhere += stats;
    }

    pub(crate) fn stats(&self) -> Stats {
        let mut stats = self.spent_elsewhere;
        stats += self.solver.as_ref().map(Solver::stats).unwrap_or_default();
        stats
    }
}

impl<G: Guided> fmt::Debug for Searcher<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("search", self.search).finish_non_exhaustive()
    }
}
