//! The game on families that fit in machine words.

use std::hash::Hasher;

use multiversion::multiversion;
use solver_engine::{
    Effort, Game, Guide, Interrupt, Key, KeySpace, MoveList, Outcome, Search, Status,
};

use super::{
    domination::{self, Domination},
    family::Family,
    handicap,
    potential::{AVOIDER, other_end},
};
use crate::word::Word;

/// The game that starts from a [`Family`], with only its undominated moves. It is its own guide.
pub(super) struct Dense<'a, W: Word>(&'a Family<W>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Claim(u8),
    /// Each player gets one of two twins.
    Share(u8, u8),
    /// The avoider's handicap.
    Pair(u8, u8),
    /// No handicap is taken, and the real move follows.
    Decline,
}

impl<W: Word> Dense<'_, W> {
    pub(super) fn solve(family: Family<W>, search: &mut Search<'_>) -> Result<Outcome, Interrupt> {
        let game = Dense(&family);
        search.solve(&game, &game, &family)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn steps<W: Word>(family: &Family<W>, out: &mut MoveList<Step>) {
    if family.offers_handicap {
        if family.status == Status::Turn(AVOIDER) {
            let pair = handicap::best_pair(&family.sets, family.cells, family.last);
            out.extend(pair.map(|(a, b)| Step::Pair(a, b)));
        } else {
            out.push(Step::Claim(0));
        }
        return out.push(Step::Decline);
    }
    match domination::analyse(&family.sets, family.cells) {
        Domination::Twins(hers, his) => out.push(Step::Share(hers, his)),
        Domination::Undominated(cells) => out.extend(cells.cells().map(|c| Step::Claim(c as u8))),
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn after<W: Word>(family: &Family<W>, step: Step) -> Family<W> {
    let bit = |cell: u8| W::bit(cell.into());
    let sets = match step {
        Step::Claim(cell) => {
            let hers = bit(cell).only_if(family.status == Status::Turn(AVOIDER));
            family.sets.claimed(hers, bit(cell) ^ hers)
        }
        Step::Share(hers, his) => family.sets.claimed(bit(hers), bit(his)),
        Step::Pair(a, b) => handicap::paired(&family.sets, bit(a), bit(b)),
        Step::Decline => {
            let status = Status::Turn(other_end(family.last, family.cells.len()));
            return Family { status, offers_handicap: false, ..family.clone() };
        }
    };
    Family::simplified(sets, family.last)
}

impl<W: Word> Game for Dense<'_, W> {
    type State = Family<W>;
    type Move = Step;

    fn start(&self) -> Family<W> {
        self.0.clone()
    }

    #[inline(always)]
    fn status(&self, family: &Family<W>) -> Status {
        family.status
    }

    #[inline(always)]
    fn moves(&self, family: &Family<W>, out: &mut MoveList<Step>) {
        steps(family, out);
    }

    #[inline(always)]
    fn apply(&self, family: &Family<W>, step: Step) -> Family<W> {
        after(family, step)
    }
}

impl<W: Word> Guide<Self> for Dense<'_, W> {
    const KEYS: KeySpace = KeySpace::universal(W::KEY_SPACE);

    #[inline(always)]
    fn key(&self, _: &Self, family: &Family<W>, key: &mut Key) {
        // A result is stored for the player to move, who may only be offered a handicap.
        let is_hers = family.status == Status::Turn(AVOIDER);
        key.write_usize(2 * family.last.index() + usize::from(is_hers));
        for block in &family.sets.blocks {
            for first in (0..W::BITS).step_by(16) {
                for four in block.as_chunks::<4>().0 {
                    let part = |i: usize| u64::from(four[i].sixteen(first)) << (16 * i);
                    key.write_u64(part(0) | part(1) | part(2) | part(3));
                }
            }
        }
    }

    #[inline(always)]
    fn moves(&self, game: &Self, state: &Family<W>, out: &mut MoveList<Step>) {
        Game::moves(game, state, out);
    }

    #[inline(always)]
    fn effort(&self, _: &Self, family: &Family<W>) -> Effort {
        if family.is_narrow() { Effort::Trivial } else { Effort::Normal }
    }

    #[inline(always)]
    fn hand_over(
        &self,
        _: &Self,
        family: &Family<W>,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        family.is_narrow().then(|| Dense::solve(family.narrowed(), search)).transpose()
    }
}
