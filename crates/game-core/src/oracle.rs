//! Plain minimax, as a reference for tests.

use std::collections::HashMap;

use ahash::RandomState;

use crate::{Error, Game, Outcome, Status, TooLarge};

/// Full minimax on the rules alone, remembering whole states.
///
/// It shares no code with the solver, prunes nothing and uses no fingerprints, so it
/// is the judge in tests. It visits every reachable position, so it suits small games only.
pub struct Oracle<'g, G: Game> {
    game: &'g G,
    /// `None` marks a position on the line being searched.
    outcomes: HashMap<G::State, Option<Outcome>, RandomState>,
    finished: Vec<(G::State, Outcome)>,
}

impl<G: Game> std::fmt::Debug for Oracle<'_, G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Oracle({} positions)", self.positions().count())
    }
}

impl<'g, G: Game> Oracle<'g, G> {
    /// More positions than this end in [`Error::TooLarge`].
    pub const MAX_POSITIONS: usize = 4_000_000;

    /// An oracle that knows nothing yet.
    pub fn new(game: &'g G) -> Self {
        let outcomes = HashMap::with_hasher(RandomState::with_seeds(0, 1, 2, 3));
        Self { game, outcomes, finished: Vec::new() }
    }

    /// The outcome of a position under best play.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past [`Oracle::MAX_POSITIONS`].
    pub fn outcome(&mut self, state: &G::State) -> Result<Outcome, Error> {
        self.search(state).inspect_err(|_| self.outcomes.retain(|_, outcome| outcome.is_some()))
    }

    /// Every position solved so far, each after all that can follow it.
    pub fn positions(&self) -> impl Iterator<Item = (&G::State, Outcome)> {
        self.finished.iter().map(|(state, outcome)| (state, *outcome))
    }

    fn search(&mut self, root: &G::State) -> Result<Outcome, Error> {
        let game = self.game;
        let mut line = Vec::new();
        let mut state = root.clone();
        loop {
            let mut result = match (self.outcomes.get(&state), game.status(&state)) {
                (Some(known), _) => Some(known.ok_or(Error::Cycle)?),
                (None, Status::Over(outcome)) => Some(self.finish(state, outcome)),
                (None, Status::Turn(mover)) => {
                    self.outcomes.insert(state.clone(), None);
                    let moves = game.legal_moves(&state);
                    line.push((state, mover, moves, Outcome::Win(mover.opponent())));
                    None
                }
            };
            TooLarge::check("positions in plain search", self.outcomes.len(), Self::MAX_POSITIONS)?;
            state = loop {
                let Some((parent, mover, mut moves, mut best)) = line.pop() else {
                    return result.ok_or(Error::Cycle);
                };
                best = result.filter(|new| new.score(mover) > best.score(mover)).unwrap_or(best);
                let Some(mv) = moves.pop() else {
                    result = Some(self.finish(parent, best));
                    continue;
                };
                let child = game.apply(&parent, mv);
                line.push((parent, mover, moves, best));
                break child;
            };
        }
    }

    fn finish(&mut self, state: G::State, outcome: Outcome) -> Outcome {
        self.outcomes.insert(state.clone(), Some(outcome));
        self.finished.push((state, outcome));
        outcome
    }
}
