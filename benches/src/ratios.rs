//! The benchmark command. See `docs/reference/performance.md`.
//!
//! ```text
//! ratios [FOLDER]         one thread, beside the peers `paintbucket` and `atropos` in FOLDER
//! ratios others [FOLDER]  the same on Paintbucket boards of other shapes
//! ratios threads          two threads against one
//! ratios memory           an 8 MiB table against 256 MiB
//! ratios signature        one number that changes whenever the search does
//! ```

use std::{
    error::Error,
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

use atropos::{Atropos, Board, Reach};
use paintbucket_core::{Grid, Paintbucket};
use solver_engine::{Guided, Notation, Solver, Table};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Run {
    winner: String,
    nodes: u64,
    seconds: f64,
}

/// The time includes making and freeing the table, which the peers leave out of theirs.
fn solve<G: Guided + Notation>(game: &G, threads: usize, mib: usize) -> Result<Run> {
    let started = std::time::Instant::now();
    let solution = Solver::new(game).threads(threads).table(&Table::with_mib(mib)?).solve()?;
    let (winner, nodes) = (game.outcome_name(solution.outcome).to_owned(), solution.stats.nodes);
    Ok(Run { winner, nodes, seconds: started.elapsed().as_secs_f64() })
}

/// Runs a program that reads a board and prints a winner, its nodes and its seconds.
fn peer(program: &Path, argument: &str, board: &str) -> Result<Run> {
    let mut child =
        Command::new(program).arg(argument).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdin.take().ok_or("the peer has no input")?.write_all(board.as_bytes())?;
    let output = String::from_utf8(child.wait_with_output()?.stdout)?;
    let [winner, nodes, seconds] = output.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(format!("the peer printed {output:?}").into());
    };
    Ok(Run { winner: winner.to_owned(), nodes: nodes.parse()?, seconds: seconds.parse()? })
}

/// Prints a row, and returns how many times as fast `ours` is.
fn compare(name: &str, ours: &Run, other: Option<Run>) -> Result<Option<f64>> {
    print!("{name:<24} {:<10} {:>12} nodes {:>8.3} s", ours.winner, ours.nodes, ours.seconds);
    let Some(other) = other else {
        println!();
        return Ok(None);
    };
    let ratio = other.seconds / ours.seconds;
    println!("   against {:>12} nodes {:>8.3} s {ratio:>7.2}x", other.nodes, other.seconds);
    if ours.winner == other.winner { Ok(Some(ratio)) } else { Err("the winners differ".into()) }
}

fn geometric_mean(ratios: &[f64]) -> Option<f64> {
    let sum: f64 = ratios.iter().map(|ratio| ratio.ln()).sum();
    (!ratios.is_empty()).then(|| (sum / ratios.len() as f64).exp())
}

fn checkerboard(rows: usize, columns: usize) -> Result<Paintbucket> {
    Ok(Paintbucket::new(Grid::checkerboard(rows, columns)?))
}

/// A reach of 0 stands for no limit, as it does for the peer.
fn empty_board(size: u32, reach: u32) -> Result<Atropos> {
    let reach: Reach = if reach == 0 { "inf".parse()? } else { reach.to_string().parse()? };
    Ok(Atropos::new(Board::standard(size)?, reach))
}

/// Solves checkerboards and noisy boards beside the peer. The noisy boards of a shape count as one.
fn paintbucket(
    folder: Option<&Path>,
    checkerboards: &[(usize, usize)],
    noisy: &[(usize, usize, f64)],
) -> Result<()> {
    let ratio = |name: String, game: Paintbucket| {
        let theirs = folder
            .map(|folder| peer(&folder.join("paintbucket"), "black", &game.board().to_string()));
        compare(&name, &solve(&game, 1, 256)?, theirs.transpose()?)
    };
    let mut ratios = Vec::new();
    for &(rows, columns) in checkerboards {
        let game = checkerboard(rows, columns)?;
        ratios.extend(ratio(format!("checkerboard {rows}x{columns}"), game)?);
    }
    for &(rows, columns, noise) in noisy {
        let mut of_shape = Vec::new();
        for seed in 0..6 {
            let game = Paintbucket::new(Grid::noisy(rows, columns, noise, seed)?);
            of_shape.extend(ratio(format!("noisy {rows}x{columns}, seed {seed}"), game)?);
        }
        ratios.extend(geometric_mean(&of_shape));
    }
    if let Some(mean) = geometric_mean(&ratios) {
        println!("Paintbucket: {mean:.2}x (geometric mean)\n");
    }
    Ok(())
}

fn atropos(folder: Option<&Path>) -> Result<()> {
    let mut ratios = Vec::new();
    for (size, reach) in [(7, 1), (8, 1), (6, 2), (6, 0)] {
        let game = empty_board(size, reach)?;
        let text = game.to_string();
        let rows: String = text.lines().filter(|line| !line.contains(':')).collect();
        let theirs = folder.map(|folder| peer(&folder.join("atropos"), &reach.to_string(), &rows));
        let name = format!("Atropos {size}, k = {}", game.reach());
        ratios.extend(compare(&name, &solve(&game, 1, 256)?, theirs.transpose()?)?);
    }
    if let Some(mean) = geometric_mean(&ratios) {
        println!("Atropos: {mean:.2}x (geometric mean)");
    }
    Ok(())
}

/// Prints two threads against one.
fn threads<G: Guided + Notation>(name: &str, game: &G) -> Result<()> {
    compare(name, &solve(game, 2, 1024)?, Some(solve(game, 1, 1024)?)).map(drop)
}

fn signature() -> Result<u64> {
    Ok(solve(&checkerboard(7, 7)?, 1, 1)?.nodes
        + solve(&checkerboard(1, 140)?, 1, 16)?.nodes
        + solve(&empty_board(6, 1)?, 1, 16)?.nodes
        + solve(&avoider_enforcer::AvoiderEnforcer::triangles(7)?, 1, 16)?.nodes)
}

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let folder = |place: usize| args.get(place).map(Path::new);
    match args.first().map(String::as_str) {
        Some("signature") => println!("{}", signature()?),
        Some("threads") => {
            for (rows, columns) in [(8, 9), (4, 15), (3, 21)] {
                threads(&format!("checkerboard {rows}x{columns}"), &checkerboard(rows, columns)?)?;
            }
        }
        Some("memory") => {
            let game = checkerboard(8, 8)?;
            compare("checkerboard 8x8", &solve(&game, 1, 256)?, Some(solve(&game, 1, 8)?))?;
        }
        Some("others") => {
            let noisy = [(10, 10, 0.17), (5, 16, 0.12)];
            paintbucket(folder(1), &[(7, 9), (6, 10), (5, 12), (3, 20)], &noisy)?;
        }
        _ => {
            paintbucket(folder(0), &[(8, 8), (8, 9), (4, 14)], &[(9, 9, 0.1)])?;
            atropos(folder(0))?;
        }
    }
    Ok(())
}
