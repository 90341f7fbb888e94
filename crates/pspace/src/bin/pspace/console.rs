//! The standard streams. Nothing here panics on a closed pipe, as `println!` would.

use std::{
    fmt::Display,
    io::{self, Read, Write},
    path::Path,
};

use indicatif::HumanCount;
use pspace::{Result, files};
use solver_engine::Stats;

const LONGEST_LINE: usize = 4096;

/// Standard input and output, or a test's stand-ins.
pub struct Console<'a> {
    pub input: &'a mut dyn Read,
    pub out: &'a mut dyn Write,
}

impl Console<'_> {
    /// Writes a result. A closed pipe is no error, so that it cannot change the exit status.
    pub fn print(&mut self, text: impl Display) -> Result<()> {
        match self.say(text) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => Ok(result?),
        }
    }

    pub fn print_lines(&mut self, lines: &[impl Display]) -> Result<()> {
        self.print(String::from_iter(lines.iter().map(|line| format!("{line}\n"))))
    }

    pub fn print_json(&mut self, value: &impl serde::Serialize) -> Result<()> {
        self.print(serde_json::to_string(value).map_err(io::Error::from)? + "\n")
    }

    /// Writes part of a dialogue, which a closed pipe ends.
    pub fn say(&mut self, text: impl Display) -> io::Result<()> {
        self.out.write_all(text.to_string().as_bytes()).and_then(|()| self.out.flush())
    }

    /// The next line typed, or `None` at the end of input.
    pub fn listen(&mut self) -> io::Result<Option<String>> {
        let (mut line, mut byte) = (Vec::new(), [0]);
        while byte != *b"\n" && line.len() < LONGEST_LINE && self.input.read(&mut byte)? > 0 {
            line.extend(byte);
        }
        let text = String::from_utf8_lossy(&line);
        Ok((!line.is_empty()).then(|| text.trim_start_matches('\u{feff}').trim().to_owned()))
    }
}

/// The last line of a report.
pub fn work_done(nodes: u64, seconds: f64) -> String {
    let unit = if nodes == 1 { "node" } else { "nodes" };
    format!("{} {unit} in {seconds:.3} s", HumanCount(nodes))
}

/// Writes a line to standard error.
pub fn remark(text: impl Display) {
    _ = writeln!(io::stderr(), "{}", without_passwords(&text.to_string()));
}

/// A server's URL that is taken for another argument would otherwise be quoted whole.
pub fn without_passwords(text: &str) -> String {
    let hide = |line: &str| {
        let (before, url) = line.split_once("://")?;
        Some(format!("{before}://…@{}", url.rsplit_once('@')?.1))
    };
    text.split_inclusive('\n').map(|line| hide(line).unwrap_or_else(|| line.into())).collect()
}

pub fn warn(file: &Path, warning: &str) {
    remark(format_args!("warning: {}: {warning}", files::name(file)));
}

/// The line that shows a running search with so many `threads` of its own.
pub fn progress(Stats { nodes, elapsed, progress, .. }: Stats, threads: usize) -> String {
    let rate = HumanCount((nodes as f64 / elapsed.as_secs_f64()) as u64);
    let mut line = format!("{} nodes in {} s, {rate}/s", HumanCount(nodes), elapsed.as_secs());
    line += &format!("; workers: {}", threads + progress.other_workers as usize);
    for (name, [settled, all]) in
        [("; moves settled:", progress.moves), (", replies:", progress.replies)]
    {
        if all > 0 {
            line += &format!("{name} {settled}/{all}");
        }
    }
    line
}
