//! Measures what splitting a Paintbucket checkerboard costs, and simulates a cluster.
//!
//! `cargo run --release -p pspace-census --example split_cost -- ROWS COLUMNS TASK_NODES...`

use std::{env, error::Error, time::Duration};

use census::{Split, Totals};
use paintbucket_core::{Grid, Paintbucket};
use solver_engine::{Budget, Solver};

const WORKERS: [usize; 3] = [8, 64, 512];

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Vec<u64> = env::args().skip(1).map(|arg| arg.parse()).collect::<Result<_, _>>()?;
    let &[rows, columns, ref sizes @ ..] = &numbers[..] else {
        return Err("expected ROWS COLUMNS TASK_NODES...".into());
    };
    let game = Paintbucket::new(Grid::checkerboard(rows as usize, columns as usize)?);
    let whole = Solver::new(&game).solve()?;
    println!("one process: {} nodes in {:.2?}", whole.stats.nodes, whole.stats.elapsed);

    for &task_nodes in sizes {
        println!("tasks of {task_nodes} nodes:");
        let fresh = || Split::new(Solver::new(&game)).task_nodes(task_nodes);
        let cost = |name: &str, Totals { tasks, nodes, elapsed, .. }| {
            let ratio = nodes as f64 / whole.stats.nodes as f64;
            println!("  {name}: {tasks} tasks, {nodes} nodes ({ratio:.2} times) in {elapsed:.2?}");
            ratio
        };

        let mut cold = fresh();
        while let Some(task) = cold.tasks().first() {
            cold.combine(&fresh().attempt(task, &Budget::new())?)?;
        }
        assert_eq!(cold.solution().map(|solution| solution.outcome), Some(whole.outcome));
        // One process is timed at the tasks' own pace, so that a change of load does not count.
        let alone = cold.totals().elapsed.div_f64(cost("a table each", cold.totals()));
        for workers in WORKERS {
            let time = cold.simulate(workers, Duration::ZERO).ok_or("the results do not replay")?;
            let speed_up = alone.div_duration_f64(time);
            println!("    simulated on {workers} workers: {speed_up:.1} times one process's speed");
        }

        let mut warm = fresh();
        assert_eq!(warm.solve(&Budget::new())?.outcome, whole.outcome);
        cost("one table", warm.totals());
    }
    Ok(())
}
