//! Connect 4 on seven columns and six rows.

use solver_engine::{Game, MoveList, Notation, Outcome, Player, Status};

/// Cell `(column, row)` is bit `8 * column + row`, so a column is a byte with two spare bits.
pub(crate) const BOTTOM: u64 = 0x0001_0101_0101_0101;
pub(crate) const BOARD: u64 = BOTTOM * 0x3f;
/// Up, across and the two diagonals.
pub(crate) const DIRECTIONS: [u32; 4] = [1, 8, 7, 9];

#[inline(always)]
pub(crate) fn has_four(stones: u64) -> bool {
    let mut fours = 0;
    for step in DIRECTIONS {
        let pairs = stones & stones >> step;
        fours |= pairs & pairs >> (2 * step);
    }
    fours != 0
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    /// The stones of the player to move.
    pub own: u64,
    pub theirs: u64,
}

impl Board {
    #[inline(always)]
    pub(crate) fn mover(self) -> Player {
        Player::BOTH[(self.own | self.theirs).count_ones() as usize % 2]
    }

    /// The lowest empty cell of each column.
    #[inline(always)]
    pub(crate) fn playable(self) -> u64 {
        ((self.own | self.theirs) + BOTTOM) & BOARD
    }

    #[inline(always)]
    pub(crate) fn empty(self) -> u64 {
        BOARD & !(self.own | self.theirs)
    }
}

#[inline(always)]
pub(crate) fn column(index: u8) -> u64 {
    0xff << (8 * index)
}

pub(crate) struct Connect4(pub Board);

impl Connect4 {
    /// The position after `moves`, which are columns from `1` to `7`.
    pub(crate) fn after(moves: &str) -> Result<Self, solver_engine::Error> {
        let mut game = Self(Board::default());
        for digit in moves.chars() {
            game.0 = game.apply(&game.0, game.read_move(&game.0, &digit.to_string())?);
        }
        Ok(game)
    }
}

impl Game for Connect4 {
    type State = Board;
    type Move = u8;

    const ACYCLIC: bool = true;

    fn start(&self) -> Board {
        self.0
    }

    #[inline(always)]
    fn status(&self, board: &Board) -> Status {
        if has_four(board.theirs) {
            Status::Over(Outcome::Win(board.mover().opponent()))
        } else if board.empty() == 0 {
            Status::Over(Outcome::Draw)
        } else {
            Status::Turn(board.mover())
        }
    }

    fn moves(&self, board: &Board, out: &mut MoveList<u8>) {
        out.extend((0..7).filter(|&index| board.playable() & column(index) != 0));
    }

    #[inline(always)]
    fn apply(&self, board: &Board, index: u8) -> Board {
        Board { own: board.theirs, theirs: board.own | board.playable() & column(index) }
    }

    /// As Pascal Pons counts it: 1 for a win with one's last stone, and one more for each stone sooner.
    #[inline(always)]
    fn score(&self, board: &Board) -> i32 {
        let size = if has_four(board.theirs) { 22 - board.theirs.count_ones() as i32 } else { 0 };
        if board.mover() == Player::First { -size } else { size }
    }
}

impl Notation for Connect4 {
    fn write_start(&self) -> String {
        format!("connect4 {:x} {:x}", self.0.own, self.0.theirs)
    }

    fn write_move(&self, _: &Board, index: u8) -> String {
        (index + 1).to_string()
    }
}
