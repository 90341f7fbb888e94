//! The engine on other people's games, beside the crates and the code that they would otherwise use.
//!
//! ```text
//! cargo bench -p pspace-benches --bench engine -- rules      from the rules alone
//! cargo bench -p pspace-benches --bench engine -- untuned    the same, on sizes that no tuning saw
//! cargo bench -p pspace-benches --bench engine -- scores     Connect 4, with PSPACE_CORPUS set
//! cargo bench -p pspace-benches --bench engine -- match      100 games against `minimax`
//! ```

mod alpha_beta;
mod games;
mod with_minimax;

// The examples are measured as they stand, so that these figures are what a reader can copy.
#[path = "../../../crates/solver-engine/examples/connect4/guide.rs"]
mod guide;
#[allow(dead_code, reason = "its `main` and its guide are not needed")]
#[path = "../../../crates/solver-engine/examples/kalah.rs"]
mod kalah;
#[path = "../../../crates/solver-engine/examples/connect4/rules.rs"]
mod rules;

use std::{
    env,
    time::{Duration, Instant},
};

use games::{Connect4, Domineering, Evaluated};
use kalah::Kalah;
use solver_engine::{Budget, Game, Player, Solver, Status};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const TIME_FOR_A_MOVE: Duration = Duration::from_millis(20);

fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (job(), started.elapsed().as_secs_f64())
}

/// Prints a row. With the length of the `longest` game it is the winner, and else the score, which
/// `minimax` has no way to prove.
fn from_the_rules<G: Game<Move = u8>>(name: &str, game: &G, longest: Option<u8>) -> Result<()> {
    let (ours, seconds) = timed(|| {
        let mut solver = Solver::plain(game);
        let value = match longest {
            Some(_) => solver.solve().map(|found| found.outcome.score(Player::First).into()),
            None => solver.score(&game.start()),
        };
        value.map(|value| (value, solver.stats().nodes))
    });
    let (value, nodes) = ours?;
    let ratio = |(theirs, time): (i32, f64)| {
        assert_eq!(theirs, value, "the answers differ");
        time / seconds
    };
    let by_hand = ratio(timed(|| alpha_beta::value(game, longest.is_none())));
    print!("{name:<24} {value:>2} {nodes:>9} nodes {seconds:>6.3} s   alpha-beta {by_hand:>5.1}x");
    if let Some(plies) = longest {
        let run = |options| ratio(timed(|| with_minimax::outcome(game, options, plies)));
        print!("   minimax {:>5.1}x", with_minimax::settings().map(run).fold(f64::MAX, f64::min));
    }
    println!();
    Ok(())
}

/// Exact scores of the first lines of one of Pascal Pons's files, beside `connect-four-ai` with no
/// opening book. Both start each position with an empty table, but only our time includes making it.
fn scores(file: &str, lines: usize) -> Result<()> {
    let folder = env::var("PSPACE_CORPUS").map_err(|_| "PSPACE_CORPUS must name the test files")?;
    let text = std::fs::read_to_string(format!("{folder}/connect4/{file}"))?;
    let (mut peer, mut nodes, mut seconds) = (connect_four_ai::Solver::empty(), [0; 2], [0.0; 2]);
    for moves in text.lines().take(lines).filter_map(|line| line.split(' ').next()) {
        let game = rules::Connect4::after(moves)?;
        let (ours, our_time) = timed(|| {
            let mut solver = Solver::with_guide(&game, guide::Connect4Guide);
            solver.score(&game.0).map(|score| (score, solver.stats().nodes))
        });
        let (score, our_nodes) = ours?;
        let position = connect_four_ai::Position::from_moves(moves)?;
        peer.reset();
        let (theirs, their_time) = timed(|| i32::from(peer.solve(&position)));
        assert_eq!(score, if game.0.mover() == Player::First { theirs } else { -theirs });
        nodes = [nodes[0] + our_nodes, nodes[1] + peer.explored_positions as u64];
        seconds = [seconds[0] + our_time, seconds[1] + their_time];
    }
    let ([our_nodes, their_nodes], [ours, theirs]) = (nodes, seconds);
    println!(
        "{file}, {lines} lines: {our_nodes} nodes {ours:.2} s, against {their_nodes} nodes {theirs:.2} s: {:.2}x",
        theirs / ours
    );
    Ok(())
}

/// Connect 4 with the same evaluation and time, from 50 openings of three moves with either colour.
fn play_match(options: minimax::IterativeOptions) -> Result<()> {
    let (game, mut results) = (Evaluated(Connect4::new(7, 6)), [0; 3]);
    for (opening, side) in (0..50_u16).flat_map(|opening| Player::BOTH.map(|side| (opening, side)))
    {
        let columns = [1, 7, 49].map(|digit| (opening * 47 / digit % 7) as u8);
        let mut state = columns.into_iter().fold(game.start(), |state, mv| game.apply(&state, mv));
        let mut ours = Solver::plain(&game).budget(Budget::new().timeout(TIME_FOR_A_MOVE));
        let mut theirs = with_minimax::player(&game, options, TIME_FOR_A_MOVE);
        let outcome = loop {
            let mv = match game.status(&state) {
                Status::Over(outcome) => break outcome,
                Status::Turn(mover) if mover == side => ours.choose_move(&state)?.mv(),
                Status::Turn(_) => theirs(&state),
            };
            state = game.play(&state, mv)?;
        };
        results[(1 - outcome.score(side)) as usize] += 1;
    }
    let [won, drawn, lost] = results;
    println!("against minimax: {won} won, {drawn} drawn, {lost} lost");
    Ok(())
}

fn main() -> Result<()> {
    let words = Vec::from_iter(env::args().skip(1));
    // `cargo bench` passes this flag, and `cargo test` does not.
    let is_asked = |part: &str| words == ["--bench"] || words.iter().any(|word| word == part);
    if is_asked("rules") {
        from_the_rules("Kalah 4 by 4, winner", &Kalah { pits: 4, seeds: 4 }, Some(120))?;
        from_the_rules("Kalah 4 by 4, score", &Kalah { pits: 4, seeds: 4 }, None)?;
        from_the_rules("Connect 4 on 5x5", &Connect4::new(5, 5), Some(25))?;
        from_the_rules("Domineering on 6x6", &Domineering { columns: 6, rows: 6 }, Some(19))?;
    }
    if is_asked("untuned") {
        from_the_rules("Kalah 3 by 8, winner", &Kalah { pits: 3, seeds: 8 }, Some(120))?;
        from_the_rules("Connect 4 on 4x7", &Connect4::new(4, 7), Some(28))?;
        from_the_rules("Domineering on 8x4", &Domineering { columns: 8, rows: 4 }, Some(17))?;
    }
    if is_asked("match") {
        with_minimax::settings().take(3).try_for_each(play_match)?;
    }
    if is_asked("scores") {
        scores("Test_L2_R2", 200)?;
        scores("Test_L1_R2", 30)?;
    }
    Ok(())
}
