//! Journals that were cut short, shuffled, mixed up or made by an earlier release.

use std::{
    fs, io,
    path::PathBuf,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use census::{Census, Error, Format, Instance, Shard, Split};
use solver_engine::{Budget, Outcome, Player, Solver, Table};
use tempfile::TempDir;

use crate::support::{GRAPHS, both_ways, checkerboard, csv, graph_census, table};

pub(crate) const CENSUS_V1: &str = include_str!("../fixtures/census-v1.journal");
pub(crate) const SOLVE_V1: &str = include_str!("../fixtures/solve-v1.journal");

pub(crate) fn file(contents: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    fs::write(&path, contents).unwrap();
    (folder, path)
}

fn small(census: Census) -> Census {
    census.table(&Table::with_mib(1).unwrap())
}

#[test]
fn version_1_journals_still_read() {
    let (_folder, path) = file(CENSUS_V1);
    let (text, summary) = csv(&graph_census().journal(&path), GRAPHS);
    assert_eq!((text, summary.resumed), (csv(&graph_census(), GRAPHS).0, 5));

    let ((_folder, path), game) = (file(SOLVE_V1), checkerboard(3, 3));
    let split = Split::new(Solver::plain(&game)).journal(path).unwrap();
    assert_eq!(split.solution().unwrap().outcome, Outcome::Win(Player::Second));
}

#[test]
fn a_census_goes_on_from_a_journal_cut_at_any_byte() {
    let (expected, _) = csv(&graph_census(), GRAPHS);
    let (_folder, path) = file("");
    for length in (0..CENSUS_V1.len()).step_by(7) {
        let kept = &CENSUS_V1[..length];
        fs::write(&path, kept).unwrap();
        let (text, summary) = csv(&small(graph_census()).journal(&path).threads(2), GRAPHS);
        assert_eq!(text, expected);
        assert_eq!(summary.resumed as usize, kept.matches('\n').count().saturating_sub(1));
        assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 6);
    }
}

#[test]
fn a_solve_goes_on_from_a_journal_cut_at_any_byte() {
    let ((_folder, path), game) = (file(""), checkerboard(3, 3));
    for length in (0..SOLVE_V1.len()).step_by(23) {
        fs::write(&path, &SOLVE_V1[..length]).unwrap();
        let open = || Split::new(Solver::new(&game)).journal(&path).unwrap();
        let solution = open().solve(&Budget::new()).unwrap();
        assert_eq!(solution.outcome, Outcome::Win(Player::Second));
        assert_eq!(open().solution(), Some(solution));
    }
}

#[test]
fn shards_may_arrive_in_any_order_and_twice() {
    let (_folder, path) = file("");
    let census = graph_census().journal(&path);
    let unfinished = || {
        census.unfinished_shards(census::lines(GRAPHS.as_bytes()), 3.try_into().unwrap()).unwrap()
    };
    assert_eq!(unfinished().len(), 3);
    for number in [3, 1, 3] {
        let worker = graph_census().shard(Shard::new(number, 3).unwrap());
        let send = |rows: &[census::Row]| {
            let lines: String = rows.iter().map(census::Row::result_line).collect();
            assert_eq!(census::record(&path, lines.as_bytes()).unwrap(), rows.len() as u64);
            Ok(())
        };
        worker.run(census::lines(GRAPHS.as_bytes()), both_ways, send).unwrap();
    }
    assert_eq!(unfinished(), [Shard::new(2, 3).unwrap()]);
    let (text, summary) = csv(&census, GRAPHS);
    assert_eq!((text, summary.resumed), (csv(&graph_census(), GRAPHS).0, 3));
    assert_eq!(unfinished(), []);
}

#[test]
fn another_input_is_refused_before_anything_is_written() {
    // The first row is missing, so a run that did not look ahead would add to the journal.
    let gappy: String = CENSUS_V1.split_inclusive('\n').filter(|l| !l.contains("A_")).collect();
    let (_folder, path) = file(&gappy);
    for (census, input, cause) in [
        (graph_census(), "A_\nCF\nCU\nBw\nCU\n", "instance 4 is `C]`, not `CU`"),
        (graph_census(), "A_\nCF\n", "more instances"),
        (graph_census().settings("other"), GRAPHS, "other settings"),
    ] {
        let (text, result) = table(&census.journal(&path), Format::Csv, input);
        assert!(text.is_empty() && result.unwrap_err().to_string().contains(cause));
        assert_eq!(fs::read_to_string(&path).unwrap(), gappy);
    }
    for journal in [CENSUS_V1, SOLVE_V1] {
        let ((_folder, path), game) = (file(journal), checkerboard(3, 4));
        assert!(matches!(Split::new(Solver::new(&game)).journal(&path), Err(Error::OtherInput(_))));
        let foreign =
            journal.lines().nth(1).unwrap().replace("\"input\":\"", "\"input\":\"0\",\"x\":\"");
        match census::record(&path, foreign.as_bytes()) {
            Err(Error::BadResult(_)) => assert_eq!(journal, CENSUS_V1),
            Err(Error::OtherInput(_)) => assert_eq!(journal, SOLVE_V1),
            other => panic!("{other:?}"),
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), journal);
    }
}

