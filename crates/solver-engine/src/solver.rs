//! The questions that users ask of a game.

use std::collections::HashSet;

use crate::{
    Algorithm, Budget, BudgetTracker, Error, Game, Guide, Guided, Key, MoveList, Outcome, Plain,
    Player, Stats, Status, Strategy, Table,
    search::{Answer, Context, outcome_by, together},
};

/// Threads start only for a search that outlasts this many nodes.
const NODES_ALONE: u64 = 4096;
const MAX_THREADS: usize = 1024;

/// Who wins a position, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<M> {
    /// The outcome under best play.
    pub outcome: Outcome,
    /// A move that achieves it; `None` if the player to move loses anyway or the game is over.
    pub best_move: Option<M>,
    /// The work done.
    pub stats: Stats,
}

/// Solves positions of one game, and keeps what it learns from one call to the next.
pub struct Solver<'g, G, H = Plain> {
    pub(crate) game: &'g G,
    pub(crate) guide: H,
    /// The table and this solver's number in it; made on first use.
    table: Option<(Table, u64)>,
    threads: usize,
    algorithm: Algorithm,
    budget: Budget,
    stats: Stats,
}

impl<'g, G: Game> Solver<'g, G> {
    /// A solver that uses the rules alone.
    pub fn plain(game: &'g G) -> Self {
        Self::with_guide(game, Plain)
    }
}

impl<'g, G: Guided> Solver<'g, G, G::Guide> {
    /// A solver that uses the game's own guide.
    pub fn new(game: &'g G) -> Self {
        Self::with_guide(game, game.guide())
    }
}

impl<'g, G: Game, H: Guide<G>> Solver<'g, G, H> {
    /// A solver that uses `guide`.
    pub fn with_guide(game: &'g G, guide: H) -> Self {
        Self {
            game,
            guide,
            table: None,
            threads: 1,
            algorithm: Algorithm::default(),
            budget: Budget::new(),
            stats: Stats::default(),
        }
    }

    /// Uses `table`, which other solvers may use too, in place of a new one of the default size.
    #[must_use]
    pub fn table(self, table: &Table) -> Self {
        Self { table: Some((table.clone(), table.0.enrol())), ..self }
    }

    /// Searches with this many threads, from 1 (the default) to 1,024. Outcomes never depend on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// Searches with another algorithm.
    #[must_use]
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Gives each call this budget.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Changes the budget. After one has run out, the search goes on from what the table has kept.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// The game being solved.
    pub fn game(&self) -> &'g G {
        self.game
    }

    /// The guide in use.
    pub fn guide(&self) -> &H {
        &self.guide
    }

    /// A digest of the guide's key for a position that is not over. Positions of this game with
    /// equal keys have the same result for the player to move. Keys may change between releases.
    pub fn key(&self, state: &G::State) -> u128 {
        let mut key = Key::salted(0);
        self.guide.key(self.game, state, &mut key);
        Key::digest(key.fingerprint())
    }

    /// The work of all calls so far, failed ones included.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Solves the game's start.
    pub fn solve(&mut self) -> Result<Solution<G::Move>, Error> {
        self.solve_from(&self.game.start())
    }

    /// Solves any position of the game.
    pub fn solve_from(&mut self, state: &G::State) -> Result<Solution<G::Move>, Error> {
        self.call(|call| call.solve(state))
    }

    /// The outcome of a position, without the work of finding a move.
    pub fn outcome(&mut self, state: &G::State) -> Result<Outcome, Error> {
        self.call(|call| Ok(call.outcome(state)?.0))
    }

    /// The outcome after each legal move, in the order of the rules.
    pub fn all_moves(&mut self, state: &G::State) -> Result<Vec<(G::Move, Outcome)>, Error> {
        self.call(|call| {
            let after = |mv| Ok((mv, call.outcome(&call.game.apply(state, mv))?.0));
            call.game.legal_moves(state).into_iter().map(after).collect()
        })
    }

    /// A play to the end in which no move changes the outcome. It need not be the shortest.
    pub fn best_line(&mut self, state: &G::State) -> Result<Vec<G::Move>, Error> {
        self.call(|call| {
            let (mut state, mut line, mut seen) = (state.clone(), Vec::new(), HashSet::new());
            while let Some(mv) = call.move_to_play(&state)? {
                line.push(mv);
                let next = call.game.apply(&state, mv);
                if !seen.insert(std::mem::replace(&mut state, next)) {
                    return Err(Error::Cycle);
                }
            }
            Ok(line)
        })
    }

    /// Runs `job` under one budget.
    pub(crate) fn call<T>(
        &mut self,
        job: impl FnOnce(&Call<'_, G, H>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (table, solver) = match &mut self.table {
            Some(enrolled) => enrolled,
            none => {
                let table = Table::with_mib(Table::DEFAULT_MIB)?;
                let solver = table.0.enrol();
                none.insert((table, solver))
            }
        };
        let tracker = self.budget.start();
        let context = Context {
            table: &table.0,
            solver: *solver,
            algorithm: self.algorithm,
            tracker: &tracker,
        };
        // Threads cooperate only through the table.
        let is_alone = table.0.is_absent() || self.algorithm == Algorithm::ProofNumber;
        let threads = if is_alone { 1 } else { self.threads };
        let result = job(&Call { game: self.game, guide: &self.guide, context, threads });
        self.stats += tracker.stats();
        result
    }
}

