//! Holds the latest unsaved work where any thread can reach it, so that it can be written even when
//! the window's thread is gone.

use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::editor::document::{DocumentId, Revision, Snapshot};
use crate::editor::jobs::lock;
use crate::format::{self, Format};
use crate::storage::recovery::{Origin, Slot};

/// How long the end of the program waits for a write. Only a disk that has stopped answering takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub(super) struct Unsaved {
    pub(super) document: DocumentId,
    pub(super) revision: Revision,
    pub(super) origin: Origin,
    pub(super) puzzles: Snapshot,
}

/// A save that has reached the disk.
#[derive(Clone)]
pub(super) struct Saved {
    pub(super) document: DocumentId,
    pub(super) revision: Revision,
    pub(super) origin: Origin,
}

/// The window hears of a save a little after it has happened, and may note work in between. So the
/// last save is kept, to correct such a note.
#[derive(Default)]
struct Latest {
    unsaved: Option<Arc<Unsaved>>,
    saved: Option<Saved>,
}

impl Latest {
    fn allow_for_the_save(&mut self) {
        if let (Some(unsaved), Some(saved)) = (&self.unsaved, &self.saved)
            && unsaved.document == saved.document
        {
            let corrected = Unsaved { origin: saved.origin.clone(), ..(**unsaved).clone() };
            self.unsaved = (unsaved.revision != saved.revision).then(|| Arc::new(corrected));
        }
    }
}

#[derive(Clone)]
pub struct Keeper(Arc<Shared>);

struct Shared {
    folder: Option<PathBuf>,
    latest: Mutex<Latest>,
    /// Locked for as long as the copy is being written.
    copy: Mutex<Copy>,
    running_writes: Mutex<usize>,
    write_ended: Condvar,
}

#[derive(Default)]
struct Copy {
    slot: Option<Slot>,
    /// The work that the slot holds, if that is known.
    content: Option<Arc<Unsaved>>,
}

impl Keeper {
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        Self(Arc::new(Shared {
            folder,
            latest: Mutex::default(),
            copy: Mutex::default(),
            running_writes: Mutex::default(),
            write_ended: Condvar::new(),
        }))
    }

    /// Notes what is unsaved now. It writes nothing.
    pub(super) fn note(&self, unsaved: Option<Unsaved>) {
        let mut latest = lock(&self.0.latest);
        latest.unsaved = unsaved.map(Arc::new);
        latest.allow_for_the_save();
    }

    /// Takes over a recovered copy's slot, so that the work has a copy at every moment.
    pub(super) fn adopt(&self, slot: Slot) {
        *lock(&self.0.copy) = Copy { slot: Some(slot), content: None };
    }

    /// Makes the copy on disk match the latest work: writes it, or removes it if all is saved.
    pub(super) fn flush(&self) -> Result<()> {
        let mut copy = lock(&self.0.copy);
        let Some(unsaved) = lock(&self.0.latest).unsaved.clone() else {
            copy.content = None;
            return Ok(copy.slot.take().map_or(Ok(()), |slot| slot.clear())?);
        };
        let folder = self.0.folder.as_deref().context("the system names no folder for a user's data")?;
        let cannot_write = || format!("cannot write in {}", folder.display());
        if copy.slot.as_ref().is_none_or(|slot| !slot.is_intact()) {
            *copy = Copy { slot: Some(Slot::create(folder).with_context(cannot_write)?), content: None };
        }
        if let Some(slot) = &copy.slot
            && !copy.content.as_ref().is_some_and(|content| Arc::ptr_eq(content, &unsaved))
        {
            let text = format::write(&unsaved.puzzles.puzzles(), Format::Ron)?.text;
            slot.write(&unsaved.origin, &text).with_context(cannot_write)?;
            copy.content = Some(unsaved);
        }
        Ok(())
    }

    /// Marks the start of a save or an export, which lasts until the result is dropped.
    pub(super) fn begin_write(&self) -> Write {
        *lock(&self.0.running_writes) += 1;
        Write(self.clone())
    }

    /// What must be done before the program ends: the recovery copy, and then any running write.
    pub fn rescue(&self) {
        // Nothing more can be done about a failure.
        let _ = self.flush();
        drop(self.0.write_ended.wait_timeout_while(lock(&self.0.running_writes), PATIENCE, |writes| *writes > 0));
        // A save may have made the copy needless.
        let _ = self.flush();
    }
}

pub(super) struct Write(Keeper);

impl Write {
    pub(super) fn saved(&self, saved: Saved) {
        let mut latest = lock(&self.0.0.latest);
        latest.saved = Some(saved);
        latest.allow_for_the_save();
    }
}

impl Drop for Write {
    fn drop(&mut self) {
        *lock(&self.0.0.running_writes) -= 1;
        self.0.0.write_ended.notify_all();
    }
}
