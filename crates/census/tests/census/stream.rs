//! Order, bad instances, budgets and formats.

use std::{
    io,
    sync::{
        atomic::{AtomicU64, Ordering::SeqCst},
        mpsc,
    },
    thread,
    time::Duration,
};

use census::{Census, Error, Failure, Format, Instance, Row, RowWriter, Shard, Trial, Value};
use paintbucket_core::{Colour, Graph, Paintbucket};
use solver_engine::{Budget, Cancel, Notation, Solver};

use crate::support::{GRAPHS, checkerboard, csv, graph_census, table};

fn counting() -> impl Iterator<Item = io::Result<Instance<u64>>> + Send {
    (0..).map(|number: u64| Ok(Instance::new(number.to_string(), number)))
}

fn graph6(count: usize, has_edge: impl Fn(usize, usize) -> bool) -> String {
    let bits: Vec<_> = (1..count).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
    let six = |pairs: &[(usize, usize)]| -> usize {
        pairs.iter().enumerate().map(|(i, &(a, b))| usize::from(has_edge(a, b)) << (5 - i)).sum()
    };
    let size = if count < 63 { vec![count] } else { vec![63, 0, count >> 6, count & 63] };
    size.into_iter().chain(bits.chunks(6).map(six)).map(|six| char::from(six as u8 + 63)).collect()
}

