//! A right reduction passes, though each of its source moves takes two target moves.

use atropos::Reach;
use reductions::{
    Advice, Meaning, QbfToAtropos, Reduction, Replay, check_reduction, check_reduction_within,
    lemmas,
};
use solver_engine::{Budget, Error, Game, Player, Solver, Strategy, play_out};

use crate::{all_graphs, node_kayles::Kayles, paw, reduce};

#[test]
fn every_graph_passes_without_search() {
    for reduction in all_graphs() {
        assert_eq!(lemmas::same_winner_throughout(&reduction, &Budget::new()), Ok(None));
        let coverage = check_reduction(&reduction, &Budget::new()).unwrap().unwrap();
        assert!(coverage.source_moves >= 4 && coverage.carried_positions > 10, "{coverage}");
        assert_eq!(coverage.left_to_search, 0);
    }
}

/// Four first moves. Then one reply to v0, one to v2 and two to v3.
#[test]
fn the_coverage_counts_the_moves_of_the_source() {
    let coverage = check_reduction(&paw(), &Budget::new()).unwrap().unwrap();
    assert_eq!(coverage.source_moves, 4 + 1 + 1 + 2);
    let expected = "8 source moves made, winners compared at 26 positions; \
                    every defence met in 12 positions, 0 of them left to search";
    assert_eq!(coverage.to_string(), expected);
}

#[test]
fn a_limit_that_no_play_reaches_skips_nothing() {
    let within = |limit| check_reduction_within(&paw(), limit, &Budget::new()).unwrap().unwrap();
    assert!(within(0).skipped_defences > 0 && within(10).skipped_defences == 0);
    assert!(within(10).to_string().contains("every defence met"));
}

/// Without edges the second player wins, and the first has four source moves to begin with.
#[test]
fn source_moves_are_no_deviations() {
    let coverage = check_reduction_within(&reduce(&[]), 0, &Budget::new()).unwrap().unwrap();
    assert!(coverage.carried_positions > 4 * 10, "{coverage}");
}

#[test]
fn the_budget_is_for_the_whole_check() {
    let budget = Budget::new().max_nodes(100);
    assert_eq!(lemmas::same_winner(&paw(), &budget), Ok(None));
    assert_eq!(check_reduction(&paw(), &budget), Err(Error::NodeLimit.into()));
    assert!(check_reduction(&paw(), &budget.max_nodes(1000)).is_ok());
}

/// v0 and v3 both win, and half of each would make v1 or v2, which both lose.
#[test]
fn a_strategy_is_asked_once_for_each_source_move() {
    let reduction = reduce(&[[0, 1], [0, 2], [0, 3], [1, 3], [2, 3]]);
    let mut answers = [0, 3].into_iter().cycle();
    let wavering = |_: &(u8, Player)| answers.next().unwrap();
    let mut carried = reduction.transfer(wavering, Budget::new().max_nodes(0));
    for _ in 0..2 {
        let mut defence = Solver::new(reduction.target());
        let play = play_out(reduction.target(), [&mut carried, &mut defence]).unwrap();
        assert_eq!(play.outcome.winner(), Some(Player::First));
    }
}

#[test]
fn a_strategy_is_asked_again_if_its_move_was_not_played() {
    let (reduction, mut answers) = (paw(), [1, 2].into_iter());
    let (formula, next) = (reduction.target(), |_: &(u8, Player)| answers.next().unwrap());
    let mut carried = reduction.transfer(next, Budget::new().max_nodes(0));
    let hint = carried.choose(&formula.start()).unwrap();
    carried.observe(&formula.start(), !hint);
    assert_eq!(carried.choose(&formula.apply(&formula.start(), !hint)).unwrap().to_string(), "-2");
}

#[test]
fn it_composes_with_one_of_ours() {
    let complete = reduce(&[[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]);
    let both = complete.then(|formula| QbfToAtropos::new(formula, Reach::new(2)?)).unwrap();
    let coverage = check_reduction(&both, &Budget::new()).unwrap().unwrap();
    assert_eq!((coverage.source_moves, coverage.left_to_search), (4, 0));
}

/// Reduces a game to itself.
struct Identity(Kayles);

impl Reduction for Identity {
    type Source = Kayles;
    type Target = Kayles;
    type Trace = ();

    fn source(&self) -> &Kayles {
        &self.0
    }
    fn target(&self) -> &Kayles {
        &self.0
    }
    fn start(&self) {}
    fn follow(&self, (): &mut (), _: &(u8, Player), vertex: u8) -> Meaning<u8> {
        Meaning::Source(vertex)
    }
    fn advise(&self, (): &(), state: &(u8, Player)) -> Advice<u8> {
        Advice::Consult { otherwise: self.0.legal_moves(state)[0] }
    }
    fn lift(&self, (): &(), _: &(u8, Player), vertex: u8) -> Option<u8> {
        Some(vertex)
    }
    fn describe(&self, (): &(), _: &(u8, Player), _: u8) -> Option<String> {
        None
    }
}

#[test]
fn it_can_be_the_second_step_of_a_composition() {
    let both = Identity(paw().source).then(|_| Ok::<_, Error>(paw())).unwrap();
    assert_eq!(check_reduction(&both, &Budget::new()).unwrap().unwrap().source_moves, 8);
    let mut replay = Replay::new(&both);
    assert_eq!(replay.play(replay.lift(3).unwrap()), Ok(Meaning::Nothing));
    assert_eq!(replay.play(replay.lift(3).unwrap()), Ok(Meaning::Source(3)));
}
