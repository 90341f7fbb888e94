//! Gadgets and paths on the coarse lattice, and the pen that draws them.
//!
//! Every gadget but the path is made of four kinds of *joint*. Passing a joint colours one node, or
//! for k = 1 an odd number of them.

use solver_engine::Player;

use super::{
    Gadget, Wire,
    lattice::{E, Point},
};

pub(super) type JointId = usize;
pub(super) type PathId = usize;

/// The joints and the paths between them. Joints are in the order of play: each comes after those that
/// lead to it. Only a query leads back, to an earlier check.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub joints: Vec<Joint>,
    pub paths: Vec<Path>,
}

#[derive(Clone, Debug)]
pub(super) struct Joint {
    pub kind: Kind,
    pub at: Point,
    pub gadget: Gadget,
    /// A switch's branch and then its way onward. Other joints have one exit at most.
    pub exits: [Option<PathId>; 2],
}

/// For k ≥ 2, a merge or a check has two nodes that exclude each other: *a* at the joint's point, and
/// *b* one step of the board along `axis`. For k = 1 it has more nodes, which behave alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Start,
    Switch(Choice),
    Merge {
        axis: Point,
    },
    /// Whoever colours *b* loses if play has passed *a*, and wins if not. Outside a crossover, that
    /// has to be `querier`.
    Check {
        axis: Point,
        querier: Option<Player>,
    },
}

/// What is decided at a switch, by the opponent of the player who colours it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    /// A choice of the formula game, which has to fall to this player.
    By(Player),
    /// The way through a crossover: each exit leads to a guard.
    Fork,
    /// Whether to query the check that it `watches`, or to let out the play that entered the
    /// crossover by the check that it `serves`.
    Guard { watches: JointId, serves: JointId },
}

impl Kind {
    pub(super) fn axis(self) -> Option<Point> {
        match self {
            Self::Merge { axis } | Self::Check { axis, .. } => Some(axis),
            Self::Start | Self::Switch(_) => None,
        }
    }
}

/// The node of a joint at which a path ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Port {
    /// The joint's only node, or *a*.
    A,
    /// The node *b*: a merge's second entrance, or a check's query.
    B,
}

#[derive(Clone, Debug)]
pub(super) struct Path {
    pub from: JointId,
    pub to: JointId,
    pub port: Port,
    /// The points strictly between the two joints.
    pub steps: Vec<(Point, Wire)>,
    /// The step that becomes two nodes, to change the path's parity.
    pub doubled: Option<usize>,
}

impl Path {
    /// The number of nodes for k ≥ 2. For k = 1 it has the right parity.
    pub(super) fn len(&self) -> usize {
        self.steps.len() + usize::from(self.doubled.is_some())
    }
}

/// A path being drawn. It may turn by 60° at a point; a sharper turn would make a short cut.
#[must_use]
pub(super) struct Pen {
    from: JointId,
    exit: usize,
    at: Point,
    heading: Point,
    wire: Wire,
    steps: Vec<(Point, Wire)>,
}

impl Pen {
    pub(super) fn at(&self) -> Point {
        self.at
    }

    pub(super) fn wire(&self) -> Wire {
        self.wire
    }

    /// Gives the steps from here on another meaning.
    pub(super) fn carrying(self, wire: Wire) -> Self {
        Self { wire, ..self }
    }

    pub(super) fn go(mut self, steps: impl IntoIterator<Item = Point>) -> Self {
        for step in steps {
            (self.at, self.heading) = (self.at + step, step);
            self.steps.push((self.at, self.wire));
        }
        self
    }

    /// Goes straight to `goal`, which lies in a compass direction.
    pub(super) fn run_to(self, goal: Point) -> Self {
        let way = goal - self.at;
        let step = Point::new(way.x.signum(), way.y.signum());
        self.go(std::iter::repeat_n(step, way.length() as usize))
    }
}

