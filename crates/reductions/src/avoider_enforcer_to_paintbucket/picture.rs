//! G_K in layers, with each class of twins as one cluster.
//!
//! Nearly all edges belong to complete bipartite graphs between layers. Each of those is drawn as
//! one thick line, so the thin lines that are left show the avoider sets.

use std::collections::BTreeSet;

use paintbucket_core::{Colour, Position, Vertex};
use solver_engine::{
    Error,
    picture::{Font, Paint, Picture, Point, Spot, palette},
};

use super::{Gk, Role};

/// The room on either side of the layers, for r, s and their lines.
const SIDE: f64 = 64.0;
const RADIUS: f64 = 15.0;
const TWIN_RADIUS: f64 = 5.5;
const CLUSTER: (f64, f64) = (76.0, 44.0);
/// The most twins that a cluster shows, counting the gap.
const PLACES: usize = 4;
const LONGEST_LABEL: usize = 28;
const LABEL: Font = Font::size(12.0);
const THIN: Paint = Paint::stroke(palette::INK, 1.0);
const THICK: Paint = Paint::stroke(palette::GREY, 5.0);
const LAYER: Paint = Paint::fill(palette::LIGHT);

impl Gk {
    /// The graph in the paper's layers, with the colours of `position` and with some moves marked.
    /// Each cell's name stands over its pair of vertices, and each set under its cluster of twins.
    /// The spots are the vertices shown, and the clusters `set 1` and so on.
    /// [`Reduction::draw`](crate::Reduction::draw) gives this picture of the start.
    ///
    /// # Errors
    ///
    /// If the picture would have too many shapes.
    pub fn draw_play(&self, position: &Position, marked: &[Vertex]) -> Result<Picture, Error> {
        let game = &self.source;
        let sets = game.sets().take(if self.k() == 0 { 0 } else { usize::MAX });
        Picture::check_shapes(
            sets.clone().map(|set| set.len() + 9).sum::<usize>() + 7 * game.cells().len(),
        )?;
        let names: Vec<_> = game.cells().map(|cell| shortened(game.name(cell).chars())).collect();
        let contents = sets.clone().map(|set| {
            let spaced =
                set.iter().flat_map(|&cell| [' '].into_iter().chain(game.name(cell).chars()));
            format!("{{{}}}", shortened(spaced.skip(1)))
        });
        let contents: Vec<_> = contents.collect();
        let room = |labels: &[String], least| {
            labels.iter().map(|label| LABEL.width(label)).fold(least, f64::max)
                * labels.len() as f64
        };
        let width = room(&names, 3.0 * RADIUS).max(room(&contents, CLUSTER.0 + 10.0)).max(340.0);
        let spread =
            |index: usize, count: usize| SIDE + width * (index as f64 + 0.5) / count as f64;

        let (hubs, u, v) = (32.0, 118.0, 182.0);
        let t = v + 70.0 + (width / 8.0).min(400.0);
        let w = t + 102.0;
        let (r_x, middle, s_x) = (SIDE / 2.0, SIDE + width / 2.0, width + 1.5 * SIDE);
        let mut canvas = Canvas {
            gk: self,
            position,
            marked: marked.iter().copied().collect(),
            picture: Picture::new(width + 2.0 * SIDE, w + 88.0),
        };
        let picture = &mut canvas.picture;
        picture.line([(r_x, hubs), (s_x, hubs)], THIN);
        // Each layer: the y of its vertices, its extent above and below them, and the x of its hub.
        let layers = [
            (!names.is_empty()).then_some((u, 44.0, 23.0, r_x)),
            (!names.is_empty()).then_some((v, 23.0, 23.0, s_x)),
            (!contents.is_empty()).then_some((t, 30.0, 48.0, r_x)),
        ];
        if self.k() > 0 {
            picture.line([(s_x, hubs), (s_x, w), (middle, w)], THICK);
        }
        if !contents.is_empty() {
            let paint = if self.is_as_printed { THICK.dashed() } else { THICK };
            picture.line([(middle, t), (middle, w)], paint);
        }
        for (y, above, below, hub) in layers.into_iter().flatten() {
            picture.line([(hub, hubs), (hub, y), (middle, y)], THICK);
            picture.rectangle((SIDE - 4.0, y - above), (width + 8.0, above + below), 10.0, LAYER);
        }
        self.draw_legend(picture, w + 48.0);

        for (set, (cells, content)) in sets.zip(&contents).enumerate() {
            let x = spread(set, contents.len());
            for cell in cells {
                let ends =
                    [(spread(cell.index(), names.len()), v + RADIUS), (x, t - CLUSTER.1 / 2.0)];
                canvas.picture.line(ends, THIN);
            }
            canvas.cluster((x, t), &format!("t{}", set + 1), |copy| Role::T { set, copy });
            canvas.picture.add_spot(Spot::rectangle(format!("set {}", set + 1), (x, t), CLUSTER));
            canvas.picture.text((x, t + 35.0), content, LABEL);
        }
        if self.k() > 0 {
            canvas.cluster((middle, w), "w", |copy| Role::W { copy });
        }
        for (cell, name) in game.cells().zip(&names) {
            let x = spread(cell.index(), names.len());
            canvas.picture.line([(x, u), (x, v)], THIN);
            canvas.picture.text((x, u - 31.0), name, LABEL);
            canvas.named_vertex((x, u), Role::U(cell));
            canvas.named_vertex((x, v), Role::V(cell));
        }
        canvas.named_vertex((r_x, hubs), Role::R);
        canvas.named_vertex((s_x, hubs), Role::S);
        Ok(canvas.picture)
    }

