//! The figure of the proof: a reduced board with its paths traced and its gadgets labelled.
//!
//! The red sea is one tinted rectangle, so the picture's size follows the gadgets alone.

mod labels;
mod legend;

use atropos::{Atropos, Colour, Node, Position};
use qbf::Quantifier;
use solver_engine::{
    Error, Player,
    picture::{Font, Paint, Picture, Point, palette},
};

use super::{
    Gadget, QbfToAtropos, Wire,
    lattice::{self, beside},
    paint::patch,
    plan::{Choice, Joint, Kind, PathId, Port},
};

/// The length of k steps of the board.
const STRIDE: f64 = 26.0;
const MARGIN: f64 = 2.2 * STRIDE;
const SEA: &str = "#fbe6da";

/// The colour and width of each kind of path. The widths tell them apart in grey.
const TRUNK: (&str, f64) = (palette::INK, 2.0);
const CLAUSE: (&str, f64) = ("#9b59b6", 6.0);
const QUERY: (&str, f64) = (palette::MARK, 4.0);
const IN_CROSSOVER: (&str, f64) = (palette::GREY, 2.0);

/// Maps the lattice to the page.
#[derive(Clone, Copy)]
struct Projection {
    /// The distance between two nodes that touch.
    spacing: f64,
    origin: Point,
}

impl Projection {
    fn of(self, node: Node) -> Point {
        let (row, column) = (f64::from(node.row()), f64::from(node.column()));
        let (x, y) = (column - row / 2.0, row * 0.75_f64.sqrt());
        (self.origin.0 + x * self.spacing, self.origin.1 + y * self.spacing)
    }

    fn radius(self) -> f64 {
        0.44 * self.spacing
    }
}

impl QbfToAtropos {
    /// The board with its paths traced, its gadgets labelled, and the nodes coloured on the way to
    /// `position` filled in. Only the part of the triangle that holds gadgets is shown.
    /// [`Reduction::draw`](crate::Reduction::draw) gives this picture of the start.
    ///
    /// # Errors
    ///
    /// If the picture would have too many shapes.
    pub fn draw_play(&self, position: &Position) -> Result<Picture, Error> {
        let (painting, plan) = (&self.painting, &self.painting.plan);
        let patches = || plan.joints.iter().filter_map(|joint| Some((joint, joint.kind.axis()?)));
        let shapes = painting.places.len() + 4 * plan.paths.len() + 21 * patches().count();
        Picture::check_shapes(shapes)?;

        let labels = labels::labels(self);
        let mut page =
            Projection { spacing: STRIDE / f64::from(painting.frame.k), origin: (0.0, 0.0) };
        let nodes = painting.places.iter().map(|&(node, _)| page.of(node));
        let (low, high) = bounds(nodes.chain(labels.iter().flat_map(|label| label.ends(page))));
        let sea = (high.0 - low.0 + 2.0 * MARGIN, high.1 - low.1 + 2.0 * MARGIN);
        page.origin = (MARGIN - low.0, MARGIN - low.1);

        let mut board = Picture::new(sea.0, sea.1);
        board.rectangle((0.0, 0.0), sea, 8.0, Paint::fill(SEA));
        for fork in plan.joints.iter().filter(|joint| joint.kind == Kind::Switch(Choice::Fork)) {
            self.shade_crossover(&mut board, page, fork);
        }
        for (joint, axis) in patches() {
            let nodes =
                patch(axis).map(|(offset, _)| beside(painting.frame.node(joint.at), offset));
            for (node, colour) in nodes.filter_map(|n| Some(n).zip(painting.game.board().colour(n)))
            {
                board.circle(page.of(node), page.radius(), node_paint(Some(colour)));
            }
        }
        (0..plan.paths.len()).for_each(|path| self.draw_path(&mut board, page, path));
        let empty = painting.places.iter().map(|&(node, _)| (node, None));
        let last = painting.game.last_node().map(|node| (node, Some(Colour::Red)));
        let played = position.history().map(|mv| (mv.node(), Some(mv.colour())));
        for (node, colour) in empty.chain(last).chain(played) {
            board.circle(page.of(node), page.radius().max(2.0), node_paint(colour));
        }
        for joint in &plan.joints {
            if let Kind::Switch(Choice::By(chooser)) = joint.kind {
                badge(&mut board, page.of(painting.frame.node(joint.at)), chooser);
            }
        }
        for (joint, axis) in patches() {
            let (a, font) = (painting.frame.node(joint.at), Font::size(1.7 * page.radius()).bold());
            board.text(page.of(a), "a", font);
            board.text(page.of(beside(a, axis)), "b", font);
        }
        for label in &labels {
            board.text(label.ends(page)[0], &label.text, label.font);
        }
        Ok(legend::framed(&self.title(), &board))
    }

