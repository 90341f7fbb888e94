//! A key that merges most isomorphic graphs, and no others.
//!
//! Colour refinement gives each vertex a label, and the vertices are numbered in the order of their
//! labels. Where that leaves a real choice, as on a long path, they are numbered again breadth first.
//! The key is the whole coloured graph under that numbering.

use std::hash::Hasher;

use super::{EdgeList, MAX_VERTICES, at};

const ROUNDS: usize = 4;

#[inline(always)]
fn scramble(label: u16) -> u16 {
    let product = label.wrapping_mul(0x79b9);
    (product ^ product >> 7).wrapping_add(0x5bd1)
}

impl EdgeList {
    /// Writes the key. Unless it `keeps_colours`, it says only which vertices share one.
    #[inline(always)]
    pub(crate) fn write_key(&self, keeps_colours: bool, key: &mut impl Hasher) {
        if self.vertex_count <= 32 {
            self.write_in_lanes::<32>(keeps_colours, key);
        } else {
            self.write_in_lanes::<MAX_VERTICES>(keeps_colours, key);
        }
    }

    /// Every loop over all `N` lanes compiles to vector instructions.
    #[inline(always)]
    fn write_in_lanes<const N: usize>(&self, keeps_colours: bool, key: &mut impl Hasher) {
        let count = usize::from(self.vertex_count).min(N);
        let (labels, mut below) = (self.labels::<N>(keeps_colours), [0_u16; N]);
        for &label in &labels[..count] {
            for (below, &own) in below.iter_mut().zip(&labels) {
                *below += u16::from((label as i16) < own as i16);
            }
        }
        // Each class of equal labels starts at some number, and has some size.
        let (mut numbers, mut sizes, mut tied) = ([0; MAX_VERTICES], [0_u8; N], 0_u64);
        for (number, &start) in numbers.iter_mut().zip(&below[..count]) {
            let size = &mut sizes[usize::from(start) % N];
            *number = start as u8 + *size;
            tied |= u64::from(*size > 0) << at(*number);
            *size += 1;
        }
        let mut rows = self.rows(|vertex| numbers[at(vertex)]);
        while tied != 0
            && rows[tied.trailing_zeros() as usize] == rows[tied.trailing_zeros() as usize - 1]
        {
            tied &= tied - 1;
        }
        if tied != 0 {
            let first = (0..count).min_by_key(|&start| sizes[start].wrapping_sub(1)).unwrap_or(0);
            let again = breadth_first(&rows, first);
            numbers[..count].iter_mut().for_each(|number| *number = again[at(*number)]);
            rows = self.rows(|vertex| numbers[at(vertex)]);
        }

        let mut colours = [0; N];
        for (&number, &colour) in numbers.iter().zip(&self.colours[..count]) {
            colours[usize::from(number) % N] = colour;
        }
        if !keeps_colours {
            // Each is named after the first vertex that has it.
            let mut names = [0; MAX_VERTICES];
            (0..count).rev().for_each(|number| names[at(colours[number])] = number as u8);
            colours[..count].iter_mut().for_each(|colour| *colour = names[at(*colour)]);
        }
        key.write_usize(count);
        for &eight in &colours.as_chunks().0[..count.div_ceil(8)] {
            key.write_u64(u64::from_le_bytes(eight));
        }
        if N == MAX_VERTICES {
            rows[..count].iter().for_each(|&row| key.write_u64(row));
        } else {
            let pairs = &rows.as_chunks().0[..count.div_ceil(2)];
            pairs.iter().for_each(|&[low, high]| key.write_u64(high << 32 | low));
        }
    }

    /// A hash of what lies within a few steps of each vertex.
    #[inline(always)]
    fn labels<const N: usize>(&self, keeps_colours: bool) -> [u16; N] {
        let (mut labels, mut sums) = ([0_u16; N], [0_u16; N]);
        for (label, &colour) in labels.iter_mut().zip(&self.colours) {
            *label = scramble(if keeps_colours { colour.into() } else { 0 });
        }
        for round in 0..ROUNDS {
            for &[a, b] in self.edges() {
                let (a, b) = (usize::from(a) % N, usize::from(b) % N);
                sums[a] = sums[a].wrapping_add(labels[b]);
                sums[b] = sums[b].wrapping_add(labels[a]);
            }
            if !keeps_colours && round == 1 {
                // A colour with no name is known by the vertices that have it.
                let (colours, mut totals) =
                    (&self.colours[..self.vertex_count.into()], [0_u16; MAX_VERTICES]);
                for (&colour, &label) in colours.iter().zip(&labels) {
                    totals[at(colour)] = totals[at(colour)].wrapping_add(label);
                }
                for (&colour, sum) in colours.iter().zip(&mut sums) {
                    *sum ^= totals[at(colour)];
                }
            }
            for (label, sum) in labels.iter_mut().zip(&mut sums) {
                *label = scramble(std::mem::take(sum) ^ label.rotate_left(5));
            }
        }
        labels
    }
}

/// The place of each vertex in a breadth-first walk that takes neighbours in the order of their numbers.
#[inline(always)]
fn breadth_first(rows: &[u64; MAX_VERTICES], first: usize) -> [u8; MAX_VERTICES] {
    let (mut order, mut places) = ([first as u8; MAX_VERTICES], [0; MAX_VERTICES]);
    let (mut seen, mut found, mut visited) = (1_u64 << first, 1, 0);
    while visited < found {
        let mut new = rows[at(order[at(visited)])] & !seen;
        (seen, visited) = (seen | new, visited + 1);
        while new != 0 {
            let vertex = new.trailing_zeros() as u8;
            (order[at(found)], places[at(vertex)]) = (vertex, found);
            (new, found) = (new & (new - 1), found + 1);
        }
    }
    places
}
