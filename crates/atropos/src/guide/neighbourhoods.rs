//! Which sites are within reach of each site, listed once so that a move need not search the rows.

use crate::{Atropos, sites::Site};

/// Longer lists are not kept, so that memory stays linear for any reach.
const LONGEST: usize = 7;

pub(super) struct Neighbourhoods(Vec<Option<([Site; LONGEST], u8)>>);

impl Neighbourhoods {
    pub(super) fn new(game: &Atropos) -> Self {
        let list = |site| {
            let (mut list, mut length) = ([0; LONGEST], 0);
            for other in within_reach(game, site) {
                *list.get_mut(length)? = other;
                length += 1;
            }
            Some((list, length as u8))
        };
        Self(game.sites.all().map(list).collect())
    }

    /// The other sites within reach of `site`; none if the reach is unlimited.
    #[inline]
    pub(super) fn for_each(&self, game: &Atropos, site: Site, visit: impl FnMut(Site)) {
        match &self.0[site as usize] {
            Some((list, length)) => list[..usize::from(*length)].iter().copied().for_each(visit),
            None => within_reach(game, site).for_each(visit),
        }
    }
}

fn within_reach(game: &Atropos, site: Site) -> impl Iterator<Item = Site> {
    let near = game.reach().limit().map(|k| game.sites.within(game.sites.node(site), k));
    near.into_iter().flatten().filter(move |&other| other != site)
}
