//! Builds and runs the single-purpose C++ solvers in `baselines/`.
//!
//! They are built when a benchmark needs them, so that `cargo test` never waits for them.

use std::{
    env,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use pspace_benches::Result;
use tempfile::TempDir;

use crate::run::Run;

pub(crate) struct Baseline {
    program: PathBuf,
    /// Dropping it deletes the program.
    _folder: TempDir,
}

impl Baseline {
    /// Compiles `baselines/NAME.cpp` for this processor, with `$CXX` or else `c++`.
    pub(crate) fn build(name: &str) -> Result<Self> {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("baselines/{name}.cpp"));
        let (compiler, folder) = (env::var("CXX").unwrap_or("c++".into()), tempfile::tempdir()?);
        let program = folder.path().join(name);
        let status = Command::new(&compiler)
            .args(["-std=c++17", "-O3", "-march=native", "-o"])
            .args([&program, &source])
            .status()
            .map_err(|error| format!("cannot run the C++ compiler `{compiler}`: {error}"))?;
        if !status.success() {
            return Err(format!("`{compiler}` could not build {}", source.display()).into());
        }
        Ok(Self { program, _folder: folder })
    }

    /// Each baseline reads an instance and prints a winner, its nodes and its seconds.
    pub(crate) fn solve(&self, argument: &str, instance: &str) -> Result<Run> {
        let mut command = Command::new(&self.program);
        let mut child =
            command.arg(argument).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        child.stdin.take().ok_or("the baseline has no input")?.write_all(instance.as_bytes())?;
        let output = String::from_utf8(child.wait_with_output()?.stdout)?;
        let [winner, nodes, seconds] = output.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(format!("the baseline printed {output:?}").into());
        };
        Ok(Run { winner: winner.to_owned(), nodes: nodes.parse()?, seconds: seconds.parse()? })
    }
}
