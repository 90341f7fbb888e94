//! `pspace render`.

use std::path::PathBuf;

use pspace::{Catalog, Error, PictureFormat, Result, files};

use crate::arguments::{Input, ReduceArgs, SearchArgs};

#[derive(clap::Args)]
pub struct Render {
    /// The file's game
    game: String,
    #[command(flatten)]
    input: Input,
    /// The picture: .svg, .png, or .dot for a graph
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Reduce to this game, and label the parts as in the proof
    #[arg(long = "as", value_name = "TO")]
    target: Option<String>,
    /// Solve the position, and mark every winning move
    #[arg(long, visible_alias = "winning-moves")]
    all_moves: bool,
    /// Solve the position, and draw a line of best play as a strip of frames
    #[arg(long, conflicts_with = "all_moves")]
    line: bool,
    #[command(flatten)]
    reduction: ReduceArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Render {
    pub fn run(&self, catalog: &Catalog) -> Result<()> {
        let [output] = files::check(&[&self.input.file], [Some(&self.output)], None)?;
        let extension = files::extension(&self.output);
        let format = PictureFormat::from_extension(&extension);
        let is_dot = matches!(extension.as_str(), "dot" | "gv");
        Error::unless(is_dot || format.is_some(), "the output must end in .svg, .png or .dot")?;
        Error::unless(!(is_dot && self.line), "a line of play is drawn as .svg or .png")?;

        let bytes = if let Some(to) = &self.target {
            let reduced = self.input.reduce(catalog, &self.game, to, &self.reduction)?;
            self.search.watch(|search| {
                let winning = || reduced.target().winning_moves(search);
                let marked = self.all_moves.then(winning).transpose()?.unwrap_or_default();
                match format {
                    Some(format) if self.line => format.encode(&reduced.draw_line(search)?),
                    Some(format) => format.encode(&reduced.draw_marked(&marked)?),
                    None => Ok(reduced.target().dot(&marked)?.into()),
                }
            })?
        } else {
            let position = self.input.load(catalog, &self.game)?;
            let moves = self.search.watch(|search| match (self.line, self.all_moves) {
                (true, _) => position.best_line(search),
                (_, true) => position.winning_moves(search),
                _ => Ok(Vec::new()),
            })?;
            match format {
                Some(format) if self.line => format.encode(&position.draw_line(&moves)?)?,
                Some(format) => format.encode(&position.draw(&moves)?)?,
                None => position.dot(&moves)?.into(),
            }
        };
        Ok(output.unwrap_or_default().save(bytes)?)
    }
}
