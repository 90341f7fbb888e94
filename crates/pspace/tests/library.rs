//! The library, where it does what the command line cannot.

use std::collections::BTreeSet;

use pspace::{Budget, Catalog, Error, Position, Search, Session, SolveOptions};
use solver_engine::{Notation, Player};

const FORMULA: &str = "p cnf 4 4\ne 1 2 0\na 3 0\ne 4 0\n-1 3 0\n1 2 0\n3 -4 0\n-3 4 0\n";

fn one_of_each() -> Vec<Position> {
    let texts = [
        ("paintbucket", "BWBW\nWBWB\nBWBW"),
        ("avoider-enforcer", "cells: a b c d e\na b\nb c\nd e"),
        ("qbf", FORMULA),
        ("atropos", "last: 3 1\nG\nRG\nG.B\nRR.G\nG...B\nRRBRBB"),
        ("flag-coloring", "BWB\nWBW"),
    ];
    assert!(Catalog::standard().games().map(|(name, _)| name).eq(texts.map(|(name, _)| name)));
    texts.map(|(game, text)| pspace::read(game, text).unwrap()).into()
}

#[test]
fn a_position_after_a_move_is_solved_written_and_proved() {
    let search = Search::default();
    let mover_wins = |p: &Position| Some(p.solve(&search).unwrap().winner) == p.to_move();
    let mut options = SolveOptions::default();
    options.certificate = true;
    for start in one_of_each() {
        let mut open = 0;
        for after in start.all_moves(&search).unwrap() {
            let next = start.play(&after.mv).unwrap();
            assert_eq!(next.solve(&search).unwrap().winner, after.winner, "{next:?}");
            if next.winner().is_none() {
                open += 1;
                let stored = pspace::read(next.game(), next.text().unwrap().to_string()).unwrap();
                assert_eq!(mover_wins(&stored), mover_wins(&next), "{next:?}");
                let solution = next.solve_with(&options, &search).unwrap();
                let proof = solution.certificate.unwrap();
                assert_eq!(next.verify(proof.as_str()).unwrap(), solution.winner);
                assert!(start.verify(proof.as_str()).is_err());
            }
        }
        assert!(open > 0, "{start:?}");
    }
}

#[test]
fn a_position_after_a_move_is_reduced() {
    for (mv, winner) in [("-1", "avoider"), ("1", "enforcer")] {
        let formula = pspace::read("qbf", FORMULA).unwrap().play(mv).unwrap();
        let reduced = formula.reduce("avoider-enforcer").unwrap();
        assert_eq!(reduced.target().solve(&Search::default()).unwrap().winner, winner);
    }
}

#[test]
fn the_listed_players_are_those_of_the_notation() {
    fn agrees<G: pspace::ListedGame + Notation>(positions: &[Position]) {
        let game: &G = positions.iter().find_map(Position::instance).unwrap();
        assert_eq!(Player::BOTH.map(|player| game.player_name(player)), G::PLAYERS);
    }
    let positions = one_of_each();
    agrees::<paintbucket_core::Paintbucket>(&positions);
    agrees::<paintbucket_core::FlagColoring>(&positions);
    agrees::<avoider_enforcer::AvoiderEnforcer>(&positions);
    agrees::<qbf::Qbf>(&positions);
    agrees::<atropos::Atropos>(&positions);
}

#[test]
fn a_session_starts_anywhere_and_takes_moves_back() {
    let search = Search::default();
    for start in one_of_each() {
        let mut after = start.moves().into_iter().map(|mv| start.play(&mv).unwrap());
        let start = after.find(|position| position.winner().is_none()).unwrap();
        let mut session = Session::new(&start, &search).unwrap();
        assert!(session.play("no move").is_err() && !session.undo().unwrap());
        for _ in 0..2 {
            let hint = session.hint().unwrap();
            assert_eq!(session.play(&hint.mv).unwrap().mv, hint.mv);
            while session.reply().is_ok() {}
            assert_eq!(session.position().winner(), Some(start.solve(&search).unwrap().winner));
            assert!(session.undo().unwrap());
            assert_eq!(session.position().to_string(), start.to_string());
        }
    }
}

#[test]
fn errors_can_be_told_apart() {
    let error = pspace::read("qbf", "BW\nWB").unwrap_err();
    assert!(matches!(error, Error::OtherGame { reads_as: "paintbucket", .. }));
    assert!(matches!(error.root(), Error::Parse(_)) && error.line() == Some(1));

    let board = &one_of_each()[0];
    let error = board.solve(&Search::default().budget(Budget::new().max_nodes(1))).unwrap_err();
    assert!(error.is_budget() && matches!(error, Error::Unsolved(u) if u.work.nodes > 0));
    assert!(matches!(board.verify("no proof"), Err(Error::Rejected(_))));

    let catalog = Catalog::standard();
    let reducer = catalog.reducer("qbf", "atropos").unwrap();
    for (error, part) in [
        (pspace::read("chess", "").unwrap_err(), "no game `chess`, only paintbucket"),
        (board.reduce("qbf").unwrap_err(), "no reduction from paintbucket to qbf"),
        (reducer.reduce(board, &Default::default()).unwrap_err(), "expected qbf"),
        (catalog.generate("rex", &[]).unwrap_err(), "`size` is needed"),
        (catalog.generate("rex", &[("size", "big")]).unwrap_err(), "such as 7x9"),
        (catalog.generate("rex", &[("side", "3")]).unwrap_err(), "no parameter `side`"),
    ] {
        assert!(matches!(&error, Error::Usage(message) if message.contains(part)), "{error}");
    }
}

