//! What the catalog needs from a game, beyond what the engine does.

use std::fmt::Display;

use census::{Failure, Trial};
use game_values::Analysis;
use solver_engine::{
    Game, Guided, Notation, Player,
    picture::Draw,
    text::{ParseError, player_named, quote},
};

use crate::{
    Error, Family, Format, Generator, Members, ReadOptions, Result, Search, Searcher, Solution,
    Source, format::decode,
};

/// Finds the canonical value of a position, for [`ListedGame::ANALYSE`].
pub type Analyse<G> =
    fn(&G, &<G as Game>::State, &mut Searcher<'_, G>) -> Result<Analysis<<G as Game>::Move>>;

/// A game that can be listed in a [`Catalog`](crate::Catalog), and so has every command. Only
/// `NAME`, `read` and `starting_at` are needed. `Display` writes the text that `read` reads.
#[allow(unused_variables, reason = "the names document the defaults")]
pub trait ListedGame: Guided + Notation + Draw + Display + Send + 'static {
    /// Its name, in lower case with hyphens. Journals are bound to it.
    const NAME: &str;
    /// The names that [`Notation::player_name`] gives, for use before there is an instance.
    const PLAYERS: [&str; 2] = ["first", "second"];
    /// Its file formats.
    const FORMATS: &[Format] = &[Format::new("text", &[])];
    /// How to choose the player to move, if [`ReadOptions::first`] applies. A census then has a
    /// column for each player.
    const WITH_FIRST: Option<fn(Self, Player) -> Self> = None;
    /// Whether `read` applies [`ReadOptions::k`]. Otherwise that option is refused.
    const TAKES_K: bool = false;
    /// The name of a census's one column, for a game without `WITH_FIRST`.
    const COLUMN: &str = "winner";
    /// How to find canonical values, in a game whose positions add up under normal play.
    const ANALYSE: Option<Analyse<Self>> = None;

    /// Reads an instance.
    ///
    /// # Errors
    ///
    /// If the source is not wholly one instance.
    fn read(source: &mut Source<'_>) -> Result<Self>;

    /// The instance that starts at `state`.
    ///
    /// # Errors
    ///
    /// If no instance does, as may be so once the game is over.
    fn starting_at(&self, state: &Self::State) -> Result<Self>;

    /// Its standard instances, for `pspace generate`.
    fn generators() -> Vec<Generator> {
        Vec::new()
    }

    /// The instances of a census `family`, or `None` if the game does not build that family. Every
    /// game has a census of files without this.
    ///
    /// # Errors
    ///
    /// If the family is too large, or the options do not suit it.
    fn members(family: &Family, options: &ReadOptions) -> Result<Option<Members<Self>>> {
        Ok(None)
    }

    /// Solves `state`. Override this to use another solver, or to add [`Solution::details`].
    ///
    /// # Errors
    ///
    /// If the winner is not found. A failure after that belongs in [`Solution::error`].
    fn solve(&self, state: &Self::State, searcher: &mut Searcher<'_, Self>) -> Result<Solution> {
        searcher.solve(state)
    }

    /// Fills one column of a census's row. `trial` already has the table and budget of `search`.
    ///
    /// # Errors
    ///
    /// If the budget runs out.
    fn record(&self, trial: &mut Trial<'_>, search: &Search) -> Result<(), Failure> {
        trial.record_winner(self)
    }

    /// The legal moves that are made at a [spot](solver_engine::picture::Spot) of the game's picture.
    /// Override this if there can be several, and give each a word that tells it from the others.
    fn moves_at_spot(&self, state: &Self::State, spot: &str) -> Vec<(Self::Move, String)> {
        self.read_move(state, spot).into_iter().map(|mv| (mv, spot.to_owned())).collect()
    }

    /// A position in Graphviz's language, with some moves marked.
    ///
    /// # Errors
    ///
    /// Unless the game is played on a graph.
    fn dot(&self, state: &Self::State, marked: &[Self::Move]) -> Result<String> {
        Err(Error::Usage(format!("DOT is for graphs; draw {} as .svg or .png", Self::NAME)))
    }
}

/// Reads the one instance in a file whose name has `extension`, and gives the reader's warnings.
pub(crate) fn read<G: ListedGame>(
    bytes: &[u8],
    extension: &str,
    options: &ReadOptions,
) -> Result<(G, Vec<String>)> {
    let format = Format::choose(G::FORMATS, options.format.as_deref(), extension)?;
    let mut source = Source::new(bytes, format, options);
    let mut game = match format.filter(|format| format.is_one_per_line()) {
        None => G::read(&mut source)?,
        Some(format) => {
            let text = decode(bytes);
            let (number, line) = format.only_line(&text)?;
            let game = G::read(&mut Source::new(line.as_bytes(), Some(format), options));
            game.map_err(|error| ParseError::at(number, error))?
        }
    };
    if let (Some(name), Some(with_first)) = (&options.first, G::WITH_FIRST) {
        game = with_first(game, player(G::PLAYERS, name).map_err(|e| e.context("--first"))?);
    }
    Ok((game, source.warnings))
}

/// The one of two players that `name` names, in any letter case.
pub(crate) fn player([first, second]: [&str; 2], name: &str) -> Result<Player> {
    player_named(name, [first, second])
        .ok_or_else(|| Error::Usage(format!("expected {first} or {second}, found {}", quote(name))))
}

/// Moves that are each legal in `state`.
pub(crate) fn read_moves<G: Notation>(
    game: &G,
    state: &G::State,
    moves: &[String],
) -> Result<Vec<G::Move>> {
    moves.iter().map(|mv| Ok(game.read_move(state, mv)?)).collect()
}
