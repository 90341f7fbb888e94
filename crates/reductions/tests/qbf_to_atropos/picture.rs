//! The figure of the proof.

use qbf::{Lit, Qbf};
use reductions::Reduction;
use solver_engine::Game;

use crate::{example, reduce};

fn svg(formula: &Qbf, k: u32) -> String {
    reduce(formula, k).draw().unwrap().to_svg()
}

#[test]
fn the_example_names_its_gadgets_and_is_small() {
    let svg = svg(&example(), 2);
    for label in ["start", "∀x1", "∃x2", "check ¬x2", "merge", "clause 2: (¬x1 ∨ ¬x2)"] {
        assert!(svg.lines().any(|line| line == label), "{label}");
    }
    assert!(svg.len() < 100_000, "{} bytes", svg.len());
}

#[test]
fn the_original_game_has_its_own_patches_in_the_key() {
    let svg = svg(&example(), 1);
    for words in ["as Atropos-1", "check ¬x2", "play colours e in the check", "Left: a merge"] {
        assert!(svg.contains(words), "{words}");
    }
}

#[test]
fn the_size_does_not_follow_the_red_sea() {
    // 400 times the area.
    assert!(svg(&example(), 40).len() < svg(&example(), 2).len() * 11 / 10);
}

#[test]
fn crossovers_and_dead_ends_are_labelled() {
    let formula = Qbf::builder().clause([1, 2]).clause([1, 2]).clause([0; 0]).build().unwrap();
    let svg = svg(&formula, 2);
    assert_eq!(["crossover", "dead end"].map(|label| svg.matches(label).count()), [1, 1]);
}

#[test]
fn a_play_fills_in_its_nodes() {
    let reduction = reduce(&example(), 2);
    let (game, moves) = (reduction.target(), reduction.path_of(&[Lit::new(1).unwrap()]).unwrap());
    let end = moves.iter().fold(game.start(), |position, &mv| game.apply(&position, mv));
    let circles =
        |position| reduction.draw_play(position, &[]).unwrap().to_svg().matches("<circle").count();
    assert_eq!(circles(&end), circles(&game.start()) + moves.len());
}
