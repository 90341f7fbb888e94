//! Replays recorded tasks on any number of imaginary workers.

use std::{collections::BTreeMap, time::Duration};

use super::tree::Tree;

/// What a node's task did.
#[derive(Clone, Copy)]
pub(super) struct Recording {
    pub time: Duration,
    pub solved: bool,
}

/// The time that `workers` take to settle the root of `real` again. A node with no recording
/// is known from the outset, as far as `real` knows it. If it is still open, its task never ran.
pub(super) fn makespan(
    real: &Tree,
    recordings: &[Option<Recording>],
    workers: usize,
    overhead: Duration,
) -> Option<Duration> {
    real.nodes[0].score?;
    let longest = recordings.iter().flatten().map(|recording| recording.time).max();
    let mut tree = Tree::default();
    real.nodes.iter().for_each(|_| _ = tree.add(None));
    let reveal = |tree: &mut Tree, node: usize| {
        let solved = recordings[node].is_some_and(|recording| recording.solved);
        match (&real.nodes[node].edges, real.nodes[node].score) {
            (Some(edges), _) if !solved => {
                tree.expand(node, edges.clone(), real.nodes[node].is_partial).ok()
            }
            (_, Some(score)) => tree.settle(node, score).ok(),
            _ => Some(()),
        }
    };
    for node in (0..real.nodes.len()).filter(|&node| recordings[node].is_none()) {
        reveal(&mut tree, node)?;
    }

    let (mut now, mut finished) = (Duration::ZERO, vec![false; real.nodes.len()]);
    let mut ends: BTreeMap<usize, Duration> = BTreeMap::new();
    while tree.nodes[0].score.is_none() {
        let tasks: Vec<_> = tree.tasks().filter(|&node| tree.is_task(node)).collect();
        // A task that is stopped here starts again if another position comes to need it.
        ends = tasks.iter().filter_map(|task| Some((*task, *ends.get(task)?))).collect();
        for task in tasks {
            if ends.len() < workers && !finished[task] && !ends.contains_key(&task) {
                let time = recordings[task].map(|recording| recording.time).or(longest)?;
                ends.insert(task, now + overhead + time);
            }
        }
        let (&task, &end) = ends.iter().min_by_key(|&(_, end)| end)?;
        ends.remove(&task);
        (now, finished[task]) = (end, true);
        reveal(&mut tree, task)?;
    }
    Some(now)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::split::tree::Edge;

    #[test]
    fn a_stopped_task_starts_again_when_it_is_needed() {
        let mut tree = Tree::default();
        let [root, quick, slow, easy, shared] =
            [None, None, None, Some(-1), Some(-1)].map(|score| tree.add(score));
        for (node, children) in
            [(root, &[quick, slow][..]), (quick, &[easy, shared]), (slow, &[shared])]
        {
            let edges = children.iter().map(|&child| Edge::new(child, false)).collect();
            assert!(tree.expand(node, edges, false).is_ok());
        }
        let ran = |seconds, solved| Some(Recording { time: Duration::from_secs(seconds), solved });
        let recordings = [None, ran(1, false), ran(5, false), ran(1, true), ran(10, true)];
        // `shared` is stopped at 2 s, when `easy` settles `quick`, and `slow` needs it at 5 s.
        assert_eq!(makespan(&tree, &recordings, 4, Duration::ZERO), Some(Duration::from_secs(15)));
    }
}
