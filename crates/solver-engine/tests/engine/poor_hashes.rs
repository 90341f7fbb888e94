//! A `Hash` that writes less than `Eq` compares costs time, never an answer.

use std::hash::{Hash, Hasher};

use solver_engine::{
    Algorithm, Effort, Error, Game, Guide, Impartial, Interrupt, Key, KeySpace, MoveList, Notation,
    Oracle, Outcome, Player, Search, Solver, Status, Table, check_guide, verify,
};

use crate::games::Layers;

/// A state of which only some bits of a digest are hashed.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Blurred<S>(S, u32);

impl<S> Hash for Blurred<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(self.1);
    }
}

/// Any game, with a hash of so many bits.
struct PoorHash<G>(G, u32);

impl<G: Game> PoorHash<G> {
    fn blur(&self, state: G::State) -> Blurred<G::State> {
        let hash = Key::digest(&state) as u32 & ((1 << self.1) - 1);
        Blurred(state, hash)
    }
}

impl<G: Game> Game for PoorHash<G> {
    type State = Blurred<G::State>;
    type Move = G::Move;

    fn start(&self) -> Self::State {
        self.blur(self.0.start())
    }
    fn status(&self, state: &Self::State) -> Status {
        self.0.status(&state.0)
    }
    fn moves(&self, state: &Self::State, out: &mut MoveList<G::Move>) {
        self.0.moves(&state.0, out);
    }
    fn apply(&self, state: &Self::State, mv: G::Move) -> Self::State {
        self.blur(self.0.apply(&state.0, mv))
    }
}

/// Two heaps. With an ending, the game is over when both are empty, and the player to move then
/// wins if it is true, as in misère play.
struct Nim([u32; 2], Option<bool>);

impl Game for Nim {
    type State = ([u32; 2], Player);
    type Move = (usize, u32);

    fn start(&self) -> Self::State {
        (self.0, Player::First)
    }
    fn status(&self, &(heaps, mover): &Self::State) -> Status {
        match self.1.filter(|_| heaps == [0, 0]) {
            Some(wins) => Status::Over(Outcome::Win(if wins { mover } else { mover.opponent() })),
            None => Status::Turn(mover),
        }
    }
    fn moves(&self, (heaps, _): &Self::State, out: &mut MoveList<Self::Move>) {
        out.extend((0..2).flat_map(|heap| (0..heaps[heap]).rev().map(move |left| (heap, left))));
    }
    fn apply(&self, &(mut heaps, mover): &Self::State, (heap, left): Self::Move) -> Self::State {
        heaps[heap] = left;
        (heaps, mover.opponent())
    }
}

impl Impartial for PoorHash<Nim> {}

impl Notation for PoorHash<Nim> {
    fn write_start(&self) -> String {
        format!("{:?}", self.0.0)
    }
    fn write_move(&self, _: &Self::State, (heap, left): Self::Move) -> String {
        format!("{heap},{left}")
    }
}

/// Has no key, but looks ahead, and hands some positions over to a copy of the game.
struct Keyless(bool);

impl<G: Game> Guide<G> for Keyless {
    const KEYS: KeySpace = KeySpace::universal("keyless");

    fn effort(&self, _: &G, _: &G::State) -> Effort {
        Effort::Heavy
    }
    fn hand_over(
        &self,
        game: &G,
        state: &G::State,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let is_due = self.0 && game.legal_moves(state).len() == 5;
        is_due.then(|| search.solve(game, &Self(false), state)).transpose()
    }
}

#[test]
fn nim_has_its_winners_values_and_certificates_under_any_hash() {
    let table = Table::with_mib(1).unwrap();
    for (bits, a, b) in (0..3 * 64).map(|code| (code / 64 * 2, code / 8 % 8, code % 8)) {
        let game = PoorHash(Nim([a, b], None), bits);
        let truth = Outcome::Win(Player::BOTH[usize::from(a == b)]);
        for algorithm in [Algorithm::Negamax, Algorithm::ProofNumber] {
            let mut plain = Solver::plain(&game).table(&table).algorithm(algorithm);
            assert_eq!(plain.solve().unwrap().outcome, truth);
            assert_eq!(plain.grundy(&game.start()), Ok(a ^ b));
            assert_eq!(verify(&game, plain.certificate().unwrap().as_str()), Ok(truth));
            let guided = Solver::with_guide(&game, Keyless(true)).table(&table);
            assert_eq!(guided.algorithm(algorithm).solve().unwrap().outcome, truth);
        }
    }
    assert_eq!(check_guide(&PoorHash(Nim([4, 5], None), 0), Keyless(true)), Ok(None));
}

#[test]
fn a_constant_hash_still_remembers_positions() {
    let game = PoorHash(Nim([20, 20], None), 0);
    let solution = Solver::plain(&game).solve().unwrap();
    assert_eq!(solution.outcome, Outcome::Win(Player::Second));
    assert!(
        solution.stats.nodes < 40 * 2 * 21 * 21,
        "more than one node for each move of the game"
    );
}

#[test]
fn threads_and_a_full_table_agree_with_minimax_under_a_short_hash() {
    for seed in 0..6 {
        let game = Layers { depth: 18, width: 2000, seed };
        let truth = Oracle::new(&game).outcome(&game.start()).unwrap();
        let game = PoorHash(game, 9);
        for (threads, entries) in [(1, 2048), (2, 2048), (3, 1 << 16)] {
            let table = Table::with_entries(entries).unwrap();
            let solution = Solver::plain(&game).table(&table).threads(threads).solve().unwrap();
            assert_eq!(solution.outcome, truth);
        }
    }
}

#[test]
fn a_misere_game_has_no_grundy_value() {
    for heaps in [[1, 0], [1, 1], [3, 5]] {
        let [normal, misere] = [false, true].map(|wins| PoorHash(Nim(heaps, Some(wins)), 16));
        assert_eq!(Solver::plain(&normal).grundy(&normal.start()), Ok(heaps[0] ^ heaps[1]));
        assert_eq!(Solver::plain(&misere).grundy(&misere.start()), Err(Error::NotImpartial));
    }
}
