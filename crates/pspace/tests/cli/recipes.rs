//! The manual's recipes for clusters, run from its own text.

use std::{env, fs, os::unix::fs::PermissionsExt, path::Path, process::Command};

use crate::{share::Cluster, support::Sandbox};

/// Runs each job of the array in turn. The one that `FAILING` names ends after part of a line.
const SBATCH: &str = r#"#!/bin/sh
output=/dev/null
for word; do
    case $word in --array=1-*) last=${word#*1-} ;; --output=*) output=${word#*=} ;; esac
done
[ "$last" -ge 1 ] || exit 1
echo "$last" >> submitted
status=0
for id in $(seq "$last"); do
    job=$word
    [ "$id" != "$FAILING" ] || job="pspace() { printf '{\"inp'; return 1; }; $word"
    SLURM_ARRAY_TASK_ID=$id sh -c "$job" > "$(echo "$output" | sed "s/%a/$id/")" || status=$?
done
exit $status
"#;

/// Runs the recipe under `heading` with one more variable, and gives its output if it succeeds.
fn recipe(sandbox: &Sandbox, heading: &str, (name, value): (&str, &str)) -> Option<String> {
    let manual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/guides/clusters.md");
    let manual = fs::read_to_string(manual).unwrap();
    let (_, section) = manual.split_once(&format!("### {heading}\n")).unwrap();
    let script = section.split("```").nth(1).unwrap().strip_prefix("sh").unwrap();
    let sbatch = sandbox.write("sbatch", SBATCH).path("sbatch");
    fs::set_permissions(sbatch, fs::Permissions::from_mode(0o755)).unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_pspace")).parent().unwrap().display();
    let path = format!("{}:{programs}:{}", sandbox.path("").display(), env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).current_dir(sandbox.path("")).env("PATH", path).env(name, value);
    let output = shell.output().unwrap();
    output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
}

#[track_caller]
fn assert_table_is_right(sandbox: &Sandbox) {
    assert_eq!(sandbox.read("graphs.csv"), sandbox.run("census paintbucket graphs.g6", "").ok());
}

#[test]
fn slurm_submits_only_what_is_left_of_a_census() {
    let sandbox = Sandbox::new();
    sandbox.write("graphs.g6", "A_\nCF\nCU\nBW\nC]\n");
    assert_eq!(recipe(&sandbox, "A census with Slurm", ("FAILING", "2")), None);
    assert!(!sandbox.path("graphs.csv").exists());
    for _ in 0..2 {
        recipe(&sandbox, "A census with Slurm", ("FAILING", "")).unwrap();
        assert_table_is_right(&sandbox);
    }
    assert_eq!(sandbox.read("submitted"), "5\n1\n");
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_runs_a_census() {
    let sandbox = Sandbox::new();
    sandbox.write("graphs.g6", "A_\nCF\nCU\nC]\n");
    recipe(&sandbox, "A census with GNU parallel", ("FAILING", "")).unwrap();
    assert_table_is_right(&sandbox);
    assert_eq!(sandbox.read("results").lines().count(), 4);
}

#[test]
#[ignore = "needs GNU parallel and redis-server"]
fn both_schedulers_run_a_solve() {
    let cluster = Cluster::new();
    cluster.sandbox.run("generate checkerboard 7x7 -o board.txt", "").ok();
    for heading in ["A solve with GNU parallel", "A solve with Slurm"] {
        let answer = recipe(&cluster.sandbox, heading, ("SERVER", &cluster.url())).unwrap();
        assert!(answer.starts_with("Winner: black"), "{answer}");
    }
}
