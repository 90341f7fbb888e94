//! Takes the anti-aliasing out of a picture of a flag.
//!
//! Read as they are, the blended pixels along an edge would be thousands of regions. Each is given
//! to the nearby flat colour that it has most of. That could also cut a thin line, or join shapes
//! that only meet at a point, and one such pixel can change the winner. So the result is kept only
//! if every region, and every contact between two, is clearly larger than the blur.

use std::collections::HashMap;

use bitvec::vec::BitVec;

use super::pixels::{Raster, Rgb, distance};
use crate::{
    Error, Grid,
    adjacency::{Groups, Topology},
};

/// How far a blended pixel may lie from a pure pixel of its colours, as at the tip of a star.
const REACH: usize = 4;
/// How far a pixel's colour may be from a true blend, out of 255.
const TOLERANCE: f32 = 12.0;
/// A region has a square of pure pixels with this side.
const MIN_SIDE: usize = 3;
/// Two regions that touch by blended pixels do so along at least this many sides of pixels.
const MIN_CONTACT: usize = 2 * REACH;
const BLENDED: u8 = u8::MAX;

/// For each pixel, an index into the `flat` colours.
pub(super) fn remove(raster: &Raster, flat: &[Rgb]) -> Result<Vec<u8>, Error> {
    let index = |pixel| flat.iter().position(|&rgb| rgb == raster.rgb(pixel));
    let index = |pixel| index(pixel).filter(|_| raster.is_opaque(pixel));
    let pure = Vec::from_iter((0..raster.len()).map(|p| index(p).map_or(BLENDED, |i| i as u8)));
    let blended = || (0..raster.len()).filter(|&pixel| pure[pixel] == BLENDED);
    if blended().next().is_none() {
        return Ok(pure);
    }

    let mut colours = pure.clone();
    for pixel in blended() {
        let cause = "is no blend of the flat colours near it, as in a thin line, a fine emblem or \
                     shading";
        let colour = unblended(raster, pixel, &pure, flat);
        colours[pixel] = colour.ok_or_else(|| raster.doubt(pixel, cause))?;
    }
    let shape = Grid { columns: raster.columns, black: BitVec::repeat(false, raster.len()) };
    absorb_specks(&shape, &pure, &mut colours);
    let regions = shape.groups(|pixel| colours[pixel]);
    check_regions(raster, &shape, &pure, &regions)?;
    check_contacts(raster, &shape, &pure, &regions)?;
    for pixel in blended() {
        let mut seen = [None; 1 << u8::BITS];
        let mut is_another = |other: usize| {
            *seen[usize::from(colours[other])].get_or_insert(regions.of[other]) != regions.of[other]
        };
        if raster.around(pixel, REACH).any(&mut is_another) {
            return Err(raster.doubt(pixel, "lies between shapes of one colour that may be joined"));
        }
    }
    Ok(colours)
}

/// Whether `rgb` is a blend of `a` and `b`, made on their values or, as some editors do, on light.
pub(super) fn is_blend(rgb: Rgb, a: Rgb, b: Rgb) -> bool {
    // Each channel allows a range of shares of `b`, and a blend is in all three.
    [1.0, 2.2].into_iter().any(|gamma| {
        let level = |value: f32| value.max(0.0).powf(gamma);
        let (mut least, mut most) = (0.0_f32, 1.0_f32);
        for at in 0..3 {
            let (from, to) = (level(a[at].into()), level(b[at].into()));
            let span = if from == to { f32::EPSILON } else { to - from };
            let share = |slack: f32| (level(f32::from(rgb[at]) + slack) - from) / span;
            let (x, y) = (share(-TOLERANCE), share(TOLERANCE));
            (least, most) = (least.max(x.min(y)), most.min(x.max(y)));
        }
        least <= most
    })
}

/// The flat colour that a blended pixel belongs to, if the pure pixels near it explain it.
fn unblended(raster: &Raster, pixel: usize, pure: &[u8], flat: &[Rgb]) -> Option<u8> {
    let within = |radius| {
        raster.around(pixel, radius).map(|other| pure[other]).filter(|&colour| colour != BLENDED)
    };
    let mut near = Vec::from_iter(within(REACH));
    near.sort_unstable();
    near.dedup();
    let rgb = raster.rgb(pixel);
    main_colour(rgb, &near, flat).filter(|_| raster.is_opaque(pixel)).or_else(|| {
        // Where shapes do not quite fill a pixel, at the rim or in a seam, it is partly transparent
        // or shows a layer below. Then its place says more than its colour.
        let shows_a_layer =
            || main_colour(rgb, &Vec::from_iter(0..flat.len() as u8), flat).is_some();
        let is_unfilled =
            !raster.is_opaque(pixel) || (raster.is_outermost(pixel) && shows_a_layer());
        let apart = |&colour: &u8| distance(flat[usize::from(colour)], rgb);
        (1..=REACH).filter(|_| is_unfilled).find_map(|radius| within(radius).min_by_key(apart))
    })
}

