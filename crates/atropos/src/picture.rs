//! Pictures of positions.
//!
//! A small board shows every node with its letter. A large one shows its commonest colour as a pale
//! sea and draws only what differs, so the picture grows with that and not with the area.

use std::collections::BTreeMap;

use solver_engine::{
    Error, Notation, Status,
    picture::{Draw, Font, Paint, Picture, Point, Spot, palette},
};

use crate::{Atropos, Colour, Move, Node, Position, colour::symbol, lattice::STEPS};

const MAX_DETAILED_ROWS: u32 = 40;
/// The distance between neighbours on a small board.
const DETAILED_STEP: f64 = 40.0;
/// The width that a large board aims for.
const LARGE_WIDTH: f64 = 1600.0;
const MARGIN: f64 = 56.0;
const ROW_HEIGHT: f64 = 0.866_025;

const FILLS: [&str; 3] = [palette::RED, palette::GREEN, palette::BLUE];
const LETTERS: [&str; 3] = [palette::PAPER, palette::INK, palette::PAPER];
const SEAS: [&str; 3] = ["#f9e7d9", "#e7f8ef", "#d9e3ed"];

impl Draw for Atropos {
    /// The last move is ringed, its reach is shaded, and a node with no safe colour has a cross. The
    /// node of a marked move is highlighted, and on a small board holds the move's letter.
    fn draw(&self, position: &Position, marked: &[Move]) -> Result<Picture, Error> {
        let rows = self.board().rows();
        let is_detailed = rows <= MAX_DETAILED_ROWS;
        let step =
            if is_detailed { DETAILED_STEP } else { (LARGE_WIDTH / f64::from(rows)).max(2.5) };
        let side = step * f64::from(rows - 1);
        let mut canvas = Canvas {
            game: self,
            position,
            played: position.history().map(|mv| (mv.node, mv.colour)).collect(),
            step,
            picture: Picture::new(side + 2.0 * MARGIN, side * ROW_HEIGHT + 2.0 * MARGIN),
        };
        let mut letters = BTreeMap::<_, Vec<_>>::new();
        for mv in marked.iter().filter(|mv| self.board().contains(mv.node)) {
            letters.entry(mv.node).or_default().push(mv.colour);
        }
        if is_detailed {
            canvas.detailed(&letters);
        } else {
            canvas.large(&letters)?;
        }
        canvas.last_move_and_caption();
        Colour::add_swatches(&mut canvas.picture);
        Ok(canvas.picture)
    }
}

impl Colour {
    /// Gives a picture of a board the swatches of the three colours, and `.` for none.
    pub fn add_swatches(picture: &mut Picture) {
        for colour in Self::ALL {
            picture.add_swatch(colour.letter(), FILLS[colour.index()], LETTERS[colour.index()]);
        }
        picture.add_swatch(symbol(None), palette::PAPER, palette::INK);
    }
}

struct Canvas<'a> {
    game: &'a Atropos,
    position: &'a Position,
    played: BTreeMap<Node, Colour>,
    step: f64,
    picture: Picture,
}

