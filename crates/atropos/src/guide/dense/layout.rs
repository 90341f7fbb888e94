//! Up to 64 sites as the bits of a word, in the order of the rows.

use std::{array, borrow::Cow};

use solver_engine::{Key, SharedVec, network::Unit};

use super::{
    memo::Memo,
    place::{Place, bits},
    shifts::Shifts,
    symmetry::Automorphism,
    weights,
};
use crate::{
    Atropos, Colour,
    sites::{Cell, Site},
};

pub(in crate::guide) const MAX_SITES: usize = 64;

/// The sites of a dense position, with all that never changes about them.
pub(in crate::guide) struct Layout {
    pub(super) sites: Vec<Site>,
    places: Box<[Place; MAX_SITES]>,
    /// [`Layout::flanks`] for each site and pattern.
    flanks: Vec<[u64; 128]>,
    /// Whether every move is free.
    pub(super) is_unlimited: bool,
    /// With a reach of one step there are too few pairings to pay for the search.
    pub(super) tries_pairing: bool,
    /// A digest of `places`, which keeps the keys of different layouts apart.
    pub(super) digest: u128,
    pub(super) automorphisms: Vec<Automorphism>,
    pub(super) memo: Memo,
    pub(super) shifts: Shifts,
    pub(super) network: Cow<'static, [Unit]>,
}

impl Layout {
    /// The layout of all the sites that have a safe colour, if they fit.
    pub(in crate::guide) fn of_live_sites(game: &Atropos, cells: &SharedVec<Cell>) -> Option<Self> {
        let sites: Vec<_> = game.sites.live(cells).take(MAX_SITES + 1).collect();
        (sites.len() <= MAX_SITES).then(|| Self::new(game, cells, sites))
    }

    /// `sites` is sorted, and holds every live site that is next to one of them or within its reach.
    pub(super) fn new(game: &Atropos, cells: &SharedVec<Cell>, sites: Vec<Site>) -> Self {
        let nodes: Vec<_> = sites.iter().map(|&site| game.sites.node(site)).collect();
        // The inner nodes lie at most `rows − 4` steps apart.
        let limit = game.reach().limit().filter(|&k| k < game.board().rows() - 4);
        let mut places = Box::new([Place::default(); MAX_SITES]);
        let mut fixed = [[0; 6]; 3];
        for (p, &node) in nodes.iter().enumerate() {
            let within =
                |k: u32| set_of(&nodes, |other| other != node && other.distance(node) <= k.into());
            let (ring, around) = (node.ring(), game.sites.around(cells, sites[p]));
            for (i, colour) in (0..6).filter_map(|i| Some((i, around[i].colour()?))) {
                fixed[colour.index()][i] |= 1 << p;
            }
            let beside = |colour| {
                let coloured = (0..6).filter(|&i| around[i].colour() == Some(colour));
                let flanks = coloured.flat_map(|i| [ring[(i + 1) % 6], ring[(i + 5) % 6]]);
                flanks
                    .filter_map(|other| nodes.binary_search(&other).ok())
                    .fold(0, |set, q| set | 1 << q)
            };
            let first_in = |row| {
                set_of(&nodes, |other| other.row == row && ring.contains(&other)).trailing_zeros()
            };
            places[p] = Place {
                ring: within(1),
                near: limit.map_or(0, within),
                beside_fixed: Colour::ALL.map(beside),
                turns: [first_in(node.row - 1), p as u32 + 64 - 3, first_in(node.row + 1) + 64 - 5],
            };
        }
        let used = &places[..nodes.len()];
        let summary: Vec<_> =
            used.iter().map(|place| (place.ring, place.near, place.beside_fixed)).collect();
        Self {
            flanks: used.iter().map(|place| flank_table(place, used)).collect(),
            is_unlimited: limit.is_none(),
            tries_pairing: limit.is_some_and(|k| k > 1),
            digest: Key::digest(summary),
            automorphisms: Automorphism::all(&nodes, game.board().rows(), used),
            memo: Memo::new(nodes.len()),
            shifts: Shifts::new(&nodes, used, fixed),
            network: Cow::Borrowed(match limit {
                Some(1) => weights::ADJACENT,
                Some(_) => weights::LIMITED,
                None => weights::UNLIMITED,
            }),
            sites,
            places,
        }
    }

    pub(super) fn len(&self) -> u32 {
        self.sites.len() as u32
    }

    #[inline(always)]
    pub(super) fn place(&self, p: usize) -> &Place {
        &self.places[p % MAX_SITES]
    }

    /// The sites that form a triangle with `p` and a member of `set`.
    #[inline(always)]
    pub(super) fn flanks(&self, p: usize, set: u64) -> u64 {
        self.flanks[p][self.place(p).pattern(set)]
    }

    /// For each colour, the sites that form a triangle with `p` and a node of that colour: a fixed
    /// one, or a site in `colours`.
    #[inline(always)]
    pub(super) fn beside(&self, p: usize, colours: &[u64; 3]) -> [u64; 3] {
        array::from_fn(|c| self.place(p).beside_fixed[c] | self.flanks(p, colours[c]))
    }
}

pub(super) fn set_of<T: Copy>(items: &[T], is_in: impl Fn(T) -> bool) -> u64 {
    (0..).zip(items).fold(0, |set, (p, &item)| set | u64::from(is_in(item)) << p)
}

fn flank_table(place: &Place, places: &[Place]) -> [u64; 128] {
    let (mut table, mut subset) = ([0; 128], place.ring);
    while subset != 0 {
        table[place.pattern(subset)] =
            bits(subset).fold(0, |set, q| set | places[q].ring) & place.ring;
        subset = (subset - 1) & place.ring;
    }
    table
}
