//! A table of outcomes as a picture.

use solver_engine::{
    Error,
    picture::{Font, Paint, Picture, palette},
};

const CELL: f64 = 30.0;
const MARGIN: f64 = 12.0;
const LINE: f64 = 26.0;
const FONT: Font = Font::size(14.0);
/// The fill and the text colour of each kind of cell, in turn.
const STYLES: [(&str, &str); 7] = [
    (palette::INK, palette::PAPER),
    (palette::PAPER, palette::INK),
    (palette::MARK, palette::INK),
    (palette::BLUE, palette::PAPER),
    (palette::GREEN, palette::INK),
    (palette::RED, palette::INK),
    (palette::LIGHT, palette::INK),
];

#[derive(Clone, Debug)]
struct Axis {
    title: String,
    labels: Vec<String>,
    places: std::collections::BTreeMap<String, usize>,
}

impl Axis {
    fn new(title: &str) -> Self {
        Self { title: title.into(), labels: Vec::new(), places: Default::default() }
    }

    fn place(&mut self, label: &str) -> usize {
        *self.places.entry(label.into()).or_insert_with(|| {
            self.labels.push(label.into());
            self.labels.len() - 1
        })
    }

    fn widest(&self) -> f64 {
        self.labels.iter().map(|label| FONT.width(label)).fold(0.0, f64::max)
    }
}

/// A grid of outcomes by two parameters, such as a board's rows and columns.
///
/// Rows, columns and kinds of cell stand in the order they are first named. The first two kinds are
/// black and white; the legend leaves out kinds that no cell has.
///
/// ```
/// let mut chart = census::Chart::new("rows", "columns");
/// chart.set("2", "3", "1", "the first player wins");
/// assert!(chart.draw()?.to_svg().contains("the first player wins"));
/// # Ok::<(), solver_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Chart {
    rows: Axis,
    columns: Axis,
    /// Symbols and their meanings.
    kinds: Vec<(String, String)>,
    /// Row, column and kind.
    cells: Vec<[usize; 3]>,
}

impl Chart {
    /// An empty chart with these titles.
    pub fn new(rows: &str, columns: &str) -> Self {
        let (rows, columns) = (Axis::new(rows), Axis::new(columns));
        Self { rows, columns, kinds: Vec::new(), cells: Vec::new() }
    }

    /// Names a kind of cell before any has it, to fix its colour.
    pub fn declare(&mut self, symbol: &str, meaning: &str) {
        self.kind(symbol, meaning);
    }

    /// Shows a `symbol` of one or two characters in a cell, and its `meaning` in the legend.
    pub fn set(&mut self, row: &str, column: &str, symbol: &str, meaning: &str) {
        let cell = [self.rows.place(row), self.columns.place(column), self.kind(symbol, meaning)];
        self.cells.push(cell);
    }

    fn kind(&mut self, symbol: &str, meaning: &str) -> usize {
        let known = self.kinds.iter().position(|kind| kind.0 == symbol && kind.1 == meaning);
        known.unwrap_or_else(|| {
            self.kinds.push((symbol.into(), meaning.into()));
            self.kinds.len() - 1
        })
    }

    /// The picture.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if it has too many cells.
    pub fn draw(&self) -> Result<Picture, Error> {
        let (rows, columns) = (&self.rows, &self.columns);
        Picture::check_shapes(2 * self.cells.len() + rows.labels.len() + columns.labels.len())?;
        let is_used = |kind: &usize| self.cells.iter().any(|cell| cell[2] == *kind);
        let legend: Vec<_> = (0..self.kinds.len()).filter(is_used).collect();
        let cell = CELL.max(columns.widest() + 2.0);
        let left = 2.0 * MARGIN + rows.widest().max(FONT.width(&rows.title));
        let top = MARGIN + 2.0 * LINE;
        let bottom = top + CELL * rows.labels.len() as f64;
        let texts = legend.iter().map(|&kind| &self.kinds[kind].1).chain([&columns.title]);
        let widths = texts.map(|text| CELL + FONT.width(text));
        let width = widths.fold(cell * columns.labels.len() as f64, f64::max);
        let height = bottom + LINE * legend.len() as f64 + 2.0 * MARGIN;
        let mut picture = Picture::new(left + width + MARGIN, height);

        let (title, label) = (FONT.bold(), FONT.right_aligned());
        picture.text((left, top - 1.5 * LINE), &columns.title, title.left_aligned());
        picture.text((left - MARGIN, top - 0.5 * LINE), &rows.title, title.right_aligned());
        for (place, text) in columns.labels.iter().enumerate() {
            picture.text((left + cell * (place as f64 + 0.5), top - 0.5 * LINE), text, FONT);
        }
        for (place, text) in rows.labels.iter().enumerate() {
            picture.text((left - MARGIN, top + CELL * (place as f64 + 0.5)), text, label);
        }
        for &[row, column, kind] in &self.cells {
            let corner = (left + cell * column as f64, top + CELL * row as f64);
            self.draw_cell(&mut picture, corner, (cell, CELL), kind);
        }
        for (line, &kind) in legend.iter().enumerate() {
            let (y, side) = (bottom + MARGIN + LINE * line as f64, LINE - 4.0);
            self.draw_cell(&mut picture, (left, y), (side, side), kind);
            picture.text((left + CELL, y + side / 2.0), &self.kinds[kind].1, FONT.left_aligned());
        }
        Ok(picture)
    }

    fn draw_cell(&self, picture: &mut Picture, (x, y): (f64, f64), size: (f64, f64), kind: usize) {
        let (fill, ink) = STYLES[kind % STYLES.len()];
        picture.rectangle((x, y), size, 0.0, Paint::fill(fill).outlined(palette::GREY, 1.0));
        picture.text((x + size.0 / 2.0, y + size.1 / 2.0), &self.kinds[kind].0, FONT.colour(ink));
    }
}
