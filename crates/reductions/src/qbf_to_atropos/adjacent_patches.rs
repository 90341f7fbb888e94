//! The merge and the check for k = 1.
//!
//! In the pictures `.` is red and `*` is a *hole*: an empty node that touches no other and has no safe
//! colour. It stands where the colours around it would otherwise make a rainbow. `S`, `T`, `X` and
//! `Q` are the *ports*, where the lines of paths end. They stay red if no path comes.

use std::iter;

use atropos::{Colour, Node};

use super::{
    lattice::{Frame, Point, beside},
    plan::{JointId, Kind, Plan},
};

/// Steps along the patch's axis, which points east in the pictures, and along the axis turned twice.
pub(super) type Offset = (i64, i64);

pub(super) struct Patch {
    /// The joint's node for each [`Port`](super::plan::Port).
    ends: [Offset; 2],
    /// The empty nodes from an end to a port, both included.
    arms: [&'static [Offset]; 3],
    /// Empty nodes that touch, but are not neighbours on an arm.
    crossings: &'static [[Offset; 2]],
    pub hole: Offset,
    green: &'static [Offset],
    blue: &'static [Offset],
}

/// From S, *s* and then *m* must be blue, which leaves *t* no safe colour. From T, *t* and *m* are red
/// or green, which leaves *s* none. Either way play goes on to X.
///
/// ```text
///    S . . .
///   . o B . .
///  . B s . . .
/// . * G m o o X
///  . . t . . .
///   . o . . .
///    T . . .
/// ```
pub(super) const MERGE: Patch = Patch {
    ends: [(0, 0); 2],
    arms: [
        &[(0, 0), (-1, -1), (-2, -2), (-3, -3)],
        &[(0, 0), (0, 1), (0, 2), (0, 3)],
        &[(0, 0), (1, 0), (2, 0), (3, 0)],
    ],
    crossings: &[],
    hole: (-2, 0),
    green: &[(-1, 0)],
    blue: &[(-2, -1), (-1, -2)],
};

/// Play between S and T colours *e*, *a*, *c* and *d*, and leaves *b* no safe colour. Without such a
/// pass, a query from Q colours *b*, *a* and *c* red, which leaves *e* and *d* none, so whoever
/// colours *b* wins. As a query colours *a* and *c* too, only *e* shows that the check was passed.
///
/// ```text
///    S . . .
///   . o . G *
///  . G o e B .
/// . . G B a b Q
///  . . d c G .
///   . o G . .
///    T . . .
/// ```
pub(super) const CHECK: Patch = Patch {
    ends: [(0, -1), (2, 0)],
    arms: [
        &[(0, -1), (-1, -1), (-2, -2), (-3, -3)],
        &[(0, -1), (1, 0), (1, 1), (0, 1), (0, 2), (0, 3)],
        &[(2, 0), (3, 0)],
    ],
    crossings: &[[(1, 0), (2, 0)]],
    hole: (1, -2),
    green: &[(-2, -1), (-1, 0), (0, -2), (1, 2), (2, 1)],
    blue: &[(0, 0), (1, -1)],
};

impl Patch {
    /// The arms without their ports.
    fn inner_arms(&self) -> impl Iterator<Item = &'static [Offset]> + use<> {
        self.arms.into_iter().map(|arm| &arm[..arm.len() - 1])
    }

    fn empty_offsets(&self) -> Vec<Offset> {
        let mut offsets = Vec::from_iter(self.inner_arms().flatten().copied().chain([self.hole]));
        offsets.sort_unstable();
        offsets.dedup();
        offsets
    }
}

/// A patch at its place on the board.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    pub patch: &'static Patch,
    pub centre: Node,
    pub axis: Point,
}

impl Stamp {
    /// `None` for a start or a switch, which needs no patch.
    pub(super) fn of(plan: &Plan, frame: &Frame, joint: JointId) -> Option<Self> {
        let (patch, axis) = match plan.joints[joint].kind {
            Kind::Merge { .. } => (&MERGE, plan.way_out(joint)),
            Kind::Check { axis, .. } => (&CHECK, axis),
            Kind::Start | Kind::Switch(_) => return None,
        };
        Some(Self { patch, centre: frame.node(plan.joints[joint].at), axis })
    }

    /// The number of empty nodes that a joint has.
    pub(super) fn size(kind: Kind) -> usize {
        match kind {
            Kind::Merge { .. } => MERGE.empty_offsets().len(),
            Kind::Check { .. } => CHECK.empty_offsets().len(),
            Kind::Start | Kind::Switch(_) => 1,
        }
    }

    pub(super) fn node(self, (along, across): Offset) -> Node {
        beside(self.centre, self.axis * along + self.axis.turned().turned() * across)
    }

    pub(super) fn joint_nodes(self) -> [Node; 2] {
        self.patch.ends.map(|offset| self.node(offset))
    }

    /// The hole is among them, and the ports are not.
    pub(super) fn empty_nodes(self) -> impl Iterator<Item = Node> {
        self.patch.empty_offsets().into_iter().map(move |offset| self.node(offset))
    }

    /// The nodes that are green or blue.
    pub(super) fn colours(self) -> impl Iterator<Item = (Node, Colour)> {
        let nodes = move |offsets: &'static [Offset], colour| {
            offsets.iter().map(move |&offset| self.node(offset)).zip(iter::repeat(colour))
        };
        nodes(self.patch.green, Colour::Green).chain(nodes(self.patch.blue, Colour::Blue))
    }

    /// The pairs of its empty nodes that touch.
    pub(super) fn links(self) -> impl Iterator<Item = (Node, Node)> {
        let pairs = self.patch.inner_arms().flat_map(|arm| arm.array_windows());
        pairs.chain(self.patch.crossings).map(move |&[a, b]| (self.node(a), self.node(b)))
    }

    /// The nodes strictly between the joint's node and `port`, from the inside. There are none for a
    /// node that is no port, and the self-check reports the gap.
    pub(super) fn arm_to(self, port: Node) -> Vec<Node> {
        let mut arms = self.patch.arms.into_iter();
        let arm = arms.find(|arm| self.node(arm[arm.len() - 1]) == port);
        let between = arm.map_or(&[][..], |arm| &arm[1..arm.len() - 1]);
        between.iter().map(|&offset| self.node(offset)).collect()
    }
}
