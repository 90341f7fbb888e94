//! Flag Coloring in two colours: Paintbucket in which either player may flip any group.

use std::{fmt, str::FromStr};

use solver_engine::{
    Error, Game, Guide, Guided, Impartial, ImpartialGuide, Key, KeySpace, MoveList, Notation,
    Outcome, Player, Status, text::ParseError,
};

use crate::{Board, Paintbucket, Position, Vertex, classes::Classes};

/// A game of Flag Coloring. A move gives any group the other colour, and whoever makes the board
/// one colour wins. [`Player::First`] starts.
///
/// ```
/// use paintbucket_core::{FlagColoring, Grid};
/// use solver_engine::{Game, Solver};
///
/// let game = FlagColoring::new(Grid::checkerboard(3, 4)?);
/// assert_eq!(Solver::new(&game).grundy(&game.start())?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FlagColoring(pub(crate) Paintbucket);

impl FlagColoring {
    /// The game on a [`Grid`](crate::Grid) or a [`Graph`](crate::Graph).
    pub fn new(board: impl Into<Board>) -> Self {
        Self(Paintbucket::new(board))
    }

    /// The board at the start.
    pub fn board(&self) -> &Board {
        self.0.board()
    }

    /// The board in a position.
    pub fn board_at(&self, position: &Position) -> Board {
        self.0.board_at(position)
    }

    /// Colours mean nothing here, so the side with more groups is taken as the mover's.
    fn classes(&self, position: &Position) -> Option<(Classes, Vec<Vertex>)> {
        let groups = self.0.groups_in(position);
        let black = groups.leaders.iter().filter(|&&group| position.black[group as usize]).count();
        self.0.classes_of(
            position,
            &groups,
            Player::BOTH[usize::from(2 * black < groups.leaders.len())],
        )
    }
}

impl From<Paintbucket> for FlagColoring {
    /// The game on the same board.
    fn from(game: Paintbucket) -> Self {
        Self(game.with_first(Player::First))
    }
}

impl Game for FlagColoring {
    type State = Position;
    type Move = Vertex;

    fn start(&self) -> Position {
        self.0.start()
    }

    fn status(&self, position: &Position) -> Status {
        match self.0.status(position) {
            Status::Over(_) => Status::Over(Outcome::Win(position.mover.opponent())),
            turn => turn,
        }
    }

    fn moves(&self, position: &Position, out: &mut MoveList<Vertex>) {
        out.extend(
            self.0.groups_in(position).leaders.into_iter().map(|group| self.0.leader(group)),
        );
    }

    fn apply(&self, position: &Position, vertex: Vertex) -> Position {
        self.0.apply(position, vertex)
    }

    fn play(&self, position: &Position, vertex: Vertex) -> Result<Position, Error> {
        match (self.status(position), self.0.colour(position, vertex)) {
            (Status::Turn(_), Some(_)) => Ok(self.apply(position, vertex)),
            _ => Err(Error::IllegalMove(self.board().name(vertex).into_owned())),
        }
    }
}

impl Impartial for FlagColoring {}

/// Merges isomorphic positions, and plays one of each class of twins.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FlagColoringGuide;

impl Guide<FlagColoring> for FlagColoringGuide {
    const KEYS: KeySpace = KeySpace::universal("flag-coloring");

    fn key(&self, game: &FlagColoring, position: &Position, key: &mut Key) {
        game.0.write_key(
            position,
            game.classes(position).map(|(classes, _)| classes).as_ref(),
            key,
        );
    }

    /// Groups with many neighbours come first: they leave the smallest games.
    fn moves(&self, game: &FlagColoring, position: &Position, out: &mut MoveList<Vertex>) {
        let Some((classes, vertices)) = game.classes(position) else {
            return game.moves(position, out);
        };
        let mut order = Vec::from_iter(0..vertices.len());
        order.sort_by_key(|&class| std::cmp::Reverse(classes.shape().0.row(class).len()));
        out.extend(order.into_iter().map(|class| vertices[class]));
    }
}

impl ImpartialGuide<FlagColoring> for FlagColoringGuide {}

impl Guided for FlagColoring {
    type Guide = FlagColoringGuide;

    fn guide(&self) -> FlagColoringGuide {
        FlagColoringGuide
    }
}

impl FromStr for FlagColoring {
    type Err = ParseError;

    /// Reads Paintbucket's formats. A `first:` line makes no difference to this game.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse::<Paintbucket>().map(Self::from)
    }
}

impl fmt::Display for FlagColoring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board().fmt(f)
    }
}

impl Notation for FlagColoring {
    fn write_start(&self) -> String {
        self.to_string()
    }

    fn write_move(&self, position: &Position, vertex: Vertex) -> String {
        self.0.write_move(position, vertex)
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Vertex, Error> {
        self.0.read_move_in(self, position, text)
    }

    fn diagram(&self, position: &Position) -> String {
        self.0.diagram(position)
    }
}
