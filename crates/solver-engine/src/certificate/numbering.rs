//! Orders the points of a family by colour refinement. A poor order only makes a proof longer.

use super::{Family, members};

const ROUNDS: usize = 3;

/// Scratch space, so that ordering a family allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Numbering {
    /// Each point of each set, with the index of that set.
    incidences: Vec<(u32, u8)>,
    set_colours: Vec<u32>,
    /// Each point below its colour, in order.
    ranked: Vec<u64>,
    order: Vec<u8>,
}

fn mix(colour: u32) -> u32 {
    let product = (colour ^ 0x5bd1_e995).wrapping_mul(0x9e37_79b1);
    product ^ product >> 15
}

/// The number of sets on the way from `start` to each point.
fn distances(family: &Family, start: u8) -> [u8; 64] {
    let (mut steps, mut reached) = ([0; 64], 1 << start);
    for step in 1.. {
        let touched = family.sets.iter().filter(|&set| set & reached != 0);
        let new = touched.fold(0, |all, set| all | set) & !reached;
        if new == 0 {
            break;
        }
        members(new).for_each(|point| steps[usize::from(point)] = step);
        reached |= new;
    }
    steps
}

impl Numbering {
    pub(super) fn order(&mut self, family: &Family) -> &[u8] {
        self.incidences.clear();
        for (index, &set) in (0..).zip(&family.sets) {
            self.incidences.extend(members(set).map(|point| (index, point)));
        }
        let (points, mut colours) = (members(family.points()), [1; 64]);
        // Points that refinement leaves alike are mostly symmetric, so any of them may come first.
        for _ in points.clone() {
            (0..ROUNDS).for_each(|_| self.refine(family.sets.len(), &mut colours));
            let rank = |point: u8| u64::from(colours[usize::from(point)]) << 8 | u64::from(point);
            self.ranked.clear();
            self.ranked.extend(points.clone().map(rank));
            self.ranked.sort_unstable();
            let are_apart = |a, b| family.sets.iter().any(|set| (set >> a ^ set >> b) & 1 == 1);
            let is_tie = |&&[a, b]: &&[u64; 2]| a >> 8 == b >> 8 && are_apart(a as u8, b as u8);
            let Some(&[tied, _]) = self.ranked.array_windows().find(is_tie) else { break };
            colours[usize::from(tied as u8)] = mix((tied >> 8) as u32);
        }
        self.order.clear();
        self.order.extend(self.ranked.iter().take(points.len()).map(|&rank| rank as u8));
        // Refinement sees only a few steps. A longer family is numbered from one end to the other,
        // which keeps its copies equal, here and in the keys of the search.
        let from_first = self.order.first().map(|&first| distances(family, first));
        if let Some(steps) = from_first
            && let Some(&end) = self.order.iter().max_by_key(|&&point| steps[usize::from(point)])
            && usize::from(steps[usize::from(end)]) > ROUNDS + 1
        {
            let steps = distances(family, end);
            self.order.sort_by_key(|&point| steps[usize::from(point)]);
        }
        &self.order
    }

    fn refine(&mut self, sets: usize, colours: &mut [u32; 64]) {
        self.set_colours.clear();
        self.set_colours.resize(sets, 0);
        for &(set, point) in &self.incidences {
            let sum = &mut self.set_colours[set as usize];
            *sum = sum.wrapping_add(mix(colours[usize::from(point) % 64]));
        }
        for &(set, point) in &self.incidences {
            let colour = &mut colours[usize::from(point) % 64];
            *colour = colour.wrapping_add(mix(self.set_colours[set as usize]));
        }
    }
}