impl Plan {
    pub(super) fn add(&mut self, kind: Kind, at: Point, gadget: Gadget) -> JointId {
        self.joints.push(Joint { kind, at, gadget, exits: [None; 2] });
        self.joints.len() - 1
    }

    fn pen(&self, from: JointId, exit: usize, wire: Wire) -> Pen {
        Pen { from, exit, at: self.joints[from].at, heading: E, wire, steps: Vec::new() }
    }

    /// Ends a path at the joint that the pen has reached.
    pub(super) fn connect(&mut self, mut pen: Pen, to: JointId, port: Port) {
        debug_assert_eq!(pen.at, self.joints[to].at);
        pen.steps.pop();
        self.joints[pen.from].exits[pen.exit] = Some(self.paths.len());
        self.paths.push(Path { from: pen.from, to, port, steps: pen.steps, doubled: None });
    }

    /// Puts a joint where the pen is, and leads the path into it.
    fn place(&mut self, pen: Pen, kind: Kind, gadget: Gadget) -> (JointId, Pen) {
        let (joint, wire) = (self.add(kind, pen.at, gadget), pen.wire);
        self.connect(pen, joint, Port::A);
        (joint, self.pen(joint, 0, wire))
    }

    /// The start. Its path leaves to the east.
    pub(super) fn start(&mut self, at: Point) -> Pen {
        let joint = self.add(Kind::Start, at, Gadget::Start);
        self.pen(joint, 0, Wire::Trunk)
    }

    /// A switch, with its branch and its way onward. Its three paths lie at 120°.
    pub(super) fn switch(&mut self, pen: Pen, choice: Choice, gadget: Gadget) -> [Pen; 2] {
        let (joint, branch) = self.place(pen, Kind::Switch(choice), gadget);
        let onward = self.pen(joint, 1, branch.wire);
        [branch, onward]
    }

    /// A merge where two pens meet. Its three paths lie at 120°, and the last two steps of `to_b`
    /// are in line.
    pub(super) fn merge(&mut self, to_a: Pen, to_b: Pen, gadget: Gadget) -> Pen {
        let axis = to_a.heading;
        let (joint, pen) = self.place(to_a, Kind::Merge { axis }, gadget);
        self.connect(to_b, joint, Port::B);
        pen
    }

    /// A check. Its query arrives against `axis`, after a turn at its last point, and the other
    /// two paths lie at 120° to that.
    pub(super) fn check(
        &mut self,
        pen: Pen,
        axis: Point,
        querier: Option<Player>,
        gadget: Gadget,
    ) -> (JointId, Pen) {
        self.place(pen, Kind::Check { axis, querier }, gadget)
    }

    /// The paths that leave a joint.
    pub(super) fn exits(&self, joint: JointId) -> impl Iterator<Item = PathId> + use<> {
        self.joints[joint].exits.into_iter().flatten()
    }

    /// The points of a path, with those of its two joints.
    pub(super) fn points(&self, path: &Path) -> impl Iterator<Item = Point> {
        let steps = path.steps.iter().map(|&(point, _)| point);
        [self.joints[path.from].at].into_iter().chain(steps).chain([self.joints[path.to].at])
    }

    /// The first step out of a start or a merge.
    pub(super) fn way_out(&self, joint: JointId) -> Point {
        let next = self.exits(joint).find_map(|exit| self.points(&self.paths[exit]).nth(1));
        next.map_or(E, |next| next - self.joints[joint].at)
    }

    /// Whether a path lies inside a crossover.
    pub(super) fn is_inner(&self, path: &Path) -> bool {
        let gadget = self.joints[path.from].gadget;
        matches!(gadget, Gadget::Crossover(..)) && self.joints[path.to].gadget == gadget
    }

    /// Whether taking `path` out of a fork is wrong, for a play that passed the check `entered`.
    pub(super) fn is_wrong_turn(&self, path: PathId, entered: JointId) -> bool {
        let kind = self.joints[self.paths[path].to].kind;
        matches!(kind, Kind::Switch(Choice::Guard { watches, .. }) if watches == entered)
    }
}
