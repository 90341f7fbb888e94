//! The game that the engine sees: each position in the narrowest words that hold it.

use solver_engine::{Game, MoveList, Outcome, Player, Status};

use super::{
    lanes::{Word, bits},
    position::Dense,
};

/// A position of any width. It is not an enum, because the compiler splits a vector into scalars if
/// it shares its memory with a pointer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Packed {
    /// Empty if the position is wide.
    pub narrow: Dense<u16, 16>,
    pub wide: Option<Wide>,
}

/// Boxed, because these are rare and would make every position slow to copy.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Wide {
    U32(Box<Dense<u32, 32>>),
    U64(Box<Dense<u64, 64>>),
}

/// Evaluates `$body` on a [`Packed`] position's [`Dense`], whatever its width.
macro_rules! unpacked {
    ($packed:expr, |$dense:ident| $body:expr) => {
        match (&$packed.narrow, &$packed.wide) {
            ($dense, None) => $body,
            (_, Some($crate::guide::dense::packed::Wide::U32($dense))) => $body,
            (_, Some($crate::guide::dense::packed::Wide::U64($dense))) => $body,
        }
    };
}
pub(crate) use unpacked;

impl Packed {
    #[inline(always)]
    pub(crate) fn new(dense: &Dense<u64, 64>) -> Self {
        if dense.fits(32) {
            Self::from_u32(&dense.narrow())
        } else {
            Self::from_wide(Wide::U64(Box::new(*dense)))
        }
    }

    #[inline(always)]
    pub(crate) fn from_u32(dense: &Dense<u32, 32>) -> Self {
        if dense.fits(16) {
            Self::from_u16(dense.narrow())
        } else {
            Self::from_wide(Wide::U32(Box::new(*dense)))
        }
    }

    #[inline(always)]
    pub(crate) fn from_u16(narrow: Dense<u16, 16>) -> Self {
        Self { narrow, wide: None }
    }

    #[inline(always)]
    pub(super) fn from_wide(wide: Wide) -> Self {
        Self { narrow: Dense::new([[0; _]; 2], [0, 0], Player::First), wide: Some(wide) }
    }

    #[inline(always)]
    pub(crate) fn size(&self) -> u32 {
        unpacked!(self, |dense| dense.size())
    }
}

impl<W: Word, const N: usize> Dense<W, N> {
    #[inline(always)]
    fn status(&self) -> Status {
        if self.alive[0] == W::zero() {
            Status::Over(Outcome::Win(self.mover.opponent()))
        } else if self.alive[1] == W::zero() {
            Status::Over(Outcome::Win(self.mover))
        } else {
            Status::Turn(self.mover)
        }
    }
}

/// Paintbucket on [`Packed`]. It has no start of its own: positions are handed over to it.
pub(crate) struct DenseGame;

impl Game for DenseGame {
    type State = Packed;
    type Move = u8;

    fn start(&self) -> Packed {
        Packed::from_u16(Dense::new([[0; 16]; 2], [1, 0], Player::First))
    }

    #[inline(always)]
    fn status(&self, packed: &Packed) -> Status {
        unpacked!(packed, |dense| dense.status())
    }

    fn moves(&self, packed: &Packed, out: &mut MoveList<u8>) {
        unpacked!(packed, |dense| out.extend(bits(dense.alive[1]).map(|vertex| vertex as u8)));
    }

    #[inline(always)]
    fn apply(&self, packed: &Packed, vertex: u8) -> Packed {
        match &packed.wide {
            None => Packed::from_u16(packed.narrow.play(vertex)),
            Some(Wide::U32(dense)) => Packed::from_u32(&dense.play(vertex)),
            Some(Wide::U64(dense)) => Packed::new(&dense.play(vertex)),
        }
    }
}
