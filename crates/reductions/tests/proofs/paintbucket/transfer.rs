//! Strategies carried over to the graph, which they never search.

use std::collections::HashSet;

use avoider_enforcer::{AvoiderEnforcer, arbitrary};
use paintbucket_core::{Position, Vertex};
use proptest::prelude::*;
use reductions::{AvoiderEnforcerToPaintbucket, Gk, Meaning, Reduction, Replay};
use solver_engine::{Budget, Game, Notation, Outcome, Player, Solver, Status, Strategy};

use super::{game, small_families};
use crate::opponents::{Series, no_search, series, winner};

/// Whether `strategy` wins for `side` against every reply, after the moves of `line`.
fn always_wins(
    gk: &Gk,
    strategy: &mut impl Strategy<paintbucket_core::Paintbucket>,
    side: Player,
    line: &mut Vec<Vertex>,
    seen: &mut HashSet<Position>,
) -> bool {
    let graph = gk.target();
    strategy.restart();
    let position = line.iter().fold(graph.start(), |position, &vertex| {
        strategy.observe(&position, vertex);
        graph.apply(&position, vertex)
    });
    let moves = match graph.status(&position) {
        Status::Over(outcome) => return outcome == Outcome::Win(side),
        _ if !seen.insert(position.clone()) => return true,
        Status::Turn(mover) if mover == side => vec![strategy.choose(&position).unwrap()],
        Status::Turn(_) => graph.legal_moves(&position),
    };
    moves.into_iter().all(|vertex| {
        line.push(vertex);
        let wins = always_wins(gk, strategy, side, line, seen);
        line.pop();
        wins
    })
}

#[test]
fn every_reply_is_beaten_on_small_graphs() {
    for game in small_families().filter(|game| game.sets().len() <= 2) {
        let game = game.clone().with_first(Player::BOTH[game.cells().len() % 2]);
        let gk = Gk::new(&game).unwrap();
        let mut strategy = gk.transfer(Solver::new(&game), no_search());
        assert!(
            always_wins(&gk, &mut strategy, winner(&game), &mut vec![], &mut HashSet::new()),
            "{game}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn either_winner_wins_and_the_loser_plays_on(game in arbitrary::game(0..=9, 0..=9)) {
        let reduction = AvoiderEnforcerToPaintbucket::new(&game)?;
        // The one node is for seeing that the avoider has claimed the set {c'} of Remark 2.3.
        prop_assert_eq!(series(&reduction, winner(&game), Budget::new().max_nodes(1), 10, 5).won, 10);
        series(&reduction, winner(&game).opponent(), Budget::new().max_nodes(1), 3, 5);
    }
}

/// A game that each player wins, on 20 cells and 30 sets.
fn play_large_games(games: usize) {
    for side in Player::BOTH {
        let random = |seed| AvoiderEnforcer::random(20, 30, 3..=6, seed).unwrap();
        let game: AvoiderEnforcer = (0..).map(random).find(|game| winner(game) == side).unwrap();
        let reduction = AvoiderEnforcerToPaintbucket::new(&game).unwrap();
        let Series { won, departures } = series(&reduction, side, no_search(), games, 12);
        println!(
            "the {} won {won} of {games}, against {departures} shenanigans",
            game.player_name(side)
        );
        assert!(won == games && departures > games / 4);
    }
}

#[test]
fn twenty_cells_and_thirty_sets() {
    play_large_games(20);
}

#[test]
#[ignore = "the long form of the test above"]
fn a_thousand_games_on_twenty_cells_and_thirty_sets() {
    play_large_games(1000);
}

#[test]
fn moves_are_told_apart_and_explained() {
    let reduction = AvoiderEnforcerToPaintbucket::new(&game("cells: a b\na b")).unwrap();
    let vertex = |name| reduction.target().board().vertex_named(name).unwrap();
    let mut replay = Replay::new(&reduction);
    let b = reduction.source().cell_named("b").unwrap();
    assert_eq!(replay.describe(vertex("u2")).unwrap(), "the avoider claims b");
    assert_eq!(
        replay.describe(vertex("t1_3")).unwrap(),
        "a shenanigan: it turns its twins into white leaves"
    );
    assert!(replay.meaning(vertex("v1")).is_err());
    assert_eq!(replay.play(vertex("u2")), Ok(Meaning::Source(b)));

    // v2 is now part of r.
    for name in ["r", "v2", "w1"] {
        assert_eq!(replay.meaning(vertex(name)), Ok(Meaning::Departure));
    }
    assert_eq!(replay.describe(vertex("v1")).unwrap(), "the enforcer claims a");
    replay.play(vertex("v1")).unwrap();
    assert_eq!(replay.play(vertex("s")), Ok(Meaning::Nothing));
    assert_eq!(reduction.target().ending(replay.target()), Some(Outcome::Win(Player::First)));
}

#[test]
fn a_position_that_was_not_observed_is_searched() {
    let gk = Gk::new(&game("cells: a b\na b")).unwrap();
    let graph = gk.target();
    let position = graph.apply(&graph.start(), graph.board().vertex_named("s").unwrap());
    let choose = |budget| gk.transfer(Solver::new(gk.source()), budget).choose(&position);
    assert!(choose(no_search()).is_err());
    assert_eq!(graph.write_move(&position, choose(Budget::new()).unwrap()), "r");
}
