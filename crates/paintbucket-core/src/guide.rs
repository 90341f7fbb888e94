//! The tuned search: which representation takes a position, by its size.

use std::hash::Hash;

use solver_engine::{
    Effort, Guide, Guided, Interrupt, Key, KeySpace, MoveList, Outcome, Player, Search,
};

use crate::{
    Paintbucket, Position, Vertex,
    adjacency::{Groups, Shape},
    classes::{Classes, ClassesGame},
    dense::Knowledge,
};

/// Above this many vertices and edges, a graph for each ply would take too much memory, so the
/// search stays on the board's colours, at one bit a group.
const MAX_TO_COPY: usize = 1 << 15;

/// What is known about Paintbucket: isomorphic positions merge, twins need only one move between
/// them, Lemma 3.1 ends lines early, and a small trained network orders the moves.
#[derive(Clone, Debug, Default)]
pub struct PaintbucketGuide(Knowledge);

impl PaintbucketGuide {
    /// The guide with everything switched on.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves out Lemma 3.1, for testing statements whose proofs rest on it.
    #[must_use]
    pub fn without_leaf_lemma(mut self) -> Self {
        self.0.leaf_lemma = false;
        self
    }

    /// Disturbs the move order a little, so that a second run finds another proof.
    #[must_use]
    pub fn shuffled(mut self, seed: u64) -> Self {
        self.0.shuffle(seed);
        self
    }
}

impl Paintbucket {
    /// A position in normal form, and a vertex of the board for each class.
    pub(crate) fn classes(&self, position: &Position) -> (Classes, Vec<Vertex>) {
        self.classes_of(position, &self.groups_in(position), position.mover)
    }

    /// The same for a position whose `groups` are known, as if `mover` were to move.
    pub(crate) fn classes_of(
        &self,
        position: &Position,
        groups: &Groups,
        mover: Player,
    ) -> (Classes, Vec<Vertex>) {
        let graph = self.adjacency.quotient(&groups.of, groups.leaders.len());
        let is_mine = |&group: &u32| position.black[group as usize] == (mover == Self::BLACK);
        let mine: Vec<_> = groups.leaders.iter().map(is_mine).collect();
        let (classes, members) = Classes::new(&graph, &mine, &vec![1; graph.len()], mover);
        let vertices = members.iter().map(|&group| self.leader(groups.leaders[group as usize]));
        (classes, vertices.collect())
    }
}

impl Guide<Paintbucket> for PaintbucketGuide {
    const KEYS: KeySpace = KeySpace::universal("paintbucket/board");

    fn key(&self, game: &Paintbucket, position: &Position, key: &mut Key) {
        self.0.begin_key(key);
        game.classes(position).0.shape().hash(key);
    }

    fn moves(&self, game: &Paintbucket, position: &Position, out: &mut MoveList<Vertex>) {
        let (classes, vertices) = game.classes(position);
        out.extend(
            classes.promising_moves(&self.0).into_iter().map(|class| vertices[class as usize]),
        );
    }

    fn effort(&self, game: &Paintbucket, _: &Position) -> Effort {
        let size = game.adjacency.len() + game.adjacency.edge_count();
        if size <= MAX_TO_COPY { Effort::Trivial } else { Effort::Normal }
    }

    fn hand_over(
        &self,
        game: &Paintbucket,
        position: &Position,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let (classes, _) = game.classes(position);
        if classes.size() > MAX_TO_COPY {
            return Ok(self.0.decide(&ClassesGame, &classes));
        }
        search.solve(&ClassesGame, &self.0, &classes).map(Some)
    }
}

impl Guided for Paintbucket {
    type Guide = PaintbucketGuide;

    fn guide(&self) -> PaintbucketGuide {
        PaintbucketGuide::new()
    }
}
