//! Variables and literals, numbered as in DIMACS.

use std::{fmt, ops::Not};

use crate::Error;

/// A variable: a number from 1 to [`Var::MAX`]. A formula's numbers may have gaps, at no cost.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "i32", try_from = "i32"))]
pub struct Var(pub(crate) u32);

impl Var {
    /// The variable with the largest number, 2³¹ − 1.
    pub const MAX: Self = Self(i32::MAX as u32);

    /// The variable with this number.
    ///
    /// # Errors
    ///
    /// If the number is 0 or more than [`Var::MAX`].
    pub fn new(number: u32) -> Result<Self, Error> {
        if (1..=Self::MAX.0).contains(&number) {
            Ok(Self(number))
        } else {
            Err(Error::OutOfRange(number.into()))
        }
    }

    /// Its number.
    pub const fn number(self) -> u32 {
        self.0
    }

    /// The literal that is true when this variable has `value`.
    pub const fn lit(self, value: bool) -> Lit {
        Lit(self.0 << 1 | !value as u32)
    }
}

/// A variable or its negation. As a move, it is the literal that the mover makes true.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "i32", try_from = "i32"))]
pub struct Lit(u32);

impl Lit {
    /// The literal written as `number`: 3 is variable 3, and −3 its negation.
    ///
    /// # Errors
    ///
    /// If the number is 0 or `i32::MIN`.
    pub fn new(number: i32) -> Result<Self, Error> {
        let var = Var::new(number.unsigned_abs()).map_err(|_| Error::OutOfRange(number.into()))?;
        Ok(var.lit(number > 0))
    }

    /// Its variable's number, negative if it is negated.
    pub const fn number(self) -> i32 {
        let number = self.var().0 as i32;
        if self.is_positive() { number } else { -number }
    }

    /// Its variable.
    pub const fn var(self) -> Var {
        Var(self.0 >> 1)
    }

    /// Whether it is the variable itself, rather than its negation.
    pub const fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl Not for Var {
    type Output = Lit;

    fn not(self) -> Lit {
        self.lit(false)
    }
}

impl From<Var> for Lit {
    fn from(var: Var) -> Self {
        var.lit(true)
    }
}

impl From<Var> for i32 {
    fn from(var: Var) -> Self {
        var.0 as Self
    }
}

impl From<Lit> for i32 {
    fn from(lit: Lit) -> Self {
        lit.number()
    }
}

impl TryFrom<i32> for Lit {
    type Error = Error;

    fn try_from(number: i32) -> Result<Self, Error> {
        Self::new(number)
    }
}

impl TryFrom<i32> for Var {
    type Error = Error;

    fn try_from(number: i32) -> Result<Self, Error> {
        Self::new(number.try_into().map_err(|_| Error::OutOfRange(number.into()))?)
    }
}

impl fmt::Display for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Display for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.number(), f)
    }
}

impl fmt::Debug for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