impl Canvas<'_> {
    fn bottom(&self) -> u32 {
        self.game.board().rows() - 1
    }

    fn colour(&self, node: Node) -> Option<Colour> {
        self.game.board().colour(node).or_else(|| self.played.get(&node).copied())
    }

    fn at(&self, row: f64, column: f64) -> Point {
        let across = column + (f64::from(self.bottom()) - row) / 2.0;
        (MARGIN + self.step * across, 0.6 * MARGIN + self.step * ROW_HEIGHT * row)
    }

    fn point(&self, node: Node) -> Point {
        self.at(node.row.into(), node.column.into())
    }

    /// The colours that would make a rainbow at an empty node.
    fn banned(&self, node: Node) -> [Option<Colour>; 6] {
        let ring = node.ring().map(|neighbour| self.colour(neighbour));
        std::array::from_fn(|i| ring[i]?.third(ring[(i + 1) % 6]?))
    }

    /// The hexagon around the last move, cut to the board, while it binds the next move.
    fn reach(&mut self, paint: Paint) {
        let (Some(centre), Some(k)) = (self.position.anchor, self.game.reach().limit()) else {
            return;
        };
        let (bottom, k) = (i64::from(self.bottom()), i64::from(k));
        // Each of the distances from the bottom, left and right sides has a least and a most.
        let distances =
            [self.bottom() - centre.row, centre.column, centre.row - centre.column].map(i64::from);
        let least = distances.map(|distance| (distance - k).max(0));
        let most: [_; 3] = std::array::from_fn(|i| {
            (distances[i] + k).min(bottom - least[(i + 1) % 3] - least[(i + 2) % 3])
        });
        // A corner has one distance at its most and another at its least.
        let corners = [(1, 2), (1, 0), (2, 0), (2, 1), (0, 1), (0, 2)].map(|(high, low)| {
            let mut corner = [bottom - most[high] - least[low]; 3];
            (corner[high], corner[low]) = (most[high], least[low]);
            self.at((bottom - corner[0]) as f64, corner[1] as f64)
        });
        self.picture.polygon(corners, paint);
    }

    fn detailed(&mut self, marked: &BTreeMap<Node, Vec<Colour>>) {
        let (bottom, radius) = (self.bottom(), 0.33 * self.step);
        self.reach(Paint::fill(palette::LIGHT).outlined(palette::LIGHT, 0.92 * self.step));
        self.rainbows();
        let label = Font::size(11.0).colour(palette::GREY);
        for i in 0..=bottom {
            let [left, right] = [0, i].map(|column| self.point(Node::new(i, column)));
            let [under_left, under_right] =
                [bottom - i, i].map(|column| self.point(Node::new(bottom, column)));
            for ends in [[left, right], [left, under_left], [right, under_right]] {
                self.picture.line(ends, Paint::stroke(palette::GREY, 1.0));
            }
            self.picture.text(self.at(i.into(), -0.7), &i.to_string(), label);
            self.picture.text(self.at(f64::from(bottom) + 0.7, i.into()), &i.to_string(), label);
        }
        for node in (0..=bottom).flat_map(|row| (0..=row).map(move |column| Node::new(row, column)))
        {
            let point = self.point(node);
            let is_doomed =
                || Colour::ALL.iter().all(|&colour| self.banned(node).contains(&Some(colour)));
            let (fill, text, font) = match (self.colour(node), marked.get(&node)) {
                (Some(colour), _) => {
                    let font = Font::size(14.0).colour(LETTERS[colour.index()]);
                    (FILLS[colour.index()], colour.letter().to_string(), font.bold())
                }
                (None, Some(colours)) => {
                    self.picture.circle(point, radius + 4.0, Paint::fill(palette::MARK));
                    let colours = Colour::ALL.into_iter().filter(|colour| colours.contains(colour));
                    let text: String = colours.map(Colour::letter).collect();
                    let size = 16.5 - 2.5 * text.len() as f64;
                    (palette::PAPER, text, Font::size(size).bold())
                }
                (None, None) => (
                    palette::PAPER,
                    if is_doomed() { "×" } else { "" }.to_owned(),
                    Font::size(18.0),
                ),
            };
            self.picture.circle(point, radius, Paint::fill(fill).outlined(palette::INK, 1.0));
            self.picture.add_spot(Spot::round(node, point, (2.0 * radius, 2.0 * radius)));
            if !text.is_empty() {
                self.picture.text(point, &text, font);
            }
        }
    }

    /// The triangles that ended the game.
    fn rainbows(&mut self) {
        let Some(Move { node, colour }) = self.position.history().next() else { return };
        let (ring, banned) = (node.ring(), self.banned(node));
        for i in (0..STEPS.len()).filter(|&i| banned[i] == Some(colour)) {
            let corners = [node, ring[i], ring[(i + 1) % 6]].map(|corner| self.point(corner));
            self.picture.polygon(
                corners,
                Paint::fill(palette::INK).outlined(palette::INK, 0.1 * self.step),
            );
        }
    }

    fn large(&mut self, marked: &BTreeMap<Node, Vec<Colour>>) -> Result<(), Error> {
        let (board, bottom) = (self.game.board(), self.bottom());
        let mut counts = [0_usize; 3];
        (0..=bottom)
            .flat_map(|row| board.row(row))
            .flatten()
            .for_each(|colour| counts[colour.index()] += 1);
        let sea = Colour::ALL
            .into_iter()
            .max_by_key(|colour| counts[colour.index()])
            .unwrap_or(Colour::Red);

        // Nodes of one colour in a line are one stroke: along the two slanted sides, and in rows.
        let mut strokes = Vec::new();
        let mut add = |line: &[Option<Colour>], node: &dyn Fn(u32) -> Node| {
            let mut start = 0;
            for run in line.chunk_by(|a, b| a == b) {
                let end = start + run.len() as u32;
                let colour = run[0].filter(|&colour| colour != sea);
                strokes.extend(colour.map(|colour| (node(start), node(end - 1), colour)));
                start = end;
            }
            Picture::check_shapes(strokes.len() + board.empty_nodes().len())
        };
        for side in [|i| Node::new(i, 0), |i| Node::new(i, i)] {
            add(&(0..=bottom).map(|i| board.colour(side(i))).collect::<Vec<_>>(), &side)?;
        }
        for row in 2..=bottom {
            add(&board.row(row)[1..row as usize], &|i| Node::new(row, i + 1))?;
        }

        let legend = format!("The shaded area is {sea}.");
        self.picture.text((MARGIN, MARGIN), &legend, Font::size(18.0).left_aligned());
        let corners = [(0, 0), (bottom, 0), (bottom, bottom)]
            .map(|(row, column)| self.point(Node::new(row, column)));
        self.picture.polygon(
            corners,
            Paint::fill(SEAS[sea.index()]).outlined(SEAS[sea.index()], self.step),
        );
        self.reach(Paint::fill(palette::LIGHT).outlined(palette::GREY, 0.15 * self.step));
        self.rainbows();
        let radius = 0.42 * self.step;
        for (from, to, colour) in strokes {
            let (from, to, fill) = (self.point(from), self.point(to), FILLS[colour.index()]);
            if from == to {
                self.picture.circle(from, radius, Paint::fill(fill));
            } else {
                self.picture.polygon([from, to], Paint::stroke(fill, 2.0 * radius));
            }
        }
        for &node in marked.keys() {
            self.picture.circle(self.point(node), 2.0 * radius, Paint::fill(palette::MARK));
        }
        for &node in board.empty_nodes() {
            let fill = self.colour(node).map_or(palette::PAPER, |colour| FILLS[colour.index()]);
            self.picture.circle(
                self.point(node),
                radius,
                Paint::fill(fill).outlined(palette::INK, 0.12 * self.step),
            );
            self.picture.add_spot(Spot::round(node, self.point(node), (self.step, self.step)));
        }
        Ok(())
    }

    fn last_move_and_caption(&mut self) {
        if let Some(last) = self.game.last_at(self.position) {
            let radius = if self.bottom() < MAX_DETAILED_ROWS {
                0.44 * self.step
            } else {
                (3.5 * self.step).max(12.0)
            };
            self.picture.circle(self.point(last), radius, Paint::stroke(palette::INK, 3.0));
        }
        let status = match self.position.status {
            Status::Turn(mover) => format!("{} to move", self.game.player_name(mover)),
            Status::Over(outcome) => format!("{} wins", self.game.outcome_name(outcome)),
        };
        let k = self.game.reach().limit().map_or("∞".to_owned(), |k| k.to_string());
        let (width, height) = self.picture.size();
        self.picture.text(
            (width / 2.0, height - 20.0),
            &format!("k = {k}, {status}"),
            Font::size(14.0),
        );
    }
}
