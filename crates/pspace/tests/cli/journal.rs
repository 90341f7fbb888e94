//! Runs that are killed, run out of disk, or are shared out as tasks.

use std::{fs, process::Stdio, thread, time::Duration};

use crate::support::Sandbox;

const CENSUS: &str = "census paintbucket --grids 3x4 --threads 3";
const SOLVE: &str = "solve paintbucket board --task-nodes 150 --threads 1 --json";

fn with_board() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("generate checkerboard 6x8 -o board", "").ok();
    sandbox
}

fn size(sandbox: &Sandbox, name: &str) -> u64 {
    fs::metadata(sandbox.path(name)).map_or(0, |file| file.len())
}

/// Starts `command` again and again, and kills it as its journal passes seeded sizes below `end`.
fn kill_repeatedly(sandbox: &Sandbox, command: &str, end: u64, seed: u64) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut sizes: Vec<_> = (0..6).map(|_| rng.u64(..end / 2)).collect();
    sizes.sort_unstable();
    let mut cut_short = 0;
    for limit in sizes {
        let mut command = sandbox.command(&format!("{command} --journal j"));
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while size(sandbox, "j") <= limit && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_micros(100));
        }
        child.kill().unwrap();
        cut_short += u32::from(!child.wait().unwrap().success());
    }
    assert!(cut_short > 0, "every run ended before it was killed");
}

#[test]
fn a_killed_census_loses_and_doubles_no_row() {
    let (sandbox, census) = (Sandbox::new(), "census paintbucket --grids 3x5 --threads 3");
    let expected = sandbox.run(&format!("{census} --journal whole"), "").ok();
    assert_eq!(expected.lines().count(), 1 + (1 << 15));
    kill_repeatedly(&sandbox, census, size(&sandbox, "whole"), 1);
    assert!(sandbox.run(&format!("{census} --journal j"), "").ok() == expected);
    assert_eq!(sandbox.read("j").lines().count(), expected.lines().count());
}

#[test]
fn a_killed_solve_gives_the_same_answer_and_repeats_no_task() {
    let sandbox = with_board();
    let expected = sandbox.run(&format!("{SOLVE} --journal whole"), "").json();
    assert_eq!(expected["winner"], "black");
    kill_repeatedly(&sandbox, SOLVE, size(&sandbox, "whole"), 2);
    let resumed = sandbox.run(&format!("{SOLVE} --journal j"), "").json();
    assert_eq!((&resumed["winner"], &resumed["move"]), (&expected["winner"], &expected["move"]));

    let task = |line: &str| line.parse::<serde_json::Value>().unwrap()["task"].to_string();
    let tasks: std::collections::HashSet<_> = sandbox.read("j").lines().skip(1).map(task).collect();
    assert_eq!(resumed["journal"]["tasks"], tasks.len());
    assert_eq!(sandbox.run(&format!("{SOLVE} --journal j"), "").json()["nodes"], 0);
}

/// A limit on the size of files fails a write halfway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_and_the_run_goes_on_later() {
    for (command, answer) in
        [(CENSUS, "\nWWWW/WWWW/WWWW,white,white,,4095\n"), (SOLVE, "\"winner\":\"black\"")]
    {
        let (sandbox, command) = (with_board(), format!("{command} --journal j"));
        let output = std::process::Command::new("sh")
            .args([
                "-c",
                "trap '' XFSZ; ulimit -f 2; exec \"$@\"",
                "sh",
                env!("CARGO_BIN_EXE_pspace"),
            ])
            .args(command.split(' '))
            .current_dir(sandbox.path(""))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stderr).unwrap().contains("cannot use the journal"));
        assert!(size(&sandbox, "j") >= 1024);
        assert!(sandbox.run(&command, "").ok().contains(answer));
    }
}

/// Does what a job scheduler would, and gives the output of the command on the finished journal.
fn run_as_tasks(sandbox: &Sandbox, command: &str) -> String {
    loop {
        let tasks = sandbox.run(&format!("{command} --journal j --tasks"), "").ok();
        if tasks.is_empty() {
            return sandbox.run(&format!("{command} --journal j"), "").ok();
        }
        let run = |task| sandbox.command(command).args(["--task", task]).output().unwrap().stdout;
        let results: Vec<_> = tasks.lines().take(3).flat_map(run).collect();
        assert!(!results.is_empty());
        sandbox.run("record j", results).ok();
    }
}

#[test]
fn tasks_give_the_answers_of_one_process() {
    let (sandbox, census) = (Sandbox::new(), format!("{CENSUS} --shards 5"));
    assert!(run_as_tasks(&sandbox, &census) == sandbox.run(CENSUS, "").ok());
}

#[test]
fn a_budget_keeps_the_journal_and_another_input_is_refused() {
    let sandbox = with_board();
    let run = |arguments: &str| sandbox.run(arguments, "");
    run("solve paintbucket board --journal j --task-nodes 40 --max-nodes 200")
        .fails(3, &["budget"]);
    let journal = sandbox.read("j");
    assert!(journal.lines().count() > 2);

    run("solve paintbucket board --journal j --first white").fails(2, &["j: ", "another input"]);
    run("census paintbucket board --journal j").fails(2, &["another input"]);
    sandbox.write("notes", "BW\n");
    run("solve paintbucket board --journal notes").fails(2, &["not a journal"]);
    sandbox
        .run("record j", journal.lines().nth(1).unwrap())
        .fails(2, &["j: ", "a single position"]);
    assert_eq!(sandbox.read("j"), journal);
}
