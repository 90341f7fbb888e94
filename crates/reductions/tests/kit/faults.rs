//! Each planted fault is found, and told so that a person can read it.

use std::{hash::Hash, thread, time::Duration};

use qbf::{Lit, Qbf};
use reductions::{
    Advice, Counterexample, Gk, Meaning, Reduction, check_reduction, check_reduction_within, lemmas,
};
use solver_engine::{Budget, Error, Game, Guided, Notation, Player, Solver, Strategy, play_out};

use crate::{
    all_graphs,
    node_kayles::KaylesToQbf,
    paw,
    planted::{Fault, Planted},
    reduce,
};

fn found<R>(reduction: &R) -> Option<Counterexample>
where
    R: Reduction<Source: Guided + Notation, Target: Notation, Trace: Eq + Hash>,
{
    check_reduction(reduction, &Budget::new()).unwrap().err()
}

#[track_caller]
fn assert_found(fault: Fault<KaylesToQbf>, words: &str, play: &[&str]) {
    let counterexample = found(&Planted(paw(), fault)).unwrap();
    assert_eq!(counterexample.fault(), words);
    assert_eq!(counterexample.play(), play);
}

/// Always sets the variable to true, and never asks the source's strategy.
const STUBBORN: Fault<KaylesToQbf> = Fault::Advise(|_, _, advice| match advice {
    Advice::Consult { otherwise } => Advice::Play(otherwise),
    other => other,
});

#[test]
fn a_lift_that_gives_no_move() {
    for reduction in all_graphs() {
        let broken = Planted(reduction, Fault::Lift(|_| None));
        assert_eq!(found(&broken).unwrap().fault(), "`lift` gives no move for v0");
        assert_eq!(lemmas::same_winner_throughout(&broken, &Budget::new()), Ok(found(&broken)));
    }
}

#[test]
fn a_lift_that_makes_another_move() {
    assert_found(
        Fault::Lift(|lit: Lit| Some(if lit.var().to_string() == "2" { !lit } else { lit })),
        "`follow` takes the lift of v0 for v1",
        &["1. exists plays -1", "2. exists plays 2: v1 is taken"],
    );
}

#[test]
fn an_illegal_lift_or_advice() {
    let illegal = Fault::Lift(|_| Lit::new(9).ok());
    let fault = found(&Planted(paw(), illegal)).unwrap().fault().to_owned();
    assert!(fault.starts_with("`lift` gives the illegal move") && fault.ends_with("for v0"));
    let illegal = Fault::Advise(|_, _, _| Advice::Play(Lit::new(9).unwrap()));
    assert!(found(&Planted(paw(), illegal)).unwrap().fault().starts_with("`advise` gives the ill"));
}

#[test]
fn advice_that_loses_is_found_on_every_graph_where_it_does() {
    let mut lost = 0;
    for broken in all_graphs().map(|reduction| Planted(reduction, STUBBORN)) {
        let winner = Solver::new(broken.source()).solve().unwrap().outcome.winner().unwrap();
        let mut carried = broken.transfer(Solver::new(broken.source()), Budget::new());
        let mut players: [&mut dyn Strategy<Qbf>; 2] =
            [&mut carried, &mut Solver::new(broken.target())];
        players.rotate_left(winner.index());
        if play_out(broken.target(), players).unwrap().outcome.winner() != Some(winner) {
            lost += 1;
            assert!(found(&broken).is_some(), "{:?}", broken.source());
        }
    }
    assert!(lost >= 32, "only {lost} games were lost");
}

#[test]
fn a_counterexample_tells_the_fault_the_instance_and_the_play() {
    let ignores_the_strategy = Fault::Advise(|_, position: &qbf::Position, advice| match advice {
        Advice::Consult { otherwise } if position.assigned() < 2 => Advice::Play(otherwise),
        other => other,
    });
    let expected = "\
the source's result is first, but the target's is forall, in
edges [[0, 1], [0, 2], [1, 2], [1, 3]]
with this play of the target:
  1. exists plays 1
";
    assert_eq!(found(&Planted(paw(), ignores_the_strategy)).unwrap().to_string(), expected);
}

