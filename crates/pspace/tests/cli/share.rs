//! Shared searches. Most of these tests start a `redis-server` of their own, and are ignored unless
//! asked for: `cargo test -p pspace --test cli -- --ignored share recipes`.

use std::{
    net::TcpListener,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use serde_json::Value;

use crate::support::{Sandbox, pspace};

const PASSWORD: &str = "sesame-17";
/// Black wins this, in a few million nodes.
const SOLVE: &str = "solve paintbucket board --threads 1 --json";

/// A process that ends with the test, even one that fails.
struct Mortal(Child);

impl Drop for Mortal {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Mortal {
    fn answer(mut self) -> Value {
        let answer = serde_json::from_reader(self.0.stdout.take().unwrap()).unwrap();
        assert!(self.0.wait().unwrap().success());
        answer
    }
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

fn wait_until<T>(mut found: impl FnMut() -> Option<T>) -> T {
    let mut tries = (0..6000).inspect(|_| thread::sleep(Duration::from_millis(5)));
    tries.find_map(|_| found()).expect("it never happened")
}

pub(crate) struct Cluster {
    pub sandbox: Sandbox,
    port: u16,
    server: Option<Mortal>,
}

impl Cluster {
    pub(crate) fn new() -> Self {
        let mut cluster = Self { sandbox: Sandbox::new(), port: free_port(), server: None };
        cluster.sandbox.run("generate checkerboard 8x8 -o board", "").ok();
        cluster.restart_server();
        cluster
    }

    /// The new one is empty.
    fn restart_server(&mut self) {
        self.server = None;
        let mut server = Command::new("redis-server");
        server.args(["--bind", "127.0.0.1", "--save", "", "--requirepass", PASSWORD, "--port"]);
        server.arg(self.port.to_string()).current_dir(self.sandbox.path("")).stdout(Stdio::null());
        self.server = Some(Mortal(server.spawn().expect("redis-server is installed")));
        wait_until(|| self.connect().ok());
    }

    pub(crate) fn url(&self) -> String {
        format!("redis://:{PASSWORD}@127.0.0.1:{}", self.port)
    }

    fn connect(&self) -> redis::RedisResult<redis::Connection> {
        redis::Client::open(self.url())?.get_connection()
    }

    fn ask<T: redis::FromRedisValue>(&self, command: &mut redis::Cmd) -> T {
        command.query(&mut self.connect().unwrap()).unwrap()
    }

    /// Waits until a search has left costly results, and gives the name of its keys.
    fn search_under_way(&self) -> String {
        let kept = wait_until(|| self.ask::<Vec<String>>(redis::cmd("KEYS").arg("*:kept")).pop());
        kept.replace(":kept", "")
    }

    fn start(&self, options: &str) -> Mortal {
        let command = format!("{SOLVE} {options} --share redis://127.0.0.1:{}", self.port);
        let mut command = self.sandbox.command(&command);
        command.env("PSPACE_SHARE_PASSWORD", PASSWORD).stdout(Stdio::piped());
        Mortal(command.spawn().unwrap())
    }

    fn nodes_alone(&self) -> u64 {
        black_wins(&self.sandbox.run(SOLVE, "").json())
    }
}

/// Returns the nodes.
#[track_caller]
fn black_wins(answer: &Value) -> u64 {
    assert!(answer["winner"] == "black" && answer["move"].is_string(), "{answer}");
    answer["nodes"].as_u64().unwrap()
}

#[test]
#[ignore = "needs redis-server"]
fn latecomers_join_and_a_killed_worker_is_not_missed() {
    let cluster = Cluster::new();
    let (first, killed) = (cluster.start(""), cluster.start(""));
    cluster.search_under_way();
    drop(killed);
    let late = cluster.start("--memory 64");
    black_wins(&first.answer());
    black_wins(&late.answer());
    assert!(black_wins(&cluster.start("").answer()) < 20_000);
}

#[test]
#[ignore = "needs redis-server"]
fn workers_rejoin_a_server_that_was_restarted() {
    let mut cluster = Cluster::new();
    let first = cluster.start("");
    let search = cluster.search_under_way();
    cluster.restart_server();
    assert_eq!(cluster.search_under_way(), search);
    [first, cluster.start("")].map(Mortal::answer).iter().for_each(|answer| _ = black_wins(answer));
}

#[test]
#[ignore = "needs redis-server"]
fn a_run_that_was_stopped_goes_on_with_little_loss() {
    let cluster = Cluster::new();
    let alone = cluster.nodes_alone();
    let stop = format!("{SOLVE} --max-nodes {} --share {}", alone / 2, cluster.url());
    assert_eq!(cluster.sandbox.run(&stop, "").status, 3);
    let rest = black_wins(&cluster.start("").answer());
    assert!(alone / 2 + rest <= alone * 13 / 10, "{rest} more, against {alone}");
}

#[test]
#[ignore = "needs redis-server"]
fn different_positions_on_one_server_do_not_mix() {
    let cluster = Cluster::new();
    cluster.sandbox.run("generate checkerboard 6x7 -o board", "").ok();
    let options = ["", "--first white", "--misere", "--misere --first white"];
    for (worker, options) in options.map(|options| cluster.start(options)).into_iter().zip(options)
    {
        let alone = cluster.sandbox.run(&format!("{SOLVE} {options}"), "").json();
        assert_eq!(worker.answer()["winner"], alone["winner"], "{options}");
    }
    assert_eq!(cluster.ask::<Vec<String>>(redis::cmd("KEYS").arg("*:news")).len(), 4);
}

#[test]
#[ignore = "needs redis-server"]
fn damaged_messages_are_ignored() {
    let cluster = Cluster::new();
    let nodes = black_wins(&cluster.start("").answer());
    let [news, kept] = [":news", ":kept"].map(|key| cluster.search_under_way() + key);
    let results: Vec<Vec<u8>> = cluster.ask(redis::cmd("ZRANGE").arg(&kept).arg(0).arg(-1));
    let mut damage = redis::pipe();
    damage.cmd("DEL").arg(&news).arg(&kept);
    for (length, mut message) in (0..40).cycle().zip(results) {
        // This bit turns a win into a loss.
        message[24] ^= 1;
        damage.cmd("ZADD").arg(&kept).arg(1).arg(&message);
        damage.cmd("XADD").arg(&news).arg("*").arg("news").arg(&message);
        damage.cmd("XADD").arg(&news).arg("*").arg("other").arg(&message[..length]);
    }
    damage.exec(&mut cluster.connect().unwrap()).unwrap();
    assert!(black_wins(&cluster.start("").answer()) > nodes / 2);
}

#[test]
#[ignore = "needs redis-server"]
fn a_wrong_password_is_an_error_that_does_not_show_it() {
    let cluster = Cluster::new();
    let url = cluster.url().replace(PASSWORD, "letmein");
    let run = cluster.sandbox.run(&format!("{SOLVE} --share {url}"), "");
    assert!(!run.err.contains("letmein"));
    run.fails(2, &["cannot use the server"]);
}

#[test]
fn a_server_that_is_not_there_is_an_error() {
    let address = format!("127.0.0.1:{}", free_port());
    for (url, cause) in [
        (format!("redis://:{PASSWORD}@{address}"), &address[..]),
        (format!("http://:{PASSWORD}@{address}"), "redis://"),
    ] {
        let run = pspace(&format!("solve paintbucket - --json --share {url}"), "BW");
        assert!(!run.err.contains(PASSWORD));
        run.fails(2, &[cause]);
    }
}

#[test]
fn a_misplaced_url_shows_no_password() {
    for before in ["", "paintbucket", "paintbucket -", "paintbucket - --timeout"] {
        let run = pspace(&format!("solve {before} redis://:{PASSWORD}@127.0.0.1:1"), "BW");
        assert!(!run.err.contains(PASSWORD), "{}", run.err);
        run.fails(2, &["redis://…@127.0.0.1:1"]);
    }
}
