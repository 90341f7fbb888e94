//! The painting for k ≥ 2: one empty node for each coarse point, so that they lie k apart.

use atropos::{Colour, Node};

use super::{
    lattice::{COMPASS, Frame, Point, beside},
    nodes::{Nodes, Place},
    plan::{Kind, Path, Plan, Port},
};

pub(super) fn nodes(plan: &Plan, frame: &Frame) -> Nodes {
    let mut nodes = Nodes::default();
    for (id, joint) in plan.joints.iter().enumerate() {
        let a = frame.node(joint.at);
        let b = joint.kind.axis().map(|axis| beside(a, axis));
        nodes.joints.push([a, b.unwrap_or(a)]);
        nodes.places.push((a, Place::Joint(id, Port::A)));
        nodes.places.extend(b.map(|b| (b, Place::Joint(id, Port::B))));
        nodes.links.extend(b.map(|b| (a, b)));
    }
    for (id, path) in plan.paths.iter().enumerate() {
        let own: Vec<_> = (0..path.len()).map(|index| node_of(plan, frame, path, index)).collect();
        nodes.places.extend(own.iter().map(|&(node, step)| (node, Place::Path(id, step as u32))));
        let end = nodes.joints[path.to][path.port as usize];
        let route: Vec<_> = own.iter().map(|&(node, _)| node).chain([end]).collect();
        if let Kind::Merge { .. } = plan.joints[path.from].kind {
            nodes.links.push((nodes.joints[path.from][Port::B as usize], route[0]));
        }
        nodes.routes.push(route);
    }
    nodes
}

/// A node of a path, and the step that it comes from.
fn node_of(plan: &Plan, frame: &Frame, path: &Path, index: usize) -> (Node, usize) {
    let point = |step: usize| path.steps[step].0;
    // A doubled step is replaced by two nodes: one just past the step before it, and one just past
    // its own point.
    if let Some(doubled) = path.doubled.filter(|&doubled| index == doubled || index == doubled + 1)
    {
        let heading = point(doubled) - point(doubled - 1);
        return (beside(frame.node(point(index - 1)), heading), index - 1);
    }
    let step = index - usize::from(path.doubled.is_some_and(|doubled| index > doubled));
    // The last node before *b* moves with it, out of the reach of *a*.
    let is_before_b = path.port == Port::B && index + 1 == path.len();
    let shift = plan.joints[path.to].kind.axis().filter(|_| is_before_b);
    (shift.into_iter().fold(frame.node(point(step)), beside), step)
}

pub(super) fn scenery(plan: &Plan, frame: &Frame) -> impl Iterator<Item = (Node, Colour)> {
    plan.joints.iter().flat_map(|joint| {
        let colours = joint.kind.axis().into_iter().flat_map(patch);
        colours.map(|(offset, colour)| (beside(frame.node(joint.at), offset), colour))
    })
}

/// The colours of a merge or a check, as offsets from *a*: a green ring through *b*, a blue ring
/// around it through *a*, and one green node behind *a*. Only red is then safe at *a* and only
/// green at *b*, and the two have a blue neighbour in common.
pub(super) fn patch(axis: Point) -> impl Iterator<Item = (Point, Colour)> {
    let rings = COMPASS.into_iter().flat_map(|step| {
        [(step, Colour::Green), (step * 2, Colour::Blue), (step + step.turned(), Colour::Blue)]
    });
    rings.map(move |(offset, colour)| (axis * 2 + offset, colour)).chain([(-axis, Colour::Green)])
}
