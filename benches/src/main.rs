//! The benchmark command. See `docs/reference/performance.md`.

mod baseline;
mod lock_step;
mod ratios;
mod run;
mod scaling;

use std::process::ExitCode;

use pspace_benches::{Result, signature};

const USAGE: &str = "\
expected one of these, or nothing for the first three
  paintbucket       one thread, beside a single-purpose C++ solver
  atropos           the same
  avoider-enforcer  the same
  standard          the same, on well-known positions
  threads           two threads against one
  lock-step [N…]    N simulated processes against one; 8 and 64 by default
  memory            an 8 MiB table against 256 MiB
  signature         one number that changes whenever the search does";

fn run(arguments: &[&str]) -> Result<()> {
    match arguments {
        [] => ["paintbucket", "atropos", "avoider-enforcer"].iter().try_for_each(|g| run(&[g])),
        ["paintbucket"] => ratios::paintbucket(),
        ["atropos"] => ratios::atropos(),
        ["avoider-enforcer"] => ratios::avoider_enforcer(),
        ["standard"] => ratios::standard(),
        ["lock-step"] => scaling::lock_step(&[8, 64]),
        ["lock-step", counts @ ..] => {
            scaling::lock_step(&counts.iter().map(|n| Ok(n.parse()?)).collect::<Result<Vec<_>>>()?)
        }
        ["threads"] => scaling::threads(),
        ["memory"] => scaling::memory(),
        ["signature"] => signature::total().map(|nodes| println!("{nodes}")),
        _ => Err(USAGE.into()),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let result = run(&Vec::from_iter(arguments.iter().map(String::as_str)));
    result.inspect_err(|error| eprintln!("error: {error}")).map_or(2.into(), |()| ExitCode::SUCCESS)
}
