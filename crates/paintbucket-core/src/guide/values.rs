//! Canonical values of Paintbucket. Isomorphism and twins keep them. Lemma 3.1 does not, and nor does
//! any other dropping of moves that lose.

use std::hash::Hasher;

use game_values::{Analysis, Calculator, Partisan};
use solver_engine::{Game, Guide, Key, MoveList, Player};

use super::{
    PaintbucketGuide,
    edge_list::{EdgeList, Join},
};
use crate::{Paintbucket, Position, Vertex, adjacency::Topology};

impl Paintbucket {
    /// The canonical value of a position, whoever is to move in it, with the moves that a sum can call
    /// for. Black is Left. A board of one colour is 0: in a sum nobody has won it.
    ///
    /// # Errors
    ///
    /// If time, nodes or memory run out.
    ///
    /// # Examples
    ///
    /// ```
    /// use game_values::Calculator;
    /// use paintbucket_core::{Grid, Paintbucket};
    /// use solver_engine::Game;
    ///
    /// let game = Paintbucket::new(Grid::checkerboard(3, 7)?);
    /// assert_eq!(game.analyse(&game.start(), &mut Calculator::new())?.value.to_string(), "^*3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyse(
        &self,
        position: &Position,
        calculator: &mut Calculator,
    ) -> Result<Analysis<Vertex>, game_values::Error> {
        let rules = Followers { game: self, guide: PaintbucketGuide::new().without_leaf_lemma() };
        let root = Follower::Board(Position { mover: Self::BLACK, ..position.clone() });
        Ok(calculator.analyse(&rules, &root)?.map(|mv| match mv {
            Move::Board(vertex) => vertex,
            Move::Small(_) => unreachable!("the root is on the board"),
        }))
    }
}

/// The game with no player to move.
struct Followers<'g> {
    game: &'g Paintbucket,
    guide: PaintbucketGuide,
}

#[derive(Clone, PartialEq, Eq, Hash)]
#[allow(clippy::large_enum_variant, reason = "nearly every follower is small")]
enum Follower {
    /// With Black to move, so that its key says which side is Black.
    Board(Position),
    /// Each player's colour is that player's index.
    Small(EdgeList),
}

#[derive(Clone, Copy)]
enum Move {
    Board(Vertex),
    Small(Join),
}

impl Partisan for Followers<'_> {
    type Position = Follower;
    type Move = Move;

    fn moves(&self, follower: &Follower, mover: Player, out: &mut MoveList<Move>) {
        match follower {
            Follower::Small(graph) => graph.joins(|join| {
                out.extend(
                    (usize::from(join.colour) == mover.index()).then_some(Move::Small(join)),
                );
            }),
            Follower::Board(position) if self.game.ending(position).is_none() => {
                let mut moves = MoveList::new();
                self.guide.moves(self.game, &Position { mover, ..position.clone() }, &mut moves);
                out.extend(moves.iter().copied().map(Move::Board));
            }
            Follower::Board(_) => {}
        }
    }

    #[inline]
    fn apply(&self, follower: &Follower, _: Player, mv: Move) -> Follower {
        let position = match (follower, mv) {
            (Follower::Small(graph), Move::Small(join)) => {
                return Follower::Small(graph.after(join));
            }
            (Follower::Board(position), Move::Board(vertex)) => self.game.apply(position, vertex),
            _ => unreachable!("a follower's moves are of its own kind"),
        };
        let groups = self.game.groups_in(&position);
        let small = (groups.leaders.len() <= EdgeList::MAX_VERTICES).then(|| {
            let colour = |&group: &u32| u32::from(!position.black[group as usize]);
            let graph = self.game.adjacency.quotient(&groups.of, groups.leaders.len());
            EdgeList::new(&graph, &Vec::from_iter(groups.leaders.iter().map(colour)), &[0, 1])
        });
        let board = || Follower::Board(Position { mover: Paintbucket::BLACK, ..position });
        small.flatten().map_or_else(board, Follower::Small)
    }

    #[inline]
    fn key(&self, follower: &Follower, key: &mut Key) {
        match follower {
            Follower::Small(graph) => graph.write_key(true, key),
            Follower::Board(position) if self.game.ending(position).is_none() => {
                // A small graph's key starts with its size.
                key.write_usize(usize::MAX);
                self.guide.key(self.game, position, key);
            }
            Follower::Board(_) => key.decline(),
        }
    }
}
