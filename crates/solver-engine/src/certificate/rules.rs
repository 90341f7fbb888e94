//! A strategy in the form that every game has.

use super::{Claim, Form, Line, ProofWriter, Rules, Turn};
use crate::{Error, Guide, Notation, bounds::Bounds, call::Call, search::Goal};

pub(super) fn prove<G: Notation, H: Guide<G>>(
    call: &Call<'_, G, H>,
    claim: Claim,
    writer: &mut ProofWriter<'_>,
) -> Result<(), Error> {
    let rules = Rules::new(call.game, claim);
    writer.strategy(&rules, |line, _| {
        if line.turn() == Turn::Of(line.aim().owner) {
            // A move that needs no new block is the best.
            let state = line.position();
            let is_proved = |&mv: &_| line.is_proved(&rules.play(state, mv));
            let known = rules.moves(state).into_iter().find(is_proved);
            line.play(known.map_or_else(|| choose(call, claim, line), Ok)?);
        }
        // The owner's moves went in a circle, so from here only those that make progress will do.
        if !G::ACYCLIC && line.goes_in_a_circle() {
            call.note_cycle();
        }
        Ok(())
    })
}

fn choose<G: Notation, H: Guide<G>>(
    call: &Call<'_, G, H>,
    claim: Claim,
    line: &Line<'_, Rules<'_, G>>,
) -> Result<G::Move, Error> {
    let (aim, state) = (line.aim(), line.position());
    let needs_progress = || call.has_cycle() && !aim.allows_repetition();
    if let Claim::Score(score) = claim {
        let target = Bounds::exactly(score).seen_by(aim.owner).lower;
        let mv = call.move_reaching(Goal::Score, state, aim.owner, target)?;
        return if needs_progress() {
            call.with_progress(Goal::Score, state, aim.owner, mv)
        } else {
            Ok(mv)
        };
    }
    let (_, mv) = if needs_progress() { call.solve(state)? } else { call.solve_loosely(state)? };
    mv.ok_or(Error::InconsistentGuide)
}
