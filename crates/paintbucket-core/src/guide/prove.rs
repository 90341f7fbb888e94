//! Writes a certificate that follows the search on machine words.

use solver_engine::{
    Error, Guide,
    certificate::{Family, Form, ProofWriter, Turn, members},
};

use super::dense::{Dense, DenseGame, InnerGuide, Packed, Word};
use crate::{
    Paintbucket,
    lemmas::{Contracted, LEAVES, RELABELLING},
};

pub(super) fn prove(
    game: &Paintbucket,
    guide: &InnerGuide,
    writer: &mut ProofWriter<'_>,
) -> Result<(), Error> {
    let Some(form) = Contracted::of(game).filter(|_| guide.leaf_lemma) else { return Ok(()) };
    writer.strategy(&form, |line, adviser| {
        if line.turn() == Turn::Of(line.aim().owner) {
            let (packed, groups) = (pack(line.position()), form.moves(line.position()));
            let is_decided = guide.decide(&DenseGame, &packed).is_some();
            if is_decided && groups.iter().any(|&hub| line.cite(LEAVES, &[hub])) {
                return Ok(());
            }
            line.play(groups[usize::from(adviser.winning_move(&DenseGame, guide, &packed)?)]);
        }
        if let Turn::Of(_) = line.turn() {
            line.cite(RELABELLING, adviser.canonical_order(line.position()));
        }
        Ok(())
    })
}

/// The position as the search has it. Each side keeps its order.
fn pack(graph: &Family) -> Packed {
    match graph.sets.len().max(members(graph.points()).len()) {
        ..=16 => Packed::from_u16(dense(graph)),
        17..=32 => Packed::from_u32(&dense(graph)),
        _ => Packed::new(&dense(graph)),
    }
}

fn dense<W: Word, const N: usize>(graph: &Family) -> Dense<W, N> {
    let (points, mut places) = (members(graph.points()), [0; 64]);
    let mut counts = [graph.sets.len(), points.len()];
    points.enumerate().for_each(|(place, point)| places[usize::from(point)] = place as u8);
    let mut rows = [[W::zero(); N]; 2];
    for (black, &set) in graph.sets.iter().enumerate() {
        for white in members(set).map(|point| usize::from(places[usize::from(point)])) {
            rows[0][black] = rows[0][black] | W::BIT[white];
            rows[1][white] = rows[1][white] | W::BIT[black];
        }
    }
    if graph.player == Paintbucket::WHITE {
        rows.reverse();
        counts.reverse();
    }
    Dense::new(rows, counts, graph.player)
}
