use fastrand::Rng;
use proptest::prelude::*;
use qbf::{CheckError, Functions, Lit, Position, Qbf, QbfSolver, RandomQbf, Var, arbitrary};
use solver_engine::{Budget, Error, Game, Outcome, Player, play_out};

use crate::expand;

/// ∀1 ∃2 ∀3 ∃4: 2 differs from 1, and 4 is 1 and 3.
const FORMULA: &str =
    "p cnf 4 5\na 1 0\ne 2 0\na 3 0\ne 4 0\n1 2 0 -1 -2 0 -4 1 0 -4 3 0 4 -1 -3 0";
const SKOLEM: &str = "aag 3 2 0 3 1\n2\n4\n3\n6\n1\n6 4 2\ni0 1\ni1 3\no0 2\no1 4\no2 result\n";

fn check(formula: &str, aiger: &str) -> Result<Player, CheckError> {
    Functions::read(aiger.as_bytes()).unwrap().check(&formula.parse().unwrap(), &Budget::new())
}

/// Whether the functions win against every line of play, by the rules of the game alone.
fn always_wins(formula: &Qbf, functions: &Functions) -> bool {
    let player = functions.player();
    let choices = formula.prefix().iter().filter(|(owner, _)| owner.player() != player).count();
    let mut follower = functions.strategy(formula);
    (0..1_u32 << choices).all(|mut bits| {
        let mut opponent = |position: &Position| {
            let value = bits & 1 == 1;
            bits >>= 1;
            formula.prefix()[position.assigned()].1.lit(value)
        };
        let mut players: [&mut dyn solver_engine::Strategy<Qbf>; 2] =
            [&mut follower, &mut opponent];
        players.swap(0, player.index());
        play_out(formula, players).unwrap().outcome == Outcome::Win(player)
    })
}

/// Changes one number or name of the file: a wire, a sign, a symbol or the claim.
fn damage(text: &str, rng: &mut Rng) -> String {
    let mut rows =
        Vec::from_iter(text.lines().map(|l| Vec::from_iter(l.split(' ').map(String::from))));
    let (nodes, row) = (rows[0][1].parse::<u32>().unwrap(), rng.usize(1..rows.len()));
    let word = rng.choice(&mut rows[row]).unwrap();
    let flipped = word.parse::<u32>().ok().filter(|_| rng.bool()).map(|number| number ^ 1);
    *word = flipped.unwrap_or(rng.u32(..2 * nodes + 2)).to_string();
    rows.iter().map(|row| row.join(" ") + "\n").collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(500))]

    #[test]
    fn functions_win_and_survive_both_files(formula in arbitrary::formula(0..=9, 0..=24)) {
        let functions = QbfSolver::new(&formula).functions()?;
        let winner = if expand(&formula) { Qbf::EXISTS } else { Qbf::FORALL };
        prop_assert_eq!(functions.check(&formula, &Budget::new()), Ok(winner));
        prop_assert!(always_wins(&formula, &functions));
        prop_assert_eq!(&Functions::read(functions.to_ascii().as_bytes())?, &functions);
        prop_assert_eq!(&Functions::read(&functions.to_binary())?, &functions);
    }
}

#[test]
fn damaged_functions_pass_only_if_they_still_win() {
    let (mut rng, mut seen) = (Rng::with_seed(1), [0; 5]);
    for seed in 0..150 {
        let formula = RandomQbf::new(10, 16).blocks(rng.usize(3..7)).generate(seed).unwrap();
        let text = QbfSolver::new(&formula).functions().unwrap().to_ascii();
        for _ in 0..40 {
            let text = damage(&text, &mut rng);
            let Ok(functions) = Functions::read(text.as_bytes()) else { continue };
            let result = functions.check(&formula, &Budget::new());
            seen[match result {
                Ok(_) => 0,
                Err(CheckError::Loses(_)) => 1,
                Err(CheckError::LooksAhead(..)) => 2,
                Err(CheckError::WrongInput(_)) => 3,
                Err(_) => 4,
            }] += 1;
            if matches!(result, Ok(_) | Err(CheckError::Loses(_))) {
                assert_eq!(always_wins(&formula, &functions), result.is_ok(), "{formula}{text}");
            }
        }
    }
    assert!(seen.iter().all(|&count| count >= 20), "{seen:?}");
}

