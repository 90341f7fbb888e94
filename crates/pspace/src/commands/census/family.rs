//! The instances of a census.

use std::{
    fs,
    io::{self, BufRead, BufReader},
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use atropos::{Atropos, Reach};
use census::Instance;
use paintbucket_core::{Colour, Graph, Grid};

use super::chart::Axes;
use crate::{
    commands::generate::size,
    games::{
        CliGame, GameName,
        paintbucket::{GRAPH6, without_header},
    },
    input::{self, Input, InputOptions},
    journal::JournalOptions,
};

/// Every grid of more pixels would take years.
const MAX_PIXELS_OF_EVERY_GRID: usize = 48;
/// A grid's name spells it out.
const MAX_PIXELS_OF_A_RANDOM_GRID: usize = 1 << 20;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("instances").required(true))]
pub struct Family {
    /// Files, or folders of files, with one instance each; with --graph6 also `-`
    #[arg(value_name = "PATH", group = "instances")]
    pub paths: Vec<PathBuf>,
    /// The files have a graph on each line, with the side of vertex 0 black; the default for .g6
    #[arg(long, requires = "paths")]
    graph6: bool,
    /// Every checkerboard up to this size, such as 6x8
    #[arg(long, value_name = "SIZE", value_parser = size, group = "instances")]
    checkerboards: Option<(usize, usize)>,
    /// Every grid of this size, such as 4x4
    #[arg(long, value_name = "SIZE", value_parser = size, group = "instances")]
    grids: Option<(usize, usize)>,
    /// With --grids: only this many, drawn at random
    #[arg(long, value_name = "N", requires = "grids")]
    random: Option<u64>,
    /// The same seed gives the same random grids
    #[arg(long, default_value_t = 0, requires = "random")]
    seed: u64,
    /// Empty Atropos boards of these sizes, such as 3-7, for each reach in a list like `--k 1,2,inf`
    #[arg(long, value_name = "FROM-TO", value_parser = sizes, group = "instances")]
    sizes: Option<RangeInclusive<u32>>,
}

fn sizes(text: &str) -> Result<RangeInclusive<u32>> {
    let (from, to) = text.split_once('-').or(text.split_once("..")).unwrap_or((text, text));
    let number = |text: &str| text.trim().parse().context("expected sizes such as 3-7");
    let range = number(from)?..=number(to)?;
    ensure!(!range.is_empty(), "expected the smaller size first");
    Ok(range)
}

/// What a worker makes a game of. Making it is left to the worker, since other shards skip it.
pub enum Item {
    Checkerboard(usize, usize),
    Grid(Grid),
    Graph6(String),
    EmptyAtropos(u32, Reach),
    /// With its bytes, if they have been read and kept.
    File(PathBuf, Option<Vec<u8>>),
}

impl Item {
    pub fn load<G: CliGame>(&self, options: &InputOptions) -> Result<G> {
        let board = match self {
            Self::Checkerboard(rows, columns) => Grid::checkerboard(*rows, *columns)?.into(),
            Self::Grid(grid) => grid.clone().into(),
            Self::Graph6(line) => Graph::from_graph6(line)?.into(),
            Self::EmptyAtropos(size, reach) => {
                let text = Atropos::new(atropos::Board::standard(*size)?, *reach).to_string();
                let input = Input { file: PathBuf::new(), options: InputOptions::default() };
                return G::load(&input, text.as_bytes());
            }
            Self::File(file, bytes) => {
                let input = Input { file: file.clone(), options: options.clone() };
                return match bytes {
                    Some(bytes) => G::load(&input, bytes),
                    None => G::load(&input, &input::read(file)?),
                };
            }
        };
        Ok(G::FROM_BOARD.context("this game is not played on grids or graphs")?(board))
    }
}

type Instances = Box<dyn Iterator<Item = io::Result<Instance<Item>>> + Send>;

impl Family {
    /// What tells journals apart, beyond the instances themselves.
    pub fn describe(&self) -> String {
        match (self.checkerboards, self.grids, self.random, &self.sizes) {
            (Some((rows, columns)), ..) => format!("checkerboards {rows}x{columns}"),
            (_, Some((rows, columns)), None, _) => format!("grids {rows}x{columns}"),
            (_, Some((rows, columns)), ..) => format!("grids {rows}x{columns} seed {}", self.seed),
            (.., Some(sizes)) => format!("sizes {}-{}", sizes.start(), sizes.end()),
            _ => "files".to_owned(),
        }
    }

    /// How to read a place in a table from an instance's name, if the family has two parameters.
    pub fn axes(&self) -> Option<Axes> {
        if self.checkerboards.is_some() {
            Some(Axes { titles: ["rows", "columns"], place: |name| name.split_once('x') })
        } else {
            let place: fn(&str) -> Option<(&str, &str)> =
                |name| name.strip_prefix("n=")?.split_once(" k=").map(|(size, k)| (k, size));
            self.sizes.as_ref().map(|_| Axes { titles: ["k", "size"], place })
        }
    }

    pub fn instances<G: CliGame>(
        &self,
        options: &InputOptions,
        journal: &JournalOptions,
    ) -> Result<Instances> {
        let is_atropos = G::NAME == GameName::Atropos;
        ensure!(is_atropos || options.k.is_none(), "--k applies only to atropos");
        ensure!(is_atropos || self.sizes.is_none(), "--sizes applies only to atropos");
        ensure!(
            G::FROM_BOARD.is_some()
                || !(self.graph6 || self.checkerboards.or(self.grids).is_some()),
            "--checkerboards, --grids and --graph6 apply only to paintbucket and flag-coloring"
        );
        if let Some(size) = self.checkerboards {
            checkerboards(size)
        } else if let Some(size) = self.grids {
            self.random.map_or_else(|| every_grid(size), |n| random_grids(size, n, self.seed))
        } else if let Some(sizes) = &self.sizes {
            empty_boards(sizes.clone(), options.k.as_deref().unwrap_or("1"))
        } else {
            if let Some(k) = &options.k {
                k.parse::<Reach>().context("--k takes a list only with --sizes")?;
            }
            self.files(journal)
        }
    }

