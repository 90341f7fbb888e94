//! The rules: fill one of the opponent's groups.

use bitvec::vec::BitVec;
use solver_engine::{Game, MoveList, Outcome, Player, Status};

use crate::{
    Board, Colour, Error, Graph, Grid, Vertex,
    adjacency::{Adjacency, Groups, Topology, flip_group},
};

/// A game of Paintbucket: a board, and who starts.
///
/// A move is a [`Vertex`] of the board. Any vertex of a group plays that group; lists of moves give
/// each group's earliest.
///
/// # Examples
///
/// ```
/// use paintbucket_core::{Grid, Paintbucket};
/// use solver_engine::{Outcome, Solver};
///
/// // The second player wins the 3×3 checkerboard.
/// let game = Paintbucket::new(Grid::checkerboard(3, 3)?);
/// assert_eq!(Solver::new(&game).solve()?.outcome, Outcome::Win(Paintbucket::WHITE));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paintbucket {
    board: Board,
    first: Player,
    /// The groups at the start. They never split, so play treats each as one vertex.
    pub(crate) groups: Groups,
    pub(crate) adjacency: Adjacency,
}

/// The colours of a board during play, and who is to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Whether each group of the starting board is now black.
    pub(crate) black: BitVec,
    pub(crate) mover: Player,
}

impl Position {
    /// The player to move, or who would be if the game were not over.
    pub fn mover(&self) -> Player {
        self.mover
    }
}

impl Paintbucket {
    /// The player who fills white groups with black.
    pub const BLACK: Player = Player::First;
    /// The player who fills black groups with white.
    pub const WHITE: Player = Player::Second;

    /// The game on a [`Grid`] or a [`Graph`], with Black to move.
    pub fn new(board: impl Into<Board>) -> Self {
        let board = board.into();
        let black = board.black();
        let groups = board.groups(|vertex| black[vertex]);
        let adjacency = board.quotient(&groups);
        Self { board, first: Self::BLACK, groups, adjacency }
    }

    /// The same board with `first` to move.
    #[must_use]
    pub fn with_first(self, first: Player) -> Self {
        Self { first, ..self }
    }

    /// The game that starts at `position`.
    ///
    /// # Errors
    ///
    /// Never for Paintbucket. It returns a `Result` as the same method of the other games does.
    pub fn starting_at(&self, position: &Position) -> Result<Self, Error> {
        Ok(Self::new(self.board_at(position)).with_first(position.mover))
    }

    /// The player to move at the start.
    pub fn first(&self) -> Player {
        self.first
    }

    /// The board at the start.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board in a position, in the form of [`Paintbucket::board`].
    pub fn board_at(&self, position: &Position) -> Board {
        let mut board = self.board.clone();
        let (Board::Grid(Grid { black, .. }) | Board::Graph(Graph { black, .. })) = &mut board;
        *black = self.groups.of.iter().map(|&group| position.black[group as usize]).collect();
        board
    }

    /// The colour of a vertex in a position.
    pub fn colour(&self, position: &Position, vertex: Vertex) -> Option<Colour> {
        let group = *self.groups.of.get(vertex.index())?;
        position.black.get(group as usize).map(|black| Colour::black_if(*black))
    }

    /// The earliest vertex in the group of `vertex`, which stands for it in lists of moves.
    pub fn group(&self, position: &Position, vertex: Vertex) -> Option<Vertex> {
        let start = *self.groups.of.get(vertex.index())?;
        let now = self.groups_in(position);
        Some(self.leader(now.leaders[now.of[start as usize] as usize]))
    }

    /// How the starting groups have joined up.
    pub(crate) fn groups_in(&self, position: &Position) -> Groups {
        self.adjacency.groups(|group| position.black[group])
    }

    /// The earliest vertex of a starting group.
    pub(crate) fn leader(&self, starting_group: u32) -> Vertex {
        Vertex(self.groups.leaders[starting_group as usize])
    }
}

impl Game for Paintbucket {
    type State = Position;
    type Move = Vertex;

    const ACYCLIC: bool = true;

    fn start(&self) -> Position {
        let black = self.groups.leaders.iter().map(|&leader| self.board.black()[leader as usize]);
        Position { black: black.collect(), mover: self.first }
    }

    fn status(&self, position: &Position) -> Status {
        if position.black.all() {
            Status::Over(Outcome::Win(Self::BLACK))
        } else if position.black.not_any() {
            Status::Over(Outcome::Win(Self::WHITE))
        } else {
            Status::Turn(position.mover)
        }
    }

    fn moves(&self, position: &Position, out: &mut MoveList<Vertex>) {
        let is_theirs =
            |&group: &u32| position.black[group as usize] != (position.mover == Self::BLACK);
        let leaders = self.groups_in(position).leaders.into_iter();
        out.extend(leaders.filter(is_theirs).map(|group| self.leader(group)));
    }

    fn apply(&self, position: &Position, vertex: Vertex) -> Position {
        let mut black = position.black.clone();
        flip_group(&self.adjacency, &mut black, self.groups.of[vertex.index()] as usize);
        Position { black, mover: position.mover.opponent() }
    }

    /// Nobody is ever without a move, so none need be listed.
    fn ending(&self, position: &Position) -> Option<Outcome> {
        self.status(position).outcome()
    }

    fn play(&self, position: &Position, vertex: Vertex) -> Result<Position, solver_engine::Error> {
        let owner = self.colour(position, vertex).map(Colour::player);
        if owner.is_some_and(|owner| self.status(position) == Status::Turn(owner.opponent())) {
            Ok(self.apply(position, vertex))
        } else {
            Err(solver_engine::Error::IllegalMove(self.board.name(vertex).into_owned()))
        }
    }
}
