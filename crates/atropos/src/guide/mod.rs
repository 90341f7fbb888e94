//! What is known about Atropos beyond its rules.
//!
//! The guide hands every position to one of two private games: [`dense`] if the nodes that can
//! still be coloured fit a machine word, and [`sparse`] if not.

mod dense;
mod neighbourhoods;
mod shuffle;
mod sparse;
#[cfg(test)]
mod tests;

use std::{
    fmt,
    hash::Hash,
    sync::{Arc, Mutex, PoisonError},
};

use solver_engine::{
    Error, Guide, Guided, Interrupt, Key, MoveList, Outcome, Plain, Search, Status,
    certificate::ProofWriter,
};

use crate::{Atropos, Move, Position};
use dense::Layout;
#[cfg(feature = "train")]
pub use dense::train;
use neighbourhoods::Neighbourhoods;
use shuffle::Shuffle;
use sparse::Sparse;

/// The knowledge that [`Solver::new`](solver_engine::Solver::new) uses for [`Atropos`].
#[derive(Clone, Default)]
pub struct AtroposGuide {
    shuffle: Shuffle,
    /// Whether to keep to the moves of the rules. The private games merge forced moves and regions.
    keeps_tree: bool,
    tables: Arc<Mutex<Option<Arc<Tables>>>>,
}

impl fmt::Debug for AtroposGuide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AtroposGuide").field("shuffle", &self.shuffle).finish_non_exhaustive()
    }
}

impl AtroposGuide {
    /// The guide with its own move order.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same knowledge with a move order that `seed` perturbs a little, so that a second search
    /// confirms a result by another proof.
    #[must_use]
    pub fn shuffled(self, seed: u64) -> Self {
        Self { shuffle: Shuffle::new(seed), ..self }
    }

    /// One guide may serve several games, so its tables are made again when the game changes.
    fn tables(&self, game: &Atropos) -> Arc<Tables> {
        let mut cached = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        cached.take_if(|tables| {
            !Arc::ptr_eq(&tables.game.sites, &game.sites) || tables.game.reach() != game.reach()
        });
        let tables = cached.get_or_insert_with(|| {
            let layout = Layout::of_live_sites(game, &game.sites.start);
            Arc::new(Tables { game: game.clone(), near: Neighbourhoods::new(game), layout })
        });
        Arc::clone(tables)
    }
}

/// What the guide works out about a game once, when it is first needed.
struct Tables {
    game: Atropos,
    near: Neighbourhoods,
    /// If the whole game fits one layout, all its positions share their table entries.
    layout: Option<Layout>,
}

impl Guided for Atropos {
    type Guide = AtroposGuide;

    fn guide(&self) -> AtroposGuide {
        AtroposGuide::default()
    }
}

impl Guide<Atropos> for AtroposGuide {
    fn key(&self, _: &Atropos, state: &Position, key: &mut Key) {
        // Both players have the same moves, so it does not matter whose turn it is.
        (&state.cells, state.anchor).hash(key);
    }

    /// A rainbow loses, so only safe moves are worth searching.
    fn moves(&self, game: &Atropos, position: &Position, out: &mut MoveList<Move>) {
        if self.keeps_tree {
            // All rainbows lead to the same position.
            let mut has_rainbow = false;
            Plain.moves(game, position, out);
            return out.retain(|&mv| {
                game.safe_site(position, mv).is_some() || !std::mem::replace(&mut has_rainbow, true)
            });
        }
        let near = &self.tables(game).near;
        let sparse = Sparse { game, near, shuffle: self.shuffle };
        sparse.all_moves(sparse.state(position, Atropos::HERO), |site, colour| {
            out.push(Move::new(game.sites.node(site), colour));
        });
    }

    fn hand_over(
        &self,
        game: &Atropos,
        position: &Position,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let (Status::Turn(mover), false) = (position.status, self.keeps_tree) else {
            return Ok(None);
        };
        let Tables { near, layout: whole, .. } = &*self.tables(game);
        let part = whole.is_none().then(|| Layout::of_live_sites(game, &position.cells)).flatten();
        let outcome = match whole.as_ref().or(part.as_ref()) {
            Some(layout) => {
                let masks = dense::Masks::new(layout, game, &position.cells, position.anchor);
                dense::solve(layout, self.shuffle, masks, 0, mover, search)?
            }
            None => {
                let sparse = Sparse { game, near, shuffle: self.shuffle };
                search.solve(&sparse, &sparse, &sparse.state(position, mover))?
            }
        };
        Ok(Some(outcome))
    }

    fn prove(&self, game: &Atropos, writer: &mut ProofWriter<'_>) -> Result<(), Error> {
        dense::prove(game, writer)
    }

    fn keeping_tree(&self) -> Option<Self> {
        Some(Self { keeps_tree: true, ..self.clone() })
    }
}
