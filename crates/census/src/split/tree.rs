//! What is known about the sub-positions, and which of them are still needed. It knows no game.

use std::{cmp::Reverse, collections::BinaryHeap};

/// A position is taken to be lost for the player to move once this many moves have failed.
const FAILURES_OF_A_LOSS: usize = 3;
/// How much less likely a task is to be needed for each earlier move that is expected to win.
const COST_OF_A_RIVAL: usize = 4;

/// 1, 0 or −1: a win, draw or loss for the player to move.
pub(super) type Score = i8;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub child: usize,
    /// −1 if the other player moves in the child, and otherwise 1.
    pub sign: Score,
}

#[derive(Clone, Default)]
pub(super) struct Node {
    pub score: Option<Score>,
    /// The moves in the guide's order, once the position has proved too hard for one task.
    pub edges: Option<Vec<Edge>>,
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

    pub(super) fn expand(&mut self, node: usize, edges: Vec<Edge>) -> Result<(), Conflict> {
        edges.iter().for_each(|edge| self.nodes[edge.child].parents.push(node));
        self.nodes[node].edges = Some(edges);
        self.implied(node).map_or(Ok(()), |score| self.settle(node, score))
    }

    /// Gives a node its score, and every node above it the score that follows.
    pub(super) fn settle(&mut self, node: usize, score: Score) -> Result<(), Conflict> {
        let mut news = vec![(node, score)];
        while let Some((node, score)) = news.pop() {
            match self.nodes[node].score {
                Some(known) if known == score => continue,
                Some(_) => return Err(Conflict),
                None => self.nodes[node].score = Some(score),
            }
            let parents = self.nodes[node].parents.iter();
            news.extend(parents.filter_map(|&parent| Some((parent, self.implied(parent)?))));
        }
        Ok(())
    }

    fn implied(&self, node: usize) -> Option<Score> {
        let mut worths = self.nodes[node].edges.as_ref()?.iter().map(|&edge| self.worth(edge));
        if worths.clone().any(|worth| worth == Some(1)) {
            return Some(1);
        }
        worths.try_fold(-1, |best, worth| Some(worth?.max(best)))
    }

    /// The tasks that the root's score may depend on, those most likely to be needed first.
    ///
    /// One winning move is enough, so where the player to move is expected to win, a later move is
    /// needed only if the guide's order is wrong. Where a loss is expected, all moves are needed,
    /// though less surely until one has failed. The first task is the one that a depth-first
    /// search would take next.
    pub(super) fn tasks(&self) -> impl Iterator<Item = usize> {
        let mut seen = vec![false; self.nodes.len()];
        // The cheapest comes out first, and among equals the one pushed last.
        let (mut queue, mut pushed) = (BinaryHeap::from([(Reverse(0), 0, 0, true)]), 0_usize);
        std::iter::from_fn(move || {
            loop {
                let (Reverse(cost), _, node, hopeful) = queue.pop()?;
                if std::mem::replace(&mut seen[node], true) || self.nodes[node].score.is_some() {
                    continue;
                }
                let Some(edges) = &self.nodes[node].edges else { return Some(node) };
                let open: Vec<_> = edges.iter().filter(|&&e| self.worth(e).is_none()).collect();
                let failures = edges.len() - open.len();
                let hopeful = hopeful && failures < FAILURES_OF_A_LOSS;
                for (rank, edge) in open.into_iter().enumerate().rev() {
                    let doubt = match hopeful {
                        true => rank * COST_OF_A_RIVAL,
                        false => usize::from(rank > 0 && failures == 0),
                    };
                    pushed += 1;
                    let child_is_hopeful = hopeful == (edge.sign == 1);
                    queue.push((Reverse(cost + doubt), pushed, edge.child, child_is_hopeful));
                }
            }
        })
    }
}
