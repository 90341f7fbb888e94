//! Measures what splitting a Paintbucket checkerboard costs, and simulates a cluster.
//!
//! `cargo run --release -p census --example split_cost -- ROWS COLUMNS TASK_NODES...`

use std::{env, error::Error, time::Duration};

use census::Split;
use paintbucket_core::{Grid, Paintbucket};
use solver_engine::{Budget, Solver};

const WORKERS: [usize; 3] = [8, 64, 512];
/// The time to hand out a task and take in its result: none, and a guess for a real cluster.
const OVERHEADS: [Duration; 2] = [Duration::ZERO, Duration::from_millis(50)];

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Vec<u64> = env::args().skip(1).map(|arg| arg.parse()).collect::<Result<_, _>>()?;
    let &[rows, columns, ref sizes @ ..] = &numbers[..] else {
        return Err("expected ROWS COLUMNS TASK_NODES...".into());
    };
    let game = Paintbucket::new(Grid::checkerboard(rows as usize, columns as usize)?);
    let whole = Solver::new(&game).solve()?;
    println!("one process: {} nodes in {:.2?}", whole.stats.nodes, whole.stats.elapsed);

    for &task_nodes in sizes {
        let fresh = || Split::new(Solver::new(&game)).task_nodes(task_nodes);
        let (mut warm, mut cold) = (fresh(), fresh());
        warm.solve(&Budget::new())?;
        while let Some(task) = cold.tasks().first() {
            cold.combine(&fresh().attempt(task, &Budget::new())?)?;
        }
        println!("tasks of {task_nodes} nodes:");
        for (name, split) in [("one table", &warm), ("a table each", &cold)] {
            assert_eq!(split.verdict().map(|verdict| verdict.outcome), Some(whole.outcome));
            let census::Totals { tasks, nodes, elapsed, .. } = split.totals();
            let ratio = nodes as f64 / whole.stats.nodes as f64;
            println!("  {name}: {tasks} tasks, {nodes} nodes ({ratio:.2} times) in {elapsed:.2?}");
        }
        for overhead in OVERHEADS {
            print!("  simulated speed-up over one process, with {overhead:?} a task:");
            for workers in WORKERS {
                let time = cold.simulate(workers, overhead).ok_or("the results do not replay")?;
                print!(" {:.1} on {workers};", whole.stats.elapsed.div_duration_f64(time));
            }
            println!();
        }
    }
    Ok(())
}
