//! Times Domineering beside the Python package `cgt-py`, on one thread, and checks that the two agree.
//!
//! Usage: `pip install cgt-py anywidget; cargo run --release -p game-values --example versus_cgt`

#[path = "domineering/rules.rs"]
mod rules;

use std::{process::Command, time::Instant};

use game_values::{Calculator, Player, Value};
use rules::Domineering;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const RANDOM_BOARDS: usize = 500;
/// For each board: the seconds that its value takes, the value, its temperature and its stops.
const PEER: &str = "
import sys, time, cgt_py
for board in sys.argv[1:]:
    start = time.perf_counter()
    v = cgt_py.Domineering(board).canonical_form
    print(time.perf_counter() - start, v, v.temperature, v.left_stop, v.right_stop, sep=';')
";

/// Solves these positions on both sides, and gives our seconds and theirs.
fn compare(rows: u32, columns: u32, positions: &[u128]) -> Result<[f64; 2]> {
    let (game, _) = Domineering::new(rows, columns).ok_or("the board is too large")?;
    let picture = |empty: &u128| {
        let cell = |bit| if empty >> bit & 1 == 1 { '.' } else { '#' };
        let row = |row| String::from_iter((0..columns).map(|at| cell(row * (columns + 1) + at)));
        Vec::from_iter((0..rows).map(row)).join("|")
    };
    // A new process has an empty table.
    let peer =
        Command::new("python3").args(["-c", PEER]).args(positions.iter().map(picture)).output()?;
    let answers = String::from_utf8(peer.stdout)?;
    if answers.lines().count() != positions.len() {
        return Err(String::from_utf8_lossy(&peer.stderr).into());
    }
    let mut seconds = [0.0; 2];
    for (position, answer) in positions.iter().zip(answers.lines()) {
        let start = Instant::now();
        let value = Calculator::new().value(&game, position)?;
        seconds[0] += start.elapsed().as_secs_f64();
        seconds[1] += answer.split(';').next().unwrap_or_default().parse::<f64>()?;

        let theirs = answer.split('\'').skip(1).step_by(2).map(str::parse);
        let numbers = [value.temperature()?, value.stop(Player::First), value.stop(Player::Second)];
        if !theirs.eq([value.clone()].into_iter().chain(numbers.map(Value::from)).map(Ok)) {
            return Err(
                format!("{}: {value} and {numbers:?}, but {answer}", picture(position)).into()
            );
        }
    }
    Ok(seconds)
}

fn main() -> Result<()> {
    let empty = |rows, columns| Domineering::new(rows, columns).map_or(0, |(_, board)| board);
    for (rows, columns) in [(5, 5), (2, 16)] {
        let [ours, theirs] = compare(rows, columns, &[empty(rows, columns)])?;
        println!("{rows}x{columns}: {ours:.3} s against {theirs:.3} s, {:.0} times", theirs / ours);
    }
    let mut rng = fastrand::Rng::with_seed(1);
    let random = (0..RANDOM_BOARDS).map(|_| empty(4, 5) & (rng.u128(..) | rng.u128(..)));
    compare(4, 5, &Vec::from_iter(random))?;
    println!("values, temperatures and stops agree on {RANDOM_BOARDS} random 4x5 boards");
    Ok(())
}
