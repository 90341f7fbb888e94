//! Domineering: Left lays dominoes upright, and Right across.

use game_values::{MoveList, Partisan, Player};

/// A position is the set of empty cells, row by row. After each row one bit stays unused, so that no
/// domino wraps around.
pub(crate) struct Domineering {
    row: u32,
}

impl Domineering {
    /// The game and its empty board, if that fits in 128 bits.
    pub(crate) fn new(rows: u32, columns: u32) -> Option<(Self, u128)> {
        let row =
            columns.checked_add(1).filter(|row| *row < 128 && row.saturating_mul(rows) <= 128)?;
        Some((Self { row }, (0..rows).fold(0, |empty, _| empty << row | ((1 << columns) - 1))))
    }

    /// How far apart the two cells of a player's domino are.
    fn step(&self, player: Player) -> u32 {
        [self.row, 1][player.index()]
    }
}

impl Partisan for Domineering {
    type Position = u128;
    /// The domino's first cell.
    type Move = u32;

    fn moves(&self, &empty: &u128, player: Player, out: &mut MoveList<u32>) {
        let mut places = empty & empty >> self.step(player);
        while places != 0 {
            out.push(places.trailing_zeros());
            places &= places - 1;
        }
    }

    fn apply(&self, empty: &u128, player: Player, cell: u32) -> u128 {
        empty ^ (1 | 1 << self.step(player)) << cell
    }

    /// The connected areas. Each is moved into the corner, and perhaps turned half round, so that
    /// like areas come out equal.
    fn parts(&self, empty: &u128) -> impl Iterator<Item = u128> {
        let beside = |cells: u128| cells << 1 | cells >> 1 | cells << self.row | cells >> self.row;
        let in_corner = |cells: u128| cells >> cells.trailing_zeros();
        let mut rest = empty & beside(*empty);
        std::iter::from_fn(move || {
            let (mut area, mut new) = (0, rest & rest.wrapping_neg());
            while new != 0 {
                (area, rest) = (area | new, rest ^ new);
                new = beside(new) & rest;
            }
            (area != 0).then(|| in_corner(area).min(in_corner(area.reverse_bits())))
        })
    }
}
