//! What the window reads of the editor.

use super::analysis::{Analyses, Analysis};
use super::document::Document;
use super::files::{Files, Question};
use super::forms::{Form, Forms};
use super::input::{Camera, Input, Tool};
use super::jobs::{Activity, Job};
use super::modes::{Games, Mode, Modes};
use super::settings::Settings;
use super::{Editor, Failure, Notice, Tester, sentence};
use crate::puzzle::{Board, Kind};
use crate::scene::{Mark, Scene, Trail};

/// What covers the window.
pub enum Dialog<'a> {
    Failure(&'a Failure),
    Question(Question<'a>),
    Form(&'a Form),
}

/// Work that the user's next actions wait for.
pub struct Wait {
    /// `None` until it has run for long enough to show.
    pub job: Option<Job>,
}

impl Editor {
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The board being edited.
    pub fn board(&self) -> &Board {
        self.document.board()
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    pub fn analyses(&self) -> &Analyses {
        &self.analyses
    }

    /// The board to draw, with its results.
    pub fn analysis(&self) -> &Analysis {
        self.analyses.shown()
    }

    pub fn modes(&self) -> &Modes {
        &self.modes
    }

    pub fn tester(&self) -> &Tester {
        &self.tester
    }

    pub fn games(&self) -> &Games {
        &self.games
    }

    /// What the Route tool has drawn on the focused board.
    pub fn route(&self) -> Option<&Trail> {
        self.input.route(self.document.entry())
    }

    pub fn mode(&self) -> Mode {
        self.modes.mode()
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn forms(&self) -> &Forms {
        &self.forms
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.outbox.notice.as_ref()
    }

    /// Every job that is running, oldest first.
    pub fn jobs(&self) -> Vec<Job> {
        self.jobs.running()
    }

    pub fn dialog(&self) -> Option<Dialog<'_>> {
        let failure = self.outbox.failures.front().map(Dialog::Failure);
        failure.or_else(|| self.question().map(Dialog::Question)).or_else(|| self.forms.open().map(Dialog::Form))
    }

    pub(super) fn question(&self) -> Option<Question<'_>> {
        self.files.question().or_else(|| self.operations.readings().map(Question::Reading))
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.wait().is_some()
    }

    pub fn wait(&self) -> Option<Wait> {
        let for_a_write = self.files.awaited_write();
        let is_awaited = |activity: Activity| activity.holds_up_input() || Some(activity) == for_a_write;
        let job = self.jobs().into_iter().find(|job| is_awaited(job.activity))?;
        Some(Wait { job: job.is_long().then_some(job) })
    }

    /// Whether all that was asked for is done and on show.
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty() && self.jobs().is_empty() && self.analyses.is_up_to_date() && self.modes.is_idle()
    }

    /// What the canvas shows.
    pub fn scene(&self) -> Scene<'_> {
        let analysis = self.analysis();
        let focus = self.document.focus();
        let mut scene = match &self.modes {
            Modes::Explain(explain) => return explain.scene(self.analyses.current().best_path()),
            Modes::Play(play) => play.scene(),
            Modes::Edit if self.input.tool() == Tool::Route => {
                let path = self.route().map(|route| (route, route.path().len()));
                Scene { path, is_draft: true, ..Scene::of(self.board()) }
            }
            Modes::Edit => {
                let overlays = self.settings.preferences().overlays;
                let mut scene = overlays.scene(analysis.board(), analysis.findings(focus.cursor));
                scene
                    .marks
                    .extend(self.operations.changed_cells(analysis.version()).iter().copied().map(Mark::Changed));
                scene
            }
        };
        scene.selection = (!focus.is_one_cell()).then(|| focus.selection());
        // An audience has no use for the cursor, until the presenter types.
        if !self.is_presenting || self.input.is_typing() || self.mode() == Mode::Play {
            scene.marks.push(Mark::Cursor(focus.cursor));
        }
        if self.input.is_typing() {
            scene.marks.push(Mark::Caret(focus.cursor));
        }
        if scene.board.kind() == Kind::Letters {
            scene.same_value = self.input.hovered().map(|pos| scene.board.get(pos));
        }
        scene
    }

    /// The cursor's cell, for a screen reader.
    pub fn describe_cursor(&self) -> String {
        let board = self.board();
        let focus = self.document.focus();
        let content = if board.get(focus.cursor).is_empty() { "empty".into() } else { board.text_at(focus.cursor) };
        let mut text = format!("{}: {content}", sentence(focus));
        if board.start().pos() == Some(focus.cursor) {
            text += ", the start";
        }
        // Just after an edit the canvas may still show the old board, whose steps are not this one's.
        let is_current = self.mode() != Mode::Edit || self.analyses.is_up_to_date();
        if let Some(step) = self.scene().step_at(focus.cursor).filter(|_| is_current) {
            text += &format!(", step {}", step + 1);
        }
        text
    }

    pub fn window_title(&self) -> String {
        if self.files.is_opening_first_file() {
            return "Gridwalk".into();
        }
        let mark = if self.document.is_modified() { "*" } else { "" };
        format!("{}{mark} - Gridwalk", self.document.origin().name)
    }
}
