//! Each gadget alone, between a start and dead ends, for k from 1 to 6.

use std::ops::RangeInclusive;

use atropos::Atropos;
use qbf::Var;
use solver_engine::Player;

use super::{follow, paint, plays, rotations, winner};
use crate::qbf_to_atropos::{
    Gadget,
    grid::Row,
    lattice::{E, NE, NW, Point, SE, SW, W},
    layout::Cell,
    paint::Painting,
    parity::set_parities,
    plan::{Choice, JointId, Pen, Plan, Port},
    self_check::{Flaw, self_check},
};

const REACHES: RangeInclusive<u32> = 1..=6;
const ORIGIN: Point = Point::new(0, 0);
const HERO: Player = Atropos::HERO;
const ADVERSARY: Player = Atropos::ADVERSARY;
/// No test here looks at labels.
const LABEL: Gadget = Gadget::DeadEnd;

/// Asserts that the plays are exactly these. Each is given by the exit that it takes at each joint,
/// and must colour every node on the way, in order, and no other.
fn assert_plays(plan: &Plan, expected: &[&[usize]]) {
    for painting in paintings(plan) {
        let expected = expected.iter().map(|exits| follow(&painting, exits)).collect();
        assert_eq!(plays(&painting), Some(expected), "k = {}", painting.frame.reach);
    }
}

fn assert_winner(plan: &Plan, expected: Player) {
    for painting in paintings(plan) {
        assert_eq!(winner(&painting), expected, "k = {}", painting.frame.reach);
    }
}

/// The plan at each k, and at k = 1 in all six rotations, since those patches are not symmetric.
fn paintings(plan: &Plan) -> impl Iterator<Item = Painting> {
    REACHES.map(|k| paint(plan, k)).chain(rotations(plan).skip(1).map(|plan| paint(&plan, 1)))
}

/// Draws a plan and sets its parities.
fn drawn(draw: impl FnOnce(&mut Plan)) -> Plan {
    let mut plan = Plan::default();
    draw(&mut plan);
    set_parities(&mut plan);
    plan
}

/// A start whose path turns round, to reach `point` heading west.
fn westward(plan: &mut Plan, point: Point) -> Pen {
    plan.start(point + Point::new(-2, -2)).go([E, SE, SW])
}

/// Every way to give `count` dead ends to the two players.
fn shares(count: usize) -> impl Iterator<Item = Vec<Player>> {
    (0..1 << count).map(move |bits| (0..count).map(|i| Player::BOTH[bits >> i & 1]).collect())
}

fn cell(centre: Point) -> Cell {
    Cell { centre, clause: 0, lit: Var::new(1).unwrap().lit(true) }
}

#[test]
fn the_start_leaves_the_hero_one_node() {
    let plan = drawn(|plan| {
        let pen = plan.start(ORIGIN);
        plan.dead_end(pen, E, HERO);
    });
    for k in REACHES {
        let painting = paint(&plan, k);
        let near: Vec<_> =
            painting.game.empty_nodes_near(painting.game.last_node().unwrap()).collect();
        assert_eq!(near, [painting.joint_node(0, Port::A)]);
    }
    assert_plays(&plan, &[&[0]]);
}

#[test]
fn a_path_of_either_parity_is_followed_to_its_end() {
    let lengths = Player::BOTH.map(|player| {
        let plan = drawn(|plan| {
            let pen = plan.start(ORIGIN).go([E, E, SE, SW, SW, W, SW, SE, E, E, E, NE, E]);
            plan.dead_end(pen, E, player);
        });
        assert_plays(&plan, &[&[0]]);
        assert_winner(&plan, player);
        plan.paths[0].len()
    });
    assert_eq!(lengths[0].abs_diff(lengths[1]), 1);
}

#[test]
fn a_switch_gives_one_player_the_choice() {
    for (chooser, ends) in shares(3).map(|players| (players[2], [players[0], players[1]])) {
        let plan = drawn(|plan| {
            let pen = plan.start(ORIGIN).go([E; 4]);
            let [north, south] = plan.switch(pen, Choice::By(chooser), LABEL);
            plan.dead_end(north, NE, ends[0]);
            plan.dead_end(south, SE, ends[1]);
        });
        assert_plays(&plan, &[&[0, 0], &[0, 1]]);
        assert_winner(&plan, if ends.contains(&chooser) { chooser } else { chooser.opponent() });
    }
}

#[test]
fn the_adversary_makes_every_choice_of_the_clauses_multi_switch() {
    let rows = [21, 14, 8].map(|y| Row { clause: 0, y, columns: Vec::new() });
    for ends in shares(3) {
        let plan = drawn(|plan| {
            let trunk = plan.start(ORIGIN).go([E]);
            for (pen, &end) in plan.clause_switches(trunk, &rows).into_iter().zip(&ends) {
                plan.dead_end(pen, W, end);
            }
        });
        assert_plays(&plan, &[&[0, 0], &[0, 1, 0], &[0, 1, 1]]);
        assert_winner(&plan, if ends.contains(&ADVERSARY) { ADVERSARY } else { HERO });
    }
}

#[test]
fn the_hero_makes_every_choice_of_a_clause_s_multi_switch() {
    for ends in shares(3) {
        let plan = drawn(|plan| {
            let mut row = westward(plan, ORIGIN);
            for (x, &end) in [-9, -18].into_iter().zip(&ends) {
                let [onward, branch] = plan.literal_switch(row, cell(Point::new(x, 0)), 2);
                plan.dead_end(branch, NE, end);
                row = onward;
            }
            plan.dead_end(row, W, ends[2]);
        });
        assert_plays(&plan, &[&[0, 0], &[0, 1, 0], &[0, 1, 1]]);
        assert_winner(&plan, if ends.contains(&HERO) { HERO } else { ADVERSARY });
    }
}

