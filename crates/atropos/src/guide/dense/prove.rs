//! Writes a certificate whose moves are those of the search on machine words.

use solver_engine::{
    Error, Game, MoveList, Outcome,
    certificate::{Form, ProofWriter, Turn},
};

use super::{Dense, Layout, Masks, Shuffle, State};
use crate::{
    Atropos,
    lemmas::{Safe, Sets},
};

pub(in crate::guide) fn prove(game: &Atropos, writer: &mut ProofWriter<'_>) -> Result<(), Error> {
    let Some(form) = Safe::of(game) else { return Ok(()) };
    let layout = &Layout::new(game, &game.sites.start, game.sites.all().collect());
    let dense = Dense { layout, shuffle: Shuffle::default(), start: state(layout, &form.start()) };
    writer.strategy(&form, |line, adviser| {
        let (owner, sets) = (line.aim().owner, *line.position());
        if line.turn() != Turn::Of(owner) {
            return Ok(());
        }
        let after = |mv| (mv, form.play(&sets, mv));
        let mut children = Vec::from_iter(form.moves(&sets).into_iter().map(after));
        if let Some(&(mv, _)) = children.iter().find(|(_, child)| line.is_proved(child)) {
            line.play(mv);
            return Ok(());
        }
        // The table knows the moves that the search tried first. It has none in small regions.
        let mut order = MoveList::new();
        dense.moves(&state(layout, &sets), &mut order);
        children.sort_by_cached_key(|(_, child)| {
            let searched = state(layout, child);
            let place = order.iter().position(|&other| other == searched);
            (place.unwrap_or(usize::MAX), form.moves(child).len())
        });
        for (mv, child) in children {
            if adviser.search.solve(&dense, &dense, &state(layout, &child))? == Outcome::Win(owner)
            {
                line.play(mv);
                return Ok(());
            }
        }
        Err(Error::InconsistentGuide.into())
    })
}

/// The position as the search has it.
fn state(layout: &Layout, sets: &Sets) -> State {
    let &Sets { colours: [red, green, blue, grey], live, near_doomed, playable, mover } = sets;
    let near_doomed = if layout.is_unlimited { 0 } else { near_doomed };
    let is_free = playable == live && live != 0;
    let playable = if is_free || layout.is_unlimited { Masks::FREE } else { playable };
    let masks = Masks { colours: [red, green, blue], grey, live, near_doomed, playable };
    State::new(layout, &masks, 0, mover)
}
