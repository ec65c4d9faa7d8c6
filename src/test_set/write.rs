use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use itertools::Itertools;
use rayon::prelude::*;

use crate::export::{self, File};
use crate::format::{self, Format, Problem};
use crate::picture::Drawn;
use crate::puzzle::Puzzle;
use crate::solve::Monitor;
use crate::storage::{self, file_name};

/// A test for each puzzle, with paths under `folder`. With no `problem`, it is the usual one for the first puzzle.
pub(crate) fn files(
    puzzles: &[&Puzzle],
    problem: Option<Problem>,
    folder: &Path,
    monitor: &Monitor,
) -> Result<Drawn<Vec<File>>> {
    const MOST_NOTES: usize = 5;
    let problem = problem.or_else(|| Problem::usual(&puzzles[0].board, 1));
    let digits = puzzles.len().to_string().len().max(2);
    let test = |(index, &puzzle): (usize, &&Puzzle)| {
        // Messages name an untitled puzzle by its place in the set, and not in its own one-case file.
        let titled = Puzzle { title: puzzle.name(index).into(), ..puzzle.clone() };
        let puzzle = if puzzle.title.trim().is_empty() { &titled } else { puzzle };
        let input = format::write(&[puzzle], Format::Judge(problem))?;
        let output = export::answers(&[puzzle], problem, monitor)?;
        let file = |extension, text: String| File {
            path: folder.join(format!("{:0digits$}.{extension}", index + 1)),
            bytes: text.into(),
        };
        Ok(([file("in", input.text), file("out", output)], input.warnings))
    };
    let tests: Vec<Result<_>> = puzzles.par_iter().enumerate().map(test).collect();
    let (files, notes): (Vec<_>, Vec<_>) = tests.into_iter().process_results(|tests| tests.unzip())?;
    let mut notes = notes.into_iter().flatten().unique().collect_vec();
    if notes.len() > MOST_NOTES {
        let more = notes.split_off(MOST_NOTES).len();
        notes.push(format!("and {more} more such notes"));
    }
    Ok(Drawn { content: files.into_iter().flatten().collect(), notes })
}

/// It has no date and no owner in it, so the same files give the same bytes.
pub(crate) fn zip(files: &[File]) -> Result<Vec<u8>> {
    let options = zip::write::SimpleFileOptions::DEFAULT
        .compression_method(zip::CompressionMethod::Deflated)
        .system(zip::System::Unix)
        .unix_permissions(0o644);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for File { path, bytes } in files {
        archive.start_file(file_name(path), options)?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Refuses a folder that holds tests other than `files`, which a judge would take along with them.
pub(crate) fn check_folder(folder: &Path, files: &[File]) -> Result<()> {
    let existing = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let new: std::collections::HashMap<&PathBuf, &Vec<u8>> =
        files.iter().map(|file| (&file.path, &file.bytes)).collect();
    let is_ours =
        |path: &PathBuf| new.get(path).is_some_and(|&bytes| storage::read(path).is_ok_and(|old| old == *bytes));
    match existing.filter(|path| super::is_part_of_a_test(path) && !is_ours(path)).min() {
        Some(other) => bail!(
            "{} holds other tests, such as {}; empty it, or name another folder",
            folder.display(),
            file_name(&other)
        ),
        None => Ok(()),
    }
}
