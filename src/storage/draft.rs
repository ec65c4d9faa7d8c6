//! A file's new content, safe on the disk beside it before the file is touched.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::access;
use super::target::folder_of;

const PREFIX: &str = ".gridwalk-";
const SUFFIX: &str = ".tmp";

/// Dropping it removes it, and leaves the file as it was.
pub(super) struct Draft<'a> {
    copy: NamedTempFile,
    target: PathBuf,
    bytes: &'a [u8],
    /// A rename would cut the file's hard links, or change who may use it.
    must_write_in_place: bool,
}

impl<'a> Draft<'a> {
    pub(super) fn new(target: PathBuf, bytes: &'a [u8]) -> io::Result<Self> {
        let old = open_old(&target)?;
        let create = |path: &Path| access::create(path, old.is_some());
        let mut copy = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder_of(&target), create)?;
        // The lock tells `remove_abandoned` that it is in use. Not every file system has locks.
        let _ = copy.as_file().try_lock();
        copy.as_file_mut().write_all(bytes)?;
        let must_write_in_place = old.is_some_and(|old| !access::hand_over(&old, copy.as_file()));
        sync(copy.as_file())?;
        Ok(Self { copy, target, bytes, must_write_in_place })
    }

    pub(super) fn target(&self) -> &Path {
        &self.target
    }

    pub(super) fn commit(self) -> io::Result<()> {
        if self.must_write_in_place {
            // The copy lasts until this is done, so even a crash leaves the new content whole.
            return write_in_place(&self.target, self.bytes);
        }
        rename(self.copy, &self.target)?;
        // The new name is durable once its folder is. Not every system can sync one.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// On Windows a virus scanner or an indexer may hold a file for a moment, so there it is tried again.
fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    for milliseconds in [10, 30, 100, 300, 600] {
        match attempt() {
            Err(error) if cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) => {
                std::thread::sleep(std::time::Duration::from_millis(milliseconds));
            }
            outcome => return outcome,
        }
    }
    attempt()
}

fn rename(copy: NamedTempFile, target: &Path) -> io::Result<()> {
    let mut copy = Some(copy);
    patiently(|| match copy.take().map(|copy| copy.persist(target)) {
        Some(Err(failure)) => {
            copy = Some(failure.file);
            Err(failure.error)
        }
        _ => Ok(()),
    })
}

/// Opens the file that is to be replaced, if there is one. A rename needs no leave to write the
/// file, so this is what holds a save to the file's permissions.
fn open_old(path: &Path) -> io::Result<Option<File>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        // The mark binds an administrator too.
        Ok(metadata) if metadata.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
        }
        _ => patiently(|| File::options().write(true).open(path)).map(Some),
    }
}

fn write_in_place(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let mut old = Vec::new();
    file.read_to_end(&mut old)?;
    let outcome = overwrite(&mut file, old.len(), bytes);
    if outcome.is_err() {
        // The old content needs no new room, so it can be put back on a full disk too.
        let _ = overwrite(&mut file, old.len(), &old);
    }
    outcome
}

/// The file grows first, so that a full disk is met before any old byte is changed.
fn overwrite(file: &mut File, old_length: usize, bytes: &[u8]) -> io::Result<()> {
    let (head, tail) = bytes.split_at(old_length.min(bytes.len()));
    file.seek(SeekFrom::Start(head.len() as u64))?;
    file.write_all(tail)?;
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(bytes.len() as u64)?;
    sync(file)
}

/// Waits until `file` is on the disk, as far as its file system can say.
fn sync(file: &File) -> io::Result<()> {
    let outcome = file.sync_all();
    // On macOS that asks for a full sync, which network shares refuse. A plain one may still work.
    #[cfg(unix)]
    let outcome = match outcome {
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(io::Error::from),
        outcome => outcome,
    };
    outcome.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        if Errno::from_io_error(error).is_some_and(|errno| [Errno::NOTSUP, Errno::NOTTY].contains(&errno)) {
            return true;
        }
    }
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
}

/// Removes the drafts in `folder` that a killed program has left.
#[cfg(feature = "gui")]
pub(super) fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_draft = name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        if is_draft && File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
