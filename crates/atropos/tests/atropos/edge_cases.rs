//! What a game keeps and forgets when it is changed, and what it says about its nodes.

use atropos::{Atropos, Board, Node, Reach, Symmetry};
use solver_engine::{Game, Oracle, Solver};

/// The standard board of size 3, where play starts near the boundary node 2,0.
fn game() -> Atropos {
    Atropos::new(Board::standard(3).unwrap(), Reach::ADJACENT).with_last(Node::new(2, 0)).unwrap()
}

#[test]
fn the_empty_nodes_near_a_node_leave_out_the_node_itself() {
    let near = |row, column| Vec::from_iter(game().empty_nodes_near(Node::new(row, column)));
    assert_eq!(near(2, 0), [Node::new(2, 1), Node::new(3, 1)]);
    assert_eq!(near(2, 1), [Node::new(3, 1), Node::new(3, 2)]);
    assert_eq!(near(9, 9), []);
}

#[test]
fn the_last_node_binds_the_first_move_and_turns_with_the_board() {
    assert_eq!(game().legal_moves(&game().start()).len(), 2 * 3);
    for symmetry in Symmetry::ALL {
        assert_eq!(game().transformed(symmetry).last_node(), symmetry.image(Node::new(2, 0), 6));
    }
}

#[test]
fn games_differ_by_board_reach_or_last_node() {
    let larger = Atropos::new(Board::standard(4).unwrap(), Reach::ADJACENT);
    assert_eq!(game(), game());
    assert_ne!(game(), larger.with_last(Node::new(2, 0)).unwrap());
    assert_ne!(game(), game().with_reach(Reach::UNLIMITED));
    assert_ne!(game(), game().with_last(Node::new(3, 0)).unwrap());
}

#[test]
fn a_game_solved_at_one_reach_is_solved_anew_at_another() {
    let adjacent = game();
    Solver::new(&adjacent).solve().unwrap();
    let unlimited = adjacent.with_reach(Reach::UNLIMITED);
    let (mut oracle, mut solver) = (Oracle::new(&unlimited), Solver::new(&unlimited));
    oracle.outcome(&unlimited.start()).unwrap();
    for (position, outcome) in oracle.positions() {
        assert_eq!(solver.outcome(position), Ok(outcome));
    }
}
