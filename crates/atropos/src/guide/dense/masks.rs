//! A position in machine words, and what a move does to it.

use solver_engine::SharedVec;

use super::{
    layout::{Layout, set_of},
    place::{bits, others},
    symmetry::Automorphism,
};
use crate::{
    Atropos, Colour, Node,
    sites::{Cell, Site},
};

/// The fourth colour, which stands for any that can neither ban nor be banned.
pub(super) const GREY: usize = 3;

/// A site is *live* if it is empty and has a safe colour, and *doomed* if it is empty and has none.
/// A doomed site is never coloured, so it completes no triangle. All that it does is to prevent a
/// jump from the sites within its reach, so `near_doomed` stands in for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::guide) struct Masks {
    /// For each colour, the live sites where it is safe and the other sites that have it.
    pub(super) colours: [u64; 3],
    /// The live sites where [`GREY`] is safe.
    pub(super) grey: u64,
    pub(super) live: u64,
    /// The sites with a doomed site within reach.
    pub(super) near_doomed: u64,
    /// The live sites that the move must be among, or [`Masks::FREE`].
    pub(super) playable: u64,
}

impl Masks {
    /// Any live site may be played. A bound move with all 64 sites to choose from is the same: it
    /// occurs only at the start, where nothing lies outside the layout.
    pub(super) const FREE: u64 = u64::MAX;

    /// No site may be played.
    pub(super) const STUCK: Self =
        Self { colours: [0; 3], grey: 0, live: 0, near_doomed: 0, playable: 0 };

    /// The position that has these cells, and this node binding the next move.
    pub(in crate::guide) fn new(
        layout: &Layout,
        game: &Atropos,
        cells: &SharedVec<Cell>,
        anchor: Option<Node>,
    ) -> Self {
        let cell = |site: Site| cells[site as usize];
        let is_doomed = |site| cell(site).is_empty() && !cell(site).is_live();
        let is_near_doomed = |site| {
            let k = game.reach().limit().filter(|_| !layout.is_unlimited);
            k.is_some_and(|k| game.sites.within(game.sites.node(site), k).any(is_doomed))
        };
        let playable = |anchor| {
            set_of(&layout.sites, |site| {
                cell(site).is_live() && game.reach().joins(anchor, game.sites.node(site))
            })
        };
        let has = |site, colour| cell(site).allows(colour) || cell(site).colour() == Some(colour);
        Self {
            colours: Colour::ALL.map(|colour| set_of(&layout.sites, |site| has(site, colour))),
            grey: 0,
            live: set_of(&layout.sites, |site| cell(site).is_live()),
            near_doomed: set_of(&layout.sites, is_near_doomed),
            playable: anchor.map_or(Self::FREE, playable),
        }
    }

    /// Whether `map` carries this position to itself.
    pub(super) fn is_fixed_by(&self, map: &Automorphism) -> bool {
        let sets = [self.grey, self.live, self.near_doomed, self.playable & self.live];
        map.carries(&self.colours, &self.colours) && sets.iter().all(|&set| map.image(set) == set)
    }

    #[inline(always)]
    pub(super) fn is_free(&self) -> bool {
        self.playable == Self::FREE
    }

    /// For each colour, the sites that form a triangle with `p` and a node that already has it.
    #[inline(always)]
    fn beside(&self, layout: &Layout, p: usize) -> [u64; 3] {
        let [red, green, blue] = self.colours;
        layout.beside(p, &[red & !self.live, green & !self.live, blue & !self.live])
    }

    /// Gives site `p` the safe colour `c`.
    #[inline(always)]
    fn after(&self, layout: &Layout, p: usize, c: usize, beside: &[u64; 3]) -> Self {
        let (bit, mut colours) = (1 << p, self.colours);
        for (i, set) in colours.iter_mut().enumerate() {
            let [x, y] = others(i);
            let banned = if c == x {
                beside[y]
            } else if c == y {
                beside[x]
            } else {
                0
            };
            *set &= if c == i { u64::MAX } else { !(bit | banned & self.live) };
        }
        let (grey, mut near_doomed) = (self.grey & !bit, self.near_doomed);
        let live = (colours[0] | colours[1] | colours[2] | grey) & self.live & !bit;
        for doomed in bits(self.live & !live & !bit) {
            near_doomed |= layout.place(doomed).near;
        }
        let near = layout.place(p).near & live;
        let playable = if near | near_doomed & bit == 0 { Self::FREE } else { near };
        Self { colours, grey, live, near_doomed, playable }
    }

    /// Whether `test` holds for the site and colour of some safe move, and the position after it.
    #[inline(always)]
    pub(super) fn any_move(
        &self,
        layout: &Layout,
        mut test: impl FnMut(usize, usize, Self) -> bool,
    ) -> bool {
        let [red, green, blue] = self.colours;
        for p in bits(self.playable & self.live) {
            let (beside, has) = (self.beside(layout, p), |set: u64| set >> p & 1);
            for c in bits(has(red) | has(green) << 1 | has(blue) << 2 | has(self.grey) << GREY) {
                if test(p, c, self.after(layout, p, c, &beside)) {
                    return true;
                }
            }
        }
        false
    }

    /// Whether a move leaves an empty site within reach but no live one, which wins at once.
    #[inline(always)]
    pub(super) fn has_trap(&self, layout: &Layout) -> bool {
        // A move never bans its own colour, so it cannot doom a site that allows all three.
        let robust = self.grey | self.colours[0] & self.colours[1] & self.colours[2];
        for p in bits(self.playable & self.live) {
            let place = layout.place(p);
            let near = place.near & self.live;
            if near & (robust | !place.ring) != 0 || near | self.near_doomed & 1 << p == 0 {
                continue;
            }
            let beside = self.beside(layout, p);
            let dooms_all = |c: usize| {
                let ([x, y], all) = (others(c), self.colours);
                let left = all[c] | all[x] & !beside[y] | all[y] & !beside[x];
                (all[c] >> p & 1 == 1) & (near & left == 0)
            };
            if (near == 0) | dooms_all(0) | dooms_all(1) | dooms_all(2) {
                return true;
            }
        }
        false
    }

    /// The position on the live sites in `kept` alone, with only the colours that still matter.
    ///
    /// A colour at a site matters only in a triangle whose other nodes have or allow the other two
    /// colours. Sites only ever lose safe colours, so a colour with no such triangle will never ban
    /// anything nor be banned. Where it was played it is forgotten, and where it is safe it turns
    /// [`GREY`].
    #[inline(always)]
    pub(super) fn only(&self, layout: &Layout, kept: u64) -> Self {
        let [red, green, blue] = self.colours;
        let stays = kept | !self.live;
        let mut colours = [red & stays, green & stays, blue & stays];
        let (rainbows, mut grey) = (layout.shifts.rainbows(colours), self.grey);
        for (set, matters) in colours.iter_mut().zip(rainbows) {
            (grey, *set) = (grey | *set & !matters, *set & matters);
        }
        let near_doomed = self.near_doomed & kept;
        Self { colours, grey: grey & kept, live: kept, near_doomed, playable: self.playable }
    }

    /// The whole position.
    #[inline(always)]
    pub(super) fn words(&self) -> [u64; 7] {
        let [red, green, blue] = self.colours;
        [red, green, blue, self.grey, self.live, self.near_doomed, self.playable]
    }
}
