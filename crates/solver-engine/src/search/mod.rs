//! The search. Every search asks one question, "does the champion win?", so it needs no window; a
//! game with draws asks it once for each player.

mod depth_first;
mod inquiry;
mod look_ahead;
mod proof_number;
mod team;

use std::time::{Duration, Instant};

use crate::{
    BudgetTracker, Error, Fingerprint, Game, Guide, Outcome, Player, Status, bounds::Bounds,
    table::Entries,
};
pub use look_ahead::Previews;
pub(crate) use team::together;
use team::{Open, Team};

const MAX_NODES_BETWEEN_POLLS: u64 = 511;
const TIME_BETWEEN_POLLS: Duration = Duration::from_millis(1);
const STORES_PER_COUNT: usize = 128;

/// How a [`Solver`](crate::Solver) searches. The outcome is the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Negamax in the guide's order: the faster, given a good order.
    #[default]
    DepthFirst,
    /// Proof-number search (df-pn), on one thread. It finds narrow proofs without a good order, so
    /// try it on a game with no guide whose lines differ much in length.
    ProofNumber,
}

/// Why [`Search::solve`] returned early. Pass it on with `?`.
#[derive(Debug)]
pub struct Interrupt(pub(crate) Box<Reason>);

#[derive(Debug)]
pub(crate) enum Reason {
    Failed(Error),
    /// The nodes allowed for this attempt are spent, or a teammate has finished.
    Recalled,
    /// A teammate has settled the open position at this depth.
    Overtaken {
        depth: usize,
        bounds: Bounds,
    },
}

impl From<Reason> for Interrupt {
    fn from(reason: Reason) -> Self {
        Self(Box::new(reason))
    }
}

impl From<Error> for Interrupt {
    fn from(error: Error) -> Self {
        Reason::Failed(error).into()
    }
}

/// What the search of a position found.
#[derive(Clone, Copy)]
pub(crate) struct Answer<M> {
    pub bounds: Bounds,
    /// The move that settled the question in the mover's favour, if the search played one.
    pub cut: Option<M>,
}

/// What the threads of one call share.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub table: &'a Entries,
    pub solver: u64,
    pub algorithm: Algorithm,
    pub tracker: &'a BudgetTracker,
}

/// One thread's search in progress, as [`Guide::hand_over`] sees it.
pub struct Search<'a> {
    context: Context<'a>,
    team: Option<&'a Team>,
    /// The open positions of all the games handed over to, outermost first. Kept only in a team.
    path: Vec<Open>,
    nodes: u64,
    allowance: u64,
    stores: usize,
    /// Nodes already passed to the tracker, and table hits not yet passed.
    metered: u64,
    table_hits: u64,
    next_poll: u64,
    stride: u64,
    polled_at: Instant,
}

impl<'a> Search<'a> {
    /// A search that is recalled after `allowance` nodes.
    pub(crate) fn new(context: Context<'a>, allowance: u64) -> Self {
        Self {
            context,
            team: None,
            path: Vec::new(),
            nodes: 0,
            allowance,
            stores: 0,
            metered: 0,
            table_hits: 0,
            next_poll: 0,
            stride: 0,
            polled_at: Instant::now(),
        }
    }

    /// Solves a position of another game with the same table, threads and budget. Its guide must
    /// name a [`KeySpace`](crate::KeySpace).
    ///
    /// Each hand-over takes call stack, so hand over to simpler games, not at every ply.
    #[inline]
    pub fn solve<G: Game, H: Guide<G>>(
        &mut self,
        game: &G,
        guide: &H,
        state: &G::State,
    ) -> Result<Outcome, Interrupt> {
        const { assert!(H::KEYS.is_named(), "a guide that is handed over to must set `KEYS`") };
        let (outcome, _) =
            outcome_by(game, state, |champion| self.ask(game, guide, state, champion))?;
        Ok(outcome)
    }

