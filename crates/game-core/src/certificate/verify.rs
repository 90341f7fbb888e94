//! The checker: its results, and the header of a certificate.

use std::{
    collections::BTreeSet,
    fmt,
    io::{self, BufRead},
};

use super::{Aim, Claim, Form, MAGIC, Rules, digest, lines::Lines, strategy, version1};
use crate::{Notation, Outcome, Player, TooLarge, text::quote};

/// Why a certificate is no proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct Rejection {
    /// The line at which checking stopped, from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

/// Why a certificate was not verified.
#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    /// It is no proof.
    #[error(transparent)]
    Rejected(#[from] Rejection),
    /// It is past a limit of the checker.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What a certificate proves, and on what grounds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// What it proves.
    pub claim: Claim,
    /// The lemmas that it relies on, in alphabetical order; none if the rules were enough.
    pub lemmas: Vec<&'static str>,
}

pub(super) type Checked<T> = Result<T, CheckError>;

/// A rejection whose line is filled in at the end.
#[cold]
pub(super) fn flaw(cause: impl Into<String>) -> CheckError {
    Rejection { line: 0, cause: cause.into() }.into()
}

#[inline]
pub(super) fn require(holds: bool, otherwise: &str) -> Checked<()> {
    if holds { Ok(()) } else { Err(flaw(otherwise)) }
}

/// Checks the text of a [`Certificate`](super::Certificate) for `game`, and returns the outcome that
/// it proves. Nothing in the text is trusted. [`verify_stream`] also tells which lemmas it uses.
///
/// # Errors
///
/// A [`Rejection`] that names the first line at which the text is no proof of an outcome.
pub fn verify<G: Notation>(game: &G, certificate: &str) -> Result<Outcome, Rejection> {
    let (line, cause) = match check(game, &mut certificate.as_bytes()) {
        (_, Ok(Verified { claim: Claim::Outcome(outcome), .. })) => return Ok(outcome),
        (line, Ok(_)) => (line, "it proves a score, which `verify_stream` gives".to_owned()),
        (line, Err(CheckError::Rejected(rejection))) => (line, rejection.cause),
        (line, Err(error)) => (line, error.to_string()),
    };
    Err(Rejection { line, cause })
}

/// Checks a certificate of any length in one pass. Nothing in it is trusted.
///
/// # Errors
///
/// If it is no proof for `game`, is past a limit, or cannot be read.
pub fn verify_stream<G: Notation>(
    game: &G,
    mut certificate: impl BufRead,
) -> Result<Verified, CheckError> {
    match check(game, &mut certificate) {
        (line, Err(CheckError::Rejected(rejection))) => Err(Rejection { line, ..rejection }.into()),
        (_, result) => result,
    }
}

/// The line at which checking stopped, and the result.
fn check<G: Notation>(game: &G, input: &mut dyn BufRead) -> (usize, Checked<Verified>) {
    let mut lines = Lines::new(input);
    let result = check_lines(game, &mut lines);
    (lines.number, result)
}

fn check_lines<G: Notation>(game: &G, lines: &mut Lines<'_>) -> Checked<Verified> {
    let is_version_1 = match lines.field(&[MAGIC])? {
        version @ ("1" | "2") => version == "1",
        _ => return Err(flaw("this release does not know that format version")),
    };
    let is_ours = lines.field(&["start"])? == digest(game);
    require(is_ours, "the certificate is for another position, first player or kind of play")?;
    let claim = read_claim(game, lines.next()?)?;
    let (rules, mut lemmas) = (Rules::new(game, claim), BTreeSet::new());
    for aim in claim.aims() {
        let last_word = lines.field(&["strategy", game.player_name(aim.owner)])?.to_owned();
        if is_version_1 {
            let count = last_word.parse().map_err(|_| flaw("expected a number of lines"))?;
            version1::check(&rules, aim, lines, count)?;
        } else if last_word == Rules::<G>::NAME {
            strategy::check(&rules, aim, lines)?;
        } else {
            let is_win = matches!(claim, Claim::Outcome(Outcome::Win(_)));
            require(is_win, "a draw or a score is proved by the rules alone")?;
            let mut checker = Checker { form: &last_word, aim, lines, lemmas: None };
            game.check_with_lemmas(&mut checker)?;
            let unknown = || flaw(format!("this game has no form {}", quote(&last_word)));
            lemmas.extend(checker.lemmas.ok_or_else(unknown)?);
        }
    }
    require(lines.next()?.is_empty(), "there is more after the proof")?;
    Ok(Verified { claim, lemmas: Vec::from_iter(lemmas) })
}

fn read_claim(game: &impl Notation, line: &str) -> Checked<Claim> {
    let outcomes = [Outcome::Win(Player::First), Outcome::Win(Player::Second), Outcome::Draw];
    match Vec::from_iter(line.split_whitespace().take(3))[..] {
        ["outcome", name] => {
            let outcome = outcomes.into_iter().find(|&outcome| game.outcome_name(outcome) == name);
            outcome.map(Claim::Outcome).ok_or_else(|| flaw("the game has no such outcome"))
        }
        ["score", score] => score.parse().map(Claim::Score).map_err(|_| flaw("expected a score")),
        _ => Err(flaw("expected a line that begins `outcome` or `score`")),
    }
}

/// A strategy that is about to be checked, as [`Notation::check_with_lemmas`] sees it.
pub struct Checker<'a, 'i> {
    /// The name of the form that it is written in.
    form: &'a str,
    aim: Aim,
    lines: &'a mut Lines<'i>,
    /// Set once it has been checked.
    lemmas: Option<Vec<&'static str>>,
}

impl Checker<'_, '_> {
    /// Checks the strategy, if it is written in `form`.
    ///
    /// # Errors
    ///
    /// As for [`verify_stream`].
    pub fn offer<F: Form>(&mut self, form: &F) -> Result<(), CheckError> {
        if self.form == F::NAME {
            self.lemmas = Some(strategy::check(form, self.aim, self.lines)?);
        }
        Ok(())
    }
}

impl fmt::Debug for Checker<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker").field("form", &self.form).finish_non_exhaustive()
    }
}
