//! What the pictures hold.

use std::error::Error;

use atropos::{Atropos, Board, Colour, Move, Node, Reach};
use solver_engine::{Game, picture::Draw};

use crate::rules::sea;

#[test]
fn a_small_picture_has_every_node_the_reach_and_the_marks() -> Result<(), Box<dyn Error>> {
    let game = Atropos::new(Board::standard(3)?, Reach::ADJACENT);
    let position = game.play(&game.start(), Move::new(Node::new(3, 1), Colour::Red))?;
    let marked = [Colour::Blue, Colour::Red].map(|colour| Move::new(Node::new(4, 2), colour));
    let count = |svg: &str, shape| svg.matches(shape).count();

    let start = game.draw(&game.start(), &[])?.to_svg();
    assert_eq!((count(&start, "<circle"), count(&start, "<polygon")), (21, 0));
    let later = game.draw(&position, &marked)?.to_svg();
    assert_eq!((count(&later, "<circle"), count(&later, "<polygon")), (23, 1));
    assert!(later.contains("RB") && later.contains("adversary to move"));
    Ok(())
}

#[test]
fn a_sea_costs_nothing_to_draw() -> Result<(), Box<dyn Error>> {
    let game = Atropos::new(sea(2000, [Node::new(900, 3)])?, Reach::new(2)?);
    assert!(game.draw(&game.start(), &[])?.to_svg().len() < 2000);
    Ok(())
}

#[test]
fn too_many_shapes_are_refused() -> Result<(), Box<dyn Error>> {
    let game = Atropos::new(Board::standard(900)?, Reach::ADJACENT);
    assert!(matches!(game.draw(&game.start(), &[]), Err(solver_engine::Error::TooLarge(_))));
    Ok(())
}
