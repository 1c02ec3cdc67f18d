use std::ffi::OsStr;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;

use crate::TestFolder;

/// A [`Kbot`] for the binary that Cargo built for this test.
#[macro_export]
macro_rules! kbot {
    () => {
        $crate::Kbot::new(env!("CARGO_BIN_EXE_kbot"))
    };
}

/// The real binary, with a working folder and a home folder of its own.
#[derive(Debug)]
pub struct Kbot {
    binary: PathBuf,
    /// Where it runs.
    pub work: TestFolder,
    /// Where it keeps `.kbot`.
    pub home: TestFolder,
}

/// How one run ended.
#[derive(Debug)]
pub struct Run {
    /// The exit code, or `None` after a signal.
    pub code: Option<i32>,
    /// Stdout, exactly.
    pub bytes: Vec<u8>,
    /// Stdout, as text.
    pub stdout: String,
    /// Stderr, as text.
    pub stderr: String,
}

impl Kbot {
    /// Use [`kbot!`](crate::kbot!) instead.
    pub fn new(binary: &str) -> Kbot {
        Kbot { binary: binary.into(), work: TestFolder::new(), home: TestFolder::new() }
    }

    /// A command that the user's own settings cannot reach.
    pub fn command(&self, args: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(&self.binary);
        command
            .args(args)
            .current_dir(&self.work)
            .env("HOME", self.home.path())
            .env("USERPROFILE", self.home.path());
        for name in ["KBOT_CONTEXT", "RUST_LOG", "SOURCE_DATE_EPOCH", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command
    }

    /// Runs to the end, with nothing on stdin.
    pub fn run(&self, args: &[impl AsRef<OsStr>]) -> Run {
        Run::of(&mut self.command(args))
    }

    /// Runs to the end, with `input` on stdin.
    pub fn run_with_input(&self, args: &[impl AsRef<OsStr>], input: impl AsRef<[u8]>) -> Run {
        let mut stdin = tempfile::tempfile().expect("a temporary file");
        stdin.write_all(input.as_ref()).and_then(|()| stdin.rewind()).expect("a writable file");
        Run::of(self.command(args).stdin(stdin))
    }
}

impl Run {
    /// Runs `command` to its end.
    pub fn of(command: &mut Command) -> Run {
        let output = command.output().expect("the command starts");
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Run {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
            bytes: output.stdout,
        }
    }

    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Run {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout holds `text`.
    #[track_caller]
    pub fn prints(self, text: &str) -> Run {
        assert!(self.stdout.contains(text), "{text:?} is not in stdout:\n{}", self.stdout);
        self
    }

    /// Asserts that stderr holds `text`.
    #[track_caller]
    pub fn complains(self, text: &str) -> Run {
        assert!(self.stderr.contains(text), "{text:?} is not in stderr:\n{}", self.stderr);
        self
    }

    /// Stdout, as JSON.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.bytes).expect("JSON on stdout")
    }
}
