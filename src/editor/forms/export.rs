//! The Export form.

use std::sync::Arc;

use crate::editor::document::{Document, Snapshot};
use crate::editor::files::ExportOrder;
use crate::editor::jobs::{Activity, Jobs, Task};
use crate::export::{self, FileType, Request};
use crate::format::Problem;
use crate::picture::{Paper, PerPage, PixelWidth};
use crate::plural;
use crate::scene::Overlays;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExportForm {
    pub file_type: FileType,
    /// For judge text; `None` if no judge has the rules of any of the puzzles.
    pub problem: Option<Problem>,
    /// All the file's puzzles that the format is for, where it holds several.
    pub all_puzzles: bool,
    /// A judge's answer file, a picture's overlays, or a worksheet's answer pages.
    pub answers: bool,
    pub width: Option<PixelWidth>,
    pub paper: Paper,
    pub per_page: PerPage,
}

/// What an export would write.
pub struct ExportPreview {
    pub summary: String,
    pub content: export::Preview,
}

impl ExportForm {
    pub(super) fn new(document: &Document, answers: bool) -> Self {
        let Request { file_type, paper, per_page, .. } = Request::new(FileType::Judge);
        let problem = Problem::usual(document.board(), document.entries().len());
        Self { file_type, problem, all_puzzles: true, answers, width: None, paper, per_page }
    }

    /// The problem that it is written for, if it is judge text.
    fn judge(self) -> Option<Problem> {
        self.problem.filter(|_| self.file_type == FileType::Judge)
    }

    pub fn holds_many(self) -> bool {
        self.file_type.row().holds_many && self.judge().is_none_or(Problem::holds_many)
    }

    fn takes_all(self) -> bool {
        self.all_puzzles && self.holds_many()
    }

    pub(super) fn order(self, document: &Document, overlays: Overlays, path_index: i64) -> ExportOrder {
        let mut puzzles = Snapshot(vec![Arc::clone(&document.entry().puzzle)]);
        if self.takes_all() {
            puzzles = document.snapshot();
            puzzles.0.retain(|puzzle| self.judge().is_none_or(|problem| problem.has_rules(puzzle.board.rules())));
        }
        let overlays = match self.file_type {
            _ if !self.answers => Overlays::default(),
            FileType::Worksheet => Overlays::path_only(),
            _ => overlays,
        };
        let request = Request {
            problem: self.problem,
            overlays,
            path_index,
            width: self.width,
            paper: self.paper,
            per_page: self.per_page,
            ..Request::new(self.file_type)
        };
        ExportOrder { puzzles, request, with_answer_file: self.answers && self.file_type == FileType::Judge }
    }

    pub(super) fn preview(self, document: &Document, jobs: &Jobs) -> Task<ExportPreview> {
        let ExportOrder { puzzles, request, .. } = self.order(document, Overlays::default(), 0);
        let left_out = if self.takes_all() { document.entries().len() - puzzles.0.len() } else { 0 };
        jobs.start(Activity::Previewing, move |_| {
            let mut content = export::preview(&puzzles.puzzles(), &request)?;
            if left_out > 0 {
                content.notes.insert(0, format!("it leaves out {} with other rules", plural(left_out, "puzzle")));
            }
            Ok(ExportPreview { summary: plural(puzzles.0.len(), "puzzle"), content })
        })
    }
}
