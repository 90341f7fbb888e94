//! Answers, as structs that serialise to the command line's JSON.

use std::{fmt, path::PathBuf};

use serde::Serialize;
use serde_json::{Map, Value};
use solver_engine::{Certificate, Notation, Outcome};

use crate::{Error, Work};

/// What to find besides the winner and a move. Each field is the command line's option of that name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The winner after each legal move.
    pub all_moves: bool,
    /// A line of best play.
    pub line: bool,
    /// The fastest win or the longest defence, for the move and the line, and its length.
    pub shortest: bool,
    /// Flag Coloring's nimber, even where it costs far more than the winner.
    pub nimber: bool,
    /// A proof, for [`Position::verify`](crate::Position::verify).
    pub certificate: bool,
    /// A formula's Skolem or Herbrand functions, as with `--certificate OUT.aag`.
    pub functions: bool,
    /// Keeps lemmas out of that proof, which may then be far larger.
    pub rules_only: bool,
    /// Solves in tasks, keeps their results in this file, and goes on from those already there. It
    /// excludes the options above.
    pub journal: Option<PathBuf>,
    /// With a journal: splits a task that takes more nodes than this.
    pub task_nodes: Option<u64>,
}

impl SolveOptions {
    /// Whether they ask for more than the winner and a move, which is all that tasks give.
    pub fn asks_for_more(&self) -> bool {
        self.all_moves
            || self.line
            || self.shortest
            || self.nimber
            || self.certificate
            || self.functions
    }
}

/// Who wins a position, and how. It displays as the report of `pspace solve`.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The winner under best play, or `draw`.
    pub winner: &'static str,
    /// A move that achieves it; `None` if the player to move loses anyway or the game is over.
    #[serde(rename = "move")]
    pub best_move: Option<String>,
    /// The player to move; `None` if the game is over.
    pub to_move: Option<&'static str>,
    /// With `shortest`: the number of moves that are left, unless the game is drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plies: Option<u32>,
    /// With `shortest`: the move that delays the end longest, if the player to move loses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defence: Option<String>,
    /// What only this game tells, such as Flag Coloring's `nimber`.
    #[serde(flatten)]
    pub details: Map<String, Value>,
    /// The same in words, as lines of the report.
    #[serde(skip)]
    pub notes: Vec<String>,
    /// For a formula: the `s cnf` and `V` lines with which QDIMACS solvers answer.
    #[serde(skip)]
    pub qdimacs: Option<String>,
    /// For a formula: the winner's functions, if asked for.
    #[serde(skip)]
    pub functions: Option<qbf::Functions>,
    /// The winner after each legal move, if asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<MoveWinner>>,
    /// A line of best play, if asked for. It is the shortest only with `shortest`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<String>>,
    /// A proof, if asked for and not written to a stream.
    #[serde(skip)]
    pub certificate: Option<Certificate>,
    /// The size of the proof, wherever it is.
    #[serde(rename = "certificate", skip_serializing_if = "Option::is_none")]
    pub certificate_size: Option<CertificateSize>,
    /// With a journal: the work behind all its results.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub journal: Option<JournalTotals>,
    /// Why something besides the winner and the move is missing. All that is here is still right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Error>,
    /// The work of this call.
    #[serde(flatten)]
    pub work: Work,
}

/// A move, and who wins after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveWinner {
    /// The move.
    #[serde(rename = "move")]
    pub mv: String,
    /// The winner under best play, or `draw`.
    pub winner: &'static str,
}

/// The work behind all the results in a journal, wherever and whenever it was done.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct JournalTotals {
    /// The number of results.
    pub tasks: u64,
    /// Their nodes.
    pub nodes: u64,
    /// The sum of their wall times.
    pub seconds: f64,
}

/// How large a certificate is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CertificateSize {
    /// The number of positions whose moves it lists.
    pub positions: usize,
    /// Its length.
    pub bytes: u64,
}

impl Solution {
    /// Puts the outcome of `state`, and a move that achieves it, in the game's words.
    pub fn new<G: Notation>(
        game: &G,
        state: &G::State,
        outcome: Outcome,
        mv: Option<G::Move>,
    ) -> Self {
        Self {
            winner: game.outcome_name(outcome),
            best_move: mv.map(|mv| game.write_move(state, mv)),
            to_move: game.status(state).mover().map(|mover| game.player_name(mover)),
            ..Self::default()
        }
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_move {
            Some(mover) => writeln!(f, "Winner: {} ({mover} to move)", self.winner)?,
            None => writeln!(f, "Winner: {} (the game is over)", self.winner)?,
        }
        self.best_move.iter().try_for_each(|mv| writeln!(f, "Winning move: {mv}"))?;
        self.defence.iter().try_for_each(|mv| writeln!(f, "Longest defence: {mv}"))?;
        self.plies.iter().try_for_each(|plies| writeln!(f, "Moves left: {plies}"))?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))?;
        if let Some(moves) = &self.moves {
            writeln!(f, "Winner after each move:")?;
            moves.iter().try_for_each(|after| writeln!(f, "  {:<8} {}", after.mv, after.winner))?;
        }
        self.line.iter().try_for_each(|line| writeln!(f, "Best play: {}", line.join(" ")))?;
        if let Some(CertificateSize { positions, bytes }) = self.certificate_size {
            writeln!(f, "Certificate: {positions} positions, {bytes} bytes")?;
        }
        if let Some(JournalTotals { tasks, nodes, seconds }) = self.journal {
            writeln!(f, "Journal: {tasks} tasks, {nodes} nodes, {seconds:.3} s in all")?;
        }
        Ok(())
    }
}

/// What a check has found. It displays and serialises as the report of `pspace verify`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// Whether the certificate is a proof.
    pub valid: bool,
    /// The winner that it proves.
    pub winner: Option<&'static str>,
    /// The lemmas that the proof relies on, in alphabetical order.
    pub lemmas: Vec<&'static str>,
    /// Why it is no proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl Verification {
    /// The report of a proof that `winner` wins.
    pub fn proof(winner: &'static str, lemmas: Vec<&'static str>) -> Self {
        Self { valid: true, winner: Some(winner), lemmas, error: None }
    }
}

impl From<&Error> for Verification {
    fn from(error: &Error) -> Self {
        Self { valid: false, winner: None, lemmas: Vec::new(), error: Some(error.to_string()) }
    }
}

impl fmt::Display for Verification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.winner.iter().try_for_each(|winner| writeln!(f, "Verified. Winner: {winner}"))?;
        if !self.lemmas.is_empty() {
            writeln!(f, "Lemmas: {}", self.lemmas.join(", "))?;
        }
        self.error.iter().try_for_each(|error| writeln!(f, "Not verified: {error}"))
    }
}
