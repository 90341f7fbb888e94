//! The painting for k = 1: unbroken lines of empty nodes, three for each coarse step.
//!
//! Three is odd, so every coarse point falls to the same player as for k ≥ 2, and a doubled step adds
//! one node here too. Both boards therefore have the same switches, choosers and winners.

use atropos::{Board, Colour, Node};
use solver_engine::TooLarge;

use super::{
    adjacent_patches::Stamp,
    lattice::{Frame, beside, step_between},
    nodes::{Nodes, Place},
    plan::{JointId, Path, Plan, Port},
};

/// The nodes of a line from one coarse point to the next.
const STEP: usize = Frame::ADJACENT_SCALE as usize;

pub(super) fn nodes(plan: &Plan, frame: &Frame) -> Result<Nodes, TooLarge> {
    TooLarge::check("empty nodes", empty_nodes(plan), Board::MAX_EMPTY)?;
    let mut nodes = Nodes::default();
    for (id, joint) in plan.joints.iter().enumerate() {
        let Some(stamp) = Stamp::of(plan, frame, id) else {
            nodes.joints.push([frame.node(joint.at); 2]);
            nodes.places.push((frame.node(joint.at), Place::Joint(id, Port::A)));
            continue;
        };
        let [a, b] = stamp.joint_nodes();
        let place = |node| match node {
            _ if node == a => Place::Joint(id, Port::A),
            _ if node == b => Place::Joint(id, Port::B),
            _ => Place::Patch(id),
        };
        nodes.joints.push([a, b]);
        nodes.places.extend(stamp.empty_nodes().map(|node| (node, place(node))));
        nodes.links.extend(stamp.links());
    }
    for (id, path) in plan.paths.iter().enumerate() {
        let [from, to] = [path.from, path.to].map(|joint| Stamp::of(plan, frame, joint));
        let line = line(plan, frame, path);
        // A start or a switch is a node of the line, but belongs to its joint.
        let own = &line[usize::from(from.is_none())..line.len() - usize::from(to.is_none())];
        nodes.places.extend(own.iter().map(|&(node, step)| (node, Place::Path(id, step))));

        let mut route = from.map_or(Vec::new(), |stamp| stamp.arm_to(line[0].0));
        route.extend(own.iter().map(|&(node, _)| node));
        route.extend(to.iter().flat_map(|to| to.arm_to(line[line.len() - 1].0).into_iter().rev()));
        route.push(nodes.joints[path.to][path.port as usize]);
        nodes.routes.push(route);
    }
    Ok(nodes)
}

/// The number of empty nodes on the board, so that too many are refused before they are listed.
pub(super) fn empty_nodes(plan: &Plan) -> usize {
    let is_patch = |joint: JointId| plan.joints[joint].kind.axis().is_some();
    let on_path = |path: &Path| {
        let taken = [path.from, path.to].map(|joint| if is_patch(joint) { STEP } else { 1 });
        STEP * (path.steps.len() + 1) + 1 + usize::from(path.doubled.is_some())
            - taken[0]
            - taken[1]
    };
    let in_joints: usize = plan.joints.iter().map(|joint| Stamp::size(joint.kind)).sum();
    1 + in_joints + plan.paths.iter().map(on_path).sum::<usize>()
}

/// The nodes from one joint to the next, each with the index of the step whose meaning it has. At a
/// merge or a check, the line stops at the patch's port, one coarse step away.
pub(super) fn line(plan: &Plan, frame: &Frame, path: &Path) -> Vec<(Node, u32)> {
    let points: Vec<_> = plan.points(path).collect();
    let mut line = vec![(frame.node(points[0]), 0)];
    for (index, &[from, to]) in points.array_windows().enumerate() {
        let (heading, step) = (to - from, index.min(path.steps.len().saturating_sub(1)) as u32);
        let mut offsets = Vec::from_iter((1..=STEP as i64).map(|distance| heading * distance));
        if path.doubled == Some(index) {
            // The detour: two nodes to the right of the point take the place of the one on it.
            let (point, right) = (heading * STEP as i64, heading.turned());
            offsets.splice(STEP - 1.., [point + right.turned(), point + right]);
        }
        line.extend(offsets.into_iter().map(|offset| (beside(frame.node(from), offset), step)));
    }
    let trim = |joint: JointId| if plan.joints[joint].kind.axis().is_some() { STEP } else { 0 };
    line.truncate(line.len() - trim(path.to));
    line.split_off(trim(path.from))
}

pub(super) fn scenery(plan: &Plan, frame: &Frame) -> impl Iterator<Item = (Node, Colour)> {
    let stamps = (0..plan.joints.len()).filter_map(|joint| Stamp::of(plan, frame, joint));
    let kerbs = plan.paths.iter().flat_map(|path| kerbs(&line(plan, frame, path)));
    stamps.flat_map(Stamp::colours).chain(kerbs)
}

/// Green on the left and blue on the right of each step but the first and the last, so that only red
/// is safe between a line's ends. The winner would be the same without them, but a switch's colour
/// would then ban a colour on the branch not taken, and the positions to search would multiply.
fn kerbs(line: &[(Node, u32)]) -> Vec<(Node, Colour)> {
    let inner = line.get(1..line.len() - 1).unwrap_or_default();
    let beside_step = |&[(from, _), (to, _)]: &[(Node, u32); 2]| {
        let right = step_between(from, to).turned();
        [(beside(from, -right.turned()), Colour::Green), (beside(from, right), Colour::Blue)]
    };
    inner.array_windows().flat_map(beside_step).collect()
}
