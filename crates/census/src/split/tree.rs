//! What is known about the sub-positions, and which of them are still needed. It knows no game.

use std::{cmp::Reverse, collections::BinaryHeap};

/// The player to move is no longer expected to win once this many moves have failed.
const FAILURES_OF_A_LOSS: usize = 3;
/// How much less likely a task is to be needed for each earlier move that is expected to win.
const COST_OF_A_RIVAL: usize = 4;

/// 1, 0 or −1: a win, draw or loss for the player to move.
pub(super) type Score = i8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    child: usize,
    /// −1 if the other player moves in the child, and otherwise 1.
    sign: Score,
}

impl Edge {
    pub(super) fn new(child: usize, has_same_mover: bool) -> Self {
        Self { child, sign: if has_same_mover { 1 } else { -1 } }
    }
}

#[derive(Clone, Default)]
pub(super) struct Node {
    pub score: Option<Score>,
    /// The moves in the guide's order, once the position has proved too hard for one task.
    pub edges: Option<Vec<Edge>>,
    /// The position has further moves, which have no edge yet.
    pub is_partial: bool,
    parents: Vec<usize>,
}

/// A position has been given two scores.
pub(super) struct Conflict;

/// Node 0 is the root. Edges lead one ply deeper, and may share a child.
#[derive(Clone, Default)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
}

impl Tree {
    pub(super) fn add(&mut self, score: Option<Score>) -> usize {
        self.nodes.push(Node { score, ..Node::default() });
        self.nodes.len() - 1
    }

    pub(super) fn is_task(&self, node: usize) -> bool {
        self.nodes[node].score.is_none() && self.nodes[node].edges.is_none()
    }

    /// What a move is worth to the player who makes it.
    pub(super) fn worth(&self, edge: Edge) -> Option<Score> {
        self.nodes[edge.child].score.map(|score| score * edge.sign)
    }

    /// Adds edges to a node, and says whether it has still more moves.
    pub(super) fn expand(
        &mut self,
        node: usize,
        edges: Vec<Edge>,
        is_partial: bool,
    ) -> Result<(), Conflict> {
        edges.iter().for_each(|edge| self.nodes[edge.child].parents.push(node));
        self.nodes[node].edges.get_or_insert_default().extend(edges);
        self.nodes[node].is_partial = is_partial;
        self.implied(node).map_or(Ok(()), |score| self.settle(node, score))
    }

    /// Gives a node its score, and every node above it the score that follows. After a conflict,
    /// no score has changed.
    pub(super) fn settle(&mut self, node: usize, score: Score) -> Result<(), Conflict> {
        let (mut pending, mut settled) = (vec![(node, score)], Vec::<usize>::new());
        while let Some((node, score)) = pending.pop() {
            match self.nodes[node].score {
                Some(known) if known == score => continue,
                Some(_) => {
                    settled.into_iter().for_each(|node| self.nodes[node].score = None);
                    return Err(Conflict);
                }
                None => self.nodes[node].score = Some(score),
            }
            settled.push(node);
            let parents = self.nodes[node].parents.iter();
            pending.extend(parents.filter_map(|&parent| Some((parent, self.implied(parent)?))));
        }
        Ok(())
    }

    /// The score that a node's edges give it.
    fn implied(&self, node: usize) -> Option<Score> {
        let mut worths = self.nodes[node].edges.as_ref()?.iter().map(|&edge| self.worth(edge));
        if worths.clone().any(|worth| worth == Some(1)) {
            return Some(1);
        } else if self.nodes[node].is_partial {
            return None;
        }
        worths.try_fold(-1, |best, worth| Some(worth?.max(best)))
    }

    /// The tasks that the root's score may depend on, those most likely to be needed first. A
    /// partial node stands for its moves that have no edge.
    ///
    /// One winning move is enough, so where the player to move is expected to win, a later move is
    /// needed only if the guide's order is wrong. Where a loss is expected, all moves are needed,
    /// though less surely until one has failed. The first task is the one that a depth-first
    /// search would take next.
    pub(super) fn tasks(&self) -> impl Iterator<Item = usize> {
        let mut seen = vec![false; self.nodes.len()];
        // The cheapest comes out first, and among equals the one pushed last. With each node goes
        // whether its mover is expected to win, or `None` if it stands for its further moves.
        let mut queue = BinaryHeap::from([(Reverse(0), 0_usize, 0, Some(true))]);
        let mut pushed = 0;
        std::iter::from_fn(move || {
            loop {
                let (Reverse(cost), _, node, expects_win) = queue.pop()?;
                let Some(expects_win) = expects_win else { return Some(node) };
                if std::mem::replace(&mut seen[node], true) || self.nodes[node].score.is_some() {
                    continue;
                }
                let Some(edges) = &self.nodes[node].edges else { return Some(node) };
                let failures = edges.iter().filter(|&&edge| self.worth(edge).is_some()).count();
                let expects_win = expects_win && failures < FAILURES_OF_A_LOSS;
                let open = edges.iter().filter(|&&edge| self.worth(edge).is_none());
                let open = open.map(|edge| (edge.child, Some(expects_win == (edge.sign == 1))));
                let further = self.nodes[node].is_partial.then_some((node, None));
                let open = Vec::from_iter(open.chain(further));
                for (rank, (next, expectation)) in open.into_iter().enumerate().rev() {
                    let doubt = match expects_win {
                        true => rank * COST_OF_A_RIVAL,
                        false => usize::from(rank > 0 && failures == 0),
                    };
                    pushed += 1;
                    queue.push((Reverse(cost + doubt), pushed, next, expectation));
                }
            }
        })
    }
}