    /// Like [`Search::ask`], for the position that the user asked about, which is a node too.
    pub(crate) fn ask_root<G: Game, H: Guide<G>>(
        &mut self,
        game: &G,
        guide: &H,
        state: &G::State,
        champion: Player,
    ) -> Result<Answer<G::Move>, Interrupt> {
        self.count_node()?;
        self.ask(game, guide, state, champion)
    }

    /// Searches until it is known whether `champion` wins.
    fn ask<G: Game, H: Guide<G>>(
        &mut self,
        game: &G,
        guide: &H,
        state: &G::State,
        champion: Player,
    ) -> Result<Answer<G::Move>, Interrupt> {
        match self.context.algorithm {
            Algorithm::DepthFirst => depth_first::ask(self, game, guide, state, champion),
            Algorithm::ProofNumber => proof_number::ask(self, game, guide, state, champion),
        }
    }

    #[inline]
    fn count_node(&mut self) -> Result<(), Interrupt> {
        self.nodes += 1;
        if self.nodes > self.next_poll { self.poll() } else { Ok(()) }
    }

    /// Looks at the budget and the team. Slow nodes make this more frequent, so that a timeout is
    /// prompt in any game; with one thread it never alters the search.
    #[cold]
    fn poll(&mut self) -> Result<(), Interrupt> {
        let tracker = self.context.tracker;
        tracker.spend(self.nodes - std::mem::replace(&mut self.metered, self.nodes))?;
        if self.nodes > self.allowance {
            return Err(Reason::Recalled.into());
        }
        let now = Instant::now();
        self.stride = if now - std::mem::replace(&mut self.polled_at, now) < TIME_BETWEEN_POLLS {
            MAX_NODES_BETWEEN_POLLS.min(2 * self.stride + 1)
        } else {
            self.stride / 2
        };
        self.next_poll = self.allowance.min(self.nodes + self.stride.min(tracker.nodes_left()));
        self.confer()
    }

    #[inline]
    fn look_up(&self, key: Fingerprint, mover: Player) -> Bounds {
        self.context.table.get(key).seen_by(mover)
    }

    /// Counts positions that were settled one move ahead, without being entered.
    #[inline]
    fn count_foreseen(&mut self, count: usize) {
        self.nodes += count as u64;
        self.table_hits += count as u64;
    }

    /// Stores what was found since the count of nodes stood at `nodes_before`.
    #[inline(always)]
    fn store(
        &mut self,
        key: Option<Fingerprint>,
        mover: Player,
        bounds: Bounds,
        nodes_before: u64,
    ) {
        if let Some(key) = key {
            self.context.table.put(key, bounds.seen_by(mover), self.nodes - nodes_before);
            self.count_store();
        }
    }

    #[inline]
    fn count_store(&mut self) {
        self.stores += 1;
        if self.stores == STORES_PER_COUNT {
            self.context.table.count_stores(std::mem::take(&mut self.stores));
        }
    }
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.context.tracker.record(self.nodes - self.metered, self.table_hits);
        if self.stores > 0 {
            self.context.table.count_stores(self.stores);
        }
    }
}

/// The outcome, and a best move if one was played, from a way to `ask` whether a player wins.
#[inline]
pub(crate) fn outcome_by<G: Game, E>(
    game: &G,
    state: &G::State,
    mut ask: impl FnMut(Player) -> Result<Answer<G::Move>, E>,
) -> Result<(Outcome, Option<G::Move>), E> {
    let mover = match game.status(state) {
        Status::Turn(mover) => mover,
        Status::Over(outcome) => return Ok((outcome, None)),
    };
    let mut champion = mover;
    loop {
        let answer = ask(champion)?;
        match answer.bounds.outcome() {
            Some(outcome) => return Ok((outcome, answer.cut)),
            None if champion == mover => champion = mover.opponent(),
            None => return Ok((Outcome::Draw, answer.cut)),
        }
    }
}
