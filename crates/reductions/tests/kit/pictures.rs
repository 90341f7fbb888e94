//! A user's labels, in the picture of their target and of compositions.

use atropos::Reach;
use qbf::Lit;
use reductions::{QbfToAtropos, QbfToPaintbucket, Reduction};
use solver_engine::{Game, picture::Picture};

use crate::paw;

/// The name that the key shows beside `label`.
fn name_of(label: &str, picture: &Picture) -> String {
    let svg = picture.to_svg();
    let texts: Vec<_> = svg.lines().filter(|line| !line.starts_with('<')).collect();
    texts[texts.iter().position(|&text| text == label).unwrap() - 1].to_owned()
}

#[test]
fn the_target_gets_a_key() {
    assert_eq!(name_of("move 2", &paw().draw().unwrap()), "3, 4");
}

#[test]
fn labels_follow_a_composition_into_our_figures() {
    let board = paw().then(|formula| QbfToAtropos::new(formula, Reach::new(2)?)).unwrap();
    let picture = board.draw().unwrap();
    assert_eq!(name_of("move 2", &picture), "x3, x4");
    assert!(picture.to_svg().contains("check ¬x3"));

    let graph = paw().then(QbfToPaintbucket::new).unwrap();
    let picture = graph.draw().unwrap();
    assert_eq!(name_of("move 1", &picture), "u9, v9, u19, v19");
    assert!(picture.to_svg().contains("twins in a box"));
}

#[test]
fn labels_stay_text() {
    let labels = [(Lit::new(1).unwrap(), "<script>&".to_owned())];
    let picture = paw().draw_with(&paw().target().start(), &[], &labels).unwrap();
    assert!(picture.to_svg().contains("&lt;script&gt;&amp;"));
}
