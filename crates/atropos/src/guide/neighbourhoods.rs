//! Which sites are within reach of each site, listed once so that a move need not search the rows.

use std::{array, sync::OnceLock};

use crate::{Atropos, sites::Site};

/// Longer lists are not kept, so that memory stays linear for any reach.
const MAX_LENGTH: usize = 7;
/// Lists are made for this many sites at a time, when play first comes near. Making them all at
/// once would take seconds on the largest boards.
const CHUNK: usize = 64;

type List = Option<([Site; MAX_LENGTH], u8)>;

pub(super) struct Neighbourhoods(Vec<OnceLock<Box<[List; CHUNK]>>>);

impl Neighbourhoods {
    pub(super) fn new(game: &Atropos) -> Self {
        Self(game.sites.all().step_by(CHUNK).map(|_| OnceLock::new()).collect())
    }

    /// Visits the other sites within reach of `site` until `visit` returns false, and returns
    /// whether it never did. There are none if the reach is unlimited.
    #[inline]
    pub(super) fn all(&self, game: &Atropos, site: Site, visit: impl FnMut(Site) -> bool) -> bool {
        let (chunk, place) = (site as usize / CHUNK, site as usize % CHUNK);
        let make = || Box::new(array::from_fn(|i| list(game, (chunk * CHUNK + i) as Site)));
        match &self.0[chunk].get_or_init(make)[place] {
            Some((list, length)) => list[..usize::from(*length)].iter().copied().all(visit),
            None => within_reach(game, site).all(visit),
        }
    }
}

fn list(game: &Atropos, site: Site) -> List {
    let (mut list, mut length) = ([0; MAX_LENGTH], 0);
    for other in game.sites.all().contains(&site).then(|| within_reach(game, site))? {
        *list.get_mut(length)? = other;
        length += 1;
    }
    Some((list, length as u8))
}

fn within_reach(game: &Atropos, site: Site) -> impl Iterator<Item = Site> {
    let near = game.reach().limit().map(|k| game.sites.within(game.sites.node(site), k));
    near.into_iter().flatten().filter(move |&other| other != site)
}
