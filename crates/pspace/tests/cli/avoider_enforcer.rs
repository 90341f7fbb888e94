use crate::support::{Sandbox, pspace};

const PATH: &str = "cells: a b c d\na b\nb c\n";
/// ∀x∃y (x ∨ y)(¬x ∨ ¬y), which is true, and ∀x∃y (x ∨ y)(x ∨ ¬y), which is false.
const TRUE: &str = "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0\n";
const FALSE: &str = "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n1 -2 0\n";

fn winner(game: &str, options: &str, file: &str) -> String {
    let answer = pspace(&format!("solve {game} - --json {options}"), file).json();
    answer["winner"].as_str().unwrap().to_owned()
}

#[test]
fn generated_games_have_their_known_winners() {
    for (family, winners) in [
        ("triangles 5", ["enforcer", "enforcer"]),
        ("progressions 10 --terms 4", ["avoider", "avoider"]),
        ("lines 3", ["enforcer", "avoider"]),
        ("reverse-hex 4", ["avoider", "enforcer"]),
        ("hypergraph 3 2 --seed 1", ["avoider", "avoider"]),
    ] {
        let game = pspace(&format!("generate {family}"), "").ok();
        let found = ["", "--first Enforcer"].map(|first| winner("avoider-enforcer", first, &game));
        assert_eq!(found, winners, "{family}");
    }
    pspace("generate triangles 100000", "").fails(2, &["too many cells"]);
}

#[test]
fn each_format_is_read_by_extension_or_by_name() {
    let sandbox = Sandbox::new();
    // Without the cell that is in no set, the avoider would be last and lose.
    sandbox.write("a.hgr", "2 4\n1 2\n2 3\n").write("b.HGR", "p hs 4 2\n1 2\n2 3\n");
    sandbox.write("c.txt", "2 4\n1 2\n2 3\n").write("d.txt", "1 2\n2 3\n");
    for (file, winner) in [
        ("a.hgr", "avoider"),
        ("b.HGR", "avoider"),
        ("c.txt --format hmetis", "avoider"),
        ("d.txt --format sets", "enforcer"),
    ] {
        let answer = sandbox.run(&format!("solve avoider-enforcer --json {file}"), "").json();
        assert_eq!(answer["winner"], winner, "{file}");
    }
    sandbox
        .run("solve avoider-enforcer d.txt", "")
        .fails(2, &["d.txt", "`cells:`", "--format sets"]);
    sandbox.run("solve avoider-enforcer a.hgr --format pace", "").fails(2, &["line 1", "PACE"]);
    pspace("solve avoider-enforcer -", "cells: a\na b").fails(2, &["line 2", "`b`"]);
}

#[test]
fn a_reduced_game_has_the_same_winner() {
    for (first, expected) in [("avoider", "black"), ("enforcer", "white")] {
        let run = pspace(&format!("reduce avoider-enforcer paintbucket - --first {first}"), PATH);
        assert_eq!(run.err.contains("Remark 2.3"), first == "enforcer", "{}", run.err);
        assert_eq!(winner("paintbucket", "", &run.ok()), expected);
    }
}

#[test]
fn a_small_k_is_built_with_a_warning_and_a_huge_one_is_refused() {
    let reduce =
        |options| pspace(&format!("reduce avoider-enforcer paintbucket - {options}"), PATH);
    assert!(!reduce("--twins 6").err.contains("guaranteed"));
    let run = reduce("--twins 4");
    assert!(run.err.contains("nothing is guaranteed") && run.ok().contains("t2_4"));
    reduce("--twins 100000").fails(2, &["edges: 20000700013"]);
    reduce("--k 4").fails(2, &["--twins"]);
}

#[test]
fn a_reduced_formula_has_the_same_winner() {
    for (formula, winners) in [(TRUE, ["avoider", "black"]), (FALSE, ["enforcer", "white"])] {
        for (game, options, expected) in [
            ("avoider-enforcer", "", winners[0]),
            ("avoider-enforcer", "--six-uniform", winners[0]),
            ("paintbucket", "", winners[1]),
        ] {
            let reduced = pspace(&format!("reduce qbf {game} - {options}"), formula).ok();
            assert_eq!(winner(game, "", &reduced), expected);
        }
    }
}

#[test]
fn certificates_are_written_and_verified() {
    let sandbox = Sandbox::new();
    sandbox.run("generate triangles 5 -o game", "").ok();
    sandbox.run("reduce avoider-enforcer paintbucket - -o graph", "cells: a b\na b").ok();
    for (instance, winner) in
        [("avoider-enforcer game", "enforcer"), ("paintbucket graph", "black")]
    {
        sandbox.run(&format!("solve {instance} --certificate proof"), "").ok();
        assert!(sandbox.run(&format!("verify {instance} proof"), "").ok().contains(winner));
    }
    assert_eq!(sandbox.run("verify avoider-enforcer game proof", "").status, 1);
}

#[test]
fn a_whole_game_is_played() {
    let sandbox = Sandbox::new();
    let out = sandbox.write("game", PATH).run("play avoider-enforcer game", "z\nb\nd\na\nc\n").ok();
    assert!(
        out.contains("`z` is not a legal move") && out.contains("left to avoid: {a} {c}"),
        "{out}"
    );
    assert!(out.ends_with("Winner: enforcer\n"), "{out}");
}

#[test]
fn a_shenanigan_is_named_and_punished() {
    let sandbox = Sandbox::new();
    let out = sandbox
        .write("game", PATH)
        .run("play avoider-enforcer game --as paintbucket", "d\ns\n")
        .ok();
    for part in
        ["black plays u4: the avoider claims d", "black plays s: a shenanigan", "Winner: white"]
    {
        assert!(out.contains(part), "{out}");
    }
}

#[test]
fn a_formula_is_played_on_its_graph() {
    let sandbox = Sandbox::new();
    sandbox.write("f.qdimacs", TRUE);
    let out = sandbox.run("play qbf f.qdimacs --as paintbucket --side white", "-1\n").ok();
    for part in [
        "white plays v5: x1 is set to false",
        "black plays u10: x2 is set to true",
        "Winner: black",
    ] {
        assert!(out.contains(part), "{out}");
    }
}

#[test]
fn names_stay_text_in_pictures() {
    let sandbox = Sandbox::new();
    for options in ["--all-moves", "--line", "--as paintbucket"] {
        sandbox
            .run(&format!("render avoider-enforcer - -o a.svg {options}"), "cells: <b>&\"x y\ny")
            .ok();
        let svg = sandbox.read("a.svg");
        assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"), "{options}");
    }
}

#[test]
fn bare_sets_that_share_no_cell_get_no_warning() {
    let run = pspace("solve avoider-enforcer - --format sets", "1 2\n3 4\n");
    assert_eq!((run.status, run.err.as_str()), (0, ""));
}

/// After a departure from the proof, the hint comes from a search of the target.
#[test]
#[cfg(target_os = "linux")]
fn a_search_within_a_reduction_keeps_to_the_options() {
    let sandbox = Sandbox::new();
    sandbox.write("f", TRUE).write("typed", "x2\nhint\n");
    // The limit leaves no room for a table of the default size.
    let play = "ulimit -v 200000; pspace play qbf f --as avoider-enforcer --side both --threads 1";
    let out = |options: &str| sandbox.shell(&format!("{play} {options} < typed")).ok();
    assert!(out("--memory 1").contains("Hint: "));
    assert!(out("--memory 1 --max-nodes 0").contains("Hint: "));
}
