//! Colours that differ in lightness as well as hue, so that colour-blind readers and grey printers
//! tell them apart. Where a colour carries meaning, give it a shape or a letter too.

/// Text, outlines and black pieces.
pub const INK: &str = "#1a1a1a";
/// The background, and white pieces.
pub const PAPER: &str = "#ffffff";
/// Edges and remarks.
pub const GREY: &str = "#808080";
/// Shaded areas.
pub const LIGHT: &str = "#e8e8e8";
/// Of middle lightness.
pub const RED: &str = "#d55e00";
/// Light.
pub const GREEN: &str = "#9fe3c0";
/// Dark.
pub const BLUE: &str = "#004488";
/// Marked moves: visible on both ink and paper.
pub const MARK: &str = "#f5a800";
