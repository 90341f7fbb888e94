//! Results from elsewhere that do not belong in a journal, and journals that already hold some.

use std::{fs, path::Path};

use census::{Error, Instance, Row, Shard, Split};
use solver_engine::{Budget, Outcome, Player, Solver};

use crate::{
    journal::{CENSUS_V1, SOLVE_V1, file},
    support::{GRAPHS, both_ways, checkerboard, csv, graph_census},
};

/// Longer than [`GRAPHS`], and with the same first line.
const OTHERS: &str = "A_\nCU\nCF\nBW\nDQc\nCF\n";

fn results(input: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let sink = |rows: &[Row]| {
        lines.extend(rows.iter().map(Row::result_line));
        Ok(())
    };
    graph_census().run(census::lines(input.as_bytes()), both_ways, sink).unwrap();
    lines
}

fn tasks(path: &Path, input: &str) -> Vec<Shard> {
    let census = graph_census().journal(path);
    census.unfinished_shards(census::lines(input.as_bytes()), 5.try_into().unwrap()).unwrap()
}

#[track_caller]
fn assert_refused(path: &Path, results: &str, cause: &str) {
    let before = fs::read(path).unwrap();
    let error = census::record(path, results.as_bytes()).unwrap_err();
    assert!(matches!(error, Error::BadResult(_)) && error.to_string().contains(cause), "{error}");
    assert_eq!(fs::read(path).unwrap(), before);
}

/// Checks the table of [`GRAPHS`], and gives the number of rows that came from the journal.
#[track_caller]
fn resumed(path: &Path) -> u64 {
    let (text, summary) = csv(&graph_census().journal(path), GRAPHS);
    assert_eq!(text, csv(&graph_census(), GRAPHS).0);
    summary.resumed
}

#[test]
fn a_row_of_another_input_is_refused() {
    let (_folder, path) = file("");
    tasks(&path, GRAPHS);
    let listed = fs::read(&path).unwrap();
    assert!(tasks(&path, GRAPHS).len() == 5 && fs::read(&path).unwrap() == listed);
    for stray in &results(OTHERS)[1..] {
        assert_refused(&path, stray, "another input");
    }
    assert_refused(&path, &results(OTHERS).concat(), "line 2");
    assert_refused(&path, &(results(GRAPHS).concat() + "{\"inp"), "line 6");
    assert_eq!(census::record(&path, results(GRAPHS).concat().as_bytes()).unwrap(), 5);
    assert_eq!(resumed(&path), 5);
}

#[test]
fn a_row_must_be_of_the_content_that_was_listed_last() {
    let (_folder, path) = file("");
    let files = |text: &'static str| [Ok(Instance::new("a", text).with_content(text.as_bytes()))];
    let list = |text| {
        graph_census().journal(&path).unfinished_shards(files(text), 1.try_into().unwrap()).unwrap()
    };
    let [bad, mended] = ["Bw", "CF"].map(|text| {
        let mut line = String::new();
        let sink = |rows: &[Row]| {
            line.extend(rows.iter().map(Row::result_line));
            Ok(())
        };
        graph_census().run(files(text), both_ways, sink).unwrap();
        line
    });
    list("Bw");
    assert_refused(&path, &mended, "another input");
    census::record(&path, bad.as_bytes()).unwrap();
    assert_eq!((list("Bw"), list("CF")), (vec![], vec![Shard::WHOLE]));
    census::record(&path, mended.as_bytes()).unwrap();
    assert_eq!(list("CF"), []);
}

#[test]
fn without_a_listing_a_stray_row_is_refused_or_costs_nothing() {
    let (others, (_folder, path)) = (results(OTHERS), file(CENSUS_V1));
    assert_refused(&path, &others[1], "another input");
    census::record(&path, others[5].as_bytes()).unwrap();
    assert_eq!(resumed(&path), 5);

    let (_folder, path) = file(CENSUS_V1.split_inclusive('\n').next().unwrap());
    census::record(&path, others.concat().as_bytes()).unwrap();
    assert_eq!(resumed(&path), 1);
}

#[test]
fn an_endless_input_is_listed_in_part() {
    let (_folder, path) = file("");
    let endless = std::iter::repeat_with(|| Ok(Instance::new("", ())));
    let shards = graph_census().journal(&path).unfinished_shards(endless, 2.try_into().unwrap());
    assert_eq!(shards.unwrap().len(), 2);
    assert_refused(&path, &results(GRAPHS)[0], "another input");
}

#[test]
fn a_contradiction_is_refused() {
    let (right, (_folder, path)) = (CENSUS_V1.lines().nth(1).unwrap(), file(CENSUS_V1));
    let wrong = right.replacen("black", "white", 1);
    assert_refused(&path, &wrong, "contradicts");
    assert_eq!(census::record(&path, right.as_bytes()).unwrap(), 1);

    let (_folder, path) = file(CENSUS_V1.split_inclusive('\n').next().unwrap());
    assert_refused(&path, &format!("{right}\n{wrong}\n"), "line 2");
}

#[test]
fn stray_rows_that_version_0_1_let_in_cost_only_themselves() {
    let (_folder, path) = file(CENSUS_V1.to_owned() + &results(OTHERS).concat());
    assert_eq!((resumed(&path), tasks(&path, GRAPHS)), (5, vec![]));

    let wrong = CENSUS_V1.lines().nth(1).unwrap().replacen("black", "white", 1);
    let (_folder, path) = file(format!("{CENSUS_V1}{wrong}\n"));
    assert_eq!((resumed(&path), resumed(&path), tasks(&path, GRAPHS)), (4, 4, vec![]));
}

#[test]
fn a_task_that_version_0_1_gave_two_winners_is_solved_again() {
    let wrong = SOLVE_V1.lines().last().unwrap().replace("white", "black");
    let ((_folder, path), game) = (file(format!("{SOLVE_V1}{wrong}\n")), checkerboard(3, 3));
    let open = || Split::new(Solver::plain(&game)).journal(&path).unwrap();
    assert_eq!(open().solution(), None);
    let solution = open().solve(&Budget::new()).unwrap();
    assert_eq!(
        (solution.outcome, open().solution()),
        (Outcome::Win(Player::Second), Some(solution))
    );
}