/// Merges `count` rows into one column, and starts play on one of them.
fn merges(count: i64, entrance: i64, end: Player) -> Plan {
    drawn(|plan| {
        let mut rows: Vec<_> = (entrance..entrance + count)
            .map(|row| (row % count * -6, westward(plan, Point::new(9, row % count * -6))))
            .collect();
        rows.sort_by_key(|&(y, _)| -y);
        let column = rows
            .into_iter()
            .fold(None, |column, (y, row)| Some(plan.end_row(row, column, cell(Point::new(0, y)))));
        plan.dead_end(column.unwrap().go([NE]), NE, end);
    })
}

#[test]
fn a_merge_has_one_way_out() {
    for entrance in 0..2 {
        assert_plays(&merges(2, entrance, HERO), &[&[0, 0]]);
    }
}

#[test]
fn a_multi_merge_hands_every_entrance_to_the_same_player() {
    for (entrance, joints) in [(0, 4), (1, 4), (2, 3), (3, 2)] {
        for end in Player::BOTH {
            let plan = merges(4, entrance, end);
            assert_plays(&plan, &[&vec![0; joints]]);
            assert_winner(&plan, end);
        }
    }
}

#[test]
fn whoever_queries_a_check_loses_just_if_it_was_passed() {
    let round_to_the_query = |plan: &mut Plan, pen: Pen, check: JointId| {
        let pen = pen.go([E, E, E, SE, SW, SW, SW, SW, W, W, NW, NE, NE, NW, NE]);
        plan.connect(pen, check, Port::B);
    };
    for querier in Player::BOTH {
        let passed = drawn(|plan| {
            let pen = plan.start(ORIGIN).go([E, E, SE, SE]);
            let (check, pen) = plan.check(pen, SW, Some(querier), LABEL);
            round_to_the_query(plan, pen, check);
        });
        for painting in paintings(&passed) {
            let mut play = vec![painting.joint_node(0, Port::A)];
            play.extend(painting.route(0).chain(painting.route(1)));
            assert_eq!(play.pop(), Some(painting.joint_node(1, Port::B)));
            assert_eq!(plays(&painting), Some([play].into()));
        }
        assert_winner(&passed, querier.opponent());

        let untouched = drawn(|plan| {
            let pen = plan.start(Point::new(9, 2)).go([E, E, SE]).go([SW; 4]).go([W; 6]);
            let other = plan.start(ORIGIN).go([E, E, SE, SE]);
            let (check, out) = plan.check(other, SW, Some(querier), LABEL);
            plan.dead_end(out.go([E]), NE, HERO);
            plan.connect(pen.go([NW, NE, NE, NW, NE]), check, Port::B);
        });
        assert_plays(&untouched, &[&[0]]);
        assert_winner(&untouched, querier);
    }
}

/// A crossover that play enters by the row (0) or the column (1), after `delay` extra moves.
fn crossover(entrance: usize, delay: i64, ends: &[Player]) -> Plan {
    drawn(|plan| {
        let mut start = |wire| match wire {
            0 => westward(plan, Point::new(10 + delay, 0)),
            _ => plan.start(Point::new(-2, 8 + delay)).go([E, E]),
        };
        let mut pens = [start(entrance), start(1 - entrance)];
        pens.rotate_left(entrance);
        let [row, column] = plan.crossover(pens, ORIGIN, cell(ORIGIN).crossover());
        plan.dead_end(row.go([W]), W, ends[0]);
        plan.dead_end(column.go([NE]), NE, ends[1]);
    })
}

/// The exit whose dead end decides the winner, whatever lies behind the other one.
fn exit_taken(k: u32, draw: impl Fn(&[Player]) -> Plan) -> Option<usize> {
    let games: Vec<_> = shares(2).map(|ends| (winner(&paint(&draw(&ends), k)), ends)).collect();
    let agrees = |exit: usize| games.iter().filter(|(winner, ends)| *winner == ends[exit]).count();
    (0..2).find(|&exit| agrees(exit) % games.len() == 0)
}

#[test]
fn a_crossover_crosses_whoever_is_to_move() {
    for (entrance, delay) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let plan = crossover(entrance, delay, &[HERO, ADVERSARY]);
        assert_winner(&plan, Player::BOTH[entrance]);
        for k in REACHES {
            assert_eq!(exit_taken(k, |ends| crossover(entrance, delay, ends)), Some(entrance));
            // Two turns at the fork, and then the query or the way out.
            assert_eq!(plays(&paint(&plan, k)).map(|plays| plays.len()), Some(4));
        }
    }
}

#[test]
fn a_crossover_with_all_paths_even_bounces() {
    // Only a large k leaves room for another node between the patches.
    let k = 6;
    for (entrance, delay) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let all_even = |ends: &[Player]| {
            let mut plan = crossover(entrance, delay, ends);
            for id in 0..plan.paths.len() {
                if plan.is_inner(&plan.paths[id]) && plan.paths[id].len() % 2 == 1 {
                    plan.paths[id].doubled = Some(1);
                }
            }
            plan
        };
        assert_eq!(exit_taken(k, all_even), Some(1 - entrance));
        assert!(matches!(self_check(&paint(&all_even(&[HERO; 2]), k)), Err(Flaw::Parity(_))));
    }
}
