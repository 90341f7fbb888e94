//! The tuned search against plain search on the plain rules.

use paintbucket_core::{
    Colour, FlagColoring, Graph, Grid, Paintbucket, PaintbucketGuide, arbitrary,
};
use proptest::prelude::*;
use solver_engine::{
    Game, Guide, Guided, Key, MoveList, Oracle, Outcome, Player, Solver, Table, check_guide,
};

fn guides() -> [PaintbucketGuide; 3] {
    let guide = PaintbucketGuide::new;
    [guide(), guide().without_leaf_lemma(), guide().shuffled(1)]
}

/// A connected bipartite graph with `many` vertices of one colour and `few` of the other: a path
/// through the few, and the rest of the many each joined to several of the first `hubs` of the few.
/// With two hubs the rest are twins, and play turns on the path.
fn lopsided(many: usize, (few, hubs): (usize, usize), colour: Colour, seed: u64) -> Graph {
    let (mut builder, mut rng) = (Graph::builder(), fastrand::Rng::with_seed(seed));
    let mut add = |prefix, count, colour| {
        Vec::from_iter(
            (0..count).map(|i| builder.add_vertex(&format!("{prefix}{i}"), colour).unwrap()),
        )
    };
    let (theirs, own) = (add("h", few, colour.opposite()), add("v", many, colour));
    for (index, &vertex) in own.iter().enumerate() {
        let degree = rng.usize(hubs.div_ceil(2).max(2)..=hubs);
        let around = match index {
            _ if index >= few => rng.choose_multiple(0..hubs, degree),
            _ if index + 1 < few => vec![index, index + 1],
            _ => vec![rng.usize(..few), rng.usize(..few)],
        };
        around.into_iter().for_each(|other| builder.add_edge(theirs[other], vertex).unwrap());
    }
    builder.build().unwrap()
}

fn winner(game: &Paintbucket) -> Player {
    Solver::new(game).solve().unwrap().outcome.winner().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(128))]

    #[test]
    fn the_guide_is_right_at_every_position(game in arbitrary::game(1..=13)) {
        for guide in guides() {
            prop_assert_eq!(check_guide(&game, guide), Ok(None));
        }
    }

    #[test]
    fn any_table_gives_the_plain_outcome(game in arbitrary::game(1..=25), entries in prop_oneof![Just(0), Just(4), Just(1 << 12)]) {
        let mut plain = Solver::plain(&game);
        let solution = Solver::new(&game).table(&Table::with_entries(entries).unwrap()).solve().unwrap();
        prop_assert_eq!(Ok(solution.outcome), plain.outcome(&game.start()));
        if let Some(mv) = solution.best_move {
            prop_assert_eq!(Ok(solution.outcome), plain.outcome(&game.play(&game.start(), mv).unwrap()));
        }
    }
}

#[test]
fn games_that_share_a_table_agree_with_plain_search() {
    let table = Table::with_mib(4).unwrap();
    for seed in 0..300 {
        let game = Paintbucket::new(Grid::noisy(3, 4, 0.2, seed).unwrap())
            .with_first(Player::BOTH[seed as usize % 2]);
        let tuned = Solver::new(&game).table(&table).outcome(&game.start());
        assert_eq!(tuned, Oracle::new(&game).outcome(&game.start()));
    }
}

#[test]
fn sizes_around_each_word_agree_with_plain_search() {
    let mut wins_of_the_few = 0;
    for (seed, many) in (0..).zip([15, 16, 17, 31, 32, 33, 63, 64, 65, 129].repeat(5)) {
        let colour = Colour::black_if(seed % 20 < 10);
        let few = [(3, 2), (4, 2), (4, 3), (5, 5), (7, 7)][seed as usize / 10];
        for first in Player::BOTH {
            let game = Paintbucket::new(lopsided(many, few, colour, seed)).with_first(first);
            let truth = Solver::plain(&game).all_moves(&game.start()).unwrap();
            for (guide, entries) in guides().into_iter().zip([4, 1 << 14, 1 << 14]) {
                let mut solver =
                    Solver::with_guide(&game, guide).table(&Table::with_entries(entries).unwrap());
                let can_win = truth.iter().any(|&(_, outcome)| outcome == Outcome::Win(first));
                assert_eq!(
                    solver.solve().unwrap().outcome == Outcome::Win(first),
                    can_win,
                    "{game}"
                );
                assert_eq!(solver.all_moves(&game.start()).unwrap(), truth, "{game}");
            }
            wins_of_the_few += truth
                .iter()
                .filter(|(_, outcome)| *outcome != Outcome::Win(colour.player()))
                .count();
        }
    }
    assert!(wins_of_the_few > 30, "only {wins_of_the_few} moves favour the few");
}

#[test]
fn a_seed_changes_the_search() {
    let game = Paintbucket::new(Grid::checkerboard(6, 7).unwrap());
    let nodes = |guide| Solver::with_guide(&game, guide).solve().unwrap().stats.nodes;
    let shuffled = |seed| nodes(PaintbucketGuide::new().shuffled(seed));
    assert_eq!(shuffled(1), shuffled(1));
    assert_ne!(shuffled(1), shuffled(2));
    assert_ne!(shuffled(1), nodes(PaintbucketGuide::new()));
}

