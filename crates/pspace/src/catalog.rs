//! Games, generators and reductions by name.

#[cfg(feature = "files")]
use std::path::Path;

use solver_engine::text::quote;

#[cfg(feature = "files")]
use crate::{Census, CensusOptions, Family, Search, census, files};
use crate::{
    Error, Format, Generator, ListedGame, ListedReduction, Position, ReadOptions, Reducer, Result,
    game, misere::Reversed,
};

/// A list of games and reductions, found by name. [`Catalog::standard`] has the built-in ones, and
/// the default is empty.
///
/// # Examples
///
/// ```
/// let catalog = pspace::Catalog::standard();
/// let board = catalog.generate("checkerboard", &[("size", "2x2")])?;
/// let mut options = pspace::ReadOptions::default();
/// options.first = Some("white".into());
/// assert_eq!(catalog.read("paintbucket", board, &options)?.to_move(), Some("white"));
/// # Ok::<(), pspace::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Catalog {
    games: Vec<Entry>,
    generators: Vec<Generator>,
    reducers: Vec<Reducer>,
}

/// A [`ListedGame`] without its type.
#[derive(Clone, Debug)]
struct Entry {
    name: &'static str,
    formats: &'static [Format],
    takes_first: bool,
    takes_k: bool,
    read: fn(&[u8], &str, &ReadOptions) -> Result<Position>,
    #[cfg(feature = "files")]
    has_family: fn(&Family) -> bool,
    #[cfg(feature = "files")]
    census: fn(&Family, &CensusOptions, &Search) -> Result<Census>,
}

fn position<G: ListedGame>(
    bytes: &[u8],
    extension: &str,
    options: &ReadOptions,
) -> Result<Position> {
    let (game, warnings) = game::read::<G>(bytes, extension, options)?;
    Ok(Position { warnings, ..Position::new(game) })
}

impl Catalog {
    /// Adds a game, with its generators.
    pub fn with_game<G: ListedGame>(mut self) -> Self {
        self.generators
            .extend(G::generators().into_iter().map(|g| Generator { game: G::NAME, ..g }));
        self.games.push(Entry {
            name: G::NAME,
            formats: G::FORMATS,
            takes_first: G::WITH_FIRST.is_some(),
            takes_k: G::TAKES_K,
            read: |bytes, extension, options| match options.misere {
                false => position::<G>(bytes, extension, options),
                true => position::<Reversed<G>>(bytes, extension, options),
            },
            #[cfg(feature = "files")]
            has_family: census::has_family::<G>,
            #[cfg(feature = "files")]
            census: |family, options, search| match options.read.misere {
                false => Census::new::<G>(family, options, search),
                true => Census::new::<Reversed<G>>(family, options, search),
            },
        });
        self
    }

    /// Adds a reduction.
    pub fn with_reduction<R: ListedReduction>(mut self) -> Self {
        self.reducers.push(Reducer::of::<R>());
        self
    }

    /// The name and the file formats of each game.
    pub fn games(&self) -> impl Iterator<Item = (&'static str, &'static [Format])> {
        self.games.iter().map(|game| (game.name, game.formats))
    }

    /// The generators of all games.
    pub fn generators(&self) -> &[Generator] {
        &self.generators
    }

    /// All reductions.
    pub fn reducers(&self) -> &[Reducer] {
        &self.reducers
    }

    /// Reads a position of `game` from the bytes of a file.
    ///
    /// # Errors
    ///
    /// If there is no such game, an option does not suit it, or the bytes are no position of it.
    pub fn read(
        &self,
        game: &str,
        bytes: impl AsRef<[u8]>,
        options: &ReadOptions,
    ) -> Result<Position> {
        self.parse(self.entry(game, options)?, bytes.as_ref(), "", options)
    }

    /// The text of a standard instance, given the values of the [generator](Generator)'s parameters.
    ///
    /// # Errors
    ///
    /// If a name is unknown, a value is bad or missing, or the instance would be too large.
    pub fn generate(&self, name: &str, arguments: &[(&str, &str)]) -> Result<String> {
        self.generator(name)?.run(arguments)
    }

    /// The generator that has this name or alias.
    ///
    /// # Errors
    ///
    /// If there is none. The message lists those that there are.
    pub fn generator(&self, name: &str) -> Result<&Generator> {
        let generator = self.generators.iter().find(|g| g.name == name || g.alias == Some(name));
        generator.ok_or_else(|| unknown("generator", name, self.generators.iter().map(|g| g.name)))
    }

