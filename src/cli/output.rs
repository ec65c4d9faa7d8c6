use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::UsageError;
use crate::format::{self, Format, Layout};
use crate::puzzle::Puzzle;
use crate::solve::Monitor;
use crate::storage;

pub(super) fn print(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    Ok(stdout.write_all(bytes).and_then(|()| stdout.flush())?)
}

pub(super) fn note(message: &str) {
    let _ = writeln!(io::stderr(), "note: {message}");
}

/// Writes a file, or standard output for `-`.
pub(super) fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    if ["-", "/dev/stdout"].map(Path::new).contains(&path) {
        return print(bytes);
    }
    storage::write_atomically(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

pub(super) fn shows_progress() -> bool {
    io::stderr().is_terminal()
}

/// Runs `work`. On a terminal, a bar shows `progress` (0 to 1) and its message once that takes a while.
pub(super) fn with_progress<T>(progress: impl Fn() -> (f32, String) + Send, work: impl FnOnce() -> T) -> T {
    if !shows_progress() {
        return work();
    }
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{bar:30} {elapsed} {msg}")
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(1000).with_style(style);
            while finished.recv_timeout(Duration::from_millis(250)) == Err(RecvTimeoutError::Timeout) {
                let (done, message) = progress();
                bar.set_message(message);
                bar.set_position((done * 1000.0) as u64);
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work()
    })
}

/// How puzzles are written.
#[derive(clap::Args)]
pub(super) struct Destination {
    /// The judge's layout, for judge text [default: poj for one letter board, swea for several, hdu for numbers]
    #[arg(long, value_name = "LAYOUT")]
    pub(super) judge: Option<Layout>,
    /// Also write the judge's expected output to this file
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
}

/// The format that `path` names. Standard output takes judge text.
pub(super) fn format_of(path: &Path, layout: Option<Layout>) -> Result<Format> {
    match (Format::of_path(path), layout) {
        (Some(Format::Judge(_)), _) | (None, Some(_)) => Ok(Format::Judge(layout)),
        (None, None) if path == Path::new("-") => Ok(Format::Judge(None)),
        (Some(format), None) => Ok(format),
        (Some(_), Some(_)) => {
            bail!(UsageError(format!("--judge writes judge text, so name {} .txt or .in", path.display())))
        }
        (None, None) => bail!(UsageError(format!(
            "cannot tell a format from {}; end it in .ron, .csv, .tsv, .txt or .in",
            path.display()
        ))),
    }
}

impl Destination {
    /// Writes `puzzles` to `path`. `source` is the file that they came from, if any.
    pub(super) fn write(&self, puzzles: &[Puzzle], source: Option<&Path>, path: &Path) -> Result<()> {
        let is_answer_file = |other: &Path| {
            self.answers.as_deref().is_some_and(|answers| {
                std::path::absolute(answers).ok() == std::path::absolute(other).ok()
                    || same_file::is_same_file(answers, other).unwrap_or(false)
            })
        };
        if source.into_iter().filter(|&source| source != Path::new("-")).chain([path]).any(is_answer_file) {
            bail!(UsageError("--answers needs a file of its own".into()));
        }
        let puzzles = Vec::from_iter(puzzles);
        let export = format::write(&puzzles, format_of(path, self.judge)?)?;
        export.warnings.iter().for_each(|warning| note(warning));
        let layout = export.layout.unwrap_or(Layout::Poj);
        let answers = self
            .answers
            .as_ref()
            .map(|path| layout.solve(&puzzles, &Monitor::default()).map(|text| (path, text)))
            .transpose()?;
        save(path, export.text.as_bytes())?;
        answers.map_or(Ok(()), |(path, text)| save(path, text.as_bytes()))
    }
}
