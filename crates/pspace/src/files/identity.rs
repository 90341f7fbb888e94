//! Which file a path stands for, however it is spelled.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use same_file::Handle;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// A regular file. Terminals, pipes and devices have no identity, since they store nothing.
#[derive(PartialEq, Eq)]
pub(super) enum Identity {
    Open(Handle),
    /// A file that does not exist yet or cannot be opened, by its [resolved](resolve) path.
    Path(PathBuf),
}

impl Identity {
    pub(super) fn of(path: &Path) -> Option<Self> {
        // Opening a named pipe would wait for its other end.
        if fs::metadata(path).is_ok_and(|file| !file.is_file()) {
            return None;
        }
        Handle::from_path(path).map(Self::Open).or_else(|_| resolve(path).map(Self::Path)).ok()
    }

    pub(super) fn of_stream(stream: io::Result<Handle>) -> Option<Self> {
        let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|own| own.is_file());
        stream.ok().filter(is_file).map(Self::Open)
    }
}

/// The absolute path of the file that writing to `path` would make or change. Unlike
/// [`fs::canonicalize`] it follows a link to a file that does not exist, and stops at a descriptor.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let ends_in_name = |name: &&std::ffi::OsStr| {
            path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes())
        };
        let (folder, name) = path
            .parent()
            .zip(path.file_name().filter(ends_in_name))
            .ok_or(io::ErrorKind::IsADirectory)?;
        let folder = fs::canonicalize(folder)?;
        path = folder.join(name);
        match fs::read_link(&path) {
            Ok(target) if !is_descriptor(&path) => path = folder.join(target),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Whether a resolved path names a file that the shell has opened, as `/dev/stdout` does.
pub(super) fn is_descriptor(path: &Path) -> bool {
    (path.starts_with("/dev") || path.starts_with("/proc"))
        && path.parent().is_some_and(|folder| folder.ends_with("fd"))
        && !path.starts_with("/dev/shm")
}