/// The colour with the largest share in the simplest blend of those `near` that gives `rgb`.
fn main_colour(rgb: Rgb, near: &[u8], flat: &[Rgb]) -> Option<u8> {
    const STEPS: u8 = 16;
    let point = |colour: u8| flat[usize::from(colour)].map(f32::from);
    let mix = |a: [f32; 3], b: [f32; 3], t: f32| [0, 1, 2].map(|at| a[at] + t * (b[at] - a[at]));
    let target = rgb.map(f32::from);
    // The best blend of `c` with a mixture that is `share` of `b` and the rest of `a`.
    let fit = |[a, b, c]: [u8; 3], share: f32| {
        let (from, to) = (mix(point(a), point(b), share), point(c));
        let along = |end: [f32; 3]| {
            (0..3).map(|at| (end[at] - from[at]) * (to[at] - from[at])).sum::<f32>()
        };
        let t = (along(target) / along(to).max(1.0)).clamp(0.0, 1.0);
        let blend = mix(from, to, t);
        let error = (0..3).map(|at| (blend[at] - target[at]).abs()).fold(0.0, f32::max);
        let shares = [((1.0 - t) * (1.0 - share), a), ((1.0 - t) * share, b), (t, c)];
        (error, shares.into_iter().fold(shares[0], |x, y| if y.0 > x.0 { y } else { x }).1)
    };
    let best = |fits: &mut dyn Iterator<Item = (f32, u8)>| {
        let fits = fits.filter(|&(error, _)| error <= TOLERANCE);
        fits.min_by(|x, y| x.0.total_cmp(&y.0)).map(|(_, colour)| colour)
    };
    let pairs =
        near.iter().flat_map(|&a| near.iter().filter(move |&&b| a <= b).map(move |&b| [a, b]));
    best(&mut pairs.clone().map(|[a, c]| fit([a, a, c], 0.0))).or_else(|| {
        let triples = pairs.flat_map(|[a, b]| {
            near.iter().filter(move |&&c| a < b && b < c).map(move |&c| [a, b, c])
        });
        let shares = (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
        best(&mut triples.flat_map(|triple| shares.clone().map(move |share| fit(triple, share))))
    })
}

/// The tip of a shape can come out as a speck that touches it only at a corner. Each region without
/// a pure pixel takes the colour of what lies around it.
fn absorb_specks(shape: &Grid, pure: &[u8], colours: &mut [u8]) {
    let regions = shape.groups(|pixel| colours[pixel]);
    let mut is_real = vec![false; regions.leaders.len()];
    for pixel in (0..pure.len()).filter(|&pixel| pure[pixel] != BLENDED) {
        is_real[regions.of[pixel] as usize] = true;
    }
    let mut specks = Vec::from_iter((0..pure.len()).filter(|&p| !is_real[regions.of[p] as usize]));
    specks.iter().for_each(|&pixel| colours[pixel] = BLENDED);
    // Every pixel is within reach of a pure one, so this takes a few rounds.
    while !specks.is_empty() {
        specks.retain(|&pixel| {
            let beside = shape.neighbours(pixel).map(|other| colours[other]).min();
            colours[pixel] = beside.unwrap_or(BLENDED);
            colours[pixel] == BLENDED
        });
    }
}

/// Each region has exactly one *core*: a connected area of pure pixels that holds a square.
fn check_regions(
    raster: &Raster,
    shape: &Grid,
    pure: &[u8],
    regions: &Groups,
) -> Result<(), Error> {
    let areas = shape.groups(|pixel| pure[pixel]);
    let mut cores = vec![None; regions.leaders.len()];
    for pixel in (0..pure.len()).filter(|&pixel| raster.starts_square(pixel, MIN_SIDE)) {
        if *cores[regions.of[pixel] as usize].get_or_insert(areas.of[pixel]) != areas.of[pixel] {
            let cause = "is in a shape that only smoothed pixels join to another of its colour";
            return Err(raster.doubt(pixel, cause));
        }
    }
    match cores.iter().position(Option::is_none) {
        Some(region) => {
            let cause = "is in a detail too fine to tell from smoothing";
            Err(raster.doubt(regions.leaders[region] as usize, cause))
        }
        None => Ok(()),
    }
}

/// Two regions that a blended pixel comes near either clearly touch, or have a third between them.
fn check_contacts(
    raster: &Raster,
    shape: &Grid,
    pure: &[u8],
    regions: &Groups,
) -> Result<(), Error> {
    let pair =
        |a: usize, b: usize| (regions.of[a].min(regions.of[b]), regions.of[a].max(regions.of[b]));
    let mut lengths = HashMap::new();
    for pixel in 0..pure.len() {
        let later = shape.neighbours(pixel).filter(|&other| other > pixel);
        for other in later.filter(|&other| regions.of[other] != regions.of[pixel]) {
            *lengths.entry(pair(pixel, other)).or_insert(0) += 1;
        }
    }
    for pixel in (0..pure.len()).filter(|&pixel| pure[pixel] == BLENDED) {
        let is_unclear = |other: usize| {
            regions.of[other] != regions.of[pixel]
                && lengths.get(&pair(pixel, other)).is_none_or(|&length| length < MIN_CONTACT)
        };
        if raster.around(pixel, 2).any(is_unclear) {
            return Err(raster.doubt(pixel, "lies between two shapes that may or may not touch"));
        }
    }
    Ok(())
}