    fn draw_legend(&self, picture: &mut Picture, y: f64) {
        let cluster =
            format!("joins a vertex to a vertex, or to all K = {} twins in a box", self.k());
        let lines = [
            (THIN, cluster.as_str()),
            (THICK, "joins every vertex at one end to every vertex at the other"),
        ];
        for ((paint, meaning), y) in lines.into_iter().zip([y, y + 20.0]) {
            picture.line([(SIDE / 2.0, y), (SIDE, y)], paint);
            picture.text((SIDE + 10.0, y), meaning, LABEL.left_aligned());
        }
    }
}

fn shortened(mut text: impl Iterator<Item = char>) -> String {
    let start: String = text.by_ref().take(LONGEST_LABEL).collect();
    start + text.next().map_or("", |_| "…")
}

struct Canvas<'a> {
    gk: &'a Gk,
    position: &'a Position,
    marked: BTreeSet<Vertex>,
    picture: Picture,
}

impl Canvas<'_> {
    /// Whether the vertex is black by now, and whether it is marked.
    fn look(&self, role: Role) -> (bool, bool) {
        let Some(vertex) = self.gk.vertex(role) else { return (false, false) };
        let colour = self.gk.target.colour(self.position, vertex);
        (colour == Some(Colour::Black), self.marked.contains(&vertex))
    }

    /// Draws a vertex, and returns the colour that text on it should have.
    fn vertex(&mut self, centre: Point, radius: f64, role: Role) -> &'static str {
        let (is_black, is_marked) = self.look(role);
        if is_marked {
            let halo = Paint::fill(palette::MARK).outlined(palette::INK, 0.6);
            self.picture.circle(centre, radius * 1.2 + 2.0, halo);
        }
        let (fill, text) =
            if is_black { (palette::INK, palette::PAPER) } else { (palette::PAPER, palette::INK) };
        self.picture.circle(centre, radius, Paint::fill(fill).outlined(palette::INK, 1.3));
        self.picture.add_spot(Spot::round(role, centre, (2.0 * radius, 2.0 * radius)));
        text
    }

    fn named_vertex(&mut self, centre: Point, role: Role) {
        let (colour, name) = (self.vertex(centre, RADIUS, role), role.to_string());
        let size = (1.8 * RADIUS / Font::size(1.0).width(&name)).min(13.0);
        self.picture.text(centre, &name, Font::size(size).colour(colour));
    }

    /// Shows all twins if they fit. Otherwise shows the first, the last, and one that looks
    /// different if there is one.
    fn cluster(&mut self, (x, y): Point, name: &str, role: impl Fn(usize) -> Role) {
        let k = self.gk.k();
        let frame = Paint::fill(palette::PAPER).outlined(palette::INK, 1.0);
        self.picture.rectangle((x - CLUSTER.0 / 2.0, y - CLUSTER.1 / 2.0), CLUSTER, 9.0, frame);
        self.picture.text((x, y - 11.0), name, Font::size(13.0));
        let shown = if k <= PLACES {
            (0..k).map(Some).collect()
        } else {
            let odd_one = (1..k - 1).find(|&copy| self.look(role(copy)) != self.look(role(0)));
            vec![Some(0), odd_one.or(Some(1)), None, Some(k - 1)]
        };
        for (place, copy) in shown.iter().enumerate() {
            let centre = (x + 17.0 * (place as f64 - (shown.len() - 1) as f64 / 2.0), y + 9.0);
            match *copy {
                Some(copy) => _ = self.vertex(centre, TWIN_RADIUS, role(copy)),
                None => self.picture.text(centre, "···", LABEL),
            }
        }
    }
}
