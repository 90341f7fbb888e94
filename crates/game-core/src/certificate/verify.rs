//! The checker. It uses the rules and the notation, and no search, table, guide or fingerprint.

use std::collections::BTreeMap;

use super::{MAGIC, VERSION, digest, provers};
use crate::{
    Notation, Outcome, Player, Status,
    text::{numbered_lines, quote},
};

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

/// Checks the text of a [`Certificate`](super::Certificate) for `game`, and returns the outcome that
/// it proves. Nothing in the text is trusted.
///
/// # Errors
///
/// A [`Rejection`] that names the first line at which the text is no proof.
pub fn verify<G: Notation>(game: &G, certificate: &str) -> Result<Outcome, Rejection> {
    let mut line = 1;
    let mut lines = numbered_lines(certificate)
        .filter(|(_, text)| !text.trim().is_empty())
        .inspect(|&(number, _)| line = number)
        .map(|(_, text)| text);
    let result = check(game, &mut lines);
    drop(lines);
    result.map_err(|cause| Rejection { line, cause })
}

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

/// The last word of the next line, which must begin with the words of `heading`.
fn field<'a>(
    lines: &mut impl Iterator<Item = &'a str>,
    heading: &[&str],
) -> Result<&'a str, String> {
    let mut words = lines.next().unwrap_or_default().split_whitespace();
    let value = words.next_back().filter(|_| words.eq(heading.iter().copied()));
    value.ok_or_else(|| format!("expected a line that begins `{}`", heading.join(" ")))
}

fn check<'a, G: Notation>(
    game: &G,
    lines: &mut impl Iterator<Item = &'a str>,
) -> Result<Outcome, String> {
    require(field(lines, &[MAGIC])? == VERSION, "this release does not know that format version")?;
    let is_ours = field(lines, &["start"])? == digest(game);
    require(is_ours, "the certificate is for another position, first player or kind of play")?;
    let claim = field(lines, &["outcome"])?;
    let outcomes = [Outcome::Win(Player::First), Outcome::Win(Player::Second), Outcome::Draw];
    let outcome = outcomes.into_iter().find(|&outcome| game.outcome_name(outcome) == claim);
    let outcome = outcome.ok_or("the game has no such outcome")?;
    for owner in provers(outcome) {
        let count = field(lines, &["strategy", game.player_name(owner)])?;
        let count = count.parse().map_err(|_| "expected a number of lines")?;
        let found = check_strategy(game, owner, outcome, lines.take(count))?;
        require(found == count, "the strategy has fewer lines than its heading says")?;
    }
    require(lines.next().is_none(), "there is more after the proof")?;
    Ok(outcome)
}

/// Checks that `owner` gets `claim` or better by following `lines`, whatever the opponent does.
/// Returns the number of lines.
fn check_strategy<'a, G: Notation>(
    game: &G,
    owner: Player,
    claim: Outcome,
    lines: impl Iterator<Item = &'a str>,
) -> Result<usize, String> {
    let ends_well = |state: &G::State| {
        game.ending(state).is_some_and(|ending| ending == claim || ending == Outcome::Win(owner))
    };
    // The positions that still need a line, by the place where it must stand.
    let mut pending = BTreeMap::new();
    if !ends_well(&game.start()) {
        pending.insert(0, game.start());
    }
    let mut count = 0;
    for (place, line) in (0_u64..).zip(lines) {
        count += 1;
        let state = pending.remove(&place).ok_or("no move leads to this line")?;
        let Status::Turn(mover) = game.status(&state) else {
            return Err("the game is already over here".to_owned());
        };
        let mut untried = game.legal_moves(&state);
        let mut words = line.split_whitespace();
        while let Some(word) = words.next() {
            let mv = game.read_move(&state, word).ok();
            let index = untried.iter().position(|&legal| Some(legal) == mv);
            let index =
                index.ok_or_else(|| format!("{} is illegal here, or repeated", quote(word)))?;
            let next = game.apply(&state, untried.swap_remove(index));
            match words.next().map(str::parse::<u32>) {
                Some(Ok(0)) => {
                    require(ends_well(&next), "a move does not end the game as claimed")?
                }
                Some(Ok(step)) => {
                    let expected =
                        pending.entry(place + u64::from(step)).or_insert_with(|| next.clone());
                    require(*expected == next, "two different positions share a line")?;
                }
                _ => return Err(format!("expected a number of lines after {}", quote(word))),
            }
        }
        if let Some(&mv) = untried.first().filter(|_| mover != owner) {
            return Err(format!(
                "the reply {} is not answered",
                quote(&game.write_move(&state, mv))
            ));
        }
    }
    require(pending.is_empty(), "the strategy stops before the game does").map(|()| count)
}
