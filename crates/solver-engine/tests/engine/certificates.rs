use proptest::{prelude::*, sample::Index};
use solver_engine::{
    Error, Game, MoveList, Notation, Oracle, Outcome, Player, Solver, Status,
    certificate::{Claim, Proof},
    verify, verify_stream,
};

use crate::games::{Maze, cyclic_maze, maze};

const FIRST_WINS: Outcome = Outcome::Win(Player::First);

fn certificate(game: &Maze, proof: Proof) -> String {
    let mut bytes = Vec::new();
    let written = Solver::plain(game).write_certificate(proof, &mut bytes).unwrap();
    assert_eq!(written.bytes, bytes.len() as u64);
    String::from_utf8(bytes).unwrap()
}

fn truth(game: &Maze, proof: Proof) -> Claim {
    match proof {
        Proof::Score => Claim::Score(Oracle::new(game).score(&0).unwrap()),
        _ => Claim::Outcome(Oracle::new(game).outcome(&0).unwrap()),
    }
}

fn proved(game: &Maze, text: &str) -> Option<Claim> {
    verify_stream(game, text.as_bytes()).ok().map(|verified| verified.claim)
}

fn game_and_proof() -> impl Strategy<Value = (Maze, Proof)> {
    (prop_oneof![maze(), cyclic_maze()], prop_oneof![Just(Proof::Outcome), Just(Proof::Score)])
}

/// Changes one word or line.
fn damage(text: &str, kind: u8, [line, word, other]: [Index; 3]) -> String {
    let mut lines: Vec<Vec<_>> =
        text.lines().map(|line| line.split(' ').map(str::to_owned).collect()).collect();
    let row = 3 + line.index(lines.len() - 3);
    let place = word.index(lines[row].len());
    match kind {
        0 => lines[row][place] = format!("to{}", other.index(40)),
        1 => lines[row][place] = format!("={}", other.index(6)),
        2 => lines[row][place] = [".", "{", "}", "<to1", "@l"][other.index(5)].to_owned(),
        3 => drop(lines[row].remove(place)),
        4 => drop(lines.remove(row)),
        5 => lines.insert(row, lines[other.index(lines.len())].clone()),
        _ => {}
    }
    lines.iter().map(|line| line.join(" ") + "\n").collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn a_certificate_proves_the_truth((game, proof) in game_and_proof(), cut in any::<Index>()) {
        let text = certificate(&game, proof);
        for text in [text.clone(), format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")), text.replace('\n', "\r")] {
            prop_assert_eq!(proved(&game, &text), Some(truth(&game, proof)));
        }
        prop_assert_eq!(proved(&game, &text[..cut.index(text.len() - 1)]), None);
    }

    /// The forger knows the right digest, so only the checker's walk stands in the way.
    #[test]
    fn a_damaged_proof_for_a_nearby_game_is_accepted_only_if_it_holds(
        (game, proof) in game_and_proof(),
        (place, change) in (any::<Index>(), 0..5_usize),
        (kind, at) in (0..9_u8, any::<[Index; 3]>()),
    ) {
        let mut other = game.clone();
        let place = place.index(game.0.len().min(8));
        let (status, moves) = &mut other.0[place];
        match change {
            0 => *moves = (place + 1..game.0.len()).collect(),
            1 => moves.truncate(1),
            2 => *moves = vec![0],
            _ => *status = Status::Over(Outcome::Win(Player::BOTH[change - 3])),
        }
        let (text, claim) = (certificate(&game, proof), truth(&game, proof));
        prop_assert_eq!(proved(&other, &text).is_some(), other == game);
        let forged = damage(&text.replace(&claim.header(&game), &claim.header(&other)), kind, at);
        if proved(&other, &forged).is_some() {
            prop_assert_eq!(claim, truth(&other, proof));
        }
    }

    #[test]
    fn no_other_score_is_proved(game in cyclic_maze(), score in -5..=5) {
        let (claim, other) = (truth(&game, Proof::Score), Claim::Score(score));
        let forged = certificate(&game, Proof::Score).replace(&claim.header(&game), &other.header(&game));
        prop_assert_eq!(proved(&game, &forged).is_some(), claim == other);
    }
}

