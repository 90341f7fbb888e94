//! A position in machine words, and what a move does to it.

use std::array;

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

/// A site is *live* if it is empty and has a safe colour, and *doomed* if it is empty and has none.
/// A doomed site is never coloured, so it completes no triangle. All that it does is to prevent a
/// jump from the sites within its reach, so `near_doomed` stands in for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::guide) struct Masks {
    /// For each colour, the sites where it is safe.
    pub(super) allowed: [u64; 3],
    /// For each colour, the sites that have it.
    pub(super) painted: [u64; 3],
    /// The sites with a doomed site within reach.
    pub(super) near_doomed: u64,
    /// The live sites that the move must be among, or [`Masks::FREE`].
    pub(super) playable: u64,
}

impl Masks {
    /// Any live site may be played. A bound move with all 64 sites to choose from is the same: it
    /// occurs only at the start, where nothing lies outside the layout.
    pub(super) const FREE: u64 = u64::MAX;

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
        Self {
            allowed: Colour::ALL
                .map(|colour| set_of(&layout.sites, |site| cell(site).allows(colour))),
            painted: Colour::ALL
                .map(|colour| set_of(&layout.sites, |site| cell(site).colour() == Some(colour))),
            near_doomed: set_of(&layout.sites, is_near_doomed),
            playable: anchor.map_or(Self::FREE, playable),
        }
    }

    /// Whether `map` carries this position to itself.
    pub(super) fn is_fixed_by(&self, map: &Automorphism) -> bool {
        let keeps = |set| map.image(set) == set;
        map.carries(&self.allowed, &self.allowed)
            && map.carries(&self.painted, &self.painted)
            && keeps(self.near_doomed)
            && keeps(self.playable & self.live())
    }

    #[inline(always)]
    pub(super) fn live(&self) -> u64 {
        self.allowed[0] | self.allowed[1] | self.allowed[2]
    }

    #[inline(always)]
    pub(super) fn is_free(&self) -> bool {
        self.playable == Self::FREE
    }

    /// Gives site `p` the safe colour `c`. `beside` is [`Layout::beside`] for `p`.
    #[inline(always)]
    pub(super) fn after(&self, layout: &Layout, p: usize, c: usize, beside: &[u64; 3]) -> Self {
        let (bit, [x, y]) = (1 << p, others(c));
        let mut banned = [0; 3];
        (banned[x], banned[y]) = (beside[y], beside[x]);
        let mut next = Self {
            allowed: array::from_fn(|i| self.allowed[i] & !(banned[i] | bit)),
            painted: array::from_fn(|i| self.painted[i] | if i == c { bit } else { 0 }),
            ..*self
        };
        let live = next.live();
        for doomed in bits(self.live() & !live & !bit) {
            next.near_doomed |= layout.place(doomed).near;
        }
        let near = layout.place(p).near & live;
        next.playable = if near | next.near_doomed & bit == 0 { Self::FREE } else { near };
        next
    }

    /// Calls `visit` with the site and colour of each safe move, and the position after it.
    #[inline(always)]
    pub(super) fn for_each_move(&self, layout: &Layout, mut visit: impl FnMut(usize, usize, Self)) {
        for p in bits(self.playable & self.live()) {
            let beside = layout.beside(p, &self.painted);
            for c in 0..3 {
                if self.allowed[c] >> p & 1 == 1 {
                    visit(p, c, self.after(layout, p, c, &beside));
                }
            }
        }
    }

    /// Whether a move leaves an empty site within reach but no live one, which wins at once.
    #[inline(always)]
    pub(super) fn has_trap(&self, layout: &Layout) -> bool {
        // A move never bans its own colour, so it cannot doom a site that allows all three.
        let (live, robust) = (self.live(), self.allowed[0] & self.allowed[1] & self.allowed[2]);
        for p in bits(self.playable & live) {
            let place = layout.place(p);
            let near = place.near & live;
            if near & (robust | !place.ring) != 0 || near | self.near_doomed & 1 << p == 0 {
                continue;
            }
            let beside = layout.beside(p, &self.painted);
            for c in 0..3 {
                let [x, y] = others(c);
                let left =
                    self.allowed[c] | self.allowed[x] & !beside[y] | self.allowed[y] & !beside[x];
                if self.allowed[c] >> p & 1 == 1 && near & left == 0 {
                    return true;
                }
            }
        }
        false
    }

    /// The position on the live sites in `kept` alone, without the colours that can ban nothing.
    ///
    /// A colour bans something only when a second node of a triangle takes another colour while the
    /// third node still allows the third colour. Sites only ever lose safe colours, so a colour that
    /// has no such triangle now never will. A site with no live neighbour neither bans nor is banned
    /// anything more, so its safe colours are all alike, and red stands for them.
    #[inline(always)]
    pub(super) fn only(&self, layout: &Layout, kept: u64) -> Self {
        let lonely = kept & !bits(kept).fold(0, |set, p| set | layout.place(p).ring);
        let [red, green, blue] = self.allowed.map(|set| set & kept & !lonely);
        let allowed = [red | lonely, green, blue];
        let mut matters = 0;
        for p in bits(self.painted[0] | self.painted[1] | self.painted[2]) {
            let c = (self.painted[1] >> p & 1 | (self.painted[2] >> p & 1) << 1) as usize;
            let [x, y] = others(c);
            matters |= u64::from(layout.flanks(p, allowed[x]) & allowed[y] != 0) << p;
        }
        let painted = self.painted.map(|set| set & matters);
        Self { allowed, painted, near_doomed: self.near_doomed & kept, playable: self.playable }
    }

    /// The whole position. No site is both live and painted, so one word holds both sets of a colour.
    #[inline(always)]
    pub(super) fn words(&self) -> [u64; 6] {
        let [red, green, blue] = array::from_fn(|c| self.allowed[c] | self.painted[c]);
        [red, green, blue, self.live(), self.near_doomed, self.playable]
    }
}
