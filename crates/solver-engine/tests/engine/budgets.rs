use std::time::Duration;

use solver_engine::{
    Algorithm, Budget, Cancel, Error, Game, MoveList, Player, Solver, Status, Table,
};

use crate::games::Layers;

const ENDLESS: Layers = Layers { depth: 80, width: u64::MAX, seed: 0 };

#[test]
fn a_budget_that_runs_out_is_an_error() {
    for (threads, algorithm) in
        [(1, Algorithm::Negamax), (3, Algorithm::Negamax), (1, Algorithm::ProofNumber)]
    {
        let solve = |budget| {
            Solver::plain(&ENDLESS).threads(threads).algorithm(algorithm).budget(budget).solve()
        };
        assert_eq!(solve(Budget::new().max_nodes(20_000)), Err(Error::NodeLimit));
        assert_eq!(solve(Budget::new().timeout(Duration::from_millis(20))), Err(Error::Timeout));
    }
}

#[test]
fn progress_is_reported_until_the_search_is_cancelled() {
    let (cancel, (sender, reports)) = (Cancel::new(), std::sync::mpsc::channel());
    let budget =
        Budget::new().cancelled_by(&cancel).on_progress(move |stats| _ = sender.send(stats));
    let search = std::thread::spawn(|| Solver::plain(&ENDLESS).threads(2).budget(budget).solve());
    assert!(reports.recv().unwrap().nodes > 0);
    cancel.cancel();
    assert_eq!(search.join().unwrap(), Err(Error::Cancelled));
}

#[test]
fn the_node_limit_is_kept_to_within_one_positions_moves_and_a_solver_can_go_on_after_it() {
    let game = Layers { depth: 12, width: 500, seed: 1 };
    let free = Solver::plain(&game).solve().unwrap();
    let limited = |nodes| Solver::plain(&game).budget(Budget::new().max_nodes(nodes));
    assert_eq!(limited(free.stats.nodes).solve().unwrap().outcome, free.outcome);
    let mut solver = limited(free.stats.nodes - 4);
    assert_eq!(solver.solve(), Err(Error::NodeLimit));
    assert_eq!(solver.solve().unwrap().outcome, free.outcome);
}

/// One line of play without end, whose states each own 100 kB.
struct Heavy;

impl Game for Heavy {
    type State = (u32, Vec<u8>);
    type Move = ();

    fn start(&self) -> Self::State {
        (0, vec![0; 100_000])
    }
    fn status(&self, _: &Self::State) -> Status {
        Status::Turn(Player::First)
    }
    fn moves(&self, _: &Self::State, out: &mut MoveList<()>) {
        out.push(());
    }
    fn apply(&self, (ply, board): &Self::State, (): ()) -> Self::State {
        (ply + 1, board.clone())
    }
}

#[test]
fn a_line_of_large_states_stops_at_the_memory_limit() {
    let solver = Solver::plain(&Heavy).table(&Table::with_mib(0).unwrap());
    let result = solver.budget(Budget::new().max_nodes(700)).solve();
    assert!(matches!(result, Err(Error::MemoryLimit(_))), "{result:?}");
}
