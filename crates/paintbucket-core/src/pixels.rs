//! Reads a grid from the pixels of a picture.

use crate::{Colour, Error, Grid};

type Rgba = [u16; 4];

/// How light a colour looks on white, from 0 to 1, with the weights of Rec. 709.
fn lightness([red, green, blue, alpha]: Rgba) -> f64 {
    let unit = |channel| f64::from(channel) / f64::from(u16::MAX);
    let own = 0.2126 * unit(red) + 0.7152 * unit(green) + 0.0722 * unit(blue);
    1.0 - (1.0 - own) * unit(alpha)
}

impl Grid {
    /// The grid of a two-colour picture, whose 16-bit red, green, blue and alpha values are
    /// `pixel(row, column)`. The colour that is darker on a white background is black; a picture of
    /// one colour is black if that is darker than mid-grey.
    ///
    /// # Errors
    ///
    /// If the picture is empty or past a limit, or has a third colour or two equally dark ones.
    pub fn from_rgba(
        rows: usize,
        columns: usize,
        pixel: impl Fn(usize, usize) -> [u16; 4],
    ) -> Result<Self, Error> {
        Self::check_size(rows, columns)?;
        // Editors leave any colour under full transparency.
        let visible =
            |row, column| Some(pixel(row, column)).filter(|p| p[3] > 0).unwrap_or_default();
        let (corner, mut other, mut third) = (visible(0, 0), None, None);
        let mut grid = Self::from_fn(rows, columns, |row, column| {
            let rgba = visible(row, column);
            if rgba != corner && *other.get_or_insert(rgba) != rgba {
                third.get_or_insert(Error::ThirdColour { row, column });
            }
            Colour::black_if(rgba == corner)
        })?;
        third.map_or(Ok(()), Err)?;
        let darker_by = other.map_or(0.5, lightness) - lightness(corner);
        if other.is_some() && darker_by.abs() < 1e-9 {
            return Err(Error::EquallyDark);
        }
        if darker_by <= 0.0 {
            grid.black = !grid.black;
        }
        Ok(grid)
    }
}
