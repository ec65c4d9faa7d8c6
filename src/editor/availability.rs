//! Whether each command can be used now, and whether it is on.

use super::Editor;
use super::analysis::Analysis;
use super::input::Command;
use super::modes::{Mode, Play};
use crate::puzzle::{Axis, Kind, Start};
use crate::solve::Count;

fn unless(holds: bool, reason: &'static str) -> Option<&'static str> {
    (!holds).then_some(reason)
}

impl Editor {
    /// Why `command` cannot be used now, if it cannot.
    pub fn why_disabled(&self, command: Command) -> Option<&'static str> {
        self.why_disabled_given(command, self.analyses.shown())
    }

    /// Buttons go by the `analysis` on show, so that they do not flicker. A command that is run goes
    /// by the latest.
    pub(super) fn why_disabled_given(&self, command: Command, analysis: &Analysis) -> Option<&'static str> {
        use Command::*;
        let mode = self.mode();
        let board = self.board();
        let focus = self.document.focus();
        let puzzles = self.document.entries().len();
        let only_in_edit = unless(mode == Mode::Edit, "Switch to Edit first");
        match command {
            Enter(Mode::Explain) => crate::lesson::why_not(board),
            ExportReplay | PresentCode => unless(mode == Mode::Explain, "Switch to Explain first"),
            Paste if mode == Mode::Play => only_in_edit,
            // In Play, Undo takes back a move.
            Undo | StepBack | StartOver if mode == Mode::Play => {
                unless(self.modes.play().is_some_and(Play::can_step_back), "You have not moved yet")
            }
            Hint | StepBack | StartOver | ShowTarget => unless(mode == Mode::Play, "Switch to Play first"),
            Undo => only_in_edit.or(unless(self.document.can_undo(), "There is nothing to undo")),
            Redo => only_in_edit.or(unless(self.document.can_redo(), "There is nothing to redo")),
            Raise | Lower => only_in_edit.or(unless(board.kind() == Kind::Numbers, "This board holds letters")),
            DeletePuzzle => {
                only_in_edit.or(unless(puzzles > self.document.chosen_count(), "A file keeps at least one puzzle"))
            }
            MoveUp => only_in_edit.or(self.why_disabled(PreviousPuzzle)),
            MoveDown => only_in_edit.or(self.why_disabled(NextPuzzle)),
            PreviousPuzzle => unless(focus.puzzle > 0, "This is the first puzzle"),
            NextPuzzle => unless(focus.puzzle + 1 < puzzles, "This is the last puzzle"),
            Delete(axis) => {
                let lines = if axis == Axis::Rows { board.size().rows() } else { board.size().cols() };
                only_in_edit
                    .or(unless(focus.lines(axis).len() < lines, "A board keeps at least one row and one column"))
            }
            MakeUnique => {
                only_in_edit.or(unless(analysis.count() != Some(Count::ONE), "There is only one best path already"))
            }
            TestProgram | TestAgain if mode == Mode::Play => only_in_edit,
            TestAgain => unless(self.tester.form().is_some(), "No program has been tested yet"),
            ForgetVerdicts => unless(self.tester.summary().is_some(), "There are no verdicts"),
            ClearRoute => only_in_edit.or(unless(self.route().is_some(), "No route is drawn")),
            Cancel => unless(self.jobs().iter().any(|job| job.activity.can_be_cancelled()), "Nothing is running"),
            PreviousPath | NextPath => only_in_edit.or(match analysis.count() {
                None => unless(analysis.is_running(), "The best paths have not been counted yet"),
                Some(count) => unless(count > Count::ONE, "There is no other best path"),
            }),
            Walk => {
                let has_path = analysis.trail().is_some_and(|trail| trail.path().len() > 1);
                only_in_edit.or(unless(has_path, "There is no path to walk"))
            }
            LargerInterface => unless(self.settings.can_scale_up(), "The window has no room for a larger interface"),
            Cut | EditCell | EmptyCells | FillAtRandom | Use(_) | Duplicate | Rename | StartHere | StartAnywhere
            | Resize | Insert(..) | RotateRight | RotateLeft | Flip(_) | Transpose | Solve | SelectAll | Show(_)
            | NewPuzzle | Generate | Build | SortByDifficulty => only_in_edit,
            _ => None,
        }
    }

    /// Whether a command that is a switch or a choice is on; `None` for the others.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        let preferences = self.settings.preferences();
        Some(match command {
            Command::Use(tool) => self.input.tool() == tool && self.mode() == Mode::Edit,
            Command::Enter(mode) => self.mode() == mode,
            Command::Look(appearance) => preferences.appearance == appearance,
            Command::StartAnywhere => self.board().start() == Start::Anywhere,
            Command::SolveAsIEdit => preferences.solve_as_i_edit,
            Command::TypePaths => preferences.types_paths,
            Command::ShowTarget => self.modes.play().is_some_and(Play::shows_target),
            Command::Present => self.is_presenting,
            Command::PresentCode => preferences.presents_code,
            Command::Toggle(panel) => self.settings.shows_panel(panel),
            Command::Show(overlay) => preferences.overlays.is_on(overlay),
            _ => return None,
        })
    }
}
