//! Where the joints and paths of a plan lie on a board.

use atropos::Node;

use super::plan::{JointId, PathId, Port};

/// What an empty node is in the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Joint(JointId, Port),
    /// Another node of a merge or a check. There are such nodes only for k = 1.
    Patch(JointId),
    /// A path, and the index of the step whose meaning the node has.
    Path(PathId, u32),
}

/// The empty nodes of a plan.
#[derive(Clone, Debug, Default)]
pub(super) struct Nodes {
    /// Every empty node but the one that Sperner's lemma demands.
    pub places: Vec<(Node, Place)>,
    /// For each joint, the node at which a path ends, by [`Port`].
    pub joints: Vec<[Node; 2]>,
    /// For each path, the nodes that play colours after one joint's node, up to the next one's.
    pub routes: Vec<Vec<Node>>,
    /// The pairs that have to be within reach, other than neighbours on a route.
    pub links: Vec<(Node, Node)>,
}
