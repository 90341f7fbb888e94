//! Keeps a job's outputs apart from its inputs and from each other.

use std::{fs, io, path::Path};

use same_file::Handle;

use super::{
    identity::Identity,
    input::list,
    output::{Kind, Output, cannot_write},
    path::{is_hidden, is_standard, name},
};

/// Checks a job's files before its work starts, and gives an [`Output`] for each path of `outputs`.
/// An input may be a folder. Standard output counts as one more output.
///
/// # Errors
///
/// If an output cannot be written, or lies in an input folder; or if an output or the journal is the
/// same file as an input or another output, under whatever name. Nothing is changed on disk.
pub fn check<const N: usize>(
    inputs: &[impl AsRef<Path>],
    outputs: [Option<&Path>; N],
    journal: Option<&Path>,
) -> io::Result<[Option<Output>; N]> {
    let refuse = |cause: String| Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
    let twice = |name: &str| {
        refuse(format!("{name} is named twice, once as an output, and would be overwritten"))
    };
    let mut checked = [const { None }; N];
    for (slot, path) in checked.iter_mut().zip(outputs) {
        *slot =
            path.map(|path| Output::new(path).map_err(|e| cannot_write(path, &e))).transpose()?;
    }

    let mut written = Vec::from_iter(Identity::of_stream(Handle::stdout()));
    let files = checked.iter().flatten().filter(|output| !matches!(output.kind, Kind::Standard));
    for path in files.map(Output::path).chain(journal) {
        match Identity::of(path) {
            Some(file) if written.contains(&file) => return twice(&path.display().to_string()),
            file => written.extend(file),
        }
    }

    // An input that cannot be listed is reported by whatever reads it.
    for input in inputs.iter().map(AsRef::as_ref) {
        for file in list(input, journal).unwrap_or_default() {
            let identity = match is_standard(&file) {
                true => Identity::of_stream(Handle::stdin()),
                false => Identity::of(&file),
            };
            if identity.is_some_and(|identity| written.contains(&identity)) {
                return match file == input {
                    true => twice(&name(&file)),
                    false => refuse(in_folder(&file, input)),
                };
            }
        }
        let folder = fs::canonicalize(input).ok().filter(|_| !is_standard(input));
        for output in checked.iter().flatten() {
            if let Kind::File(file) = &output.kind
                && file.parent() == folder.as_deref()
                && !is_hidden(file)
            {
                return refuse(in_folder(output.path(), input));
            }
        }
    }
    Ok(checked)
}

fn in_folder(output: &Path, folder: &Path) -> String {
    let (output, folder) = (output.display(), folder.display());
    format!("{output} is in the input folder {folder}; write the output somewhere else")
}
