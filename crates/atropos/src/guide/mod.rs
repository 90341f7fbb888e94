//! What is known about Atropos beyond its rules.
//!
//! The guide hands every position to one of two private games: [`dense`] if the nodes that can
//! still be coloured fit a machine word, and [`sparse`] if not.

mod dense;
mod neighbourhoods;
mod sparse;
#[cfg(test)]
mod tests;

use std::hash::Hash;

use std::sync::OnceLock;

use solver_engine::{Guide, Guided, Interrupt, Key, MoveList, Outcome, Search, Status};

use crate::{Atropos, Move, Position};
use dense::Layout;
use neighbourhoods::Neighbourhoods;
use sparse::Sparse;

/// The knowledge that [`Solver::new`](solver_engine::Solver::new) uses for [`Atropos`].
#[derive(Clone, Copy, Debug, Default)]
pub struct AtroposGuide {
    shuffle: Shuffle,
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
        Self { shuffle: Shuffle(Some(Key::digest(seed) as u64 | 1)) }
    }
}

/// Noise for the move order.
#[derive(Clone, Copy, Debug, Default)]
struct Shuffle(Option<u64>);

impl Shuffle {
    /// A number from 0 to 15 that depends on `word`, or always 0 without a seed.
    #[inline]
    fn noise(self, word: u64) -> u32 {
        self.0.map_or(0, |odd| (word.wrapping_add(1).wrapping_mul(odd) >> 60) as u32)
    }
}

/// What the guide works out about a game once, when it is first needed.
#[derive(Default)]
pub(crate) struct Tables {
    neighbourhoods: OnceLock<Neighbourhoods>,
    layout: OnceLock<Option<Layout>>,
}

impl Guided for Atropos {
    type Guide = AtroposGuide;

    fn guide(&self) -> AtroposGuide {
        AtroposGuide::default()
    }
}

impl Guide<Atropos> for AtroposGuide {
    fn key(&self, _: &Atropos, state: &Position, key: &mut Key) {
        state.hash(key);
    }

    /// A rainbow loses, so only safe moves are worth searching.
    fn moves(&self, game: &Atropos, position: &Position, out: &mut MoveList<Move>) {
        let sparse = Sparse::new(game, self.shuffle);
        sparse.all_moves(sparse.line(position, Atropos::HERO), |site, colour| {
            out.push(Move::new(game.sites.node(site), colour));
        });
    }

    fn hand_over(
        &self,
        game: &Atropos,
        position: &Position,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let Status::Turn(mover) = position.status else { return Ok(None) };
        // One layout for the whole game lets all its positions share their table entries.
        let whole =
            game.tables.layout.get_or_init(|| Layout::of_live_sites(game, &game.sites.start));
        let part = whole.is_none().then(|| Layout::of_live_sites(game, &position.cells)).flatten();
        let outcome = match whole.as_ref().or(part.as_ref()) {
            Some(layout) => {
                let masks = layout.masks(game, &position.cells, position.anchor);
                dense::solve(layout, self.shuffle, masks, 0, mover, search)?
            }
            None => {
                let sparse = Sparse::new(game, self.shuffle);
                search.solve(&sparse, &sparse, &sparse.line(position, mover))?
            }
        };
        Ok(Some(outcome))
    }
}
