//! Copies of unsaved work that outlive a crash.
//!
//! Each window has a slot: a copy, and a lock file that it holds for as long as it runs. The system
//! frees a dead process's locks, so a copy whose lock can be taken has been left behind.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::{Stamp, draft};

const ORIGIN_PREFIX: &str = "// ";

/// Where a document came from.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Origin {
    /// What the window calls it.
    pub name: String,
    /// The Gridwalk file that Save writes, and how it was when last read or written.
    pub file: Option<(PathBuf, Option<Stamp>)>,
}

impl Origin {
    pub fn unsaved(name: &str) -> Self {
        Self { name: name.into(), file: None }
    }
}

#[derive(Debug)]
pub struct Slot {
    lock_path: PathBuf,
    _lock: File,
}

impl Slot {
    pub fn create(folder: &Path) -> io::Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        let lock = tempfile::Builder::new().prefix("window-").suffix(".lock").tempfile_in(folder)?;
        lock.as_file().lock()?;
        let (lock, lock_path) = lock.keep()?;
        Ok(Self { lock_path, _lock: lock })
    }

    /// The newest copy that no running window owns. It is this window's until it is dropped.
    /// On the way, it clears what dead windows have left that holds no copy.
    pub fn abandoned(folder: &Path) -> Option<Self> {
        draft::remove_abandoned(folder);
        let mut paths: Vec<PathBuf> = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "ron" || extension == "lock"));
        // A slot that is dropped with no copy removes its lock file.
        let slots = paths.iter().filter_map(|path| Self::take_over(path.with_extension("lock")));
        let with_copies: Vec<Self> = slots.filter(|slot| slot.path().exists()).collect();
        with_copies.into_iter().max_by_key(|slot| slot.path().metadata().and_then(|metadata| metadata.modified()).ok())
    }

    fn take_over(lock_path: PathBuf) -> Option<Self> {
        let lock = File::options().create(true).append(true).read(true).open(&lock_path).ok()?;
        lock.try_lock().ok()?;
        Some(Self { lock_path, _lock: lock })
    }

    /// The copy is an ordinary Gridwalk file, with its origin in a comment on the first line.
    pub fn path(&self) -> PathBuf {
        self.lock_path.with_extension("ron")
    }

    /// Whether its lock file is still there, which it is not if the folder has been cleaned out.
    pub fn is_intact(&self) -> bool {
        self.lock_path.exists()
    }

    pub fn write(&self, origin: &Origin, document: &str) -> io::Result<()> {
        // A path that is not Unicode has no JSON form; the copy then asks for a name when saved.
        let header =
            serde_json::to_string(origin).or_else(|_| serde_json::to_string(&Origin::unsaved(&origin.name)))?;
        let text = format!("{ORIGIN_PREFIX}{header}\n{document}");
        super::write(&self.path(), text.as_bytes()).map_err(|error| error.cause)
    }

    pub fn origin(&self) -> Origin {
        let line = File::open(self.path()).ok().and_then(|file| BufReader::new(file).lines().next()?.ok());
        line.and_then(|line| parse_origin(line.as_bytes())).unwrap_or(Origin::unsaved("Recovered"))
    }

    /// The copy without its origin, which is no comment of the user's.
    pub fn document(&self) -> io::Result<Vec<u8>> {
        let mut bytes = super::read(&self.path())?;
        let line_end = memchr::memchr(b'\n', &bytes).unwrap_or(0);
        if parse_origin(&bytes[..line_end]).is_some() {
            bytes.drain(..line_end);
        }
        Ok(bytes)
    }

    pub fn clear(&self) -> io::Result<()> {
        match fs::remove_file(self.path()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            outcome => outcome,
        }
    }
}

fn parse_origin(line: &[u8]) -> Option<Origin> {
    serde_json::from_slice(line.strip_prefix(ORIGIN_PREFIX.as_bytes())?).ok()
}

impl Drop for Slot {
    fn drop(&mut self) {
        if !self.path().exists() {
            let _ = fs::remove_file(&self.lock_path);
        }
    }
}
