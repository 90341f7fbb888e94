//! The title above the board, and the key below it, which tells the proof in three steps.

use std::collections::BTreeMap;

use atropos::{Atropos, Colour, Node};
use solver_engine::picture::{Font, Paint, Picture, Point};

use super::{CLAUSE, Projection, QUERY, SEA, TRUNK, arrowhead, badge, node_paint};
use crate::qbf_to_atropos::{
    adjacent_patches::{CHECK, MERGE, Stamp},
    lattice::{COMPASS, E, NW, SW, beside},
    spaced::patch,
};

const PADDING: f64 = 16.0;
const TITLE_HEIGHT: f64 = 52.0;
const LINE_HEIGHT: f64 = 28.0;
const TEXT_WIDTH: f64 = 960.0;
const FONT: Font = Font::size(16.0).left_aligned();

const SPACED_REMARKS: &[&str] = &[
    "Left: a check or a merge. Only red is safe at a and only green at b, so colouring one leaves the other no colour.",
    "Where two nodes of a path touch, it has one node more, which hands the next choice to the right player.",
];
const ADJACENT_REMARKS: &[&str] = &[
    "Far left: a check. Passing it colours e, a, c and d, and leaves b no safe colour. If not, whoever colours b wins.",
    "Left: a merge. Entering by s or by t leaves the other no safe colour. A node marked * never has one.",
    "Between green and blue only red is safe. A detour adds one node, and hands the next choice to the right player.",
];

pub(super) fn framed(title: &str, board: &Picture, is_adjacent: bool) -> Picture {
    let key = key(is_adjacent);
    let width = board.size().0.max(key.size().0) + 2.0 * PADDING;
    let top = TITLE_HEIGHT + board.size().1;
    let mut picture = Picture::new(width, top + key.size().1);
    picture.text((width / 2.0, TITLE_HEIGHT / 2.0), title, Font::size(22.0).bold());
    picture.place(((width - board.size().0) / 2.0, TITLE_HEIGHT), board);
    picture.place(((width - key.size().0) / 2.0, top), &key);
    picture
}

fn key(is_adjacent: bool) -> Picture {
    // The text starts to the right of the enlarged patches. `passed` is the node that marks a pass.
    let (indent, passed, remarks) =
        if is_adjacent { (360.0, 'e', ADJACENT_REMARKS) } else { (220.0, 'a', SPACED_REMARKS) };
    let steps = [
        &format!(
            "1. The branch taken sets each variable: play colours {passed} in the check of the true literal."
        ),
        "2. The adversary challenges a clause, and the hero names one of its literals.",
        &format!(
            "3. Play reaches b of its check on the adversary's turn. If {passed} is coloured the hero wins, else the adversary."
        ),
    ];
    let mut key = Picture::new(indent + TEXT_WIDTH, (6 + remarks.len()) as f64 * LINE_HEIGHT);
    if is_adjacent {
        adjacent_patches(&mut key);
    } else {
        spaced_patch(&mut key);
    }
    let at = |x: f64, line: usize| (indent + x, (line + 1) as f64 * LINE_HEIGHT);
    for (line, text) in (5..).zip(remarks) {
        key.text(at(0.0, line), text, FONT);
    }
    let mut entry = |(x, y): Point, text: &str, symbol: &dyn Fn(&mut Picture, Point)| {
        symbol(&mut key, (x + 20.0, y));
        key.text((x + 48.0, y), text, FONT);
    };
    for (line, (text, (colour, width))) in steps.into_iter().zip([TRUNK, CLAUSE, QUERY]).enumerate()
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

fn spaced_patch(key: &mut Picture) {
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

fn adjacent_patches(key: &mut Picture) {
    let check = [
        ((0, -1), "e"),
        ((1, 0), "a"),
        ((2, 0), "b"),
        ((1, 1), "c"),
        ((0, 1), "d"),
        ((1, -2), "*"),
    ];
    let merge = [((-1, -1), "s"), ((0, 0), "m"), ((0, 1), "t"), ((-2, 0), "*")];
    for (patch, letters, left) in [(&CHECK, &check[..], 40.0), (&MERGE, &merge[..], 220.0)] {
        let page = Projection { spacing: 23.0, origin: (left, 50.0) };
        let stamp = Stamp { patch, centre: Node::new(4, 4), axis: E };
        let sea = stamp.empty_nodes().flat_map(|node| COMPASS.map(|step| beside(node, step)));
        let coloured = sea.map(|node| (node, Colour::Red)).chain(stamp.colours());
        let ports = [(3, 0), (-3, -3), (0, 3)].map(|offset| stamp.node(offset));
        let empty = stamp.empty_nodes().chain(ports).map(|node| (node, None));
        // Later entries replace earlier ones.
        let nodes = BTreeMap::from_iter(coloured.map(|(node, c)| (node, Some(c))).chain(empty));
        for (node, colour) in nodes {
            key.circle(page.of(node), page.radius(), node_paint(colour));
        }
        for &(offset, letter) in letters {
            key.text(page.of(stamp.node(offset)), letter, Font::size(14.0).bold());
        }
    }
}
