//! Certificates with lemmas prove the truth, and no damage makes them prove anything else.

use std::collections::BTreeSet;

use atropos::{Atropos, arbitrary::random_board};
use avoider_enforcer::AvoiderEnforcer;
use fastrand::Rng;
use paintbucket_core::{Grid, Paintbucket};
use solver_engine::{
    Guided, Notation, Oracle, Outcome, Player, Solver, Table,
    certificate::{Claim, words::digit},
    verify, verify_stream,
};

/// Changes one step of a random kind, or leaves a reply out.
fn damage(strategy: &str, rng: &mut Rng) -> String {
    let mut lines = Vec::from_iter(strategy.lines().map(str::to_owned));
    let row = rng.usize(1..lines.len());
    let mut words = Vec::from_iter(lines[row].split(' ').map(str::to_owned));
    let (place, cell) = (rng.usize(..words.len()), digit(rng.u8(..10)));
    let word = &mut words[place];
    match rng.u8(..8) {
        0 if word.starts_with("@r") => {
            let mut order = Vec::from_iter(word.drain(2..));
            rng.shuffle(&mut order);
            word.extend(order);
        }
        0 if word.len() == 2 && word.ends_with(['R', 'G', 'B', 'X']) => {
            *word = format!("{cell}{}", ['R', 'G', 'B', 'X'][rng.usize(..4)]);
        }
        0 | 1 => word.replace_range(word.len() - 1.., &cell.to_string()),
        2 => *word = format!("@{}{cell} {word}", ["h", "s", "p0", "p1"][rng.usize(..4)]),
        3..=5 => {
            let endings = [format!("@l{cell}"), format!("={cell}"), format!("<{cell}")];
            *word = rng.choice([&endings[..], &["@w".into(), ".".into()]].concat()).unwrap();
            words.truncate(place + 1);
        }
        6 => drop(words.remove(place)),
        _ => words.clear(),
    }
    lines[row] = words.join(" ");
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}

/// The line at which a strategy fails to prove that `winner` wins, which it must.
fn rejected_at(game: &impl Notation, winner: Outcome, strategy: &str) -> usize {
    let text = Claim::Outcome(winner).header(game) + strategy;
    verify(game, &text).expect_err(&format!("{}{text}", game.write_start())).line
}

/// `nearby` makes games that are alike, from a seed that they share and one of their own.
fn check<G: Guided + Notation>(nearby: impl Fn(u64, u64) -> G, lemmas: &[&str]) {
    let (table, mut rng) = (Table::with_mib(1).unwrap(), Rng::with_seed(1));
    let (mut cited, mut forgeries) = (BTreeSet::new(), 0);
    for family in 0..100 {
        let games = Vec::from_iter((0..4).map(|seed| nearby(family, seed)));
        let winners = games.iter().map(|game| Oracle::new(game).outcome(&game.start()).unwrap());
        let games = Vec::from_iter(games.iter().zip(winners));
        for &(game, winner) in &games {
            let mut solver = Solver::new(game).table(&table);
            let proofs = [solver.certificate().unwrap(), solver.certificate_from_rules().unwrap()];
            let [short, plain] =
                proofs.each_ref().map(|it| verify_stream(game, it.as_str().as_bytes()).unwrap());
            assert_eq!([short.claim, plain.claim], [Claim::Outcome(winner); 2]);
            assert!(plain.lemmas.is_empty() && !short.lemmas.is_empty());
            cited.extend(short.lemmas);

            // The proof is offered for a game that the other player wins. Damage that takes the
            // checker further is kept, so a forger who could get past each step would be found.
            let strategy = &proofs[0].as_str()[Claim::Outcome(winner).header(game).len()..];
            for &(other, _) in games.iter().filter(|&&(_, other)| other != winner) {
                let mut best = (rejected_at(other, winner, strategy), strategy.to_owned());
                for _ in 0..100 {
                    let forged = damage(&best.1, &mut rng);
                    let line = rejected_at(other, winner, &forged);
                    if line >= best.0 && forged.lines().count() > 1 {
                        best = (line, forged);
                    }
                    forgeries += 1;
                }
            }
        }
    }
    assert!(cited.iter().eq(lemmas) && forgeries > 10_000, "{cited:?} {forgeries}");
}

