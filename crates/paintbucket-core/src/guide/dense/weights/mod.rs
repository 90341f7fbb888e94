//! The networks that order moves. Those for graphs save a fifth of the nodes there, and cost a
//! third more on grids.

mod graphs;
mod grids;

use solver_engine::network::Unit;

pub(crate) const FOR_GRIDS: [&[Unit]; 3] = [grids::SMALL, grids::MIDDLE, grids::LARGE];
pub(crate) const FOR_GRAPHS: [&[Unit]; 3] = [graphs::SMALL, graphs::MIDDLE, graphs::LARGE];
