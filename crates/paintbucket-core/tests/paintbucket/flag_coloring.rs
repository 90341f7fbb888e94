use std::collections::HashMap;

use paintbucket_core::{FlagColoring, FlagPosition, Grid, arbitrary};
use proptest::prelude::*;
use solver_engine::{Game, Guide, Guided, Notation, Outcome, Player, Solver, Table, check_guide};

/// The least number that is no option's value.
fn mex(
    game: &FlagColoring,
    position: &FlagPosition,
    known: &mut HashMap<FlagPosition, u32>,
) -> u32 {
    if !known.contains_key(position) {
        let moves = game.legal_moves(position).into_iter();
        let options: Vec<_> = moves.map(|mv| mex(game, &game.apply(position, mv), known)).collect();
        known.insert(position.clone(), (0..).find(|value| !options.contains(value)).unwrap());
    }
    known[position]
}

fn checkerboard_value(rows: usize, columns: usize) -> u32 {
    let game = FlagColoring::new(Grid::checkerboard(rows, columns).unwrap());
    Solver::new(&game).grundy(&game.start()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(128))]

    #[test]
    fn grundy_values_follow_the_mex_rule(game in arbitrary::game(1..=11).prop_map(FlagColoring::from)) {
        let value = mex(&game, &game.start(), &mut HashMap::new());
        prop_assert_eq!(Solver::new(&game).grundy(&game.start()), Ok(value));
        prop_assert_eq!(Solver::plain(&game).grundy(&game.start()), Ok(value));
        prop_assert_eq!(check_guide(&game, game.guide()), Ok(None));
    }
}

#[test]
fn paths_and_small_checkerboards_have_their_known_values() {
    for cells in 1..=12 {
        assert_eq!(checkerboard_value(1, cells), (cells as u32 - 1) % 3);
    }
    // These are too long for an edge list at first.
    assert_eq!([65, 66, 67].map(|cells| checkerboard_value(1, cells)), [1, 2, 0]);
    assert_eq!([checkerboard_value(3, 4), checkerboard_value(4, 4)], [2, 2]);
}

#[test]
fn a_position_starts_a_game_with_the_first_player_to_move() {
    let game: FlagColoring = "BWBW".parse().unwrap();
    let position = game.apply(&game.start(), game.legal_moves(&game.start())[0]);
    assert_eq!(game.starting_at(&position).unwrap(), "WWBW".parse().unwrap());
}

fn grid(rows: &str) -> FlagColoring {
    rows.replace('/', "\n").parse().unwrap()
}

#[test]
fn boards_in_more_colours_have_their_known_moves_and_values() {
    for (rows, moves, value) in [
        ("RGB", 4, 0),
        ("RGBR", 6, 1),
        ("RG/BR", 6, 2),
        ("BRB/GGB", 8, 3),
        ("BBGB/GGGR", 7, 3),
        ("GBR/RRR/RBB", 7, 3),
        ("RBR/BBB/RGR", 10, 3),
        ("RBR/GRG/GBG", 13, 2),
        ("RGBY", 6, 1),
        ("RG/BY", 8, 1),
        ("RGB/GBR/BRG", 16, 0),
    ] {
        let game = grid(rows);
        assert_eq!(game.legal_moves(&game.start()).len(), moves, "{rows}");
        assert_eq!(Solver::new(&game).grundy(&game.start()), Ok(value), "{rows}");
    }
}

