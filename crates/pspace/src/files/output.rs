//! Writes files. An output file comes only from `check`, so no caller can forget a rule.

use std::{
    fmt::{self, Display},
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

use same_file::Handle;

use super::{
    identity::{Identity, is_descriptor, resolve},
    input::MAX_BYTES,
    path::{compression, explain, is_standard},
    replace::{folder_of, replace},
};

pub(super) fn cannot_write(path: &Path, error: &io::Error) -> io::Error {
    let name = if is_standard(path) { Path::new("to standard output") } else { path };
    explain(format_args!("cannot write {}", name.display()), error)
}

/// A place that [`check`](super::check()) has found safe to write to. The default is standard output.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    pub(super) kind: Kind,
}

#[derive(Debug)]
pub(super) enum Kind {
    Standard,
    /// A device, a pipe or a file that the shell has opened. It is added to, never replaced.
    Stream,
    /// A regular file, by its resolved path.
    File(PathBuf),
}

impl Default for Output {
    fn default() -> Self {
        Self { path: "-".into(), kind: Kind::Standard }
    }
}

impl Output {
    pub(super) fn new(path: &Path) -> io::Result<Self> {
        let output = |kind| Ok(Self { path: path.to_owned(), kind });
        if is_standard(path) {
            return output(Kind::Standard);
        } else if compression(path).is_some() {
            return Err(io::Error::other(
                "outputs are not compressed; name it without that ending",
            ));
        }
        let file = resolve(path)?;
        if is_descriptor(&file) {
            fs::metadata(path)?;
            let standard = Identity::of_stream(Handle::stdout());
            let is_standard = standard.is_some() && Identity::of(path) == standard;
            return output(if is_standard { Kind::Standard } else { Kind::Stream });
        }
        match fs::metadata(&file) {
            Ok(old) if !old.is_file() && !old.is_dir() => return output(Kind::Stream),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            _ => drop(File::options().write(true).open(&file)?),
        }
        tempfile::tempfile_in(folder_of(&file))?;
        output(Kind::File(file))
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes `bytes`. A file is replaced only once the new one is whole, and keeps its permissions.
    /// It is no error if a pipe's reader has left.
    ///
    /// # Errors
    ///
    /// If the system refuses, for instance on a full disk. The old file is then as it was.
    pub fn save(&self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        self.copy_from(bytes.as_ref())
    }

    /// A file with no name, in which to collect more than memory holds for [`Output::save_spool`].
    pub(crate) fn spool(&self) -> io::Result<File> {
        match &self.kind {
            Kind::File(file) => tempfile::tempfile_in(folder_of(file)),
            _ => tempfile::tempfile(),
        }
        .map_err(|error| cannot_write(&self.path, &error))
    }

    /// Writes what a [spool](Output::spool) holds.
    pub(crate) fn save_spool(&self, mut spool: File) -> io::Result<()> {
        spool.rewind().and_then(|()| self.copy_from(spool))
    }

    fn copy_from(&self, mut contents: impl Read) -> io::Result<()> {
        let result = match &self.kind {
            Kind::File(file) => replace(file, contents),
            _ => self.open().and_then(|mut out| io::copy(&mut contents, &mut out).and(out.flush())),
        };
        match result {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result.map_err(|error| cannot_write(&self.path, &error)),
        }
    }

    /// Like [`Output::save`], for a text that must read back.
    ///
    /// # Errors
    ///
    /// Also if the text is longer than [`MAX_BYTES`]. Nothing is written then.
    pub fn save_text(&self, text: impl Display) -> io::Result<()> {
        let mut buffer = Capped(String::new());
        if fmt::write(&mut buffer, format_args!("{text}")).is_err() {
            let limit = MAX_BYTES >> 20;
            let cause =
                format!("it would be larger than the limit of {limit} MiB on a file to read");
            return Err(cannot_write(&self.path, &io::Error::other(cause)));
        }
        self.save(buffer.0)
    }

    /// Begins an output that is written piece by piece.
    ///
    /// # Errors
    ///
    /// If the system refuses to open it.
    pub fn begin(&self) -> io::Result<Draft<'_>> {
        let begin = || match &self.kind {
            Kind::File(path) if path.exists() => {
                Ok(Sink::Replacement(tempfile::tempfile_in(folder_of(path))?, path))
            }
            Kind::File(path) => Ok(Sink::New(File::create_new(path)?, path)),
            _ => self.open().map(Sink::Stream),
        };
        let sink = begin().map_err(|error| cannot_write(&self.path, &error))?;
        Ok(Draft { path: &self.path, sink })
    }

    fn open(&self) -> io::Result<Box<dyn Write>> {
        Ok(match self.kind {
            Kind::Standard => Box::new(io::stdout()),
            _ => Box::new(File::options().append(true).open(&self.path)?),
        })
    }
}

/// A text that refuses to grow past [`MAX_BYTES`].
struct Capped(String);

impl fmt::Write for Capped {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        if self.0.len() + more.len() > MAX_BYTES { Err(fmt::Error) } else { self.0.write_str(more) }
    }
}

/// An output that is being written. A new file grows in place, so that it can be watched; an old one
/// stays as it is until [`Draft::finish`]. Dropping a draft leaves the disk as it was.
pub struct Draft<'a> {
    path: &'a Path,
    sink: Sink<'a>,
}

enum Sink<'a> {
    Stream(Box<dyn Write>),
    New(File, &'a Path),
    /// A file with no name, which the system removes however the process ends.
    Replacement(File, &'a Path),
}

impl Draft<'_> {
    /// Keeps what was written.
    ///
    /// # Errors
    ///
    /// As for [`Output::save`].
    pub fn finish(mut self) -> io::Result<()> {
        match std::mem::replace(&mut self.sink, Sink::Stream(Box::new(io::sink()))) {
            Sink::Replacement(mut file, path) => file.rewind().and_then(|()| replace(path, file)),
            Sink::New(..) | Sink::Stream(_) => Ok(()),
        }
        .map_err(|error| cannot_write(self.path, &error))
    }
}

impl Write for Draft<'_> {
    /// Nothing is buffered.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let out: &mut dyn Write = match &mut self.sink {
            Sink::Stream(out) => out,
            Sink::New(file, _) | Sink::Replacement(file, _) => file,
        };
        out.write_all(bytes).and_then(|()| out.flush()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        if let Sink::New(_, path) = self.sink {
            _ = fs::remove_file(path);
        }
    }
}

impl fmt::Debug for Draft<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Draft").field(&self.path).finish()
    }
}
