//! A small SVG canvas, and the palette that all our pictures share.
//!
//! Lengths are CSS pixels, from the top left. Text is always written as text, never as markup.

use svg::{
    Document, Node,
    node::element::{Circle, Group, Polygon, Polyline, Rectangle, Text},
};

use crate::{Error, Game, Notation};

/// A position: right, then down.
pub type Point = (f64, f64);

/// Colours that differ in lightness as well as hue, so that colour-blind readers and grey printers
/// tell them apart. Where a colour carries meaning, give it a shape or a letter too.
pub mod palette {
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
}

/// A game that can be drawn.
pub trait Draw: Game {
    /// A position, with some of its legal moves marked.
    fn draw(&self, state: &Self::State, marked: &[Self::Move]) -> Result<Picture, Error>;

    /// A line of play from `state` as a strip of frames, each with its move marked and named. Of a
    /// line of more than 24 moves it shows the beginning and the end.
    fn draw_line(&self, state: &Self::State, line: &[Self::Move]) -> Result<Picture, Error>
    where
        Self: Notation,
    {
        const AT_EACH_END: usize = 12;
        let (mut state, mut frames) = (state.clone(), Vec::new());
        for (ply, &mv) in line.iter().enumerate() {
            let next = self.play(&state, mv)?;
            if let crate::Status::Turn(mover) = self.status(&state)
                && (ply < AT_EACH_END || line.len() - ply <= AT_EACH_END)
            {
                let (name, text) = (self.player_name(mover), self.write_move(&state, mv));
                frames.push((self.draw(&state, &[mv])?, format!("{}. {name} {text}", ply + 1)));
            }
            state = next;
        }
        let ending = self.ending(&state).map(|outcome| match outcome.winner() {
            Some(winner) => format!("{} wins", self.player_name(winner)),
            None => "draw".to_owned(),
        });
        frames.push((self.draw(&state, &[])?, ending.unwrap_or_default()));
        Ok(Picture::strip(&frames))
    }
}

/// How a shape is filled and outlined.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Paint {
    fill: Option<&'static str>,
    stroke: Option<(&'static str, f64)>,
    dashed: bool,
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
    size: f64,
    colour: &'static str,
    anchor: &'static str,
    bold: bool,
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

/// A drawing on white. Later shapes cover earlier ones.
#[derive(Clone, Debug)]
pub struct Picture {
    size: (f64, f64),
    content: Group,
}

fn round(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

fn point_list(points: impl IntoIterator<Item = Point>) -> String {
    let pairs: Vec<_> =
        points.into_iter().map(|(x, y)| format!("{},{}", round(x), round(y))).collect();
    pairs.join(" ")
}

impl Picture {
    /// The most shapes that a picture should have; see [`Picture::check_shapes`].
    pub const MOST_SHAPES: usize = 400_000;

    /// An empty picture.
    pub fn new(width: f64, height: f64) -> Self {
        Self { size: (width.ceil(), height.ceil()), content: Group::new() }
    }

    /// Refuses, before it is drawn, a picture of more shapes than viewers can show.
    pub fn check_shapes(shapes: usize) -> Result<(), Error> {
        if shapes > Self::MOST_SHAPES {
            let limit = Self::MOST_SHAPES;
            return Err(Error::TooLarge { what: "the number of shapes in the picture", limit });
        }
        Ok(())
    }

    /// The width and height.
    pub fn size(&self) -> (f64, f64) {
        self.size
    }

    fn add(&mut self, mut shape: impl Node, paint: Paint) {
        shape.assign("fill", paint.fill.unwrap_or("none"));
        if let Some((colour, width)) = paint.stroke {
            shape.assign("stroke", colour);
            shape.assign("stroke-width", round(width));
            if paint.dashed {
                shape.assign("stroke-dasharray", round(3.0 * width));
            }
        }
        self.content.append(shape);
    }

    /// A rectangle from its top left `corner`, with corners rounded by `radius`.
    pub fn rectangle(&mut self, corner: Point, size: (f64, f64), radius: f64, paint: Paint) {
        let mut shape = Rectangle::new().set("x", round(corner.0)).set("y", round(corner.1));
        if radius > 0.0 {
            shape.assign("rx", round(radius));
        }
        self.add(shape.set("width", round(size.0)).set("height", round(size.1)), paint);
    }

    /// A circle.
    pub fn circle(&mut self, (x, y): Point, radius: f64, paint: Paint) {
        self.add(
            Circle::new().set("cx", round(x)).set("cy", round(y)).set("r", round(radius)),
            paint,
        );
    }

    /// A line through `points`.
    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, paint: Paint) {
        self.add(Polyline::new().set("points", point_list(points)), paint);
    }

    /// A closed shape.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = Point>, paint: Paint) {
        self.add(Polygon::new().set("points", point_list(points)), paint);
    }

    /// One line of text, with its middle at the height of the point.
    pub fn text(&mut self, (x, y): Point, text: &str, font: Font) {
        // XML cannot hold these characters, even escaped.
        let text = text
            .replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}");
        let mut shape = Text::new(text).set("x", round(x)).set("y", round(y + 0.35 * font.size));
        if font.bold {
            shape.assign("font-weight", "bold");
        }
        let shape = shape.set("font-size", round(font.size)).set("text-anchor", font.anchor);
        self.add(shape, Paint::fill(font.colour));
    }

    /// Draws `other` with its top left at `corner`.
    pub fn place(&mut self, (x, y): Point, other: &Self) {
        let transform = format!("translate({} {})", round(x), round(y));
        self.content.append(Group::new().set("transform", transform).add(other.content.clone()));
    }

    /// Frames with their captions, in rows.
    pub fn strip(frames: &[(Self, String)]) -> Self {
        const GAP: f64 = 12.0;
        let largest =
            |length: &dyn Fn(&(Self, String)) -> f64| frames.iter().map(length).fold(1.0, f64::max);
        let font = Font::size(largest(&|(frame, _)| frame.size.0 / 28.0).max(14.0));
        let width = largest(&|(frame, caption)| frame.size.0.max(font.width(caption))) + GAP;
        let height = largest(&|(frame, _)| frame.size.1) + 2.0 * font.size + GAP;
        let most_in_a_row = ((1300.0 / width) as usize).max(3);
        let rows = frames.len().div_ceil(most_in_a_row).max(1);
        let columns = frames.len().div_ceil(rows).max(1);
        let mut strip = Self::new(width * columns as f64, height * rows as f64);
        for (index, (frame, caption)) in frames.iter().enumerate() {
            let (middle, top) =
                (width * ((index % columns) as f64 + 0.5), height * (index / columns) as f64);
            strip.place((middle - frame.size.0 / 2.0, top), frame);
            strip.text((middle, top + height - GAP - font.size), caption, font);
        }
        strip
    }

    /// The picture as an SVG file.
    pub fn to_svg(&self) -> String {
        let (width, height) = self.size;
        let paper =
            Rectangle::new().set("width", width).set("height", height).set("fill", palette::PAPER);
        let document = Document::new()
            .set("viewBox", (0.0, 0.0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "'DejaVu Sans', Verdana, sans-serif")
            .set("stroke-linejoin", "round");
        format!("{}\n", document.add(paper).add(self.content.clone()))
    }
}
