//! Paintbucket.

use std::io::Cursor;

use anyhow::{Result, anyhow};
use image::{ImageFormat, ImageReader};
use paintbucket_core::{Grid, Paintbucket, Vertex};
use solver_engine::Game;

use super::{CliGame, GameName, Starters};
use crate::{
    commands::generate::size,
    input::{Input, decode},
};

/// The picture format, or `None` for text.
const FORMATS: &[(&str, &[&str], Option<ImageFormat>)] = &[
    ("text", &[], None),
    ("png", &["png"], Some(ImageFormat::Png)),
    ("pbm", &["pbm", "pgm", "ppm", "pnm"], Some(ImageFormat::Pnm)),
];

fn read_picture(bytes: &[u8], format: ImageFormat) -> Result<Grid> {
    let reader = || ImageReader::with_format(Cursor::new(bytes), format);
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
        let game = match input.format(FORMATS)?.flatten() {
            Some(format) => Self::new(read_picture(bytes, format)?),
            None => decode(bytes)?.parse()?,
        };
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
