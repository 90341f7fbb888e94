//! Reads files, which may be compressed, and lists folders.

use std::{
    fs::{self, File},
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
};

use super::{
    identity::Identity,
    path::{Compression, compression, explain, is_hidden, is_standard},
};

/// The largest position that is read or written, after unpacking.
pub const MAX_BYTES: usize = 256 << 20;
/// `xz -9` needs 65 MiB to unpack, but a file's header may ask for gibibytes.
const MAX_XZ_KIB: u32 = 300 << 10;
/// How every journal begins.
const JOURNAL: &[u8] = br#"{"format":"pspace-journal""#;

/// Says that an error comes from unpacking.
struct Unpacked<R>(R);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| explain("cannot unpack the file", &error))
    }
}

fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if is_standard(path) {
        return Ok(Box::new(io::stdin()));
    }
    let file = BufReader::new(File::open(path)?);
    // Parallel compressors and `cat` put several members in one file.
    Ok(match compression(path) {
        None => Box::new(file.into_inner()),
        Some(Compression::Gzip) => Box::new(Unpacked(flate2::bufread::MultiGzDecoder::new(file))),
        Some(Compression::Bzip2) => Box::new(Unpacked(bzip2::bufread::MultiBzDecoder::new(file))),
        Some(Compression::Xz) => {
            Box::new(Unpacked(lzma_rust2::XzReader::new_mem_limit(file, true, MAX_XZ_KIB)))
        }
    })
}

/// A whole file, unpacked if its name ends in `.gz`, `.xz` or `.bz2`.
///
/// # Errors
///
/// If it cannot be read or unpacked to its end, or holds more than [`MAX_BYTES`].
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let is_plain = !is_standard(path) && compression(path).is_none();
    let size = if is_plain { fs::metadata(path)?.len() } else { 0 };
    let (limit, mut bytes) = (MAX_BYTES as u64, Vec::new());
    if size <= limit {
        bytes.reserve_exact(size as usize);
        let mut file = open(path)?;
        file.by_ref().take(limit).read_to_end(&mut bytes)?;
        if file.read(&mut [0])? == 0 {
            return Ok(bytes);
        }
    }
    let cause = format!("the file is larger than the limit of {} MiB", MAX_BYTES >> 20);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, cause))
}

/// A text file of any length, unpacked as by [`read`], in UTF-8. It may be UTF-16 after a BOM.
///
/// # Errors
///
/// If it cannot be opened.
pub fn stream(path: &Path) -> io::Result<impl Read + Send + use<>> {
    Ok(encoding_rs_io::DecodeReaderBytes::new(open(path)?))
}

/// A file itself, or the files of a folder in order of name. Hidden files, subfolders and journals
/// are left out of a folder, and so is `journal`, which may still be empty.
///
/// # Errors
///
/// If there is no such file, or the folder cannot be read.
pub fn list(path: &Path, journal: Option<&Path>) -> io::Result<Vec<PathBuf>> {
    if is_standard(path) || !fs::metadata(path)?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let journal = journal.and_then(Identity::of);
    let is_journal = |file: &Path| {
        let mut start = [0; JOURNAL.len()];
        (journal.is_some() && Identity::of(file) == journal)
            || (file.is_file()
                && File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                && start == JOURNAL)
    };
    let files = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
    let mut files = files.collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| !is_hidden(file) && !file.is_dir() && !is_journal(file));
    files.sort();
    Ok(files)
}
