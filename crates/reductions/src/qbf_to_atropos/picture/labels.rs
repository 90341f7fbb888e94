//! The words on the board, each placed where the layout leaves room.

use atropos::Node;
use solver_engine::picture::{Font, Point};

use super::{Projection, STRIDE};
use crate::qbf_to_atropos::{
    Gadget, QbfToAtropos, Wire, lattice,
    plan::{Choice, Kind},
};

const PLAIN: Font = Font::size(15.0).left_aligned();
const STRONG: Font = Font::size(18.0).left_aligned().bold();
/// Longer names are cut, so that they cannot stretch the page.
const MAX_CHARACTERS: usize = 60;

pub(super) struct Label {
    node: Node,
    /// From the node to the start of the text, in strides.
    offset: Point,
    pub text: String,
    pub font: Font,
}

impl Label {
    /// Where the text starts and ends.
    pub(super) fn ends(&self, page: Projection) -> [Point; 2] {
        let (x, y) = page.of(self.node);
        let start = (x + self.offset.0 * STRIDE, y + self.offset.1 * STRIDE);
        [start, (start.0 + self.font.width(&self.text) - STRIDE, start.1)]
    }
}

pub(super) fn labels(reduction: &QbfToAtropos) -> Vec<Label> {
    let (plan, mut labels) = (&reduction.painting.plan, Vec::new());
    let mut add = |at: lattice::Point, (offset, mut text, font): (Point, String, Font)| {
        if let Some((cut, _)) = text.char_indices().nth(MAX_CHARACTERS) {
            text.replace_range(cut.., "…");
        }
        labels.push(Label { node: reduction.painting.frame.node(at), offset, text, font });
    };
    let clause = |clause: usize| {
        ((1.0, 0.0), format!("clause {}: {}", clause + 1, reduction.clause_name(clause)), STRONG)
    };
    let literal = |lit, offset| (offset, reduction.name(lit), STRONG);

    let mut prefix = reduction.source.prefix().iter();
    for joint in &plan.joints {
        let label = match joint.gadget {
            Gadget::Start => Some(((-0.7, -0.8), "start".to_owned(), STRONG)),
            Gadget::Switch(_) => prefix.next().map(|&(quantifier, var)| {
                ((-1.6, 0.9), reduction.binding(quantifier, var), STRONG)
            }),
            Gadget::Check(lit) => {
                let down = if lit.is_positive() { 1.0 } else { -1.0 };
                Some(((0.9, down), format!("check {}", reduction.name(lit)), PLAIN))
            }
            Gadget::Merge(_) => Some(((0.3, 0.8), "merge".to_owned(), PLAIN)),
            Gadget::MultiMerge(..) => Some(((2.5, 0.0), "merge".to_owned(), PLAIN)),
            Gadget::ClauseSwitch(index) => Some(clause(index)),
            Gadget::LiteralSwitch(_, lit) => Some(literal(lit, (0.1, -0.9))),
            Gadget::Crossover(..) if joint.kind == Kind::Switch(Choice::Fork) => {
                Some(((0.9, 3.0), "crossover".to_owned(), PLAIN))
            }
            Gadget::DeadEnd => Some(((-1.0, 2.4), "dead end".to_owned(), PLAIN)),
            _ => None,
        };
        label.into_iter().for_each(|label| add(joint.at, label));
    }
    // The last clause and a clause's last literal have a bend in place of a switch.
    for &[(at, before), (_, after)] in plan.paths.iter().flat_map(|path| path.steps.array_windows())
    {
        match (before, after) {
            (Wire::Trunk, Wire::Clause(index)) => add(at, clause(index)),
            (Wire::Clause(_), Wire::Query(lit)) => add(at, literal(lit, (-0.4, 0.9))),
            _ => {}
        }
    }
    labels
}
