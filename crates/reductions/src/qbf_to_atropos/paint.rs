//! The third stage: from the coarse drawing to the nodes and colours of a board.
//!
//! One drawing is painted in two styles: [`spaced`] for k ≥ 2, and [`adjacent`] for k = 1.

use atropos::{Atropos, BoardBuilder, Colour, Node};

use super::{
    Gadget, adjacent,
    lattice::{Frame, beside},
    nodes::{Nodes, Place},
    plan::{JointId, PathId, Plan, Port},
    spaced,
};
use crate::Error;

/// The node where green, blue and red meet, which has to stay empty. By Sperner's lemma, every legal
/// boundary leaves such a node.
pub(super) const HOLE: Node = Node::new(2, 1);

/// A plan on a board.
#[derive(Clone, Debug)]
pub(super) struct Painting {
    pub plan: Plan,
    pub game: Atropos,
    pub frame: Frame,
    /// Its places are sorted, row by row.
    pub nodes: Nodes,
}

impl Painting {
    pub(super) fn new(plan: Plan, frame: Frame) -> Result<Self, Error> {
        let mut nodes = match frame.is_adjacent() {
            true => adjacent::nodes(&plan, &frame)?,
            false => spaced::nodes(&plan, &frame),
        };
        nodes.places.sort_unstable_by_key(|&(node, _)| node);

        let mut board = red_sea(frame.rows)?;
        scenery(&plan, &frame).try_for_each(|(node, colour)| board.set(node, Some(colour)))?;
        nodes.places.iter().try_for_each(|&(node, _)| board.set(node, None))?;
        let last = beside(frame.node(plan.joints[0].at), -plan.way_out(0));
        let game = Atropos::new(board.build()?, frame.reach).with_last(last)?;
        Ok(Self { plan, game, frame, nodes })
    }

    pub(super) fn place(&self, node: Node) -> Option<Place> {
        let index = self.nodes.places.binary_search_by_key(&node, |&(node, _)| node).ok()?;
        Some(self.nodes.places[index].1)
    }

    pub(super) fn gadget(&self, place: Place) -> Gadget {
        match place {
            Place::Joint(joint, _) | Place::Patch(joint) => self.plan.joints[joint].gadget,
            Place::Path(id, step) => {
                let path = &self.plan.paths[id];
                let step = path.steps.get(step as usize).filter(|_| !self.plan.is_inner(path));
                step.map_or(self.plan.joints[path.from].gadget, |&(_, wire)| Gadget::Path(wire))
            }
        }
    }

    pub(super) fn joint_node(&self, joint: JointId, port: Port) -> Node {
        self.nodes.joints[joint][port as usize]
    }

    /// The nodes that play colours once it takes a path. The last is that of the next joint.
    pub(super) fn route(&self, path: PathId) -> impl Iterator<Item = Node> {
        self.nodes.routes[path].iter().copied()
    }
}

/// The green and blue nodes of the gadgets. Some may be emptied afterwards.
pub(super) fn scenery<'a>(
    plan: &'a Plan,
    frame: &'a Frame,
) -> Box<dyn Iterator<Item = (Node, Colour)> + 'a> {
    match frame.is_adjacent() {
        true => Box::new(adjacent::scenery(plan, frame)),
        false => Box::new(spaced::scenery(plan, frame)),
    }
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
