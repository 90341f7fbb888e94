//! A game as a table of dots, with a row for each cell and a column for each set.

use solver_engine::{
    Error,
    picture::{Draw, Font, Paint, Picture, Point, Spot, palette},
};

use crate::{AvoiderEnforcer, Cell, Position};

const MARGIN: f64 = 14.0;
const ROW: f64 = 20.0;
const DOT: f64 = 5.0;
const NAME: Font = Font::size(13.0);
const REMARK: Font = Font::size(11.0).colour(palette::GREY);
/// A table is cut into bands only past this many sets.
const SETS_IN_A_BAND: usize = 60;

impl Draw for AvoiderEnforcer {
    /// Claimed cells are struck out. In a set that is still open they are the avoider's, and drawn
    /// hollow; a set that is out of play is grey. The spots are the cells, and `set 1` and so on.
    fn draw(&self, position: &Position, marked: &[Cell]) -> Result<Picture, Error> {
        let (cells, sets) = (self.cells().len(), self.sets.len());
        let per_band = sets.min(SETS_IN_A_BAND.max(cells.saturating_mul(sets).isqrt())).max(1);
        let bands = sets.div_ceil(per_band).max(1);
        Picture::check_shapes(
            self.sets.items().len() + 2 * sets + bands * (2 * cells + marked.len()),
        )?;

        let widest = self.cells().map(|cell| NAME.width(self.name(cell))).fold(0.0, f64::max);
        let table = Table {
            game: self,
            position,
            left: MARGIN + widest.max(REMARK.width("set")) + 14.0,
            column: ROW.max(REMARK.width(&sets.to_string()) + 4.0),
        };
        let caption = match position.settled() {
            Some(Self::AVOIDER) => "the avoider is safe",
            Some(_) => "the avoider owns a set",
            None if position.mover == Self::AVOIDER => "avoider to move",
            None => "enforcer to move",
        };
        let right = table.left + table.column * per_band as f64;
        let band_height = ROW * (cells as f64 + 1.5);
        let bottom = MARGIN + band_height * bands as f64;
        let mut picture = Picture::new(right + MARGIN, bottom);
        for band in 0..bands {
            let (top, first) = (MARGIN + band_height * band as f64, band * per_band);
            let in_band = per_band.min(sets - first);
            table.draw_cells(&mut picture, top, in_band, marked);
            for column in 0..in_band {
                let x = table.left + table.column * (column as f64 + 0.5);
                table.draw_set(&mut picture, (x, top), first + column);
            }
        }
        let width = picture.size().0.max(REMARK.width(caption));
        let mut captioned = Picture::new(width, bottom + MARGIN);
        captioned.place(((width - picture.size().0) / 2.0, 0.0), &picture);
        captioned.text((width / 2.0, bottom + 2.0), caption, REMARK);
        Ok(captioned)
    }
}

struct Table<'a> {
    game: &'a AvoiderEnforcer,
    position: &'a Position,
    /// Where the columns start, and the width of one.
    left: f64,
    column: f64,
}

/// The middle of a cell's row, below the row of numbers at `top`.
fn height_of(cell: Cell, top: f64) -> f64 {
    top + ROW * (cell.index() as f64 + 1.5)
}

impl Table<'_> {
    fn draw_cells(&self, picture: &mut Picture, top: f64, columns: usize, marked: &[Cell]) {
        let (left, end_of_name) = (MARGIN - 4.0, self.left - 10.0);
        let right = self.left + self.column * columns as f64;
        picture.text((end_of_name, top + ROW / 2.0), "set", REMARK.right_aligned());
        for cell in self.game.cells().step_by(2) {
            let corner = (left, height_of(cell, top) - ROW / 2.0);
            picture.rectangle(corner, (right - left, ROW), 0.0, Paint::fill(palette::LIGHT));
        }
        for &cell in marked.iter().filter(|&&cell| self.position.is_free(cell)) {
            let (corner, width) = ((left, height_of(cell, top) - 8.5), end_of_name + 4.0 - left);
            let paint = Paint::fill(palette::MARK).outlined(palette::INK, 1.0);
            picture.rectangle(corner, (width, 17.0), 5.0, paint);
        }
        for cell in self.game.cells() {
            let (y, name) = (height_of(cell, top), self.game.name(cell));
            picture.add_spot(Spot::rectangle(name, (left.midpoint(right), y), (right - left, ROW)));
            if self.position.is_free(cell) {
                picture.text((end_of_name, y), name, NAME.right_aligned());
            } else {
                picture.text((end_of_name, y), name, NAME.right_aligned().colour(palette::GREY));
                let stroke = [(end_of_name - NAME.width(name) - 2.0, y), (end_of_name + 2.0, y)];
                picture.line(stroke, Paint::stroke(palette::GREY, 1.0));
            }
        }
    }

    fn draw_set(&self, picture: &mut Picture, (x, top): Point, set: usize) {
        let (cells, is_open) = (&self.game.sets[set], self.position.open[set]);
        let (colour, radius, width) =
            if is_open { (palette::INK, DOT, 1.8) } else { (palette::GREY, 2.2, 0.7) };
        let point = |cell: &Cell| (x, height_of(*cell, top));
        picture.text((x, top + ROW / 2.0), &(set + 1).to_string(), REMARK);
        let height = ROW * (self.game.cells().len() + 1) as f64;
        let (centre, size) = ((x, top + height / 2.0), (self.column, height));
        picture.add_spot(Spot::rectangle(format!("set {}", set + 1), centre, size));
        picture.line(
            cells.first().into_iter().chain(cells.last()).map(point),
            Paint::stroke(colour, width),
        );
        for cell in cells {
            let is_hers = is_open && !self.position.is_free(*cell);
            let paint = Paint::fill(if is_hers { palette::PAPER } else { colour });
            picture.circle(point(cell), radius, paint.outlined(colour, 1.2));
        }
    }
}
