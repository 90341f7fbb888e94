//! Guides that are right, and use every part of the search.

use std::hash::Hash;

use solver_engine::{
    Effort, Game, Guide, Interrupt, Key, KeySpace, MoveList, Oracle, Outcome, Plain, Player,
    Previews, Search,
};

use crate::games::Maze;

/// Uses every kind of effort, previews in some positions, and hands over to the next tier every few plies.
pub(crate) struct Tiered(pub u8);

impl<G: Game> Guide<G> for Tiered {
    const KEYS: KeySpace = KeySpace::named("tiered");

    /// A third of the positions have no key.
    fn key(&self, _: &G, state: &G::State, key: &mut Key) {
        state.hash(key);
        if Key::digest((state, 1)).is_multiple_of(3) {
            key.decline();
        }
    }

    fn effort(&self, _: &G, state: &G::State) -> Effort {
        let efforts = [Effort::Trivial, Effort::Normal, Effort::Heavy, Effort::Heavy];
        efforts[Key::digest(state) as usize % 4]
    }

    fn preview(&self, game: &G, state: &G::State, out: &mut Previews<'_, G::Move>) {
        if Key::digest((state, 0)).is_multiple_of(2) {
            return;
        }
        for mv in game.legal_moves(state).into_iter().rev() {
            let child = game.apply(state, mv);
            let next = game.status(&child).mover().unwrap_or(Player::First);
            out.push(mv, next, |key| self.key(game, &child, key));
        }
    }

    fn hand_over(
        &self,
        game: &G,
        state: &G::State,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let is_due = self.0 > 0 && Key::digest((self.0, state)).is_multiple_of(5);
        is_due.then(|| search.solve(game, &Self(self.0 - 1), state)).transpose()
    }

    fn keeping_scores(&self) -> Option<Self> {
        Some(Self(self.0))
    }

    fn keeping_tree(&self) -> Option<Self> {
        Some(Self(self.0))
    }
}

/// Guides for mazes, as one type, since each type costs a search loop to compile.
#[derive(Clone)]
pub(crate) enum MazeGuide {
    Plain,
    Tiered(u8),
    /// Decides some positions, drops some losing moves, and previews some of those too.
    Pruning(Vec<Outcome>),
    /// Knows only what keeps the winner: positions with one result for the mover share a key, and one
    /// best move is enough. Any other question that trusted it would go wrong.
    WinnerOnly(Vec<Outcome>),
}

impl MazeGuide {
    pub(crate) fn all(game: &Maze) -> [Self; 4] {
        let mut oracle = Oracle::new(game);
        let truth = Vec::from_iter((0..game.0.len()).map(|at| oracle.outcome(&at).unwrap()));
        [Self::Plain, Self::Tiered(2), Self::Pruning(truth.clone()), Self::WinnerOnly(truth)]
    }
}

/// Every losing move is dropped with a chance of `quarters` in four.
fn kept(truth: &[Outcome], game: &Maze, at: usize, quarters: u128) -> Vec<usize> {
    let lost = game.status(&at).mover().map(|mover| Outcome::Win(mover.opponent()));
    let is_dropped = |to| Some(truth[to]) == lost && Key::digest((at, to)) % 4 < quarters;
    game.legal_moves(&at).into_iter().filter(|&to| !is_dropped(to)).collect()
}

impl Guide<Maze> for MazeGuide {
    const KEYS: KeySpace = KeySpace::named("maze");

    fn key(&self, game: &Maze, at: &usize, key: &mut Key) {
        match self {
            Self::Plain => Plain.key(game, at, key),
            Self::Tiered(tier) => Tiered(*tier).key(game, at, key),
            Self::Pruning(_) => at.hash(key),
            Self::WinnerOnly(truth) => {
                game.status(at).mover().map(|mover| truth[*at].score(mover)).hash(key)
            }
        }
    }

    fn decide(&self, _: &Maze, &at: &usize) -> Option<Outcome> {
        let Self::Pruning(truth) = self else { return None };
        at.is_multiple_of(7).then(|| truth[at])
    }

    fn moves(&self, game: &Maze, at: &usize, out: &mut MoveList<usize>) {
        match self {
            Self::Plain | Self::Tiered(_) => Plain.moves(game, at, out),
            Self::Pruning(truth) => out.extend(kept(truth, game, *at, 3)),
            Self::WinnerOnly(truth) => {
                out.extend(game.legal_moves(at).into_iter().rfind(|&to| truth[to] == truth[*at]))
            }
        }
    }

    fn preview(&self, game: &Maze, at: &usize, out: &mut Previews<'_, usize>) {
        match self {
            Self::Tiered(tier) => Tiered(*tier).preview(game, at, out),
            Self::Pruning(truth) => {
                for to in kept(truth, game, *at, 1).into_iter().rev() {
                    let next = game.status(&to).mover().unwrap_or(Player::First);
                    out.push(to, next, |key| self.key(game, &to, key));
                }
            }
            Self::Plain | Self::WinnerOnly(_) => {}
        }
    }

    fn effort(&self, game: &Maze, at: &usize) -> Effort {
        match self {
            Self::Tiered(tier) => Tiered(*tier).effort(game, at),
            Self::Pruning(_) => Effort::Heavy,
            Self::Plain | Self::WinnerOnly(_) => Effort::Normal,
        }
    }

    fn hand_over(
        &self,
        game: &Maze,
        at: &usize,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let Self::Tiered(tier) = self else { return Ok(None) };
        Tiered(*tier).hand_over(game, at, search)
    }

    fn keeping_scores(&self) -> Option<Self> {
        matches!(self, Self::Tiered(_)).then(|| self.clone())
    }

    fn keeping_tree(&self) -> Option<Self> {
        self.keeping_scores()
    }
}
