//! Any game of ours, as the `minimax` crate wants it.

use std::{cell::RefCell, marker::PhantomData, time::Duration};

use minimax::{
    Evaluation, Evaluator, IterativeOptions, IterativeSearch, Replacement, Strategy, Winner,
};
use solver_engine::{Game, MoveList, Outcome, Player, Status};

/// The crate's turns alternate, so the player on `turn` passes if the other has an extra move.
pub(crate) struct Turn<'g, G: Game> {
    game: &'g G,
    state: G::State,
    turn: Player,
}

impl<G: Game> Clone for Turn<'_, G> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), ..*self }
    }
}

const PASS: u8 = 64;

pub(crate) struct Rules<'g, G>(PhantomData<&'g G>);

fn winner(outcome: Outcome, turn: Player) -> Winner {
    match outcome.winner() {
        None => Winner::Draw,
        Some(winner) if winner == turn => Winner::PlayerToMove,
        Some(_) => Winner::PlayerJustMoved,
    }
}

thread_local! {
    static LIST: RefCell<MoveList<u8>> = const { RefCell::new(MoveList::new()) };
}

impl<'g, G: Game<Move = u8>> minimax::Game for Rules<'g, G> {
    type S = Turn<'g, G>;
    type M = u8;

    fn generate_moves(Turn { game, state, turn }: &Self::S, moves: &mut Vec<u8>) -> Option<Winner> {
        match game.status(state) {
            Status::Over(outcome) => return Some(winner(outcome, *turn)),
            Status::Turn(mover) if mover != *turn => moves.push(PASS),
            Status::Turn(_) => LIST.with_borrow_mut(|list| {
                list.truncate(0);
                game.moves(state, list);
                moves.extend_from_slice(list);
            }),
        }
        moves.is_empty().then_some(Winner::PlayerJustMoved)
    }

    fn apply(&mut Turn { game, ref state, turn }: &mut Self::S, mv: u8) -> Option<Self::S> {
        let state = if mv == PASS { state.clone() } else { game.apply(state, mv) };
        Some(Turn { game, state, turn: turn.opponent() })
    }

    fn get_winner(Turn { game, state, turn }: &Self::S) -> Option<Winner> {
        let Status::Over(outcome) = game.status(state) else { return None };
        Some(winner(outcome, *turn))
    }

    fn zobrist_hash(Turn { state, turn, .. }: &Self::S) -> u64 {
        const { ahash::RandomState::with_seeds(1, 2, 3, 4) }.hash_one((state, turn))
    }

    fn table_index(mv: u8) -> u16 {
        mv.into()
    }

    fn max_table_index() -> u16 {
        PASS.into()
    }
}

impl<G: Game<Move = u8>> Evaluator for Rules<'_, G> {
    type G = Self;

    fn evaluate(&self, Turn { game, state, turn }: &Turn<'_, G>) -> Evaluation {
        let value = game.evaluate(state) as Evaluation;
        if *turn == Player::First { value } else { -value }
    }
}

/// The settings worth comparing; none is best in every game.
pub(crate) fn settings() -> impl Iterator<Item = IterativeOptions> {
    // Clearing a large table costs time too.
    [16, 256].into_iter().flat_map(|mib| {
        let base = IterativeOptions::new()
            .with_table_byte_size(mib << 20)
            .with_replacement_strategy(Replacement::TwoTier);
        let double = base.with_double_step_increment();
        [base, double.with_countermoves().with_countermove_history(), double.with_mtdf()]
    })
}

/// The sign of the first player's value. The crate cannot tell that a draw is proved, so it searches
/// as deep as the longest game.
pub(crate) fn outcome<G: Game<Move = u8>>(game: &G, options: IterativeOptions, plies: u8) -> i32 {
    let mut search = IterativeSearch::new(Rules(PhantomData), options);
    search.set_max_depth(plies);
    search.choose_move(&Turn { game, state: game.start(), turn: Player::First });
    search.root_value().signum().into()
}

/// A player with so much time for each move, in a game whose turns alternate.
pub(crate) fn player<G: Game<Move = u8>>(
    game: &G,
    options: IterativeOptions,
    time: Duration,
) -> impl FnMut(&G::State) -> u8 {
    let mut search = IterativeSearch::new(Rules(PhantomData), options);
    search.set_timeout(time);
    move |state| {
        let turn = game.status(state).mover().expect("the game goes on");
        let mv = search.choose_move(&Turn { game, state: state.clone(), turn });
        mv.unwrap_or_else(|| game.legal_moves(state)[0])
    }
}
