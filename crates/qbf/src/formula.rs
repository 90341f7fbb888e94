//! The formula type.

use std::{collections::BTreeMap, fmt, sync::OnceLock};

use game_core::Lists;
use solver_engine::Player;

use crate::{
    HashMap, Lit, Var,
    matrix::{Code, Matrix},
};

/// Who sets a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Quantifier {
    /// The player who wants every clause satisfied.
    Exists,
    /// The player who wants some clause falsified.
    Forall,
}

impl Quantifier {
    /// [`Qbf::EXISTS`] or [`Qbf::FORALL`].
    pub const fn player(self) -> Player {
        match self {
            Self::Exists => Qbf::EXISTS,
            Self::Forall => Qbf::FORALL,
        }
    }

    /// `∃` or `∀`.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Exists => "∃",
            Self::Forall => "∀",
        }
    }

    /// The other quantifier.
    #[must_use]
    pub const fn dual(self) -> Self {
        match self {
            Self::Exists => Self::Forall,
            Self::Forall => Self::Exists,
        }
    }
}

/// A closed quantified Boolean formula in prenex conjunctive normal form.
///
/// As a [`Game`](solver_engine::Game), its variables are set one at a time in the order of the
/// prefix, each by the player of its quantifier. Play goes on until all are set, and then
/// [`Qbf::EXISTS`] has won if every clause is satisfied.
#[derive(Clone)]
pub struct Qbf {
    pub(crate) prefix: Vec<(Quantifier, Var)>,
    pub(crate) places: HashMap<Var, u32>,
    pub(crate) clauses: Lists<Lit>,
    pub(crate) names: BTreeMap<Var, Box<str>>,
    /// How many variables at the end of the prefix only serve to write a circuit or a negation as
    /// clauses. They mean nothing to the user, so assignments leave them out.
    pub(crate) auxiliary: usize,
    /// Made when the game is first played.
    pub(crate) matrix: OnceLock<Matrix>,
}

impl Qbf {
    /// The player of the existential variables, who wins if the formula is true.
    pub const EXISTS: Player = Player::First;
    /// The player of the universal variables, who wins if the formula is false.
    pub const FORALL: Player = Player::Second;

    /// The most variables that a formula may have, whatever their numbers.
    pub const MAX_VARIABLES: usize = 10_000_000;
    /// The most clauses that a formula may have.
    pub const MAX_CLAUSES: usize = 30_000_000;
    /// The most literals that a formula's clauses may hold together.
    pub const MAX_LITERALS: usize = 100_000_000;
    /// The most gates and variables that a circuit may have together.
    pub const MAX_GATES: usize = 3_000_000;

    /// Every variable with its quantifier, outermost first. Variables that were not bound stand at
    /// the front, by number, as existential.
    pub fn prefix(&self) -> &[(Quantifier, Var)] {
        &self.prefix
    }

    /// The prefix, cut wherever the quantifier changes.
    pub fn blocks(&self) -> impl Iterator<Item = (Quantifier, Vec<Var>)> {
        (self.prefix.chunk_by(|a, b| a.0 == b.0))
            .map(|block| (block[0].0, block.iter().map(|&(_, var)| var).collect()))
    }

    /// Where `var` stands in the prefix, from 0; `None` if the formula has no such variable.
    pub fn place(&self, var: Var) -> Option<usize> {
        self.places.get(&var).map(|&place| place as usize)
    }

    /// The clauses as they were given, with any tautologies and repeated literals.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[Lit]> + Clone {
        self.clauses.iter()
    }

    /// The name of `var` in the circuit that the formula was read from, unless it was a number.
    pub fn name(&self, var: Var) -> Option<&str> {
        self.names.get(&var).map(AsRef::as_ref)
    }

    pub(crate) fn code(&self, lit: Lit) -> Code {
        Code::new(self.places[&lit.var()] as usize, lit.is_positive())
    }

    pub(crate) fn lit(&self, code: Code) -> Lit {
        self.prefix[code.place()].1.lit(code.value())
    }

    pub(crate) fn matrix(&self) -> &Matrix {
        let clauses = || self.clauses().map(|clause| clause.iter().map(|&lit| self.code(lit)));
        self.matrix.get_or_init(|| Matrix::new(clauses(), self.prefix.len()))
    }

    /// The largest number of a variable, or 0.
    pub(crate) fn largest_number(&self) -> u32 {
        self.prefix.iter().map(|(_, var)| var.number()).max().unwrap_or(0)
    }
}

impl PartialEq for Qbf {
    fn eq(&self, other: &Self) -> bool {
        (&self.prefix, &self.clauses, &self.names) == (&other.prefix, &other.clauses, &other.names)
    }
}

impl Eq for Qbf {}

impl fmt::Debug for Qbf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Qbf({:?})", self.to_string())
    }
}
