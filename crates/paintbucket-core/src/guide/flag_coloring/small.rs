//! Flag Coloring on an [`EdgeList`].

use std::cmp::Reverse;

use solver_engine::{
    Game, Guide, Impartial, ImpartialGuide, Key, KeySpace, MoveList, Outcome, Player, Status,
};

use crate::guide::edge_list::{EdgeList, Join};

/// The game, and its own guide. It has no start of its own: positions are handed over to it.
pub(super) struct SmallGame;

type State = (EdgeList, Player);

impl Game for SmallGame {
    type State = State;
    type Move = Join;

    const ACYCLIC: bool = true;

    fn start(&self) -> State {
        (EdgeList::EMPTY, Player::First)
    }

    #[inline(always)]
    fn status(&self, (graph, mover): &State) -> Status {
        if graph.is_over() {
            Status::Over(Outcome::Win(mover.opponent()))
        } else {
            Status::Turn(*mover)
        }
    }

    #[inline(always)]
    fn moves(&self, (graph, _): &State, out: &mut MoveList<Join>) {
        graph.joins(|join| out.push(join));
    }

    #[inline(always)]
    fn apply(&self, (graph, mover): &State, join: Join) -> State {
        (graph.after(join), mover.opponent())
    }
}

impl Impartial for SmallGame {}

impl Guide<Self> for SmallGame {
    const KEYS: KeySpace = KeySpace::universal("flag-coloring/small");

    #[inline(always)]
    fn key(&self, _: &Self, (graph, _): &State, key: &mut Key) {
        graph.write_key(false, key);
    }

    /// Moves that join many regions come first: they leave the smallest games.
    #[inline(always)]
    fn moves(&self, _: &Self, state: &State, out: &mut MoveList<Join>) {
        Game::moves(self, state, out);
        out.sort_unstable_by_key(|&join| Reverse(join));
    }

    fn keeping_tree(&self) -> Option<Self> {
        Some(Self)
    }
}

impl ImpartialGuide<Self> for SmallGame {}
