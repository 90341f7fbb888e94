//! Plain minimax, as a reference for tests.

use std::fmt;

use ahash::RandomState;
use indexmap::IndexSet;

use crate::{Error, Game, Outcome, Player, Status, TooLarge};

/// The first player's value of a win on the spot. Each ply until the end takes one off.
const WIN: i32 = 1 << 30;

/// Full minimax on the rules alone, remembering whole states.
///
/// It shares no code with the solver, prunes nothing and uses no fingerprints, so it is the judge
/// in tests. It visits every reachable position, so it suits small games only.
pub struct Oracle<'g, G: Game> {
    game: &'g G,
    states: IndexSet<G::State, RandomState>,
    /// Indexed like `states`.
    nodes: Vec<Node>,
    /// Each position after all that can follow it, as far as cycles allow.
    order: Vec<usize>,
}

struct Node {
    /// `None` once the game has ended.
    mover: Option<Player>,
    children: Vec<usize>,
    /// See [`WIN`]. A draw is 0.
    value: i32,
    score: i32,
}

impl<G: Game> fmt::Debug for Oracle<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Oracle({} positions)", self.states.len())
    }
}

impl<'g, G: Game> Oracle<'g, G> {
    /// More positions than this end in [`Error::TooLarge`].
    pub const MAX_POSITIONS: usize = 4_000_000;

    /// An oracle that knows nothing yet.
    pub fn new(game: &'g G) -> Self {
        let states = IndexSet::with_hasher(RandomState::with_seeds(0, 1, 2, 3));
        Self { game, states, nodes: Vec::new(), order: Vec::new() }
    }

    /// The outcome of a position under best play. Play that goes on for ever is a draw.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past [`Oracle::MAX_POSITIONS`].
    pub fn outcome(&mut self, state: &G::State) -> Result<Outcome, Error> {
        Ok(self.solve(state)?.outcome())
    }

    /// The number of moves left if the winner hurries and the loser delays; `None` for a draw.
    ///
    /// # Errors
    ///
    /// As for [`Oracle::outcome`].
    pub fn plies(&mut self, state: &G::State) -> Result<Option<u32>, Error> {
        let value = self.solve(state)?.value;
        Ok((value != 0).then(|| WIN.abs_diff(value.abs())))
    }

    /// The first player's final [score](Game::score) under best play. Endless play scores 0.
    ///
    /// # Errors
    ///
    /// As for [`Oracle::outcome`].
    pub fn score(&mut self, state: &G::State) -> Result<i32, Error> {
        Ok(self.solve(state)?.score)
    }

    /// Every position solved so far, each after all that can follow it, as far as cycles allow.
    pub fn positions(&self) -> impl Iterator<Item = (&G::State, Outcome)> {
        self.order.iter().map(|&index| (&self.states[index], self.nodes[index].outcome()))
    }

    fn solve(&mut self, root: &G::State) -> Result<&Node, Error> {
        let known = self.order.len();
        let index = self.explore(root).inspect_err(|_| {
            self.states.truncate(known);
            self.nodes.truncate(known);
            self.order.truncate(known);
        })?;
        // New positions start as draws, and take their best move's value until nothing changes.
        // With no cycle one round settles all. Those that never leave 0 are draws by repetition.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &index in &self.order[known..] {
                let Node { mover: Some(mover), ref children, value, score } = self.nodes[index]
                else {
                    continue;
                };
                let best = |of: fn(&Node) -> i32| {
                    let all = children.iter().map(|&child| of(&self.nodes[child]));
                    if mover == Player::First { all.max() } else { all.min() }.unwrap_or(0)
                };
                let new = (best(|node| node.value - node.value.signum()), best(|node| node.score));
                has_changed |= new != (value, score);
                (self.nodes[index].value, self.nodes[index].score) = new;
            }
        }
        Ok(&self.nodes[index])
    }

    /// Adds every position that `root` leads to, depth first, and returns the index of `root`.
    fn explore(&mut self, root: &G::State) -> Result<usize, Error> {
        let mut line = Vec::new();
        let root = self.add(root.clone(), &mut line)?;
        while let Some((parent, moves)) = line.last_mut() {
            let parent = *parent;
            let Some(mv) = moves.pop() else {
                self.order.push(parent);
                line.pop();
                continue;
            };
            let child = self.add(self.game.apply(&self.states[parent], mv), &mut line)?;
            self.nodes[parent].children.push(child);
        }
        Ok(root)
    }

    /// The index of `state`. A new one joins the `line`, with its moves.
    fn add(
        &mut self,
        state: G::State,
        line: &mut Vec<(usize, Vec<G::Move>)>,
    ) -> Result<usize, Error> {
        let (index, is_new) = self.states.insert_full(state);
        if is_new {
            TooLarge::check("positions in plain search", index + 1, Self::MAX_POSITIONS)?;
            let (game, state) = (self.game, &self.states[index]);
            let moves = game.legal_moves(state);
            let ended = |outcome: Outcome| {
                (None, WIN * i32::from(outcome.score(Player::First)), game.score(state))
            };
            let (mover, value, score) = match game.status(state) {
                Status::Over(outcome) => ended(outcome),
                Status::Turn(mover) if moves.is_empty() => ended(game.stalemate(state, mover)),
                Status::Turn(mover) => (Some(mover), 0, 0),
            };
            self.nodes.push(Node { mover, children: Vec::new(), value, score });
            line.push((index, moves));
        }
        Ok(index)
    }
}

impl Node {
    fn outcome(&self) -> Outcome {
        Outcome::from_sign(self.value)
    }
}
