//! *Paintbucket on graphs is PSPACE-complete*, with a file for each statement.

mod construction;
mod lemma_3_1;
mod lemma_3_2;
mod lemma_3_3;
mod lemma_4_2;
mod lemma_4_3;
mod lemma_4_4;
mod proposition_4_5;
mod remark_2_2;
mod remark_2_3;
mod theorem_4_1;
mod transfer;

use avoider_enforcer::{AvoiderEnforcer, arbitrary::every_family};
use solver_engine::Player;

/// Every family on up to 3 cells, with the avoider first.
fn small_families() -> impl Iterator<Item = AvoiderEnforcer> {
    (0..=3).flat_map(every_family)
}

/// The same, with either player first.
fn small_games() -> impl Iterator<Item = AvoiderEnforcer> {
    small_families().flat_map(|game| Player::BOTH.map(|first| game.clone().with_first(first)))
}

fn game(text: &str) -> AvoiderEnforcer {
    text.parse().unwrap()
}
