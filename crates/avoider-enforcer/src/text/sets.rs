//! Our text format: one set a line, with or without a `cells:` line.

use std::{fmt, str::FromStr};

use solver_engine::{
    Notation,
    text::{Line, ParseError, lines, numbered_lines, quote, tokens},
};

use crate::{AvoiderEnforcer, Error, instance::Builder, notation::PLAYERS};

const BRACKETS: [[char; 2]; 3] = [['{', '}'], ['[', ']'], ['(', ')']];

impl fmt::Display for AvoiderEnforcer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "first: {}\ncells:", self.player_name(self.first()))?;
        self.cells().try_for_each(|cell| write!(f, " {}", self.name(cell)))?;
        for set in self.sets() {
            write!(f, "\n{}", set.first().map_or("{}", |&cell| self.name(cell)))?;
            set.iter().skip(1).try_for_each(|&cell| write!(f, " {}", self.name(cell)))?;
        }
        writeln!(f)
    }
}

impl FromStr for AvoiderEnforcer {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if !lines(text).any(|line| line.sets("cells")) {
            refuse_other_formats(text)?;
            return Err(ParseError::new(
                "there is no `cells:` line. List every cell there, because one that is in no set \
                 can change the winner, or use `--format sets` to take the cells that occur",
            ));
        }
        read(text, true)
    }
}

impl AvoiderEnforcer {
    /// Reads one set a line, and takes the cells to be those that occur, unless a `cells:` line
    /// lists them. Beware that a cell in no set, which this cannot express, can change the winner.
    ///
    /// # Errors
    ///
    /// If a line is no set or setting, if there is no set, or if the first line looks like a title.
    ///
    /// # Examples
    ///
    /// ```
    /// let game = avoider_enforcer::AvoiderEnforcer::from_sets("a b\nb c")?;
    /// assert_eq!((game.cells().len(), game.sets().len()), (3, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_sets(text: &str) -> Result<Self, ParseError> {
        if lines(text).any(|line| line.sets("cells")) {
            return read(text, true);
        }
        refuse_other_formats(text)?;
        let game = read(text, false)?;
        if game.sets().len() == 0 {
            return Err(ParseError::at(1, "the file is empty: expected one set on each line"));
        }
        refuse_title(text).map(|()| game)
    }
}

/// How much a line reads like prose: 0 if its names are all numbers, 1 if none has more than one
/// letter, and 2 if one is a word. `None` for a line without names.
fn wordiness(line: &Line<'_>) -> Option<usize> {
    let letters = |name: &str| name.chars().filter(|c| c.is_alphabetic()).take(2).count();
    line.tokens().filter(|name| *name != "{}").map(letters).max()
}

/// Refuses a first line, or a first few lines of words, if all the sets below have plainer names.
fn refuse_title(text: &str) -> Result<(), ParseError> {
    let mut sets = lines(text).filter(|line| line.key.is_none());
    let Some(first) = sets.next() else { return Ok(()) };
    let (own, below) = (wordiness(&first), sets.filter_map(|line| wordiness(&line)));
    let below = below.skip_while(|&letters| letters == 2 && own == Some(2)).max();
    let is_bracketed = BRACKETS.iter().any(|&[open, _]| first.body.starts_with(open));
    if is_bracketed || below.is_none() || below >= own {
        return Ok(());
    }
    Err(first.error(format_args!(
        "{} looks like a title: put `#` before it if it is one, or `{{` and `}}` around it if it \
         is a set",
        quote(first.body)
    )))
}

fn read(text: &str, is_listed: bool) -> Result<AvoiderEnforcer, ParseError> {
    let (mut builder, mut first) = (Builder::default(), None);
    for line in lines(text) {
        let Some(key) = line.key else { continue };
        if line.sets("first") {
            line.set_once(&mut first, line.player(PLAYERS)?)?;
        } else if line.sets("cells") {
            for name in line.names()? {
                builder.add_cell(name).map_err(|error| line.error(error))?;
            }
        } else {
            let cause =
                "is not a setting: there are `cells:` and `first:`, and `#` starts a comment";
            return Err(line.error(format_args!("{} {cause}", quote(key))));
        }
    }
    for line in lines(text).filter(|line| line.key.is_none()) {
        let set = without_brackets(&line, &builder)?;
        if !is_listed {
            refuse_punctuation(&line, set)?;
        }
        let added = builder.add_set(tokens(set), |builder, name| match builder.find(name) {
            Err(_) if !is_listed => builder.add_cell(name),
            found => found,
        });
        added.map_err(|error| match error {
            Error::UnknownCell(name) => line.error(format_args!(
                "{} is not listed in `cells:`; add it there, or put `#` before a comment",
                quote(&name)
            )),
            _ => line.error(error),
        })?;
    }
    Ok(builder.finish().with_first(first.map_or(AvoiderEnforcer::AVOIDER, |(_, player)| player)))
}

/// A set may stand in brackets of any kind, unless its first word is the name of a cell, bracket and
/// all.
fn without_brackets<'a>(line: &Line<'a>, builder: &Builder) -> Result<&'a str, ParseError> {
    let pair = BRACKETS.into_iter().find(|&[open, _]| line.body.starts_with(open));
    let starts_with_a_name = || line.tokens().next().is_some_and(|name| builder.find(name).is_ok());
    match pair {
        Some([open, close]) if !starts_with_a_name() => (line.body[1..].strip_suffix(close))
            .filter(|inside| !inside.contains([open, close]))
            .ok_or_else(|| line.error("expected one set on this line, with or without brackets")),
        _ => line.names().map(|_| line.body),
    }
}

/// With no list to check names against, `"a"` or `[a` would silently be another cell than `a`, and
/// another format's comment would be a set.
fn refuse_punctuation(line: &Line<'_>, set: &str) -> Result<(), ParseError> {
    match tokens(set).find(|name| name.starts_with(['"', '\'', '{', '[', '(', '%', '/'])) {
        Some(name) => Err(line.error(format_args!(
            "{} starts with a quote, a bracket, `%` or `/`; remove it, start a comment with `#`, or \
             list the cells in a `cells:` line",
            quote(name)
        ))),
        None => Ok(()),
    }
}

/// Names the format of a file that plainly has another.
pub(super) fn refuse_other_games(text: &str) -> Result<(), ParseError> {
    for (number, line) in numbered_lines(text) {
        let mut words = tokens(line).take(2).map(str::to_ascii_lowercase);
        let (word, next) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let game = match (word.as_str(), next.as_str()) {
            ("p", "cnf") => "QBF",
            _ if word.starts_with("#qcir") => "QBF",
            ("black:" | "white:", _) | ("first:", "black" | "white") => "Paintbucket",
            ("k:" | "last:", _) => "Atropos",
            _ => continue,
        };
        let cause = format_args!("this looks like a {game} file, not an avoider-enforcer game");
        return Err(ParseError::at(number, cause));
    }
    Ok(())
}

fn refuse_other_formats(text: &str) -> Result<(), ParseError> {
    refuse_other_games(text)?;
    match lines(text).find(|line| line.tokens().take(2).eq(["p", "hs"])) {
        Some(line) => Err(line.error("this looks like a PACE file; use `--format pace`")),
        None => Ok(()),
    }
}
