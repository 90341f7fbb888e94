//! The journal: a header and then one result a line, all JSON, only ever appended to.
//!
//! A line counts once its line break is written. So whatever ends a run, the worst that it leaves
//! is an unfinished last line, which the next run cuts off.

use std::{
    fs::{File, TryLockError},
    io::{self, BufRead, BufReader, Read, Seek, Write},
    path::Path,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sha2::{Digest as _, Sha256};
use solver_engine::text::ParseError;

use crate::{Error, row::RowRecord, split::TaskRecord};

const FORMAT: &str = "pspace-journal";
const VERSION: u64 = 1;
const MAX_LINE_BYTES: u64 = 16 << 20;
const BATCH_BYTES: usize = 1 << 16;
/// Written lines outlive the process at once; syncing makes them outlive the machine.
const SYNC_EVERY: Duration = Duration::from_secs(1);

/// The first 64 bits of a SHA-256, in hexadecimal. It guards against mix-ups, not forgery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Digest(u64);

impl Digest {
    pub(crate) fn of<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut hash = Sha256::new();
        for part in parts {
            hash.update((part.len() as u64).to_le_bytes());
            hash.update(part);
        }
        Self(hash.finalize()[..8].iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        format!("{:016x}", digest.0)
    }
}

impl TryFrom<String> for Digest {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Census,
    Solve,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
    kind: Kind,
    input: Digest,
}

/// What every version's header will have.
#[derive(Deserialize)]
struct Preamble {
    format: String,
    version: u64,
}

/// A record as JSON, with its line break.
pub(crate) fn line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("records hold only strings, integers and lists") + "\n"
}

pub(crate) fn parse<R: DeserializeOwned>(number: usize, line: &[u8]) -> Result<R, ParseError> {
    serde_json::from_slice(line).map_err(|error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        let cause = error.to_string().replace(&place, "");
        ParseError::at(number, format_args!("this is not a result line ({cause})"))
    })
}

/// Reads one line. False if the stream ends before its line break.
fn whole_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    if reader.take(MAX_LINE_BYTES).read_until(b'\n', line)? as u64 == MAX_LINE_BYTES {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "a line is longer than 16 MiB"));
    }
    Ok(line.ends_with(b"\n"))
}

/// Where a record is.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub line: usize,
    pub offset: u64,
}

/// An open journal, locked against other runs.
pub(crate) struct Journal {
    /// Writes go past the buffer to the end of the file; all reading comes before them.
    reader: BufReader<File>,
    synced: Instant,
}

impl Journal {
    /// Opens or starts the journal for `input`, and shows each record to `visit`.
    pub(crate) fn open<R: DeserializeOwned>(
        path: &Path,
        kind: Kind,
        input: Digest,
        mut visit: impl FnMut(R, Place) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let mut journal = Self::lock(path, true)?;
        let ours = line(&Header { format: FORMAT.into(), version: VERSION, kind, input });
        let mut first = Vec::new();
        if !whole_line(&mut journal.reader, &mut first).map_err(Error::Journal)? {
            let rest = ours.as_bytes().strip_prefix(&first[..]).ok_or(Error::NotAJournal)?;
            journal.append(rest)?;
            return Ok(journal);
        }
        let header = read_header(&first)?;
        if (header.kind, header.input) != (kind, input) {
            let cause = match (header.kind, kind) {
                (Kind::Census, Kind::Census) => "it is for another game or other settings",
                (Kind::Solve, Kind::Solve) => "it is for another position",
                (Kind::Census, Kind::Solve) => "it is for a census",
                (Kind::Solve, Kind::Census) => "it is for a single position",
            };
            return Err(Error::OtherInput(cause.into()));
        }
        journal.scan(first.len(), |line, place| {
            visit(parse(place.line, line).map_err(Error::DamagedJournal)?, place)
        })?;
        Ok(journal)
    }

