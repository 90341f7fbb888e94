//! The last stage: check that the painted board plays as it was drawn.

use std::collections::BTreeMap;

use atropos::{Atropos, Colour, Node};

use super::{
    adjacent,
    adjacent_patches::Stamp,
    lattice::{COMPASS, Point, beside},
    nodes::Place,
    paint::{HOLE, Painting},
    parity::{after, required},
    plan::{Choice, Kind, Port},
};

/// A way in which a board differs from its drawing.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Flaw {
    #[error("node {0} should be within reach of node {1} exactly if a path joins them")]
    Reach(Node, Node),
    #[error("node {0} has other safe colours than its gadget needs")]
    Colours(Node),
    #[error("node {0} falls to the wrong player")]
    Parity(Node),
}

pub(super) fn self_check(painting: &Painting) -> Result<(), Flaw> {
    check_reach(painting)?;
    match painting.frame.is_adjacent() {
        true => check_adjacent_colours(painting)?,
        false => check_spaced_colours(painting)?,
    }
    check_parities(painting)
}

/// The pairs of nodes within reach of each other are the drawn ones and no others.
fn check_reach(painting: &Painting) -> Result<(), Flaw> {
    let (plan, game) = (&painting.plan, &painting.game);
    let last = game.last_node().unwrap_or(HOLE);
    let mut drawn = vec![(last, painting.joint_node(0, Port::A))];
    drawn.extend(&painting.nodes.links);
    for (id, path) in plan.paths.iter().enumerate() {
        let from = [painting.joint_node(path.from, Port::A)].into_iter().chain(painting.route(id));
        drawn.extend(from.zip(painting.route(id)));
    }
    let ordered = |(a, b): (Node, Node)| (a.min(b), a.max(b));
    drawn.iter_mut().for_each(|pair| *pair = ordered(*pair));
    drawn.sort_unstable();

    let out_of_reach = drawn.iter().copied().find(|&(a, b)| a == b || !game.reach().joins(a, b));
    let nodes = game.board().empty_nodes().iter().chain([&last]);
    let mut pairs =
        nodes.flat_map(|&node| game.empty_nodes_near(node).map(move |near| (node, near)));
    let fault =
        out_of_reach.or_else(|| pairs.find(|&pair| drawn.binary_search(&ordered(pair)).is_err()));
    fault.map_or(Ok(()), |(a, b)| Err(Flaw::Reach(a, b)))
}

/// Each patch is intact, and no other node can lose its last safe colour.
fn check_spaced_colours(painting: &Painting) -> Result<(), Flaw> {
    let board = painting.game.board();
    let is_sound = |&&(node, place): &&(Node, Place)| {
        let around = |step| board.colour(beside(node, step));
        let safe = safe_colours(around);
        let patch = match place {
            Place::Joint(joint, port) => painting.plan.joints[joint].kind.axis().zip(Some(port)),
            Place::Patch(_) | Place::Path(..) => None,
        };
        match patch {
            Some((axis, Port::A)) => {
                safe == [true, false, false] && around(axis.turned()) == Some(Colour::Blue)
            }
            Some((_, Port::B)) => safe == [false, true, false],
            None if COMPASS.into_iter().all(|step| around(step).is_some()) => safe.contains(&true),
            None => COMPASS.into_iter().filter_map(around).all(|colour| colour == Colour::Red),
        }
    };
    let fault = painting.nodes.places.iter().find(|place| !is_sound(place));
    fault.map_or(Ok(()), |&(node, _)| Err(Flaw::Colours(node)))
}

/// Each patch is as in its picture. A line's ends have only red around them, and only red will be
/// safe at its other nodes when play arrives.
fn check_adjacent_colours(painting: &Painting) -> Result<(), Flaw> {
    let Painting { plan, frame, game, .. } = painting;
    // Play colours a line red, so an empty neighbour counts as red.
    let colour = |node| game.board().colour(node).unwrap_or(Colour::Red);
    let require = |holds, node| if holds { Ok(()) } else { Err(Flaw::Colours(node)) };
    for stamp in (0..plan.joints.len()).filter_map(|joint| Stamp::of(plan, frame, joint)) {
        let pictured = |node| stamp.colours().find(|&(other, _)| other == node).map(|(_, c)| c);
        for node in stamp.empty_nodes() {
            let around = |step| colour(beside(node, step));
            let is_pictured =
                |step| around(step) == pictured(beside(node, step)).unwrap_or(Colour::Red);
            // A kerb may touch the far side of a hole, and does no harm there.
            let is_intact = match node == stamp.node(stamp.patch.hole) {
                true => safe_colours(|step| Some(around(step))) == [false; 3],
                false => COMPASS.into_iter().all(is_pictured),
            };
            require(is_intact && game.board().colour(node).is_none(), node)?;
        }
    }
    for line in plan.paths.iter().map(|path| adjacent::line(plan, frame, path)) {
        for (index, &(node, _)) in line.iter().enumerate() {
            let is_sound = match index == 0 || index + 1 == line.len() {
                true => COMPASS.into_iter().all(|step| colour(beside(node, step)) == Colour::Red),
                false => {
                    safe_colours(|step| Some(colour(beside(node, step)))) == [true, false, false]
                }
            };
            require(is_sound, node)?;
        }
    }
    Ok(())
}

/// Which colours are safe at a node, given the colour that lies each step away from it.
fn safe_colours(around: impl Fn(Point) -> Option<Colour>) -> [bool; 3] {
    let edges = COMPASS.map(|step| [step, step.turned()].map(&around));
    let differ = |a, b, c| a != b && b != c && a != c;
    Colour::ALL.map(|c| !edges.iter().any(|e| matches!(*e, [Some(a), Some(b)] if differ(a, b, c))))
}

/// Walks every intended play and every punishment of a wrong turn, counting moves.
fn check_parities(painting: &Painting) -> Result<(), Flaw> {
    let plan = &painting.plan;
    let mut seen = BTreeMap::new();
    // A joint, the player who colours it, and the check that play passed last.
    let mut open = vec![(0, Atropos::HERO, 0)];
    while let Some((joint, colourer, passed)) = open.pop() {
        let kind = plan.joints[joint].kind;
        let is_guard = matches!(kind, Kind::Switch(Choice::Guard { .. }));
        for exit in plan.exits(joint).skip(usize::from(is_guard)) {
            let path = &plan.paths[exit];
            let arrives = after(colourer, painting.route(exit).count());
            let flaw = Err(Flaw::Parity(painting.joint_node(path.to, path.port)));
            if kind == Kind::Switch(Choice::Fork) {
                // Whoever chose here has to colour the guard, and then *b* if the guard queries.
                let query = plan.exits(path.to).take(1).flat_map(|query| painting.route(query));
                if arrives == colourer || after(arrives, query.count()) != arrives {
                    return flaw;
                }
                if plan.is_wrong_turn(exit, passed) {
                    continue;
                }
            }
            if required(plan, path).is_some_and(|player| player != arrives) {
                return flaw;
            }
            match (plan.joints[path.to].kind, path.port) {
                (Kind::Check { .. }, Port::B) => {}
                (Kind::Check { .. }, Port::A) => open.push((path.to, arrives, path.to)),
                (Kind::Merge { .. }, _) if !plan.is_inner(path) => {
                    match seen.insert(path.to, arrives) {
                        None => open.push((path.to, arrives, passed)),
                        Some(earlier) if earlier != arrives => return flaw,
                        Some(_) => {}
                    }
                }
                _ => open.push((path.to, arrives, passed)),
            }
        }
    }
    Ok(())
}
