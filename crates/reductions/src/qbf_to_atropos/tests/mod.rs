//! Tests of single gadgets and single stages, on real boards and under the plain rules.

mod adjacent;
mod gadgets;
mod stages;

use std::collections::{BTreeSet, HashSet};

use atropos::{Node, Reach};
use solver_engine::{Game, Oracle, Player};

use super::{
    adjacent_patches::Stamp,
    lattice::{Frame, Point},
    paint::Painting,
    plan::{Kind, Plan, Port},
};

/// A board just large enough for a plan.
fn paint(plan: &Plan, k: u32) -> Painting {
    let steps = plan.paths.iter().flat_map(|path| &path.steps).map(|&(point, _)| point);
    let points = steps.chain(plan.joints.iter().map(|joint| joint.at));
    let corner = |pick: fn(i64, i64) -> i64| {
        points.clone().reduce(|a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap()
    };
    let margin = Point::new(3, 3);
    let reach = Reach::new(k).unwrap();
    let frame = Frame::around(corner(i64::min) - margin, corner(i64::max) + margin, reach).unwrap();
    Painting::new(plan.clone(), frame).unwrap()
}

/// The nodes of every play, under every colouring, up to where no safe move is left. `None` if a
/// play can jump.
fn plays(painting: &Painting) -> Option<BTreeSet<Vec<Node>>> {
    let game = &painting.game;
    let (mut open, mut seen, mut plays) = (vec![game.start()], HashSet::new(), BTreeSet::new());
    while let Some(position) = open.pop() {
        if position.may_play_anywhere() {
            return None;
        }
        let moves = game.safe_moves(&position);
        if moves.is_empty() {
            let mut nodes: Vec<_> = position.history().map(|mv| mv.node()).collect();
            nodes.reverse();
            plays.insert(nodes);
        }
        let next = moves.into_iter().map(|mv| game.apply(&position, mv));
        open.extend(next.filter(|next| seen.insert(next.clone())));
    }
    Some(plays)
}

fn winner(painting: &Painting) -> Player {
    let game = &painting.game;
    Oracle::new(game).outcome(&game.start()).unwrap().winner().unwrap()
}

/// The plan turned by each multiple of 60°.
fn rotations(plan: &Plan) -> impl Iterator<Item = Plan> {
    let turned = |plan: &Plan| {
        let mut plan = plan.clone();
        for joint in &mut plan.joints {
            joint.at = joint.at.turned();
            if let Kind::Merge { axis } | Kind::Check { axis, .. } = &mut joint.kind {
                *axis = axis.turned();
            }
        }
        let steps = plan.paths.iter_mut().flat_map(|path| &mut path.steps);
        steps.for_each(|(point, _)| *point = point.turned());
        Some(plan)
    };
    std::iter::successors(Some(plan.clone()), turned).take(6)
}

/// The nodes that play should colour if it takes these exits, one at each joint, and ends with a query
/// of a check that it has not passed.
fn follow(painting: &Painting, exits: &[usize]) -> Vec<Node> {
    let (plan, mut joint, mut nodes) = (&painting.plan, 0, vec![painting.joint_node(0, Port::A)]);
    for &exit in exits {
        let path = plan.joints[joint].exits[exit].unwrap();
        nodes.extend(painting.route(path));
        joint = plan.paths[path].to;
    }
    // For k = 1 the query goes on through a and c.
    let stamp = Stamp::of(plan, &painting.frame, joint).filter(|_| painting.frame.is_adjacent());
    nodes.extend(stamp.iter().flat_map(|stamp| [(1, 0), (1, 1)].map(|offset| stamp.node(offset))));
    nodes
}
