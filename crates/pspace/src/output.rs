//! Where results go. Nothing here panics on a closed pipe, as `println!` would.

use std::{
    fmt::Display,
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value};
use solver_engine::Stats;

use crate::input::{extension, is_standard};

/// Writes to standard output, with no line break added.
pub fn print(text: impl Display) -> Result<()> {
    Ok(send(io::stdout().lock(), |out| write!(out, "{text}"))?)
}

/// Writes a line to standard error.
pub fn remark(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

/// Refuses outputs that would overwrite an input, or each other.
pub fn check_apart<const N: usize>(
    inputs: &[impl AsRef<Path>],
    outputs: [&Option<PathBuf>; N],
) -> Result<()> {
    let mut taken: Vec<_> = inputs.iter().filter_map(|path| resolve(path.as_ref()).ok()).collect();
    for path in outputs.into_iter().flatten().filter(|path| !is_standard(path) && !is_device(path))
    {
        let resolved = resolve(path)?;
        ensure!(
            !taken.contains(&resolved),
            "{} is named twice, and would be overwritten",
            path.display()
        );
        taken.push(resolved);
    }
    Ok(())
}

fn resolve(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path))
}

fn is_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|existing| !existing.is_file())
}

/// Writes text to a file, or to standard output for none or `-`.
pub fn save_text(path: Option<&Path>, text: impl Display) -> Result<()> {
    save(path, |out| write!(out, "{text}"))
}

/// Like [`save_text`], for a position, which must read back under the name that it is given.
pub fn save_position(path: Option<&Path>, position: impl Display) -> Result<()> {
    const OTHER_FORMATS: [&str; 6] = ["png", "pbm", "pgm", "ppm", "pnm", "hgr"];
    let extension = path.map(extension).unwrap_or_default();
    ensure!(
        !OTHER_FORMATS.contains(&extension.as_str()),
        "the position is written as text, not as .{extension}; name the file .txt, or draw it with `pspace render`"
    );
    save_text(path, position)
}

/// An existing file is replaced only once the new one is whole.
pub fn save(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    match path.filter(|path| !is_standard(path)) {
        None => Ok(send(io::stdout().lock(), write)?),
        Some(path) => {
            replace(path, write).with_context(|| format!("cannot write {}", path.display()))
        }
    }
}

fn send(out: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    write(&mut out)?;
    out.flush()
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // A device or a pipe must be written to, not replaced.
    if is_device(path) {
        return send(fs::File::create(path)?, write);
    }
    let path = resolve(path)?;
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    send(&mut file, write)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

/// An answer, for people and as JSON.
#[derive(Default)]
pub struct Report {
    lines: Vec<String>,
    fields: Map<String, Value>,
}

impl Report {
    pub fn line(&mut self, line: impl Display) {
        self.lines.push(line.to_string());
    }

    pub fn field(&mut self, name: &str, value: impl Into<Value>) {
        self.fields.insert(name.to_owned(), value.into());
    }

    pub fn stats(&mut self, stats: Stats) {
        let (nodes, seconds) = (stats.nodes, stats.elapsed.as_secs_f64());
        self.field("nodes", nodes);
        self.field("table_hits", stats.table_hits);
        self.field("seconds", seconds);
        let unit = if nodes == 1 { "node" } else { "nodes" };
        self.line(format_args!("{} {unit} in {seconds:.3} s", indicatif::HumanCount(nodes)));
    }

    pub fn print(self, json: bool) -> Result<()> {
        let text =
            if json { Value::Object(self.fields).to_string() } else { self.lines.join("\n") };
        print(text + "\n")
    }
}
