//! The figure of the proof: a reduced board with its paths traced and its gadgets labelled.
//!
//! The red sea is one tinted rectangle, so the picture's size follows the gadgets alone.

mod labels;
mod legend;

use atropos::{Atropos, Colour, Move, Node, Position};
use qbf::Quantifier;
use solver_engine::{
    Error, Player,
    picture::{Font, Paint, Picture, Point, Spot, palette},
};

use super::{
    Gadget, QbfToAtropos, Wire, lattice,
    nodes::Place,
    paint::scenery,
    plan::{Choice, Joint, Kind, PathId, Port},
};

/// The length of a coarse step.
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
    /// `position` filled in, and some moves marked. Only the part of the triangle that holds gadgets
    /// is shown.
    /// [`Reduction::draw`](crate::Reduction::draw) gives this picture of the start.
    ///
    /// # Errors
    ///
    /// If the picture would have too many shapes.
    pub fn draw_play(&self, position: &Position, marked: &[Move]) -> Result<Picture, Error> {
        let (painting, plan) = (&self.painting, &self.painting.plan);
        let patches = || (0..plan.joints.len()).filter(|&id| plan.joints[id].kind.axis().is_some());
        let coloured = || scenery(plan, &painting.frame);
        let shapes = painting.nodes.places.len() + 4 * plan.paths.len() + 2 * patches().count();
        Picture::check_shapes(shapes + coloured().count())?;

        let labels = labels::labels(self);
        let mut page =
            Projection { spacing: STRIDE / f64::from(painting.frame.scale), origin: (0.0, 0.0) };
        let nodes = painting.nodes.places.iter().map(|&(node, _)| page.of(node));
        let (low, high) = bounds(nodes.chain(labels.iter().flat_map(|label| label.ends(page))));
        let sea = (high.0 - low.0 + 2.0 * MARGIN, high.1 - low.1 + 2.0 * MARGIN);
        page.origin = (MARGIN - low.0, MARGIN - low.1);

        let mut board = Picture::new(sea.0, sea.1);
        board.rectangle((0.0, 0.0), sea, 8.0, Paint::fill(SEA));
        for fork in plan.joints.iter().filter(|joint| joint.kind == Kind::Switch(Choice::Fork)) {
            self.shade_crossover(&mut board, page, fork);
        }
        let node = |board: &mut Picture, (node, colour): (Node, Option<Colour>)| {
            board.circle(page.of(node), page.radius().max(2.0), node_paint(colour));
        };
        for (at, colour) in coloured().filter(|&(at, _)| painting.place(at).is_none()) {
            board.circle(page.of(at), page.radius(), node_paint(Some(colour)));
        }
        // For k = 1 the nodes of a path touch, and would hide a line below them.
        let is_adjacent = painting.frame.is_adjacent();
        let paths =
            |board: &mut _| (0..plan.paths.len()).for_each(|p| self.draw_path(board, page, p));
        if !is_adjacent {
            paths(&mut board);
        }
        for mv in marked {
            let halo = Paint::fill(palette::MARK).outlined(palette::INK, 0.75);
            board.circle(page.of(mv.node()), page.radius() + 5.0, halo);
        }
        let diameter = 2.0 * page.radius().max(2.0);
        for &(at, _) in &painting.nodes.places {
            node(&mut board, (at, None));
            board.add_spot(Spot::round(at, page.of(at), (diameter, diameter)));
        }
        Colour::add_swatches(&mut board);
        if is_adjacent {
            paths(&mut board);
        }
        let last = painting.game.last_node().map(|at| (at, Some(Colour::Red)));
        let played = position.history().map(|mv| (mv.node(), Some(mv.colour())));
        last.into_iter().chain(played).for_each(|coloured| node(&mut board, coloured));
        for joint in &plan.joints {
            if let Kind::Switch(Choice::By(chooser)) = joint.kind {
                badge(&mut board, page.of(painting.frame.node(joint.at)), chooser);
            }
        }
        for joint in patches() {
            let letters = match plan.joints[joint].kind {
                _ if !is_adjacent => &["a", "b"][..],
                Kind::Check { .. } => &["e", "b"],
                _ => &["m"],
            };
            for (letter, node) in letters.iter().zip(painting.nodes.joints[joint]) {
                board.text(page.of(node), letter, Font::size(1.7 * page.radius()).bold());
            }
        }
        for label in &labels {
            board.text(label.ends(page)[0], &label.text, label.font);
        }
        Ok(legend::framed(&self.title(), &board, is_adjacent))
    }

    /// Draws a path as a line for each meaning that it has, with an arrowhead now and then.
    fn draw_path(&self, board: &mut Picture, page: Projection, path: PathId) {
        let painting = &self.painting;
        let mut from = painting.joint_node(painting.plan.paths[path].from, Port::A);
        let (is_adjacent, mut style) = (painting.frame.is_adjacent(), IN_CROSSOVER);
        let step = |node| {
            style = match self.gadget_at(node) {
                Some(Gadget::Path(Wire::Clause(_))) => CLAUSE,
                Some(Gadget::Path(Wire::Query(_))) => QUERY,
                Some(Gadget::Path(_)) => TRUNK,
                _ => style,
            };
            (style, std::mem::replace(&mut from, node), node)
        };
        let mut steps: Vec<_> = painting.route(path).map(step).collect();
        if is_adjacent {
            // The line would cover the letters of a patch.
            let is_in_patch = |node| match painting.place(node) {
                Some(Place::Joint(joint, _)) => painting.plan.joints[joint].kind.axis().is_some(),
                place => matches!(place, Some(Place::Patch(_))),
            };
            steps.retain(|&(_, from, to)| !is_in_patch(from) && !is_in_patch(to));
        }
        // The moves in a coarse step. An arrowhead is too large for the short moves of a doubled one.
        let (moves, shortest) = if is_adjacent { (3, 0.0) } else { (1, 0.7 * STRIDE) };
        for run in steps.chunk_by(|a, b| a.0 == b.0) {
            let points = [run[0].1].into_iter().chain(run.iter().map(|&(_, _, to)| to));
            let (colour, width) = run[0].0;
            let width = if is_adjacent { 0.6 * width } else { width };
            board.line(points.map(|node| page.of(node)), Paint::stroke(colour, width));
            let is_long =
                |&(from, to): &(Point, Point)| (to.0 - from.0).hypot(to.1 - from.1) > shortest;
            // The steps at either end may lie on a patch.
            let inner = run.get(1..run.len().saturating_sub(2)).unwrap_or_default();
            let first = (inner.len() / 2).min(3 * moves);
            let ends = inner[first..].iter().map(|&(_, from, to)| (page.of(from), page.of(to)));
            for (from, to) in ends.filter(is_long).step_by(8 * moves) {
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
        let k = self.painting.frame.reach;
        if (1..=70).contains(&text.chars().count()) {
            format!("{text} as Atropos-{k}")
        } else {
            format!("A formula of {} variables and {clauses} clauses as Atropos-{k}", prefix.len())
        }
    }

    fn binding(&self, quantifier: Quantifier, var: qbf::Var) -> String {
        format!("{}{}", quantifier.symbol(), self.name(var.lit(true)))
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
