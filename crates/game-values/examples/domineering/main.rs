//! The value of an empty Domineering board.
//!
//! Usage: `cargo run --release -p game-values --example domineering -- ROWS COLUMNS`

mod rules;

use game_values::Calculator;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sizes: Result<Vec<u32>, _> = std::env::args().skip(1).map(|size| size.parse()).collect();
    let [rows, columns] = sizes?[..] else { return Err("expected ROWS COLUMNS".into()) };
    let (game, board) = rules::Domineering::new(rows, columns).ok_or("the board is too large")?;

    let mut calculator = Calculator::new().memory(2048);
    let value = calculator.value(&game, &board)?;
    println!("{value}");
    println!("mean {}, temperature {}", value.mean()?, value.temperature()?);
    println!("{} nodes in {:.3?}", calculator.stats().nodes, calculator.stats().elapsed);
    Ok(())
}
