//! What a process says to the server.
//!
//! A search has two keys there. `pspace:NAME:news` is a stream of the latest messages.
//! `pspace:NAME:kept` is a sorted set of the costliest results, a message each, scored by their nodes.

use std::time::Duration;

use redis::{Client, Connection, RedisResult};

use crate::{
    parallel::{Peer, news::News},
    transposition_table::Entry,
};

const TIMEOUT: Duration = Duration::from_secs(5);
const KEEP_SECONDS: u64 = 7 * 24 * 3600;
/// With [`MAX_RESULTS_PER_MESSAGE`], these keep a search under about 600 MiB on the server.
const MAX_MESSAGES: usize = 1 << 14;
const MAX_KEPT: i64 = 1 << 21;
const MAX_RESULTS_PER_MESSAGE: usize = 1024;
const MIN_NODES_TO_KEEP: u64 = 1024;
/// So many messages, or kept results, are asked for at once.
const PAGE: usize = 4096;

/// The reply to `XREAD`: for each stream its name and entries, each with an id and fields.
type Streams = Option<Vec<(Vec<u8>, Vec<(String, Vec<Vec<u8>>)>)>>;

pub(super) struct Exchange {
    client: Client,
    connection: Option<Connection>,
    peer: Peer,
    stream: String,
    kept: String,
    /// The id of the last message read.
    last: String,
    was_searching: bool,
}

impl Exchange {
    pub(super) fn new(client: Client, peer: Peer) -> Self {
        let [stream, kept] =
            ["news", "kept"].map(|key| format!("pspace:{:032x}:{key}", peer.search()));
        Self {
            client,
            connection: None,
            peer,
            stream,
            kept,
            last: "0".into(),
            was_searching: false,
        }
    }

    /// Connects, and takes in all that the server has.
    pub(super) fn catch_up(&mut self) -> RedisResult<()> {
        let mut connection = self.client.get_connection_with_timeout(TIMEOUT)?;
        connection.set_read_timeout(Some(TIMEOUT))?;
        connection.set_write_timeout(Some(TIMEOUT))?;
        // A server that has started afresh may have a clock, and so ids, that are behind.
        self.last = "0".into();
        while self.talk(&mut connection, &mut redis::pipe())?.0 == PAGE {}
        // Those who wrote these messages may be long gone. The others will soon speak again.
        (0..2).for_each(|_| self.peer.forget_the_silent());
        for first in (0..).step_by(PAGE) {
            let page =
                redis::cmd("ZREVRANGE").arg(&self.kept).arg(first).arg(first + PAGE - 1).take();
            let page: Vec<Vec<u8>> = page.query(&mut connection)?;
            page.iter().for_each(|message| _ = self.peer.hear(message));
            if page.len() < PAGE {
                break;
            }
        }
        self.connection = Some(connection);
        Ok(())
    }

    /// Sends this process's news and takes in the others'. Returns the bytes that came.
    pub(super) fn round(&mut self) -> RedisResult<usize> {
        if self.connection.is_none() {
            self.catch_up()?;
        }
        let Some(mut connection) = self.connection.take() else { return Ok(0) };
        let mut commands = self.telling();
        let (_, bytes) = self.talk(&mut connection, &mut commands)?;
        self.connection = Some(connection);
        Ok(bytes)
    }

    /// Sends the last news, unless the server is away.
    pub(super) fn leave(mut self) {
        if let Some(mut connection) = self.connection.take() {
            _ = self.telling().exec(&mut connection);
        }
    }

    fn telling(&mut self) -> redis::Pipeline {
        let (mut news, mut commands, search) =
            (self.peer.take_news(), redis::pipe(), self.peer.search());
        let results = std::mem::take(&mut news.results);
        let was_searching = std::mem::replace(&mut self.was_searching, news.threads > 0);
        if results.is_empty() && !was_searching && !self.was_searching {
            return commands;
        }
        for first in (0..results.len().max(1)).step_by(MAX_RESULTS_PER_MESSAGE) {
            news.results = results[first..].iter().copied().take(MAX_RESULTS_PER_MESSAGE).collect();
            commands.cmd("XADD").arg(&self.stream).arg(&["MAXLEN", "~"]).arg(MAX_MESSAGES);
            commands.arg(&["*", "news"]).arg(news.encode(search)).ignore();
        }
        commands.cmd("EXPIRE").arg(&self.stream).arg(KEEP_SECONDS).ignore();

        let alone =
            |&entry: &Entry| News { results: vec![entry], ..News::default() }.encode(search);
        let costly = results.iter().filter(|entry| entry.nodes() >= MIN_NODES_TO_KEEP);
        let scored = Vec::from_iter(costly.map(|entry| (entry.nodes(), alone(entry))));
        if !scored.is_empty() {
            commands.cmd("ZADD").arg(&self.kept).arg(scored).ignore();
            commands.cmd("ZREMRANGEBYRANK").arg(&self.kept).arg(0).arg(-MAX_KEPT - 1).ignore();
            commands.cmd("EXPIRE").arg(&self.kept).arg(KEEP_SECONDS).ignore();
        }
        commands
    }

    /// Runs `commands`, and reads a page of messages. Returns their number and their bytes.
    fn talk(
        &mut self,
        connection: &mut Connection,
        commands: &mut redis::Pipeline,
    ) -> RedisResult<(usize, usize)> {
        commands
            .cmd("XREAD")
            .arg("COUNT")
            .arg(PAGE)
            .arg("STREAMS")
            .arg(&self.stream)
            .arg(&self.last);
        let (streams,): (Streams,) = commands.query(connection)?;
        let (mut count, mut bytes) = (0, 0);
        for (id, mut fields) in streams.into_iter().flatten().flat_map(|(_, entries)| entries) {
            let message = fields.pop().unwrap_or_default();
            self.peer.hear(&message);
            (self.last, count, bytes) = (id, count + 1, bytes + message.len());
        }
        Ok((count, bytes))
    }
}
