//! Small rulesets whose values are in the literature.

use game_values::{MoveList, Partisan, Player};

/// Toads `T` go right and frogs `F` left, by a step or over one of the others.
pub(crate) struct ToadsAndFrogs;

impl Partisan for ToadsAndFrogs {
    type Position = Vec<u8>;
    type Move = [usize; 2];

    fn moves(&self, row: &Vec<u8>, player: Player, out: &mut MoveList<[usize; 2]>) {
        for pattern in [["T.", "TF."], [".F", ".TF"]][player.index()].map(str::as_bytes) {
            let starts = (0..row.len()).filter(|&at| row[at..].starts_with(pattern));
            out.extend(starts.map(|at| [at, at + pattern.len() - 1]));
        }
    }
    fn apply(&self, row: &Vec<u8>, _: Player, [a, b]: [usize; 2]) -> Vec<u8> {
        let mut row = row.clone();
        row.swap(a, b);
        row
    }
}

/// Left's `x` or Right's `o` takes a stone of the other's beside it. Rows end in `/`.
pub(crate) struct Clobber;

impl Partisan for Clobber {
    type Position = Vec<u8>;
    type Move = [usize; 2];

    fn moves(&self, board: &Vec<u8>, player: Player, out: &mut MoveList<[usize; 2]>) {
        let row = board.iter().position(|&cell| cell == b'/').unwrap_or(board.len()) + 1;
        let stones = [player, player.opponent()].map(|player| Some(&b"xo"[player.index()]));
        let pairs = (0..board.len()).flat_map(|at| [[at, at + 1], [at, at + row]]);
        let pairs = pairs.flat_map(|[a, b]| [[a, b], [b, a]]);
        out.extend(pairs.filter(|pair| pair.map(|at| board.get(at)) == stones));
    }
    fn apply(&self, board: &Vec<u8>, _: Player, [from, to]: [usize; 2]) -> Vec<u8> {
        let mut board = board.clone();
        board[to] = std::mem::replace(&mut board[from], b'.');
        board
    }
}

/// Take up to `most` counters from a heap, and leave the rest in two heaps if the game `splits`.
pub(crate) struct Heaps {
    most: u16,
    splits: bool,
}

pub(crate) const NIM: Heaps = Heaps { most: u16::MAX, splits: false };
pub(crate) const KAYLES: Heaps = Heaps { most: 2, splits: true };

impl Partisan for Heaps {
    type Position = Vec<u16>;
    type Move = (usize, [u16; 2]);

    fn moves(&self, heaps: &Vec<u16>, _: Player, out: &mut MoveList<Self::Move>) {
        for (heap, &size) in heaps.iter().enumerate() {
            for kept in size.saturating_sub(self.most)..size {
                out.extend((0..=kept / 2 * u16::from(self.splits)).map(|a| (heap, [a, kept - a])));
            }
        }
    }
    fn apply(&self, heaps: &Vec<u16>, _: Player, (heap, kept): Self::Move) -> Vec<u16> {
        [&heaps[..heap], &kept, &heaps[heap + 1..]].concat()
    }
    fn parts(&self, heaps: &Vec<u16>) -> impl Iterator<Item = Vec<u16>> {
        heaps.iter().map(|&size| vec![size])
    }
}
