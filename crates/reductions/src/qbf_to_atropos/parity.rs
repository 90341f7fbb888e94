//! The second stage: lengthen paths by one node until each choice falls to the right player.
//!
//! Two steps of k in a line become three steps, of 1, k and k − 1. Nodes then touch, and one could
//! take the other's last safe colour, so this is done only where everything around is red. For k = 1
//! the path makes a detour of one node at the same place.

use std::collections::BTreeSet;

use atropos::Atropos;
use solver_engine::Player;

use super::{
    compound::MOVES_ACROSS,
    lattice::{COMPASS, Point},
    plan::{Choice, Kind, Path, Plan, Port},
};

/// Who moves `moves` moves after `player`.
pub(super) fn after(player: Player, moves: usize) -> Player {
    if moves.is_multiple_of(2) { player } else { player.opponent() }
}

/// Who has to colour the node at which `path` ends, if the proof says.
pub(super) fn required(plan: &Plan, path: &Path) -> Option<Player> {
    match (plan.joints[path.to].kind, path.port) {
        (Kind::Switch(Choice::By(chooser)), _) => Some(chooser.opponent()),
        (Kind::Check { querier, .. }, Port::B) => querier,
        _ => None,
    }
}

/// Doubles a step of each path that would hand its end to the wrong player. The layout leaves room
/// for that on every such path, and the self-check reports any that it missed.
pub(super) fn set_parities(plan: &mut Plan) {
    let crowded = crowded(plan);
    // Who colours each joint when play passes it. The first path into a merge decides for both.
    let mut colourers = vec![None; plan.joints.len()];
    for joint in 0..plan.joints.len() {
        let colourer = match plan.joints[joint].kind {
            Kind::Start => Some(Atropos::HERO),
            Kind::Switch(Choice::Guard { serves, .. }) => {
                colourers[serves].map(|player| after(player, MOVES_ACROSS))
            }
            _ => colourers[joint],
        };
        let Some(colourer) = colourer else { continue };
        for exit in plan.exits(joint) {
            let path = &plan.paths[exit];
            if plan.is_inner(path) {
                continue;
            }
            let arrives = after(colourer, path.len() + 1);
            let wanted = required(plan, path).or(colourers[path.to]).unwrap_or(arrives);
            colourers[path.to].get_or_insert(wanted);
            if wanted != arrives {
                plan.paths[exit].doubled = room(path, &crowded);
            }
        }
    }
}

/// The points that are on or beside the green and blue of a merge or a check.
pub(super) fn crowded(plan: &Plan) -> BTreeSet<Point> {
    let patches = plan.joints.iter().filter_map(|joint| Some((joint.at, joint.kind.axis()?)));
    let around = |(at, axis): (Point, Point)| {
        COMPASS.map(|step| at + axis + step).into_iter().chain([at + axis, at - axis])
    };
    patches.flat_map(around).collect()
}

/// A step of `path` that can be doubled: the middle one of three in a line, all away from patches.
pub(super) fn room(path: &Path, crowded: &BTreeSet<Point>) -> Option<usize> {
    let fits = |&[(a, _), (b, _), (c, _)]: &[_; 3]| {
        b - a == c - b && [a, b, c].iter().all(|point| !crowded.contains(point))
    };
    path.steps.array_windows().position(fits).map(|first| first + 1)
}
