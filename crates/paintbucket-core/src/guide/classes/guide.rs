//! The search of positions that are too large for machine words.

use std::hash::Hash;

use solver_engine::{Guide, Interrupt, Key, KeySpace, MoveList, Outcome, Search};

use super::{Classes, ClassesGame};
use crate::{
    adjacency::Topology,
    guide::dense::{self, Dense, DenseGame, InnerGuide, Packed, Word},
};

/// Rating a move skips neighbours of higher degree, which would make a node quadratic.
const MAX_FOLLOWED: usize = 2048;
/// In a graph of many edges that degree is lower, so that rating all moves takes at most this many
/// steps. A skipped neighbour only hides leaves, so no move is dropped wrongly.
const MAX_STEPS: usize = 1 << 26;

/// What a class of twins is worth to its owner. The lower their degree, the sooner they may become
/// many leaves on one vertex, which wins by Lemma 3.1.
fn twin_value(count: u32, degree: usize) -> f64 {
    f64::from(count.saturating_sub(1)) * f64::from(1_u32 << 24_usize.saturating_sub(degree))
}

impl Classes {
    /// The most leaves that the mover, and the opponent, has on one vertex. They are twins.
    fn max_leaves(&self) -> [u32; 2] {
        let is_leaf = |&class: &usize| matches!(*self.graph.row(class), [hub] if self.counts[hub as usize] == 1);
        self.sides()
            .map(|side| side.filter(is_leaf).map(|class| self.counts[class]).max().unwrap_or(0))
    }

    /// The same position with every twin written out, if that pays. Each side keeps its order.
    pub(crate) fn to_dense<W: Word, const N: usize>(&self) -> Option<Dense<W, N>> {
        let [own, theirs] = self.totals().map(|total| total as usize);
        // Where most vertices are twins, classes are the smaller form.
        if own.max(theirs) > N || (N > 16 && own + theirs > 3 * self.graph.len() / 2) {
            return None;
        }
        // A side has at most 64 classes here.
        let (mut masks, mut rows) = ([0_u64; 128], [[W::zero(); N]; 2]);
        for side in self.sides() {
            let mut next = 0;
            for class in side {
                masks[class] = u64::MAX >> (64 - self.counts[class]) << next;
                next += self.counts[class];
            }
        }
        for (side, rows) in self.sides().into_iter().zip(&mut rows) {
            let row =
                |class| W::truncate(self.graph.neighbours(class).map(|other| masks[other]).sum());
            let each =
                side.flat_map(|class| std::iter::repeat_n(row(class), self.counts[class] as usize));
            rows.iter_mut().zip(each).for_each(|(slot, row)| *slot = row);
        }
        Some(Dense::new(rows, [own, theirs], self.mover))
    }

    pub(crate) fn to_packed(&self) -> Option<Packed> {
        self.to_dense().map(Packed::from_u16).or_else(|| self.to_dense().as_ref().map(Packed::new))
    }

    /// The opponent's classes that are worth playing, best first.
    pub(crate) fn ordered_moves(&self, guide: &InnerGuide) -> Vec<u32> {
        let mut moves = MoveList::new();
        let Some(dense) = self.to_dense::<u64, 64>() else { return self.rated_moves(guide) };
        guide.moves(&DenseGame, &Packed::new(&dense), &mut moves);
        let [_, theirs] = self.sides();
        let each =
            theirs.flat_map(|class| std::iter::repeat_n(class as u32, self.counts[class] as usize));
        let class_of: Vec<_> = each.collect();
        moves.iter().map(|&vertex| class_of[usize::from(vertex)]).collect()
    }

    /// Prefers a move that does least to bring the opponent's twins nearer to being leaves, or to
    /// swallow one's own; then one that lowers many degrees without making leaves. Drops one
    /// that leaves the opponent enough leaves for Lemma 3.1.
    fn rated_moves(&self, guide: &InnerGuide) -> Vec<u32> {
        let ([own, theirs], [_, their_classes]) = (self.totals(), self.sides());
        let weight = |class: usize| self.counts[class];
        let max_degree = MAX_FOLLOWED.min(MAX_STEPS / self.size());
        let mut shared = vec![0; self.graph.len()];
        let (mut reached, mut rated) = (Vec::new(), Vec::with_capacity(their_classes.len()));
        for class in their_classes {
            for own in
                self.graph.neighbours(class).filter(|&own| self.graph.row(own).len() <= max_degree)
            {
                for other in self.graph.neighbours(own) {
                    if shared[other] == 0 {
                        reached.push(other);
                    }
                    shared[other] += 1;
                }
            }
            let (mut cost, mut leaves) = (0.0, 0);
            for other in reached.drain(..) {
                let (count, before) =
                    (weight(other) - u32::from(other == class), self.graph.row(other).len());
                let after = before + 1 - std::mem::take(&mut shared[other]);
                leaves += if after == 1 { count } else { 0 };
                cost += twin_value(count, after) - twin_value(count, before);
                cost += f64::from(count)
                    * (10.0 * f64::from(after == 1) - 8.0 * f64::from(after < before) - 3.0);
            }
            let loss = |own| twin_value(weight(own), self.graph.row(own).len());
            cost += self.graph.neighbours(class).map(loss).sum::<f64>();
            let own_after = own + 1 - self.graph.neighbours(class).map(weight).sum::<u32>();
            if !(guide.leaf_lemma && theirs > 1 && leaves >= own_after) {
                rated.push((cost as i64, class as u32));
            }
        }
        rated.sort_unstable();
        rated.into_iter().map(|(_, class)| class).collect()
    }
}

impl Guide<ClassesGame> for InnerGuide {
    const KEYS: KeySpace = KeySpace::universal("paintbucket/classes");

    fn keeping_tree(&self) -> Option<Self> {
        Some(Self { leaf_lemma: false, ..self.clone() })
    }

    fn key(&self, _: &ClassesGame, classes: &Classes, key: &mut Key) {
        self.begin_key(key);
        classes.shape().hash(key);
    }

    fn decide(&self, _: &ClassesGame, classes: &Classes) -> Option<Outcome> {
        let leaves = if self.leaf_lemma { classes.max_leaves() } else { [0; 2] };
        dense::known_outcome(classes.mover, classes.totals(), leaves)
    }

    fn moves(&self, _: &ClassesGame, classes: &Classes, out: &mut MoveList<u32>) {
        out.extend(classes.ordered_moves(self));
    }

    fn hand_over(
        &self,
        _: &ClassesGame,
        classes: &Classes,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        classes.to_packed().map(|packed| search.solve(&DenseGame, self, &packed)).transpose()
    }
}
