//! Keeps a recovery copy of unsaved work, and offers back one that a crash left behind.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::keeper::{Keeper, Unsaved};
use crate::editor::document::{Document, Revision};
use crate::editor::jobs::{Activity, Jobs, Task};
use crate::storage::recovery::{Origin, Slot};

/// Edits within this time of each other are written together.
const DELAY: Duration = Duration::from_millis(500);
const RETRY_DELAY: Duration = Duration::from_secs(2);

struct Offer {
    name: String,
    slot: Slot,
}

pub(super) struct Recovery {
    folder: Option<PathBuf>,
    keeper: Keeper,
    /// The unsaved work that the keeper was last given.
    noted: Option<(Revision, Origin)>,
    is_given_up: bool,
    due: Option<Instant>,
    writing: Task<()>,
    failure: Option<String>,
    offer: Option<Offer>,
}

impl Recovery {
    pub(super) fn new(data_folder: Option<&Path>) -> Self {
        let folder = data_folder.map(|folder| folder.join("recovery"));
        let mut recovery = Self {
            keeper: Keeper::new(folder.clone()),
            folder,
            noted: None,
            is_given_up: false,
            due: None,
            writing: Task::NotStarted,
            failure: None,
            offer: None,
        };
        recovery.find_offer();
        recovery
    }

    pub(super) fn keeper(&self) -> Keeper {
        self.keeper.clone()
    }

    pub(super) fn failure(&self) -> Option<&str> {
        self.failure.as_deref().filter(|_| self.noted.is_some())
    }

    pub(super) fn find_offer(&mut self) {
        let slot = self.folder.as_deref().and_then(Slot::abandoned);
        self.offer = slot.map(|slot| Offer { name: crate::shortened(&slot.origin().name, 80), slot });
    }

    pub(super) fn offered_name(&self) -> Option<&str> {
        self.offer.as_ref().map(|offer| offer.name.as_str())
    }

    pub(super) fn take_offer(&mut self) -> Option<Slot> {
        self.offer.take().map(|offer| offer.slot)
    }

    /// Makes the copy from which `document` was recovered this window's own.
    pub(super) fn adopt(&mut self, slot: Slot, document: &Document) {
        // In this order, or the keeper could find a copy and no unsaved work, and remove the copy.
        self.note(document);
        self.keeper.adopt(slot);
    }

    /// Removes the copy for good: the user has let the work go.
    pub(super) fn give_up(&mut self) {
        self.is_given_up = true;
        self.keeper.note(None);
        // A copy that cannot be removed is offered at the next start, which does no harm.
        let _ = self.keeper.flush();
    }

    fn note(&mut self, document: &Document) {
        let unsaved = document.is_modified().then(|| (document.revision(), document.origin().clone()));
        if unsaved == self.noted {
            return;
        }
        let with_puzzles =
            |(revision, origin)| Unsaved { document: document.id(), revision, origin, puzzles: document.snapshot() };
        self.keeper.note(unsaved.clone().map(with_puzzles));
        self.noted = unsaved;
        self.due.get_or_insert(Instant::now() + DELAY);
    }

    /// Returns when the next write is due.
    pub(super) fn tick(&mut self, document: &Document, jobs: &Jobs) -> Option<Duration> {
        if self.is_given_up {
            return None;
        }
        self.note(document);
        if let Some(outcome) = self.writing.take() {
            self.failure = outcome.err();
            if self.failure.is_some() {
                self.due = Some(Instant::now() + RETRY_DELAY);
            }
        }
        let wait = self.due?.checked_duration_since(Instant::now());
        if wait.is_none() && !self.writing.is_running() {
            self.due = None;
            let keeper = self.keeper();
            self.writing = jobs.start(Activity::KeepingCopy, move |_| keeper.flush());
        }
        wait
    }
}

/// This also runs when the window's thread panics.
impl Drop for Recovery {
    fn drop(&mut self) {
        self.keeper.rescue();
    }
}
