//! Replaces a file in one step.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// Writes a temporary file beside `path`, and renames it.
pub(super) fn replace(path: &Path, mut contents: impl Read) -> io::Result<()> {
    without_interruption(|| {
        let old = fs::metadata(path).ok();
        let builder = tempfile::Builder::new();
        // A replacement is private until it has the old file's mode; a new file follows the umask.
        let mut file = match old {
            Some(_) => builder.tempfile_in(folder_of(path))?,
            None => builder.make_in(folder_of(path), |new| File::create_new(new))?,
        };
        io::copy(&mut contents, file.as_file_mut())?;
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Anyone may keep a group of their own, but only root may keep another owner.
                _ = fchown(&file, None, Some(old.gid()));
                _ = fchown(&file, Some(old.uid()), None);
            }
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    })
}

/// Makes signals such as Ctrl-C wait until `job` is done, so that it leaves no temporary file.
#[cfg(unix)]
fn without_interruption(job: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    use nix::sys::signal::{SigSet, SigmaskHow};
    let before = SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    let result = job();
    before.thread_set_mask()?;
    result
}

#[cfg(not(unix))]
fn without_interruption(job: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    job()
}
