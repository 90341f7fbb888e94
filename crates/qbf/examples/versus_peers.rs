//! Runs this crate's solver, Bloqqer with CAQE, and DepQBF on the same files, under one limit of CPU
//! time. `bloqqer`, `caqe` and `depqbf` must be on the path, and `xz` for compressed files.
//!
//! Usage: `versus_peers SECONDS FILE…` writes a table of verdicts and CPU seconds, which the example
//! `plot` draws. With a file alone, it solves that file and exits with 10 (true) or 20 (false), which
//! is how it runs our solver in a process of its own.

use std::{
    env,
    error::Error,
    fs,
    path::Path,
    process::{self, Command, ExitCode},
};

use qbf::{Qbf, QbfSolver};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each solver's name, and its command for the file `$1`. `$0` is this program.
const SOLVERS: [(&str, &str); 3] = [
    ("pspace", r#""$0" "$1""#),
    ("Bloqqer + CAQE", r#"bloqqer "$1" > "$1.simplified" && caqe "$1.simplified""#),
    ("DepQBF", r#"depqbf "$1""#),
];

fn main() -> Result<ExitCode> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => Err("usage: versus_peers SECONDS FILE…".into()),
        [file] => Ok(if QbfSolver::new(&read(file)?).solve()?.is_true { 10 } else { 20 }.into()),
        [seconds, files @ ..] => {
            let folder = env::temp_dir().join(format!("versus-peers-{}", process::id()));
            fs::create_dir(&folder)?;
            let result = compare(seconds.parse()?, files, &folder.join("formula.qdimacs"));
            fs::remove_dir_all(folder)?;
            result.map(|()| ExitCode::SUCCESS)
        }
    }
}

fn read(file: &str) -> Result<Qbf> {
    let unpacked = || Command::new("xz").args(["-dc", "--", file]).output().map(|xz| xz.stdout);
    let bytes = if file.ends_with(".xz") { unpacked() } else { fs::read(file) }?;
    String::from_utf8_lossy(&bytes).parse().map_err(|error| format!("{file}: {error}").into())
}

fn compare(seconds: u32, files: &[String], copy: &Path) -> Result<()> {
    println!("file\tverdict\t{}", SOLVERS.map(|(name, _)| name).join("\t"));
    let mut counts = [0; SOLVERS.len()];
    for file in files {
        // The peers read neither circuits nor headers with wrong counts, and Bloqqer crashes on a
        // header without variables.
        fs::write(copy, read(file)?.to_string().replace("p cnf 0 ", "p cnf 1 "))?;
        let (mut verdict, mut cells) = (None, String::new());
        for ((name, command), count) in SOLVERS.into_iter().zip(&mut counts) {
            let solved = run(command, copy, seconds).map_err(|e| format!("{name}, {file}: {e}"))?;
            if solved.is_some_and(|(is_true, _)| *verdict.get_or_insert(is_true) != is_true) {
                return Err(format!("the solvers disagree on {file}").into());
            }
            *count += usize::from(solved.is_some());
            cells += &solved.map_or(format!("\t>{seconds}"), |(_, time)| format!("\t{time:.2}"));
        }
        println!("{file}\t{}{cells}", verdict.map_or("unknown".into(), |v| v.to_string()));
    }
    eprintln!("solved of {}: {counts:?}", files.len());
    Ok(())
}

/// The verdict and the CPU seconds of all steps; `None` if they are past the limit.
fn run(command: &str, file: &Path, seconds: u32) -> Result<Option<(bool, f64)>> {
    let script = format!("ulimit -t {seconds}; ({command}) > /dev/null; s=$?; times; exit $s");
    let output =
        Command::new("sh").args(["-c", &script]).arg(env::current_exe()?).arg(file).output()?;
    // `times` ends with the children's user and system time, each as `0m1.23s`.
    let mut time = 0.0;
    for word in String::from_utf8(output.stdout)?.split_whitespace().skip(2) {
        let (minutes, rest) = word.trim_end_matches('s').split_once('m').ok_or("no time")?;
        time += 60.0 * minutes.parse::<f64>()? + rest.parse::<f64>()?;
    }
    match output.status.code() {
        Some(code @ (10 | 20)) => Ok((time <= seconds.into()).then_some((code == 10, time))),
        // Killed by a signal, as at the limit.
        Some(129..) => Ok(None),
        _ => Err(String::from_utf8_lossy(&output.stderr).into()),
    }
}
