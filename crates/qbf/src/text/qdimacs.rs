//! QDIMACS, and so plain DIMACS.

use std::{collections::BTreeSet, fmt, num::IntErrorKind};

use solver_engine::text::{ParseError, numbered_lines, quote};

use super::Reading;
use crate::Quantifier::{self, Exists, Forall};
use crate::{Lit, Qbf, Var, builder::Draft};

/// Starts a comment that keeps the name of a circuit's variable.
const NAME_COMMENT: &str = "c pspace-name ";

impl Reading {
    /// Reads QDIMACS or DIMACS.
    ///
    /// # Errors
    ///
    /// If the text is malformed or past a limit, or has fewer clauses than its header says, as a
    /// file that was cut short does. Other wrong counts in the header only give warnings.
    pub fn from_qdimacs(text: &str) -> Result<Self, ParseError> {
        let (mut reader, mut lines) = (Reader::default(), numbered_lines(text));
        while let Some((number, line)) = lines.next() {
            if let Some(rest) = line.trim().strip_prefix('%').filter(|_| reader.header.is_some()) {
                check_trailer(number, rest, lines.map(|(_, line)| line))?;
                break;
            }
            reader.line(number, line.trim()).map_err(|cause| ParseError::at(number, cause))?;
        }
        reader.finish()
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['c', 'C', '#'])
}

/// The files of SATLIB end in a `%` and a 0 that is no empty clause. Anything more would be lost.
fn check_trailer<'t>(
    number: usize,
    rest: &'t str,
    later: impl Iterator<Item = &'t str>,
) -> Result<(), ParseError> {
    let lines = [rest].into_iter().chain(later.filter(|line| !is_comment(line)));
    let mut words = lines.flat_map(str::split_whitespace).peekable();
    words.next_if_eq(&"0");
    let Some(word) = words.next() else { return Ok(()) };
    let cure = "remove the `%`, or start a comment with `c`";
    let cause = format_args!("`%` ends the formula, but {} follows it; {cure}", quote(word));
    Err(ParseError::at(number, cause))
}

fn write_list(out: &mut impl fmt::Write, items: &[impl fmt::Display]) -> fmt::Result {
    items.iter().try_for_each(|item| write!(out, "{item} "))?;
    out.write_str("0\n")
}

/// Writes QDIMACS.
impl fmt::Display for Qbf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.names.iter().try_for_each(|(var, name)| writeln!(f, "{NAME_COMMENT}{var} {name}"))?;
        writeln!(f, "p cnf {} {}", self.largest_number(), self.clauses.len())?;
        for (quantifier, vars) in self.blocks() {
            f.write_str(if quantifier == Exists { "e " } else { "a " })?;
            write_list(f, &vars)?;
        }
        self.clauses().try_for_each(|clause| write_list(f, clause))
    }
}

#[derive(Clone, Copy)]
struct Header {
    line: usize,
    variables: u64,
    clauses: u64,
}

/// A block or a clause, either of which may run over several lines.
#[derive(Clone, Copy)]
enum List {
    Block(Quantifier),
    Clause,
}

#[derive(Default)]
struct Reader<'t> {
    header: Option<Header>,
    draft: Draft,
    /// The list that awaits its 0, and the line on which it began.
    unfinished: Option<(List, usize)>,
    has_clauses: bool,
    names: BTreeSet<&'t str>,
}

impl<'t> Reader<'t> {
    fn line(&mut self, number: usize, line: &'t str) -> Result<(), String> {
        if line.is_empty() || is_comment(line) {
            return line.strip_prefix(NAME_COMMENT).map_or(Ok(()), |rest| self.name(rest));
        }
        if self.header.is_none() {
            self.header = Some(header(number, line)?);
            return Ok(());
        }
        for word in line.split_whitespace() {
            match (word, self.unfinished) {
                ("e" | "E" | "a" | "A", Some((_, start))) => {
                    return Err(format!("the list that starts on line {start} has no closing 0"));
                }
                ("e" | "E" | "a" | "A", None) if self.has_clauses => {
                    return Err("a quantifier stands after the first clause".into());
                }
                ("e" | "E", None) => self.unfinished = Some((List::Block(Exists), number)),
                ("a" | "A", None) => self.unfinished = Some((List::Block(Forall), number)),
                ("p" | "P", _) => return Err("a second header: a file holds one formula".into()),
                ("c" | "C" | "#", None) => break,
                _ => self.item(number, literal(word)?).map_err(|error| error.to_string())?,
            }
        }
        Ok(())
    }

