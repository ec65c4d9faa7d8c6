//! The one way in which the editor and the command line write files.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::stream::Stream;
use super::target::{Target, is_same_file};

/// Why a file was not written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub cause: io::Error,
}

fn failure(path: &Path) -> impl FnOnce(io::Error) -> WriteError {
    let path = path.to_owned();
    |cause| WriteError { path, cause }
}

/// Makes `bytes` the content of the file at `path`. If that fails, the old file is left whole.
///
/// It writes through a symbolic link, and keeps the file's hard links and who may use it. `-` is
/// standard output.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    write_all(&[(path, bytes)])
}

/// Like [`write()`] for files that belong together: all are written, or none is changed.
pub fn write_all(files: &[(&Path, &[u8])]) -> Result<(), WriteError> {
    let mut drafts = Vec::new();
    let mut streams = Vec::new();
    for &(path, bytes) in files {
        match Target::of(path).map_err(failure(path))? {
            Target::File(file) => drafts.push((path, Draft::new(file, bytes).map_err(failure(path))?)),
            Target::Stream(stream) => streams.push((path, stream, bytes)),
        }
    }
    // What goes down a pipe cannot be taken back, so it goes when the drafts are ready, and before
    // any of them replaces a file.
    send(&streams)?;
    commit(drafts)
}

/// Writes those of `files` that do not exist yet into `folder`, which it makes if need be: all, or none.
pub fn add_to_folder(folder: &Path, files: &[(&Path, &[u8])]) -> Result<(), WriteError> {
    // A draft is an open file, and a system may allow as few as 256.
    const AT_ONCE: usize = 64;
    fs::create_dir_all(folder).map_err(failure(folder))?;
    let new: Vec<(&Path, &[u8])> = files.iter().copied().filter(|(path, _)| !path.exists()).collect();
    new.chunks(AT_ONCE).try_for_each(write_all).inspect_err(|_| {
        for (path, _) in &new {
            let _ = fs::remove_file(path);
        }
    })
}

/// Writes all the streams at once, since their reader may take them in any order.
fn send(streams: &[(&Path, Stream, &[u8])]) -> Result<(), WriteError> {
    std::thread::scope(|scope| {
        let mut writers = Vec::new();
        for (path, stream, bytes) in streams {
            if stream.is_standard() {
                stream.write(bytes).map_err(failure(path))?;
            } else {
                writers.push(scope.spawn(|| stream.write(bytes).map_err(failure(path))));
            }
        }
        writers
            .into_iter()
            .try_for_each(|writer| writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// A file that has been replaced, and what it held; `None` if it is new.
struct Replaced {
    path: PathBuf,
    old: Option<Vec<u8>>,
}

fn commit(drafts: Vec<(&Path, Draft)>) -> Result<(), WriteError> {
    let mut replaced: Vec<Replaced> = Vec::new();
    let count = drafts.len();
    for (index, (path, draft)) in drafts.into_iter().enumerate() {
        let more_follow = index + 1 < count;
        if let Err(cause) = commit_one(draft, more_follow, &mut replaced) {
            for file in replaced {
                // If this fails too, the first failure is still the one to report.
                let _ = match file.old {
                    Some(old) => Draft::new(file.path, &old).and_then(Draft::commit),
                    None => fs::remove_file(&file.path),
                };
            }
            return Err(failure(path)(cause));
        }
    }
    Ok(())
}

fn commit_one(draft: Draft, more_follow: bool, replaced: &mut Vec<Replaced>) -> io::Result<()> {
    let path = draft.target().to_owned();
    // Only now can two spellings of a new file be seen to be one, where case does not count.
    if let Some(earlier) = replaced.iter().find(|earlier| is_same_file(&earlier.path, &path)) {
        return Err(io::Error::other(format!("it is the same file as {}", earlier.path.display())));
    }
    let old = if more_follow && path.exists() { Some(fs::read(&path)?) } else { None };
    draft.commit()?;
    replaced.push(Replaced { path, old });
    Ok(())
}
