//! Runs this crate's solver and `depqbf` on the same QDIMACS files, under one limit of CPU time.
//!
//! Usage: `versus_depqbf SECONDS FILE…`. With a file alone, it solves that file and exits with 10
//! (true) or 20 (false), which is how it runs our solver in a process of its own.

use std::{
    env,
    error::Error,
    ffi::OsStr,
    fs,
    process::{Command, ExitCode},
};

use qbf::{Qbf, QbfSolver};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<ExitCode> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => Err("usage: versus_depqbf SECONDS FILE…".into()),
        [file] => {
            let formula: Qbf = fs::read_to_string(file)?.parse()?;
            Ok(if QbfSolver::new(&formula).solve()?.is_true { 10 } else { 20 }.into())
        }
        [seconds, files @ ..] => compare(seconds.parse()?, files).map(|()| ExitCode::SUCCESS),
    }
}

fn compare(seconds: u32, files: &[String]) -> Result<()> {
    let (mut our_count, mut their_count) = (0, 0);
    println!("file\tours\tdepqbf");
    for file in files {
        let ours = run(env::current_exe()?, file, seconds)?;
        let theirs = run("depqbf", file, seconds)?;
        let word = |verdict: Option<bool>| verdict.map_or("unknown".into(), |v| v.to_string());
        println!("{file}\t{}\t{}", word(ours), word(theirs));
        if ours.zip(theirs).is_some_and(|(ours, theirs)| ours != theirs) {
            return Err(format!("the solvers disagree on {file}").into());
        }
        our_count += usize::from(ours.is_some());
        their_count += usize::from(theirs.is_some());
    }
    println!("solved of {}\t{our_count}\t{their_count}", files.len());
    Ok(())
}

/// The verdict; `None` if the solver was killed, as it is at the limit.
fn run(solver: impl AsRef<OsStr>, file: &str, seconds: u32) -> Result<Option<bool>> {
    let script = format!("ulimit -t {seconds} && exec \"$0\" \"$1\"");
    let output = Command::new("sh").arg("-c").arg(script).arg(solver).arg(file).output()?;
    match output.status.code() {
        Some(code @ (10 | 20)) => Ok(Some(code == 10)),
        Some(_) => Err(format!("{file}: {}", String::from_utf8_lossy(&output.stderr)).into()),
        None => Ok(None),
    }
}
