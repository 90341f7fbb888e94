//! The rules of Atropos-k.

use std::{fmt, sync::Arc};

use solver_engine::{Game, MoveList, Outcome, Player, SharedVec, Status};

use crate::{
    Board, Colour, Error, Move, Node, Position, Reach, Symmetry,
    position::History,
    sites::{Cell, Site, Sites},
};

/// A game of Atropos-k: a board, a reach, and perhaps the node coloured last. The hero is to move.
///
/// A move colours an empty node within reach of the last one. If there is no last node, or no empty
/// node is within its reach, any empty node will do. A move that makes a rainbow triangle is legal,
/// and loses at once. A node where every colour would do so still counts as empty.
///
/// # Examples
///
/// ```
/// use atropos::{Atropos, Board, Colour, Move, Node, Reach};
/// use solver_engine::Game;
///
/// let game = Atropos::new(Board::standard(3)?, Reach::ADJACENT);
/// let position = game.play(&game.start(), Move::new(Node::new(2, 1), Colour::Green))?;
/// // The reply must be on one of the two empty neighbours, in any of three colours.
/// assert_eq!(game.legal_moves(&position).len(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Atropos {
    pub(crate) sites: Arc<Sites>,
    reach: Reach,
    last: Option<Node>,
}

impl Atropos {
    /// The player who moves first.
    pub const HERO: Player = Player::First;
    /// The other player.
    pub const ADVERSARY: Player = Player::Second;

    /// A game in which the hero may start anywhere.
    pub fn new(board: Board, reach: Reach) -> Self {
        Self { sites: Arc::new(Sites::new(board)), reach, last: None }
    }

    /// The same game with `node` as the one coloured last.
    ///
    /// # Errors
    ///
    /// If the node is empty or not on the board.
    pub fn with_last(self, node: Node) -> Result<Self, Error> {
        match self.board().colour(node) {
            Some(_) => Ok(Self { last: Some(node), ..self }),
            None if self.board().contains(node) => Err(Error::LastIsEmpty(node)),
            None => Err(Error::OffBoard(node)),
        }
    }

    /// The same game with another reach.
    #[must_use]
    pub fn with_reach(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    /// The same game turned or mirrored.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let last = self.last.map(|node| symmetry.permute(node, self.board().rows()));
        Self { last, ..Self::new(self.board().transformed(symmetry), self.reach) }
    }

    /// The game that starts at `position`, with its player to move as the hero.
    ///
    /// # Errors
    ///
    /// If the last move made a rainbow.
    pub fn starting_at(&self, position: &Position) -> Result<Self, Error> {
        let mut builder = self.board().to_builder();
        position.history().try_for_each(|mv| builder.set(mv.node, Some(mv.colour)))?;
        Ok(Self { last: self.last_at(position), ..Self::new(builder.build()?, self.reach) })
    }

    /// The board at the start.
    pub fn board(&self) -> &Board {
        &self.sites.board
    }

    /// How far a move may lie from the one before.
    pub fn reach(&self) -> Reach {
        self.reach
    }

    /// The node coloured last before the start.
    pub fn last_node(&self) -> Option<Node> {
        self.last
    }

    /// The nodes that are empty at the start and within reach of `node`, row by row.
    pub fn empty_nodes_near(&self, node: Node) -> impl Iterator<Item = Node> {
        let k = self.reach.limit().unwrap_or(u32::MAX);
        let near = self.board().contains(node).then(|| self.sites.within(node, k));
        near.into_iter().flatten().map(|site| self.sites.node(site)).filter(move |&n| n != node)
    }

    /// The legal moves that make no rainbow.
    pub fn safe_moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = self.legal_moves(position);
        moves.retain(|&mv| self.safe_site(position, mv).is_some());
        moves
    }

    pub(crate) fn last_at(&self, position: &Position) -> Option<Node> {
        position.history().next().map(Move::node).or(self.last)
    }

    /// The empty sites that the player to move may colour.
    pub(crate) fn playable(
        &self,
        cells: &SharedVec<Cell>,
        anchor: Option<Node>,
    ) -> impl Iterator<Item = Site> {
        let (centre, k) = anchor.zip(self.reach.limit()).unwrap_or((Node::new(0, 0), u32::MAX));
        self.sites.within(centre, k).filter(|&site| cells[site as usize].is_empty())
    }

    pub(crate) fn safe_site(&self, position: &Position, mv: Move) -> Option<Site> {
        self.sites.at(mv.node).filter(|&site| position.cells[site as usize].allows(mv.colour))
    }

    /// `last`, if it binds the next move.
    fn anchor(&self, cells: &SharedVec<Cell>, last: Node) -> Option<Node> {
        let mut near = self.sites.within(last, self.reach.limit()?);
        near.any(|site| cells[site as usize].is_empty()).then_some(last)
    }
}

impl Game for Atropos {
    type State = Position;
    type Move = Move;

    const ACYCLIC: bool = true;

    fn start(&self) -> Position {
        let cells = self.sites.start.clone();
        let anchor = self.last.and_then(|last| self.anchor(&cells, last));
        Position { cells, anchor, status: Status::Turn(Self::HERO), history: History::default() }
    }

    fn status(&self, position: &Position) -> Status {
        position.status
    }

    fn moves(&self, position: &Position, out: &mut MoveList<Move>) {
        for site in self.playable(&position.cells, position.anchor) {
            out.extend(Colour::ALL.map(|colour| Move::new(self.sites.node(site), colour)));
        }
    }

    fn apply(&self, position: &Position, mv: Move) -> Position {
        let Status::Turn(mover) = position.status else { return position.clone() };
        let history = position.history.then(mv);
        let Some(site) = self.safe_site(position, mv) else {
            // Only the winner matters now, so all of a player's rainbows are one position.
            let status = Status::Over(Outcome::Win(mover.opponent()));
            return Position { cells: self.sites.start.clone(), anchor: None, status, history };
        };
        let mut cells = position.cells.clone();
        self.sites.paint(&mut cells, site, mv.colour);
        let anchor = self.anchor(&cells, mv.node);
        Position { cells, anchor, status: Status::Turn(mover.opponent()), history }
    }

    /// By Sperner's lemma a rainbow comes before the board is full, so nobody is without a move.
    fn ending(&self, position: &Position) -> Option<Outcome> {
        position.status.outcome()
    }
}

impl PartialEq for Atropos {
    fn eq(&self, other: &Self) -> bool {
        (self.reach, self.last, self.board()) == (other.reach, other.last, other.board())
    }
}

impl Eq for Atropos {}

impl fmt::Debug for Atropos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