    fn files(&self, journal: &JournalOptions) -> Result<Instances> {
        let (mut files, own) = (Vec::new(), journal.journal.as_deref());
        for path in &self.paths {
            ensure!(
                self.graph6 || !input::is_standard(path),
                "a census reads standard input only with --graph6"
            );
            files.extend(crate::files::list(path, own).with_context(|| input::name(path))?);
        }
        let keeps_header = own.is_some_and(names_a_header);
        let (graph6, is_journalled) = (self.graph6, journal.is_used());
        Ok(Box::new(files.into_iter().flat_map(move |file| -> Instances {
            if graph6 || GRAPH6.contains(&input::extension(&file).as_str()) {
                graphs(&file, keeps_header)
            } else {
                Box::new([Ok(whole_file(file, is_journalled))].into_iter())
            }
        })))
    }
}

/// Whether a journal of release 0.1 has a graph6 header in the name of a row.
fn names_a_header(journal: &Path) -> bool {
    let lines = journal.is_file().then(|| fs::File::open(journal).ok()).flatten();
    let mut lines =
        lines.into_iter().flat_map(|file| BufReader::new(file).lines().map_while(Result::ok));
    lines.any(|line| line.contains(r#""instance":">>graph6<<"#))
}

fn whole_file(file: PathBuf, is_journalled: bool) -> Instance<Item> {
    let name = input::name(&file);
    match is_journalled.then(|| input::read(&file)) {
        None => Instance::new(name, Item::File(file, None)),
        Some(Ok(bytes)) => {
            // Many instances may be waiting, so a large one is read again, unless it came by a pipe.
            let is_kept = bytes.len() <= 1 << 16 || !file.is_file();
            let instance = Instance::new(name, ()).with_content(&bytes);
            instance.map(|()| Item::File(file, is_kept.then_some(bytes)))
        }
        Some(Err(error)) => Instance::bad(name, error),
    }
}

fn graphs(file: &Path, keeps_header: bool) -> Instances {
    let name = input::name(file);
    let named = move |error: io::Error| io::Error::new(error.kind(), format!("{name}: {error}"));
    match input::stream(file) {
        Ok(stream) => Box::new(
            census::lines(BufReader::new(stream))
                .filter(|line| {
                    !line.as_ref().is_ok_and(|line| without_header(line.name()).is_empty())
                })
                .map(move |line| {
                    let line = line.map_err(&named)?;
                    let bare = without_header(line.name());
                    if keeps_header || bare == line.name() {
                        return Ok(line.map(Item::Graph6));
                    }
                    Ok(Instance::new(bare, Item::Graph6(bare.to_owned())))
                }),
        ),
        Err(error) => Box::new([Err(named(error))].into_iter()),
    }
}

/// A board and its transpose are the same game, so only the wider is listed.
fn checkerboards((rows, columns): (usize, usize)) -> Result<Instances> {
    Grid::check_size(rows, columns)?;
    let (rows, columns) = (rows.min(columns), rows.max(columns));
    let board = |r, c| Ok(Instance::new(format!("{r}x{c}"), Item::Checkerboard(r, c)));
    Ok(Box::new((1..=rows).flat_map(move |r| (r..=columns).map(move |c| board(r, c)))))
}

fn every_grid((rows, columns): (usize, usize)) -> Result<Instances> {
    let pixels = Grid::check_size(rows, columns)?;
    if pixels > MAX_PIXELS_OF_EVERY_GRID {
        bail!("there are 2^{pixels} grids of that size; take a sample with --random");
    }
    Ok(Box::new((0..1_u64 << pixels).map(move |bits| {
        let is_black = |pixel| bits >> (pixels - 1 - pixel) & 1 == 0;
        named(Grid::from_fn(rows, columns, |r, c| Colour::black_if(is_black(r * columns + c))))
    })))
}

fn random_grids((rows, columns): (usize, usize), count: u64, seed: u64) -> Result<Instances> {
    ensure!(
        Grid::check_size(rows, columns)? <= MAX_PIXELS_OF_A_RANDOM_GRID,
        "a random grid of a census may have at most {MAX_PIXELS_OF_A_RANDOM_GRID} pixels"
    );
    let mut rng = fastrand::Rng::with_seed(seed);
    Ok(Box::new((0..count).map(move |_| named(Grid::noisy(rows, columns, 0.5, rng.u64(..))))))
}

/// A grid is named by its rows, such as `BWB/WWB`.
fn named(grid: Result<Grid, paintbucket_core::Error>) -> io::Result<Instance<Item>> {
    let grid = grid.map_err(io::Error::other)?;
    Ok(Instance::new(grid.to_string().trim_end().replace('\n', "/"), Item::Grid(grid)))
}

fn empty_boards(sizes: RangeInclusive<u32>, list: &str) -> Result<Instances> {
    let reaches = solver_engine::text::tokens(list).map(str::parse);
    let reaches: Vec<Reach> = reaches.collect::<Result<_, _>>().context("--k")?;
    ensure!(!reaches.is_empty(), "--k: expected a list such as 1,2,inf");
    let board = |size, k| Ok(Instance::new(format!("n={size} k={k}"), Item::EmptyAtropos(size, k)));
    Ok(Box::new(
        sizes.flat_map(move |size| reaches.clone().into_iter().map(move |k| board(size, k))),
    ))
}