    fn lock(path: &Path, create: bool) -> Result<Self, Error> {
        let file = File::options().read(true).append(true).create(create).open(path);
        let file = file.map_err(Error::Journal)?;
        if !file.metadata().map_err(Error::Journal)?.is_file() {
            return Err(Error::NotAJournal);
        }
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Error::JournalInUse),
            // Some cluster file systems have no locks.
            Ok(()) | Err(TryLockError::Error(_)) => {
                Ok(Self { reader: BufReader::new(file), synced: Instant::now() })
            }
        }
    }

    /// Visits the whole lines after the header, and cuts off an unfinished one.
    fn scan(
        &mut self,
        header_bytes: usize,
        mut visit: impl FnMut(&[u8], Place) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut line, mut place) = (Vec::new(), Place { line: 2, offset: header_bytes as u64 });
        while whole_line(&mut self.reader, &mut line).map_err(Error::Journal)? {
            if !line.trim_ascii().is_empty() {
                visit(&line, place)?;
            }
            place = Place { line: place.line + 1, offset: place.offset + line.len() as u64 };
        }
        if !line.is_empty() {
            self.reader.get_ref().set_len(place.offset).map_err(Error::Journal)?;
        }
        Ok(())
    }

    pub(crate) fn append(&mut self, lines: &[u8]) -> Result<(), Error> {
        self.reader.get_mut().write_all(lines).map_err(Error::Journal)?;
        if self.synced.elapsed() >= SYNC_EVERY { self.sync() } else { Ok(()) }
    }

    pub(crate) fn sync(&mut self) -> Result<(), Error> {
        self.synced = Instant::now();
        self.reader.get_ref().sync_data().map_err(Error::Journal)
    }
}

/// Reads single records again, once [`Journal::open`] has found their places.
pub(crate) struct Rereader {
    reader: BufReader<File>,
    offset: u64,
    line: Vec<u8>,
}

impl Rereader {
    pub(crate) fn new(path: &Path) -> Result<Self, Error> {
        let reader = BufReader::new(File::open(path).map_err(Error::Journal)?);
        Ok(Self { reader, offset: 0, line: Vec::new() })
    }

    pub(crate) fn read<R: DeserializeOwned>(&mut self, offset: u64) -> Result<R, Error> {
        let mut read = || {
            Seek::seek_relative(&mut self.reader, offset as i64 - self.offset as i64)?;
            whole_line(&mut self.reader, &mut self.line)?;
            self.offset = offset + self.line.len() as u64;
            Ok(serde_json::from_slice(&self.line)?)
        };
        read().map_err(Error::Journal)
    }
}

fn read_header(line: &[u8]) -> Result<Header, Error> {
    let preamble = parse::<Preamble>(1, line).ok().filter(|preamble| preamble.format == FORMAT);
    match preamble.ok_or(Error::NotAJournal)?.version {
        VERSION => parse(1, line).map_err(|_| Error::NotAJournal),
        other => Err(Error::JournalVersion(other)),
    }
}

/// Adds result lines, such as other machines send, to an existing journal, and counts them.
///
/// Lines are stored as they arrive, in any order; a repeated one does no harm. A line that is not
/// a result for this journal's input is an error, and the lines before it are kept.
pub fn record(journal: impl AsRef<Path>, results: impl Read) -> Result<u64, Error> {
    let mut journal = Journal::lock(journal.as_ref(), false)?;
    let mut text = Vec::new();
    if !whole_line(&mut journal.reader, &mut text).map_err(Error::Journal)? {
        return Err(Error::NotAJournal);
    }
    let header = read_header(&text)?;
    journal.scan(text.len(), |_, _| Ok(()))?;

    let mut results = BufReader::with_capacity(BATCH_BYTES, results);
    let (mut batch, mut count) = (Vec::new(), 0);
    let mut copy = || {
        for number in 1.. {
            let more = whole_line(&mut results, &mut text).map_err(Error::Input)?;
            let result = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text).trim_ascii();
            if !result.is_empty() {
                check(&header, number, result).map_err(Error::BadResult)?;
                batch.extend(result.iter().chain(b"\n"));
                count += 1;
            }
            if !more {
                break;
            } else if !results.buffer().contains(&b'\n') {
                journal.append(&std::mem::take(&mut batch))?;
            }
        }
        Ok(())
    };
    let copied = copy();
    journal.append(&batch)?;
    journal.sync()?;
    copied.map(|()| count)
}

fn check(header: &Header, number: usize, line: &[u8]) -> Result<(), ParseError> {
    let input = match header.kind {
        Kind::Census => parse::<RowRecord>(number, line)?.input,
        Kind::Solve => parse::<TaskRecord>(number, line)?.input,
    };
    if input != header.input {
        return Err(ParseError::at(number, "this result is from another input than the journal"));
    }
    Ok(())
}
