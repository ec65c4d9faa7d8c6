//! What each command does, and when it cannot.

use super::export::ExportForm;
use super::generator::Generator;
use super::history::Gesture;
use super::stage::Stage;
use super::{Command, Dialog, Editor, Effect, Focus, Intent, Mode};
use crate::puzzle::{Axis, Cell, Edge, Jump, Pos, Puzzle, Reshape, Start};
use crate::solve::Count;

impl Editor {
    /// Why `command` cannot be used now, if it cannot.
    pub fn obstacle(&self, command: Command) -> Option<&'static str> {
        use Command::*;
        let (mode, analysis, focus) = (self.mode(), self.analysis(), self.document.focus());
        let (size, puzzles) = (self.board().size(), self.document.entries().len());
        let unless = |holds: bool, reason| (!holds).then_some(reason);
        let only_in_edit = || unless(mode == Mode::Edit, "Switch to Edit first");
        let whole = |axis| self.selected_lines(axis).1 == if axis == Axis::Rows { size.rows() } else { size.cols() };
        let has_moved = self.play().is_some_and(super::Play::can_step_back);
        match command {
            New | Open | Save | SaveAs | Export => {
                unless(!self.is_busy_with_a_file(), "Wait for the file being chosen, read or written")
            }
            Enter(Mode::Explain) => super::Explain::obstacle(self.board()),
            Paste if mode == Mode::Play => only_in_edit(),
            // In Play, Undo takes back a move.
            Undo | StepBack | StartOver if mode == Mode::Play => unless(has_moved, "You have not moved yet"),
            Hint | StepBack | StartOver | ShowTarget => unless(mode == Mode::Play, "Switch to Play first"),
            Undo => only_in_edit().or(unless(self.document.can_undo(), "There is nothing to undo")),
            Redo => only_in_edit().or(unless(self.document.can_redo(), "There is nothing to redo")),
            Raise | Lower => only_in_edit().or(unless(self.has_numbers(), "This board holds letters")),
            DeletePuzzle => only_in_edit().or(unless(puzzles > 1, "A file keeps at least one puzzle")),
            MoveUp => only_in_edit().or(self.obstacle(PreviousPuzzle)),
            MoveDown => only_in_edit().or(self.obstacle(NextPuzzle)),
            PreviousPuzzle => unless(focus.puzzle > 0, "This is the first puzzle"),
            NextPuzzle => unless(focus.puzzle + 1 < puzzles, "This is the last puzzle"),
            Delete(axis) => only_in_edit().or(unless(!whole(axis), "A board keeps at least one row and one column")),
            MakeUnique => {
                only_in_edit().or(unless(analysis.count() != Some(Count::ONE), "There is only one best path already"))
            }
            Cancel => unless(analysis.is_running() || self.can_cancel_chores(), "Nothing is running"),
            PreviousPath | NextPath => only_in_edit().or(match analysis.count() {
                None => Some("The best paths have not been counted yet"),
                Some(count) => unless(count > Count::ONE, "There is no other best path"),
            }),
            Walk => only_in_edit()
                .or(unless(analysis.trail().is_some_and(|trail| trail.path().len() > 1), "There is no path to walk")),
            Cut | EditCell | EmptyCells | FillAtRandom | Use(_) | Duplicate | Rename | StartHere | StartAnywhere
            | Resize | Insert(..) | RotateRight | RotateLeft | Flip(_) | Transpose | Solve | SelectAll | ShowPath
            | ShowStepNumbers | ShowCoverage | ShowHeat | ShowMoves | NewPuzzle | Generate => only_in_edit(),
            _ => None,
        }
    }

    /// Whether a command that is a switch or a choice is on; `None` for the others.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        let preferences = &self.preferences;
        Some(match command {
            Command::Use(tool) => self.tool == tool && self.mode() == Mode::Edit,
            Command::Enter(mode) => self.mode() == mode,
            Command::Look(appearance) => preferences.appearance == appearance,
            Command::StartAnywhere => self.board().start() == Start::Anywhere,
            Command::SolveAsIEdit => preferences.solve_as_i_edit,
            Command::ShowTarget => self.play().is_some_and(|play| play.shows_target),
            Command::ShowPath => preferences.overlays.path,
            Command::ShowStepNumbers => preferences.overlays.step_numbers,
            Command::ShowCoverage => preferences.overlays.coverage,
            Command::ShowHeat => preferences.overlays.heat,
            Command::ShowMoves => preferences.show_moves,
            _ => return None,
        })
    }

    /// Runs `command`, or says why it cannot.
    pub fn run(&mut self, command: Command) {
        if let Some(obstacle) = self.obstacle(command) {
            return self.warn(obstacle);
        }
        self.end_gestures();
        let (focus, size, rules) = (self.document.focus(), self.board().size(), self.board().rules());
        match command {
            Command::New => self.request(Intent::New),
            Command::Open => self.request(Intent::Open(None)),
            Command::Save => self.save(false),
            Command::SaveAs => self.save(true),
            Command::Export => self.dialog = Some(Dialog::Export(ExportForm::new(self))),
            Command::Quit => self.request(Intent::Quit),

            Command::Undo if self.mode() == Mode::Play => self.step_back(),
            Command::Undo | Command::Redo => {
                if command == Command::Undo {
                    self.document.undo()
                } else {
                    self.document.redo()
                }
                self.notice = None;
                self.camera.reveal(self.document.focus().cursor);
            }
            Command::Cut | Command::Copy => self.copy_selection(command == Command::Cut),
            Command::Paste => self.effects.push(Effect::RequestPaste),
            Command::CopyJudgeInput => self.copy_judge_input(),
            Command::CopyImage => self.copy_image(),
            Command::SelectAll => {
                self.document.set_focus(Focus { cursor: Pos::ORIGIN, anchor: size.area().last(), ..focus })
            }
            Command::EditCell => self.edit_in_place(),
            Command::EmptyCells => self.update_selection(None, |_| Cell::EMPTY),
            Command::FillAtRandom => self.fill_selection_at_random(),
            Command::Raise => self.shift_selected_values(1),
            Command::Lower => self.shift_selected_values(-1),
            Command::Use(tool) => self.tool = tool,

            Command::NewPuzzle => {
                self.dialog =
                    Some(Dialog::NewPuzzle { kind: rules.kind(), size, jump: rules.max_jump().unwrap_or(Jump::MIN) });
            }
            Command::Generate => self.dialog = Some(Dialog::Generate(Box::new(Generator::new(rules.kind())))),
            Command::Duplicate => {
                let original = self.document.puzzle();
                self.add_puzzles(vec![Puzzle {
                    title: format!("{} copy", original.name(focus.puzzle)).into(),
                    ..original.clone()
                }]);
            }
            Command::Rename => {
                self.dialog =
                    Some(Dialog::Rename { title: self.document.puzzle().title.to_string(), gesture: Gesture::begin() })
            }
            Command::DeletePuzzle => {
                let (name, outcome) = (self.document.puzzle().name(focus.puzzle), self.document.remove());
                self.report_limit(outcome);
                self.inform(format!("deleted \"{name}\"; Undo brings it back"));
            }
            Command::MoveUp => self.move_puzzle(focus.puzzle - 1),
            Command::MoveDown => self.move_puzzle(focus.puzzle + 1),
            Command::PreviousPuzzle => self.select_puzzle(focus.puzzle - 1),
            Command::NextPuzzle => self.select_puzzle(focus.puzzle + 1),

            Command::StartAnywhere if self.board().start() != Start::Anywhere => self.set_start(Start::Anywhere, None),
            Command::StartHere | Command::StartAnywhere => self.set_start(Start::At(focus.cursor), None),
            Command::Resize => self.dialog = Some(Dialog::Resize { size, rows_at: Edge::Last, cols_at: Edge::Last }),
            Command::Insert(axis, edge) => {
                let (first, inserted) = self.selected_lines(axis);
                let at = if edge == Edge::First { first } else { first + inserted };
                self.reshape(Reshape::Splice { axis, at, removed: 0, inserted });
            }
            Command::Delete(axis) => {
                let (at, removed) = self.selected_lines(axis);
                self.reshape(Reshape::Splice { axis, at, removed, inserted: 0 });
            }
            Command::RotateRight => self.reshape(Reshape::RotateRight),
            Command::RotateLeft => self.reshape(Reshape::RotateLeft),
            Command::Flip(axis) => self.reshape(Reshape::Flip(axis)),
            Command::Transpose => self.reshape(Reshape::Transpose),
            Command::MakeUnique => self.make_unique(),

            Command::Solve => self.solve_now(),
            Command::Cancel if self.can_cancel_chores() => self.cancel_chores(),
            Command::Cancel => self.cancel_solving(),
            Command::SolveAsIEdit => self.preferences.solve_as_i_edit ^= true,
            Command::PreviousPath | Command::NextPath => self.show_neighbouring_path(command == Command::NextPath),
            Command::Walk => self.toggle_walk(),
            Command::Enter(mode) => self.enter(mode),
            Command::Hint => self.ask_for_hint(),
            Command::StepBack => self.step_back(),
            Command::StartOver => self.start_over(),
            Command::ShowTarget => {
                if let Stage::Play(play) = &mut self.stage {
                    play.shows_target ^= true;
                }
            }

            Command::ShowPath => self.preferences.overlays.path ^= true,
            Command::ShowStepNumbers => self.preferences.overlays.step_numbers ^= true,
            Command::ShowCoverage => self.preferences.overlays.coverage ^= true,
            Command::ShowHeat => self.preferences.overlays.heat ^= true,
            Command::ShowMoves => self.preferences.show_moves ^= true,
            Command::ZoomIn => self.camera.zoom_on(focus.cursor, 1.4),
            Command::ZoomOut => self.camera.zoom_on(focus.cursor, 1.0 / 1.4),
            Command::Fit => self.camera.fit(),
            Command::GoTo => self.dialog = Some(Dialog::GoTo { text: String::new() }),
            Command::Look(appearance) => self.preferences.appearance = appearance,
            Command::LargerInterface => self.preferences.scale_interface(0.25),
            Command::SmallerInterface => self.preferences.scale_interface(-0.25),
            Command::Help => self.dialog = Some(Dialog::Help),
            Command::FocusMenus => self.effects.push(Effect::FocusMenus),
            Command::SwitchFocus => self.effects.push(Effect::SwitchFocus),
        }
    }
}
