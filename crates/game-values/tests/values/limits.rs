use std::time::Duration;

use game_values::{Budget, Calculator, Error, MoveList, Partisan, Player};
use solver_engine::Error::{NodeLimit, Timeout};

use crate::{domineering::Domineering, value};

#[test]
fn threads_give_the_same_analysis() {
    let (game, board) = Domineering::new(3, 7).unwrap();
    let mut alone = Calculator::new();
    let expected = alone.analyse(&game, &board);
    assert!(alone.stats().nodes > 10_000, "too small to start a thread");
    for threads in [2, 5] {
        assert_eq!(Calculator::new().threads(threads).analyse(&game, &board), expected);
    }
}

#[test]
fn a_budget_that_runs_out_is_an_error() {
    let (game, board) = Domineering::new(9, 9).unwrap();
    for threads in [1, 3] {
        let within = |budget| Calculator::new().threads(threads).budget(budget);
        let mut calculator = within(Budget::new().max_nodes(20_000));
        assert_eq!(calculator.value(&game, &board), Err(NodeLimit.into()));
        assert!((20_001..21_000).contains(&calculator.stats().nodes));
        let timeout = Budget::new().timeout(Duration::from_millis(10));
        assert_eq!(within(timeout).value(&game, &board), Err(Timeout.into()));
    }
    let parts = [value("+-1 +-2 +-3"), value("+-4 +-5")];
    let sum = Calculator::new().budget(Budget::new().max_nodes(3)).sum(&parts);
    assert_eq!(sum, Err(NodeLimit.into()));
}

/// From each number, Left may move to 0 and Right to what the function gives.
struct Chain(fn(u32) -> u32);

impl Partisan for Chain {
    type Position = u32;
    type Move = u32;

    fn moves(&self, &at: &u32, player: Player, out: &mut MoveList<u32>) {
        out.extend((at > 0).then(|| [0, self.0(at)][player.index()]));
    }
    fn apply(&self, _: &u32, _: Player, to: u32) -> u32 {
        to
    }
}

#[test]
fn depth_takes_no_call_stack() {
    let mut calculator = Calculator::new();
    let deep = calculator.value(&Chain(|at| at - 1), &20_000).unwrap();
    assert_eq!((deep.to_string(), deep.birthday()), ("^19999".into(), 20_000));
    let switch = value("+-1");
    let sum = (&deep + &switch).unwrap();
    assert!(sum > switch && (sum - &switch).unwrap() == deep);
}

#[test]
fn play_that_need_not_end_is_an_error() {
    assert_eq!(Calculator::new().value(&Chain(|at| at % 100 + 1), &1), Err(Error::Loopy));
    let endless = Calculator::new().memory(1).value(&Chain(|at| at + 1), &1);
    assert!(endless.unwrap_err().is_budget());
}
