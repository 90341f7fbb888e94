//! The title above the board, and the key below it, which tells the proof in three steps.

use atropos::{Atropos, Colour, Node};
use solver_engine::picture::{Font, Paint, Picture, Point};

use super::{CLAUSE, Projection, QUERY, SEA, TRUNK, arrowhead, badge, node_paint};
use crate::qbf_to_atropos::{
    lattice::{E, NW, SW, beside},
    paint::patch,
};

const PADDING: f64 = 16.0;
const TITLE_HEIGHT: f64 = 52.0;
const LINE_HEIGHT: f64 = 28.0;
const KEY_SIZE: (f64, f64) = (1180.0, 8.0 * LINE_HEIGHT);
/// Where the text of the key starts, to the right of the enlarged patch.
const INDENT: f64 = 220.0;
const FONT: Font = Font::size(16.0).left_aligned();

const STEPS: [&str; 3] = [
    "1. The branch taken sets each variable: play colours a in the check of the true literal.",
    "2. The adversary challenges a clause, and the hero names one of its literals.",
    "3. Play reaches b of its check on the adversary's turn. If a is coloured the hero wins, else the adversary.",
];
const REMARKS: [&str; 2] = [
    "Left: a check or a merge. Only red is safe at a and only green at b, so colouring one leaves the other no colour.",
    "Where two nodes of a path touch, it has one node more, which hands the next choice to the right player.",
];

pub(super) fn framed(title: &str, board: &Picture) -> Picture {
    let width = board.size().0.max(KEY_SIZE.0) + 2.0 * PADDING;
    let top = TITLE_HEIGHT + board.size().1;
    let mut picture = Picture::new(width, top + KEY_SIZE.1);
    picture.text((width / 2.0, TITLE_HEIGHT / 2.0), title, Font::size(22.0).bold());
    picture.place(((width - board.size().0) / 2.0, TITLE_HEIGHT), board);
    picture.place(((width - KEY_SIZE.0) / 2.0, top), &key());
    picture
}

fn key() -> Picture {
    let mut key = Picture::new(KEY_SIZE.0, KEY_SIZE.1);
    enlarged_patch(&mut key);
    let at = |x: f64, line: usize| (INDENT + x, (line + 1) as f64 * LINE_HEIGHT);
    for (line, text) in (5..).zip(REMARKS) {
        key.text(at(0.0, line), text, FONT);
    }
    let mut entry = |(x, y): Point, text, symbol: &dyn Fn(&mut Picture, Point)| {
        symbol(&mut key, (x + 20.0, y));
        key.text((x + 48.0, y), text, FONT);
    };
    for (line, (text, (colour, width))) in STEPS.into_iter().zip([TRUNK, CLAUSE, QUERY]).enumerate()
    {
        entry(at(0.0, line), text, &|key, (x, y)| {
            let (from, to) = ((x - 20.0, y), (x + 20.0, y));
            key.line([from, to], Paint::stroke(colour, width));
            arrowhead(key, from, to, colour);
        });
    }
    entry(at(0.0, 3), "switch: the hero chooses", &|key, at| badge(key, at, Atropos::HERO));
    entry(at(280.0, 3), "switch: the adversary chooses", &|key, at| {
        badge(key, at, Atropos::ADVERSARY)
    });
    let node = |colour| move |key: &mut Picture, at| key.circle(at, 6.0, node_paint(colour));
    entry(at(0.0, 4), "empty", &node(None));
    entry(at(140.0, 4), "green", &node(Some(Colour::Green)));
    entry(at(280.0, 4), "blue", &node(Some(Colour::Blue)));
    entry(at(420.0, 4), "red", &node(Some(Colour::Red)));
    entry(at(560.0, 4), "every node not shown is red", &|key, (x, y)| {
        key.rectangle((x - 14.0, y - 9.0), (28.0, 18.0), 3.0, Paint::fill(SEA));
    });
    key
}

fn enlarged_patch(key: &mut Picture) {
    let (page, a) = (Projection { spacing: 30.0, origin: (30.0, 8.0) }, Node::new(4, 3));
    let mut draw =
        |offset, colour| key.circle(page.of(beside(a, offset)), page.radius(), node_paint(colour));
    for red in [NW, SW, E * 2] {
        draw(red, Some(Colour::Red));
    }
    for (offset, colour) in patch(E) {
        draw(offset, Some(colour));
    }
    for (node, name) in [(a, "a"), (beside(a, E), "b")] {
        key.circle(page.of(node), page.radius(), node_paint(None));
        key.text(page.of(node), name, Font::size(17.0).bold());
    }
}
