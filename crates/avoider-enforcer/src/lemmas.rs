//! The form of the game in certificates, and all that their checker trusts of this crate beyond the
//! list of sets. It shares nothing with the guide. `docs/reference/certificate-format.md` has the
//! proofs.

use game_core::{
    Player,
    certificate::{Conclusion, Family, Form, PackedFamily, Turn, members, words},
};

use crate::AvoiderEnforcer;

const AVOIDER: Player = AvoiderEnforcer::AVOIDER;
const ENFORCER: Player = AvoiderEnforcer::ENFORCER;
/// A step compares every set with every other.
const MAX_SETS: usize = 1 << 14;

pub(crate) const HANDICAP: u8 = b'h';
pub(crate) const LONG_SETS: u8 = b'l';
pub(crate) const PAIR: u8 = b'p';
pub(crate) const RELABELLING: u8 = b'r';
pub(crate) const SPARE: u8 = b's';
pub(crate) const WEIGHT: u8 = b'w';

/// The game on what is left of the minimal sets. The free cells are the points of a [`Family`], and
/// its player is the *last*, who claims the final cell.
pub(crate) struct Minimal(Family);

impl Minimal {
    /// `None` if there are more than 64 cells, or too many sets.
    pub(crate) fn of(game: &AvoiderEnforcer) -> Option<Self> {
        let sets = game.sets().map(|set| set.iter().map(|cell| 1_u64 << cell.index()).sum());
        let fits = game.cells().len() <= 64 && sets.len() <= MAX_SETS;
        fits.then(|| Self(minimal(sets, game.last_player())))
    }
}

/// The sets that hold no other, in ascending order.
fn minimal(sets: impl Iterator<Item = u64>, last: Player) -> Family {
    let mut sets = Vec::from_iter(sets);
    sets.sort_unstable();
    let mut family = Family { sets: Vec::with_capacity(sets.len()), player: last };
    for set in sets {
        if !holds_a_set(set, &family) {
            family.sets.push(set);
        }
    }
    family
}

fn holds_a_set(cells: u64, family: &Family) -> bool {
    family.sets.iter().any(|set| set & !cells == 0)
}

/// The family once `cell` belongs to `claimer`.
fn claimed(family: &Family, cell: u8, claimer: Player, last: Player) -> Family {
    let open = family.sets.iter().filter(|&set| claimer == AVOIDER || set >> cell & 1 == 0);
    minimal(open.map(|set| set & !(1 << cell)), last)
}

/// The family once `owner` has seen to it that each player gets one of the cells `a` and `b`. The
/// other player chooses which, so the avoider must fear either, and the enforcer can count on neither.
fn paired(family: &Family, a: u64, b: u64, owner: Player) -> Family {
    let rests = family.sets.iter().filter(|&set| (a | b) & !set != 0).map(|set| set & !(a | b));
    let is_certain = |rest| holds_a_set(rest | a, family) && holds_a_set(rest | b, family);
    minimal(rests.filter(|&rest| owner == AVOIDER || is_certain(rest)), family.player)
}

/// Whether the sets weigh less than 1 together, or less than ½ if the avoider is last. A set of `n`
/// cells weighs 2^−n.
fn is_light(family: &Family) -> bool {
    let weight: u128 = family.sets.iter().map(|set| 1 << (64 - set.count_ones())).sum();
    weight < if family.player == AVOIDER { 1 << 63 } else { 1 << 64 }
}

fn mover(family: &Family) -> Player {
    if family.points().count_ones() % 2 == 1 { family.player } else { family.player.opponent() }
}

impl Form for Minimal {
    type Position = Family;
    type Move = u8;
    type Kept = PackedFamily;

    const NAME: &str = "minimal";
    const ASSUMES: &[&str] = &["dead-cells"];
    const LEMMAS: &[&str] = &["handicap", "long-sets", "pair", "relabelling", "spare", "weight"];
    const DOMINATION: Option<&str> = Some("domination");

    fn start(&self) -> Family {
        self.0.clone()
    }

    fn turn(&self, family: &Family) -> Turn {
        match family.sets[..] {
            [] => Turn::won_by(AVOIDER),
            [0] => Turn::won_by(ENFORCER),
            _ => Turn::Of(mover(family)),
        }
    }

    fn moves(&self, family: &Family) -> Vec<u8> {
        members(family.points()).collect()
    }

    fn play(&self, family: &Family, cell: u8) -> Family {
        claimed(family, cell, mover(family), family.player)
    }

    fn write_move(&self, _: &Family, cell: u8, out: &mut String) {
        out.push(words::digit(cell));
    }

    fn read_move(&self, _: &Family, word: &str) -> Option<u8> {
        words::only_number(word)
    }

    fn keep(&self, family: &Family) -> PackedFamily {
        family.packed()
    }

    fn bytes(kept: &PackedFamily) -> usize {
        kept.bytes()
    }

    fn cite(
        &self,
        family: &Family,
        owner: Player,
        initial: u8,
        witness: &[u8],
    ) -> Option<Conclusion<Family>> {
        let (cells, last) = (family.points(), family.player);
        if witness.iter().any(|&cell| cells >> cell & 1 == 0) {
            return None;
        }
        Some(Conclusion::ReducesTo(match (initial, witness) {
            (WEIGHT, []) if owner == AVOIDER && is_light(family) => return Some(Conclusion::Won),
            (RELABELLING, order) => family.relabelled(order)?,
            (HANDICAP, &[cell]) => claimed(family, cell, owner, last),
            (PAIR, &[a, b]) if a != b => paired(family, 1 << a, 1 << b, owner),
            (SPARE, &[cell]) if owner != last || family.sets.contains(&(1 << cell)) => {
                claimed(family, cell, last, last.opponent())
            }
            (LONG_SETS, []) => {
                let her_moves = (cells.count_ones() + u32::from(last == AVOIDER)) / 2;
                let short = family.sets.iter().filter(|set| set.count_ones() <= her_moves);
                Family { sets: short.copied().collect(), player: last }
            }
            _ => return None,
        }))
    }

    /// Both players would rather claim `a` if `b` can stand in for it in every set.
    fn dominates(&self, family: &Family, a: u8, b: u8) -> bool {
        let (a, b) = (1 << a, 1 << b);
        family.sets.iter().all(|set| set & (a | b) != a || holds_a_set(set ^ a | b, family))
    }
}

#[cfg(test)]
mod tests {
    use game_core::{Game, Oracle, Outcome, certificate::check_form};
    use proptest::{collection::vec, prelude::*};

    use super::*;

    proptest! {
        #[test]
        fn the_form_has_the_winner_of_the_rules_and_no_false_lemma(
            game in crate::arbitrary::game(0..=8, 0..=9),
            mut witnesses in vec(vec(0..4_u8, 3..=4), 20),
        ) {
            witnesses.extend((0..8).flat_map(|a| (0..=a).map(move |b| vec![a, b])));
            witnesses.extend((0..8).map(|cell| vec![cell]).chain([vec![]]));
            let winner = check_form(&Minimal::of(&game).unwrap(), &witnesses).map(Outcome::Win);
            let rules = game.claiming();
            prop_assert_eq!(winner, Ok(Oracle::new(&rules).outcome(&rules.start()).unwrap()));
        }
    }
}
