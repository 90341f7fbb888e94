//! Paintbucket as a careful user of another crate would write it: flood fill on one word.

/// Pixel `(row, column)` is bit `8 * row + column`; the eighth column stays empty.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Bitboard {
    pub own: u64,
    pub theirs: u64,
}

fn spread(pixels: u64) -> u64 {
    pixels | pixels << 1 | pixels >> 1 | pixels << 8 | pixels >> 8
}

impl Bitboard {
    /// The mover has the corners. `side` is at most 7.
    pub(crate) fn checkerboard(side: usize) -> Self {
        let pixels = |parity| {
            let all = (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
            all.filter(|(row, column)| (row + column) % 2 == parity)
                .map(|(row, column)| 1 << (8 * row + column))
                .sum()
        };
        Self { own: pixels(0), theirs: pixels(1) }
    }

    /// Whether the last move has won.
    pub(crate) fn is_over(self) -> bool {
        self.own == 0
    }

    /// The opponent's groups, those that touch the most pixels first.
    pub(crate) fn moves(self) -> Vec<u64> {
        let (mut groups, mut rest) = (Vec::new(), self.theirs);
        while rest != 0 {
            let mut group = rest & rest.wrapping_neg();
            while spread(group) & rest != group {
                group = spread(group) & rest;
            }
            groups.push(group);
            rest ^= group;
        }
        groups.sort_by_key(|&group| std::cmp::Reverse((spread(group) & self.own).count_ones()));
        groups
    }

    pub(crate) fn play(self, group: u64) -> Self {
        Self { own: self.theirs ^ group, theirs: self.own | group }
    }
}