/// Intended play is untouched, so only the walk through every defence can find this.
#[test]
fn a_wrong_punishment_of_a_departure() {
    let game = "cells: a b\na b".parse().unwrap();
    let fills_the_hub = Fault::Advise(|gk: &Gk, position, advice| match advice {
        Advice::Play(_) => Advice::Play(gk.target().legal_moves(position)[0]),
        other => other,
    });
    let broken = Planted(Gk::new(&game).unwrap(), fills_the_hub);
    assert_eq!(lemmas::same_winner_throughout(&broken, &Budget::new()), Ok(None));
    let counterexample = found(&broken).unwrap();
    assert_eq!(counterexample.fault(), "the carried strategy of black throws away its win");
    assert!(counterexample.play()[1].contains("a shenanigan"), "{counterexample}");
    assert_eq!(counterexample.play()[2..], ["3. black plays s"]);

    let within = |deviations| check_reduction_within(&broken, deviations, &Budget::new()).unwrap();
    assert!(within(0).unwrap().skipped_defences > 0);
    assert_eq!(within(1).unwrap_err().fault(), counterexample.fault());
}

#[test]
fn a_formula_with_the_wrong_winner() {
    let broken = KaylesToQbf { target: reduce(&[]).target, ..paw() };
    let counterexample = found(&broken).unwrap();
    assert_eq!(counterexample.fault(), "the source's result is first, but the target's is forall");
    assert_eq!(lemmas::same_winner(&broken, &Budget::new()), Ok(Some(counterexample)));
}

#[test]
fn a_formula_with_the_right_winner_but_other_winning_moves() {
    let other = reduce(&[[0, 1], [0, 2], [1, 2], [0, 3]]);
    let broken = KaylesToQbf { target: other.target, ..paw() };
    assert_eq!(lemmas::same_winner(&broken, &Budget::new()), Ok(None));
    let counterexample = found(&broken).unwrap();
    assert_eq!(counterexample.fault(), "the source's result is second, but the target's is exists");
    assert_eq!(counterexample.play(), ["1. exists plays -1", "2. exists plays -2: v0 is taken"]);
}

#[test]
fn a_follow_that_reports_an_illegal_move_or_a_false_departure() {
    let play = ["1. exists plays -1", "2. exists plays -2: v0 is taken"];
    let words = "`follow` gives Source(7), but the source does not allow that move";
    let illegal =
        |meaning| if meaning == Meaning::Source(0) { Meaning::Source(7) } else { meaning };
    assert_found(Fault::Follow(illegal), words, &play);
    let departs =
        |meaning| if meaning == Meaning::Source(0) { Meaning::Departure } else { meaning };
    assert_found(Fault::Follow(departs), "`follow` takes the lift of v0 for a departure", &play);
}

#[test]
fn a_follow_that_misses_a_move() {
    assert_found(
        Fault::Follow(|_| Meaning::Nothing),
        "`advise` asks first for a move on the opponent's turn",
        &["1. exists plays -1", "2. exists plays -2: v0 is taken"],
    );
}

#[test]
fn advice_that_ends_half_way_through_a_move() {
    assert_found(
        Fault::Advise(
            |_, at: &qbf::Position, advice| {
                if at.assigned() == 1 { Advice::Search } else { advice }
            },
        ),
        "the advice ends before v0 has been made",
        &["1. exists plays -1"],
    );
}

/// A proof may leave everything to search. That is no fault, but the coverage shows it.
#[test]
fn advice_that_says_nothing_covers_nothing() {
    let silent = Planted(paw(), Fault::Advise(|_, _, _| Advice::Search));
    let coverage = check_reduction(&silent, &Budget::new()).unwrap().unwrap();
    assert_eq!((coverage.source_moves, coverage.left_to_search), (0, 1));
}

#[test]
fn the_time_that_the_sources_strategy_takes_is_not_given_again() {
    let (broken, time) = (Planted(paw(), Fault::Lift(|_| None)), Duration::from_millis(20));
    let slow = |_: &(u8, Player)| {
        thread::sleep(time);
        1
    };
    let mut carried = broken.transfer(slow, Budget::new().timeout(time));
    assert_eq!(carried.choose(&broken.target().start()), Err(Error::Timeout));
}
