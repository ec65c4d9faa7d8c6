//! The exports that are running. Each has its own copy of the puzzles, so editing goes on meanwhile.

use std::path::{Path, PathBuf};

use super::keeper::Write;
use crate::editor::document::{Document, Snapshot};
use crate::editor::jobs::{Activity, Jobs, Task};
use crate::editor::outbox::Outbox;
use crate::export::{self, FileType, Request};
use crate::storage::file_name;

/// An export that lacks only its file's name.
#[derive(Clone, Debug)]
pub struct ExportOrder {
    pub(in crate::editor) puzzles: Snapshot,
    pub(in crate::editor) request: Request,
    /// Whether the judge's output goes beside the file.
    pub(in crate::editor) with_answer_file: bool,
}

impl ExportOrder {
    /// The chosen puzzles as a Gridwalk file of their own.
    pub(in crate::editor) fn of_chosen(document: &Document) -> Self {
        Self { puzzles: document.chosen(), request: Request::new(FileType::Ron), with_answer_file: false }
    }

    pub(super) fn answer_file(&self, path: &Path) -> Option<PathBuf> {
        self.with_answer_file.then(|| path.with_extension("out"))
    }
}

struct Exported {
    names: String,
    notes: Vec<String>,
}

struct Running {
    name: String,
    task: Task<Exported>,
}

#[derive(Default)]
pub(super) struct Exports(Vec<Running>);

impl Exports {
    pub(super) fn start(&mut self, order: ExportOrder, path: PathBuf, write: Write, jobs: &Jobs) {
        let name = file_name(&path);
        let request = Request { answer_file: order.answer_file(&path), ..order.request };
        let task = jobs.start(Activity::Exporting, move |monitor| {
            let _write = write;
            let export = export::export(&order.puzzles.puzzles(), &request, &path, monitor)?;
            monitor.check()?;
            export.write()?;
            let names = match &export.folder {
                Some(folder) => format!("{} files to {}", export.files.len(), file_name(folder)),
                None => itertools::join(export.files.iter().map(|file| file_name(&file.path)), " and "),
            };
            Ok(Exported { names, notes: export.notes })
        });
        self.0.push(Running { name, task });
    }

    pub(super) fn is_running(&self) -> bool {
        !self.0.is_empty()
    }

    /// Reports those that have ended. Returns whether none of them failed.
    pub(super) fn tick(&mut self, outbox: &mut Outbox) -> bool {
        let mut succeeded = true;
        for Running { name, task } in &mut self.0 {
            match task.take() {
                Some(Ok(Exported { names, notes })) => outbox.report(format!("exported {names}"), notes),
                Some(Err(reason)) => {
                    outbox.fail(format!("cannot export {name}"), reason);
                    succeeded = false;
                }
                None if task.is_running() => {}
                None => outbox.inform(format!("cancelled the export of {name}")),
            }
        }
        self.0.retain(|export| export.task.is_running());
        succeeded
    }
}
