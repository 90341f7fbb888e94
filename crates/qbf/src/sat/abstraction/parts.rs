//! Miniscoping. ∀ distributes over ∧, so sets of clauses that share no existential variable are
//! formulas of their own, and the whole is true if each is. Searched as one, their costs multiply.

use std::collections::VecDeque;

use game_core::Lists;
use solver_engine::Error;

use super::{Search, Style};
use crate::{
    Quantifier,
    matrix::Code,
    sat::{
        answer::Answer,
        clock::{Clock, Halt},
        preprocess::Problem,
    },
};

/// A search has tables as long as the whole prefix, so further parts share the searches.
const MAX_SEARCHES: usize = 16;

/// A [`Search`] for each independent part of a formula.
pub(in crate::sat) struct Parts<'a> {
    quantifiers: Vec<Quantifier>,
    open: VecDeque<Search<'a>>,
    won: Vec<Search<'a>>,
}

impl<'a> Parts<'a> {
    /// The whole strategy is kept for the player `certified`.
    pub(in crate::sat) fn new(
        problem: Problem,
        style: Style,
        certified: Option<Quantifier>,
        clock: &'a Clock<'a>,
    ) -> Result<Self, Error> {
        let search = |clauses| {
            let quantifiers = problem.quantifiers.clone();
            Search::new(Problem { quantifiers, clauses }, style, certified, clock)
        };
        let open = split(&problem).into_iter().map(search).collect::<Result<_, _>>()?;
        Ok(Self { quantifiers: problem.quantifiers, open, won: Vec::new() })
    }

    /// Searches on until the winner is known. The parts take turns, since any false one ends it.
    pub(in crate::sat) fn run(&mut self) -> Result<Answer, Halt> {
        while let Some(mut part) = self.open.pop_front() {
            match part.run() {
                Ok(Quantifier::Exists) => self.won.push(part),
                Ok(Quantifier::Forall) => return Ok(self.answer(Quantifier::Forall, &[part])?),
                Err(halt) => {
                    self.open.push_back(part);
                    return Err(halt);
                }
            }
        }
        Ok(self.answer(Quantifier::Exists, &self.won)?)
    }

    fn answer(&self, winner: Quantifier, parts: &[Search]) -> Result<Answer, Error> {
        let mut answer = Answer::new(winner, self.quantifiers.iter().map(|&owner| (owner, false)));
        parts.iter().try_for_each(|part| part.write(&mut answer))?;
        Ok(answer)
    }
}

/// The clauses in lists of which no two share an existential variable.
fn split(Problem { quantifiers, clauses }: &Problem) -> Vec<Lists<Code>> {
    // A clause ends in an existential literal, unless it is empty.
    let last = |clause: &[Code]| clause.last().map_or(quantifiers.len(), |code| code.place());
    let mut parents = Vec::from_iter(0..=quantifiers.len());
    for clause in clauses.iter() {
        let own = root(&mut parents, last(clause));
        for code in clause.iter().filter(|code| quantifiers[code.place()] == Quantifier::Exists) {
            let other = root(&mut parents, code.place());
            parents[other] = own;
        }
    }
    let (mut numbers, mut count) = (vec![None; parents.len()], 0);
    let mut parts = vec![Lists::default(); MAX_SEARCHES];
    for clause in clauses.iter() {
        let number = *numbers[root(&mut parents, last(clause))].get_or_insert(count);
        count = count.max(number + 1);
        parts[number % MAX_SEARCHES].push(clause.iter().copied());
    }
    parts.truncate(count);
    parts
}

/// Union-find, with path halving.
fn root(parents: &mut [usize], mut place: usize) -> usize {
    while parents[place] != place {
        parents[place] = parents[parents[place]];
        place = parents[place];
    }
    place
}
