//! A position of any game.

mod erased;
mod paint;
#[cfg(feature = "files")]
mod proof_file;
mod solve;

use std::{
    fmt,
    hash::{Hash, Hasher},
    io::{BufReader, Read, Write},
    ops::Deref,
    sync::Arc,
};

use solver_engine::{Budget, Certificate, TooLarge, picture::Picture};

use crate::{
    ListedGame, MoveWinner, Result, Search, Solution, SolveOptions, Verification, format::decode,
    game,
};
use erased::AnyPosition;

/// A position of any game. It never changes, is cheap to clone, and displays as a diagram for a
/// terminal. Moves and players are spelled as on the command line.
///
/// Whatever is stored or built from a position (its text, a certificate, a journal, a reduction) is
/// of the instance that [starts there](Position::as_start). Positions are equal if those instances
/// are, and the players have the same names.
///
/// # Examples
///
/// ```
/// let start = pspace::read("paintbucket", "BWB\nWBW")?;
/// let solution = start.solve(&pspace::Search::default())?;
/// assert_eq!(solution.winner, "black");
///
/// let next = start.play(&solution.best_move.unwrap())?;
/// assert_eq!(next.to_move(), Some("white"));
/// assert!(next.draw(&next.moves())?.to_svg().contains("<svg"));
/// # Ok::<(), pspace::Error>(())
/// ```
#[derive(Clone)]
pub struct Position {
    pub(crate) erased: Arc<dyn AnyPosition>,
    pub(crate) warnings: Vec<String>,
}

impl Position {
    /// The start of an instance that was built in Rust.
    pub fn new(game: impl ListedGame) -> Self {
        Self::shared(Box::new(game))
    }

    pub(crate) fn shared(game: impl Deref<Target: ListedGame> + Send + Sync + 'static) -> Self {
        Self::of(erased::start_of(Arc::new(game)))
    }

    fn of(erased: Arc<dyn AnyPosition>) -> Self {
        Self { erased, warnings: Vec::new() }
    }

