use proptest::{prelude::*, sample::Index};
use solver_engine::{Oracle, Outcome, Player, Solver, Status, verify};

use crate::games::{Maze, maze};

fn certificate(game: &Maze) -> String {
    Solver::plain(game).certificate().unwrap().to_string()
}

/// Changes one word or line, or cuts the text.
fn damage(text: &str, kind: u8, [line, word, other]: [Index; 3]) -> String {
    let mut lines: Vec<Vec<_>> =
        text.lines().map(|line| line.split(' ').map(str::to_owned).collect()).collect();
    let (row, number) = (line.index(lines.len()), other.index(40));
    let pair = word.index(lines[row].len()) / 2 * 2;
    match kind {
        0 => lines[row][pair] = format!("to{number}"),
        1 => {
            drop(lines[row].splice(
                pair..(pair + 2).min(text.lines().nth(row).unwrap().split(' ').count()),
                [],
            ))
        }
        2 => *lines[row].last_mut().unwrap() = (number as i32 % 7 - 2).to_string(),
        3 => drop(lines.remove(row)),
        4 => lines.insert(row, lines[other.index(lines.len())].clone()),
        _ => return text[..other.index(text.len())].to_owned(),
    }
    lines.iter().map(|line| line.join(" ") + "\n").collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn a_certificate_proves_the_true_outcome(game in maze()) {
        let truth = Oracle::new(&game).outcome(&0).unwrap();
        prop_assert_eq!(verify(&game, &certificate(&game)), Ok(truth));
        let from_windows = format!("\u{feff}{}\r\n", certificate(&game).replace('\n', "\r\n"));
        prop_assert_eq!(verify(&game, &from_windows), Ok(truth));
    }

    #[test]
    fn a_damaged_certificate_is_accepted_only_as_a_proof(game in maze(), kind in 0..6_u8, at in any::<[Index; 3]>()) {
        if let Ok(outcome) = verify(&game, &damage(&certificate(&game), kind, at)) {
            prop_assert_eq!(Ok(outcome), Oracle::new(&game).outcome(&0));
        }
    }

    /// The forger knows the right digest, so only the checker's walk stands in the way.
    #[test]
    fn a_proof_for_a_nearby_game_is_accepted_only_if_it_holds(game in maze(), at in any::<Index>(), change in 0..4_usize) {
        let mut other = game.clone();
        let place = at.index(game.0.len().min(8));
        let (status, moves) = &mut other.0[place];
        match change {
            0 => *moves = (place + 1..game.0.len()).collect(),
            1 => moves.truncate(1),
            _ => *status = Status::Over(Outcome::Win(Player::BOTH[change - 2])),
        }
        let (proof, honest) = (certificate(&game), certificate(&other));
        prop_assert_eq!(verify(&other, &proof).is_ok(), other == game);
        let forged = proof.replace(proof.lines().nth(1).unwrap(), honest.lines().nth(1).unwrap());
        if let Ok(outcome) = verify(&other, &forged) {
            prop_assert_eq!(Ok(outcome), Oracle::new(&other).outcome(&0));
        }
    }
}

#[test]
fn each_flaw_is_named() {
    let (first, second) = (Status::Turn(Player::First), Status::Turn(Player::Second));
    let won = Status::Over(Outcome::Win(Player::First));
    let game =
        Maze(vec![(second, vec![1, 2]), (first, vec![0, 3]), (first, vec![3]), (won, vec![])]);
    let start = Maze(game.0.clone());
    let digest: String = {
        use sha2::Digest;
        let text = solver_engine::Notation::write_start(&start);
        sha2::Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
    };
    let check = |lines: &str| {
        let count = lines.lines().count();
        verify(
            &game,
            &format!(
                "pspace-certificate 1\nstart {digest}\noutcome first\nstrategy first {count}\n{lines}"
            ),
        )
    };
    assert_eq!(check("to1 1 to2 2\nto3 0\nto3 0"), Ok(Outcome::Win(Player::First)));
    let miscounted = format!(
        "pspace-certificate 1\nstart {digest}\noutcome first\nstrategy first 4\nto1 1 to2 2\nto3 0\nto3 0"
    );
    assert!(verify(&game, &miscounted).unwrap_err().cause.contains("fewer lines"));
    for (lines, cause) in [
        ("to1 1\nto3 0", "`to2` is not answered"),
        ("to1 1 to1 1\nto3 0", "repeated"),
        ("to1 1 to2 1\nto3 0", "share a line"),
        ("to1 1 to2 2\nto0 -1\nto3 0", "expected a number"),
        ("to1 1 to2 2\nto0 0\nto3 0", "does not end the game"),
        ("to1 1 to2 2\nto3 0", "stops before"),
        ("to1 1 to2 2\nto3 0\nto1 0", "illegal"),
    ] {
        let rejection = check(lines).unwrap_err();
        assert!(rejection.cause.contains(cause), "{rejection}");
    }
}
