//! Flag Coloring in two colours: Paintbucket in which either player may flip any group.

use solver_engine::{Error, Game, Impartial, MoveList, Outcome, Player, Status};

use crate::{Board, Paintbucket, Position, Vertex};

/// A game of Flag Coloring. A move gives any group the other colour, and whoever makes the board
/// one colour wins. [`Player::First`] starts.
///
/// # Examples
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

    /// The game that starts at `position`, with its player to move as the first.
    ///
    /// # Errors
    ///
    /// Never for Flag Coloring. It returns a `Result` as the same method of the other games does.
    pub fn starting_at(&self, position: &Position) -> Result<Self, crate::Error> {
        self.0.starting_at(position).map(Self::from)
    }

    /// The board at the start.
    pub fn board(&self) -> &Board {
        self.0.board()
    }

    /// The board in a position.
    pub fn board_at(&self, position: &Position) -> Board {
        self.0.board_at(position)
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

    const ACYCLIC: bool = true;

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
        let leaders = self.0.groups_in(position).leaders;
        out.extend(leaders.into_iter().map(|group| self.0.leader(group)));
    }

    fn apply(&self, position: &Position, vertex: Vertex) -> Position {
        self.0.apply(position, vertex)
    }

    /// Nobody is ever without a move, so none need be listed.
    fn ending(&self, position: &Position) -> Option<Outcome> {
        self.status(position).outcome()
    }

    fn play(&self, position: &Position, vertex: Vertex) -> Result<Position, Error> {
        match (self.status(position), self.0.colour(position, vertex)) {
            (Status::Turn(_), Some(_)) => Ok(self.apply(position, vertex)),
            _ => Err(Error::IllegalMove(self.board().name(vertex).into_owned())),
        }
    }
}

impl Impartial for FlagColoring {}
