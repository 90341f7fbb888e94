//! Many workers on few cores: a shared search in lock step, measured in nodes.
//!
//! Each worker is a real solver with a table of its own, as a process is. In a round, each searches
//! a slice of nodes and leaves its news, which all the others hear before the next round. Messages
//! take no time but that.

use std::{
    sync::{Arc, Condvar, Mutex},
    thread,
};

use pspace_benches::Result;
use solver_engine::{Budget, Cancel, Carrier, Error, Guided, Peer, Solver, Table};

const WORKER_MIB: usize = 64;
const POISONED: &str = "no worker panics";

#[derive(Default)]
struct Round {
    number: u64,
    posted: Vec<Vec<u8>>,
    /// The news of the round before.
    delivered: Arc<Vec<Vec<u8>>>,
    bytes: usize,
}

#[derive(Clone)]
struct LockStep {
    workers: usize,
    round: Arc<(Mutex<Round>, Condvar)>,
    done: Cancel,
}

impl Carrier for LockStep {
    fn end_slice(&self, peer: &Peer) {
        let (news, (round, changed)) = (peer.news(), &*self.round);
        let mut round = round.lock().expect(POISONED);
        let number = round.number;
        round.bytes += news.len();
        round.posted.push(news);
        if round.posted.len() == self.workers {
            (round.number, round.delivered) =
                (number + 1, Arc::new(std::mem::take(&mut round.posted)));
            changed.notify_all();
        }
        let is_early = |round: &mut Round| round.number == number && !self.done.is_cancelled();
        let delivered = changed.wait_while(round, is_early).expect(POISONED).delivered.clone();
        delivered.iter().for_each(|news| _ = peer.hear(news));
    }
}

/// Prints the speed-up of so many `workers` over one that took `alone`, and returns it.
fn speed_up<G: Guided<Guide: Send>>(
    game: &G,
    workers: usize,
    alone: (solver_engine::Outcome, u64),
) -> Result<f64> {
    let step = LockStep { workers, round: Arc::default(), done: Cancel::new() };
    let join = |id| {
        let solver = Solver::new(game).table(&Table::with_mib(WORKER_MIB)?);
        solver.join("", id, |_| Ok::<_, Error>(step.clone()))
    };
    let solvers = (0..workers as u64).map(join).collect::<std::result::Result<Vec<_>, _>>()?;
    let work = |solver: Solver<'_, G, G::Guide>| {
        let mut solver = solver.budget(Budget::new().cancelled_by(&step.done));
        let outcome = solver.outcome(&game.start());
        // With the lock, so that no worker misses this between its look and its wait.
        let _round = step.round.0.lock().expect(POISONED);
        step.done.cancel();
        step.round.1.notify_all();
        (outcome.ok(), solver.stats().nodes)
    };
    let results: Vec<_> = thread::scope(|scope| {
        let threads =
            Vec::from_iter(solvers.into_iter().map(|solver| scope.spawn(|| work(solver))));
        threads.into_iter().map(|thread| thread.join().expect(POISONED)).collect()
    });
    let outcomes = Vec::from_iter(results.iter().filter_map(|&(outcome, _)| outcome));
    if outcomes.is_empty() || outcomes.iter().any(|&outcome| outcome != alone.0) {
        return Err("the winners differ".into());
    }
    let nodes = || results.iter().map(|&(_, nodes)| nodes);
    let speed_up = alone.1 as f64 / nodes().max().unwrap_or(0) as f64;
    let traffic = step.round.0.lock().expect(POISONED).bytes as f64 / nodes().sum::<u64>() as f64;
    print!("   {workers} workers: {speed_up:5.1}x, {traffic:.2} bytes sent a node");
    Ok(speed_up)
}

/// Prints a row, and returns the speed-up for each number of workers.
pub(crate) fn row<G: Guided<Guide: Send>>(
    name: &str,
    game: &G,
    workers: &[usize],
) -> Result<Vec<f64>> {
    let mut solver = Solver::new(game);
    let alone = (solver.outcome(&game.start())?, solver.stats().nodes);
    print!("{name:<28} {:>10} nodes", alone.1);
    let speed_ups = workers.iter().map(|&workers| speed_up(game, workers, alone)).collect();
    println!();
    speed_ups
}
