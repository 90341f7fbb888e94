//! Reads a flag from the pixels of a picture.

use std::collections::HashMap;

use solver_engine::text::ParseError;

use super::{
    FlagColoring,
    palette::{self, KNOWN, USUAL},
    smoothing,
};
use crate::{Error, Grid, netpbm};

pub(super) type Rgb = [u8; 3];

/// In a picture with a shorter side, a line one pixel wide is as likely a stripe as a smoothed edge.
const MIN_SMOOTHED_SIDE: usize = 20;
/// Two colours that differ by no more in any channel may be shades of one.
const SHADE: u8 = 12;

/// A picture in 8 bits a channel, with the neighbourhoods of its pixels.
pub(super) struct Raster {
    pub rows: usize,
    pub columns: usize,
    pixels: Vec<[u8; 4]>,
}

impl Raster {
    pub(super) fn len(&self) -> usize {
        self.pixels.len()
    }

    pub(super) fn rgb(&self, pixel: usize) -> Rgb {
        let [red, green, blue, _] = self.pixels[pixel];
        [red, green, blue]
    }

    pub(super) fn is_opaque(&self, pixel: usize) -> bool {
        self.pixels[pixel][3] == u8::MAX
    }

    /// Whether `pixel` is in the outermost line, which a drawing often fills only in part.
    pub(super) fn is_outermost(&self, pixel: usize) -> bool {
        self.around(pixel, 1).count() < 9
    }

    /// The pixels within `radius` rows and columns of `pixel`, itself included.
    pub(super) fn around(
        &self,
        pixel: usize,
        radius: usize,
    ) -> impl Iterator<Item = usize> + Clone {
        let span = move |at: usize, end: usize| at.saturating_sub(radius)..end.min(at + radius + 1);
        let (rows, columns) = (pixel / self.columns, pixel % self.columns);
        span(rows, self.rows).flat_map(move |row| {
            span(columns, self.columns).map(move |column| row * self.columns + column)
        })
    }

    /// Whether `pixel` is the top left of an opaque square of one colour.
    pub(super) fn starts_square(&self, pixel: usize, side: usize) -> bool {
        let is_same =
            |at| self.pixels[pixel + at / side * self.columns + at % side] == self.pixels[pixel];
        pixel / self.columns + side <= self.rows
            && pixel % self.columns + side <= self.columns
            && self.is_opaque(pixel)
            && (1..side * side).all(is_same)
    }

    pub(super) fn doubt(&self, pixel: usize, cause: &'static str) -> Error {
        Error::UnclearPicture { row: pixel / self.columns, column: pixel % self.columns, cause }
    }

    /// The colours of `pixels` in the order they come, if they are few and easily told apart.
    fn colours(&self, pixels: impl Iterator<Item = usize>) -> Result<Vec<Rgb>, Error> {
        let mut colours: Vec<Rgb> = Vec::new();
        for pixel in pixels {
            let rgb = self.rgb(pixel);
            let is_near = |other: &Rgb| (0..3).all(|at| rgb[at].abs_diff(other[at]) <= SHADE);
            if colours.contains(&rgb) {
                continue;
            } else if colours.iter().any(is_near) {
                let cause = "is a slightly different shade of another colour, as after shading or \
                             JPEG compression";
                return Err(self.doubt(pixel, cause));
            } else if colours.len() == KNOWN.len() {
                return Err(self.doubt(pixel, "has a 27th colour, and a grid has 26 letters"));
            }
            colours.push(rgb);
        }
        Ok(colours)
    }

    /// Whether the colour of `pixel` is a blend of those of two pixels that touch it.
    fn blends_its_neighbours(&self, pixel: usize) -> bool {
        let own = self.rgb(pixel);
        let others = self.around(pixel, 1).map(|other| self.rgb(other)).filter(|&rgb| rgb != own);
        others.clone().any(|a| others.clone().any(|b| a < b && smoothing::is_blend(own, a, b)))
    }

