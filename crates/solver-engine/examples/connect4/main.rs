//! Connect 4, with a guide. Each line of standard input is a position: the columns played, from `1`
//! to `7`. The argument `prove` also certifies each answer, `plain` leaves out the guide, and
//! `proof-number` changes the algorithm.
//!
//! ```sh
//! echo 444443333 | cargo run --release --example connect4
//! ```

mod guide;
mod rules;

use std::{env, io, time::Instant};

use guide::Connect4Guide;
use rules::Connect4;
use solver_engine::{Algorithm, Guide, Notation, Solver, Stats, verify};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn has_argument(word: &str) -> bool {
    env::args().any(|argument| argument == word)
}

fn answer(moves: &str, mut solver: Solver<'_, Connect4, impl Guide<Connect4>>) -> Result<Stats> {
    if has_argument("proof-number") {
        solver = solver.algorithm(Algorithm::ProofNumber);
    }
    let game = solver.game();
    println!("{moves} {}", game.outcome_name(solver.outcome(&game.0)?));
    let stats = solver.stats();
    if has_argument("prove") {
        let (certificate, started) = (solver.certificate()?, Instant::now());
        verify(game, certificate.as_str())?;
        let (positions, bytes) = (certificate.positions(), certificate.as_str().len());
        let (written, checked) = (solver.stats().elapsed, started.elapsed());
        println!(
            "{positions} positions, {bytes} bytes; written in {written:.2?}, checked in {checked:.2?}"
        );
    }
    Ok(stats)
}

fn main() -> Result<()> {
    let mut total = Stats::default();
    for line in io::stdin().lines() {
        let line = line?;
        let moves = line.split_whitespace().next().unwrap_or_default();
        let game = Connect4::after(moves)?;
        total += if has_argument("plain") {
            answer(moves, Solver::plain(&game))?
        } else {
            answer(moves, Solver::with_guide(&game, Connect4Guide))?
        };
    }
    eprintln!("{} nodes in {:.2?}", total.nodes, total.elapsed);
    Ok(())
}

#[cfg(test)]
mod tests {
    use solver_engine::{Game, Outcome, check_guide};

    use super::*;

    /// The positions of one of Pascal Pons's test files, with their outcomes.
    fn corpus(name: &str) -> Vec<(Connect4, Outcome)> {
        let folder =
            env::var("PSPACE_CORPUS").expect("PSPACE_CORPUS names the folder of test files");
        let read = |line: &str| {
            let (moves, score) = line.split_once(' ').unwrap();
            let game = Connect4::after(moves).unwrap();
            let outcome = match score.parse::<i32>().unwrap().signum() {
                0 => Outcome::Draw,
                1 => Outcome::Win(game.0.mover()),
                _ => Outcome::Win(game.0.mover().opponent()),
            };
            (game, outcome)
        };
        std::fs::read_to_string(format!("{folder}/connect4/{name}"))
            .unwrap()
            .lines()
            .map(read)
            .collect()
    }

    #[test]
    #[ignore = "needs PSPACE_CORPUS"]
    fn corpus_outcomes_have_the_published_signs() {
        for (game, outcome) in
            ["Test_L3_R1", "Test_L2_R1", "Test_L2_R2"].into_iter().flat_map(corpus)
        {
            assert_eq!(Solver::with_guide(&game, Connect4Guide).solve().unwrap().outcome, outcome);
        }
    }

    #[test]
    #[ignore = "needs PSPACE_CORPUS"]
    fn a_corpus_draw_is_certified() {
        let draws =
            corpus("Test_L2_R2").into_iter().filter(|&(_, outcome)| outcome == Outcome::Draw);
        let (game, _) = draws.min_by_key(|(game, _)| game.0.empty().count_ones()).unwrap();
        let certificate = Solver::with_guide(&game, Connect4Guide).certificate().unwrap();
        assert_eq!(verify(&game, certificate.as_str()), Ok(Outcome::Draw));
    }

    #[test]
    fn the_guide_agrees_with_plain_search_in_random_endings() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut game = Connect4::after("").unwrap();
            while game.0.empty().count_ones() > 13 {
                let next = game.legal_moves(&game.0).into_iter().map(|mv| game.apply(&game.0, mv));
                let next: Vec<_> = next.filter(|board| game.ending(board).is_none()).collect();
                game.0 = rng.choice(next).unwrap_or_default();
            }
            assert_eq!(check_guide(&game, Connect4Guide), Ok(None));
        }
    }
}
