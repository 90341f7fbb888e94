//! The third stage: from the coarse drawing to the nodes and colours of a board.

use atropos::{Atropos, BoardBuilder, Colour, Node, Reach};

use super::{
    Gadget, Wire,
    lattice::{COMPASS, Frame, Point, W, beside},
    plan::{JointId, Path, PathId, Plan, Port},
};
use crate::Error;

/// The node where green, blue and red meet, which has to stay empty. By Sperner's lemma, every legal
/// boundary leaves such a node.
pub(super) const HOLE: Node = Node::new(2, 1);

/// What an empty node is in the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Joint(JointId, Port),
    /// A path, and the node's place on it.
    Path(PathId, u32),
}

/// A plan on a board.
#[derive(Clone, Debug)]
pub(super) struct Painting {
    pub plan: Plan,
    pub game: Atropos,
    pub frame: Frame,
    /// Every empty node but the hole, row by row.
    pub places: Vec<(Node, Place)>,
}

impl Painting {
    pub(super) fn new(plan: Plan, frame: Frame) -> Result<Self, Error> {
        let mut places = Vec::new();
        for (id, joint) in plan.joints.iter().enumerate() {
            let a = frame.node(joint.at);
            places.push((a, Place::Joint(id, Port::A)));
            places.extend(joint.kind.axis().map(|u| (beside(a, u), Place::Joint(id, Port::B))));
        }
        for (id, path) in plan.paths.iter().enumerate() {
            let nodes = (0..).take(path.len()).map(|i| (step(&plan, &frame, path, i).0, i));
            places.extend(nodes.map(|(node, index)| (node, Place::Path(id, index))));
        }
        places.sort_unstable_by_key(|&(node, _)| node);

        let mut board = red_sea(frame.rows)?;
        for joint in &plan.joints {
            for (offset, colour) in joint.kind.axis().into_iter().flat_map(patch) {
                board.set(beside(frame.node(joint.at), offset), Some(colour))?;
            }
        }
        places.iter().try_for_each(|&(node, _)| board.set(node, None))?;
        let last = beside(frame.node(plan.joints[0].at), W);
        let game = Atropos::new(board.build()?, Reach::new(frame.k)?).with_last(last)?;
        Ok(Self { plan, game, frame, places })
    }

    pub(super) fn place(&self, node: Node) -> Option<Place> {
        let index = self.places.binary_search_by_key(&node, |&(node, _)| node).ok()?;
        Some(self.places[index].1)
    }

    pub(super) fn gadget(&self, place: Place) -> Gadget {
        match place {
            Place::Joint(joint, _) => self.plan.joints[joint].gadget,
            Place::Path(id, index) => match &self.plan.paths[id] {
                path if self.plan.is_inner(path) => self.plan.joints[path.from].gadget,
                path => Gadget::Path(step(&self.plan, &self.frame, path, index).1),
            },
        }
    }

    pub(super) fn joint_node(&self, joint: JointId, port: Port) -> Node {
        let joint = &self.plan.joints[joint];
        let a = self.frame.node(joint.at);
        joint.kind.axis().filter(|_| port == Port::B).map_or(a, |axis| beside(a, axis))
    }

    /// The nodes that play colours once it takes a path: the path's own, and then the joint's.
    pub(super) fn route(&self, path: PathId) -> impl Iterator<Item = Node> {
        let path = &self.plan.paths[path];
        let own = (0..).take(path.len()).map(|index| step(&self.plan, &self.frame, path, index).0);
        own.chain([self.joint_node(path.to, path.port)])
    }
}

/// A node of a path.
fn step(plan: &Plan, frame: &Frame, path: &Path, index: u32) -> (Node, Wire) {
    let index = index as usize;
    // A doubled step is replaced by two nodes: one just past the step before it, and one just past
    // its own point.
    if let Some(doubled) = path.doubled.filter(|&doubled| index == doubled || index == doubled + 1)
    {
        let (point, wire) = path.steps[index - 1];
        let heading = path.steps[doubled].0 - path.steps[doubled - 1].0;
        return (beside(frame.node(point), heading), wire);
    }
    let is_past = path.doubled.is_some_and(|doubled| index > doubled);
    let (point, wire) = path.steps[index - usize::from(is_past)];
    // The last node before *b* moves with it, out of the reach of *a*.
    let is_before_b = path.port == Port::B && index + 1 == path.len();
    let shift = plan.joints[path.to].kind.axis().filter(|_| is_before_b);
    (shift.map_or(frame.node(point), |axis| beside(frame.node(point), axis)), wire)
}

/// A legal board that is red wherever it can be.
fn red_sea(rows: u32) -> Result<BoardBuilder, atropos::Error> {
    let mut board = BoardBuilder::filled(rows.into(), Colour::Red)?;
    for row in 0..rows {
        let colour = if row < HOLE.row() { Colour::Green } else { Colour::Blue };
        board.set(Node::new(row, row), Some(colour))?;
    }
    board.set(HOLE, None)?;
    Ok(board)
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
