//! The form of Atropos in certificates, and all that their checker trusts of this crate beyond the
//! board. It shares nothing with the guide. `docs/reference/certificate-format.md` has the proofs.

use solver_engine::{
    Player,
    certificate::{Form, Turn, members, words},
};

use crate::{Atropos, Node};

/// The names of the three colours, and of any that is idle.
const LETTERS: [char; 4] = ['R', 'G', 'B', 'X'];
const IDLE: usize = 3;

/// The game of the moves that make no rainbow. Its *sites* are the nodes that are empty at the start.
pub(crate) struct Safe {
    /// For each way to make a rainbow, the sites that must be red, green and blue.
    rainbows: Vec<[u64; 3]>,
    /// For each site, the others within its reach.
    near: Vec<u64>,
    /// The sites within reach of the node that was coloured last before the start.
    near_last: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sets {
    /// For each of the [`LETTERS`], the sites that have it, and the live ones where it is safe.
    pub colours: [u64; 4],
    /// The empty sites that have a safe colour.
    pub live: u64,
    /// The live sites with an empty site that has none within reach.
    pub near_doomed: u64,
    /// The live sites that may be coloured now.
    pub playable: u64,
    pub mover: Player,
}

impl Safe {
    /// `None` if there are more than 64 sites.
    pub(crate) fn of(game: &Atropos) -> Option<Self> {
        let board = game.board();
        let nodes = Some(board.empty_nodes()).filter(|nodes| nodes.len() <= 64)?;
        let bit = |node| nodes.binary_search(&node).map_or(0, |site| 1_u64 << site);
        let near = |centre: Node| {
            let is_near = |&node: &Node| node != centre && game.reach().joins(centre, node);
            nodes.iter().copied().filter(is_near).map(bit).sum()
        };
        let mut rainbows = Vec::new();
        for (&a, i) in nodes.iter().flat_map(|node| (0..6).map(move |i| (node, i))) {
            let (b, c) = (a.ring()[i], a.ring()[(i + 1) % 6]);
            for corners in [[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]] {
                if (0..3).all(|i| board.colour(corners[i]).is_none_or(|has| has.index() == i)) {
                    rainbows.push(corners.map(bit));
                }
            }
        }
        rainbows.sort_unstable();
        rainbows.dedup();
        let near_last = game.last_node().map_or(0, near);
        Some(Self { rainbows, near: nodes.iter().copied().map(near).collect(), near_last })
    }

    /// The rainbows that can still be made.
    fn possible(&self, [red, green, blue, _]: [u64; 4]) -> impl Iterator<Item = &[u64; 3]> {
        self.rainbows.iter().filter(move |[r, g, b]| r & !red | g & !green | b & !blue == 0)
    }

    /// Brings a position up to date after a move that has `near` within its reach, and among those
    /// a doomed site if `is_near_doomed`.
    fn settle(&self, mut sets: Sets, near: u64, is_near_doomed: bool) -> Sets {
        let (empty, mut matter) = (sets.live, [0; 3]);
        for rainbow in self.possible(sets.colours) {
            if ((rainbow[0] | rainbow[1] | rainbow[2]) & empty).is_power_of_two() {
                (0..3).for_each(|c| sets.colours[c] &= !(rainbow[c] & empty));
            }
        }
        for rainbow in self.possible(sets.colours) {
            (0..3).for_each(|c| matter[c] |= rainbow[c]);
        }
        for (c, matter) in matter.into_iter().enumerate() {
            sets.colours[IDLE] |= sets.colours[c] & !matter;
            sets.colours[c] &= matter;
        }
        sets.live &= sets.colours.iter().fold(0, |any, set| any | set);
        sets.colours[IDLE] &= sets.live;
        for doomed in members(empty & !sets.live) {
            sets.near_doomed |= self.near[usize::from(doomed)];
        }
        sets.near_doomed &= sets.live;
        let is_bound = is_near_doomed || near & empty != 0;
        Sets { playable: if is_bound { near & sets.live } else { sets.live }, ..sets }
    }
}

impl Form for Safe {
    type Position = Sets;
    /// A site, and the place of its colour in [`LETTERS`].
    type Move = (u8, u8);
    type Kept = Sets;

