//! Times 100 solves under three random assumptions each: by one incremental solver, by a new one each
//! time, and by `QbfSolver` on the formula with the assumptions put in.
//!
//! Usage: `incremental FILE…`

use std::{env, error::Error, fs, time::Duration};

use qbf::{IncrementalSolver, Qbf, QbfSolver};

fn main() -> Result<(), Box<dyn Error>> {
    println!("file\ttrue\tkept\tnew\tQbfSolver");
    for file in env::args().skip(1) {
        let formula: Qbf = fs::read_to_string(&file)?.parse()?;
        let (_, outermost) = formula.blocks().next().ok_or("the formula has no variable")?;
        let (mut kept, mut rng) = (IncrementalSolver::from(&formula), fastrand::Rng::with_seed(1));
        let (mut times, mut trues) = ([Duration::ZERO; 3], 0);
        for _ in 0..100 {
            let vars = rng.choose_multiple(outermost.iter(), 3);
            let assumptions = Vec::from_iter(vars.into_iter().map(|var| var.lit(rng.bool())));
            let verdicts = [
                kept.solve(&assumptions)?,
                IncrementalSolver::from(&formula).solve(&assumptions)?,
                QbfSolver::new(&formula.substitute(&assumptions)?).solve()?,
            ];
            if verdicts.iter().any(|verdict| verdict.is_true != verdicts[0].is_true) {
                return Err(format!("the verdicts differ on {file} under {assumptions:?}").into());
            }
            trues += usize::from(verdicts[0].is_true);
            times.iter_mut().zip(verdicts).for_each(|(time, v)| *time += v.stats.elapsed);
        }
        let [kept, new, whole] = times.map(|time| time.as_secs_f64());
        println!("{file}\t{trues}\t{kept:.3}\t{new:.3}\t{whole:.3}");
    }
    Ok(())
}
