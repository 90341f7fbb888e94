//! The journal's file: a header and then one JSON object a line, only ever added to.
//!
//! A line counts once its line break is written. So whatever ends a run, the worst that it leaves
//! is an unfinished last line, which the next write replaces.

use std::{
    fs::{File, TryLockError},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::Path,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use solver_engine::text::ParseError;

use crate::{Error, digest::Digest};

const FORMAT: &str = "pspace-journal";
const VERSION: u64 = 1;
const MAX_LINE_BYTES: u64 = 16 << 20;
/// Written lines outlive the process at once; syncing makes them outlive the machine.
const SYNC_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Census,
    Solve,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    format: String,
    version: u64,
    pub kind: Kind,
    pub input: Digest,
}

/// The fields that the header of every version will have.
#[derive(Deserialize)]
struct Preamble {
    format: String,
    version: u64,
}

/// A record as JSON, with its line break.
pub(crate) fn line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("records hold only strings, integers and lists") + "\n"
}

/// Reads the line with this `number`. An editor may have put a BOM before it.
pub(crate) fn parse<R: DeserializeOwned>(number: usize, line: &[u8]) -> Result<R, ParseError> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    serde_json::from_slice(line).map_err(|error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        let cause = error.to_string().replace(&place, "");
        ParseError::at(number, format_args!("this is not a result line ({cause})"))
    })
}

/// Reads one line. False if the stream ends before its line break.
pub(crate) fn whole_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    if reader.take(MAX_LINE_BYTES).read_until(b'\n', line)? as u64 == MAX_LINE_BYTES {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "a line is longer than 16 MiB"));
    }
    Ok(line.ends_with(b"\n"))
}

/// Where a record is in the file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub line: usize,
    offset: u64,
}

/// An open journal, locked against other runs.
///
/// All reading and writing goes through one handle that is not in append mode. On Windows the lock
/// shuts out a second handle, and a handle that only appends cannot shorten the file.
pub(crate) struct Journal {
    file: BufReader<File>,
    /// Where the next read starts.
    position: u64,
    /// Where an unfinished last line starts, if there is one.
    torn_at: Option<u64>,
    line: Vec<u8>,
    synced: Instant,
}

impl Journal {
    /// Opens or starts the journal for `input`. [`Journal::scan`] must come next.
    pub(crate) fn open(path: &Path, kind: Kind, input: Digest) -> Result<Self, Error> {
        let mut journal = Self::lock(path, true)?;
        let ours = line(&Header { format: FORMAT.into(), version: VERSION, kind, input });
        if !journal.read_line()? && ours.as_bytes().starts_with(&journal.line) {
            journal.torn_at = Some(0);
            journal.append(&ours)?;
            return Ok(journal);
        }
        let header = journal.header()?;
        let cause = match (header.kind, kind) {
            _ if (header.kind, header.input) == (kind, input) => return Ok(journal),
            (Kind::Census, Kind::Census) => "it is for another game or other settings",
            (Kind::Solve, Kind::Solve) => "it is for another position or kind of play",
            (Kind::Census, Kind::Solve) => "it is for a census",
            (Kind::Solve, Kind::Census) => "it is for a single position",
        };
        Err(Error::OtherInput(cause.into()))
    }

    /// Opens a journal of any input. [`Journal::scan`] must come next.
    pub(crate) fn existing(path: &Path) -> Result<(Self, Header), Error> {
        let mut journal = Self::lock(path, false)?;
        journal.read_line()?;
        journal.header().map(|header| (journal, header))
    }

    fn lock(path: &Path, create: bool) -> Result<Self, Error> {
        let file = File::options().read(true).write(true).create(create).truncate(false).open(path);
        let file = file.map_err(Error::Journal)?;
        if !file.metadata().map_err(Error::Journal)?.is_file() {
            return Err(Error::NotAJournal);
        }
        // Other failures are let pass, because some cluster file systems have no locks.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::JournalInUse);
        }
        let (file, synced) = (BufReader::new(file), Instant::now());
        Ok(Self { file, position: 0, torn_at: None, line: Vec::new(), synced })
    }

    fn header(&self) -> Result<Header, Error> {
        let preamble = parse::<Preamble>(1, &self.line).ok();
        let preamble = preamble.filter(|p| p.format == FORMAT && self.line.ends_with(b"\n"));
        match preamble.ok_or(Error::NotAJournal)?.version {
            VERSION => parse(1, &self.line).map_err(|_| Error::NotAJournal),
            other => Err(Error::JournalVersion(other)),
        }
    }

    fn read_line(&mut self) -> Result<bool, Error> {
        let is_whole = whole_line(&mut self.file, &mut self.line).map_err(Error::Journal)?;
        self.position += self.line.len() as u64;
        Ok(is_whole)
    }

    /// Visits the whole lines after the header. An error of `visit` means a damaged line.
    pub(crate) fn scan(
        &mut self,
        mut visit: impl FnMut(&[u8], Place) -> Result<(), ParseError>,
    ) -> Result<(), Error> {
        let mut place = Place { line: 2, offset: self.position };
        while self.read_line()? {
            if !self.line.trim_ascii().is_empty() {
                visit(&self.line, place).map_err(Error::DamagedJournal)?;
            }
            place = Place { line: place.line + 1, offset: self.position };
        }
        self.torn_at = (!self.line.is_empty()).then_some(place.offset);
        Ok(())
    }

    /// Reads a record again.
    pub(crate) fn read<R: DeserializeOwned>(&mut self, place: Place) -> Result<R, Error> {
        // A relative seek keeps the buffer, and rows are read back nearly in order.
        let distance = place.offset as i64 - self.position as i64;
        self.file.seek_relative(distance).map_err(Error::Journal)?;
        self.position = place.offset;
        self.read_line()?;
        parse(place.line, &self.line).map_err(Error::DamagedJournal)
    }

    pub(crate) fn append(&mut self, lines: &str) -> Result<(), Error> {
        let mut write = || {
            self.torn_at.map_or(Ok(()), |offset| self.file.get_ref().set_len(offset))?;
            let end = self.file.seek(SeekFrom::End(0))?;
            self.torn_at = Some(end);
            let written = self.file.get_mut().write_all(lines.as_bytes());
            self.position = self.file.stream_position()?;
            written.map(|()| self.torn_at = None)
        };
        write().map_err(Error::Journal)?;
        if self.synced.elapsed() >= SYNC_EVERY { self.sync() } else { Ok(()) }
    }

    pub(crate) fn sync(&mut self) -> Result<(), Error> {
        self.synced = Instant::now();
        self.file.get_ref().sync_data().map_err(Error::Journal)
    }
}
