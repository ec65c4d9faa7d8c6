//! The Export form.

use std::path::Path;
use std::sync::Arc;

use crate::editor::document::{Document, Snapshot};
use crate::editor::files::ExportOrder;
use crate::editor::jobs::{Activity, Jobs, Task};
use crate::editor::modes::Explain;
use crate::export::{self, FileType, Request};
use crate::format::Problem;
use crate::lesson::{STEP_CAP, Stretch};
use crate::picture::{Paper, PerPage, PixelWidth, PuzzleSet};
use crate::plural;
use crate::puzzle::{Board, Puzzle};
use crate::scene::Overlays;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExportForm {
    pub file_type: FileType,
    /// For judge text; `None` if no judge has the rules of any of the puzzles.
    pub problem: Option<Problem>,
    /// Where the format holds several: all the file's puzzles that it is for, or else the chosen ones.
    pub all_puzzles: bool,
    /// A judge's answer file, a picture's overlays, or a booklet's key.
    pub answers: bool,
    pub width: Option<PixelWidth>,
    pub paper: Paper,
    pub per_page: PerPage,
    pub title: String,
    pub shows_targets: bool,
    pub has_name_line: bool,
    /// For a replay, and the step that it is at.
    pub replay: Option<(Stretch, u64)>,
    pub shows_code: bool,
    /// The overlays that are switched on, and the best path on show.
    pub overlays: Overlays,
    pub path_index: i64,
}

/// What an export would write.
pub struct ExportPreview {
    pub summary: String,
    pub content: export::Preview,
}

impl ExportForm {
    pub(in crate::editor) fn new(document: &Document, answers: bool, overlays: Overlays, path_index: i64) -> Self {
        let board = document.board();
        let problem = Problem::usual(board, document.entries().len());
        // A board with holes or a start of its own is a designer's, and no judge would take it.
        let suits_a_judge =
            problem.is_some_and(|problem| problem.start == board.start()) && board.grid().first_empty().is_none();
        let Request { file_type, paper, per_page, shows_targets, has_name_line, .. } =
            Request::new(if suits_a_judge { FileType::Judge } else { FileType::Booklet });
        Self {
            file_type,
            problem,
            all_puzzles: document.chosen_count() == 1,
            answers,
            width: None,
            paper,
            per_page,
            title: Path::new(&document.origin().name).file_stem().unwrap_or_default().to_string_lossy().into(),
            shows_targets,
            has_name_line,
            replay: None,
            shows_code: true,
            overlays,
            path_index,
        }
    }

    pub(in crate::editor) fn of_replay(document: &Document, explain: &Explain) -> Self {
        let whole = Stretch::whole(explain.machine().algorithm());
        let stretch = Stretch { last: explain.length().map_or(whole.last, |length| length.min(whole.last)), ..whole };
        let replay = Some((stretch, explain.machine().steps().clamp(1, STEP_CAP)));
        Self { file_type: FileType::ReplayGif, replay, ..Self::new(document, false, Overlays::default(), 0) }
    }

    /// The problem that it is written for, if it is for a judge.
    pub fn judge(&self) -> Option<Problem> {
        self.problem.filter(|_| self.file_type == FileType::Judge || self.file_type.is_test_set())
    }

    pub fn holds_many(&self) -> bool {
        self.file_type.is_test_set()
            || (self.file_type.row().holds_many && self.judge().is_none_or(Problem::holds_many))
    }

    /// The puzzles that were asked for, of which the format may not hold all.
    fn asked_for(&self, document: &Document) -> Snapshot {
        match (self.holds_many(), self.all_puzzles) {
            (true, true) => document.snapshot(),
            (true, false) => document.chosen(),
            (false, _) => Snapshot(vec![Arc::clone(&document.entry().puzzle)]),
        }
    }

    /// Why the format cannot hold `board`, as a phrase that follows "it".
    fn why_left_out(&self, board: &Board) -> Option<String> {
        match self.judge() {
            Some(problem) => problem.why_not(board),
            None => (self.file_type.is_for_players() && !PuzzleSet::can_hold(board))
                .then(|| "is too large for a page".into()),
        }
    }

    pub(super) fn order(&self, document: &Document) -> ExportOrder {
        let mut puzzles = self.asked_for(document);
        // If none fits, the refusal will say why.
        if puzzles.0.iter().any(|puzzle| self.why_left_out(&puzzle.board).is_none()) {
            puzzles.0.retain(|puzzle| self.why_left_out(&puzzle.board).is_none());
        }
        let overlays = match self.file_type {
            _ if !self.answers => Overlays::default(),
            FileType::WebPage => Overlays::default(),
            FileType::Booklet => Overlays::path_only(),
            _ => self.overlays,
        };
        let request = Request {
            problem: self.problem,
            overlays,
            path_index: self.path_index,
            width: self.width,
            title: self.title.clone(),
            shows_targets: self.shows_targets,
            has_name_line: self.has_name_line,
            stretch: self.replay.map(|(stretch, _)| stretch),
            shows_code: self.shows_code,
            paper: self.paper,
            per_page: self.per_page,
            ..Request::new(self.file_type)
        };
        ExportOrder { puzzles, request, with_answer_file: self.answers && self.file_type == FileType::Judge }
    }

    pub(super) fn preview(&self, document: &Document, jobs: &Jobs) -> Task<ExportPreview> {
        let ExportOrder { puzzles, request, .. } = self.order(document);
        let asked_for = self.asked_for(document);
        let form = self.clone();
        jobs.start(Activity::Previewing, move |monitor| {
            let mut content = export::preview(&puzzles.puzzles(), &request, monitor)?;
            let left_out =
                |(index, puzzle): (usize, &Arc<Puzzle>)| Some((puzzle.name(index), form.why_left_out(&puzzle.board)?));
            if let Some((name, why)) = asked_for.0.iter().enumerate().find_map(left_out) {
                let others = match asked_for.0.len() - puzzles.0.len() {
                    ..=1 => String::new(),
                    count => format!(
                        "; so {}",
                        if count == 2 { "is 1 more".into() } else { format!("are {} more", count - 1) }
                    ),
                };
                content.warnings.insert(0, format!("\"{name}\" {why}, and is left out{others}"));
            }
            Ok(ExportPreview { summary: plural(puzzles.0.len(), "puzzle"), content })
        })
    }
}
