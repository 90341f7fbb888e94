//! The values that have short names: a number, plus ups, plus a nimber.

use std::{fmt, ops::Neg};

use crate::{Dyadic, Player, Result};

/// `number + ups·↑ + ∗star`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Name {
    pub number: Dyadic,
    pub ups: i32,
    pub star: u32,
}

impl Name {
    pub(crate) fn of_number(number: Dyadic) -> Self {
        Self { number, ..Self::default() }
    }

    /// The name of the canonical form whose options have these names, if it has one.
    pub(crate) fn of_options(options: [&[Self]; 2]) -> Option<Self> {
        let number = options[0].first()?.number;
        if options.iter().copied().flatten().any(|option| option.number != number) {
            return None;
        }
        let is_stars =
            |side: &[Self]| side.iter().all(|it| it.ups == 0 && (it.star as usize) < side.len());
        if options[0].len() == options[1].len() && options.into_iter().all(is_stars) {
            return Some(Self { number, ups: 0, star: options[0].len() as u32 });
        }
        // ↑∗ = {0, ∗ | 0}. Otherwise {0 | G} = G + ↑∗, where G is a nimber plus any ups.
        Player::BOTH.into_iter().find_map(|player| {
            let (own, sign) = (options[player.index()], [1, -1][player.index()]);
            let &[other] = options[player.opponent().index()] else { return None };
            let count = if other == Self::of_number(number) { 2 } else { 1 };
            let fits = own.len() == count && is_stars(own) && other.ups * sign >= 0;
            fits.then_some(Self { number, ups: other.ups + sign, star: other.star ^ 1 })
        })
    }

    pub(crate) fn plus(self, other: Self) -> Result<Self> {
        let number = Dyadic::from_units((self.number.units + other.number.units).into())?;
        Ok(Self { number, ups: self.ups + other.ups, star: self.star ^ other.star })
    }

    /// For different names with one number. ↑ exceeds every nimber but ∗.
    #[inline]
    pub(crate) fn is_below(self, other: Self) -> bool {
        other.ups - self.ups > i32::from(self.star ^ other.star == 1)
    }
}

impl Neg for Name {
    type Output = Self;

    fn neg(self) -> Self {
        Self { number: -self.number, ups: -self.ups, ..self }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.number.units != 0 || *self == Self::default() {
            self.number.fmt(f)?;
        }
        let arrow = if self.ups > 0 { '^' } else { 'v' };
        [(arrow, self.ups.unsigned_abs()), ('*', self.star)].iter().try_for_each(
            |term| match term {
                (_, 0) => Ok(()),
                (sign, 1) => write!(f, "{sign}"),
                (sign, count) => write!(f, "{sign}{count}"),
            },
        )
    }
}
