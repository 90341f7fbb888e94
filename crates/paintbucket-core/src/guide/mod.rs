//! What is known about Paintbucket beyond its rules.
//!
//! The guide contracts a position to its graph of groups, and hands it to the smallest form that
//! holds it: [`classes`] for any size, and [`dense`] once it fits in machine words.

mod classes;
mod dense;
mod edge_list;
mod flag_coloring;
mod prove;
#[cfg(all(test, feature = "petgraph"))]
mod tests;
#[cfg(feature = "train")]
pub mod train;
mod values;

use std::{collections::BTreeSet, hash::Hash};

use solver_engine::{
    Effort, Error, Game, Guide, Guided, Interrupt, Key, KeySpace, MoveList, Outcome, Search,
    certificate::ProofWriter,
};

use crate::{
    Board, Paintbucket, Position, Vertex,
    adjacency::{Adjacency, Groups, Topology},
};
use classes::{Classes, ClassesGame, Normal};
use dense::{InnerGuide, weights};
pub use flag_coloring::FlagColoringGuide;

/// The search on classes keeps a graph for each ply. Where the graph's size times the rounds that
/// are left is more than this, a line of play would take too much memory, so the search stays on the
/// board's colours, at one bit a group.
const MAX_TO_COPY: usize = 1 << 23;
/// A position with more classes of twins and ends of edges than this is *vast*, and is searched on
/// the plain rules. Its normal form would take so long that a timeout would be missed.
const MAX_TO_NORMALIZE: usize = 1 << 19;

/// What is known about Paintbucket: isomorphic positions merge, twins need only one move between
/// them, Lemma 3.1 ends lines early, and a small trained network orders the moves.
#[derive(Clone, Debug)]
pub struct PaintbucketGuide([InnerGuide; 2]);

impl Default for PaintbucketGuide {
    fn default() -> Self {
        Self([weights::FOR_GRIDS, weights::FOR_GRAPHS].map(InnerGuide::new))
    }
}

impl PaintbucketGuide {
    /// The guide with everything switched on.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves out Lemma 3.1, for testing statements whose proofs rest on it.
    #[must_use]
    pub fn without_leaf_lemma(mut self) -> Self {
        self.0.iter_mut().for_each(|inner| inner.leaf_lemma = false);
        self
    }

    /// Disturbs the move order a little, so that a second run finds another proof.
    #[must_use]
    pub fn shuffled(mut self, seed: u64) -> Self {
        self.0.iter_mut().for_each(|inner| inner.shuffle(seed));
        self
    }

    /// The two differ only in their move order. A graph that could be a grid is taken for one.
    fn inner(&self, game: &Paintbucket) -> &InnerGuide {
        let Board::Graph(graph) = game.board() else { return &self.0[0] };
        &self.0[usize::from(graph.vertices().any(|vertex| graph.neighbours(vertex).count() > 4))]
    }
}

impl Paintbucket {
    /// The normal form of a position, or `None` if it is vast.
    fn classes(&self, position: &Position) -> Option<Normal> {
        let (groups, mover) = (self.groups_in(position), position.mover);
        if is_vast(&self.adjacency, &groups) {
            return None;
        }
        let graph = self.adjacency.quotient(&groups.of, groups.leaders.len());
        let is_mine = |&group: &u32| position.black[group as usize] == (mover == Self::BLACK);
        let mine: Vec<_> = groups.leaders.iter().map(is_mine).collect();
        let (classes, members) = Classes::new(&graph, &mine, &vec![1; graph.len()], mover);
        let vertices = members.iter().map(|&group| self.leader(groups.leaders[group as usize]));
        Some((classes, vertices.collect()))
    }
}

/// Whether a position is larger than [`MAX_TO_NORMALIZE`] even with its twins merged. Only
/// the groups that have joined no other are counted, and only until there are enough.
fn is_vast(adjacency: &Adjacency, groups: &Groups) -> bool {
    if adjacency.len() + 2 * adjacency.edge_count() <= MAX_TO_NORMALIZE {
        return false;
    }
    let (mut seen, mut row, mut size) = (BTreeSet::new(), Vec::new(), 0);
    (0..adjacency.len()).any(|start| {
        row.clear();
        row.extend(adjacency.neighbours(start).map(|other| groups.of[other]));
        if !row.contains(&groups.of[start]) {
            row.sort_unstable();
            row.dedup();
            size += if seen.insert(Key::digest(&row)) { 1 + row.len() } else { 0 };
        }
        size > MAX_TO_NORMALIZE
    })
}

impl Guide<Paintbucket> for PaintbucketGuide {
    const KEYS: KeySpace = KeySpace::universal("paintbucket/board");

    fn key(&self, game: &Paintbucket, position: &Position, key: &mut Key) {
        self.inner(game).begin_key(key);
        match game.classes(position) {
            Some((classes, _)) => classes.shape().hash(key),
            None => ("vast", &game.adjacency, position).hash(key),
        }
    }

    fn moves(&self, game: &Paintbucket, position: &Position, out: &mut MoveList<Vertex>) {
        let Some((classes, vertices)) = game.classes(position) else {
            return game.moves(position, out);
        };
        out.extend(
            classes.ordered_moves(self.inner(game)).iter().map(|&class| vertices[class as usize]),
        );
    }

    fn effort(&self, game: &Paintbucket, _: &Position) -> Effort {
        let size = game.adjacency.len() + game.adjacency.edge_count();
        // A small board is handed over at once, and a key of a huge one costs as much as its node.
        if (MAX_TO_COPY.isqrt()..=MAX_TO_NORMALIZE).contains(&size) {
            Effort::Normal
        } else {
            Effort::Trivial
        }
    }

    fn hand_over(
        &self,
        game: &Paintbucket,
        position: &Position,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let Some((classes, _)) = game.classes(position) else { return Ok(None) };
        if classes.size().saturating_mul(classes.rounds_left()) > MAX_TO_COPY {
            return Ok(self.inner(game).decide(&ClassesGame, &classes));
        }
        search.solve(&ClassesGame, self.inner(game), &classes).map(Some)
    }

    fn prove(&self, game: &Paintbucket, writer: &mut ProofWriter<'_>) -> Result<(), Error> {
        prove::prove(game, self.inner(game), writer)
    }

    /// All but Lemma 3.1 is isomorphism.
    fn keeping_tree(&self) -> Option<Self> {
        Some(self.clone().without_leaf_lemma())
    }
}

impl Guided for Paintbucket {
    type Guide = PaintbucketGuide;

    fn guide(&self) -> PaintbucketGuide {
        PaintbucketGuide::new()
    }
}
