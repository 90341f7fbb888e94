//! The one error type.

use std::{fmt::Display, io, path::Path};

use serde::{Serialize, Serializer};
use solver_engine::{Rejection, certificate::CheckError, text::ParseError};

use crate::Work;

/// The result of anything in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no result. The message is whole, with the file, the line and the cause; it spells
/// options as the command line does. To tell errors apart, match on [`Error::root`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name is unknown, or an option has a bad value or does not apply.
    #[error("{0}")]
    Usage(String),
    /// A text is no position.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The crate of a game or reduction refused to build an instance, with this error of its own.
    #[error("{0}")]
    Instance(Box<dyn std::error::Error + Send + Sync>),
    /// A move is illegal, or a search failed.
    #[error(transparent)]
    Engine(#[from] solver_engine::Error),
    /// A certificate is no proof.
    #[error(transparent)]
    Rejected(#[from] Rejection),
    /// Skolem or Herbrand functions are no proof.
    #[error("{0}")]
    WrongFunctions(Box<dyn std::error::Error + Send + Sync>),
    /// A journal or the result of a task was refused.
    #[error(transparent)]
    Census(census::Error),
    /// The server of a shared search cannot be used.
    #[cfg(feature = "share")]
    #[error(transparent)]
    Share(solver_engine::ShareError),
    /// A file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A file was refused by one game, and is a position of another.
    #[error("{cause}\nThis is no {game} file: it reads as {reads_as}.")]
    OtherGame {
        /// Why it was refused.
        cause: Box<Error>,
        /// The game that was asked for.
        game: &'static str,
        /// The game that reads it.
        reads_as: &'static str,
    },
    /// A search ended without a winner.
    #[error("no answer after {} nodes and {:.1} s: {}", .0.work.nodes, .0.work.seconds, .0.error)]
    Unsolved(Box<Unsolved>),
    /// An error, after the name of the file or step that it is about.
    #[error("{0}: {1}")]
    Context(String, Box<Error>),
}

/// A search that ended without a winner. It serialises like a [`Solution`](crate::Solution) whose
/// winner and move are null.
#[derive(Debug, Serialize)]
pub struct Unsolved {
    winner: (),
    r#move: (),
    /// Why it ended.
    pub error: Error,
    /// What it spent.
    #[serde(flatten)]
    pub work: Work,
}

impl Error {
    /// Wraps an error of a game's own crate.
    pub fn instance(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Instance(error.into())
    }

    /// Checks a condition on names or options.
    ///
    /// # Errors
    ///
    /// [`Error::Usage`] with `message`, unless the condition `holds`.
    pub fn unless(holds: bool, message: impl Display) -> Result<()> {
        if holds { Ok(()) } else { Err(Self::Usage(message.to_string())) }
    }

    /// Puts the name of a file or step before the message.
    #[must_use]
    pub fn context(self, context: impl Display) -> Self {
        Self::Context(context.to_string(), Box::new(self))
    }

    /// The first cause, which is none of the three variants that wrap another.
    pub fn root(&self) -> &Self {
        match self {
            Self::OtherGame { cause, .. } | Self::Context(_, cause) => cause.root(),
            Self::Unsolved(unsolved) => unsolved.error.root(),
            _ => self,
        }
    }

    /// Whether a search ran out of time, nodes or memory, so that a larger budget might answer.
    pub fn is_budget(&self) -> bool {
        matches!(self.root(), Self::Engine(error) if error.is_budget())
    }

    /// The line of a position or certificate that is at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        match self.root() {
            Self::Parse(error) => error.line(),
            Self::Rejected(rejection) => Some(rejection.line),
            _ => None,
        }
    }

    pub(crate) fn unsolved(self, work: impl Into<Work>) -> Self {
        let unsolved = Unsolved { winner: (), r#move: (), error: self, work: work.into() };
        Self::Unsolved(Box::new(unsolved))
    }

    /// Converts an error of a long run, and names the journal where that is at fault.
    pub(crate) fn of_run(error: census::Error, journal: Option<&Path>) -> Self {
        use census::Error::{BadResult, Engine, Input, Output};
        match (error, journal) {
            (Engine(error), _) => error.into(),
            (Output(error), _) => Self::Io(error).context("cannot write the table"),
            (error @ (Input(_) | BadResult(_)), _) | (error, None) => Self::Census(error),
            (error, Some(path)) => Self::Census(error).context(path.display()),
        }
    }
}

impl From<game_values::Error> for Error {
    fn from(error: game_values::Error) -> Self {
        match error {
            game_values::Error::Engine(error) => error.into(),
            game_values::Error::Parse(cause) => ParseError::new(cause).into(),
            other => Self::instance(other),
        }
    }
}

#[cfg(feature = "share")]
impl From<solver_engine::ShareError> for Error {
    fn from(error: solver_engine::ShareError) -> Self {
        match error {
            solver_engine::ShareError::Engine(error) => error.into(),
            other => Self::Share(other),
        }
    }
}

impl From<CheckError> for Error {
    fn from(error: CheckError) -> Self {
        match error {
            CheckError::Rejected(rejection) => rejection.into(),
            CheckError::TooLarge(limit) => Self::Engine(limit.into()),
            CheckError::Io(error) => error.into(),
        }
    }
}

/// As its message.
impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
