//! What a path's spelling says.

use std::{io, path::Path};

/// The ways in which an input may be compressed.
#[derive(Clone, Copy)]
pub(super) enum Compression {
    Gzip,
    Xz,
    Bzip2,
}

pub(super) fn compression(path: &Path) -> Option<Compression> {
    match last_extension(path).as_str() {
        "gz" => Some(Compression::Gzip),
        "xz" => Some(Compression::Xz),
        "bz2" => Some(Compression::Bzip2),
        _ => None,
    }
}

fn last_extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The extension that names a file's format, in lower case: `hgr` for `sets.HGR.gz`. It is empty if
/// there is none.
pub fn extension(path: &Path) -> String {
    match (compression(path), path.file_stem()) {
        (Some(_), Some(stem)) => last_extension(Path::new(stem)),
        _ => last_extension(path),
    }
}

/// Whether the path is `-`.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call an input.
pub fn name(path: &Path) -> String {
    if is_standard(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Whether a folder's listing leaves the file out.
pub(super) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Puts `context` before the message of an error, and keeps its kind.
pub(super) fn explain(context: impl std::fmt::Display, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{context}: {error}"))
}
