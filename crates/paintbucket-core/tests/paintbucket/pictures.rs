use paintbucket_core::{Colour, Grid, Paintbucket};
use solver_engine::{Game, picture::Draw};

#[test]
fn names_stay_text() {
    let game: Paintbucket = "black: <b>&\"x\nwhite: \\N\n<b>&\"x \\N".parse().unwrap();
    let svg = game.draw(&game.start(), &[]).unwrap().to_svg();
    assert!(svg.contains("&lt;b&gt;&amp;\"x") && !svg.contains("<b>"), "{svg}");
    let dot = game.to_dot(&game.start(), &[]).unwrap();
    assert!(dot.contains(r#"label="<b>&amp;\"x""#) && dot.contains(r#"label="\\N""#), "{dot}");
}

#[test]
fn a_picture_grows_with_the_pattern_and_not_the_area() {
    let grid = Grid::from_fn(600, 600, |row, column| {
        Colour::black_if((row / 200 + column / 200) % 2 == 0)
    });
    let game = Paintbucket::new(grid.unwrap());
    let svg = game.draw(&game.start(), &game.legal_moves(&game.start())).unwrap().to_svg();
    // The paper, the frame, five black squares and four marked ones.
    assert_eq!(svg.matches("<rect").count(), 11);
}
