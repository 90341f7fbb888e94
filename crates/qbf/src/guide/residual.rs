//! The formula game with every forced step taken at once.
//!
//! After each move, three rules run until none applies. *Universal reduction*: a universal literal
//! with no existential one after it in its clause counts as false. *Unit*: a clause left with one
//! literal sets it. *Pure*: a variable that has one sign in all open clauses gets the value that its
//! owner prefers. Each keeps the truth of the formula wherever its variable stands in the prefix.

use std::hash::{Hash, Hasher};

use solver_engine::{
    Error, Game, Guide, Interrupt, Key, KeySpace, MoveList, Outcome, Search, SharedVec, Status,
    TooLarge,
};

use crate::{Position, Qbf, Quantifier, matrix::Code, subset::Subset};

/// How many places of the prefix are looked at for the variable to branch on.
const BRANCHING_WINDOW: usize = 64;
/// About what one change costs in a large [`SharedVec`]: a path of its tree, which changes partly share.
const BYTES_PER_CHANGE: usize = 640;

pub(super) struct Residual<'f>(pub &'f Qbf);

/// What is left of the formula: the open clauses, restricted to the unset variables.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Remainder {
    open: Subset,
    unset: Subset,
    /// For each literal of an unset variable, how many open clauses hold it; for others, 0.
    counts: SharedVec<u32>,
    /// No variable before this place is unset.
    first: usize,
    /// An estimate of the memory that the positions on the way here keep.
    line_bytes: usize,
}

impl Hash for Remainder {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // The other fields follow from these, or do not affect play.
        (&self.open, &self.unset).hash(hasher);
    }
}

impl Remainder {
    fn counts(&self, place: usize) -> [usize; 2] {
        Code::both(place).map(|code| self.counts[code.index()] as usize)
    }
}

impl Residual<'_> {
    pub(super) fn simplified(&self, position: &Position) -> Option<Remainder> {
        let (matrix, places) = (self.0.matrix(), self.0.prefix.len());
        let (open, first) = (position.open.clone()?, position.assigned());
        let codes = (0..places).flat_map(Code::both);
        let mut counts = Vec::from_iter(codes.map(|code| matrix.occurrences(code).len() as u32));
        let mut units = Vec::new();
        for (id, clause) in matrix.clauses.iter().enumerate() {
            if open.contains(id) {
                self.inspect(id, |place| place >= first, &mut units)?;
            } else {
                clause.iter().for_each(|code| counts[code.index()] -= 1);
            }
        }
        counts[..2 * first].fill(0);
        let mut unset = Subset::full(places);
        (0..first).for_each(|place| _ = unset.remove(place));
        let counts = counts.into_iter().collect();
        let rest = Remainder { open, unset, counts, first, line_bytes: 0 };
        let forced = (first..places).filter_map(|at| self.pure(&rest, at)).chain(units).collect();
        self.propagate(rest, forced)
    }

    fn quantifier(&self, place: usize) -> Quantifier {
        self.0.prefix[place].0
    }

    fn preferred(&self, rest: &Remainder, place: usize) -> Code {
        let [positive, negative] = rest.counts(place);
        Code::new(place, preferred_value(self.quantifier(place), positive, negative))
    }

    fn pure(&self, rest: &Remainder, place: usize) -> Option<Code> {
        rest.counts(place).contains(&0).then(|| self.preferred(rest, place))
    }

    /// Adds what an open clause forces; `None` if the universal player can falsify it.
    fn inspect(
        &self,
        clause: usize,
        is_unset: impl Fn(usize) -> bool,
        forced: &mut Vec<Code>,
    ) -> Option<()> {
        let mut outwards =
            (self.0.matrix().clauses[clause].iter().rev()).filter(|code| is_unset(code.place()));
        let &innermost = outwards.find(|c| self.quantifier(c.place()) == Quantifier::Exists)?;
        if outwards.next().is_none() {
            forced.push(innermost);
        }
        Some(())
    }

    fn propagate(&self, mut rest: Remainder, mut forced: Vec<Code>) -> Option<Remainder> {
        let matrix = self.0.matrix();
        while let Some(code) = forced.pop() {
            if !rest.unset.remove(code.place()) {
                continue;
            }
            [code, !code].into_iter().for_each(|code| rest.counts.set(code.index(), 0));
            for clause in matrix.occurrences(code) {
                if rest.open.remove(clause) {
                    self.uncount(&mut rest, clause, &mut forced);
                }
            }
            for clause in matrix.occurrences(!code).filter(|&clause| rest.open.contains(clause)) {
                self.inspect(clause, |place| rest.unset.contains(place), &mut forced)?;
            }
        }
        while rest.first < self.0.prefix.len() && !rest.unset.contains(rest.first) {
            rest.first += 1;
        }
        Some(rest)
    }

    /// Takes a newly satisfied clause out of the counts.
    fn uncount(&self, rest: &mut Remainder, clause: usize, forced: &mut Vec<Code>) {
        for code in &self.0.matrix().clauses[clause] {
            if let Some(count) = rest.counts[code.index()].checked_sub(1) {
                rest.counts.set(code.index(), count);
                if count == 0 {
                    forced.push(self.preferred(rest, code.place()));
                }
            }
        }
    }
}