#[test]
fn a_damaged_binary_file_proves_nothing_false() {
    let formula = RandomQbf::new(10, 16).blocks(4).generate(3).unwrap();
    let bytes = QbfSolver::new(&formula).functions().unwrap().to_binary();
    for at in 0..bytes.len() {
        assert!(at + 1 == bytes.len() || Functions::read(&bytes[..at]).is_err(), "cut at {at}");
        for bit in 0..8 {
            let mut bytes = bytes.clone();
            bytes[at] ^= 1 << bit;
            let passing = Functions::read(&bytes).ok();
            let passing =
                passing.filter(|functions| functions.check(&formula, &Budget::new()).is_ok());
            assert!(passing.is_none_or(|functions| always_wins(&formula, &functions)));
        }
    }
}

#[test]
fn each_fault_has_its_error() {
    let var = |number| Var::new(number).unwrap();
    assert_eq!(check(FORMULA, SKOLEM), Ok(Qbf::EXISTS));
    // It would win, if it could see the future.
    let early = FORMULA.replace("a 3 0\ne 4 0", "e 4 0\na 3 0");
    assert_eq!(check(&early, SKOLEM), Err(CheckError::LooksAhead(var(4), var(3))));
    let claims_false = SKOLEM.replace("\n1\n", "\n0\n");
    assert_eq!(check(FORMULA, &claims_false), Err(CheckError::WrongInput(var(1))));
    assert_eq!(
        check(FORMULA, &SKOLEM.replace("o1 4", "o1 9")),
        Err(CheckError::WrongOutput(var(9)))
    );
    let lost = check(FORMULA, &SKOLEM.replace("\n6\n", "\n0\n")).unwrap_err();
    assert_eq!(lost.to_string(), "the functions lose against 1 3");

    let (functions, spent) =
        (Functions::read(SKOLEM.as_bytes()).unwrap(), Budget::new().max_nodes(0));
    let unfinished = functions.check(&FORMULA.parse().unwrap(), &spent);
    assert_eq!(unfinished, Err(CheckError::Unfinished(Error::NodeLimit)));
}

#[test]
fn other_writers_may_number_and_order_as_they_like() {
    let text = "\u{feff}aag 50 2 0 3 2\r\n40\r\n10\r\n1\r\n100\r\n11\r\n100\t8  8\r\n8 10 40\r\n\r\n\
        o0 result\r\no2 2\r\no1 4\r\ni1 1\r\ni0 3\r\nc\r\nany comment";
    assert!(Functions::is_aiger(text.as_bytes()) && !Functions::is_aiger(FORMULA.as_bytes()));
    assert_eq!(check(FORMULA, text), Ok(Qbf::EXISTS));
    let binary = b"aig 3 2 0 3 1\n3\n6\n1\n\x02\x02i0 1\ni1 3\no0 2\no1 4\no2 result\n";
    assert_eq!(Functions::read(binary), Functions::read(SKOLEM.as_bytes()));
}

#[test]
fn malformed_files_name_their_line() {
    for (from, to, line, words) in [
        ("aag 3 2 0", "aag 3 2 1", 1, "latches"),
        ("0 3 1", "0 3 99999999", 1, "limit"),
        ("0 3 1", "0 3 9999", 1, "cut off"),
        ("\n4\n", "\n2\n", 3, "defined twice"),
        ("\n1\n", "\n2\n", 6, "must be 0 or 1"),
        ("6 4 2", "6 7 2", 7, "depends on itself"),
        ("6 4 2", "6 8 2", 7, "neither an input nor a gate"),
        ("6 4 2", "6 4", 7, "expected a gate"),
        ("i1 3", "i1 x", 9, "expected a symbol"),
        ("o1 4", "o1 2", 11, "repeats"),
        ("i1 3\n", "", 11, "needs a symbol"),
        ("result", "7", 12, "`result`"),
    ] {
        let error = Functions::read(SKOLEM.replace(from, to).as_bytes()).unwrap_err();
        assert!(error.line() == Some(line) && error.cause().contains(words), "{to}: {error}");
    }
}

#[test]
fn evaluation_agrees_with_play() {
    let (formula, functions) =
        (FORMULA.parse::<Qbf>().unwrap(), Functions::read(SKOLEM.as_bytes()));
    let lits = |numbers: [i32; 2]| numbers.map(|number| Lit::new(number).unwrap());
    let functions = functions.unwrap();
    assert_eq!(functions.evaluate(&lits([3, 1])), lits([-2, 4]));
    assert_eq!(functions.evaluate(&lits([-1, 3])), lits([2, -4]));
    let mut first_move = |position: &Position| formula.legal_moves(position)[0];
    let play = play_out(&formula, [&mut functions.strategy(&formula), &mut first_move]).unwrap();
    assert_eq!(play.moves, [lits([1, -2]), lits([3, 4])].concat());
}
