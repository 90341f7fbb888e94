//! The canvas.

use game_core::{Error, TooLarge};
use svg::{
    Document, Node,
    node::element::{Circle, Group, Polygon, Polyline, Rectangle, Text},
};

use crate::{Font, Paint, Spot, Swatch, palette};

/// A position: right, then down.
pub type Point = (f64, f64);

/// A drawing on white. Later shapes cover earlier ones.
#[derive(Clone, Debug)]
pub struct Picture {
    size: (f64, f64),
    content: Group,
    spots: Vec<Spot>,
    swatches: Vec<Swatch>,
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
    pub const MAX_SHAPES: usize = 400_000;

    /// An empty picture.
    pub fn new(width: f64, height: f64) -> Self {
        let size = (width.ceil(), height.ceil());
        Self { size, content: Group::new(), spots: Vec::new(), swatches: Vec::new() }
    }

    /// Refuses, before it is drawn, a picture of more shapes than viewers can show.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past [`Picture::MAX_SHAPES`].
    pub fn check_shapes(shapes: usize) -> Result<(), Error> {
        Ok(TooLarge::check("shapes in the picture", shapes, Self::MAX_SHAPES)?)
    }

    /// The width and height.
    pub fn size(&self) -> (f64, f64) {
        self.size
    }

    /// The parts that can be pointed at.
    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    /// Names a part, so that a viewer can take a click there or light it up.
    pub fn add_spot(&mut self, spot: Spot) {
        self.spots.push(spot);
    }

    /// The spot at which the move that is written `mv` is made.
    pub fn spot_of(&self, mv: &str) -> Option<&Spot> {
        let named = |name| self.spots.iter().find(|spot| spot.name == name);
        named(mv).or_else(|| named(mv.rsplit_once(',')?.0))
    }

    /// The game's colours, if it has any.
    pub fn swatches(&self) -> &[Swatch] {
        &self.swatches
    }

    /// Says how one of the game's colours is shown, so that a viewer can offer it.
    pub fn add_swatch(&mut self, name: impl ToString, fill: &'static str, ink: &'static str) {
        self.swatches.push(Swatch { name: name.to_string(), fill, ink });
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
        let moved = |spot: Spot| Spot { centre: (x + spot.centre.0, y + spot.centre.1), ..spot };
        self.spots.extend(other.spots.iter().cloned().map(moved));
        if self.swatches.is_empty() {
            self.swatches.clone_from(&other.swatches);
        }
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
