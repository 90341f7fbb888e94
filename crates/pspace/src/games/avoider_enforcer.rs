//! Avoider-enforcer games.

use avoider_enforcer::AvoiderEnforcer;
use solver_engine::Player;

use crate::{Error, Format, Generator, ListedGame, Result, Size, Source, generator::written};

impl ListedGame for AvoiderEnforcer {
    const NAME: &str = "avoider-enforcer";
    const PLAYERS: [&str; 2] = ["avoider", "enforcer"];
    const FORMATS: &[Format] = &[
        Format::new("text", &[]),
        Format::new("sets", &[]),
        Format::new("hmetis", &[]),
        Format::new("pace", &[]),
        Format::new("hgr", &["hgr"]),
    ];
    const WITH_FIRST: Option<fn(Self, Player) -> Self> = Some(Self::with_first);

    fn read(source: &mut Source<'_>) -> Result<Self> {
        let read = match source.format {
            Some("sets") => Self::from_sets,
            Some("hmetis") => Self::from_hmetis,
            Some("pace") => Self::from_pace,
            Some("hgr") => Self::from_hgr,
            _ => str::parse,
        };
        Ok(read(&source.text())?)
    }

    fn starting_at(&self, state: &Self::State) -> Result<Self> {
        Self::starting_at(self, state).map_err(Error::instance)
    }

    fn generators() -> Vec<Generator> {
        let about = "Avoider-enforcer on the edges of a complete graph: avoid a triangle";
        let triangles =
            Generator::new("triangles", about, |a| written(Self::triangles(a.get("vertices")?)))
                .required::<usize>("vertices", "The number of vertices");

        let about = "Avoider-enforcer on the numbers from 1: avoid an arithmetic progression";
        let progressions = Generator::new("progressions", about, |a| {
            written(Self::progressions(a.get("count")?, a.get("terms")?))
        })
        .required::<usize>("count", "The largest number")
        .optional::<usize>("terms", "3", "The length of a progression");

        let about = "Avoider-enforcer on a noughts-and-crosses board: avoid a whole line";
        let lines = Generator::new("lines", about, |a| {
            written(Self::lines(a.get("side")?, a.get("dimensions")?))
        })
        .required::<usize>("side", "The number of cells along a side")
        .optional::<usize>("dimensions", "2", "2 for a square, 3 for a cube, and so on");

        let about = "Avoider-enforcer on a Hex board: avoid joining the top to the bottom";
        let mut reverse_hex = Generator::new("reverse-hex", about, |a| {
            let Size { rows, columns } = a.get("size")?;
            written(Self::reverse_hex(rows, columns))
        })
        .required::<Size>("size", "Rows and columns, such as 4x5");
        reverse_hex.alias = Some("rex");

        let hypergraph = Generator::new("hypergraph", "Avoider-enforcer with random sets", |a| {
            let sizes = a.get("smallest")?..=a.get("largest").or_else(|_| a.get("smallest"))?;
            written(Self::random(a.get("cells")?, a.get("sets")?, sizes, a.get("seed")?))
        })
        .required::<usize>("cells", "The number of cells")
        .required::<usize>("sets", "The number of sets")
        .optional::<usize>("smallest", "3", "The fewest cells in a set")
        .optional::<usize>("largest", None, "The most cells in a set [default: as --smallest]")
        .optional::<u64>("seed", "0", "The same seed gives the same game");

        vec![triangles, progressions, lines, reverse_hex, hypergraph]
    }
}