    /// Takes a literal, or `None` for the 0 that closes a list.
    fn item(&mut self, number: usize, item: Option<Lit>) -> Result<(), crate::Error> {
        let (list, start) = self.unfinished.unwrap_or((List::Clause, number));
        self.unfinished = item.map(|_| (list, start));
        self.has_clauses |= matches!(list, List::Clause);
        match (list, item) {
            (List::Clause, Some(lit)) => self.draft.push(lit),
            (List::Clause, None) => self.draft.end_clause(),
            (List::Block(quantifier), Some(lit)) => {
                self.draft.bind(quantifier, lit.number().try_into()?)
            }
            (List::Block(_), None) => Ok(()),
        }
    }

    fn name(&mut self, text: &'t str) -> Result<(), String> {
        let named = text.split_once(' ').and_then(|(number, name)| {
            let var = Var::new(number.parse().ok()?).ok()?;
            crate::notation::is_name(name).then_some((var, name))
        });
        let (var, name) = named.ok_or_else(|| {
            format!("expected a variable's number and its name, found {}", quote(text))
        })?;
        if !self.names.insert(name) || self.draft.names.insert(var, name.into()).is_some() {
            return Err(format!("variable {var} or the name {} is used twice", quote(name)));
        }
        Ok(())
    }

    fn finish(self) -> Result<Reading, ParseError> {
        let Some(Header { line, variables, clauses }) = self.header else {
            return Err(ParseError::new("this is no formula: it has no `p cnf` line"));
        };
        if let Some((list, start)) = self.unfinished {
            let what = if matches!(list, List::Clause) { "clause" } else { "quantifier block" };
            let cause = format!("the file ends before this {what}'s closing 0; is it cut off?");
            return Err(ParseError::at(start, cause));
        }
        let formula = self.draft.finish().map_err(ParseError::new)?;
        let mut warnings = Vec::new();
        let (largest, found) = (formula.largest_number(), formula.clauses.len());
        if u64::from(largest) != variables {
            let cause = format!("the header says {variables} variables, but the last is {largest}");
            warnings.push(ParseError::at(line, cause));
        }
        if found as u64 != clauses {
            let cause = format!("the header says {clauses} clauses, but the file has {found}");
            if clauses > found as u64 {
                let cure = format!("If it is whole, write `p cnf {variables} {found}`");
                return Err(ParseError::at(line, format_args!("{cause}; is it cut off? {cure}")));
            }
            warnings.push(ParseError::at(line, cause));
        }
        Ok(Reading { formula, warnings })
    }
}

fn header(line: usize, text: &str) -> Result<Header, String> {
    let words: Vec<_> = text.split_whitespace().take(5).collect();
    if let [p, cnf, variables, clauses] = words[..]
        && p.eq_ignore_ascii_case("p")
        && cnf.eq_ignore_ascii_case("cnf")
        && let (Ok(variables), Ok(clauses)) = (variables.parse(), clauses.parse())
    {
        return Ok(Header { line, variables, clauses });
    }
    Err(format!(
        "expected the QDIMACS header `p cnf VARIABLES CLAUSES`, found {}; \
         is this a title without `c` before it, or another game's file? \
         A typed formula begins as in `forall x exists y: x | y`",
        quote(text)
    ))
}

fn literal(word: &str) -> Result<Option<Lit>, String> {
    use IntErrorKind::{NegOverflow, PosOverflow};
    match word.parse::<i32>() {
        Ok(0) if word.starts_with('-') => Err("`-0` is no literal".into()),
        Ok(0) => Ok(None),
        Ok(number) => Lit::new(number).map(Some).map_err(|error| error.to_string()),
        Err(error) if matches!(error.kind(), PosOverflow | NegOverflow) => {
            Err(format!("{} is out of range: the last variable is {}", quote(word), Var::MAX))
        }
        Err(_) => Err(format!("expected whole numbers between spaces, found {}", quote(word))),
    }
}
