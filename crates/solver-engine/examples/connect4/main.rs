//! Connect 4, with a guide. Each line of standard input is a position: the columns played, from `1`
//! to `7`. The argument `score` gives the mover's exact score, not the winner. `prove` also certifies each answer, `plain` leaves out the guide, and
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
use solver_engine::{Algorithm, Guide, Notation, Player, Solver, Stats, verify};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn has_argument(word: &str) -> bool {
    env::args().any(|argument| argument == word)
}

/// The first player's score, as the player to move sees it.
fn for_mover(game: &Connect4, score: i32) -> i32 {
    if game.0.mover() == Player::First { score } else { -score }
}

fn answer(moves: &str, mut solver: Solver<'_, Connect4, impl Guide<Connect4>>) -> Result<Stats> {
    if has_argument("proof-number") {
        solver = solver.algorithm(Algorithm::ProofNumber);
    }
    let game = solver.game();
    if has_argument("score") {
        println!("{moves} {}", for_mover(game, solver.score(&game.0)?));
    } else {
        println!("{moves} {}", game.outcome_name(solver.outcome(&game.0)?));
    }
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
    use solver_engine::{Budget, Game, Outcome, check_guide};

    use super::*;

    /// The positions of one of Pascal Pons's test files, with the mover's scores.
    fn corpus(name: &str) -> Vec<(Connect4, i32)> {
        let folder =
            env::var("PSPACE_CORPUS").expect("PSPACE_CORPUS names the folder of test files");
        let read = |line: &str| {
            let (moves, score) = line.split_once(' ').unwrap();
            (Connect4::after(moves).unwrap(), score.parse().unwrap())
        };
        let text = std::fs::read_to_string(format!("{folder}/connect4/{name}")).unwrap();
        text.lines().map(read).collect()
    }

    #[test]
    #[ignore = "needs PSPACE_CORPUS"]
    fn corpus_outcomes_and_scores_are_the_published_ones() {
        let files = ["Test_L3_R1", "Test_L2_R1", "Test_L2_R2"];
        for (game, score) in files.into_iter().flat_map(corpus) {
            let mut solver = Solver::with_guide(&game, Connect4Guide);
            assert_eq!(
                solver.solve().unwrap().outcome,
                Outcome::from_sign(for_mover(&game, score))
            );
            assert_eq!(for_mover(&game, solver.score(&game.0).unwrap()), score);
        }
    }

    #[test]
    fn short_wins_take_few_nodes_from_the_rules_alone() {
        for (moves, plies, nodes) in [("171716", 1, 10), ("4455", 3, 5_000)] {
            let game = Connect4::after(moves).unwrap();
            let mut solver = Solver::plain(&game).budget(Budget::new().max_nodes(nodes));
            assert_eq!(solver.solve().unwrap().outcome, Outcome::Win(Player::First));
            assert_eq!(solver.shortest(&game.0).unwrap().plies, Some(plies));
        }
    }

    #[test]
    #[ignore = "needs PSPACE_CORPUS"]
    fn a_corpus_draw_is_certified() {
        let draws = corpus("Test_L2_R2").into_iter().filter(|&(_, score)| score == 0);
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