#[test]
fn changed_content_is_noticed() {
    let (_folder, path) = file("");
    let run = |content: &[u8]| {
        let instance = Instance::new("board.txt", ()).with_content(content);
        Census::new([""; 0]).journal(&path).run([Ok(instance)], |_, _| Ok(()), |_| Ok(()))
    };
    run(b"BW").unwrap();
    assert_eq!(run(b"BW").unwrap().resumed, 1);
    assert!(run(b"WB").unwrap_err().to_string().contains("`board.txt` has changed"));
}

#[test]
fn mending_an_instance_that_had_an_error_costs_only_its_row() {
    let (_folder, path) = file("");
    let run = |census: Census, second: &'static str| {
        let files = [("a", "CF"), ("b", second), ("c", "CU")];
        let files =
            files.map(|(name, text)| Ok(Instance::new(name, text).with_content(text.as_bytes())));
        let summary = census.journal(&path).run(files, both_ways, |_| Ok(())).unwrap();
        (summary.resumed, summary.bad)
    };
    assert_eq!(run(graph_census(), "Bw"), (0, 1));
    assert_eq!(run(graph_census(), "Bw"), (3, 1));
    assert_eq!(run(graph_census().retry(), "Bw"), (2, 1));
    assert_eq!(run(graph_census(), "A_"), (2, 0));
    assert_eq!(run(graph_census(), "A_"), (3, 0));

    // A line of a stream is its own name, so mending it changes that too.
    let ((_folder, path), mended) = (file(CENSUS_V1), GRAPHS.replace("Bw", "BW"));
    let (text, summary) = csv(&graph_census().journal(&path), &mended);
    assert_eq!((text, summary.resumed), (csv(&graph_census(), &mended).0, 4));
}

#[test]
fn an_editor_may_save_a_journal_with_a_bom_and_crlf() {
    let (_folder, path) = file(format!("\u{feff}{}\r\n", CENSUS_V1.replace('\n', "\r\n")));
    assert_eq!(csv(&graph_census().journal(&path), GRAPHS).1.resumed, 5);
}

#[test]
fn an_output_that_blocks_and_then_closes_loses_no_row() {
    let (_folder, path) = file("");
    let rows = || fs::read_to_string(&path).unwrap().lines().count() - 1;
    let (send, instances) = mpsc::channel();
    let instance = || Ok(Instance::new("", ()));
    send.send(instance()).unwrap();
    let mut send = Some(send);
    let sink = |_: &[census::Row]| {
        let (send, started) = (send.take().unwrap(), Instant::now());
        (0..9).for_each(|_| send.send(instance()).unwrap());
        // Windows lets nobody else read a locked file.
        while cfg!(unix) && rows() < 10 {
            assert!(started.elapsed().as_secs() < 60, "the rows wait for the output");
            thread::sleep(Duration::from_millis(1));
        }
        Err(io::ErrorKind::BrokenPipe.into())
    };
    let result = Census::new([""; 0]).journal(&path).run(instances, |_, _| Ok(()), sink);
    assert!(matches!(result, Err(Error::Output(_))));
}

#[test]
fn a_row_that_finishes_after_the_output_closed_is_kept() {
    let (_folder, path) = file("");
    let job = |&is_late: &bool, trial: &mut census::Trial<'_>| {
        while is_late && trial.budget().start().spend(0).is_ok() {
            thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    };
    let (started, has_started) = mpsc::channel();
    let instances = [false, true].map(|is_late| Ok(Instance::new("", is_late)));
    let result = Census::new([""; 0]).journal(&path).run(
        instances,
        |is_late, trial| {
            started.send(()).unwrap();
            job(is_late, trial)
        },
        |_| {
            has_started.iter().nth(1);
            Err(io::ErrorKind::BrokenPipe.into())
        },
    );
    assert!(matches!(result, Err(Error::Output(_))));
    assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 3);
}

#[test]
fn files_that_cannot_be_used_are_left_alone() {
    for (contents, cause) in [
        ("my thesis".to_owned(), "not a journal"),
        ("instance,winner\n".to_owned(), "not a journal"),
        (CENSUS_V1.replace("\"version\":1", "\"version\":2"), "version 2"),
        (CENSUS_V1.replace("\"index\":1,", "\0\0"), "damaged: line 3"),
    ] {
        let (_folder, path) = file(&contents);
        let error = table(&graph_census().journal(&path), Format::Csv, GRAPHS).1.unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), contents);
    }
}

#[test]
fn one_run_at_a_time() {
    let ((_folder, path), game) = (file(""), checkerboard(3, 3));
    let _first = Split::new(Solver::new(&game)).journal(&path).unwrap();
    assert!(matches!(Split::new(Solver::new(&game)).journal(&path), Err(Error::JournalInUse)));
}

#[test]
fn rows_over_budget_stand_until_retried() {
    let (_folder, path) = file("");
    let census = graph_census().journal(&path);
    assert_eq!(csv(&census.clone().budget(Budget::new().max_nodes(0)), GRAPHS).1.over_budget, 4);
    assert_eq!(csv(&census, GRAPHS).1.over_budget, 4);
    let (expected, _) = csv(&graph_census(), GRAPHS);
    assert_eq!(csv(&census.clone().retry(), GRAPHS).0, expected);
    assert_eq!(csv(&census, GRAPHS).0, expected);
}
