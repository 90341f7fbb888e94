//! Paintbucket.

use paintbucket_core::{Graph, Grid, Paintbucket, Vertex};
use solver_engine::Player;

use super::boards;
use crate::{
    Analyse, Error, Family, Format, Generator, ListedGame, Members, ReadOptions, Result, Size,
    Source, generator::written,
};

impl ListedGame for Paintbucket {
    const NAME: &str = "paintbucket";
    const PLAYERS: [&str; 2] = ["black", "white"];
    const FORMATS: &[Format] = boards::FORMATS;
    const WITH_FIRST: Option<fn(Self, Player) -> Self> = Some(Self::with_first);
    const ANALYSE: Option<Analyse<Self>> = Some(|game, position, searcher| {
        searcher.calculate(|calculator| game.analyse(position, calculator))
    });

    fn read(source: &mut Source<'_>) -> Result<Self> {
        Ok(match source.format {
            #[cfg(feature = "png")]
            Some("png") => Self::new(boards::read_png(source.bytes, |rows, columns, at| {
                Grid::from_rgba(rows, columns, at)
            })?),
            Some("pbm") => Self::new(Grid::from_netpbm(source.bytes)?),
            Some("graph6") => Self::new(Graph::from_graph6(&source.text())?),
            _ => source.text().parse()?,
        })
    }

    fn starting_at(&self, state: &Self::State) -> Result<Self> {
        Self::starting_at(self, state).map_err(Error::instance)
    }

    fn generators() -> Vec<Generator> {
        vec![
            Generator::new("checkerboard", "A Paintbucket checkerboard with a black corner", |a| {
                let Size { rows, columns } = a.get("size")?;
                written(Grid::checkerboard(rows, columns))
            })
            .required::<Size>("size", "Rows and columns, such as 7x7"),
            Generator::new(
                "noisy",
                "A Paintbucket checkerboard with pixels flipped at random",
                |a| {
                    let (Size { rows, columns }, noise) = (a.get("size")?, a.get("noise")?);
                    Error::unless(
                        (0.0..=1.0).contains(&noise),
                        "--noise: expected a number from 0 to 1",
                    )?;
                    written(Grid::noisy(rows, columns, noise, a.get("seed")?))
                },
            )
            .required::<Size>("size", "Rows and columns, such as 9x9")
            .optional::<f64>(
                "noise",
                "0.05",
                "The chance that a pixel is flipped; at 0.5 every grid is equally likely",
            )
            .optional::<u64>("seed", "0", "The same seed gives the same board"),
        ]
    }

    fn members(family: &Family, _: &ReadOptions) -> Result<Option<Members<Self>>> {
        boards::members(family, Self::new)
    }

    fn dot(&self, state: &Self::State, marked: &[Vertex]) -> Result<String> {
        Ok(self.to_dot(state, marked)?)
    }
}
