//! Proofs that can be checked with the rules alone.

mod verify;

use std::fmt;

use sha2::{Digest, Sha256};

use crate::{Notation, Outcome, Player};
pub use verify::{Rejection, verify};

const MAGIC: &str = "pspace-certificate";
const VERSION: &str = "1";

/// A winning strategy, or two that do not lose, as text for [`verify`].
///
/// ```text
/// pspace-certificate 1
/// start 5f1c…            the SHA-256 of `Notation::write_start`
/// outcome black          a player's name, or `draw`
/// strategy black 3       whose it is, and its number of lines; a draw has one for each player
/// 0,1 1
/// 0,0 1 1,2 1
/// 1,1 0
/// ```
///
/// Each line of a strategy is a position, beginning with the start. It gives the owner's one move,
/// or every move of the opponent. The number after a move says how many lines further down the next
/// position is; 0 says that the move ends the game. Lines lead only downwards, so there is no cycle,
/// and several may lead to one line if they reach equal states. A game that is over at the start has
/// no lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    text: String,
    positions: usize,
    outcome: Outcome,
}

impl Certificate {
    /// The most positions in one strategy.
    pub const MAX_POSITIONS: usize = 1 << 22;
    /// The greatest length of the text.
    pub const MAX_BYTES: usize = 250 << 20;

    /// Puts the header before the lines of each prover's strategy, in the order of [`provers`].
    /// Nothing is checked here: that is the job of [`verify`].
    pub fn new(game: &impl Notation, outcome: Outcome, strategies: Vec<Vec<String>>) -> Self {
        let (digest, claim) = (digest(game), game.outcome_name(outcome));
        let mut text = format!("{MAGIC} {VERSION}\nstart {digest}\noutcome {claim}\n");
        let positions = strategies.iter().map(Vec::len).sum();
        for (owner, lines) in provers(outcome).zip(strategies) {
            text += &format!("strategy {} {}\n", game.player_name(owner), lines.len());
            text.extend(lines.into_iter().map(|line| line + "\n"));
        }
        Self { text, positions, outcome }
    }

    /// The text to store.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The number of positions.
    pub fn positions(&self) -> usize {
        self.positions
    }

    /// What it proves.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }
}

impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

fn digest(game: &impl Notation) -> String {
    Sha256::digest(game.write_start()).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The players whose strategies prove an outcome.
pub fn provers(outcome: Outcome) -> impl Iterator<Item = Player> {
    Player::BOTH.into_iter().filter(move |&player| outcome.score(player) >= 0)
}
