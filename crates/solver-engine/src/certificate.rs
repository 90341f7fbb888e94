//! Turns the solver's answers into a certificate.

use std::collections::HashMap;

use ahash::RandomState;
use game_core::certificate::provers;

use crate::{
    Certificate, Error, Guide, Notation, Outcome, Player, Solver, Status, TooLarge, call::Call,
};

impl<G: Notation, H: Guide<G>> Solver<'_, G, H> {
    /// A proof of the outcome of the game's start. It plays every line to the end with no lemma or
    /// symmetry, so it is far larger than the search.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past the limits of a [`Certificate`], [`Error::EndlessDraw`] for a draw
    /// by repetition, or as for [`Solver::solve`].
    pub fn certificate(&mut self) -> Result<Certificate, Error> {
        self.call(|call| {
            let game = call.game;
            let (outcome, _) = call.outcome(&game.start())?;
            let had_cycle = call.has_cycle();
            match write(call, outcome) {
                // A winner's moves went in a circle, so only those that make progress will do.
                Err(Error::EndlessDraw) if outcome != Outcome::Draw && !had_cycle => {
                    call.note_cycle();
                    write(call, outcome)
                }
                written => written,
            }
        })
    }
}

fn write<G: Notation, H: Guide<G>>(
    call: &Call<'_, G, H>,
    outcome: Outcome,
) -> Result<Certificate, Error> {
    let (mut strategies, mut bytes) = (Vec::new(), 0);
    for owner in provers(outcome) {
        let places = HashMap::with_hasher(RandomState::with_seeds(0, 1, 2, 3));
        let mut writer = Writer { call, owner, outcome, places, lines: vec![], bytes };
        writer.walk()?;
        writer.lines.reverse();
        strategies.push(writer.lines);
        bytes = writer.bytes;
    }
    Ok(Certificate::new(call.game, outcome, strategies))
}

/// A position whose line is not yet written.
struct Open<S, M> {
    state: S,
    moves: Vec<M>,
    /// For each move so far, the place of the next position, or `None` if the game ends.
    places: Vec<Option<usize>>,
}

struct Writer<'a, G: Notation, H> {
    call: &'a Call<'a, G, H>,
    owner: Player,
    outcome: Outcome,
    /// Indices into `lines`; `None` while the position is open.
    places: HashMap<G::State, Option<usize>, RandomState>,
    /// From the last line to the first.
    lines: Vec<String>,
    bytes: usize,
}

impl<G: Notation, H: Guide<G>> Writer<'_, G, H> {
    fn walk(&mut self) -> Result<(), Error> {
        let game = self.call.game;
        let mut stack = Vec::new();
        if game.ending(&game.start()).is_none() {
            stack.push(self.open(game.start())?);
        }
        while let Some(mut top) = stack.pop() {
            let Some(&mv) = top.moves.get(top.places.len()) else {
                let place = self.close(top)?;
                if let Some(parent) = stack.last_mut() {
                    parent.places.push(Some(place));
                }
                continue;
            };
            self.call.tracker().spend(1)?;
            let (next, mut opened) = (game.apply(&top.state, mv), None);
            match self.places.get(&next) {
                Some(place) => top.places.push(Some(place.ok_or(Error::EndlessDraw)?)),
                None => match game.ending(&next) {
                    Some(ending) if self.is_enough(ending) => top.places.push(None),
                    Some(_) => return Err(Error::InconsistentGuide),
                    None => opened = Some(self.open(next)?),
                },
            }
            stack.push(top);
            stack.extend(opened);
        }
        Ok(())
    }

    fn is_enough(&self, ending: Outcome) -> bool {
        ending.score(self.owner) >= self.outcome.score(self.owner)
    }

    fn open(&mut self, state: G::State) -> Result<Open<G::State, G::Move>, Error> {
        let count = self.places.len() + 1;
        TooLarge::check("positions in the certificate", count, Certificate::MAX_POSITIONS)?;
        self.places.insert(state.clone(), None);
        let mut moves = self.call.game.legal_moves(&state);
        if self.call.game.status(&state) == Status::Turn(self.owner) {
            moves = vec![self.choose(&state, &moves)?];
        }
        Ok(Open { state, moves, places: Vec::new() })
    }

    /// Prefers a move that needs no new line.
    fn choose(&self, state: &G::State, legal: &[G::Move]) -> Result<G::Move, Error> {
        let game = self.call.game;
        let is_proved = |next: G::State| match game.status(&next) {
            Status::Over(ending) => self.is_enough(ending),
            Status::Turn(_) => matches!(self.places.get(&next), Some(Some(_))),
        };
        match legal.iter().find(|&&mv| is_proved(game.apply(state, mv))) {
            Some(&mv) => Ok(mv),
            None if self.call.has_cycle() => {
                self.call.solve(state)?.1.ok_or(Error::InconsistentGuide)
            }
            None => self.call.solve_loosely(state)?.1.ok_or(Error::InconsistentGuide),
        }
    }

    fn close(
        &mut self,
        Open { state, moves, places }: Open<G::State, G::Move>,
    ) -> Result<usize, Error> {
        let place = self.lines.len();
        let pair = |(mv, next): (_, Option<usize>)| {
            format!(
                "{} {}",
                self.call.game.write_move(&state, mv),
                next.map_or(0, |next| place - next)
            )
        };
        let line = Vec::from_iter(moves.into_iter().zip(places).map(pair)).join(" ");
        self.bytes += line.len() + 1;
        TooLarge::check("bytes in the certificate", self.bytes, Certificate::MAX_BYTES)?;
        self.lines.push(line);
        self.places.insert(state, Some(place));
        Ok(place)
    }
}
