//! Where results go. Nothing here panics on a closed pipe, as `println!` would.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

use anyhow::{Result, ensure};
use serde_json::{Map, Value};
use solver_engine::Stats;

use crate::files::{self, Output, extension};

/// Writes to standard output, with no line break added.
pub fn print(text: impl Display) -> Result<()> {
    Ok(Output::default().save(text.to_string())?)
}

/// Writes a line to standard error.
pub fn remark(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

/// Where to write a position, which must read back under the name that it is given.
pub fn for_position(inputs: &[&Path], path: Option<&Path>) -> Result<Output> {
    const OTHER_FORMATS: [&str; 10] =
        ["png", "pbm", "pgm", "ppm", "pnm", "hgr", "g6", "graph6", "s6", "sparse6"];
    let extension = path.map(extension).unwrap_or_default();
    ensure!(
        !OTHER_FORMATS.contains(&extension.as_str()),
        "the position is written as text, not as .{extension}; name the file .txt, or draw it with `pspace render`"
    );
    let [output] = files::check(inputs, [path], None)?;
    Ok(output.unwrap_or_default())
}

/// An answer, for people and as JSON.
#[derive(Default)]
pub struct Report {
    lines: Vec<String>,
    fields: Map<String, Value>,
    /// Why something that was asked for besides the answer is missing.
    pub failure: Option<anyhow::Error>,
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
