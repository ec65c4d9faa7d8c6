//! Where a subcommand's files go, and the checks that keep them from destroying others.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use itertools::Itertools;
use strum::VariantArray;

use super::input::Loaded;
use super::{UsageError, flags, output};
use crate::export::{self, Export, FileType, Request};
use crate::format::{Format, Hints, Problem};
use crate::puzzle::Puzzle;
use crate::solve::Monitor;
use crate::{import, storage};

// How puzzles are written as text.
#[derive(clap::Args)]
pub(super) struct Destination {
    /// The problem whose input is read, and whose layout judge text is written in [default: the first that has the puzzles' rules]
    #[arg(long, value_name = "PROBLEM", value_parser = flags::problem())]
    pub(super) judge: Option<Problem>,
    /// Also write the judge's expected output to this file
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
}

impl Destination {
    pub(super) fn request(&self, path: &Path) -> Result<Request> {
        if let Some(answers) = &self.answers
            && (answers == path || storage::is_same_file(as_output(answers), as_output(path)))
        {
            bail!(UsageError("--answers needs a file of its own".into()));
        }
        let request = text_request(path, self.judge)?;
        if self.answers.is_some() && request.file_type.is_test_set() {
            bail!(UsageError("a test set holds its answers, so it takes no --answers".into()));
        }
        Ok(Request { answer_file: self.answers.clone(), ..request })
    }
}

/// The text format that `path` names. Standard output takes judge text.
pub(super) fn text_request(path: &Path, problem: Option<Problem>) -> Result<Request> {
    let file_type = match FileType::of_path(path).filter(|file_type| !file_type.row().is_picture) {
        _ if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) => FileType::TestFolder,
        Some(file_type) => file_type,
        None if problem.is_some() || path == Path::new("-") => FileType::Judge,
        None => bail!(unknown_extension(path, false)),
    };
    Ok(Request { problem, ..Request::new(file_type) })
}

pub(super) fn unknown_extension(path: &Path, is_picture: bool) -> UsageError {
    let rows = FileType::VARIANTS.iter().map(|file_type| file_type.row()).filter(|row| row.is_picture == is_picture);
    let extensions = rows.flat_map(|row| row.extensions).unique().join(", .");
    UsageError(format!("cannot tell a format from {}; end it in one of .{extensions}", path.display()))
}

/// Exports `puzzles` to `path`. `source` is the file that they came from, if any.
pub(super) fn write(puzzles: &[Puzzle], source: Option<&Loaded>, request: &Request, path: &Path) -> Result<()> {
    let monitor = Monitor::default();
    let progress = || (monitor.progress(), "writing".into());
    let export = output::with_progress(progress, || export::export(&Vec::from_iter(puzzles), request, path, &monitor))?;
    if let Some(source) = source {
        protect(source, request, &export)?;
    }
    for note in &export.notes {
        output::note(note);
    }
    Ok(export.write()?)
}

/// Refuses to write over the input, unless the new content holds all that it did.
fn protect(source: &Loaded, request: &Request, export: &Export) -> Result<()> {
    let input = if source.path == Path::new("-") { Path::new("/dev/stdin") } else { source.path };
    let is_input = |path: &Path| storage::is_same_file(as_output(path), input);
    if request.answer_file.as_deref().is_some_and(is_input) {
        bail!(UsageError("--answers needs a file of its own".into()));
    }
    let Some(file) = export.files.iter().find(|file| is_input(&file.path)) else { return Ok(()) };
    let hints = Hints { format: Format::of_path(&file.path), problem: request.problem, ..Hints::default() };
    let read_back = import::read(&file.bytes, hints, &Monitor::default()).map(|import| import.puzzles);
    let lost = match &source.left_behind {
        Some(what) => what,
        None if read_back.is_ok_and(|puzzles| puzzles == source.puzzles) => return Ok(()),
        None => "what this format cannot hold",
    };
    let name = file.path.display();
    bail!(UsageError(format!("{name} is the input, and writing over it would lose {lost}; name another file")))
}

/// The shell may have sent standard output to a file that is also named.
fn as_output(path: &Path) -> &Path {
    if path == Path::new("-") { Path::new("/dev/stdout") } else { path }
}