/// The second player chooses between two positions that the first wins. One also leads back.
fn fork() -> Maze {
    let (first, second) = (Status::Turn(Player::First), Status::Turn(Player::Second));
    let won = Status::Over(FIRST_WINS);
    Maze(vec![(second, vec![1, 2]), (first, vec![0, 3]), (first, vec![3]), (won, vec![])])
}

#[test]
fn each_flaw_is_named() {
    let header = Claim::Outcome(FIRST_WINS).header(&fork());
    let check = |lines: &str| verify(&fork(), &format!("{header}strategy first {lines}"));
    assert_eq!(check("rules\n{\nto1 to3 .\nto2 {\nto3 .\n}\n}"), Ok(FIRST_WINS));
    for (lines, line, cause) in [
        ("{\nto1 to3 .\n}", 7, "`to2` is not answered"),
        ("{\nto1 to3 .\nto1 to3 .\n}", 7, "out of place"),
        ("{\nto1 to0 =0\nto2 to3 .\n}", 6, "in a circle"),
        ("{\nto1 to3 .\nto2 =0\n}", 7, "a different one"),
        ("{\nto1 to0 =1", 6, "no position has"),
        ("{\nto1 .", 6, "does not end here"),
        ("{\nto1 to3 {", 6, "already over"),
        ("{\nto1 {\n}", 7, "no move here"),
        ("to1 to3 .", 5, "belong in a block"),
        ("{\nto1 to3 .\nto2 <to1\n}", 7, "does not dominate"),
        ("{\nto1 @l0", 6, "no such lemma"),
        ("{\nto1 to3 . .", 6, "goes on"),
        ("{\nto1 to3 .\nto2 to3 .", 7, "stops before"),
        ("{\nto1 to3 .\nto2 to3 .\n}\n}", 9, "more after"),
    ] {
        let rejection = check(&format!("rules\n{lines}")).unwrap_err();
        assert!(rejection.line == line && rejection.cause.contains(cause), "{rejection}");
    }
    assert!(check("contracted\n.").unwrap_err().cause.contains("no form"));
}

#[test]
fn each_flaw_of_version_1_is_named() {
    let header = Claim::Outcome(FIRST_WINS).header(&fork()).replacen('2', "1", 1);
    let check = |lines: &str| verify(&fork(), &format!("{header}strategy first {lines}"));
    assert_eq!(check("3\nto1 1 to2 2\nto3 0\nto3 0"), Ok(FIRST_WINS));
    for (lines, cause) in [
        ("4\nto1 1 to2 2\nto3 0\nto3 0", "fewer lines"),
        ("2\nto1 1\nto3 0", "`to2` is not answered"),
        ("2\nto1 1 to1 1\nto3 0", "repeated"),
        ("2\nto1 1 to2 1\nto3 0", "share a line"),
        ("3\nto1 1 to2 2\nto0 -1\nto3 0", "expected a number"),
        ("3\nto1 1 to2 2\nto0 0\nto3 0", "does not end the game"),
        ("2\nto1 1 to2 2\nto3 0", "stops before"),
        ("3\nto1 1 to2 2\nto3 0\nto1 0", "illegal"),
    ] {
        let rejection = check(lines).unwrap_err();
        assert!(rejection.cause.contains(cause), "{rejection}");
    }
}

#[test]
fn a_full_stream_is_an_error() {
    let written = Solver::plain(&fork()).write_certificate(Proof::Outcome, &mut [0; 120][..]);
    assert!(matches!(written, Err(Error::Write(_))), "{written:?}");
}

/// Seven forced moves, whose names are the marks of the format.
struct Marks;

impl Game for Marks {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }
    fn status(&self, &ply: &usize) -> Status {
        Status::Turn(Player::BOTH[ply % 2])
    }
    fn moves(&self, &ply: &usize, out: &mut MoveList<usize>) {
        out.extend((ply < 7).then_some(ply));
    }
    fn apply(&self, ply: &usize, _: usize) -> usize {
        ply + 1
    }
}

impl Notation for Marks {
    fn write_start(&self) -> String {
        "marks".to_owned()
    }
    fn write_move(&self, _: &usize, mv: usize) -> String {
        ["{", "}", ".", "<", "=0", "\\", "@l"][mv].to_owned()
    }
}

#[test]
fn a_move_may_have_any_name() {
    let certificate = Solver::plain(&Marks).certificate().unwrap();
    assert_eq!(verify(&Marks, certificate.as_str()), Ok(FIRST_WINS));
}