/// The boards after each move, by flood fill on the letters themselves.
fn options_by_flood_fill(text: &str) -> std::collections::BTreeSet<String> {
    let (cells, width) = (text.as_bytes(), text.find('\n').unwrap() + 1);
    let beside = |at: usize| {
        let sides = [at.wrapping_sub(1), at + 1, at.wrapping_sub(width), at + width];
        sides.into_iter().filter(|&side| cells.get(side).is_some_and(|&cell| cell != b'\n'))
    };
    let pairs = (0..cells.len()).flat_map(|at| beside(at).map(move |side| (at, cells[side])));
    let fill = |(start, colour): (usize, u8)| {
        let (mut after, mut open) = (cells.to_vec(), vec![start]);
        while let Some(at) = open.pop() {
            after[at] = colour;
            open.extend(beside(at).filter(|&side| after[side] == cells[start]));
        }
        String::from_utf8(after).unwrap()
    };
    pairs.filter(|&(at, colour)| cells[at] != b'\n' && cells[at] != colour).map(fill).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(128))]

    #[test]
    fn moves_are_flood_fills(seed: u64, rows in 1..5_usize, columns in 1..7_usize, colours in 2..27_u8) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let game = FlagColoring::from_fn(rows, columns, |_, _| (b'a' + rng.u8(..colours)).into())?;
        let written = |position: &_| game.starting_at(position).unwrap().to_string();
        let text = |position: &_| -> String {
            written(position).split_inclusive('\n').filter(|line| !line.contains(':')).collect()
        };
        let mut position = game.start();
        loop {
            prop_assert_eq!(written(&position).parse::<FlagColoring>()?.to_string(), written(&position));
            let moves = game.legal_moves(&position);
            let mut after = Vec::from_iter(moves.iter().map(|&mv| text(&game.play(&position, mv).unwrap())));
            after.sort();
            prop_assert_eq!(after, Vec::from_iter(options_by_flood_fill(&text(&position))));
            prop_assert_eq!(game.ending(&position).is_some(), moves.is_empty());
            let Some(mv) = rng.choice(moves) else { break };
            position = game.apply(&position, mv);
        }
    }

    #[test]
    fn the_guide_is_right_in_any_colours_and_parts(
        game in (2..6_usize).prop_flat_map(|colours| arbitrary::flag_coloring(1..=8, colours)),
    ) {
        prop_assert_eq!(check_guide(&game, game.guide()), Ok(None));
        prop_assert_eq!(check_guide(&game, game.guide().keeping_tree().unwrap()), Ok(None));
        let (mut known, mut solver) = (HashMap::new(), Solver::new(&game));
        mex(&game, &game.start(), &mut known);
        for (position, &value) in &known {
            prop_assert_eq!(solver.grundy(position), Ok(value));
            let moves = solver.grundy_moves(position)?.into_iter();
            prop_assert!(moves.map(|mv| known[&game.play(position, mv).unwrap()]).eq(0..value));
        }
        let plies = Solver::plain(&game).shortest(&game.start())?.plies;
        prop_assert_eq!(Solver::new(&game).shortest(&game.start())?.plies, plies);
    }

    #[test]
    fn boards_that_share_a_table_keep_their_values(
        games in prop::collection::vec(arbitrary::flag_coloring(4..=7, 3), 8),
    ) {
        let table = Table::with_mib(1)?;
        for game in &games {
            let value = mex(game, &game.start(), &mut HashMap::new());
            let mut solver = Solver::new(game).table(&table);
            prop_assert_eq!(solver.grundy(&game.start()), Ok(value));
            prop_assert_eq!(solver.solve()?.best_move.is_some(), value > 0);
        }
    }
}

#[test]
fn renamed_colours_and_mirror_images_share_a_key() {
    let key = |rows| {
        let game = grid(rows);
        Solver::new(&game).key(&game.start())
    };
    assert_eq!(key("RGBR/BBYG"), key("KWOK/OCWW"));
    // The same path of regions, but the ends have one colour in only one of them.
    assert_ne!(key("RGBR"), key("RGBY"));
}

#[test]
fn many_parts_are_solved_one_at_a_time() {
    // A path of n vertices in two colours has the value (n - 1) mod 3.
    let (mut vertices, mut edges, mut sum) = (Vec::new(), Vec::new(), 0);
    for length in 1..=14 {
        edges.extend((1..length).map(|at| [vertices.len() + at - 1, vertices.len() + at]));
        let colour = |at: usize| format!("c{}", length + at % 2);
        vertices.extend((0..length).map(|at| (format!("p{length}_{at}"), colour(at))));
        sum ^= (length - 1) % 3;
    }
    let game = FlagColoring::from_edges(vertices, edges).unwrap();
    let solution = Solver::new(&game).solve().unwrap();
    assert_eq!((sum, solution.outcome), (1, Outcome::Win(Player::First)));
    assert!(solution.stats.nodes < 20_000, "{}", solution.stats.nodes);
}

#[test]
fn a_move_names_its_colour_only_beyond_two() {
    let spelled = |game: &FlagColoring| {
        let moves = game.legal_moves(&game.start()).into_iter();
        Vec::from_iter(moves.map(|mv| game.write_move(&game.start(), mv))).join(" ")
    };
    assert_eq!(spelled(&grid("RRG")), "0,0 0,2");
    assert_eq!(spelled(&grid("RGGB")), "0,0,G 0,1,B 0,1,R 0,3,G");
    assert_eq!(spelled(&grid("red: a/green: b/blue: c/a b")), "a,green b,red");

    let game = grid("RGGB");
    let read =
        |text| game.read_move(&game.start(), text).map(|mv| game.write_move(&game.start(), mv));
    for text in ["0,1,B", "0,2,b", " 0 2 B ", "(0, 2, B)"] {
        assert_eq!(read(text).unwrap(), "0,1,B");
    }
    assert_eq!(read("0,0").unwrap(), "0,0,G");
    for text in ["0,1", "0,0,B", "0,1,G", "0,1,Y", "0,4,G", "B", ""] {
        assert!(read(text).is_err(), "{text}");
    }
    let far = game.fill(game.vertex(0).unwrap(), "B").unwrap();
    assert!(game.play(&game.start(), far).unwrap_err().to_string().contains("0,0,B"));
}
