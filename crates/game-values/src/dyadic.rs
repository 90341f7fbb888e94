//! The numbers among short games.

use std::{fmt, ops::Neg};

use crate::{Error, Player, Result};

/// The units in 1.
pub(crate) const ONE: i64 = 1 << 32;
/// Every number has fewer units than this.
pub(crate) const BOUND: i64 = 1 << 60;

/// A fraction whose denominator is a power of two, up to 2³². It is less than 2²⁸ in size.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dyadic {
    pub(crate) units: i64,
}

impl Dyadic {
    /// The fraction, which need not be in lowest terms.
    ///
    /// # Errors
    ///
    /// [`Error::Number`] if it is not dyadic, or is too large or too fine.
    pub fn new(numerator: i64, denominator: u64) -> Result<Self> {
        let (scaled, denominator) = (i128::from(numerator) * i128::from(ONE), denominator.into());
        match scaled.checked_rem(denominator) {
            Some(0) => Self::from_units(scaled / denominator),
            _ => Err(Error::Number),
        }
    }

    pub(crate) fn from_units(units: i128) -> Result<Self> {
        (units.abs() < BOUND.into()).then_some(Self { units: units as i64 }).ok_or(Error::Number)
    }

    /// The numerator in lowest terms.
    pub fn numerator(self) -> i64 {
        self.units / self.step().units
    }

    /// The denominator in lowest terms.
    pub fn denominator(self) -> u64 {
        (ONE / self.step().units) as u64
    }

    /// One over the denominator.
    pub(crate) fn step(self) -> Self {
        Self { units: 1 << (self.units | ONE).trailing_zeros() }
    }

    /// The number as `player` counts it: Right wants it low.
    pub(crate) fn seen_by(self, player: Player) -> Self {
        if player == Player::First { self } else { -self }
    }

    pub(crate) fn birthday(self) -> u32 {
        self.units.unsigned_abs().div_ceil(ONE as u64) as u32 + self.denominator().ilog2()
    }

    /// A player's one option in the canonical form.
    pub(crate) fn option(self, player: Player) -> Option<Self> {
        let own = self.seen_by(player).units;
        let option = Self { units: own - self.step().units }.seen_by(player);
        (own > 0 || self.denominator() > 1).then_some(option)
    }

    /// The number with the least birthday from `low` to `high` units, both included.
    pub(crate) fn simplest(low: i64, high: i64) -> Result<Self> {
        if high < 0 && low < 0 {
            return Self::simplest(-high, -low).map(Neg::neg);
        }
        let round_up = |bits: u32| (low.max(0) + (1_i64 << bits) - 1) >> bits << bits;
        let units = (0..=ONE.ilog2()).rev().map(round_up).find(|&units: &i64| units <= high);
        Self::from_units(units.ok_or(Error::Number)?.into())
    }
}

impl Neg for Dyadic {
    type Output = Self;

    fn neg(self) -> Self {
        Self { units: -self.units }
    }
}

impl From<Dyadic> for f64 {
    fn from(number: Dyadic) -> Self {
        number.units as Self / ONE as Self
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator() {
            1 => write!(f, "{}", self.numerator()),
            denominator => write!(f, "{}/{denominator}", self.numerator()),
        }
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
