//! Reads the notation of CGSuite. `docs/guides/values.md` lists it.

use std::collections::HashMap;

use solver_engine::{TooLarge, text::quote};

use super::Worker;
use crate::{Dyadic, Error, Result, name::Name, store::Form};

/// Each level takes call stack.
const MAX_NESTING: usize = 500;
/// The signs of books, and how they are typed.
const SIGNS: [(char, &str); 8] = [
    ('↑', "^"),
    ('↓', "v"),
    ('⇑', "^^"),
    ('⇓', "vv"),
    ('∗', "*"),
    ('−', "-"),
    ('±', "+-"),
    ('\u{feff}', ""),
];

/// A list of options, and the number of bars after it.
type Side = (Vec<Form>, usize);

struct Reader<'r, 'w> {
    worker: &'r mut Worker<'w>,
    rest: &'r str,
    defined: HashMap<&'r str, Form>,
}

impl Worker<'_> {
    pub(crate) fn read(&mut self, text: &str) -> Result<Form> {
        let text = SIGNS.iter().fold(text.to_owned(), |text, (sign, to)| text.replace(*sign, to));
        let mut reader = Reader { worker: self, rest: &text, defined: HashMap::new() };
        while let Some((name, body)) = reader.definition() {
            reader.rest = body;
            let form = reader.game(0)?;
            reader.defined.insert(name, form);
            reader.expect(";")?;
        }
        let form = reader.game(0)?;
        if reader.rest.trim().is_empty() { Ok(form) } else { Err(reader.expected("the end")) }
    }
}