impl<G: Game, H: Guide<G>> Strategy<G> for Solver<'_, G, H> {
    fn choose(&mut self, state: &G::State) -> Result<G::Move, Error> {
        self.call(|call| call.move_to_play(state))?.ok_or(Error::GameOver)
    }
}

/// One call of a solver's method.
pub(crate) struct Call<'a, G, H> {
    pub game: &'a G,
    pub guide: &'a H,
    pub context: Context<'a>,
    threads: usize,
}

impl<G: Game, H: Guide<G>> Call<'_, G, H> {
    /// The same table, threads and budget for another game.
    pub(crate) fn on<'b, G2, H2>(&'b self, game: &'b G2, guide: &'b H2) -> Call<'b, G2, H2> {
        Call { game, guide, context: self.context, threads: self.threads }
    }

    pub(crate) fn tracker(&self) -> &BudgetTracker {
        self.context.tracker
    }

    /// Whether `champion` wins; `None` if that takes a thread more than `allowance` nodes.
    pub(crate) fn ask(
        &self,
        state: &G::State,
        champion: Player,
        allowance: u64,
    ) -> Result<Option<Answer<G::Move>>, Error> {
        let attempt = |threads, allowance| {
            together(self.context, threads, allowance, |search| {
                search.ask_root(self.game, self.guide, state, champion)
            })
        };
        if self.threads > 1 && allowance > NODES_ALONE {
            attempt(1, NODES_ALONE)?
                .map_or_else(|| attempt(self.threads, allowance), |a| Ok(Some(a)))
        } else {
            attempt(1, allowance)
        }
    }

    pub(crate) fn outcome(&self, state: &G::State) -> Result<(Outcome, Option<G::Move>), Error> {
        outcome_by(self.game, state, |champion| {
            self.ask(state, champion, u64::MAX)?.ok_or(Error::NodeLimit)
        })
    }

    pub(crate) fn solve(&self, state: &G::State) -> Result<Solution<G::Move>, Error> {
        let (outcome, cut) = self.outcome(state)?;
        let best_move = match self.game.status(state) {
            Status::Turn(mover) if cut.is_none() && outcome.score(mover) >= 0 => {
                Some(self.find_move(state, mover, outcome)?)
            }
            _ => cut,
        };
        Ok(Solution { outcome, best_move, stats: self.tracker().stats() })
    }

    /// A best move, or in a lost position the guide's favourite; `None` at the end of the game.
    pub(crate) fn move_to_play(&self, state: &G::State) -> Result<Option<G::Move>, Error> {
        let Some(&any) = self.game.legal_moves(state).first() else { return Ok(None) };
        let best = self.solve(state)?.best_move;
        Ok(best.or_else(|| self.promising_moves(state).first().copied()).or(Some(any)))
    }

    pub(crate) fn promising_moves(&self, state: &G::State) -> Vec<G::Move> {
        let mut moves = MoveList::new();
        self.guide.moves(self.game, state, &mut moves);
        moves.into_vec()
    }

    /// A move that achieves an `outcome` known from the table, a lemma or a hand-over. One move
    /// usually has a short proof at hand, so all get a few nodes before any gets many.
    fn find_move(
        &self,
        state: &G::State,
        mover: Player,
        outcome: Outcome,
    ) -> Result<G::Move, Error> {
        let champion = outcome.winner().unwrap_or(mover.opponent());
        let mut candidates = self.promising_moves(state);
        let mut allowance = 1_u64;
        while candidates.len() > 1 {
            let mut open = Vec::new();
            for (rank, &mv) in (0..).zip(&candidates) {
                let share = (allowance / (rank + 1)).max(1);
                match self.ask(&self.game.apply(state, mv), champion, share)? {
                    None => open.push(mv),
                    Some(answer) if answer.bounds.show(champion, champion == mover) => {
                        return Ok(mv);
                    }
                    Some(_) => {}
                }
            }
            candidates = open;
            allowance = allowance.saturating_mul(8);
        }
        candidates.pop().ok_or(Error::InconsistentGuide)
    }
}
