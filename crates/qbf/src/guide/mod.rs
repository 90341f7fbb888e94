//! What is known about the formula game.

mod residual;

use std::hash::Hash;

use solver_engine::{Guide, Guided, Interrupt, Key, MoveList, Outcome, Search};

use crate::{Lit, Position, Qbf, matrix::Code};
use residual::{Residual, ResidualGuide, preferred_value};

/// Searches the formula game with the unit and pure-literal rules and universal reduction.
#[derive(Clone, Copy, Debug, Default)]
pub struct QbfGuide {
    /// Whether to leave those rules out, since they keep only the winner of normal play.
    keeps_tree: bool,
}

impl Guided for Qbf {
    type Guide = QbfGuide;

    fn guide(&self) -> QbfGuide {
        QbfGuide::default()
    }
}

impl Guide<Qbf> for QbfGuide {
    fn key(&self, _: &Qbf, state: &Position, key: &mut Key) {
        state.hash(key);
    }

    fn decide(&self, _: &Qbf, position: &Position) -> Option<Outcome> {
        position.settled().map(Outcome::Win)
    }

    fn moves(&self, formula: &Qbf, position: &Position, out: &mut MoveList<Lit>) {
        let (quantifier, var) = formula.prefix[position.assigned()];
        let is_open = |&clause: &usize| position.open.as_ref().is_some_and(|o| o.contains(clause));
        let [positive, negative] = [true, false].map(|value| {
            formula
                .matrix()
                .occurrences(Code::new(position.assigned(), value))
                .filter(is_open)
                .count()
        });
        let preferred = var.lit(preferred_value(quantifier, positive, negative));
        out.push(preferred);
        if positive > 0 && negative > 0 || self.keeps_tree && positive + negative > 0 {
            out.push(!preferred);
        }
    }

    fn hand_over(
        &self,
        formula: &Qbf,
        position: &Position,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let game = Residual(formula);
        let solve = || search.solve(&game, &ResidualGuide, &game.simplified(position));
        (!self.keeps_tree).then(solve).transpose()
    }

    fn plies_left(&self, formula: &Qbf, position: &Position) -> Option<u32> {
        u32::try_from(formula.prefix.len() - position.assigned()).ok()
    }

    fn keeping_tree(&self) -> Option<Self> {
        Some(Self { keeps_tree: true })
    }
}
