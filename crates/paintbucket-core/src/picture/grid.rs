//! A grid, drawn as runs of pixels so that the file's size follows the pattern, not the area.

use bitvec::vec::BitVec;
use solver_engine::{
    Error,
    picture::{Font, Paint, Picture, Spot, palette},
};

use super::Scene;
use crate::Grid;

const MARGIN: f64 = 20.0;

/// Rectangles of set pixels as `(row, column, rows, columns)`: runs within a row, over as many rows
/// as repeat it.
fn blocks(pixels: &BitVec, columns: usize) -> Result<Vec<[f64; 4]>, Error> {
    let rows: Vec<_> = pixels.chunks(columns).collect();
    let (mut blocks, mut top) = (Vec::new(), 0);
    for same in rows.chunk_by(|a, b| a == b) {
        let mut column = 0;
        while let Some(gap) = same[0][column..].first_one() {
            let length = same[0][column + gap..].leading_ones();
            blocks.push([top, column + gap, same.len(), length].map(|number| number as f64));
            column += gap + length;
        }
        top += same.len();
        Picture::check_shapes(blocks.len())?;
    }
    Ok(blocks)
}

pub(super) fn draw(grid: &Grid, scene: &Scene<'_>) -> Result<Picture, Error> {
    let marks = &scene.marks;
    let (rows, columns) = (grid.rows(), grid.columns());
    // Whole numbers keep seams from showing between rectangles.
    let cell = (960 / rows.max(columns)).clamp(1, 32) as f64;
    let is_coarse = cell >= 16.0;
    let at = |row: f64, column: f64| (MARGIN + column * cell, MARGIN + row * cell);
    let (width, height) = (columns as f64 * cell, rows as f64 * cell);
    let mut picture = Picture::new(width + 1.5 * MARGIN, height + 1.5 * MARGIN);
    let mut shapes = 0;
    let mut fill = |pixels: &BitVec, colour| {
        let blocks = blocks(pixels, grid.columns)?;
        shapes += blocks.len();
        Picture::check_shapes(shapes)?;
        for [row, column, rows, columns] in blocks {
            picture.rectangle(
                at(row, column),
                (columns * cell, rows * cell),
                0.0,
                Paint::fill(colour),
            );
        }
        Ok::<_, Error>(())
    };
    for (colour, look) in scene.looks.iter().enumerate() {
        if look.fill != palette::PAPER {
            fill(
                &(0..marks.len()).map(|pixel| scene.colour(pixel) == colour).collect(),
                look.fill,
            )?;
        }
    }
    if is_coarse {
        let (font, rule) =
            (Font::size(10.0).colour(palette::GREY), Paint::stroke(palette::GREY, 0.5));
        for row in (0..rows).map(|row| row as f64) {
            picture.line([at(row, 0.0), at(row, columns as f64)], rule);
            picture.text((MARGIN / 2.0, at(row + 0.5, 0.0).1), &row.to_string(), font);
        }
        for column in (0..columns).map(|column| column as f64) {
            picture.line([at(0.0, column), at(rows as f64, column)], rule);
            picture.text((at(0.0, column + 0.5).0, MARGIN / 2.0), &column.to_string(), font);
        }
        for pixel in 0..marks.len() {
            let centre = at((pixel / columns) as f64 + 0.5, (pixel % columns) as f64 + 0.5);
            let name = format_args!("{},{}", pixel / columns, pixel % columns);
            picture.add_spot(Spot::rectangle(name, centre, (cell, cell)));
            let look = scene.look(pixel);
            if marks[pixel] {
                let paint = Paint::fill(palette::MARK).outlined(palette::INK, 1.0);
                picture.circle(centre, 0.25 * cell, paint);
            }
            if let Some(tag) = look.tag {
                let ink = if marks[pixel] { palette::INK } else { look.ink };
                picture.text(centre, tag, Font::size(0.36 * cell).colour(ink));
            }
        }
    } else {
        fill(marks, palette::MARK)?;
    }
    picture.rectangle(at(0.0, 0.0), (width, height), 0.0, Paint::stroke(palette::INK, 1.5));
    Ok(picture)
}
