//! The board as a table: a column for each token, a row for each set, and a dot for each edge
//! between them. Drawn as lines, those edges would be a tangle.

use paintbucket_core::{Fill, FlagPosition, Vertex};
use solver_engine::{
    Error,
    picture::{Font, Paint, Picture, Point, Spot, palette},
};

use super::EvenGameToFlagColoring;

const FONT: Font = Font::size(12.0);
const EDGE: Paint = Paint::stroke(palette::INK, 1.0);
const RULE: Paint = Paint::stroke(palette::GREY, 0.5);
const RADIUS: f64 = 11.0;
const ROW: f64 = 27.0;
const MARGIN: f64 = 16.0;
/// The corners of the right hexagon, from the hub. They lie above it, clear of its edges to tokens.
const HEXAGON: [Point; 5] =
    [(26.0, -46.0), (64.0, -80.0), (114.0, -76.0), (122.0, -30.0), (66.0, -14.0)];
/// The room that a hexagon takes, across and up.
const ROOM: Point = (136.0, 92.0);
const LEGEND: &str = "A dot joins the token above it to the set on its left.";

impl EvenGameToFlagColoring {
    /// The board with the colours of `position`, and with some moves marked.
    /// [`Reduction::draw`](crate::Reduction::draw) gives this picture of the start, with a key.
    ///
    /// # Errors
    ///
    /// If the picture would have too many shapes.
    pub fn draw_play(&self, position: &FlagPosition, marked: &[Fill]) -> Result<Picture, Error> {
        let board = &self.target;
        Picture::check_shapes(3 * board.vertices().len() + self.edge_count() + marked.len())?;
        let vertices = Vec::from_iter(board.vertices());
        let (tokens, sets) = (&vertices[self.tokens.clone()], &vertices[self.sets.clone()]);
        let width_of = |vertex| (2.0 * RADIUS).max(FONT.width(&board.name(vertex)) + 10.0);
        let widest = |list: &[Vertex]| list.iter().map(|&v| width_of(v)).fold(0.0, f64::max);
        let (column, left) = (widest(tokens) + 6.0, widest(sets) + 2.0 * MARGIN);
        let table = column * tokens.len() as f64;
        let hub = ((left + table / 2.0).max(ROOM.0 + MARGIN), ROOM.1 + MARGIN);
        let top = hub.1 + 50.0 + (table / 8.0).min(300.0);
        let x = |token: usize| hub.0 - table / 2.0 + column * (token as f64 + 0.5);
        let y = |set: usize| top + 8.0 + ROW * (set + 1) as f64;
        let (right, bottom) = (x(tokens.len() - 1) + column / 2.0, y(sets.len() - 1) + RADIUS);
        let width = right.max(hub.0 + ROOM.0).max(MARGIN + FONT.width(LEGEND)) + MARGIN;
        let mut picture = Picture::new(width, bottom + 2.0 * ROW);

        let mut places = vec![(self.hub, hub)];
        let corners = vertices[self.sets.end..].chunks(5);
        for (corners, side) in corners.zip([-1.0, 1.0]) {
            let ring = HEXAGON.map(|(x, y)| (hub.0 + side * x, hub.1 + y));
            picture.polygon(ring.into_iter().chain([hub]), EDGE);
            places.extend(corners.iter().copied().zip(ring));
        }
        for (index, &token) in tokens.iter().enumerate() {
            picture.line([hub, (x(index), top - RADIUS)], EDGE);
            picture.line([(x(index), top), (x(index), bottom)], RULE);
            places.push((token, (x(index), top)));
        }
        let only_dud = [tokens.len() - 1];
        let members = self.source.sets().map(|(_, members)| members).chain([&only_dud[..]]);
        for (index, (&set, members)) in sets.iter().zip(members).enumerate() {
            picture.line([(left / 2.0, y(index)), (right, y(index))], RULE);
            for &token in members {
                picture.circle((x(token), y(index)), 4.0, Paint::fill(palette::INK));
            }
            places.push((set, (left / 2.0, y(index))));
        }

        let pill = |picture: &mut Picture, (x, y): Point, width: f64, extra: f64, paint| {
            let (across, down) = (width / 2.0 + extra, RADIUS + extra);
            picture.rectangle((x - across, y - down), (2.0 * across, 2.0 * down), down, paint);
        };
        for (vertex, centre) in places {
            if marked.iter().any(|mv| mv.vertex() == vertex) {
                pill(&mut picture, centre, width_of(vertex), 4.0, Paint::fill(palette::MARK));
            }
            let (fill, ink) = match board.colour(position, vertex) {
                Some("black") => (palette::INK, palette::PAPER),
                _ => (palette::PAPER, palette::INK),
            };
            let paint = Paint::fill(fill).outlined(palette::INK, 1.3);
            pill(&mut picture, centre, width_of(vertex), 0.0, paint);
            picture.text(centre, &board.name(vertex), FONT.colour(ink));
            let size = (width_of(vertex), 2.0 * RADIUS);
            picture.add_spot(Spot::round(board.name(vertex), centre, size));
        }
        picture.text((MARGIN - 4.0, bottom + ROW), LEGEND, FONT.left_aligned());
        Ok(picture)
    }
}
