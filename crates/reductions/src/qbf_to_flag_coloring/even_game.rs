//! The game between a formula and its Flag Coloring board.

use solver_engine::{Game, Guided, MoveList, Notation, Plain, Player, Status};

use crate::Error;

/// The *even game* has tokens, and a list of sets of them. A set is *live* until one of its tokens
/// is taken. A move takes a token that lies in an even number of live sets, and whoever cannot move
/// loses. A move is the token's index.
///
/// # Examples
///
/// ```
/// use reductions::EvenGame;
/// use solver_engine::Game;
///
/// let game = EvenGame::new(3, [vec![0, 1], vec![0]])?;
/// assert_eq!(game.legal_moves(&game.start()), [0, 2]);
/// # Ok::<(), reductions::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EvenGame {
    pub(crate) tokens: Vec<String>,
    /// Each set's name and sorted members. Equal sets stay apart, since each one counts.
    pub(crate) sets: Vec<(String, Vec<usize>)>,
}

/// A position of the [`EvenGame`]: the tokens that are taken.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EvenGamePosition {
    pub(crate) is_taken: Vec<bool>,
}

impl EvenGamePosition {
    /// The tokens that are taken, in the order of their indices.
    pub fn taken(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.is_taken.len()).filter(|&token| self.is_taken[token])
    }
}

impl EvenGame {
    /// The game on `tokens` tokens, named from `t1`, with `sets` of their indices, named from `s1`.
    ///
    /// # Errors
    ///
    /// [`Error::BadSet`] if a set is empty or has an index that is no token's, and
    /// [`Error::TooLarge`] if no board could hold the tokens.
    pub fn new(
        tokens: usize,
        sets: impl IntoIterator<Item = impl IntoIterator<Item = usize>>,
    ) -> Result<Self, Error> {
        super::board::check_size(tokens, 0, 0)?;
        let names = (1..=tokens).map(|number| format!("t{number}"));
        let mut game = Self { tokens: names.collect(), sets: Vec::new() };
        for (number, members) in (1..).zip(sets) {
            let members = Vec::from_iter(members);
            if members.iter().max().is_none_or(|&last| last >= tokens) {
                return Err(Error::BadSet(number));
            }
            game.add_set(format!("s{number}"), members);
        }
        Ok(game)
    }

    pub(super) fn add_token(&mut self, name: String) -> usize {
        self.tokens.push(name);
        self.tokens.len() - 1
    }

    /// Leaves out an empty set, which no token lies in and which would disconnect the board.
    pub(super) fn add_set(&mut self, name: String, members: impl IntoIterator<Item = usize>) {
        let mut members = Vec::from_iter(members);
        members.sort_unstable();
        members.dedup();
        if !members.is_empty() {
            self.sets.push((name, members));
        }
    }

    /// The names of the tokens.
    pub fn tokens(&self) -> &[String] {
        &self.tokens
    }

    /// Each set's name and members.
    pub fn sets(&self) -> impl ExactSizeIterator<Item = (&str, &[usize])> + Clone {
        self.sets.iter().map(|(name, members)| (name.as_str(), members.as_slice()))
    }

    /// For each token, the number of live sets that it lies in.
    pub fn live_sets(&self, position: &EvenGamePosition) -> Vec<usize> {
        let mut counts = vec![0; self.tokens.len()];
        let is_live = |members: &&[usize]| !members.iter().any(|&token| position.is_taken[token]);
        let live = self.sets().map(|(_, members)| members).filter(is_live);
        live.flatten().for_each(|&token| counts[token] += 1);
        counts
    }
}

impl Game for EvenGame {
    type State = EvenGamePosition;
    type Move = usize;

    const ACYCLIC: bool = true;

    fn start(&self) -> EvenGamePosition {
        EvenGamePosition { is_taken: vec![false; self.tokens.len()] }
    }

    fn status(&self, position: &EvenGamePosition) -> Status {
        Status::Turn(Player::BOTH[position.taken().count() % 2])
    }

    fn moves(&self, position: &EvenGamePosition, out: &mut MoveList<usize>) {
        let counts = self.live_sets(position);
        let is_legal =
            |&token: &usize| !position.is_taken[token] && counts[token].is_multiple_of(2);
        out.extend((0..self.tokens.len()).filter(is_legal));
    }

    fn apply(&self, position: &EvenGamePosition, token: usize) -> EvenGamePosition {
        let mut next = position.clone();
        next.is_taken[token] = true;
        next
    }
}

impl Guided for EvenGame {
    type Guide = Plain;

    fn guide(&self) -> Plain {
        Plain
    }
}

impl Notation for EvenGame {
    fn write_start(&self) -> String {
        let mut text = format!("tokens: {}\n", self.tokens.join(" "));
        for (name, members) in self.sets() {
            let members = Vec::from_iter(members.iter().map(|&token| self.tokens[token].as_str()));
            text += &format!("{name}: {}\n", members.join(" "));
        }
        text
    }

    fn write_move(&self, _: &EvenGamePosition, token: usize) -> String {
        self.tokens[token].clone()
    }
}
