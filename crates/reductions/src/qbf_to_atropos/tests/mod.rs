//! Tests of single gadgets and single stages, on real boards and under the plain rules.

mod gadgets;
mod stages;

use std::collections::{BTreeSet, HashSet};

use atropos::Node;
use solver_engine::{Game, Oracle, Player};

use super::{
    lattice::{Frame, Point},
    paint::Painting,
    plan::Plan,
};

/// A board just large enough for a plan.
fn paint(plan: &Plan, k: u32) -> Painting {
    let steps = plan.paths.iter().flat_map(|path| &path.steps).map(|&(point, _)| point);
    let points = steps.chain(plan.joints.iter().map(|joint| joint.at));
    let corner = |pick: fn(i64, i64) -> i64| {
        points.clone().reduce(|a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap()
    };
    let margin = Point::new(3, 3);
    let frame = Frame::around(corner(i64::min) - margin, corner(i64::max) + margin, k).unwrap();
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
