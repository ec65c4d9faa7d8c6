//! The form that tests a user's program.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::editor::files::typed_path;
use crate::format::Problem;
use crate::puzzle::Board;
use crate::testing::{Program, interpreter_for};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestForm {
    pub problem: Problem,
    /// The path of a program or a script.
    pub file: String,
    /// The command that runs a script; blank for a program.
    pub interpreter: String,
    pub arguments: String,
    /// If not, it runs on generated boards.
    pub uses_own_puzzles: bool,
    pub seconds: u32,
}

impl TestForm {
    pub(in crate::editor) fn new(like: &Board) -> Self {
        Self {
            problem: Problem::usual(like, 1).unwrap_or(Problem::classic(like.kind())),
            file: String::new(),
            interpreter: String::new(),
            arguments: String::new(),
            uses_own_puzzles: false,
            seconds: 2,
        }
    }

    /// The interpreter follows the kind of file, unless the user has named one.
    pub fn set_file(&mut self, file: String) {
        let usual = |file: &str| interpreter_for(&typed_path(file, Path::new("."))?);
        if self.interpreter == usual(&self.file).unwrap_or_default() {
            self.interpreter = usual(&file).unwrap_or_default().into();
        }
        self.file = file;
    }

    pub(in crate::editor) fn program(&self) -> Result<Program> {
        let file = typed_path(&self.file, Path::new(".")).context("choose the program to test")?;
        if !file.is_file() {
            bail!("there is no file \"{}\"", file.display());
        }
        let mut command = words(&self.interpreter)?;
        command.push(file.into());
        command.extend(words(&self.arguments)?);
        Ok(Program {
            path: command.remove(0),
            arguments: command,
            time_limit: Duration::from_secs(self.seconds.into()),
        })
    }
}

/// Spaces part words, unless they are in quotes.
fn words(text: &str) -> Result<Vec<OsString>> {
    // On Windows a backslash is part of a path, and escapes nothing.
    let text = if cfg!(windows) { text.replace('\\', r"\\") } else { text.into() };
    let words = shlex::split(&text).with_context(|| format!("a quote is not closed in {text}"))?;
    Ok(words.into_iter().map(OsString::from).collect())
}