/// The boards that the second player wins, that the first player wins, and that Black wins either way.
fn assert_checkerboards(lists: [&[(usize, usize)]; 3]) {
    let (black, white) = (Paintbucket::BLACK, Paintbucket::WHITE);
    for (winners, boards) in [[white, black], [black, white], [black, black]].into_iter().zip(lists)
    {
        for &(rows, columns) in boards {
            let game = Paintbucket::new(Grid::checkerboard(rows, columns).unwrap());
            assert_eq!(
                Player::BOTH.map(|first| winner(&game.clone().with_first(first))),
                winners,
                "{rows}x{columns}"
            );
        }
    }
}

#[test]
fn small_checkerboards_have_their_known_winners() {
    assert_checkerboards([
        &[(2, 2), (2, 4), (2, 6), (3, 3)],
        &[(2, 3), (2, 5), (2, 7), (3, 4), (4, 4), (4, 5), (5, 6), (6, 6), (6, 7)],
        &[(3, 5), (5, 5), (5, 7)],
    ]);
}

#[test]
#[ignore = "needs --release"]
fn large_checkerboards_have_their_known_winners() {
    assert_checkerboards([
        &[(2, 24)],
        &[(4, 10), (6, 8), (7, 8), (8, 8)],
        &[(7, 7), (3, 15), (5, 11)],
    ]);
}

/// A path is known by its length and the colour of one end, which gives an independent answer.
#[test]
fn long_paths_follow_their_recurrence_in_any_vertex_order() {
    // wins[length][whether the first cell is the mover's]
    let mut wins = vec![[false; 2], [false, true]];
    for length in 2..=150_usize {
        let can_win = |is_mine: usize| {
            (0..length).filter(|cell| cell % 2 == is_mine).any(|cell| match cell {
                0 => !wins[length - 1][0],
                _ => !wins[length - 2 + usize::from(cell == length - 1)][1 - is_mine],
            })
        };
        wins.push([can_win(0), can_win(1)]);
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for length in [2, 7, 40, 128, 129, 130, 150] {
        let mut cells = Vec::from_iter(0..length);
        rng.shuffle(&mut cells);
        let colours =
            cells.iter().map(|cell| format!("{}: {cell}\n", ["black", "white"][cell % 2]));
        let text: String =
            colours.chain((1..length).map(|cell| format!("{} {cell}\n", cell - 1))).collect();
        for first in Player::BOTH {
            let game = text.parse::<Paintbucket>().unwrap().with_first(first);
            assert_eq!(winner(&game) == first, wins[length][1 - first.index()], "{length}");
        }
    }
}

#[test]
fn a_huge_complete_bipartite_graph_is_a_second_player_win() {
    let names = |prefix| Vec::from_iter((0..3).map(|i| format!("{prefix}{i}")));
    let many = Vec::from_iter((0..20_000).map(|i| format!("w{i}")));
    let mut text = format!("black: {}\nwhite: {}\n", names("b").join(" "), many.join(" "));
    text.extend(names("b").iter().flat_map(|b| many.iter().map(move |w| format!("{b} {w}\n"))));
    for first in Player::BOTH {
        assert_eq!(
            winner(&text.parse::<Paintbucket>().unwrap().with_first(first)),
            first.opponent()
        );
    }
}

/// A path that is too long to copy at each ply, with more white leaves on one end than Black has
/// vertices. White wins by Lemma 3.1.
#[test]
fn a_board_that_is_searched_on_its_own_colours_has_the_lemmas_winner() {
    let mut text = String::from("black: p0\n");
    for i in 1..6000 {
        text += &format!("{}: p{i}\np{} p{i}\n", ["black", "white"][i % 2], i - 1);
    }
    text.extend((0..3002).map(|leaf| format!("white: w{leaf}\np0 w{leaf}\n")));
    assert_eq!(winner(&text.parse().unwrap()), Paintbucket::WHITE);
}

#[test]
fn a_vast_board_keeps_all_its_moves_and_has_keys_of_its_own() {
    fn check<G: Guided>([game, other]: [G; 2]) {
        let (start, mut moves) = (game.start(), MoveList::new());
        game.guide().moves(&game, &start, &mut moves);
        assert!(moves[..] == game.legal_moves(&start));
        let child = game.apply(&start, moves[0]);
        let [a, b, c] =
            [(&game, start), (&game, child), (&other, other.start())].map(|(game, at)| {
                let mut key = Key::default();
                game.guide().key(game, &at, &mut key);
                key.fingerprint()
            });
        assert!(a != b && a != c);
    }
    // The two boards have the same colours in reading order.
    let grids = || [(301, 401), (401, 301)].map(|(a, b)| Grid::checkerboard(a, b).unwrap());
    check(grids().map(Paintbucket::new));
    check(grids().map(FlagColoring::new));
}