impl Game for Residual<'_> {
    /// `None` once the formula is known to be false.
    type State = Option<Remainder>;
    type Move = Code;

    fn start(&self) -> Self::State {
        self.simplified(&self.0.start())
    }

    fn status(&self, state: &Self::State) -> Status {
        match state {
            None => Status::Over(Outcome::Win(Qbf::FORALL)),
            Some(rest) if rest.open.is_empty() => Status::Over(Outcome::Win(Qbf::EXISTS)),
            Some(rest) => Status::Turn(self.quantifier(rest.first).player()),
        }
    }

    /// Variables of one block commute, so the mover branches on the one in most clauses.
    fn moves(&self, state: &Self::State, out: &mut MoveList<Code>) {
        let Some(rest) = state else { return };
        let busiest = ((rest.first..self.0.prefix.len()).take(BRANCHING_WINDOW))
            .filter(|&place| rest.unset.contains(place))
            .take_while(|&place| self.quantifier(place) == self.quantifier(rest.first))
            .max_by_key(|&place| rest.counts(place).iter().product::<usize>());
        let preferred = self.preferred(rest, busiest.unwrap_or(rest.first));
        out.extend([preferred, !preferred]);
    }

    fn apply(&self, state: &Self::State, code: Code) -> Self::State {
        let (before, clauses) = (state.as_ref()?, &self.0.matrix().clauses);
        let mut rest = self.propagate(before.clone(), vec![code])?;
        // Each literal of a satisfied clause changes a count, but no more than all can be copied.
        let changes =
            (before.open.len() - rest.open.len()) * (clauses.items().len() / clauses.len());
        let whole = 4 * rest.counts.len() + clauses.len() / 8;
        rest.line_bytes += whole.min(changes.saturating_add(2).saturating_mul(BYTES_PER_CHANGE));
        Some(rest)
    }
}

pub(super) struct ResidualGuide;

impl Guide<Residual<'_>> for ResidualGuide {
    const KEYS: KeySpace = KeySpace::named("qbf residual");

    fn key(&self, _: &Residual<'_>, state: &Option<Remainder>, key: &mut Key) {
        state.hash(key);
    }

    fn moves(&self, game: &Residual<'_>, state: &Option<Remainder>, out: &mut MoveList<Code>) {
        Game::moves(game, state, out);
    }

    /// Solves nothing, but ends a search whose line of play has grown too large.
    fn hand_over(
        &self,
        _: &Residual<'_>,
        state: &Option<Remainder>,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let mib = state.as_ref().map_or(0, |rest| rest.line_bytes >> 20);
        TooLarge::check("MiB in a line of play", mib, search.line_bytes() >> 20)
            .map_err(Error::MemoryLimit)?;
        Ok(None)
    }
}

/// The value to try first for a variable that is in so many open clauses with each sign. If either
/// count is 0, the other value is never better.
pub(super) fn preferred_value(quantifier: Quantifier, positive: usize, negative: usize) -> bool {
    (positive >= negative) == (quantifier == Quantifier::Exists)
}
