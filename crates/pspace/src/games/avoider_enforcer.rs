//! Avoider-enforcer games.

use anyhow::Result;
use avoider_enforcer::AvoiderEnforcer;
use solver_engine::text::ParseError;

use super::{CliGame, GameName, Starters};
use crate::{
    commands::generate::size,
    input::{Input, decode},
};

type Reader = fn(&str) -> Result<AvoiderEnforcer, ParseError>;

const FORMATS: &[(&str, &[&str], Reader)] = &[
    ("text", &[], str::parse),
    ("sets", &[], AvoiderEnforcer::from_sets),
    ("hmetis", &[], AvoiderEnforcer::from_hmetis),
    ("pace", &[], AvoiderEnforcer::from_pace),
    ("hgr", &["hgr"], AvoiderEnforcer::from_hgr),
];

impl CliGame for AvoiderEnforcer {
    const NAME: GameName = GameName::AvoiderEnforcer;
    const TAKES_FIRST: bool = true;
    const STARTERS: Option<Starters<Self>> = Some((["avoider", "enforcer"], Self::with_first));

    fn load(input: &Input, bytes: &[u8]) -> Result<Self> {
        let read = input.format(FORMATS)?.unwrap_or(str::parse);
        let game = read(&decode(bytes))?;
        Ok(input.first(&game)?.into_iter().fold(game, Self::with_first))
    }
}

#[derive(clap::Subcommand)]
pub enum Family {
    /// Avoider-enforcer on the edges of a complete graph: avoid a triangle
    Triangles {
        /// The number of vertices
        vertices: usize,
    },
    /// Avoider-enforcer on the numbers from 1: avoid an arithmetic progression
    Progressions {
        /// The largest number
        count: usize,
        /// The length of a progression
        #[arg(long, default_value_t = 3)]
        terms: usize,
    },
    /// Avoider-enforcer on a noughts-and-crosses board: avoid a whole line
    Lines {
        /// The number of cells along a side
        side: usize,
        /// 2 for a square, 3 for a cube, and so on
        #[arg(long, default_value_t = 2)]
        dimensions: usize,
    },
    /// Avoider-enforcer on a Hex board: avoid joining the top to the bottom
    #[command(visible_alias = "rex")]
    ReverseHex {
        /// Rows and columns, such as 4x5
        #[arg(value_parser = size)]
        size: (usize, usize),
    },
    /// Avoider-enforcer with random sets
    Hypergraph {
        /// The number of cells
        cells: usize,
        /// The number of sets
        sets: usize,
        /// The fewest cells in a set
        #[arg(long, default_value_t = 3)]
        smallest: usize,
        /// The most cells in a set [default: as --smallest]
        #[arg(long)]
        largest: Option<usize>,
        /// The same seed gives the same game
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
}

impl Family {
    pub fn generate(&self) -> Result<String> {
        let game = match *self {
            Self::Triangles { vertices } => AvoiderEnforcer::triangles(vertices),
            Self::Progressions { count, terms } => AvoiderEnforcer::progressions(count, terms),
            Self::Lines { side, dimensions } => AvoiderEnforcer::lines(side, dimensions),
            Self::ReverseHex { size: (rows, columns) } => {
                AvoiderEnforcer::reverse_hex(rows, columns)
            }
            Self::Hypergraph { cells, sets, smallest, largest, seed } => {
                AvoiderEnforcer::random(cells, sets, smallest..=largest.unwrap_or(smallest), seed)
            }
        };
        Ok(game?.to_string())
    }
}
