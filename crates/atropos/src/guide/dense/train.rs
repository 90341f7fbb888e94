//! What the program `train-atropos` needs of the search. It may change in any release.

use solver_engine::{Budget, Game, Solver};

pub use super::weights::Weights;
use super::{Dense, Layout, Masks, State};
use crate::{Atropos, guide::shuffle::Shuffle};

/// The nodes that a free first move on the board of `game` takes to solve with these weights. `None`
/// past `max_nodes`, or if the board has more than 64 nodes that can be coloured.
pub fn nodes(game: &Atropos, weights: Weights, max_nodes: u64) -> Option<u64> {
    let cells = game.start().cells;
    let mut layout = Layout::of_live_sites(game, &cells)?;
    layout.weights = weights;
    let start = State::new(&layout, &Masks::new(&layout, game, &cells, None), 0, Atropos::HERO);
    let dense = Dense { layout: &layout, shuffle: Shuffle::default(), start };
    let mut solver = Solver::with_guide(&dense, dense).budget(Budget::new().max_nodes(max_nodes));
    solver.outcome(&start).ok().map(|_| solver.stats().nodes.max(1))
}