    /// The reduction from one game to another.
    ///
    /// # Errors
    ///
    /// If there is none. The message lists those that there are.
    pub fn reducer(&self, from: &str, to: &str) -> Result<Reducer> {
        let found = self.reducers.iter().find(|reducer| (reducer.from, reducer.to) == (from, to));
        found.copied().ok_or_else(|| {
            let known = self.reducers.chunk_by(|a, b| a.from == b.from);
            let known = known
                .map(|same| format!("{} to {}", same[0].from, list(same.iter().map(|r| r.to))));
            let known = Vec::from_iter(known).join(", and ").replacen(" to ", " reduces to ", 1);
            Error::Usage(format!("there is no reduction from {from} to {to}: {known}"))
        })
    }

    /// The game called `name`, if `options` apply to it.
    fn entry(&self, name: &str, options: &ReadOptions) -> Result<&Entry> {
        let game = self.games.iter().find(|game| game.name == name);
        let game = game.ok_or_else(|| unknown("game", name, self.games.iter().map(|g| g.name)))?;
        let message = format_args!("--first does not apply to {name}");
        Error::unless(options.first.is_none() || game.takes_first, message)?;
        self.require(game, "k", |game| options.k.is_none() || game.takes_k)?;
        Ok(game)
    }

    /// Refuses an `option` unless the game `takes` it, and then names the games that do.
    fn require(&self, game: &Entry, option: &str, takes: impl Fn(&Entry) -> bool) -> Result<()> {
        let takers = self.games.iter().filter(|game| takes(game)).map(|game| game.name);
        let refusal = || Error::Usage(format!("--{option} applies only to {}", list(takers)));
        takes(game).then_some(()).ok_or_else(refusal)
    }

    fn parse(
        &self,
        game: &Entry,
        bytes: &[u8],
        extension: &str,
        options: &ReadOptions,
    ) -> Result<Position> {
        /// Only a small file is worth reading again for a better message.
        const MAX_BYTES: usize = 4 << 20;
        (game.read)(bytes, extension, options).map_err(|error| {
            let reads = |game: &&Entry| {
                bytes.len() <= MAX_BYTES && (game.read)(bytes, "", &ReadOptions::default()).is_ok()
            };
            match self.games.iter().find(reads).filter(|_| !reads(&game)) {
                Some(&Entry { name: reads_as, .. }) => {
                    Error::OtherGame { cause: Box::new(error), game: game.name, reads_as }
                }
                None => error,
            }
        })
    }
}

#[cfg(feature = "files")]
impl Catalog {
    /// Reads a position from a file, which may be [compressed](files::read). Its extension chooses
    /// the format, unless the options do.
    ///
    /// # Errors
    ///
    /// As for [`Catalog::read`], or if the file cannot be read. The message names the file.
    pub fn load(&self, game: &str, path: &Path, options: &ReadOptions) -> Result<Position> {
        let parse = |game| self.parse(game, &files::read(path)?, &files::extension(path), options);
        self.entry(game, options).and_then(parse).map_err(|error| error.context(files::name(path)))
    }

    /// Checks that a position's text would [load](Catalog::load) from a file of this name.
    ///
    /// # Errors
    ///
    /// If the extension is that of another format.
    pub fn check_text_name(&self, path: &Path) -> Result<()> {
        let extension = files::extension(path);
        let mut formats = self.games.iter().flat_map(|game| game.formats);
        Error::unless(
            formats
                .all(|format| format.name == "text" || !format.extensions.contains(&&*extension)),
            format_args!(
                "the position is written as text, not as .{extension}; name the file .txt, or draw it with `pspace render`"
            ),
        )
    }

    /// Prepares a census of `game`. Nothing is solved or written yet.
    ///
    /// # Errors
    ///
    /// If there is no such game, the family or an option does not suit it, or a file is missing.
    pub fn census(
        &self,
        game: &str,
        family: &Family,
        options: &CensusOptions,
        search: &Search,
    ) -> Result<Census> {
        let game = self.entry(game, &options.read)?;
        self.require(game, census::option_of(family), |game| (game.has_family)(family))?;
        (game.census)(family, options, search)
    }
}

fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    Error::Usage(format!("there is no {what} {}, only {}", quote(name), list(known)))
}

/// `a, b and c`.
fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    match &Vec::from_iter(names)[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}
