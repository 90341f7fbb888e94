//! Positions of any size: the contracted graph with each class of twins stored once.

mod guide;
mod normal_form;

use solver_engine::{Game, MoveList, Outcome, Player, Status};

use crate::{
    Vertex,
    adjacency::{Adjacency, Topology},
};
pub(super) use normal_form::{mix, twin_leaders};

/// A position in normal form, and a vertex of the board for each of its classes.
pub(crate) type Normal = (Classes, Vec<Vertex>);

/// A contracted graph in normal form. Twins, which have the same neighbours, form one class.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Classes {
    /// The mover's classes come first.
    graph: Adjacency,
    /// The number of the mover's classes.
    own_classes: usize,
    /// The number of vertices in each class.
    counts: Vec<u32>,
    mover: Player,
}

impl Classes {
    /// The whole position, apart from which player is to move.
    pub(crate) fn shape(&self) -> (&Adjacency, usize, &[u32]) {
        (&self.graph, self.own_classes, &self.counts)
    }

    pub(crate) fn size(&self) -> usize {
        self.graph.len() + self.graph.edge_count()
    }

    /// The most rounds that the game can last, since a move takes a vertex from the other side.
    pub(crate) fn rounds_left(&self) -> usize {
        let [own, theirs] = self.totals();
        own.min(theirs) as usize
    }

    /// The mover's classes and the opponent's.
    fn sides(&self) -> [std::ops::Range<usize>; 2] {
        [0..self.own_classes, self.own_classes..self.graph.len()]
    }

    /// The number of the mover's vertices and of the opponent's.
    fn totals(&self) -> [u32; 2] {
        self.sides().map(|side| self.counts[side].iter().sum())
    }

    /// Flips one vertex of `class`, which joins its neighbours into one vertex. Its twins become
    /// leaves on that vertex (Lemma 3.2).
    pub(crate) fn flip(&self, class: usize) -> Self {
        let around = self.graph.row(class);
        let (mut image, mut mine, mut counts) = (vec![u32::MAX; self.graph.len()], vec![], vec![]);
        around.iter().for_each(|&other| image[other as usize] = 0);
        if self.counts[class] == 1 {
            image[class] = 0;
        }
        mine.push(class < self.own_classes);
        counts.push(1);
        for (old, new) in image.iter_mut().enumerate().filter(|(_, new)| **new != 0) {
            *new = counts.len() as u32;
            mine.push(old >= self.own_classes);
            counts.push(self.counts[old] - u32::from(old == class));
        }
        let graph = self.graph.quotient(&image, counts.len());
        Self::new(&graph, &mine, &counts, self.mover.opponent()).0
    }
}

/// Paintbucket on [`Classes`]. It has no start of its own: positions are handed over to it.
pub(crate) struct ClassesGame;

impl Game for ClassesGame {
    type State = Classes;
    type Move = u32;

    fn start(&self) -> Classes {
        Classes::new(&Adjacency::from_edges(1, &[]), &[true], &[1], Player::First).0
    }

    fn status(&self, classes: &Classes) -> Status {
        match classes.sides().map(|side| side.is_empty()) {
            [_, true] => Status::Over(Outcome::Win(classes.mover)),
            [true, _] => Status::Over(Outcome::Win(classes.mover.opponent())),
            _ => Status::Turn(classes.mover),
        }
    }

    fn moves(&self, classes: &Classes, out: &mut MoveList<u32>) {
        out.extend(classes.own_classes as u32..classes.graph.len() as u32);
    }

    fn apply(&self, classes: &Classes, class: u32) -> Classes {
        classes.flip(class as usize)
    }
}