    /// Draws a path as a line for each meaning that it has, with an arrowhead now and then.
    fn draw_path(&self, board: &mut Picture, page: Projection, path: PathId) {
        let painting = &self.painting;
        let mut from = painting.joint_node(painting.plan.paths[path].from, Port::A);
        let mut style = IN_CROSSOVER;
        let step = |node| {
            style = match self.gadget_at(node) {
                Some(Gadget::Path(Wire::Clause(_))) => CLAUSE,
                Some(Gadget::Path(Wire::Query(_))) => QUERY,
                Some(Gadget::Path(_)) => TRUNK,
                _ => style,
            };
            (style, page.of(std::mem::replace(&mut from, node)), page.of(node))
        };
        let steps: Vec<_> = painting.route(path).map(step).collect();
        for run in steps.chunk_by(|a, b| a.0 == b.0) {
            let points = [run[0].1].into_iter().chain(run.iter().map(|&(_, _, to)| to));
            let (colour, width) = run[0].0;
            board.line(points, Paint::stroke(colour, width));
            let is_long = |&&(_, from, to): &&(_, Point, Point)| {
                (to.0 - from.0).hypot(to.1 - from.1) > 0.7 * STRIDE
            };
            // The steps at either end may lie on a patch.
            let inner = run.get(1..run.len().saturating_sub(2)).unwrap_or_default();
            let first = (inner.len() / 2).min(3);
            for &(_, from, to) in inner[first..].iter().filter(is_long).step_by(8) {
                arrowhead(board, from, to, colour);
            }
        }
    }

    fn shade_crossover(&self, board: &mut Picture, page: Projection, fork: &Joint) {
        let outline = [(-2, -2), (3, -2), (5, 0), (5, 2), (4, 2), (2, 4), (2, 5), (0, 5), (-2, 3)];
        let corner =
            |(x, y)| page.of(self.painting.frame.node(fork.at + lattice::Point::new(x, y)));
        let paint = Paint::fill(palette::LIGHT).outlined(palette::GREY, 1.0).dashed();
        board.polygon(outline.map(corner), paint);
    }

    /// The formula, or its size if it is long.
    fn title(&self) -> String {
        let (prefix, clauses) = (self.source.prefix(), self.source.clauses().len());
        let bound = prefix.iter().map(|&(quantifier, var)| self.binding(quantifier, var) + " ");
        let text: String =
            bound.chain((0..clauses).map(|clause| self.clause_name(clause))).collect();
        let k = self.painting.frame.k;
        if (1..=70).contains(&text.chars().count()) {
            format!("{text} as Atropos-{k}")
        } else {
            format!("A formula of {} variables and {clauses} clauses as Atropos-{k}", prefix.len())
        }
    }

    fn binding(&self, quantifier: Quantifier, var: qbf::Var) -> String {
        let symbol = if quantifier == Quantifier::Exists { '∃' } else { '∀' };
        format!("{symbol}{}", self.name(var.lit(true)))
    }
}

fn bounds(points: impl Iterator<Item = Point>) -> (Point, Point) {
    points.fold(((f64::MAX, f64::MAX), (f64::MIN, f64::MIN)), |(low, high), (x, y)| {
        ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
    })
}

fn node_paint(colour: Option<Colour>) -> Paint {
    match colour {
        None => Paint::fill(palette::PAPER).outlined(palette::INK, 1.0),
        Some(Colour::Red) => Paint::fill(palette::RED),
        Some(Colour::Green) => Paint::fill(palette::GREEN).outlined(palette::GREY, 0.5),
        Some(Colour::Blue) => Paint::fill(palette::BLUE),
    }
}

/// A triangle half way along a step.
fn arrowhead(picture: &mut Picture, from: Point, to: Point, colour: &'static str) {
    let (sin, cos) = (to.1 - from.1).atan2(to.0 - from.0).sin_cos();
    let middle = (from.0.midpoint(to.0), from.1.midpoint(to.1));
    let corner = |(along, across): Point| {
        (middle.0 + along * cos - across * sin, middle.1 + along * sin + across * cos)
    };
    picture.polygon([(7.0, 0.0), (-5.0, 7.0), (-5.0, -7.0)].map(corner), Paint::fill(colour));
}

/// The mark of a switch, which tells who chooses there.
fn badge(picture: &mut Picture, at: Point, chooser: Player) {
    let (letter, fill, ink) = match chooser {
        Atropos::HERO => ("H", palette::PAPER, palette::INK),
        _ => ("A", palette::INK, palette::PAPER),
    };
    picture.circle(at, 10.0, Paint::fill(fill).outlined(palette::INK, 2.0));
    picture.text(at, letter, Font::size(13.0).bold().colour(ink));
}
