//! Each stage on whole formulas, and damage that the checks have to notice.

use atropos::{Atropos, Colour};
use proptest::prelude::*;
use qbf::{Qbf, arbitrary::formula};

use super::{paint, plays, winner};
use crate::qbf_to_atropos::{
    Gadget,
    grid::Grid,
    lattice::{COMPASS, E, Point, SE, SW, beside},
    layout::lay_out,
    paint::HOLE,
    parity::{crowded, room, set_parities},
    plan::{Kind, Plan, Port},
    self_check::{Flaw, self_check},
};

pub(super) fn plan_of(formula: &Qbf) -> Plan {
    let mut plan = lay_out(formula, &Grid::new(formula));
    set_parities(&mut plan);
    plan
}

fn example() -> Qbf {
    Qbf::builder().forall([1]).exists([2]).clause([1, 2]).clause([-1, -2]).build().unwrap()
}

proptest! {
    #[test]
    fn the_drawing_stays_inside_the_size_worked_out_before(formula in formula(0..=6, 0..=8)) {
        let (plan, (low, high)) = (plan_of(&formula), Grid::new(&formula).corners());
        let steps = plan.paths.iter().flat_map(|path| &path.steps).map(|&(point, _)| point);
        for point in steps.chain(crowded(&plan)) {
            prop_assert!(low.x < point.x && point.x <= high.x && low.y < point.y && point.y < high.y);
        }
    }

    #[test]
    fn paths_turn_gently_and_end_beside_their_joints(formula in formula(0..=6, 0..=8)) {
        let plan = plan_of(&formula);
        for path in &plan.paths {
            let points: Vec<_> = plan.points(path).collect();
            prop_assert!(points.array_windows().all(|&[a, b]| (b - a).length() == 1));
            prop_assert!(points.array_windows().all(|&[a, _, c]| (c - a).length() == 2));
        }
    }
}

#[test]
fn a_path_of_the_wrong_parity_is_noticed_and_can_change_the_winner() {
    let plan = plan_of(&example());
    for k in [1, 2] {
        let sound = paint(&plan, k);
        assert_eq!((self_check(&sound), winner(&sound)), (Ok(()), Atropos::HERO));
        let (crowded, mut changed) = (crowded(&plan), 0);
        for (id, path) in plan.paths.iter().enumerate() {
            let Some(room) = room(path, &crowded) else { continue };
            let mut damaged = plan.clone();
            damaged.paths[id].doubled = path.doubled.xor(Some(room));
            let painting = paint(&damaged, k);
            assert!(matches!(self_check(&painting), Err(Flaw::Parity(_))), "path {id}");
            changed += usize::from(winner(&painting) == Atropos::ADVERSARY);
        }
        assert!(changed >= 4, "only {changed} paths changed the winner");
    }
}

#[test]
fn a_turn_of_120_degrees_is_noticed() {
    let mut plan = Plan::default();
    let pen = plan.start(Point::new(0, 0)).go([E, E, E, SW]);
    plan.dead_end(pen, SW, Atropos::HERO);
    assert!(matches!(self_check(&paint(&plan, 3)), Err(Flaw::Reach(..))));
}

#[test]
fn touching_nodes_beside_a_patch_are_noticed() {
    let mut plan = Plan::default();
    let pen = plan.start(Point::new(0, 0)).go([E; 4]).go([SE; 4]);
    // A query that arrives without a turn.
    plan.dead_end(pen, SE, Atropos::HERO);
    plan.joints[1].at = plan.joints[1].at - SW + SE;
    plan.joints[1].kind = Kind::Check { axis: -SE, querier: None };
    assert!(matches!(self_check(&paint(&plan, 2)), Err(Flaw::Colours(_))));
}

#[test]
fn a_path_that_just_stops_lets_play_jump() {
    let mut plan = Plan::default();
    let pen = plan.start(Point::new(0, 0)).go([E; 4]);
    let end = plan.add(Kind::Start, pen.at(), Gadget::DeadEnd);
    plan.connect(pen, end, Port::A);
    assert_eq!(plays(&paint(&plan, 2)), None);
}

#[test]
fn no_colour_fills_the_hole() {
    let board = paint(&plan_of(&example()), 2).game.board().clone();
    assert!(COMPASS.iter().all(|&step| board.colour(beside(HOLE, step)).is_some()));
    for colour in Colour::ALL {
        let mut builder = board.to_builder();
        builder.set(HOLE, Some(colour)).unwrap();
        assert!(matches!(builder.build(), Err(atropos::Error::Rainbow(_))));
    }
}
