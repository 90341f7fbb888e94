//! The formula's winner plays the board without searching it, and each move has its meaning.

use atropos::{Atropos, Move, Position};
use proptest::prelude::*;
use qbf::{Qbf, arbitrary::formula};
use reductions::{Advice, Gadget, Meaning, QbfToAtropos, Reduction, Replay};
use solver_engine::{Budget, Error, Game, Player, Solver, Strategy, play_out};

use crate::{example, reduce, winner, won_by};

/// Plays a random safe move. A careful one makes no mistake in a crossover.
struct Random<'r> {
    reduction: &'r QbfToAtropos,
    replay: Replay<'r, QbfToAtropos>,
    is_careful: bool,
    rng: fastrand::Rng,
    mistakes: usize,
}

impl Strategy<Atropos> for Random<'_> {
    fn choose(&mut self, position: &Position) -> Result<Move, Error> {
        let game = self.reduction.target();
        let mut moves = game.safe_moves(position);
        moves.retain(|&mv| !self.is_careful || self.replay.meaning(mv) != Ok(Meaning::Departure));
        self.rng.choice(moves).or_else(|| game.legal_moves(position).pop()).ok_or(Error::GameOver)
    }

    fn observe(&mut self, position: &Position, mv: Move) {
        assert!(!position.may_play_anywhere());
        self.mistakes += usize::from(self.replay.play(mv).unwrap() == Meaning::Departure);
    }

    fn restart(&mut self) {
        self.replay = Replay::new(self.reduction);
    }
}

/// The games that the formula's winner wins, and the mistakes made in crossovers.
fn series(reduction: &QbfToAtropos, games: usize, is_careful: bool) -> (usize, usize) {
    let side = winner(reduction.source());
    // Any search of the board would fail.
    let mut transferred =
        reduction.transfer(Solver::new(reduction.source()), Budget::new().max_nodes(0));
    let (replay, rng) = (Replay::new(reduction), fastrand::Rng::with_seed(1));
    let mut opponent = Random { reduction, replay, is_careful, rng, mistakes: 0 };
    let mut is_won = || {
        let mut players: [&mut dyn Strategy<Atropos>; 2] = [&mut transferred, &mut opponent];
        players.rotate_left(side.index());
        play_out(reduction.target(), players).unwrap().outcome.winner() == Some(side)
    };
    ((0..games).filter(|_| is_won()).count(), opponent.mistakes)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn the_formula_s_winner_wins_the_board(formula in formula(0..=5, 0..=6), k in 1..5_u32, is_careful: bool) {
        prop_assert_eq!(series(&reduce(&formula, k), 4, is_careful).0, 4);
    }
}

fn check_both_sides(k: u32, variables: usize, clauses: usize, games: usize) {
    for side in Player::BOTH {
        let reduction = reduce(&won_by(side, variables, clauses), k);
        assert_eq!(series(&reduction, games, true), (games, 0));
        let (won, mistakes) = series(&reduction, games, false);
        let board = reduction.target().board();
        let (rows, empty) = (board.rows(), board.empty_nodes().len());
        println!("{side:?}: {rows} rows, {empty} empty nodes, {mistakes} mistakes punished");
        assert_eq!(won, games);
        assert!(mistakes > 0);
    }
}

#[test]
fn mistakes_in_crossovers_are_punished() {
    check_both_sides(1, 6, 10, 5);
    check_both_sides(2, 6, 10, 20);
}

#[test]
#[ignore = "plays 400 long games"]
fn thirty_variables_and_sixty_clauses_are_won_every_time() {
    check_both_sides(2, 30, 60, 100);
}

#[test]
#[ignore = "plays 400 long games"]
fn adjacent_large_boards_are_won_every_time() {
    check_both_sides(1, 30, 60, 100);
}

/// Plays the proof's moves, setting every variable true, or a mistake where `err` allows one.
fn commentary(reduction: &QbfToAtropos, mut err: impl FnMut(Gadget) -> bool) -> Vec<String> {
    let (mut replay, mut lines) = (Replay::new(reduction), Vec::new());
    while let Some(Advice::Forced(mv) | Advice::Play(mv) | Advice::Consult { otherwise: mv }) =
        replay.advice()
    {
        let mut moves = reduction.target().safe_moves(replay.target()).into_iter();
        let mistake = moves.find(|&mv| replay.meaning(mv) == Ok(Meaning::Departure));
        let mv = mistake.filter(|mv| err(reduction.gadget_at(mv.node()).unwrap())).unwrap_or(mv);
        lines.extend(replay.describe(mv));
        replay.play(mv).unwrap();
    }
    lines
}

#[test]
fn moves_are_told_in_the_formula_s_words() {
    let expected = [
        "x1 is set to true",
        "x2 is set to true",
        "clause 1 is passed over",
        "clause 2, (¬x1 ∨ ¬x2), is challenged",
        "¬x1 is passed over",
        "¬x2 is claimed to be true",
        "the check shows that ¬x2 is false",
    ];
    for k in [1, 2] {
        assert_eq!(commentary(&reduce(&example(), k), |_| false), expected);
    }
}

#[test]
fn a_wrong_turn_is_told_and_so_is_its_punishment() {
    let formula = Qbf::builder().exists([1, 2]).clause([-1]).clause([2, -2]).build().unwrap();
    for reduction in [1, 2].map(|k| reduce(&formula, k)) {
        let lines = commentary(&reduction, |_| true);
        assert_eq!(
            lines[3..],
            ["this is a wrong turn in the crossover", "this punishes the wrong turn"]
        );
        let lines = commentary(&reduction, |_| false);
        assert_eq!(
            lines[3..5],
            ["this is the right way through the crossover", "play leaves the crossover"]
        );
    }
}
