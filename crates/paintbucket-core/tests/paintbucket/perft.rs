//! The numbers of plays of each length, as a separate flood fill counts them.

use paintbucket_core::{FlagColoring, Grid, Paintbucket};
use solver_engine::{Game, perft};

fn counts<const N: usize>(game: &impl Game) -> [u64; N] {
    std::array::from_fn(|depth| perft(game, &game.start(), depth))
}

#[test]
fn paintbucket_has_its_known_counts() {
    let game = |rows, columns| Paintbucket::new(Grid::checkerboard(rows, columns).unwrap());
    assert_eq!(counts(&game(4, 4)), [1, 8, 48, 234, 774, 1752, 2156, 1104, 0, 0]);
    assert_eq!(
        counts(&game(3, 5).with_first(Paintbucket::WHITE)),
        [1, 8, 42, 198, 566, 1132, 1208, 368, 0, 0]
    );
}

#[test]
fn flag_coloring_has_its_known_counts() {
    let game = FlagColoring::new(Grid::checkerboard(3, 4).unwrap());
    assert_eq!(counts(&game), [1, 12, 110, 722, 3088, 7444, 7152, 0]);
}