#[test]
fn rows_agree_with_plain_search_on_any_number_of_threads() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut input, mut expected) = (String::new(), Vec::new());
    while expected.len() < 300 {
        let (count, edges) = (rng.usize(2..=10), rng.u128(..));
        let line = graph6(count, |a, b| (a + b) % 2 == 1 && edges >> (10 * a + b) & 1 == 1);
        let Ok(graph) = Graph::from_graph6(&line) else { continue };
        let [black, white] = [Paintbucket::BLACK, Paintbucket::WHITE].map(|first| {
            let game = Paintbucket::new(graph.clone()).with_first(first);
            game.outcome_name(Solver::plain(&game).solve().unwrap().outcome)
        });
        expected.push(format!("{line},{black},{white},,{}", expected.len()));
        input += &(line + "\n");
    }
    for threads in [1, 5] {
        let (text, _) = csv(&graph_census().threads(threads), &input);
        assert_eq!(text.lines().skip(1).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn graph6_is_read_column_by_column_with_vertex_0_black() {
    // The example of nauty's description of the format.
    let graph = Graph::from_graph6(">>graph6<<DQc\r\n").unwrap();
    let edges: Vec<_> = graph.edges().map(|(a, b)| (a.index(), b.index())).collect();
    assert_eq!(edges, [(0, 2), (0, 4), (1, 3), (3, 4)]);
    let black = graph.vertices().filter(|&vertex| graph.colour(vertex) == Some(Colour::Black));
    assert_eq!(black.map(|vertex| graph.name(vertex)).collect::<Vec<_>>(), ["0", "3"]);
    let path = Graph::from_graph6(&graph6(100, |a, b| a + 1 == b)).unwrap();
    assert_eq!((path.vertex_count(), path.edge_count()), (100, 99));
}

#[test]
fn bad_graph6_names_its_cause() {
    for (line, cause) in [
        ("Bw", "not bipartite"),
        ("B_", "disconnected"),
        ("?", "no vertex"),
        ("", "cut short"),
        ("~?", "cut short"),
        ("C", "take 1 characters, not 0"),
        ("~~~~~~~~", "68719476735 vertices"),
        ("A`", "a bit too many"),
        (":Fa@x^", "not bipartite"),
        ("Cé", "`é` is no character"),
    ] {
        let error = Graph::from_graph6(line).unwrap_err().to_string();
        assert!(error.contains(cause), "{line}: {error}");
    }
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..20_000 {
        let line: String = (0..rng.usize(..5)).map(|_| rng.char('='..='\u{80}')).collect();
        if let Ok(graph) = Graph::from_graph6(&line) {
            assert!(graph.edges().all(|(a, b)| graph.colour(a) != graph.colour(b)));
        }
    }
}

#[test]
fn lines_may_be_saved_in_any_way() {
    let clean = csv(&graph_census(), GRAPHS);
    let messy = "\u{feff}A_\r\n\r\n# trees\n  CF\t\rCU\nBw\n\nC]";
    assert_eq!(csv(&graph_census(), messy), clean);
    assert_eq!((clean.1.rows, clean.1.bad), (5, 1));

    let (text, summary) = csv(&graph_census(), &format!("{}\nA_\n", "~".repeat(3 << 20)));
    assert!(text.len() < 200 && text.contains("longer than 1 MiB"), "{text}");
    assert_eq!((summary.rows, summary.bad), (2, 1));
    assert_eq!(csv(&graph_census(), "").0, "instance,black_first,white_first,error,index\n");
}

#[test]
fn text_stays_text() {
    let input = "=HYPERLINK(\"x\",1)\n@\n";
    let (text, _) = csv(&graph_census(), input);
    assert!(text.contains("\n\"'=HYPERLINK(\"\"x\"\",1)\",,,"), "{text}");
    assert!(text.ends_with("\n@,black,black,,1\n"), "{text}");
    let (text, _) = table(&graph_census(), Format::JsonLines, input);
    let rows: Vec<serde_json::Value> = text.lines().map(|row| row.parse().unwrap()).collect();
    assert_eq!(rows[0]["instance"], "=HYPERLINK(\"x\",1)");
    assert!(rows[0]["black_first"].is_null() && rows[1]["error"].is_null());
}

#[test]
fn text_stays_text_where_cells_are_split_on_semicolons_or_tabs() {
    for (text, written) in [
        ("a;=1+1", "a;'=1+1"),
        ("a; +1;b;@c", "a;' +1;b;'@c"),
        ("a\t-1", "a\t'-1"),
        ("\t=1", "\t'=1"),
        ("a\n=1", "\"a\n'=1\""),
        ("a\r=1", "\"a\r'=1\""),
        ("a;\"=1", "\"a;'\"\"=1\""),
        ("=", "'="),
        ("a;b", "a;b"),
        ("n=3 k=inf", "n=3 k=inf"),
        ("boards/a-1+b.txt", "boards/a-1+b.txt"),
        ("E?@w", "E?@w"),
    ] {
        let (census, mut csv) = (Census::new([text]), Vec::new());
        let mut writer = RowWriter::new(&mut csv, Format::Csv, &census);
        let job = |_: &(), trial: &mut Trial<'_>| {
            trial.record(text);
            Err(text.into())
        };
        census.run([Ok(Instance::new(text, ()))], job, |rows| writer.write(rows)).unwrap();
        let expected = format!("instance,{written},error,index\n{written},{written},{written},0\n");
        assert_eq!(String::from_utf8(csv).unwrap(), expected);
    }
}

#[test]
fn shards_deal_out_the_rows() {
    let (whole, _) = csv(&graph_census(), GRAPHS);
    let (part, _) = csv(&graph_census().shard("2/3".parse().unwrap()), GRAPHS);
    let expected: Vec<_> = whole.lines().skip(2).step_by(3).collect();
    assert_eq!(part.lines().skip(1).collect::<Vec<_>>(), expected);
    for bad in ["0/3", "4/3", "3", "1/0", "a/b"] {
        assert!(matches!(bad.parse::<Shard>(), Err(Error::BadShard(_))));
    }
}

#[test]
fn the_budget_is_for_each_instance() {
    let sizes = [3, 9, 4].map(|size| Ok(Instance::new(size.to_string(), size)));
    let mut rows = Vec::new();
    let summary = Census::new(["winner"]).budget(Budget::new().max_nodes(2000)).run(
        sizes,
        |&size, trial| trial.record_winner(&checkerboard(size, size)),
        |batch| {
            rows.extend_from_slice(batch);
            Ok(())
        },
    );
    assert_eq!(summary.unwrap().over_budget, 1);
    let winners: Vec<_> = rows.iter().map(|row| row.value(0).cloned()).collect();
    assert_eq!(winners, [Some("white".into()), None, Some("black".into())]);
    assert!(rows[1].is_over_budget());
}

#[test]
fn a_slow_instance_holds_up_a_bounded_number_of_rows() {
    let (started, mut next) = (AtomicU64::new(0), 0);
    let result = Census::new(["number"]).threads(3).run(
        counting(),
        |&number, trial| {
            started.fetch_add(1, SeqCst);
            let mut seen = 0;
            while number == 0 && std::mem::replace(&mut seen, started.load(SeqCst)) != seen {
                assert!(seen < 40_000);
                thread::sleep(Duration::from_millis(100));
            }
            trial.record(number);
            Ok(())
        },
        |rows| {
            for row in rows {
                assert_eq!((row.index(), row.value(0)), (next, Some(&Value::Number(next))));
                next += 1;
            }
            if next < 50_000 { Ok(()) } else { Err(io::ErrorKind::BrokenPipe.into()) }
        },
    );
    assert!(matches!(result, Err(Error::Output(_))));
}

#[test]
fn a_row_comes_out_before_the_next_instance_comes_in() {
    let (send, receive) = mpsc::channel();
    let instance = |number| Ok(Instance::new("", number));
    send.send(instance(0)).unwrap();
    let mut send = Some(send);
    let summary = Census::new(["number"]).threads(2).run(
        receive,
        |&number: &u64, trial| {
            trial.record(number);
            Ok(())
        },
        |rows| {
            match rows.last().map(census::Row::index) {
                Some(index @ ..3) => send.as_ref().unwrap().send(instance(index + 1)).unwrap(),
                _ => send = None,
            }
            Ok(())
        },
    );
    assert_eq!(summary.unwrap().rows, 4);
}

#[test]
fn cancelling_ends_the_census_and_gives_no_row() {
    let cancel = Cancel::new();
    let result =
        Census::new(["winner"]).threads(2).budget(Budget::new().cancelled_by(&cancel)).run(
            counting(),
            |_, trial| {
                cancel.cancel();
                trial.record_winner(&checkerboard(12, 12))
            },
            |_| panic!("no instance was solved"),
        );
    assert!(matches!(result, Err(Error::Engine(solver_engine::Error::Cancelled))));
}

#[test]
fn the_last_search_is_asked_again_with_the_idle_cores() {
    let result = Census::new(["attempts"]).threads(2).run(
        counting().take(1),
        |_, trial| {
            let (game, mut attempts) = (checkerboard(12, 12), 0);
            trial.ask(Solver::new(&game), |solver| {
                attempts += 1;
                if attempts == 1 { solver.solve().map(drop) } else { Ok(()) }
            })?;
            trial.record(attempts);
            Ok(())
        },
        |rows| {
            rows.iter().for_each(|row| assert_eq!(row.value(0), Some(&Value::Number(2))));
            Ok(())
        },
    );
    assert_eq!(result.unwrap().rows, 1);
}

/// The row of one instance, which has two threads to itself.
fn lone_row(budget: Budget, job: impl Fn(&mut Trial<'_>) -> Result<(), Failure> + Sync) -> Row {
    let (census, mut rows) = (Census::new(["winner"]).threads(2).budget(budget), Vec::new());
    let sink = |batch: &[Row]| {
        rows.extend_from_slice(batch);
        Ok(())
    };
    census.run(counting().take(1), |_, trial| job(trial), sink).unwrap();
    rows.remove(0)
}

#[test]
fn a_restart_has_only_what_is_left_of_the_budget() {
    let (game, timeout) = (checkerboard(12, 12), Duration::from_secs(2));
    let row = lone_row(Budget::new().timeout(timeout), |trial| {
        let mut attempts = 0;
        Ok(trial.ask(Solver::new(&game), |solver| {
            attempts += 1;
            assert_eq!(attempts, 1, "the time was up before the restart");
            let stopped = solver.solve().map(drop);
            thread::sleep(timeout);
            stopped
        })?)
    });
    assert_eq!(row.error(), Some("the time budget ran out"));

    let row = lone_row(Budget::new().max_nodes(150_000), |trial| trial.record_winner(&game));
    assert!(row.is_over_budget() && (150_000..160_000).contains(&row.nodes()), "{row:?}");
}

#[test]
fn a_question_that_cancels_itself_is_not_asked_again() {
    let row = lone_row(Budget::new(), |trial| {
        let (game, cancelled) = (checkerboard(2, 2), Err(solver_engine::Error::Cancelled));
        let mut answer = Some(cancelled);
        Ok(trial.ask(Solver::new(&game), |_| answer.take().unwrap())?)
    });
    assert_eq!(row.error(), Some("the search was cancelled"));
}

#[test]
fn a_failing_input_ends_the_census_after_its_rows() {
    let mut count = 0;
    let instances = counting().take(3).chain([Err(io::Error::other("gone"))]).chain(counting());
    let result = Census::new([""; 0]).threads(2).run(
        instances,
        |_, _| Ok(()),
        |rows| {
            count += rows.len();
            Ok(())
        },
    );
    assert!(matches!(result, Err(Error::Input(_))));
    assert_eq!(count, 3);
}
