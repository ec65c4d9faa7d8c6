//! Reading a document.

use std::path::PathBuf;

use crate::editor::document::{Document, JUMP_NOTE, Readings};
use crate::editor::jobs::{Activity, Jobs, Task};
use crate::editor::settings::Settings;
use crate::format::{self, Format, Import, Paste, Syntax};
use crate::import::{self, Reading};
use crate::storage::recovery::{Origin, Slot};
use crate::storage::{self, Stamp, file_name};

pub(super) enum Opened {
    File(Vec<Reading>, Source),
    RecoveryCopy(Box<Document>, Slot),
}

pub(super) struct Source {
    pub(super) path: PathBuf,
    pub(super) origin: Origin,
}

pub(super) fn open(path: PathBuf, jobs: &Jobs) -> Task<Opened> {
    jobs.start(Activity::Opening, move |monitor| {
        // Taken first, so that a change during the read counts as one made after it.
        let stamp = Stamp::of(&path);
        let format = Format::of_path(&path);
        let readings = import::readings_of_file(&storage::read(&path)?, format, monitor)?;
        // Save must never write RON over a file of another format.
        let file = (format == Some(Format::Ron)).then_some((std::path::absolute(&path)?, stamp));
        Ok(Opened::File(readings, Source { origin: Origin { name: file_name(&path), file }, path }))
    })
}

pub(super) fn recover(slot: Slot, jobs: &Jobs) -> Task<Opened> {
    jobs.start(Activity::Opening, move |_| {
        let puzzles = format::read(&slot.document()?, Some(Format::Ron))?.puzzles;
        Ok(Opened::RecoveryCopy(Box::new(Document::recovered(puzzles, slot.origin())), slot))
    })
}

/// The document that the chosen reading gives, and what the user should know about how it was read.
pub(super) fn document(readings: Readings, source: Source, settings: &mut Settings) -> Option<(Document, Vec<String>)> {
    let Paste::Puzzles(Import { puzzles, syntax, mut notes, .. }) = readings.take_chosen(settings) else { return None };
    if syntax == (Syntax::Table { lacks_jump: true }) {
        notes.insert(0, JUMP_NOTE.into());
    }
    settings.remember(&source.path);
    Some((Document::new(puzzles, source.origin), notes))
}
