use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{OUTPUT_EXTENSIONS, has_extension, is_part_of_a_test};
use crate::format::{Format, Hints, Problem};
use crate::picture::Drawn;
use crate::puzzle::MAX_FILE_BYTES;
use crate::solve::Monitor;
use crate::testing::Test;
use crate::{export, import, storage};

pub struct NamedTest {
    pub name: String,
    pub test: Test,
}

type Input = (PathBuf, Vec<u8>);
type Files = BTreeMap<PathBuf, Vec<u8>>;

fn content(path: &Path) -> Result<Vec<u8>> {
    storage::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn load(paths: Vec<PathBuf>) -> Result<Files> {
    paths.into_iter().map(|path| Ok((path.clone(), content(&path)?))).collect()
}

/// The test files in `folder`, or if it has none, those in its folders, as an unpacked zip may have them.
fn tests_under(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let (folders, mut files): (Vec<PathBuf>, Vec<PathBuf>) = paths.partition(|path| path.is_dir());
    files.retain(|path| is_part_of_a_test(path));
    if files.is_empty() && depth > 0 {
        folders.iter().flat_map(|folder| tests_under(folder, depth - 1)).collect()
    } else {
        files
    }
}

/// The files of a zip or a folder; `None` if `path` is neither.
fn set_at(path: &Path) -> Result<Option<Files>> {
    let files = if path.is_dir() {
        load(tests_under(path, 1))?
    } else if has_extension(path, &["zip"]) {
        unzipped(&content(path)?).with_context(|| format!("cannot read {}", path.display()))?
    } else {
        return Ok(None);
    };
    if files.keys().all(|path| has_extension(path, OUTPUT_EXTENSIONS)) {
        bail!("{} holds no .in file", path.display());
    }
    Ok(Some(files))
}

/// In the order of their numbers, so 2.in comes before 10.in.
fn inputs_among(files: Files) -> Vec<Input> {
    let mut inputs = Vec::from_iter(files.into_iter().filter(|(path, _)| !has_extension(path, OUTPUT_EXTENSIONS)));
    inputs.sort_by_key(|(path, _)| (path.parent().map(Path::to_owned), path.as_os_str().len()));
    inputs
}

/// The input files of a zip or a folder, byte for byte; `None` if `path` is neither.
pub fn inputs(path: &Path) -> Result<Option<Vec<Input>>> {
    Ok(set_at(path)?.map(inputs_among))
}

/// A file as a judge would hold it, whichever editor has saved it.
fn clean(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n")
}

/// The tests of a zip, of a folder, of one judge's input, or one for each puzzle of any other file.
pub fn read(path: &Path, problem: Problem, monitor: &Monitor) -> Result<Drawn<Vec<NamedTest>>> {
    let files = if let Some(files) = set_at(path)? {
        files
    } else if matches!(Format::of_path(path), Some(Format::Judge(_)) | None) {
        let outputs =
            OUTPUT_EXTENSIONS.iter().map(|extension| path.with_extension(extension)).filter(|output| output.is_file());
        load(outputs.chain([path.to_owned()]).collect())?
    } else {
        let hints = Hints { format: Format::of_path(path), problem: Some(problem), ..Hints::default() };
        let puzzles =
            import::read(&content(path)?, hints, monitor).with_context(|| path.display().to_string())?.puzzles;
        let test =
            |(index, puzzle)| Ok(NamedTest { test: Test::of(&[puzzle], problem, monitor)?, name: puzzle.name(index) });
        return Ok(Drawn { content: puzzles.iter().enumerate().map(test).collect::<Result<_>>()?, notes: Vec::new() });
    };
    let tests = paired(files, problem, monitor)?;
    if tests.content.is_empty() {
        bail!("{} is an output file; name its input", path.display());
    }
    Ok(tests)
}

fn unzipped(bytes: &[u8]) -> Result<Files> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut files = Files::new();
    let mut room = MAX_FILE_BYTES;
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        let Some(path) = entry.enclosed_name().filter(|path| entry.is_file() && is_part_of_a_test(path)) else {
            continue;
        };
        let mut content = Vec::new();
        let length = entry.take(room + 1).read_to_end(&mut content)?;
        room =
            room.checked_sub(length as u64).context("it unpacks to more than 1 GiB, the most that Gridwalk reads")?;
        files.insert(path, content);
    }
    Ok(files)
}

/// An input is held to its own output file if it has one, and otherwise to our answers.
fn paired(files: Files, problem: Problem, monitor: &Monitor) -> Result<Drawn<Vec<NamedTest>>> {
    let outputs = files.iter().filter(|(path, _)| has_extension(path, OUTPUT_EXTENSIONS));
    let outputs: BTreeMap<PathBuf, String> =
        outputs.map(|(path, bytes)| (path.with_extension(""), clean(bytes))).collect();
    let mut set = Drawn { content: Vec::new(), notes: Vec::new() };
    for (path, input) in inputs_among(files) {
        let input = clean(&input).into_bytes();
        let name = storage::file_name(&path);
        let hints = Hints { problem: Some(problem), ..Hints::default() };
        let ours = match import::read(&input, hints, monitor) {
            Ok(import) => Ok(export::answers(&Vec::from_iter(&import.puzzles), Some(problem), monitor)?),
            Err(error) => Err(error),
        };
        let given = outputs.get(&path.with_extension("")).cloned();
        match (&given, &ours) {
            (Some(given), Ok(ours)) if !given.split_whitespace().eq(ours.split_whitespace()) => {
                set.notes
                    .push(format!("the output file of {name} is not the right answer, yet the program is held to it"));
            }
            (Some(_), Err(error)) => set.notes.push(format!("{name} is no input of {problem}: {error}")),
            _ => {}
        }
        let expected = given.map_or(ours, Ok).with_context(|| name.clone())?;
        set.content.push(NamedTest { name, test: Test { input, expected } });
    }
    Ok(set)
}
