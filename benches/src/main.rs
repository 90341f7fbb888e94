//! The benchmark command. See `docs/reference/performance.md`.

mod baseline;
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
  others            the same, on Paintbucket boards of other shapes
  threads           two threads against one
  memory            an 8 MiB table against 256 MiB
  signature         one number that changes whenever the search does";

fn run(arguments: &[&str]) -> Result<()> {
    match arguments {
        [] => ["paintbucket", "atropos", "avoider-enforcer"].iter().try_for_each(|g| run(&[g])),
        ["paintbucket"] => ratios::paintbucket(&[(8, 8), (8, 9), (4, 14)], &[(9, 9, 0.1)]),
        ["atropos"] => ratios::atropos(),
        ["avoider-enforcer"] => ratios::avoider_enforcer(),
        ["others"] => ratios::paintbucket(
            &[(7, 9), (6, 10), (5, 12), (3, 20)],
            &[(10, 10, 0.17), (5, 16, 0.12)],
        ),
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