    const NAME: &str = "safe";
    const ASSUMES: &[&str] = &["idle-colours", "safe-moves"];

    fn start(&self) -> Sets {
        let live = (0..self.near.len()).map(|site| 1 << site).sum();
        let (colours, mover) = ([live, live, live, 0], Atropos::HERO);
        let sets = Sets { colours, live, near_doomed: 0, playable: 0, mover };
        self.settle(sets, self.near_last, false)
    }

    fn turn(&self, sets: &Sets) -> Turn {
        if sets.playable == 0 { Turn::won_by(sets.mover.opponent()) } else { Turn::Of(sets.mover) }
    }

    fn moves(&self, sets: &Sets) -> Vec<(u8, u8)> {
        let all = members(sets.playable).flat_map(|site| (0..4).map(move |colour| (site, colour)));
        all.filter(|&(site, colour)| sets.colours[usize::from(colour)] >> site & 1 == 1).collect()
    }

    fn play(&self, sets: &Sets, (site, colour): (u8, u8)) -> Sets {
        let bit = 1 << site;
        let mut colours = sets.colours.map(|set| set & !bit);
        colours[usize::from(colour)] |= bit;
        let next = Sets { colours, live: sets.live & !bit, mover: sets.mover.opponent(), ..*sets };
        self.settle(next, self.near[usize::from(site)], sets.near_doomed & bit != 0)
    }

    fn write_move(&self, _: &Sets, (site, colour): (u8, u8), out: &mut String) {
        out.extend([words::digit(site), LETTERS[usize::from(colour)]]);
    }

    fn read_move(&self, _: &Sets, word: &str) -> Option<(u8, u8)> {
        let &[site, letter] = word.as_bytes() else { return None };
        let colour = LETTERS.iter().position(|&other| other == char::from(letter))?;
        Some((words::number(site)?, colour as u8))
    }

    fn keep(&self, sets: &Sets) -> Sets {
        *sets
    }

    fn bytes(_: &Sets) -> usize {
        64
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, sample::Index};
    use solver_engine::{Game, Oracle, Outcome, certificate::check_form};

    use super::*;
    use crate::{Colour, Move};

    proptest! {
        #[test]
        fn the_form_has_the_winner_of_the_rules(game in crate::arbitrary::game(2..=6, 8)) {
            let winner = check_form(&Safe::of(&game).unwrap(), &[]).map(Outcome::Win);
            prop_assert_eq!(winner, Ok(Oracle::new(&game).outcome(&game.start()).unwrap()));
        }

        /// A safe colour that the form does not list is idle.
        #[test]
        fn the_form_follows_any_play(
            game in crate::arbitrary::game(3..=10, 55),
            picks in vec(any::<Index>(), 55),
        ) {
            let form = Safe::of(&game).unwrap();
            let (mut position, mut sets) = (game.start(), form.start());
            for pick in picks {
                let (safe, listed) = (game.safe_moves(&position), form.moves(&sets));
                let translate = |mv: Move| {
                    let site = game.board().empty_nodes().binary_search(&mv.node()).unwrap() as u8;
                    let named = (site, Colour::index(mv.colour()) as u8);
                    if listed.contains(&named) { named } else { (site, IDLE as u8) }
                };
                let mut translated = Vec::from_iter(safe.iter().copied().map(translate));
                translated.sort_unstable();
                translated.dedup();
                prop_assert_eq!(&translated, &listed);
                if safe.is_empty() {
                    break;
                }
                let mv = *pick.get(&safe);
                (position, sets) = (game.apply(&position, mv), form.play(&sets, translate(mv)));
            }
        }
    }
}
