//! From tokens to a circuit, by operator precedence. Nesting takes no call stack.

use std::iter::Peekable;

use solver_engine::{
    TooLarge,
    text::{ParseError, quote},
};

use super::tokens::{Connective, Kind, Token, tokens};
use crate::{Circuit, HashMap, Qbf, Quantifier, Wire};

/// What waits for the formula to its right.
enum Waiting<'t> {
    Not,
    /// With the formulas to its left: several, in a chain of one connective.
    Binary(Connective, Vec<Wire>),
    Bind(Quantifier, Vec<Wire>),
    Open(Token<'t>),
}

struct Parser<'t, I: Iterator> {
    tokens: Peekable<I>,
    circuit: Circuit,
    stack: Vec<Waiting<'t>>,
    /// How many of the quantifiers on the stack bind each variable.
    depths: HashMap<Wire, usize>,
    /// The variables that were used unbound, each with its first such use.
    free: Vec<(Wire, Token<'t>)>,
    is_free: HashMap<Wire, ()>,
    has_quantifier: bool,
}

pub(super) fn parse(text: &str) -> Result<Qbf, ParseError> {
    let (circuit, stack, depths, free, is_free, has_quantifier) = Default::default();
    let tokens = tokens(text).peekable();
    Parser { tokens, circuit, stack, depths, free, is_free, has_quantifier }.run()
}

