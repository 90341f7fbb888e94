use game_values::{Calculator, Partisan, Value};
use paintbucket_core::{Board, Grid, Paintbucket, Vertex, arbitrary};
use proptest::prelude::*;
use solver_engine::{Game, MoveList, Player, Solver};

fn value(board: impl Into<Board>) -> Value {
    let game = Paintbucket::new(board);
    game.analyse(&game.start(), &mut Calculator::new()).unwrap().value
}

fn checkerboard(rows: usize, columns: usize) -> Value {
    value(Grid::checkerboard(rows, columns).unwrap())
}

/// The graph with these edges, each from a black vertex to a white one.
fn bipartite(edges: impl IntoIterator<Item = (usize, usize)>) -> Value {
    let line = |(a, b)| format!("black: b{a}\nwhite: w{b}\nb{a} w{b}\n");
    let mut lines =
        Vec::from_iter(String::from_iter(edges.into_iter().map(line)).lines().map(String::from));
    lines.sort();
    lines.dedup();
    value(lines.join("\n").parse::<Paintbucket>().unwrap().board().clone())
}

fn weight(value: &Value) -> String {
    Calculator::new().atomic_weight(value).unwrap().unwrap().to_string()
}

/// The plain rules, with no key and every move. A position is the text of a board.
struct Plain;

impl Partisan for Plain {
    type Position = String;
    type Move = Vertex;

    fn moves(&self, board: &String, player: Player, out: &mut MoveList<Vertex>) {
        let game = board.parse::<Paintbucket>().unwrap().with_first(player);
        out.extend(game.legal_moves(&game.start()));
    }
    fn apply(&self, board: &String, player: Player, vertex: Vertex) -> String {
        let game = board.parse::<Paintbucket>().unwrap().with_first(player);
        Paintbucket::new(game.board_at(&game.play(&game.start(), vertex).unwrap())).to_string()
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn values_and_their_moves_are_those_of_the_plain_rules(game in arbitrary::game(1..=10)) {
        let (game, mut calculator) = (game.to_string().parse::<Paintbucket>()?, Calculator::new());
        let analysis = game.analyse(&game.start(), &mut calculator)?;
        prop_assert_eq!(&analysis.value, &calculator.value(&Plain, &game.to_string())?);
        for player in Player::BOTH {
            let (options, moves) = (analysis.value.options(player), &analysis.moves[player.index()]);
            prop_assert_eq!(options.len(), moves.len());
            for (option, &mv) in options.into_iter().zip(moves) {
                let after = calculator.value(&Plain, &Plain.apply(&game.to_string(), player, mv))?;
                let is_as_good = if player == Player::First { after >= option } else { after <= option };
                prop_assert!(is_as_good);
            }
        }
    }

    #[test]
    fn signs_are_the_winners(game in arbitrary::game(1..=20)) {
        let value = value(game.board().clone());
        for player in Player::BOTH {
            let game = game.clone().with_first(player);
            let wins = Solver::new(&game).solve()?.outcome.winner() == Some(player);
            // Nobody can move on a board of one colour.
            prop_assert_eq!(value.wins_moving_first(player), wins && game.ending(&game.start()).is_none());
        }
    }
}

#[test]
fn small_checkerboards() {
    for (rows, columns, expected, ups) in [
        (3, 3, "0", "0"),
        (3, 4, "*", "0"),
        (3, 5, "{0|*,*2}", "1"),
        (3, 6, "*2", "0"),
        (3, 7, "^*3", "1"),
        (3, 8, "{*2,^*3|*2,v*3}", "0"),
        (3, 9, "^", "1"),
        (3, 10, "*", "0"),
        (4, 4, "*", "0"),
        (4, 6, "*", "0"),
        (4, 7, "{^*,{^|*}|v*,{*|v}}", "0"),
    ] {
        let value = checkerboard(rows, columns);
        assert_eq!([value.to_string(), weight(&value)], [expected, ups], "{rows}x{columns}");
    }
}

#[test]
fn larger_checkerboards() {
    for (rows, columns, figures, ups) in
        [(4, 5, [17, 7, 349], "0"), (5, 5, [28, 9, 1099], "1"), (5, 6, [2, 1, 5], "0")]
    {
        let value = checkerboard(rows, columns);
        let found =
            [value.subgame_count(), value.birthday() as usize, value.braces(2000).unwrap().len()];
        assert_eq!((found, weight(&value).as_str()), (figures, ups));
    }
}

#[test]
fn paths() {
    let paths = Vec::from_iter([1].into_iter().chain(1..=41).map(|n| checkerboard(1, n)));
    assert_eq!(
        Vec::from_iter(paths[1..5].iter().map(Value::to_string)),
        ["0", "*", "^", "{*,^|*,v}"]
    );
    let next = |n: usize, [shorter, short]: [Value; 2]| match n % 2 {
        1 => Calculator::new().with_options(&[Value::default()], &[shorter, short]).unwrap(),
        _ => Calculator::new().with_options(std::slice::from_ref(&short), &[-&short]).unwrap(),
    };
    let mut last = [paths[3].clone(), paths[4].clone()];
    for n in 5..=68 {
        last = [last[1].clone(), next(n, last)];
        if let Some(path) = paths.get(n) {
            assert_eq!((path, path.birthday() as usize), (&last[1], n - 1));
            assert_eq!(weight(path), (n % 2).to_string());
        }
    }
    // These are too long for an edge list at first.
    assert_eq!([checkerboard(1, 67), checkerboard(1, 68)], last);
    assert_eq!((paths[40].subgame_count(), paths[40].braces(1 << 20)), (59, None));
    assert_eq!(paths[40].to_string().parse().as_ref(), Ok(&paths[40]));
}

#[test]
fn stars_cycles_ladders_and_complete_graphs() {
    for k in (1..=20).chain([70]) {
        let star = bipartite((0..k).map(|leaf| (leaf, 0)));
        assert_eq!(Ok(&star), format!("^{}*{}", k - 1, k % 2).parse().as_ref());
        assert_eq!(weight(&star), (k - 1).to_string());
    }
    for k in 2..=12 {
        let cycle = bipartite((0..k).flat_map(|at| [(at, at), (at, (at + 1) % k)]));
        assert_eq!([cycle, checkerboard(2, k)].map(|it| it.as_nimber()), [Some(k as u32 % 2); 2]);
    }
    for (black, white) in (2..=4).flat_map(|black| (2..=5).map(move |white| (black, white))) {
        let edges = (0..black).flat_map(|a| (0..white).map(move |b| (a, b)));
        assert_eq!(bipartite(edges), Value::default());
    }
}
