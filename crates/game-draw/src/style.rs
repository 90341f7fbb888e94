//! How shapes and text look.

use crate::palette;

/// How a shape is filled and outlined.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Paint {
    pub(crate) fill: Option<&'static str>,
    pub(crate) stroke: Option<(&'static str, f64)>,
    pub(crate) dashed: bool,
}

impl Paint {
    /// A filled shape.
    pub const fn fill(colour: &'static str) -> Self {
        Self { fill: Some(colour), stroke: None, dashed: false }
    }

    /// A line, or a shape that is not filled.
    pub const fn stroke(colour: &'static str, width: f64) -> Self {
        Self { fill: None, stroke: Some((colour, width)), dashed: false }
    }

    /// Adds an outline.
    pub const fn outlined(self, colour: &'static str, width: f64) -> Self {
        Self { stroke: Some((colour, width)), ..self }
    }

    /// Makes the line dashed.
    pub const fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }
}

/// How text is set. It is centred on its point, unless moved.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Font {
    pub(crate) size: f64,
    pub(crate) colour: &'static str,
    pub(crate) anchor: &'static str,
    pub(crate) bold: bool,
}

impl Font {
    /// Plain text in ink.
    pub const fn size(size: f64) -> Self {
        Self { size, colour: palette::INK, anchor: "middle", bold: false }
    }

    /// In another colour.
    pub const fn colour(self, colour: &'static str) -> Self {
        Self { colour, ..self }
    }

    /// Starting at its point.
    pub const fn left_aligned(self) -> Self {
        Self { anchor: "start", ..self }
    }

    /// Ending at its point.
    pub const fn right_aligned(self) -> Self {
        Self { anchor: "end", ..self }
    }

    /// In bold.
    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// A generous estimate of the width of `text`.
    pub fn width(self, text: &str) -> f64 {
        0.64 * self.size * text.chars().count() as f64
    }
}
