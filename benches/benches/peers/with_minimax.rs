//! The `minimax` crate, set up to solve exactly.

use minimax::{
    Evaluation, Evaluator, Game, IterativeOptions, IterativeSearch, Replacement, Strategy, Winner,
};

use crate::bitboard::Bitboard;

struct Rules;

impl Game for Rules {
    type S = Bitboard;
    type M = u64;

    fn generate_moves(board: &Bitboard, moves: &mut Vec<u64>) -> Option<Winner> {
        Self::get_winner(board).or_else(|| {
            moves.extend(board.moves());
            None
        })
    }

    fn apply(board: &mut Bitboard, group: u64) -> Option<Bitboard> {
        Some(board.play(group))
    }

    fn get_winner(board: &Bitboard) -> Option<Winner> {
        board.is_over().then_some(Winner::PlayerJustMoved)
    }

    fn zobrist_hash(board: &Bitboard) -> u64 {
        solver_engine::Key::digest(board.own) as u64
    }

    fn table_index(group: u64) -> u16 {
        group.trailing_zeros() as u16
    }

    fn max_table_index() -> u16 {
        63
    }
}

/// Unfinished positions are all worth 0, which gives the narrowest windows.
struct Unknown;

impl Evaluator for Unknown {
    type G = Rules;

    fn evaluate(&self, _: &Bitboard) -> Evaluation {
        0
    }
}

/// The settings worth comparing; none is best on every board.
pub(crate) fn settings() -> [(&'static str, IterativeOptions); 3] {
    let base = IterativeOptions::new()
        .with_table_byte_size(256 << 20)
        .with_replacement_strategy(Replacement::TwoTier);
    [
        ("minimax", base),
        ("minimax-countermoves", base.with_countermoves().with_double_step_increment()),
        ("minimax-mtdf", base.with_mtdf().with_double_step_increment()),
    ]
}

pub(crate) fn mover_wins(board: Bitboard, options: IterativeOptions) -> bool {
    let mut search = IterativeSearch::new(Unknown, options);
    // Each move joins at least two groups, so no game is longer than this.
    search.set_max_depth((board.own | board.theirs).count_ones() as u8);
    search.choose_move(&board);
    assert_ne!(search.root_value(), 0, "the search stopped early");
    search.root_value() > 0
}