impl<'r> Reader<'r, '_> {
    fn expected(&self, what: &str) -> Error {
        let found = if self.rest.trim().is_empty() { "the end".into() } else { quote(self.rest) };
        Error::Parse(format!("expected {what}, found {found}"))
    }

    fn take(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.take(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    /// Takes the characters that come next and are `wanted`.
    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'r str {
        let (taken, rest) = self.split(wanted);
        self.rest = rest;
        taken
    }

    fn split(&self, wanted: impl Fn(char) -> bool) -> (&'r str, &'r str) {
        self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    /// The word that comes next, and what follows it.
    fn word(&mut self) -> (&'r str, &'r str) {
        self.rest = self.rest.trim_start();
        let has_letter = self.rest.starts_with(char::is_alphabetic);
        self.split(|c| has_letter && (c.is_alphanumeric() || c == '_'))
    }

    /// The name before a `:=` that comes next, and the text after it.
    fn definition(&mut self) -> Option<(&'r str, &'r str)> {
        let (name, rest) = self.word();
        Some((name, rest.trim_start().strip_prefix(":=").filter(|_| !name.is_empty())?))
    }

    /// A sum, or options with bars and no braces around them.
    fn game(&mut self, depth: usize) -> Result<Form> {
        match &mut self.sides(depth)?[..] {
            [(one, _)] if one.len() == 1 => Ok(one[0]),
            [(none, _)] if none.is_empty() => Err(self.expected("a value")),
            sides => self.join(sides, depth),
        }
    }

    fn sides(&mut self, depth: usize) -> Result<Vec<Side>> {
        let mut sides = Vec::new();
        while sides.last().is_none_or(|&(_, bars)| bars > 0) {
            let list = self.list(depth)?;
            sides.push((list, self.take_while(|c| c == '|').len()));
        }
        Ok(sides)
    }

    fn list(&mut self, depth: usize) -> Result<Vec<Form>> {
        let mut list = Vec::new();
        self.rest = self.rest.trim_start();
        let is_empty = self.rest.is_empty() || self.rest.starts_with(['|', '}', ')', ';']);
        while !is_empty && (list.is_empty() || self.take(",")) {
            list.push(self.sum(depth)?);
        }
        Ok(list)
    }

    /// The most bars in a row divide Left from Right: `a||b|c` is `{a|{b|c}}`.
    fn join(&mut self, sides: &mut [Side], depth: usize) -> Result<Form> {
        TooLarge::check("levels of nesting", depth, MAX_NESTING)?;
        let bars = || sides[..sides.len() - 1].iter().map(|side| side.1);
        let most = bars().max().ok_or_else(|| self.expected("`|`"))?;
        let [middle] = Vec::from_iter((0..).zip(bars()).filter(|it| it.1 == most))[..] else {
            let cause =
                "it is not clear which bar is the middle one; write that one with more bars";
            return Err(Error::Parse(cause.into()));
        };
        let (left, right) = sides.split_at_mut(middle.0 + 1);
        let mut options = |half: &mut [Side]| match half {
            [(list, _)] => Ok(std::mem::take(list)),
            _ => self.join(half, depth + 1).map(|form| vec![form]),
        };
        let mut options = [options(left)?, options(right)?];
        self.worker.simplify(&mut options)
    }

    fn sum(&mut self, depth: usize) -> Result<Form> {
        let mut sum = self.term(depth)?;
        loop {
            // As in CGSuite, `3+-1` is 3 ± 1.
            let term = if self.rest.trim_start().starts_with("+-") || self.take("+") {
                self.term(depth)?
            } else if self.take("-") {
                self.term(depth).and_then(|term| self.worker.negative(term))?
            } else {
                return Ok(sum);
            };
            sum = self.worker.add(sum, term)?;
        }
    }

    fn term(&mut self, depth: usize) -> Result<Form> {
        TooLarge::check("levels of nesting", depth, MAX_NESTING)?;
        self.worker.meter.step()?;
        if self.take("{") {
            let form = self.sides(depth + 1).and_then(|mut sides| self.join(&mut sides, depth))?;
            self.expect("}").map(|()| form)
        } else if self.take("(") {
            let form = self.game(depth + 1)?;
            self.expect(")").map(|()| form)
        } else if self.take("+-") {
            self.switch(depth + 1)
        } else {
            self.atom(depth + 1)
        }
    }

    /// What follows ±: Left's one option, or a list of them in brackets.
    fn switch(&mut self, depth: usize) -> Result<Form> {
        let left = match self.take("(") {
            true => self.list(depth).and_then(|list| self.expect(")").map(|()| list))?,
            false => vec![self.term(depth)?],
        };
        let right = left.iter().map(|&form| self.worker.negative(form)).collect::<Result<_>>()?;
        self.worker.simplify(&mut [left, right])
    }

    fn atom(&mut self, depth: usize) -> Result<Form> {
        let (word, rest) = self.word();
        let is_miny = word.eq_ignore_ascii_case("miny");
        if let Some(&form) = self.defined.get(word) {
            self.rest = rest;
            Ok(form)
        } else if is_miny || word.eq_ignore_ascii_case("tiny") {
            // Tiny G is {0 | {0 | −G}}, and miny G its negative.
            self.rest = rest;
            let zero = self.worker.named(Name::default())?;
            let mut form = self.term(depth).and_then(|form| self.worker.negative(form))?;
            for _ in 0..2 {
                form = self.worker.simplify(&mut [vec![zero], vec![form]])?;
            }
            if is_miny { self.worker.negative(form) } else { Ok(form) }
        } else if !self.take("-") {
            self.name(1)
        } else if self.rest.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            // The sign belongs to the number alone: `-1^` is −1 + ↑.
            self.rest = self.rest.trim_start();
            self.name(-1)
        } else {
            self.term(depth).and_then(|form| self.worker.negative(form))
        }
    }

    /// A number, ups and a star, such as `3/4v2*5`, of which any one is enough.
    fn name(&mut self, sign: i64) -> Result<Form> {
        let (start, mut name) = (self.rest.len(), Name::default());
        if let Some(numerator) = self.digits::<i64>()? {
            let denominator = if self.take("/") { self.digits()? } else { Some(1) };
            let denominator = denominator.ok_or_else(|| self.expected("a denominator"))?;
            name.number = Dyadic::new(sign * numerator, denominator)?;
        }
        self.rest = self.rest.trim_start();
        if let Some(arrow) = self.rest.chars().next().filter(|c| matches!(c, '^' | 'v')) {
            let arrows = self.take_while(|c| c == arrow).len().try_into().unwrap_or(i32::MAX);
            let count = if arrows == 1 { self.digits()?.unwrap_or(1) } else { arrows };
            name.ups = if arrow == '^' { count } else { -count };
        }
        if self.take("*") {
            name.star = self.digits()?.unwrap_or(1);
        }
        if self.rest.len() == start {
            Err(self.expected("a value"))
        } else {
            self.worker.named(name)
        }
    }

    fn digits<T: std::str::FromStr>(&mut self) -> Result<Option<T>> {
        let digits = self.take_while(|c| c.is_ascii_digit());
        let too_large = |_| Error::Parse(format!("{} is too large", quote(digits)));
        (!digits.is_empty()).then(|| digits.parse().map_err(too_large)).transpose()
    }
}
