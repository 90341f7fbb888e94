//! What is particular to k = 1: the patches with their arms bent every way, and the self-check.

use atropos::{Atropos, Colour};
use proptest::prelude::*;
use qbf::{Qbf, arbitrary::formula};

use super::{follow, paint, plays, rotations, stages::plan_of};
use crate::qbf_to_atropos::{
    Gadget,
    adjacent::empty_nodes,
    adjacent_patches::Stamp,
    lattice::{E, NW, Point, SW},
    paint::{Painting, scenery},
    plan::{Kind, Pen, Plan, Port},
    self_check::{Flaw, self_check},
};

const CENTRE: Point = Point::new(0, 0);
const LABEL: Gadget = Gadget::DeadEnd;

/// The ways on from the port in direction `port`: straight, or bent to either side.
fn bends(port: Point) -> [Point; 3] {
    [port, port.turned(), -port.turned().turned()]
}

/// A start whose path comes to the centre through `port`, along a line that leaves it by `bend`.
fn approach(plan: &mut Plan, port: Point, bend: Point) -> Pen {
    plan.start(CENTRE + port + bend * 3).go([-bend; 3]).go([-port])
}

/// Asserts that the one play takes the first exit of `joints` joints, under all colours, in every
/// rotation, and with or without a detour next to the patch on the way in.
fn assert_one_play(plan: &Plan, joints: usize) {
    let mut detoured = plan.clone();
    let first = detoured.joints[0].exits[0].unwrap();
    detoured.paths[first].doubled = Some(1);
    for painting in rotations(plan).chain(rotations(&detoured)).map(|plan| paint(&plan, 1)) {
        assert_eq!(self_check_without_parity(&painting), Ok(()));
        assert_eq!(plays(&painting), Some([follow(&painting, &vec![0; joints])].into()));
    }
}

fn self_check_without_parity(painting: &Painting) -> Result<(), Flaw> {
    self_check(painting).or_else(|flaw| if let Flaw::Parity(_) = flaw { Ok(()) } else { Err(flaw) })
}

/// Each choice of a bend for the three ports.
fn shapes(ports: [Point; 3]) -> impl Iterator<Item = [Point; 3]> {
    (0..27).map(move |index| [0, 1, 2].map(|i| bends(ports[i])[index / 3_usize.pow(i as u32) % 3]))
}

#[test]
fn a_merge_leads_from_either_entrance_to_the_exit() {
    for ports @ [entrance, other, exit] in [[NW, SW, E], [SW, NW, E]] {
        for [first, second, last] in shapes(ports) {
            let mut plan = Plan::default();
            let (to_a, to_b) =
                (approach(&mut plan, entrance, first), approach(&mut plan, other, second));
            let out = plan.merge(to_a, to_b, LABEL);
            plan.dead_end(out.go([exit]), last, Atropos::HERO);
            assert_one_play(&plan, 2);
        }
    }
}

#[test]
fn a_check_is_passed_in_either_direction_and_a_query_without_a_pass_ends_at_c() {
    for ports @ [entrance, exit, query] in [[NW, SW, E], [SW, NW, E]] {
        for [first, second, last] in shapes(ports) {
            for is_queried in [false, true] {
                // Play begins at the start that is drawn first.
                let mut plan = Plan::default();
                let early = is_queried.then(|| approach(&mut plan, query, last));
                let way_in = approach(&mut plan, entrance, first);
                let to_b = early.unwrap_or_else(|| approach(&mut plan, query, last));
                let (check, out) = plan.check(way_in, query, None, LABEL);
                plan.connect(to_b, check, Port::B);
                plan.dead_end(out.go([exit]), second, Atropos::HERO);
                assert_one_play(&plan, if is_queried { 1 } else { 2 });
            }
        }
    }
}

fn example() -> Painting {
    paint(&plan_of(&Qbf::builder().exists([1]).clause([1]).build().unwrap()), 1)
}

/// The painting with one node in another colour, unless that makes a rainbow.
fn recoloured(painting: &Painting, node: atropos::Node, colour: Colour) -> Option<Painting> {
    let mut board = painting.game.board().to_builder();
    board.set(node, Some(colour)).unwrap();
    let game = Atropos::new(board.build().ok()?, painting.game.reach());
    let game = game.with_last(painting.game.last_node().unwrap()).unwrap();
    Some(Painting { game, ..painting.clone() })
}

#[test]
fn any_change_to_a_patch_is_noticed() {
    let (painting, mut legal) = (example(), 0);
    let (plan, frame) = (&painting.plan, &painting.frame);
    for stamp in (0..plan.joints.len()).filter_map(|joint| Stamp::of(plan, frame, joint)) {
        for node in stamp.colours().map(|(node, _)| node).chain(stamp.empty_nodes()) {
            let Some(damaged) = recoloured(&painting, node, Colour::Red) else { continue };
            assert!(matches!(self_check(&damaged), Err(Flaw::Colours(_))), "{node}");
            legal += 1;
        }
    }
    assert!(legal > 30, "only {legal} changes left a legal board");
}

#[test]
fn a_missing_kerb_is_noticed() {
    let painting = example();
    let (kerb, _) = scenery(&painting.plan, &painting.frame).last().unwrap();
    let damaged = recoloured(&painting, kerb, Colour::Red).unwrap();
    assert!(matches!(self_check(&damaged), Err(Flaw::Colours(_))));
}

#[test]
fn a_query_that_misses_its_port_is_noticed() {
    let mut plan = Plan::default();
    let pen = plan.start(CENTRE);
    plan.dead_end(pen, E, Atropos::HERO);
    plan.joints[1].kind = Kind::Check { axis: -plan.joints[1].kind.axis().unwrap(), querier: None };
    assert!(matches!(self_check(&paint(&plan, 1)), Err(Flaw::Reach(..))));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn the_empty_nodes_are_counted_before_they_are_painted(formula in formula(0..=4, 0..=5)) {
        let plan = plan_of(&formula);
        prop_assert_eq!(empty_nodes(&plan), paint(&plan, 1).game.board().empty_nodes().len());
    }
}
