//! Runs the real `gridwalk-cli` program.

use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;

pub const CLI: &str = env!("CARGO_BIN_EXE_gridwalk-cli");

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// A scratch folder to run the program in.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, arguments: &str, input: &str) -> Ran {
        self.execute(Command::new(CLI).args(shlex::split(arguments).unwrap()), input)
    }

    pub fn execute(&self, command: &mut Command, input: &str) -> Ran {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
        let output = command.current_dir(self.0.path()).stdin(stdin).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}