#[test]
fn paintbucket_proofs_hold_and_cannot_be_forged() {
    let nearby = |family: u64, seed| {
        let grid = Grid::noisy(3 + family as usize % 2, 4, 0.1, 4 * family + seed).unwrap();
        Paintbucket::new(grid).with_first(Player::BOTH[family as usize / 2 % 2])
    };
    check(nearby, &["contraction", "leaves", "relabelling", "twins"]);
}

#[test]
fn avoider_enforcer_proofs_hold_and_cannot_be_forged() {
    let nearby = |family: u64, seed: u64| {
        let sets = 4 + family as usize % 8 + 3 * seed as usize;
        let game = AvoiderEnforcer::random(8 + family as usize % 2, sets, 3..=4, family).unwrap();
        game.with_first(Player::BOTH[family as usize / 2 % 2])
    };
    let lemmas = "dead-cells domination handicap long-sets pair relabelling spare weight";
    check(nearby, &Vec::from_iter(lemmas.split(' ')));
}

#[test]
fn atropos_proofs_hold_and_cannot_be_forged() {
    let nearby = |family: u64, seed: u64| {
        let board = random_board(4, 7, &mut Rng::with_seed(4 * family + seed)).unwrap();
        Atropos::new(board, ["1", "2", "inf"][family as usize % 3].parse().unwrap())
    };
    check(nearby, &["idle-colours", "safe-moves"]);
}

/// These steps are wrong even though the claim is true.
#[test]
fn a_missing_reply_and_a_wrong_step_are_found() {
    let game = Paintbucket::new(Grid::checkerboard(5, 5).unwrap());
    let proof = Solver::new(&game).certificate().unwrap().to_string();
    let lines = Vec::from_iter(proof.lines());
    let mut kinds = BTreeSet::new();
    for (row, line) in lines.iter().enumerate().skip(5).filter(|(_, line)| line.len() > 1) {
        let mut check = |new: &str, cause: &'static str| {
            let text = [&lines[..row], &[new], &lines[row + 1..]].concat().join("\n");
            let rejection = verify(&game, &text).unwrap_err();
            assert!(rejection.cause.contains(cause), "{new}: {rejection}");
            kinds.insert(cause);
        };
        let reply = &line[..1];
        check(&format!("{reply} <{reply}"), "out of place");
        check(&format!("{reply} @l/"), "`leaves` does not apply");
        check(&format!("{reply} @r00"), "`relabelling` does not apply");
        check(&format!("{reply} @r"), "`relabelling` does not apply");
        if let Some((steps, number)) = line.split_once('=') {
            let other = number.parse::<u32>().unwrap() - 1;
            check(&format!("{steps}={other}"), "a different one");
        } else if line.contains('<') && lines[row + 1] == "}" {
            check("", "not answered");
        }
    }
    assert!(kinds.contains("a different one") && kinds.contains("not answered"), "{kinds:?}");
}

#[test]
fn lemmas_reach_to_a_machine_word() {
    fn has_form(game: &impl Notation, heading: &str) -> bool {
        let header = Claim::Outcome(Outcome::Win(Player::First)).header(game);
        !verify(game, &format!("{header}{heading}\n.")).unwrap_err().cause.contains("no form")
    }
    let row = |groups: usize| Paintbucket::new(Grid::checkerboard(1, 2 * groups).unwrap());
    let path = |n| AvoiderEnforcer::numbered(n, (1..n).map(|cell| [cell, cell + 1])).unwrap();
    let (row, long_row, path, long_path) = (row(64), row(65), path(64), path(65));
    assert!(verify(&row, Solver::new(&row).certificate().unwrap().as_str()).is_ok());
    assert!(verify(&path, Solver::new(&path).certificate().unwrap().as_str()).is_ok());
    let (contracted, minimal) = ("strategy black contracted", "strategy avoider minimal");
    assert!(has_form(&row, contracted) && !has_form(&long_row, contracted));
    assert!(has_form(&path, minimal) && !has_form(&long_path, minimal));
}
