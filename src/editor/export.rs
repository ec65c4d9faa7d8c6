use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::chores::{Activity, Outcome};
use super::document::borrowed;
use super::files::file_name;
use super::job::{Task, Workers};
use super::{Document, Editor, Mode};
use crate::export::{self, Request};
use crate::format::Problem;
use crate::picture::{Paper, PerPage};
use crate::plural;
use crate::puzzle::Puzzle;
use crate::scene::Overlays;

pub use crate::export::FileType as ExportKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExportOptions {
    pub kind: ExportKind,
    pub layout: Problem,
    /// All the file's puzzles that the format is for, where it holds several.
    pub all_puzzles: bool,
    /// A judge's answer file, a picture's overlays, or a worksheet's answer pages.
    pub answers: bool,
    pub paper: Paper,
    pub per_page: PerPage,
}

impl ExportOptions {
    pub fn holds_many(self) -> bool {
        self.kind == ExportKind::Worksheet || (self.kind == ExportKind::Judge && self.layout.holds_many())
    }

    pub(super) fn answer_path(self, path: &Path) -> Option<PathBuf> {
        (self.kind == ExportKind::Judge && self.answers).then(|| path.with_extension("out"))
    }

    fn request(self) -> Request {
        Request { problem: Some(self.layout), paper: self.paper, per_page: self.per_page, ..Request::new(self.kind) }
    }

    fn puzzles(self, document: &Document) -> Vec<Arc<Puzzle>> {
        if !(self.all_puzzles && self.holds_many()) {
            return vec![Arc::clone(&document.entry().puzzle)];
        }
        let mut puzzles = document.snapshot();
        puzzles.retain(|puzzle| self.kind == ExportKind::Worksheet || puzzle.board.kind() == self.layout.kind());
        puzzles
    }
}

/// What an export would write.
pub struct Preview {
    pub summary: String,
    /// The first lines, for text.
    pub excerpt: String,
    pub warnings: Vec<String>,
}

/// The export dialog. It shows any refusal before a file is chosen.
pub struct ExportForm {
    pub options: ExportOptions,
    pub preview: Task<Preview>,
    previewed: Option<ExportOptions>,
}

impl ExportForm {
    pub(super) fn new(editor: &Editor) -> Self {
        let options = ExportOptions {
            kind: ExportKind::Judge,
            layout: Problem::usual(editor.board(), editor.document.entries().len())
                .unwrap_or(crate::format::PROBLEMS[0]),
            all_puzzles: true,
            answers: editor.mode() != Mode::Play,
            paper: Paper::A4,
            per_page: PerPage::Six,
        };
        Self { options, preview: Task::NotStarted, previewed: None }
    }

    pub(super) fn tick(&mut self, document: &Document, workers: &Workers) -> Option<Duration> {
        let options = self.options;
        if self.previewed.replace(options) != Some(options) {
            let puzzles = options.puzzles(document);
            let left_out =
                if options.all_puzzles && options.holds_many() { document.entries().len() - puzzles.len() } else { 0 };
            self.preview = workers.start(move |_| preview(options, &borrowed(&puzzles), left_out));
        }
        self.preview.poll()
    }
}

fn preview(options: ExportOptions, puzzles: &[&Puzzle], left_out: usize) -> anyhow::Result<Preview> {
    let export::Preview { excerpt, notes: mut warnings } = export::preview(puzzles, &options.request())?;
    if left_out > 0 {
        warnings.insert(
            0,
            format!(
                "this layout is for {} puzzles, so it leaves out {}",
                options.layout.kind(),
                plural(left_out, "other")
            ),
        );
    }
    Ok(Preview { summary: plural(puzzles.len(), "puzzle"), excerpt, warnings })
}

impl Editor {
    /// The overlays that the board has now. Play and Explain give no answer away.
    pub(super) fn overlays_on_show(&self) -> Overlays {
        if self.mode() == Mode::Edit { self.preferences.overlays } else { Overlays::default() }
    }

    pub(super) fn export(&mut self, options: ExportOptions, path: PathBuf) {
        let (puzzles, name, index) = (options.puzzles(&self.document), file_name(&path), self.analysis().path_index());
        let overlays = if options.answers { self.preferences.overlays } else { Overlays::default() };
        self.start_chore(Activity::Exporting, format!("Cannot export {name}"), move |monitor| {
            let answer_file = options.answer_path(&path);
            let request = Request { answer_file, overlays, path_index: index as i64, ..options.request() };
            let export = export::export(&borrowed(&puzzles), &request, &path, monitor)?;
            monitor.check()?;
            export.write()?;
            Ok(Outcome::Exported(format!(
                "exported {}",
                itertools::join(export.files.iter().map(|file| file_name(&file.path)), " and ")
            )))
        });
    }
}
