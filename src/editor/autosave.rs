//! Keeps a recovery copy of unsaved work, and offers back one that a crash left behind.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::chores::{Activity, Outcome};
use super::history::Version;
use super::job::Task;
use super::{Dialog, Editor, Intent, files};
use crate::storage::recovery::Slot;

/// Edits within this time of each other are written together.
const DELAY: Duration = Duration::from_millis(500);

pub(super) struct Autosave {
    folder: Option<PathBuf>,
    slot: Option<Arc<Slot>>,
    /// The revision that was last sent to the slot; `None` if it was cleared.
    written: Option<Version>,
    due: Option<Instant>,
    task: Task<Arc<Slot>>,
    failure: Option<String>,
}

impl Autosave {
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, slot: None, written: None, due: None, task: Task::NotStarted, failure: None }
    }

    /// Takes over a recovered copy's slot, so that the work has a copy at every moment.
    pub(super) fn adopt(&mut self, slot: Slot) {
        self.finish();
        (self.slot, self.written) = (Some(Arc::new(slot)), Some(Version::fresh()));
    }

    /// Removes this window's copy, once any write of it is over.
    pub(super) fn finish(&mut self) {
        self.task.wait(Duration::from_secs(10));
        // A copy that cannot be removed is offered at the next start, which does no harm.
        self.task.take().and_then(Result::ok).into_iter().chain(self.slot.take()).for_each(|slot| _ = slot.clear());
    }
}

impl Editor {
    /// Why unsaved work has no recovery copy, if it has none.
    pub fn recovery_failure(&self) -> Option<&str> {
        self.autosave.failure.as_deref().filter(|_| self.document.is_modified())
    }

    pub(super) fn offer_recovery(&mut self) {
        if let Some(slot) = self.autosave.folder.as_deref().and_then(Slot::abandoned) {
            self.dialog = Some(Dialog::Recover { name: slot.origin().name, slot });
        }
    }

    pub(super) fn recover(&mut self, slot: Slot) {
        self.start_chore(Activity::Opening, "Cannot recover the work", move |_| {
            let puzzles = crate::format::read(&slot.document()?, None)?.puzzles;
            let mut document = super::Document::new(puzzles, slot.origin());
            document.set_saved(None);
            let notice = Some("recovered your unsaved work; save it to keep it".into());
            Ok(Outcome::Opened(Intent::Show(Box::new(document), notice, Some(slot)), None))
        });
    }

    pub(super) fn discard_recovery(&mut self, slot: Slot) {
        match slot.clear() {
            Ok(()) => self.offer_recovery(),
            Err(error) => self.complain("Cannot discard the recovery copy", error),
        }
    }

    pub(super) fn tick_autosave(&mut self) -> Option<Duration> {
        let is_closing = self.is_closing();
        let (autosave, document) = (&mut self.autosave, &self.document);
        autosave.task.poll();
        match autosave.task.take() {
            Some(Ok(slot)) => (autosave.slot, autosave.failure) = (Some(slot), None),
            Some(Err(reason)) => autosave.failure = Some(reason),
            None => {}
        }
        let wanted = document.is_modified().then(|| document.revision());
        if wanted == autosave.written || is_closing {
            autosave.due = None;
            return None;
        }
        let wait = autosave.due.get_or_insert(Instant::now() + DELAY).checked_duration_since(Instant::now());
        if wait.is_some() || autosave.task.is_running() {
            return wait;
        }

        let (slot, folder) = (autosave.slot.clone(), autosave.folder.clone());
        let (puzzles, origin) = (document.snapshot(), document.origin.clone());
        (autosave.written, autosave.due) = (wanted, None);
        autosave.task = self.workers.start(move |_| {
            let folder = folder.context("the system names no folder for a user's data")?;
            let write = || {
                let slot = slot.map_or_else(|| Slot::create(&folder).map(Arc::new), Ok)?;
                if wanted.is_some() {
                    slot.write(&origin, &files::to_ron(&puzzles)?)?
                } else {
                    slot.clear()?
                }
                anyhow::Ok(slot)
            };
            write().with_context(|| format!("cannot write in {}", folder.display()))
        });
        None
    }
}
