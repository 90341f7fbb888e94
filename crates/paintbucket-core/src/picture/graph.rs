//! A graph, with each vertex's name inside it.

use solver_engine::{
    Error,
    picture::{Font, Paint, Picture, Spot, palette},
};

use super::{Look, Scene, layout};
use crate::Graph;

const FONT: Font = Font::size(12.0);
const RADIUS: f64 = 14.0;

pub(super) fn draw(graph: &Graph, scene: &Scene<'_>) -> Result<Picture, Error> {
    let has_tags = scene.look(0).tag.is_some();
    Picture::check_shapes((2 + usize::from(has_tags)) * graph.vertex_count() + graph.edge_count())?;
    let name = |vertex| graph.name(vertex);
    let half_width = |vertex| RADIUS.max(FONT.width(name(vertex)) / 2.0 + 5.0);
    let widest = graph.vertices().map(half_width).fold(RADIUS, f64::max);
    let (spacing, margin) = (2.0 * widest + 36.0, widest + if has_tags { 20.0 } else { 12.0 });
    let places: Vec<_> = (layout::places(&graph.adjacency).into_iter())
        .map(|(x, y)| (margin + x * spacing, margin + y * spacing))
        .collect();
    let (right, bottom) = places.iter().fold((0.0, 0.0), |(a, b), &(x, y)| (x.max(a), y.max(b)));

    let mut picture = Picture::new(right + margin, bottom + margin);
    for (a, b) in graph.edges() {
        picture.line([places[a.index()], places[b.index()]], Paint::stroke(palette::GREY, 1.2));
    }
    for (vertex, &(x, y)) in graph.vertices().zip(&places) {
        let Look { fill, ink, tag } = scene.look(vertex.index());
        let mut pill = |extra: f64, paint| {
            let (across, down) = (half_width(vertex) + extra, RADIUS + extra);
            picture.rectangle((x - across, y - down), (2.0 * across, 2.0 * down), down, paint);
        };
        if scene.marks[vertex.index()] {
            pill(6.0, Paint::fill(palette::MARK).outlined(palette::INK, 0.75));
        }
        pill(0.0, Paint::fill(fill).outlined(palette::INK, 1.5));
        picture.text((x, y), name(vertex), FONT.colour(ink));
        let size = (2.0 * half_width(vertex), 2.0 * RADIUS);
        picture.add_spot(Spot::round(name(vertex), (x, y), size));
        if let Some(tag) = tag {
            picture.text((x, y + RADIUS + 11.0), tag, Font::size(10.0));
        }
    }
    Ok(picture)
}
