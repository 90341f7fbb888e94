//! Keys and moves for any number of colours.
//!
//! As in Paintbucket's normal form, colour refinement picks a first region, and the others are
//! numbered breadth first from there. Colours are then renamed in the order they come. The result is
//! the whole coloured graph, so equal results are the same game.

use std::cmp::Reverse;

use game_core::Lists;
use solver_engine::Key;

use crate::{
    Fill,
    adjacency::{NONE, Topology},
    flag_coloring::Regions,
    guide::classes::{mix, twin_leaders},
};

const ROUNDS: usize = 3;

/// A digest of the unfinished parts, in any order, of regions that have up to `colours` colours. No
/// move joins two parts, so each renames its colours for itself.
pub(super) fn digest(regions: &Regions, colours: usize) -> u128 {
    let (graph, colour) = (&regions.graph, |region: u32| regions.colours[region as usize] as usize);
    let parts = graph.groups(|_| ());
    let members = (0..).zip(&parts.of).map(|(region, &part)| (part as usize, region));
    let parts = Lists::grouped(parts.leaders.len(), members);

    let (mut ranks, mut next) = (vec![1_u64; graph.len()], vec![0; graph.len()]);
    let (mut sums, mut names) = (vec![0_u64; colours], vec![NONE; colours]);
    let (mut numbers, mut sum) = (vec![NONE; graph.len()], 0_u128);
    for part in parts.iter().filter(|part| part.len() > 1) {
        // A region's rank depends on those of its neighbours, and of the regions of its colour.
        for _ in 0..ROUNDS {
            part.iter().for_each(|&region| sums[colour(region)] = 0);
            for &region in part {
                sums[colour(region)] = sums[colour(region)].wrapping_add(ranks[region as usize]);
            }
            for &region in part {
                let own = mix(mix(sums[colour(region)]) ^ ranks[region as usize]);
                let around = graph.neighbours(region as usize).map(|other| ranks[other]);
                next[region as usize] = mix(around.fold(own, u64::wrapping_add));
            }
            part.iter().for_each(|&region| ranks[region as usize] = next[region as usize]);
        }

        let rank = |&region: &u32| (ranks[region as usize], region);
        let mut order = Vec::with_capacity(part.len());
        order.extend(part.iter().copied().max_by_key(rank));
        numbers[order[0] as usize] = 0;
        part.iter().for_each(|&region| names[colour(region)] = NONE);
        let mut form = Vec::with_capacity(6 * part.len());
        for number in 0..part.len() {
            let (region, known) = (order[number], order.len());
            let around = graph.row(region as usize);
            order.extend(around.iter().filter(|&&other| numbers[other as usize] == NONE));
            order[known..].sort_unstable_by_key(rank);
            (known..order.len()).for_each(|new| numbers[order[new] as usize] = new as u32);

            let name = &mut names[colour(region)];
            *name = (*name).min(number as u32);
            form.extend([*name, around.len() as u32]);
            let row = form.len();
            form.extend(around.iter().map(|&other| numbers[other as usize]));
            form[row..].sort_unstable();
        }
        sum = sum.wrapping_add(Key::digest(&form));
    }
    sum
}

/// The moves of one region from each class of twins, which share their colour and their neighbours.
/// Those that join the most regions come first, and then those of regions with many neighbours.
pub(super) fn ordered_moves(regions: &Regions) -> impl Iterator<Item = Fill> {
    let Regions { graph, colours, vertices } = regions;
    let leaders = twin_leaders(graph);
    let class = |&region: &usize| (leaders[region], colours[region]);
    let mut kept = Vec::from_iter(0..graph.len());
    kept.sort_by_key(class);
    kept.dedup_by_key(|region| class(region));

    let (mut moves, mut around) = (Vec::with_capacity(3 * kept.len()), Vec::new());
    for region in kept {
        around.clear();
        around.extend(graph.neighbours(region).map(|other| colours[other]));
        around.sort_unstable();
        moves.extend(around.chunk_by(|a, b| a == b).map(|joined| {
            let mv = Fill { vertex: vertices[region], colour: joined[0] };
            (Reverse((joined.len(), around.len())), mv)
        }));
    }
    moves.sort_unstable();
    moves.into_iter().map(|(_, mv)| mv)
}
