//! The rules: give a region the colour of one that it touches.

use bitvec::vec::BitVec;
use solver_engine::{Game, Impartial, MoveList, Outcome, Status};

use super::{FlagColoring, FlagPosition};
use crate::{
    Vertex,
    adjacency::{Adjacency, Groups, Topology},
};

/// A move of Flag Coloring: a region and its new colour. [`FlagColoring::moves_at`] finds those of a
/// vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fill {
    pub(crate) vertex: Vertex,
    pub(crate) colour: u32,
}

impl Fill {
    /// The region's earliest vertex.
    pub const fn vertex(self) -> Vertex {
        self.vertex
    }

    /// The new colour, as an index into [`FlagColoring::colours`].
    pub const fn colour(self) -> usize {
        self.colour as usize
    }
}

/// A position with one vertex for each region.
pub(crate) struct Regions {
    pub graph: Adjacency,
    pub colours: Vec<u32>,
    /// The earliest vertex of the board in each.
    pub vertices: Vec<Vertex>,
}

impl Regions {
    /// The moves of one region, in the order of their colours.
    pub(crate) fn moves(&self, region: usize) -> impl Iterator<Item = Fill> + use<> {
        let mut colours = Vec::from_iter(self.graph.neighbours(region).map(|n| self.colours[n]));
        colours.sort_unstable();
        colours.dedup();
        let vertex = self.vertices[region];
        colours.into_iter().map(move |colour| Fill { vertex, colour })
    }
}

impl FlagColoring {
    /// The legal moves of the region that holds `vertex`.
    pub fn moves_at(&self, position: &FlagPosition, vertex: Vertex) -> Vec<Fill> {
        let Some(&start) = self.groups.of.get(vertex.index()) else { return Vec::new() };
        let own = position.colour(start as usize);
        let mut seen: BitVec = BitVec::repeat(false, self.adjacency.len());
        let (mut leader, mut colours) = (start, Vec::new());
        self.adjacency.flood(start as usize, |group| {
            let is_inside = position.colour(group) == own;
            if is_inside {
                leader = leader.min(group as u32);
            } else {
                colours.push(position.colour(group));
            }
            is_inside && !seen.replace(group, true)
        });
        colours.sort_unstable();
        colours.dedup();
        colours.into_iter().map(|colour| Fill { vertex: self.leader(leader), colour }).collect()
    }

    /// The move that gives `colour` to the region whose earliest vertex is `vertex`, in whichever
    /// positions that is legal. `None` if the board has no such colour.
    pub fn fill(&self, vertex: Vertex, colour: &str) -> Option<Fill> {
        let colour = self.palette.binary_search_by(|name| name.as_str().cmp(colour)).ok()?;
        Some(Fill { vertex, colour: colour as u32 })
    }

    /// Each region with the regions that it touches. A region is given by its earliest vertex.
    pub fn regions(&self, position: &FlagPosition) -> Vec<(Vertex, Vec<Vertex>)> {
        let Regions { graph, vertices, .. } = self.contract(position, &self.groups_in(position));
        let around = |region| graph.neighbours(region).map(|other| vertices[other]).collect();
        (0..graph.len()).map(|region| (vertices[region], around(region))).collect()
    }

    /// The parts that have more than one colour, each at least once.
    pub(crate) fn unfinished(&self, position: &FlagPosition) -> impl Iterator<Item = u32> {
        self.parts.of.iter().enumerate().filter_map(|(group, &part)| {
            let leader = self.parts.leaders[part as usize] as usize;
            (position.colour(group) != position.colour(leader)).then_some(part)
        })
    }

    /// How the starting regions have joined up.
    pub(crate) fn groups_in(&self, position: &FlagPosition) -> Groups {
        self.adjacency.groups(|group| position.colour(group))
    }

    /// The regions of a position whose `groups` are known.
    pub(crate) fn contract(&self, position: &FlagPosition, groups: &Groups) -> Regions {
        Regions {
            graph: self.adjacency.quotient(&groups.of, groups.leaders.len()),
            colours: groups.leaders.iter().map(|&group| position.colour(group as usize)).collect(),
            vertices: groups.leaders.iter().map(|&group| self.leader(group)).collect(),
        }
    }

    /// The earliest vertex of a starting region.
    fn leader(&self, group: u32) -> Vertex {
        Vertex(self.groups.leaders[group as usize])
    }
}

impl Game for FlagColoring {
    type State = FlagPosition;
    type Move = Fill;

    const ACYCLIC: bool = true;

    fn start(&self) -> FlagPosition {
        self.start.clone()
    }

    fn status(&self, position: &FlagPosition) -> Status {
        match self.unfinished(position).next() {
            Some(_) => Status::Turn(position.mover),
            None => Status::Over(Outcome::Win(position.mover.opponent())),
        }
    }

    fn moves(&self, position: &FlagPosition, out: &mut MoveList<Fill>) {
        let groups = self.groups_in(position);
        if self.is_bipartite() {
            out.extend(groups.leaders.into_iter().map(|group| Fill {
                vertex: self.leader(group),
                colour: 1 - position.colour(group as usize),
            }));
        } else {
            let regions = self.contract(position, &groups);
            out.extend((0..regions.graph.len()).flat_map(|region| regions.moves(region)));
        }
    }

    fn apply(&self, position: &FlagPosition, Fill { vertex, colour }: Fill) -> FlagPosition {
        let start = self.groups.of[vertex.index()] as usize;
        let (old, mut next) = (position.colour(start), position.clone());
        self.adjacency.flood(start, |group| {
            let joins = next.colour(group) == old && old != colour;
            if joins {
                next.paint(group, colour);
            }
            joins
        });
        next.mover = position.mover.opponent();
        next
    }

    /// Nobody is ever without a move, so none need be listed.
    fn ending(&self, position: &FlagPosition) -> Option<Outcome> {
        self.status(position).outcome()
    }

    fn play(
        &self,
        position: &FlagPosition,
        mv: Fill,
    ) -> Result<FlagPosition, solver_engine::Error> {
        if self.moves_at(position, mv.vertex).contains(&mv) {
            Ok(self.apply(position, mv))
        } else {
            Err(solver_engine::Error::IllegalMove(self.spell(mv)))
        }
    }
}

impl Impartial for FlagColoring {
    /// On a disconnected board: for each part that still has a move, the position with all other
    /// parts finished.
    fn parts(&self, position: &FlagPosition) -> impl Iterator<Item = FlagPosition> {
        let mut live = Vec::new();
        if self.parts.leaders.len() > 1 {
            live.extend(self.unfinished(position));
            live.sort_unstable();
            live.dedup();
        }
        live.into_iter().map(move |part| {
            let mut alone = position.clone();
            for (group, _) in self.parts.of.iter().enumerate().filter(|&(_, &of)| of != part) {
                alone.paint(group, 0);
            }
            alone
        })
    }
}
