//! Games from their rules alone, as a user would first write them.

use solver_engine::{Game, MoveList, Outcome, Player, Status};

/// The stones of the player to move, and the other's. Cell `(column, row)` is bit `8 * column + row`.
pub(crate) type Stones = [u64; 2];

/// Up, across and the two diagonals.
const DIRECTIONS: [u32; 4] = [1, 8, 7, 9];

fn cells(columns: u32, rows: u32) -> u64 {
    (0..columns).map(|column| ((1 << rows) - 1) << (8 * column)).sum()
}

/// Connect 4 on a board of up to 7 by 7, with the columns listed from left to right.
pub(crate) struct Connect4 {
    columns: u8,
    board: u64,
    start: Stones,
}

impl Connect4 {
    pub(crate) fn new(columns: u8, rows: u32) -> Self {
        Self { columns, board: cells(columns.into(), rows), start: [0; 2] }
    }

    fn playable(&self, [own, theirs]: Stones, column: u8) -> u64 {
        ((own | theirs) + (1 << (8 * column))) & 0xff << (8 * column) & self.board
    }

    /// The empty cells that would complete a four.
    fn threats(&self, stones: u64, empty: u64) -> i32 {
        let mut cells = 0;
        for step in DIRECTIONS {
            let (before, after) = (stones << step, stones >> step);
            cells |= before & before << step & (before << (2 * step) | after);
            cells |= after & after >> step & (after >> (2 * step) | before);
        }
        (cells & empty).count_ones() as i32
    }
}

fn mover([own, theirs]: Stones) -> Player {
    Player::BOTH[(own | theirs).count_ones() as usize % 2]
}

impl Game for Connect4 {
    type State = Stones;
    type Move = u8;

    fn start(&self) -> Stones {
        self.start
    }

    fn status(&self, &[own, theirs]: &Stones) -> Status {
        let has_four = |step| {
            let pairs = theirs & theirs >> step;
            pairs & pairs >> (2 * step) != 0
        };
        if DIRECTIONS.into_iter().any(has_four) {
            Status::Over(Outcome::Win(mover([own, theirs]).opponent()))
        } else if own | theirs == self.board {
            Status::Over(Outcome::Draw)
        } else {
            Status::Turn(mover([own, theirs]))
        }
    }

    fn moves(&self, &stones: &Stones, out: &mut MoveList<u8>) {
        out.extend((0..self.columns).filter(|&column| self.playable(stones, column) != 0));
    }

    fn apply(&self, &[own, theirs]: &Stones, column: u8) -> Stones {
        [theirs, own | self.playable([own, theirs], column)]
    }
}

/// The same on the standard board, with an evaluation: threats, and stones near the middle.
pub(crate) struct Evaluated(pub Connect4);

impl Game for Evaluated {
    type State = Stones;
    type Move = u8;

    fn start(&self) -> Stones {
        self.0.start()
    }

    fn status(&self, stones: &Stones) -> Status {
        self.0.status(stones)
    }

    fn moves(&self, stones: &Stones, out: &mut MoveList<u8>) {
        self.0.moves(stones, out);
    }

    fn apply(&self, stones: &Stones, column: u8) -> Stones {
        self.0.apply(stones, column)
    }

    fn evaluate(&self, &stones: &Stones) -> i32 {
        const MIDDLES: [u64; 3] = [0xff << 24, 0xff_ffff << 16, 0xff_ffff_ffff << 8];
        let empty = self.0.board & !(stones[0] | stones[1]);
        let [own, theirs] = stones.map(|stones| {
            let central: u32 = MIDDLES.iter().map(|middle| (stones & middle).count_ones()).sum();
            8 * self.0.threats(stones, empty) + central as i32
        });
        if mover(stones) == Player::First { own - theirs } else { theirs - own }
    }
}

/// The first player lays dominoes upright and the second across. Whoever cannot, loses.
pub(crate) struct Domineering {
    pub columns: u32,
    pub rows: u32,
}

impl Game for Domineering {
    /// The empty cells.
    type State = (u64, Player);
    /// The lower or left cell.
    type Move = u8;

    fn start(&self) -> Self::State {
        (cells(self.columns, self.rows), Player::First)
    }

    fn status(&self, &(_, mover): &Self::State) -> Status {
        Status::Turn(mover)
    }

    fn moves(&self, &(empty, mover): &Self::State, out: &mut MoveList<u8>) {
        let mut places = empty & empty >> DIRECTIONS[mover.index()];
        while places != 0 {
            out.push(places.trailing_zeros() as u8);
            places &= places - 1;
        }
    }

    fn apply(&self, &(empty, mover): &Self::State, cell: u8) -> Self::State {
        (empty ^ (1 | 1 << DIRECTIONS[mover.index()]) << cell, mover.opponent())
    }
}
