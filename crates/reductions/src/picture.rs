//! The key below the picture of a reduction.

use solver_engine::{
    Error,
    picture::{Font, Picture},
};

const MARGIN: f64 = 12.0;
const LINE_HEIGHT: f64 = 22.0;
const FONT: Font = Font::size(14.0).left_aligned();

/// `figure` above a line for each label, which starts with the name that `figure` shows for its move.
/// Neighbours in `labels` with the same text share a line.
pub(crate) fn with_key<M: Copy>(
    figure: Picture,
    labels: &[(M, String)],
    name: impl Fn(M) -> String,
) -> Result<Picture, Error> {
    if labels.is_empty() {
        return Ok(figure);
    }
    Picture::check_shapes(2 * labels.len())?;
    let names = |run: &[(M, _)]| Vec::from_iter(run.iter().map(|&(mv, _)| name(mv))).join(", ");
    let lines: Vec<_> =
        labels.chunk_by(|a, b| a.1 == b.1).map(|run| (names(run), &run[0].1)).collect();
    let widths = lines.iter().map(|(names, text)| (FONT.width(names), FONT.width(text)));
    let (left, right) = widths.fold((0.0, 0.0), |a, b| (b.0.max(a.0), b.1.max(a.1)));

    let ((width, top), indent) = (figure.size(), left + 3.0 * MARGIN);
    let height = top + LINE_HEIGHT * lines.len() as f64 + MARGIN;
    let mut picture = Picture::new(width.max(indent + right + MARGIN), height);
    picture.place((0.0, 0.0), &figure);
    for (line, (names, text)) in lines.iter().enumerate() {
        let y = top + LINE_HEIGHT * (line as f64 + 0.5);
        picture.text((MARGIN, y), names, FONT.bold());
        picture.text((indent, y), text, FONT);
    }
    Ok(picture)
}
