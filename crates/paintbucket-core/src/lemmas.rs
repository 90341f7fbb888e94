//! The form of Paintbucket in certificates, and all that their checker trusts of this crate beyond
//! the board. It shares nothing with the guide. `docs/reference/certificate-format.md` has the proofs.

use game_core::{
    Game, Player,
    certificate::{Conclusion, Family, Form, PackedFamily, Turn, members, words},
};

use crate::{Paintbucket, adjacency::Topology};

const BLACK: Player = Paintbucket::BLACK;
const WHITE: Player = Paintbucket::WHITE;

pub(crate) const LEAVES: u8 = b'l';
pub(crate) const RELABELLING: u8 = b'r';

/// The paper's game on a bipartite graph. The white groups are the points of a [`Family`], each
/// black group is the set of its neighbours, and the family's player is to move. A white group is
/// named by its point, and a black one by its place in the list.
pub(crate) struct Contracted(Family);

impl Contracted {
    /// `None` if a colour has more than 64 groups.
    pub(crate) fn of(game: &Paintbucket) -> Option<Self> {
        let is_black = game.start().black;
        if is_black.count_ones().max(is_black.count_zeros()) > 64 {
            return None;
        }
        let point = |white: usize| 1_u64 << is_black[..white].count_zeros();
        let set = |black| game.adjacency.neighbours(black).map(point).sum();
        Some(Self(Family { sets: is_black.iter_ones().map(set).collect(), player: game.first() }))
    }
}

/// Lemma 3.1: whether `owner` has enough leaves on the other player's group `hub`.
fn has_enough_leaves(graph: &Family, owner: Player, hub: u8) -> Option<bool> {
    let (leaves, their_groups) = if owner == BLACK {
        let leaves = graph.sets.iter().filter(|&&set| set == 1 << hub).count();
        (leaves, members(graph.points()).len())
    } else {
        let hub = usize::from(hub);
        let others = graph.sets.iter().enumerate().filter(|&(black, _)| black != hub);
        let leaves = others.fold(*graph.sets.get(hub)?, |leaves, (_, set)| leaves & !set);
        (members(leaves).len(), graph.sets.len())
    };
    Some(leaves > their_groups || leaves == their_groups && graph.player == owner)
}

impl Form for Contracted {
    type Position = Family;
    type Move = u8;
    type Kept = PackedFamily;

    const NAME: &str = "contracted";
    const ASSUMES: &[&str] = &["contraction"];
    const LEMMAS: &[&str] = &["leaves", "relabelling"];
    const DOMINATION: Option<&str> = Some("twins");

    fn start(&self) -> Family {
        self.0.clone()
    }

    fn turn(&self, graph: &Family) -> Turn {
        match graph.sets[..] {
            [] => Turn::won_by(WHITE),
            [0] => Turn::won_by(BLACK),
            _ => Turn::Of(graph.player),
        }
    }

    fn moves(&self, graph: &Family) -> Vec<u8> {
        if graph.player == BLACK {
            members(graph.points()).collect()
        } else {
            (0..graph.sets.len() as u8).collect()
        }
    }

    /// The group that is filled vanishes, and its neighbours merge.
    fn play(&self, graph: &Family, group: u8) -> Family {
        let mut sets = graph.sets.clone();
        if graph.player == BLACK {
            let (white, mut merged) = (1 << group, 0);
            sets.retain(|&set| {
                merged |= if set & white == 0 { 0 } else { set };
                set & white == 0
            });
            sets.push(merged & !white);
        } else {
            let merged = sets.remove(group.into());
            let least = 1 << merged.trailing_zeros();
            for set in &mut sets {
                *set = if *set & merged == 0 { *set } else { *set & !merged | least };
            }
        }
        Family { sets, player: graph.player.opponent() }
    }

    fn write_move(&self, _: &Family, group: u8, out: &mut String) {
        out.push(words::digit(group));
    }

    fn read_move(&self, _: &Family, word: &str) -> Option<u8> {
        words::only_number(word)
    }

    fn keep(&self, graph: &Family) -> PackedFamily {
        graph.packed()
    }

    fn bytes(kept: &PackedFamily) -> usize {
        kept.bytes()
    }

    fn cite(
        &self,
        graph: &Family,
        owner: Player,
        initial: u8,
        witness: &[u8],
    ) -> Option<Conclusion<Family>> {
        match (initial, witness) {
            (LEAVES, &[hub]) => has_enough_leaves(graph, owner, hub)?.then_some(Conclusion::Won),
            (RELABELLING, order) => graph.relabelled(order).map(Conclusion::ReducesTo),
            _ => None,
        }
    }

    /// Twins have the same neighbours, so filling either gives the same graph.
    fn dominates(&self, graph: &Family, a: u8, b: u8) -> bool {
        if graph.player == BLACK {
            graph.sets.iter().all(|set| set >> a & 1 == set >> b & 1)
        } else {
            graph.sets[usize::from(a)] == graph.sets[usize::from(b)]
        }
    }
}

#[cfg(test)]
mod tests {
    use game_core::{Oracle, Outcome, certificate::check_form};
    use proptest::{collection::vec, prelude::*};

    use super::*;

    proptest! {
        #[test]
        fn the_form_has_the_winner_of_the_rules_and_no_false_lemma(
            game in crate::arbitrary::game(1..=12),
            mut witnesses in vec(vec(0..4_u8, 2..=4), 40),
        ) {
            witnesses.extend((0..12).map(|hub| vec![hub]));
            let winner = check_form(&Contracted::of(&game).unwrap(), &witnesses).map(Outcome::Win);
            prop_assert_eq!(winner, Ok(Oracle::new(&game).outcome(&game.start()).unwrap()));
        }
    }
}
