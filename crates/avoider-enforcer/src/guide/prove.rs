//! Writes a certificate that takes the short cuts of the search on machine words.

use solver_engine::{
    Error, Interrupt, Outcome, Player, Search, Status,
    certificate::{self, Conclusion, Form, Line, ProofWriter, Turn, members},
};

use super::{
    dense::Dense,
    family::Family,
    handicap,
    potential::{AVOIDER, weight},
    sets::Sets,
};
use crate::{
    AvoiderEnforcer,
    lemmas::{HANDICAP, LONG_SETS, Minimal, PAIR, RELABELLING, SPARE, WEIGHT},
};

type Position = certificate::Family;
/// The initial of a lemma, and its witness.
type Citation = (u8, Vec<u8>);

pub(super) fn prove(game: &AvoiderEnforcer, writer: &mut ProofWriter<'_>) -> Result<(), Error> {
    let Some(form) = Minimal::of(game) else { return Ok(()) };
    writer.strategy(&form, |line, adviser| {
        while let Turn::Of(mover) = line.turn() {
            if line.cite(WEIGHT, &[]) {
                break;
            }
            let step = Step::new(&form, line);
            if let Some((initial, witness)) = step.lemma(&mut adviser.search)? {
                line.cite(initial, &witness);
            } else if mover == line.aim().owner {
                line.play(step.winning_move(&mut adviser.search)?);
            } else {
                line.cite(RELABELLING, adviser.canonical_order(line.position()));
                break;
            }
        }
        Ok(())
    })
}

fn searched(position: &Position) -> Family<u64> {
    Family::new(position.sets.iter().copied(), position.player)
}

/// The choice of the next step in a position that `owner` wins.
struct Step<'a> {
    form: &'a Minimal,
    position: &'a Position,
    owner: Player,
    weights: [u64; 64],
    /// From the lightest.
    cells: Vec<u8>,
}

impl<'a> Step<'a> {
    fn new(form: &'a Minimal, line: &'a Line<'_, Minimal>) -> Self {
        let (position, mut weights) = (line.position(), [0; 64]);
        for &set in &position.sets {
            let share = weight(members(set).len());
            members(set).for_each(|cell| weights[usize::from(cell)] += share);
        }
        let mut cells = form.moves(position);
        cells.sort_by_key(|&cell| weights[usize::from(cell)]);
        Self { form, position, owner: line.aim().owner, weights, cells }
    }

    fn wins(&self, position: &Position, search: &mut Search<'_>) -> Result<bool, Interrupt> {
        Ok(Dense::solve(searched(position), search)? == Outcome::Win(self.owner))
    }

    fn winning_move(&self, search: &mut Search<'_>) -> Result<u8, Interrupt> {
        for &cell in &self.cells {
            if self.wins(&self.form.play(self.position, cell), search)? {
                return Ok(cell);
            }
        }
        Err(Error::InconsistentGuide.into())
    }

    fn after(&self, (initial, witness): &Citation) -> Option<Position> {
        match self.form.cite(self.position, self.owner, *initial, witness)? {
            Conclusion::ReducesTo(next) => Some(next).filter(|next| next != self.position),
            Conclusion::Won => None,
        }
    }

    /// A lemma that leads to a smaller position which the owner still wins.
    fn lemma(&self, search: &mut Search<'_>) -> Result<Option<Citation>, Interrupt> {
        let singleton = self.position.sets.iter().find(|set| set.is_power_of_two());
        let singleton = singleton.map(|&set| (SPARE, members(set).collect()));
        let long_sets = || Some((LONG_SETS, vec![])).filter(|lemma| self.after(lemma).is_some());
        if let Some(lemma) = singleton.or_else(long_sets) {
            return Ok(Some(lemma));
        }
        let family = searched(self.position);
        let pairing = family.status.outcome().and_then(|_| self.start_of_pairing());
        if let Some(lemma) = pairing.or_else(|| self.twins()) {
            return Ok(Some(lemma));
        }
        let is_offered = family.offers_handicap && family.status == Status::Turn(self.owner);
        let Some(lemma) = is_offered.then(|| self.handicap()).flatten() else { return Ok(None) };
        let Some(next) = self.after(&lemma) else { return Ok(None) };
        Ok(self.wins(&next, search)?.then_some(lemma))
    }

    /// The search has found a pairing, and does not say which. One of the avoider's meets her
    /// smallest set, and one of the enforcer's lies in the sets of two cells.
    fn start_of_pairing(&self) -> Option<Citation> {
        let sets = self.position.sets.iter().copied();
        let cells = members(if self.owner == AVOIDER {
            sets.min_by_key(|set| set.count_ones())?
        } else {
            sets.filter(|set| set.count_ones() == 2).fold(0, |cells, set| cells | set)
        });
        let pairs_with = |a| cells.clone().filter(move |&b| b < a).map(move |b| (PAIR, vec![a, b]));
        let spares = cells.clone().map(|cell| (SPARE, vec![cell]));
        let is_won = |next| searched(&next).status == Status::Over(Outcome::Win(self.owner));
        let mut lemmas = cells.clone().flat_map(pairs_with).chain(spares);
        lemmas.find(|lemma| self.after(lemma).is_some_and(is_won))
    }

    /// Pairing two cells that dominate each other costs neither player anything.
    fn twins(&self) -> Option<Citation> {
        let dominates = |a, b| self.form.dominates(self.position, a, b);
        let weight = |&cell: &u8| self.weights[usize::from(cell)];
        self.cells.chunk_by(|a, b| weight(a) == weight(b)).find_map(|alike| {
            let mut pairs =
                (1..alike.len()).flat_map(|a| (0..a).map(move |b| (alike[a], alike[b])));
            pairs
                .find(|&(a, b)| dominates(a, b) && dominates(b, a))
                .map(|(a, b)| (PAIR, vec![a, b]))
        })
    }

    fn handicap(&self) -> Option<Citation> {
        if self.owner != AVOIDER {
            return Some((HANDICAP, vec![self.cells[0]]));
        }
        let by_weight = self.position.relabelled(&self.cells)?;
        let sets = Sets::new(&by_weight.sets);
        let (a, b) = handicap::best_pair(&sets, by_weight.points(), by_weight.player)?;
        Some((PAIR, vec![self.cells[usize::from(a)], self.cells[usize::from(b)]]))
    }
}
