//! Paintbucket.

use std::io::Cursor;

use anyhow::{Result, anyhow};
use image::{ImageFormat, ImageReader};
use paintbucket_core::{Graph, Grid, Paintbucket, Vertex};
use solver_engine::{
    Game,
    text::{ParseError, numbered_lines},
};

use super::{CliGame, GameName, Starters};
use crate::{
    commands::generate::size,
    input::{Input, decode},
};

type Reader = fn(&[u8]) -> Result<Paintbucket>;

const FORMATS: &[(&str, &[&str], Reader)] = &[
    ("text", &[], read_text),
    ("png", &["png"], |bytes| Ok(Paintbucket::new(read_png(bytes)?))),
    ("pbm", &["pbm", "pgm", "ppm", "pnm"], |bytes| Ok(Paintbucket::new(Grid::from_netpbm(bytes)?))),
    ("graph6", &GRAPH6, read_one_graph),
];

pub const GRAPH6: [&str; 4] = ["g6", "graph6", "s6", "sparse6"];

/// A line of graph6 or sparse6 without the header that `geng -h` puts before the first.
pub fn without_header(line: &str) -> &str {
    [">>graph6<<", ">>sparse6<<"]
        .iter()
        .find_map(|header| line.strip_prefix(header))
        .unwrap_or(line)
}

fn read_text(bytes: &[u8]) -> Result<Paintbucket> {
    Ok(decode(bytes).parse()?)
}

fn read_one_graph(bytes: &[u8]) -> Result<Paintbucket> {
    let text = decode(bytes);
    let mut lines = numbered_lines(&text)
        .map(|(number, line)| (number, without_header(line.trim())))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let graph = match (lines.next(), lines.next()) {
        (None, _) => Err(ParseError::new("the file holds no graph")),
        (Some((number, line)), None) => {
            Graph::from_graph6(line).map_err(|error| ParseError::at(number, error.cause()))
        }
        (_, Some((number, _))) => Err(ParseError::at(
            number,
            "the file holds more than one graph; `pspace census` solves them all",
        )),
    };
    Ok(Paintbucket::new(graph?))
}

fn read_png(bytes: &[u8]) -> Result<Grid> {
    let reader = || ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    // Their messages already hold their causes.
    let plainly = |error| anyhow!("the picture is damaged or cut short: {error}");
    let (columns, rows) = reader().into_dimensions().map_err(plainly)?;
    let (rows, columns) = (rows as usize, columns as usize);
    Grid::check_size(rows, columns)?;
    let picture = reader().decode().map_err(plainly)?.into_rgba16();
    Ok(Grid::from_rgba(rows, columns, |row, column| picture[(column as u32, row as u32)].0)?)
}

impl CliGame for Paintbucket {
    const NAME: GameName = GameName::Paintbucket;
    const TAKES_FIRST: bool = true;
    const STARTERS: Option<Starters<Self>> = Some((["black", "white"], Self::with_first));
    const FROM_BOARD: Option<fn(paintbucket_core::Board) -> Self> = Some(Self::new);

    fn load(input: &Input, bytes: &[u8]) -> Result<Self> {
        let game = input.format(FORMATS)?.unwrap_or(read_text)(bytes)?;
        Ok(input.first(&game)?.into_iter().fold(game, Self::with_first))
    }

    fn dot(&self, marked: &[Vertex]) -> Result<String> {
        Ok(self.to_dot(&self.start(), marked)?)
    }
}

#[derive(clap::Subcommand)]
pub enum Family {
    /// A Paintbucket checkerboard with a black corner
    Checkerboard {
        /// Rows and columns, such as 7x7
        #[arg(value_parser = size)]
        size: (usize, usize),
    },
    /// A Paintbucket checkerboard with pixels flipped at random
    Noisy {
        /// Rows and columns, such as 9x9
        #[arg(value_parser = size)]
        size: (usize, usize),
        /// The chance that a pixel is flipped; at 0.5 every grid is equally likely
        #[arg(long, default_value_t = 0.05, value_parser = probability)]
        noise: f64,
        /// The same seed gives the same board
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
}

fn probability(text: &str) -> Result<f64> {
    let chance = text.parse()?;
    anyhow::ensure!((0.0..=1.0).contains(&chance), "expected a number from 0 to 1");
    Ok(chance)
}

impl Family {
    pub fn generate(&self) -> Result<String> {
        let grid = match *self {
            Self::Checkerboard { size: (rows, columns) } => Grid::checkerboard(rows, columns),
            Self::Noisy { size: (rows, columns), noise, seed } => {
                Grid::noisy(rows, columns, noise, seed)
            }
        };
        Ok(grid?.to_string())
    }
}