/// A session of each game, and of each reduction from a formula.
fn sessions() -> Vec<Session> {
    let (search, formula) = (Search::default().memory(1).unwrap(), pspace::read("qbf", FORMULA));
    let reduced = ["atropos", "paintbucket", "avoider-enforcer", "flag-coloring"]
        .map(|to| Session::of_reduction(&formula.as_ref().unwrap().reduce(to).unwrap(), &search));
    let flag = pspace::read("flag-coloring", "RGG\nBRY").unwrap();
    let plain = one_of_each().into_iter().chain([flag]).map(|start| Session::new(&start, &search));
    plain.chain(reduced).map(Result::unwrap).collect()
}

#[test]
fn the_spots_of_a_picture_make_the_legal_moves() {
    for mut session in sessions() {
        while session.position().to_move().is_some() {
            let picture = session.draw(&[]).unwrap();
            let at_spots = picture.spots().iter().flat_map(|spot| session.moves_at(&spot.name));
            let clicked = BTreeSet::from_iter(at_spots.map(|it| it.mv));
            let legal = BTreeSet::from_iter(session.position().moves());
            // The figure of G_K shows only some of each cluster's twins.
            let is_twin = |mv: &String| mv.starts_with(['t', 'w']);
            assert!(!clicked.is_empty() && clicked.is_subset(&legal), "{session:?}");
            assert!(legal.difference(&clicked).all(is_twin), "{session:?}");
            session.reply().unwrap();
            session.skip_forced().unwrap();
        }
    }
}

#[test]
fn the_parts_of_a_formula_have_gadgets_and_follow_the_play() {
    let reduced = Vec::from_iter(sessions().into_iter().filter(|it| !it.parts().is_empty()));
    assert_eq!(reduced.len(), 4);
    for mut session in reduced {
        let (picture, mut seen) = (session.draw(&[]).unwrap(), BTreeSet::new());
        for part in session.parts() {
            let is_own =
                |name: &String| picture.spot_of(name).is_some() && seen.insert(name.clone());
            assert!(!part.spots.is_empty() && part.spots.iter().all(is_own), "{part:?}");
        }
        for meaning in ["x1 is set to false", "x2 is set to false"] {
            session.skip_forced().unwrap();
            let mut choices = session.choices().into_iter();
            let choice = choices.find(|step| step.meaning.as_deref() == Some(meaning)).unwrap();
            session.play(&choice.mv).unwrap();
        }
        let values = |it: &Session| Vec::from_iter(it.parts().iter().map(|part| part.value));
        let (yes, no) = (Some(true), Some(false));
        assert_eq!(values(&session), [no, no, None, None, yes, no, None, None]);
        session.undo().unwrap();
        assert_eq!(values(&session), [no, None, None, None, yes, None, None, None]);
    }
}

#[test]
fn only_boards_in_rows_are_painted() {
    let [grid, sets, formula, atropos, flag] = one_of_each().try_into().unwrap();
    let erased = pspace::read("atropos", atropos.painted("3,1", '.').unwrap()).unwrap();
    assert_eq!(erased.moves().len(), 3 * 6);
    assert_eq!(flag.painted("1,0", 'R').unwrap(), "BWB\nRBW\n");
    assert!(grid.painted("3,0", 'B').is_err());
    assert!(sets.painted("0,0", 'B').is_err() && formula.painted("0,0", 'B').is_err());
}

#[test]
fn stored_answers_keep_the_names_of_a_later_position() {
    let (folder, search) = (tempfile::tempdir().unwrap(), Search::default());
    for start in one_of_each() {
        let position = start.play(&start.moves()[1]).unwrap();
        let told = |options: &SolveOptions| {
            let found = position.solve_with(options, &search).unwrap();
            ((found.winner, found.to_move, found.moves), found.certificate)
        };
        let [mut plain, mut journal] = [SolveOptions::default(), SolveOptions::default()];
        journal.journal = Some(folder.path().join(start.game()));
        assert_eq!(told(&journal).0, told(&plain).0);
        plain.all_moves = true;
        let (expected, _) = told(&plain);
        plain.certificate = true;
        let (found, proof) = told(&plain);
        assert_eq!(position.verify(proof.unwrap().as_str()).unwrap(), expected.0);
        assert_eq!(found, expected);
    }
}
