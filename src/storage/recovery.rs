//! Copies of unsaved work that outlive a crash.
//!
//! Each window has a slot: a copy, and a lock file that it holds for as long as it runs. The system
//! frees a dead process's locks, so a copy whose lock can be taken has been left behind.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::{Stamp, write_atomically};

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
        fs::create_dir_all(folder)?;
        #[cfg(unix)]
        fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        let lock = tempfile::Builder::new().prefix("window-").suffix(".lock").tempfile_in(folder)?;
        lock.as_file().lock()?;
        let (lock, lock_path) = lock.keep()?;
        Ok(Self { lock_path, _lock: lock })
    }

    /// The newest copy that no running window owns. It is this window's until it is dropped.
    pub fn abandoned(folder: &Path) -> Option<Self> {
        let paths = fs::read_dir(folder).ok()?.filter_map(|entry| Some(entry.ok()?.path()));
        let mut copies: Vec<PathBuf> =
            paths.filter(|path| path.extension().is_some_and(|extension| extension == "ron")).collect();
        copies.sort_by_cached_key(|path| path.metadata().and_then(|metadata| metadata.modified()).ok());
        copies.into_iter().rev().find_map(|copy| {
            let lock_path = copy.with_extension("lock");
            let lock = File::options().create(true).append(true).read(true).open(&lock_path).ok()?;
            lock.try_lock().ok()?;
            Some(Self { lock_path, _lock: lock }).filter(|_| copy.exists())
        })
    }

    /// The copy is an ordinary Gridwalk file, with its origin in a comment on the first line.
    pub fn path(&self) -> PathBuf {
        self.lock_path.with_extension("ron")
    }

    pub fn write(&self, origin: &Origin, document: &str) -> io::Result<()> {
        // A path that is not Unicode has no JSON form; the copy then asks for a name when saved.
        let header =
            serde_json::to_string(origin).or_else(|_| serde_json::to_string(&Origin::unsaved(&origin.name)))?;
        write_atomically(&self.path(), format!("// {header}\n{document}").as_bytes())
    }

    pub fn origin(&self) -> Origin {
        let header = File::open(self.path()).ok().and_then(|file| BufReader::new(file).lines().next()?.ok());
        header
            .and_then(|line| serde_json::from_str(line.strip_prefix("// ")?).ok())
            .unwrap_or(Origin::unsaved("Recovered"))
    }

    pub fn clear(&self) -> io::Result<()> {
        fs::remove_file(self.path())
            .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        if !self.path().exists() {
            let _ = fs::remove_file(&self.lock_path);
        }
    }
}
