//! Where each clause's row and each literal's column goes. This takes time and memory in proportion
//! to the formula, so the size of the board is known before any of it is drawn.
//!
//! A row runs west only as far as its last literal, and a column starts only at its southernmost
//! clause. The longest rows lie furthest south, which saves many crossovers.

use std::cmp::Reverse;

use qbf::{Lit, Qbf};

use super::lattice::Point;

/// The distance from a column to its eastern neighbour, without and with crossovers on it.
const WIDTH: [i64; 2] = [9, 13];
/// How far a row's gadgets extend to the north and the south, without and with crossovers on it.
const NORTH: [i64; 2] = [2, 6];
const SOUTH: [i64; 2] = [1, 4];
/// The distance between the gadgets of two rows.
const GAP: i64 = 3;
/// How far south the variables extend, with room to set the parity of each query.
const VARIABLES_SOUTH: i64 = 6;

/// The variables lie on the line y = 0, and the adversary's multi-switch starts on x = 0.
pub(super) struct Grid {
    /// From east to west: the positive literals, innermost first, then the negative ones, outermost
    /// first.
    pub columns: Vec<Column>,
    /// From south to north.
    pub rows: Vec<Row>,
}

pub(super) struct Column {
    pub lit: Lit,
    pub x: i64,
    pub is_used: bool,
}

pub(super) struct Row {
    pub clause: usize,
    pub y: i64,
    /// The columns of its literals, each once and from east to west.
    pub columns: Vec<usize>,
}

impl Grid {
    pub(super) fn new(formula: &Qbf) -> Self {
        let mut rows = rows(formula);
        let vars = || formula.prefix().iter().map(|&(_, var)| var);
        let lits = vars().rev().map(|var| var.lit(true)).chain(vars().map(|var| var.lit(false)));

        let mut first_rows = vec![None; 2 * formula.prefix().len()];
        let mut is_crossed = Vec::new();
        let mut easternmost = usize::MAX;
        for (index, row) in rows.iter().enumerate() {
            is_crossed.push(row.passes(easternmost));
            for &column in &row.columns {
                first_rows[column].get_or_insert(index);
                easternmost = easternmost.min(column);
            }
        }

        let mut y = VARIABLES_SOUTH;
        for (row, is_crossed) in rows.iter_mut().zip(is_crossed).rev() {
            row.y = y + GAP + NORTH[usize::from(is_crossed)];
            y = row.y + SOUTH[usize::from(is_crossed)];
        }

        let mut x = 0;
        let columns = lits.zip(first_rows).enumerate().map(|(column, (lit, first_row))| {
            let next_row = first_row.and_then(|first| rows.get(first + 1));
            // A positive literal needs room for its variable even if no clause holds it.
            if first_row.is_some() || lit.is_positive() {
                x -= WIDTH[usize::from(next_row.is_some_and(|row| row.passes(column)))];
            }
            Column { lit, x, is_used: first_row.is_some() }
        });
        Self { columns: columns.collect(), rows }
    }

    /// The columns of the positive and of the negative literals.
    pub(super) fn halves(&self) -> (&[Column], &[Column]) {
        self.columns.split_at(self.columns.len() / 2)
    }

    pub(super) fn start(&self) -> Point {
        Point::new(self.halves().0.last().map_or(0, |outermost| outermost.x) - 7, 0)
    }

    /// The line on which the query of a negative literal runs east, with `rank` others inside it.
    pub(super) fn lane(rank: usize) -> i64 {
        -5 - 2 * rank as i64
    }

    /// The north-west and south-east corners of a parallelogram that holds everything, with red
    /// all round.
    pub(super) fn corners(&self) -> (Point, Point) {
        let west = self.columns.last().map_or(0, |column| column.x).min(self.start().x);
        let north = Self::lane(self.halves().1.iter().filter(|column| column.is_used).count());
        let south = self.rows.first().map_or(0, |row| row.y);
        (Point::new(west - 4, north), Point::new(self.rows.len().max(6) as i64, south + 6))
    }
}

impl Row {
    /// Whether the row goes on beyond a column.
    pub(super) fn passes(&self, column: usize) -> bool {
        self.columns.last().is_some_and(|&last| last > column)
    }
}

fn rows(formula: &Qbf) -> Vec<Row> {
    let half = formula.prefix().len();
    let column_of = |lit: &Lit| {
        let place = formula.place(lit.var())?;
        Some(if lit.is_positive() { half - 1 - place } else { half + place })
    };
    let row = |(clause, lits): (usize, &[Lit])| {
        let mut columns: Vec<_> = lits.iter().filter_map(column_of).collect();
        columns.sort_unstable();
        columns.dedup();
        Row { clause, y: 0, columns }
    };
    let mut rows: Vec<_> = formula.clauses().enumerate().map(row).collect();
    rows.sort_unstable_by_key(|row| Reverse((row.columns.last().copied(), row.clause)));
    rows
}
