//! The canonical value of a checkerboard with a black corner, on one thread.
//!
//! `cargo run --release -p paintbucket-core --example checkerboard_value -- ROWS COLUMNS [MIB]`

use std::{env, error::Error};

use game_values::Calculator;
use paintbucket_core::{Grid, Paintbucket};
use solver_engine::{Game, Table};

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Vec<usize> = env::args().skip(1).map(|it| it.parse()).collect::<Result<_, _>>()?;
    let [rows, columns, ref mib @ ..] = numbers[..] else {
        return Err("expected ROWS COLUMNS [MIB]".into());
    };
    let game = Paintbucket::new(Grid::checkerboard(rows, columns)?);
    let mut calculator = Calculator::new().memory(*mib.first().unwrap_or(&Table::DEFAULT_MIB));
    let value = game.analyse(&game.start(), &mut calculator)?.value;
    let (stats, met) = (calculator.stats(), calculator.values_met());
    println!("{value}");
    println!("{} subgames, birthday {}", value.subgame_count(), value.birthday());
    calculator.atomic_weight(&value)?.inspect(|weight| println!("atomic weight {weight}"));
    value.braces(1 << 24).inspect(|braces| println!("{} characters in braces", braces.len()));
    println!("{met} values met, {} nodes, {:.2?}", stats.nodes, stats.elapsed);
    Ok(())
}
