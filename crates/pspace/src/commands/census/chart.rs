//! Sorts the rows of a census into the cells of a picture.

use anyhow::Result;
use census::{Chart, Row, Value};
use solver_engine::picture::Picture;

/// The two parameters of a family.
pub struct Axes {
    pub titles: [&'static str; 2],
    /// The row and column for an instance's name.
    pub place: fn(&str) -> Option<(&str, &str)>,
}

const BLACK: (&str, &str) = ("B", "black wins, whoever starts");
const WHITE: (&str, &str) = ("W", "white wins, whoever starts");
const FIRST: (&str, &str) = ("1", "the first player wins");
const SECOND: (&str, &str) = ("2", "the second player wins");
const UNKNOWN: (&str, &str) = ("?", "not solved");

pub struct Outcomes {
    axes: Axes,
    chart: Chart,
}

impl Outcomes {
    pub fn new(axes: Axes) -> Self {
        let mut chart = Chart::new(axes.titles[0], axes.titles[1]);
        for (symbol, meaning) in [BLACK, WHITE, FIRST, SECOND, UNKNOWN] {
            chart.declare(symbol, meaning);
        }
        Self { axes, chart }
    }

    pub fn add(&mut self, columns: &[String], rows: &[Row]) {
        for row in rows {
            let Some((down, across)) = (self.axes.place)(row.instance()) else { continue };
            if let Some(Value::Number(value)) = row.value(0) {
                let meaning = format!("{} {value}", columns[0]);
                self.chart.set(down, across, &value.to_string(), &meaning);
            } else {
                let (symbol, meaning) = outcome(columns, row);
                self.chart.set(down, across, symbol, meaning);
            }
        }
    }

    pub fn draw(&self) -> Result<Picture> {
        Ok(self.chart.draw()?)
    }
}

fn outcome(columns: &[String], row: &Row) -> (&'static str, &'static str) {
    let starter_wins = |(index, column): (usize, &String)| {
        let starter = column.strip_suffix("_first").unwrap_or("hero");
        row.value(index).map(|winner| winner.to_string() == starter)
    };
    match columns.iter().enumerate().map(starter_wins).collect::<Option<Vec<_>>>().as_deref() {
        Some([true] | [true, true]) => FIRST,
        Some([false] | [false, false]) => SECOND,
        Some([true, false]) => BLACK,
        Some([false, true]) => WHITE,
        _ => UNKNOWN,
    }
}
