//! What is known about Flag Coloring.
//!
//! A disconnected board is solved part by part, and a small one as an edge list, in [`small`]. Until
//! then a connected board of two colours has Paintbucket's normal form, and any other the one in
//! [`normal_form`].

mod normal_form;
mod small;

use std::{cmp::Reverse, hash::Hash};

use solver_engine::{
    Game, Guide, Guided, ImpartialGuide, Interrupt, Key, KeySpace, MoveList, Outcome, Player,
    Search,
};

use super::{classes::Classes, edge_list::EdgeList, is_vast};
use crate::{Fill, FlagColoring, FlagPosition, adjacency::Topology, flag_coloring::Regions};
use small::SmallGame;

impl FlagColoring {
    /// The graph of regions, or `None` if it is vast.
    fn regions_unless_vast(&self, position: &FlagPosition) -> Option<Regions> {
        let groups = self.groups_in(position);
        (!is_vast(&self.adjacency, &groups)).then(|| self.contract(position, &groups))
    }

    fn has_several_parts(&self, position: &FlagPosition) -> bool {
        let mut parts = self.unfinished(position);
        self.parts.leaders.len() > 1 && parts.next().is_some_and(|a| parts.any(|b| a != b))
    }

    /// The position's one unfinished part, if it is small.
    fn as_small(&self, position: &FlagPosition) -> Option<(EdgeList, Player)> {
        let groups = self.groups_in(position);
        // Each other part is one region.
        let regions = groups.leaders.len() + 1 - self.parts.leaders.len();
        if regions > EdgeList::MAX_VERTICES || self.has_several_parts(position) {
            return None;
        }
        let Regions { graph, colours, .. } = self.contract(position, &groups);
        Some((EdgeList::new(&graph, &colours, &[])?, position.mover))
    }
}

/// The normal form of connected regions in two colours, and a region of each class of twins. Which
/// colour is which means nothing here, so the one with more regions is taken as the mover's.
fn classes(regions: &Regions) -> (Classes, Vec<u32>) {
    let Regions { graph, colours, .. } = regions;
    let second = colours.iter().filter(|&&colour| colour == 1).count();
    let larger = u32::from(2 * second > colours.len());
    let mine = Vec::from_iter(colours.iter().map(|&colour| colour == larger));
    Classes::new(graph, &mine, &vec![1; graph.len()], Player::First)
}

/// Merges positions that are isomorphic after renaming colours, plays one of each class of twins,
/// and adds up the Grundy values of a disconnected board's parts.
#[derive(Clone, Copy, Debug, Default)]
pub struct FlagColoringGuide {
    /// Grundy values say nothing of distances or of misère play.
    keeps_tree: bool,
}

impl Guide<FlagColoring> for FlagColoringGuide {
    const KEYS: KeySpace = KeySpace::universal("flag-coloring");

    fn key(&self, game: &FlagColoring, position: &FlagPosition, key: &mut Key) {
        match game.regions_unless_vast(position) {
            None => ("vast", &game.adjacency, position).hash(key),
            Some(regions) if game.is_bipartite() => classes(&regions).0.shape().hash(key),
            Some(regions) => ("parts", normal_form::digest(&regions, game.palette.len())).hash(key),
        }
    }

    /// Moves that join many regions come first: they leave the smallest games.
    fn moves(&self, game: &FlagColoring, position: &FlagPosition, out: &mut MoveList<Fill>) {
        let Some(regions) = game.regions_unless_vast(position) else {
            return game.moves(position, out);
        };
        if !game.is_bipartite() {
            return out.extend(normal_form::ordered_moves(&regions));
        }
        let (classes, members) = classes(&regions);
        let mut order = Vec::from_iter(0..members.len());
        order.sort_by_key(|&class| Reverse(classes.shape().0.row(class).len()));
        out.extend(order.into_iter().map(|class| {
            let region = members[class] as usize;
            Fill { vertex: regions.vertices[region], colour: 1 - regions.colours[region] }
        }));
    }

    fn hand_over(
        &self,
        game: &FlagColoring,
        position: &FlagPosition,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        if self.keeps_tree {
            let solve = |small| search.solve(&SmallGame, &SmallGame, &small);
            return game.as_small(position).map(solve).transpose();
        }
        // Beside an empty heap, the results serve the nimber too.
        let wins = match game.has_several_parts(position) {
            true => Some(search.wins_with_heap(game, self, position, 0)?),
            false => self.hand_over_with_heap(game, position, 0, search)?,
        };
        let mover = position.mover;
        Ok(wins.map(|wins| Outcome::Win(if wins { mover } else { mover.opponent() })))
    }

    fn keeping_tree(&self) -> Option<Self> {
        Some(Self { keeps_tree: true })
    }
}

impl ImpartialGuide<FlagColoring> for FlagColoringGuide {
    fn hand_over_with_heap(
        &self,
        game: &FlagColoring,
        position: &FlagPosition,
        heap: u32,
        search: &mut Search<'_>,
    ) -> Result<Option<bool>, Interrupt> {
        let wins = |small| search.wins_with_heap(&SmallGame, &SmallGame, &small, heap);
        game.as_small(position).map(wins).transpose()
    }
}

impl Guided for FlagColoring {
    type Guide = FlagColoringGuide;

    fn guide(&self) -> FlagColoringGuide {
        FlagColoringGuide::default()
    }
}
