//! Proofs of who wins, and the checker. The format is in `docs/reference/certificate-format.md`.
//!
//! A proof is a strategy, written in a [`Form`]: the game's rules, or another presentation of the
//! game that comes with lemmas. Nothing here searches, or compares positions by a fingerprint.

mod audit;
mod family;
mod form;
mod lines;
mod strategy;
mod verify;
mod version1;
pub mod words;

use std::fmt;

use sha2::{Digest, Sha256};

use crate::{Notation, Outcome, Player, TooLarge};
pub use audit::check_form;
pub use family::{Family, PackedFamily, members};
pub use form::{Conclusion, Form, Rules, Turn};
pub use verify::{CheckError, Checker, Rejection, Verified, verify, verify_stream};

const MAGIC: &str = "pspace-certificate";
/// The most that the numbered positions of one strategy may take, by [`Form::bytes`].
const MAX_MIB_KEPT: usize = 2048;

/// The proof of an outcome, held in memory as text for [`verify`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    text: String,
    positions: usize,
    outcome: Outcome,
}

impl Certificate {
    /// The greatest length of the text. One that is written as a stream may be longer.
    pub const MAX_BYTES: usize = 250 << 20;

    /// Nothing is checked here: that is the job of [`verify`].
    pub fn new(text: String, positions: usize, outcome: Outcome) -> Self {
        Self { text, positions, outcome }
    }

    /// The text to store.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The number of positions whose moves it lists.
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

/// What a certificate says of a game's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// The outcome under best play.
    Outcome(Outcome),
    /// The first player's final [score](crate::Game::score) under best play.
    Score(i32),
}

impl Claim {
    /// The first three lines of a certificate.
    pub fn header(self, game: &impl Notation) -> String {
        let claim = match self {
            Self::Outcome(outcome) => format!("outcome {}", game.outcome_name(outcome)),
            Self::Score(score) => format!("score {score}"),
        };
        format!("{MAGIC} 2\nstart {}\n{claim}\n", digest(game))
    }

    /// The score, or 1, 0 or −1 for the first player's win, draw or loss.
    pub fn value(self) -> i32 {
        match self {
            Self::Outcome(outcome) => outcome.score(Player::First).into(),
            Self::Score(score) => score,
        }
    }

    /// The strategies that prove it, in order: the winner's, or else one for each player.
    pub fn aims(self) -> impl Iterator<Item = Aim> {
        let is_loser = move |player: Player| self == Self::Outcome(Outcome::Win(player.opponent()));
        let owners = Player::BOTH.into_iter().filter(move |&player| !is_loser(player));
        owners.map(move |owner| Aim { owner, value: self.value() })
    }
}

/// What one strategy must achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Aim {
    /// Whose strategy it is.
    pub owner: Player,
    /// The first player must get at least this value, and the second must allow at most this.
    pub value: i32,
}

impl Aim {
    /// Whether the game is over, and has ended well enough for the owner.
    #[inline]
    pub fn is_met(self, turn: Turn) -> bool {
        match (turn, self.owner) {
            (Turn::Over(value), Player::First) => value >= self.value,
            (Turn::Over(value), Player::Second) => value <= self.value,
            (Turn::Of(_), _) => false,
        }
    }

    /// Whether play that goes on for ever, which is worth 0, is good enough.
    #[inline]
    pub fn allows_repetition(self) -> bool {
        self.is_met(Turn::Over(0))
    }
}

/// Holds the writer and the checker of a strategy to the same limit on memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Room(u64);

impl Room {
    /// Counts one more numbered position.
    ///
    /// # Errors
    ///
    /// If they take too much together.
    #[inline]
    pub fn take(&mut self, bytes: usize) -> Result<(), TooLarge> {
        self.0 += bytes as u64;
        let mib = self.0.div_ceil(1 << 20) as usize;
        TooLarge::check("MiB of positions in the certificate", mib, MAX_MIB_KEPT)
    }
}

fn digest(game: &impl Notation) -> String {
    Sha256::digest(game.write_start()).iter().map(|byte| format!("{byte:02x}")).collect()
}
