//! Reading a document.

use std::path::PathBuf;

use crate::editor::document::{Document, JUMP_NOTE};
use crate::editor::jobs::{Activity, Jobs, Task};
use crate::format::{self, Format, Syntax};
use crate::import;
use crate::storage::recovery::{Origin, Slot};
use crate::storage::{self, Stamp, file_name};

pub(super) struct Opened {
    pub(super) document: Document,
    /// What the user should know about how it was read.
    pub(super) notes: Vec<String>,
    pub(super) source: Source,
}

pub(super) enum Source {
    File(PathBuf),
    RecoveryCopy(Slot),
}

pub(super) fn open(path: PathBuf, jobs: &Jobs) -> Task<Opened> {
    jobs.start(Activity::Opening, move |monitor| {
        // Taken first, so that a change during the read counts as one made after it.
        let stamp = Stamp::of(&path);
        let format = Format::of_path(&path);
        let mut import = import::read(&storage::read(&path)?, format, monitor)?;
        if import.syntax == (Syntax::Table { lacks_jump: true }) {
            import.notes.insert(0, JUMP_NOTE.into());
        }
        // Save must never write RON over a file of another format.
        let file = (format == Some(Format::Ron)).then_some((std::path::absolute(&path)?, stamp));
        let document = Document::new(import.puzzles, Origin { name: file_name(&path), file });
        Ok(Opened { document, notes: import.notes, source: Source::File(path) })
    })
}

pub(super) fn recover(slot: Slot, jobs: &Jobs) -> Task<Opened> {
    jobs.start(Activity::Opening, move |_| {
        let puzzles = format::read(&slot.document()?, Some(Format::Ron))?.puzzles;
        Ok(Opened {
            document: Document::recovered(puzzles, slot.origin()),
            notes: vec!["recovered your unsaved work; save it to keep it".into()],
            source: Source::RecoveryCopy(slot),
        })
    })
}