    /// The name of its game.
    pub fn game(&self) -> &'static str {
        self.erased.game()
    }

    /// The instance that it is a position of, if that is a `G`. Moves since its start are not in it.
    pub fn instance<G: ListedGame>(&self) -> Option<&G> {
        self.erased.instance().downcast_ref()
    }

    /// What was odd about the text that it was read from. None of it can change the winner.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The names of the two players.
    pub fn players(&self) -> [&'static str; 2] {
        self.erased.players()
    }

    /// The player that `name` names, in any letter case.
    ///
    /// # Errors
    ///
    /// If the game has no such player.
    pub fn player(&self, name: &str) -> Result<&'static str> {
        let players = self.erased.players();
        Ok(players[game::player(players, name)?.index()])
    }

    /// The player to move; `None` once the game is over.
    pub fn to_move(&self) -> Option<&'static str> {
        self.erased.to_move()
    }

    /// Who has won, or `draw`; `None` while play goes on.
    pub fn winner(&self) -> Option<&'static str> {
        self.erased.winner()
    }

    /// The legal moves.
    pub fn moves(&self) -> Vec<String> {
        self.erased.moves()
    }

    /// The position after a move.
    ///
    /// # Errors
    ///
    /// If the move is not legal.
    pub fn play(&self, mv: &str) -> Result<Self> {
        Ok(self.play_and_spell(mv)?.1)
    }

    /// Also gives the move as [`Position::moves`] spells it.
    pub(crate) fn play_and_spell(&self, mv: &str) -> Result<(String, Self)> {
        self.erased.play(mv).map(|(mv, next)| (mv, Self::of(next)))
    }

    /// Finds the winner, and a winning move if the player to move has one.
    ///
    /// # Errors
    ///
    /// [`Error::Unsolved`](crate::Error::Unsolved) if the budget runs out. A winner is never guessed.
    pub fn solve(&self, search: &Search) -> Result<Solution> {
        self.solve_with(&SolveOptions::default(), search)
    }

    /// Also finds what `options` ask for, within the same budget.
    ///
    /// # Errors
    ///
    /// If the winner is not found, or the journal is refused. A failure after the winner is found
    /// is in [`Solution::error`].
    ///
    /// # Examples
    ///
    /// ```
    /// let position = pspace::read("qbf", "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0")?;
    /// let mut options = pspace::SolveOptions::default();
    /// options.certificate = true;
    /// let proof = position.solve_with(&options, &Default::default())?.certificate.unwrap();
    /// assert_eq!(position.verify(proof.as_str())?, "exists");
    /// # Ok::<(), pspace::Error>(())
    /// ```
    pub fn solve_with(&self, options: &SolveOptions, search: &Search) -> Result<Solution> {
        if options.certificate || options.journal.is_some() {
            self.solve_as_start(options, search, None)
        } else {
            self.erased.solve(options, search, None)
        }
    }

    /// What is stored is of an instance's start. The answer has this position's names all the same.
    fn solve_as_start(
        &self,
        options: &SolveOptions,
        search: &Search,
        out: Option<&mut dyn Write>,
    ) -> Result<Solution> {
        let start = self.as_start()?;
        let (mut solution, own) =
            (start.erased.solve(options, search, out)?, self.names_of(&start));
        (solution.winner, solution.to_move) = (own(solution.winner), solution.to_move.map(&own));
        solution.moves.iter_mut().flatten().for_each(|after| after.winner = own(after.winner));
        Ok(solution)
    }

    /// Turns the name of a player or an outcome in `start`, which is this position
    /// [as a start](Position::as_start), into the name that it has here.
    pub fn names_of(&self, start: &Self) -> impl Fn(&'static str) -> &'static str + use<> {
        let [first, second] = self.players();
        let same = self.to_move().zip(start.to_move()).or(self.winner().zip(start.winner()));
        let are_exchanged = same.is_some_and(|(here, there)| here != there);
        move |name| match name {
            _ if are_exchanged && name == first => second,
            _ if are_exchanged && name == second => first,
            _ => name,
        }
    }

    /// Like [`Position::solve_with`], and writes a certificate of any length to `out` as it is found.
    /// That is whole if the solution has a [size](Solution::certificate_size).
    ///
    /// # Errors
    ///
    /// As for [`Position::solve_with`].
    ///
    /// # Examples
    ///
    /// ```
    /// let (position, mut proof) = (pspace::read("paintbucket", "BWB\nWBW")?, Vec::new());
    /// position.solve_and_certify(&Default::default(), &Default::default(), &mut proof)?;
    /// let verified = position.verify_stream(&proof[..], &Default::default())?;
    /// assert!(verified.winner == Some("black") && verified.lemmas.contains(&"leaves"));
    /// # Ok::<(), pspace::Error>(())
    /// ```
    pub fn solve_and_certify(
        &self,
        options: &SolveOptions,
        search: &Search,
        mut out: impl Write,
    ) -> Result<Solution> {
        let options = SolveOptions { certificate: true, ..options.clone() };
        self.solve_as_start(&options, search, Some(&mut out))
    }

    /// The winner after each legal move.
    ///
    /// # Errors
    ///
    /// If the budget runs out.
    pub fn all_moves(&self, search: &Search) -> Result<Vec<MoveWinner>> {
        self.erased.all_moves(search)
    }

    /// The moves that win for the player to move.
    ///
    /// # Errors
    ///
    /// If the budget runs out.
    pub fn winning_moves(&self, search: &Search) -> Result<Vec<String>> {
        let (moves, mover) = (self.all_moves(search)?.into_iter(), self.to_move());
        Ok(moves.filter(|after| Some(after.winner) == mover).map(|after| after.mv).collect())
    }

    /// A line of best play to the end. It need not be the shortest.
    ///
    /// # Errors
    ///
    /// If the budget runs out.
    pub fn best_line(&self, search: &Search) -> Result<Vec<String>> {
        self.erased.best_line(search)
    }

    /// Checks a certificate, with no search, and gives the winner that it proves.
    ///
    /// # Errors
    ///
    /// [`Error::Rejected`](crate::Error::Rejected) if it is no proof for this position.
    pub fn verify(&self, certificate: impl AsRef<[u8]>) -> Result<&'static str> {
        let text = decode(certificate.as_ref());
        Ok(self.verify_stream(text.as_bytes(), &Budget::new())?.winner.unwrap_or_default())
    }

    /// Checks a certificate of any length in one pass, and also gives the lemmas that it relies on.
    /// For a formula it may be functions in AIGER, which a SAT solver checks within `budget`.
    ///
    /// # Errors
    ///
    /// As for [`Position::verify`], or if it cannot be read or is past a limit.
    pub fn verify_stream(
        &self,
        mut certificate: impl Read,
        budget: &Budget,
    ) -> Result<Verification> {
        let mut start = Vec::new();
        certificate.by_ref().take(64).read_to_end(&mut start)?;
        if qbf::Functions::is_aiger(&start) {
            certificate.take(Certificate::MAX_BYTES as u64).read_to_end(&mut start)?;
            TooLarge::check("bytes of AIGER", start.len(), Certificate::MAX_BYTES)
                .map_err(solver_engine::Error::from)?;
            return Ok(Verification::proof(self.verify_functions(&start, budget)?, Vec::new()));
        }
        let mut whole = BufReader::with_capacity(1 << 16, start.as_slice().chain(certificate));
        let start = self.as_start()?;
        let verified = start.erased.verify(&mut whole)?;
        Ok(Verification { winner: verified.winner.map(self.names_of(&start)), ..verified })
    }

    /// A picture, with some legal moves marked.
    ///
    /// # Errors
    ///
    /// If a move is not legal, or the position is too large to draw.
    pub fn draw(&self, marked: &[String]) -> Result<Picture> {
        self.erased.draw(marked)
    }

    /// A line of play from here, as a strip of frames.
    ///
    /// # Errors
    ///
    /// As for [`Position::draw`].
    pub fn draw_line(&self, line: &[String]) -> Result<Picture> {
        self.erased.draw_line(line)
    }

    /// The position in Graphviz's language, with some legal moves marked.
    ///
    /// # Errors
    ///
    /// If a move is not legal, or the game is not played on a graph.
    pub fn dot(&self, marked: &[String]) -> Result<String> {
        self.erased.dot(marked)
    }

    /// The same position as the start of an instance of its own. In Atropos and Flag Coloring the
    /// players are named by who starts, so their names may change places.
    ///
    /// # Errors
    ///
    /// If no instance starts here, as after the move that loses a game of Atropos.
    pub fn as_start(&self) -> Result<Self> {
        Arc::clone(&self.erased).into_start().map(Self::of)
    }

    /// The position in its game's text format, which reads back.
    ///
    /// # Errors
    ///
    /// As for [`Position::as_start`].
    pub fn text(&self) -> Result<impl fmt::Display + use<>> {
        let start = self.as_start()?;
        Ok(fmt::from_fn(move |f| start.erased.text().fmt(f)))
    }
}

impl Position {
    fn identity(&self) -> impl Eq + Hash {
        // Where no instance starts the game is over, and only the board is left to tell.
        let rest = self.as_start().map(|start| start.erased.write_start());
        let rest = rest.map_err(|_| (self.erased.write_start(), self.erased.diagram()));
        (self.game(), self.to_move(), self.winner(), rest)
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.erased.diagram().trim_end())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({}):\n{self}", self.game())
    }
}
