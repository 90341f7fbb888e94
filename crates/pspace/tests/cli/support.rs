//! Runs the command in a folder of its own.

use std::{
    fs,
    path::PathBuf,
    process::{Command, Stdio},
};

use serde_json::Value;

pub(crate) struct Sandbox(tempfile::TempDir);

pub(crate) struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `arguments` are split at spaces.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pspace"));
        command.current_dir(&self.0).args(arguments.split_whitespace()).stdin(Stdio::null());
        command
    }

    /// Runs a line of `bash`, in which `pspace` is the command.
    #[cfg(unix)]
    pub(crate) fn shell(&self, script: &str) -> Run {
        let script = format!("pspace() {{ \"$0\" \"$@\"; }}; {script}");
        let mut shell = Command::new("bash");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_pspace")]).current_dir(&self.0);
        Run::of(shell.stdin(Stdio::null()))
    }

    pub(crate) fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let input =
            fs::File::open(self.write("standard-input", input).path("standard-input")).unwrap();
        Run::of(self.command(arguments).stdin(input))
    }
}

/// Runs a command that needs no files.
pub(crate) fn pspace(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    Sandbox::new().run(arguments, input)
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// The standard output of a run that succeeded.
    #[track_caller]
    pub(crate) fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    #[track_caller]
    pub(crate) fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Asserts the exit status, that nothing was answered, and that the message has every part.
    #[track_caller]
    pub(crate) fn fails(self, status: i32, parts: &[&str]) {
        assert_eq!((self.status, self.out.as_str()), (status, ""), "{}", self.err);
        assert!(parts.iter().all(|part| self.err.contains(part)), "{}", self.err);
    }
}
