//! The winner's strategy, from what the search has learnt.
//!
//! The existential player repeats the first win whose stems are satisfied. The universal player
//! falsifies the first learnt clause that nothing else satisfies, as in Balabanov and Jiang's
//! "Unified QBF Certification and Its Applications".

use game_core::Lists;
use solver_engine::Error;

use super::layout::{Layout, Stem};
use crate::{
    Quantifier,
    matrix::Code,
    sat::{
        answer::{Answer, DecisionList},
        clock::Clock,
        network::TRUE,
    },
};

struct Win {
    level: usize,
    needed: Vec<Stem>,
    values: Vec<bool>,
}

/// Its methods that record something return the bytes that it takes.
pub(super) struct Log {
    certified: Option<Quantifier>,
    wins: Vec<Win>,
    losses: Lists<Code>,
}

impl Log {
    pub(super) fn new(certified: Option<Quantifier>) -> Self {
        Self { certified, wins: Vec::new(), losses: Lists::default() }
    }

    /// The existential `values` of `level` win wherever the stems `needed` are satisfied.
    pub(super) fn won(
        &mut self,
        layout: &Layout,
        level: usize,
        needed: Vec<Stem>,
        values: &[bool],
    ) -> isize {
        if self.certified != Some(Quantifier::Exists) {
            return 0;
        }
        let values = layout.values(level, values);
        let bytes = size_of::<Win>() + size_of_val(&needed[..]) + values.len();
        self.wins.push(Win { level, needed, values });
        bytes as isize
    }

    /// `clause` follows from the matrix and what was learnt before.
    pub(super) fn lost(&mut self, clause: &[Code]) -> isize {
        if self.certified != Some(Quantifier::Forall) {
            return 0;
        }
        self.losses.push(clause.iter().copied());
        size_of_val(clause) as isize
    }

    pub(super) fn write(
        &self,
        layout: &Layout,
        answer: &mut Answer,
        clock: &Clock,
    ) -> Result<(), Error> {
        let level_of = |&code: &Code| layout.level(code);
        let mut falsified = vec![Vec::new(); layout.levels.len()];
        for clause in self.losses.iter() {
            let last = clause.iter().rposition(|&code| !layout.is_universal(code));
            let (kept, reduced) = clause.split_at(last.map_or(0, |last| last + 1));
            for part in reduced.chunk_by(|a, b| level_of(a) == level_of(b)) {
                falsified[level_of(&part[0])].push((kept, part));
            }
        }
        let wins = self.wins.iter().zip(0..).map(|(win, at)| (win.level, at));
        let wins = Lists::grouped(layout.levels.len(), wins);
        for (number, level) in layout.levels.iter().enumerate() {
            let mut list = DecisionList::default();
            for Win { needed, values, .. } in wins[number].iter().map(|&at| &self.wins[at as usize])
            {
                let stems = Vec::from_iter(needed.iter().map(|&s| answer.clause(layout.codes(s))));
                let condition = answer.network.and(stems);
                let moves = level.places.iter().zip(values);
                let moves = moves.map(|(&place, &value)| (place, TRUE.signed(value)));
                list.push(&mut answer.network, condition, moves);
                clock.spend(values.len() + 10 * needed.len(), 0)?;
            }
            for &(kept, reduced) in &falsified[number] {
                let condition = !answer.clause(kept);
                let moves = reduced.iter().map(|code| (code.place(), TRUE.signed(!code.value())));
                list.push(&mut answer.network, condition, moves);
            }
            list.finish(answer);
        }
        Ok(())
    }
}