    /// The flag's colours, and for each pixel an index into them.
    fn read(&self) -> Result<(Vec<Rgb>, Vec<u8>), Error> {
        let all = 0..self.len();
        let is_large = self.rows.min(self.columns) >= MIN_SMOOTHED_SIDE;
        let is_gap =
            |&pixel: &usize| self.pixels[pixel][3] == 0 && !(is_large && self.is_outermost(pixel));
        if let Some(pixel) = all.clone().find(is_gap) {
            let cause = "is transparent, so it may be one more colour or no part of the flag";
            return Err(self.doubt(pixel, cause));
        }
        // A smoothed edge is one pixel wide, so its colours fill no square.
        let flat = self.colours(all.clone().filter(|&pixel| self.starts_square(pixel, 2)))?;
        if is_large {
            return smoothing::remove(self, &flat).map(|indices| (flat, indices));
        }

        if let Some(pixel) = all.clone().find(|&pixel| !self.is_opaque(pixel)) {
            return Err(self.doubt(pixel, "is partly transparent"));
        }
        let colours = self.colours(all.clone())?;
        let is_thin = |&pixel: &usize| !flat.contains(&self.rgb(pixel));
        if let Some(pixel) = all.clone().filter(is_thin).find(|&p| self.blends_its_neighbours(p)) {
            let cause = "may be a smoothed edge or a stripe, in a picture this small";
            return Err(self.doubt(pixel, cause));
        }
        let indices: HashMap<_, _> = colours.iter().zip(0..).collect();
        let indices = all.map(|pixel| indices[&self.rgb(pixel)]).collect();
        Ok((colours, indices))
    }
}

pub(super) fn distance(a: Rgb, b: Rgb) -> u32 {
    (0..3).map(|at| u32::from(a[at].abs_diff(b[at]))).sum()
}

/// For each colour, the letter of the nearest known one that is still free.
fn letters(colours: &[Rgb]) -> Vec<u8> {
    /// A flag's red is better called red than crimson.
    const UNUSUAL: u32 = 150;
    /// Dark and light blue are both blue, so colours that are not grey are also compared at their brightest.
    fn brightened(rgb: Rgb) -> Rgb {
        let [low, high] =
            [u8::min, u8::max].map(|pick| u32::from(pick(pick(rgb[0], rgb[1]), rgb[2])));
        rgb.map(|c| if high - low < 40 { c } else { (u32::from(c) * 255 / high) as u8 })
    }
    let mut free = Vec::from_iter(KNOWN.iter().enumerate());
    let letter = |&rgb: &Rgb| {
        free.sort_by_key(|&(rank, &(_, _, hex))| {
            let known = palette::rgb(hex);
            let hue = distance(brightened(rgb), brightened(known));
            let apart = hue + distance(rgb, known) / 2;
            (apart + if rank < USUAL { 0 } else { UNUSUAL }, rank)
        });
        free.remove(0).1.0.as_bytes()[0]
    };
    colours.iter().map(letter).collect()
}

impl FlagColoring {
    /// The game on a picture, whose 16-bit red, green, blue and alpha values are
    /// `pixel(row, column)`.
    ///
    /// A picture of two colours is black and white, as [`Grid::from_rgba`] describes. Otherwise each
    /// colour gets the letter of the nearest name. In a picture at least 20 pixels wide and high, a
    /// pixel of a smoothed (anti-aliased) edge goes to the colour that it has most of.
    ///
    /// # Errors
    ///
    /// If the picture is empty or past a limit, and [`Error::UnclearPicture`] if it leaves in doubt
    /// which regions there are or which of them touch.
    pub fn from_rgba(
        rows: usize,
        columns: usize,
        pixel: impl Fn(usize, usize) -> [u16; 4],
    ) -> Result<Self, Error> {
        match Grid::from_rgba(rows, columns, &pixel) {
            Err(Error::ThirdColour { .. } | Error::EquallyDark) => {}
            two_colours => return two_colours.map(Self::new),
        }
        let narrow = |at| pixel(at / columns, at % columns).map(|channel| (channel >> 8) as u8);
        let raster = Raster { rows, columns, pixels: (0..rows * columns).map(narrow).collect() };
        let (colours, indices) = raster.read()?;
        let mut letters = letters(&colours);
        if let [a, b] = colours[..] {
            // Smoothing must not change how a flag of two colours is written.
            let wide = |rgb: Rgb| [rgb[0], rgb[1], rgb[2], u8::MAX].map(|c| u16::from(c) * 257);
            if let Ok(pair) = Grid::from_rgba(1, 2, |_, column| wide([a, b][column])) {
                letters = pair.to_string().into_bytes();
            }
        }
        let pixels = Vec::from_iter(indices.into_iter().map(|index| letters[usize::from(index)]));
        Self::from_letters(columns, &pixels)
    }

    /// Reads a PBM, PGM or PPM picture, as [`FlagColoring::from_rgba`] describes.
    ///
    /// # Errors
    ///
    /// If the file has more or fewer pixels than its header says, a sample is above the header's
    /// maximum, or the picture is too large or unclear.
    pub fn from_netpbm(file: &[u8]) -> Result<Self, ParseError> {
        netpbm::read(file, |rows, columns, pixel| Self::from_rgba(rows, columns, pixel))
    }
}
