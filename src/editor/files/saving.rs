//! Writing a document.

use std::path::PathBuf;

use super::keeper::{Saved, Write};
use crate::editor::document::Document;
use crate::editor::jobs::{Activity, Jobs, Task};
use crate::format::{self, Format};
use crate::storage::recovery::Origin;
use crate::storage::{self, Stamp, file_name};

pub(super) fn save(document: &mut Document, path: PathBuf, write: Write, jobs: &Jobs) -> Task<Saved> {
    document.seal_history();
    let snapshot = document.snapshot();
    let id = document.id();
    let revision = document.revision();
    jobs.start(Activity::Saving, move |_| {
        let text = format::write(&snapshot.puzzles(), Format::Ron)?.text;
        storage::write(&path, text.as_bytes()).map_err(|error| error.cause)?;
        let origin = Origin { name: file_name(&path), file: Some((path.clone(), Stamp::of(&path))) };
        let saved = Saved { document: id, revision, origin };
        write.saved(saved.clone());
        Ok(saved)
    })
}
