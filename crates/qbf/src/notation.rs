//! Players, moves and positions as people type and see them.

use solver_engine::{Error, Game, Notation, Player, text::quote};

use crate::{Lit, Position, Qbf, Var};

/// How many variables, clauses and literals of a clause a diagram shows.
const MAX_SHOWN: usize = 24;

/// Whether a circuit's variable keeps `text` as its name. One that is a number needs none.
pub(crate) fn is_name(text: &str) -> bool {
    is_identifier(text) && number_of(text).is_none()
}

/// U+FFFD stands for any byte that could not be decoded, so different names could read alike.
pub(crate) fn is_in_identifier(c: char) -> bool {
    !(c.is_whitespace() || c.is_control() || "(),;=#-\u{fffd}".contains(c))
}

pub(crate) fn is_identifier(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_in_identifier)
}

/// The variable whose number is written exactly as `text`.
pub(crate) fn number_of(text: &str) -> Option<Var> {
    Var::new(text.parse().ok()?).ok().filter(|_| !text.starts_with(['0', '+']))
}

impl Notation for Qbf {
    fn write_start(&self) -> String {
        self.to_string()
    }

    fn write_move(&self, _: &Position, lit: Lit) -> String {
        self.spell(lit)
    }

    /// Also reads `x3` for `3`, `!`, `~` or `¬` for `-`, and `true` or `false` alone.
    fn read_move(&self, position: &Position, text: &str) -> Result<Lit, Error> {
        let text = text.trim();
        let illegal = || Error::IllegalMove(quote(text));
        let var = self.legal_moves(position).first().ok_or_else(illegal)?.var();
        // A name may itself start with one of these signs.
        let unsigned =
            text.strip_prefix(['-', '−', '!', '~', '¬']).filter(|_| self.name(var) != Some(text));
        let word = unsigned.unwrap_or(text).trim_start();
        let number = word.strip_prefix(['x', 'X', '+']).filter(|_| self.names.is_empty());
        if self.name(var) == Some(word) || number_of(number.unwrap_or(word)) == Some(var) {
            return Ok(var.lit(unsigned.is_none()));
        }
        text.to_ascii_lowercase().parse().map(|value| var.lit(value)).map_err(|_| illegal())
    }

    fn player_name(&self, player: Player) -> &'static str {
        ["exists", "forall"][player.index()]
    }

    /// What is left of the formula at `position`, for a terminal. A long formula is cut short.
    fn diagram(&self, position: &Position) -> String {
        let prefix = (self.prefix[position.assigned()..].iter())
            .map(|&(quantifier, var)| format!("{}{}", quantifier.symbol(), self.spell(var.into())));
        let clauses = self.open_clauses(position).map(|clause| {
            format!("({})", abridged(clause.map(|code| self.spell(self.lit(code))), " ∨ "))
        });
        let matrix = position.ending().map_or_else(|| abridged(clauses, "\n"), Into::into);
        format!("{}\n{matrix}\n", abridged(prefix, " ")).trim_start().into()
    }
}

impl Position {
    /// Why the winner is settled, if it is.
    pub(crate) fn ending(&self) -> Option<&'static str> {
        Some(["every clause is satisfied", "a clause is falsified"][self.settled()?.index()])
    }
}

impl Qbf {
    /// A literal as moves are written: by its variable's name if it has one, or else by its number.
    pub fn spell(&self, lit: Lit) -> String {
        let sign = if lit.is_positive() { "" } else { "-" };
        self.name(lit.var()).map_or_else(|| lit.to_string(), |name| format!("{sign}{name}"))
    }

    /// A literal as it stands in a sentence or a picture, such as `¬x2`, or `¬y` if it has a name.
    pub fn label(&self, lit: Lit) -> String {
        let (var, sign) = (lit.var(), if lit.is_positive() { "" } else { "¬" });
        self.name(var).map_or_else(|| format!("{sign}x{var}"), |name| format!("{sign}{name}"))
    }
}

fn abridged(mut items: impl Iterator<Item = String>, separator: &str) -> String {
    let mut shown: Vec<_> = items.by_ref().take(MAX_SHOWN).collect();
    shown.extend(items.next().map(|_| "…".into()));
    shown.join(separator)
}
