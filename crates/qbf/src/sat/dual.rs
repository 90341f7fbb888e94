//! The negation of a circuit, without the extra block that negating clauses would cost.
//!
//! In clauses, the existential player sees the whole circuit and the universal player learns it one
//! loss at a time. If every innermost variable is a gate, the gates keep their definitions in the
//! negation, and there the two players trade places.

use crate::{HashMap, Qbf, Quantifier, Var, builder::Draft, matrix::Code};

/// Larger formulas are not worth a second copy.
const MAX_LITERALS: usize = 2_000_000;

/// A formula with the opposite verdict, whose prefix starts with the same variables under swapped
/// quantifiers. `None` unless the innermost block is all gates.
pub(super) fn dual(formula: &Qbf) -> Option<Qbf> {
    let is_universal = |&(quantifier, _): &_| quantifier == Quantifier::Forall;
    let first_gate = formula.prefix.iter().rposition(is_universal)? + 1;
    if formula.clauses.items().len() > MAX_LITERALS {
        return None;
    }
    let is_definition = definitions(formula, first_gate)?;

    let var = |place: usize| Var(place as u32 + 1);
    let lit = |code: &Code| var(code.place()).lit(code.value());
    let (mut draft, mut witnesses) = (Draft::default(), Vec::new());
    for (place, &(quantifier, _)) in formula.prefix.iter().enumerate() {
        let quantifier = if place < first_gate { quantifier.dual() } else { quantifier };
        draft.bind(quantifier, var(place)).ok()?;
    }
    for (clause, is_definition) in formula.matrix().clauses.iter().zip(is_definition) {
        if is_definition {
            draft.clause(clause.iter().map(lit)).ok()?;
        } else {
            let falsified = var(formula.prefix.len() + witnesses.len());
            draft.bind(Quantifier::Exists, falsified).ok()?;
            clause.iter().try_for_each(|code| draft.clause([!falsified, !lit(code)])).ok()?;
            witnesses.push(falsified.into());
        }
    }
    draft.clause(witnesses).ok()?;
    draft.finish().ok()
}

/// Which clauses define the variables from `first_gate` on, each as an `and` or `or` of variables
/// defined before it. `None` if a variable in use is left over.
fn definitions(formula: &Qbf, first_gate: usize) -> Option<Vec<bool>> {
    let (matrix, places) = (formula.matrix(), formula.prefix.len());
    let pairs: HashMap<_, _> =
        matrix.clauses.iter().zip(0..).filter(|(c, _)| c.len() == 2).collect();
    let occurrences =
        |place| Code::both(place).into_iter().flat_map(|code| matrix.occurrences(code));
    let mut is_defined: Vec<_> = (0..places).map(|place| place < first_gate).collect();
    let mut is_definition = vec![false; matrix.clauses.len()];
    let mut undefined = vec![0_u32; matrix.clauses.len()];
    (first_gate..places).flat_map(occurrences).for_each(|id| undefined[id] += 1);

    // Units come last, since one that asserts the output would hide that gate's definition.
    let mut ready: Vec<_> = (0..undefined.len()).filter(|&id| undefined[id] == 1).collect();
    ready.sort_by_key(|&id| matrix.clauses[id].len() > 1);
    while let Some(id) = ready.pop() {
        let clause = &matrix.clauses[id];
        let Some(&gate) = clause.iter().find(|code| !is_defined[code.place()]) else { continue };
        let converses = (clause.iter().filter(|&&input| input != gate))
            .map(|&input| pairs.get(&[!input.min(gate), !input.max(gate)][..]).copied());
        let Some(converses) = converses.collect::<Option<Vec<usize>>>() else { continue };
        converses.into_iter().chain([id]).for_each(|id| is_definition[id] = true);
        is_defined[gate.place()] = true;
        for id in occurrences(gate.place()) {
            undefined[id] -= 1;
            ready.extend((undefined[id] == 1).then_some(id));
        }
    }
    undefined.iter().all(|&count| count == 0).then_some(is_definition)
}