impl<'t, I: Iterator<Item = Token<'t>> + Clone> Parser<'t, I> {
    fn run(mut self) -> Result<Qbf, ParseError> {
        let mut wire = self.operand()?;
        loop {
            let token = self.next()?;
            match token.kind {
                Kind::Binary(connective) => {
                    wire = self.reduce(wire, Some(connective));
                    match self.stack.last_mut() {
                        Some(Waiting::Binary(same, left)) if *same == connective => left.push(wire),
                        _ => self.stack.push(Waiting::Binary(connective, vec![wire])),
                    }
                    wire = self.operand()?;
                }
                Kind::Close => {
                    wire = self.reduce(wire, None);
                    let closes = |open: Token| (open.text == "(") == (token.text == ")");
                    if !matches!(self.stack.pop(), Some(Waiting::Open(open)) if closes(open)) {
                        return Err(token.error(format!("{} closes nothing", quote(token.text))));
                    }
                }
                Kind::End => return self.finish(wire),
                _ => return Err(token.unexpected("an operator such as `&` or `|`")),
            }
        }
    }

    fn next(&mut self) -> Result<Token<'t>, ParseError> {
        let token = self.tokens.next().ok_or_else(|| ParseError::new("the formula ends"))?;
        TooLarge::check("nested operators", self.stack.len(), Qbf::MAX_GATES)
            .map_err(|error| token.error(error))?;
        self.circuit.fault().map_or(Ok(token), |fault| Err(token.error(fault)))
    }

    fn skip(&mut self, kind: Kind) -> bool {
        self.tokens.next_if(|token| token.kind == kind).is_some()
    }

    /// Stacks signs, brackets and quantifiers up to the next variable or constant, and returns that.
    fn operand(&mut self) -> Result<Wire, ParseError> {
        loop {
            let token = self.next()?;
            match token.kind {
                Kind::Not => self.stack.push(Waiting::Not),
                Kind::Open => self.stack.push(Waiting::Open(token)),
                Kind::Quantifier(quantifier) => self.binder(quantifier)?,
                Kind::Constant(value) => return Ok(self.circuit.constant(value)),
                Kind::Name => {
                    let wire = self.circuit.variable(&token.name());
                    let is_bound = self.depths.get(&wire).is_some_and(|&depth| depth > 0);
                    if !is_bound && self.is_free.insert(wire, ()).is_none() {
                        self.free.push((wire, token));
                    }
                    return Ok(wire);
                }
                _ => return Err(token.unexpected("a variable, `(`, a negation or a quantifier")),
            }
        }
    }

    /// Reads the variables of a quantifier.
    fn binder(&mut self, quantifier: Quantifier) -> Result<(), ParseError> {
        let (mut variables, mut seen) = (Vec::new(), HashMap::default());
        let mut rebound = None;
        loop {
            let token = self.next()?;
            if token.kind != Kind::Name {
                return Err(token.unexpected("the name of a variable"));
            }
            let wire = self.circuit.variable(&token.name());
            if seen.insert(wire, ()).is_some() {
                return Err(token.error(format_args!("{} is bound twice", quote(token.text))));
            }
            let depth = self.depths.entry(wire).or_default();
            rebound = rebound.or((*depth > 0 && !variables.is_empty()).then_some(token));
            *depth += 1;
            variables.push(wire);
            self.skip(Kind::Comma);
            // In `∀x ∃y x ∨ y`, the name before the operator already belongs to the body.
            let mut ahead = self.tokens.clone().map(|token| token.kind);
            let is_body = |kind| matches!(kind, Kind::Binary(_) | Kind::Close | Kind::End);
            if ahead.next() != Some(Kind::Name) || ahead.next().is_some_and(is_body) {
                break;
            }
        }
        // Older books write `(∀x)(∃y)`.
        if matches!(self.stack.last(), Some(Waiting::Open(_))) && self.skip(Kind::Close) {
            self.stack.pop();
        }
        // In `∃x ∀y x v y`, the body with its unknown operator would pass for more variables.
        if let (false, Some(token)) = (self.skip(Kind::Colon), rebound) {
            let cause = "has a quantifier already; put `:` where the variables end";
            return Err(token.error(format_args!("{} {cause}", quote(token.text))));
        }
        self.has_quantifier = true;
        self.stack.push(Waiting::Bind(quantifier, variables));
        Ok(())
    }

    /// Applies to `wire` what binds more tightly than the `next` connective, or with none all that
    /// is inside the last bracket.
    fn reduce(&mut self, mut wire: Wire, next: Option<Connective>) -> Wire {
        while let Some(waiting) = self.stack.pop_if(|waiting| match waiting {
            Waiting::Not => true,
            Waiting::Binary(connective, _) => Some(*connective) > next,
            Waiting::Bind(..) => next.is_none(),
            Waiting::Open(_) => false,
        }) {
            wire = match waiting {
                Waiting::Binary(connective, left) => self.join(connective, left, wire),
                Waiting::Bind(quantifier, variables) => {
                    variables.iter().for_each(|&v| *self.depths.entry(v).or_default() -= 1);
                    self.circuit.bind(quantifier, variables, wire)
                }
                _ => !wire,
            };
        }
        wire
    }

    /// A chain of one connective. It groups to the right, which matters only for implication.
    fn join(&mut self, connective: Connective, left: Vec<Wire>, last: Wire) -> Wire {
        let (circuit, left) = (&mut self.circuit, left.into_iter());
        match connective {
            Connective::And => circuit.and(left.chain([last])),
            Connective::Or => circuit.or(left.chain([last])),
            Connective::Implies => circuit.or(left.map(|premise| !premise).chain([last])),
            Connective::Xor => left.rfold(last, |right, left| circuit.xor(left, right)),
            Connective::Iff => left.rfold(last, |right, left| circuit.iff(left, right)),
        }
    }

    fn finish(mut self, wire: Wire) -> Result<Qbf, ParseError> {
        let wire = self.reduce(wire, None);
        if let Some(Waiting::Open(open)) = self.stack.last() {
            return Err(open.error(format_args!("{} is never closed", quote(open.text))));
        }
        for (_, token) in &self.free {
            let name = quote(token.text);
            if token.text.starts_with(|c: char| c.is_ascii_digit()) {
                let cure = "a constant is written `true` or `false`";
                return Err(token.error(format_args!("{name} has no quantifier; {cure}")));
            } else if self.has_quantifier {
                // Taking it to be existential would hide a slip of the pen.
                return Err(token.error(format_args!("{name} has no quantifier here")));
            }
        }
        let closed = self.circuit.exists(self.free.iter().map(|&(wire, _)| wire), wire);
        self.circuit.build(closed).map_err(ParseError::new)
    }
}
