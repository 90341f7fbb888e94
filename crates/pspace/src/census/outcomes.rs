//! Sorts the rows of a census into the cells of a chart.

use census::{Chart, Row, Value};
use solver_engine::{Player, picture::Picture};

use crate::{Family, Result};

/// Reads the row and column of the chart from an instance's name.
type Place = fn(&str) -> Option<(&str, &str)>;

/// The outcomes of a census as a chart, by the two parameters of its family.
#[derive(Clone, Debug)]
pub struct Outcomes {
    chart: Chart,
    place: Place,
    columns: Vec<String>,
    /// The player who starts, for each column.
    starters: Vec<&'static str>,
    /// The symbol and meaning of each outcome class.
    legend: [(String, String); 5],
}

impl Outcomes {
    pub(super) fn new(
        family: &Family,
        players: [&'static str; 2],
        first: Player,
        columns: &[String],
    ) -> Option<Self> {
        let (mut chart, place): (_, Place) = match family {
            Family::Checkerboards(_) => {
                (Chart::new("rows", "columns"), |name| name.split_once('x'))
            }
            Family::Sizes(_) => (Chart::new("k", "size"), |name| {
                name.strip_prefix("n=")?.split_once(" k=").map(|(size, k)| (k, size))
            }),
            _ => return None,
        };
        let always = |name: &str| {
            (name.to_uppercase().chars().take(1).collect(), format!("{name} wins, whoever starts"))
        };
        let [first_wins, second_wins, unknown] =
            [("1", "the first player wins"), ("2", "the second player wins"), ("?", "not solved")]
                .map(|(symbol, meaning)| (symbol.to_owned(), meaning.to_owned()));
        let legend = [always(players[0]), always(players[1]), first_wins, second_wins, unknown];
        legend.iter().for_each(|(symbol, meaning)| chart.declare(symbol, meaning));
        let starters = players.into_iter().skip(first.index()).take(columns.len()).collect();
        Some(Self { chart, place, columns: columns.to_vec(), starters, legend })
    }

    /// Enters some rows.
    pub fn add(&mut self, rows: &[Row]) {
        for row in rows {
            let Some((down, across)) = (self.place)(row.instance()) else { continue };
            if let Some(Value::Number(value)) = row.value(0) {
                let meaning = format!("{} {value}", self.columns[0]);
                self.chart.set(down, across, &value.to_string(), &meaning);
                continue;
            }
            let starters = self.starters.iter().enumerate();
            let wins = starters.map(|(column, name)| Some(row.value(column)?.to_string() == *name));
            let [left, right, first, second, unknown] = &self.legend;
            let (symbol, meaning) = match wins.collect::<Option<Vec<_>>>().as_deref() {
                Some([true, false]) => left,
                Some([false, true]) => right,
                Some([true, ..]) => first,
                Some([false, ..]) => second,
                _ => unknown,
            };
            self.chart.set(down, across, symbol, meaning);
        }
    }

    /// The chart.
    ///
    /// # Errors
    ///
    /// If it is too large to draw.
    pub fn draw(&self) -> Result<Picture> {
        Ok(self.chart.draw()?)
    }
}
