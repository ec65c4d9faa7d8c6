//! Routes each action and each command to the part that carries it out.

use anyhow::{Result, bail};

use super::document::{Edit, Focus};
use super::files::{ExportOrder, Request};
use super::forms::{ExportForm, Form, TestForm};
use super::input::{CameraMove, Command, Key, Tool};
use super::modes::{Mode, Modes};
use super::{Action, Answer, Dialog, Editor, Effect};
use crate::puzzle::{Cell, Direction, Reshape, Start};
use crate::scene::Trail;

const ZOOM_STEP: f32 = 1.4;

impl Editor {
    pub(super) fn apply(&mut self, action: Action) {
        let is_too_late = self.files.is_closed() && !action.is_news();
        if is_too_late || (self.question().is_some() && !action.suits_a_question()) {
            return;
        }
        // A notice stays until there is another, or the user has moved on from what it was about.
        let subject = |editor: &Self| (editor.document.revision(), editor.document.entry().id, editor.mode());
        let old_subject = subject(self);
        let old_notice = self.outbox.notice.take().filter(|_| !matches!(action, Action::Key { key: Key::Escape, .. }));
        if let Err(refusal) = self.dispatch(action) {
            self.outbox.warn(refusal);
        }
        self.follow_document();
        if self.outbox.notice.is_none() && subject(self) == old_subject {
            self.outbox.notice = old_notice;
        }
    }

    fn dispatch(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Run(command) => self.run(command)?,
            Action::Key { key, shift } => self.press_key(key, shift)?,
            Action::Pointer(pointer) => match &mut self.modes {
                Modes::Edit => self.input.point(pointer, &mut self.document)?,
                Modes::Play(play) => play.point(pointer, &mut self.document),
                Modes::Explain(_) => {}
            },
            Action::Paste(text) => {
                self.check(Command::Paste)?;
                self.enter(Mode::Edit);
                self.input.end_gestures();
                self.operations.paste(text, &self.jobs);
            }
            Action::Edit(edit) => self.edit(edit)?,
            Action::Reshape(reshape) => self.reshape(reshape)?,
            Action::PickBrush(cell) => self.input.pick_brush(self.document.board().kind(), cell),
            Action::SelectPuzzle(index) => {
                self.input.end_gestures();
                self.document.select_puzzle(index);
            }
            Action::ChoosePuzzle(index, how) => {
                self.input.end_gestures();
                self.document.choose(index, how);
            }
            Action::SelectLine { axis, index, extend } => {
                self.input.end_gestures();
                self.document.select_line(axis, index, extend);
            }
            Action::ShowCell(pos) => {
                self.input.end_gestures();
                self.document.move_cursor(pos, false);
                self.camera.show(self.document.focus().cursor);
            }
            Action::MoveCamera(movement) => self.camera.apply(movement),
            Action::WalkTo(step) => {
                self.analyses.current_mut().walk_to(step);
                if let Some(cell) = self.walker_cell() {
                    self.camera.reveal(cell);
                }
            }
            Action::Replay(control) => {
                if let Modes::Explain(explain) = &mut self.modes {
                    explain.control(control);
                }
            }

            Action::EditForm(form) => self.forms.edit(form),
            Action::Reseed => self.forms.reseed(&mut self.dice),
            Action::Build(form) => {
                // The Route tool would hide the result under its own drawing.
                self.input.use_tool(Tool::Select);
                self.operations.build(*form, &self.document, &self.jobs);
            }
            Action::Test(form) => {
                self.enter(Mode::Edit);
                self.tester.run(*form, &self.document, &self.jobs);
            }
            Action::ChooseReading(index) => {
                self.files.choose_reading(index);
                self.operations.choose_reading(index);
            }
            Action::Answer(answer) => self.answer(answer)?,

            Action::File(request) => self.request(request),
            Action::DropFiles(mut paths) => match paths.pop() {
                _ if self.dialog().is_some() => bail!("finish the open dialog first, then drop the file again"),
                Some(path) if paths.is_empty() => self.request(Request::Open(Some(path))),
                _ => bail!("a window holds one file; drop one at a time"),
            },
            Action::FileChosen(choice) => {
                let (files, mut context) = self.files_and_context();
                files.hear_dialog(choice, &mut context);
            }
            Action::EditPath(text) => self.files.edit_path(text),

            Action::CancelJob(id) => self.jobs.cancel(|job| job.id == id),
            Action::StopWaiting => self.stop_waiting(),
            Action::Warn(text) => bail!(text),
            Action::End => self.files.end(&mut self.outbox),

            Action::Hover(pos) => self.input.hover(pos),
            Action::WindowResized(size) => self.settings.set_window_size(size),
            Action::CanvasResized(size) => self.camera.resize(size),
            Action::PuzzlesInView(range) => self.analyses.set_in_view(range),
        }
        Ok(())
    }

    fn check(&self, command: Command) -> Result<()> {
        match self.why_disabled_given(command, self.analyses.current()) {
            Some(reason) => bail!(reason),
            None => Ok(()),
        }
    }

    fn run(&mut self, command: Command) -> Result<()> {
        self.check(command)?;
        self.input.end_gestures();
        let focus = self.document.focus();
        let path_index = self.analyses.current().path_index();
        let is_on = self.is_on(command) == Some(true);
        match command {
            Command::New => self.request(Request::New),
            Command::Open => self.request(Request::Open(None)),
            Command::Save => self.request(Request::Save),
            Command::SaveAs => self.request(Request::SaveAs),
            Command::SaveChosen => self.request(Request::Export(Box::new(ExportOrder::of_chosen(&self.document)))),
            Command::Export => {
                let overlays = self.settings.preferences().overlays;
                self.forms.show(Form::Export(ExportForm::new(
                    &self.document,
                    self.mode() != Mode::Play,
                    overlays,
                    path_index,
                )));
            }
            Command::ExportReplay => {
                if let Some(explain) = self.modes.explain() {
                    self.forms.show(Form::Export(ExportForm::of_replay(&self.document, explain)));
                }
            }
            Command::TypePaths => self.settings.change(move |preferences| preferences.types_paths = !is_on),
            Command::Quit => self.request(Request::Quit),

            Command::Undo if self.mode() == Mode::Play => self.run(Command::StepBack)?,
            Command::Undo => self.document.undo(),
            Command::Redo => self.document.redo(),
            Command::Cut => self.operations.copy_cells(&self.document, true, &self.jobs),
            Command::Copy => self.operations.copy_cells(&self.document, false, &self.jobs),
            Command::Paste => self.outbox.ask_window(Effect::RequestPaste),
            Command::CopyJudgeInput => self.operations.copy_judge_input(&self.document, &self.jobs),
            Command::CopyPuzzles => self.operations.copy_puzzles(&self.document, &self.jobs),
            Command::CopyImage => self.operations.copy_image(self.shot(), &self.jobs),
            Command::SelectAll => self.document.set_focus(Focus::whole(focus.puzzle, self.board().size())),
            Command::EditCell => self.input.edit_in_place(&mut self.document),
            Command::EmptyCells => self.document.update_selection(None, |_| Cell::EMPTY)?,
            Command::FillAtRandom => self.operations.fill_at_random(&self.document, self.dice.fork(), &self.jobs),
            Command::Raise => self.edit(Edit::AddToSelection(1))?,
            Command::Lower => self.edit(Edit::AddToSelection(-1))?,
            Command::Use(tool) => self.input.use_tool(tool),

            Command::NewPuzzle => self.forms.show(Form::new_puzzle(self.board())),
            Command::Generate => self.forms.show(Form::generate(self.document.board(), &mut self.dice)),
            Command::TestProgram => {
                let form = self.tester.form().cloned().unwrap_or_else(|| TestForm::new(self.document.board()));
                self.forms.show(Form::Test(form));
            }
            Command::TestAgain => {
                if let Some(form) = self.tester.form() {
                    self.dispatch(Action::Test(Box::new(form.clone())))?;
                }
            }
            Command::ForgetVerdicts => self.tester.clear(),
            Command::Duplicate => self.edit(Edit::Duplicate)?,
            Command::Rename => self.forms.show(Form::Rename { title: self.document.puzzle().title.clone() }),
            Command::DeletePuzzle => self.edit(Edit::DeletePuzzle)?,
            Command::MoveUp => self.edit(Edit::MovePuzzle(focus.puzzle - 1))?,
            Command::MoveDown => self.edit(Edit::MovePuzzle(focus.puzzle + 1))?,
            Command::SortByDifficulty => self.operations.sort_by_difficulty(&self.document, &self.jobs),
            Command::PreviousPuzzle => self.document.select_puzzle(focus.puzzle - 1),
            Command::NextPuzzle => self.document.select_puzzle(focus.puzzle + 1),

            Command::StartAnywhere if !is_on => self.edit(Edit::SetStart(Start::Anywhere))?,
            Command::StartHere | Command::StartAnywhere => self.edit(Edit::SetStart(Start::At(focus.cursor)))?,
            Command::Resize => self.forms.show(Form::resize(self.board())),
            Command::Insert(axis, edge) => self.reshape(focus.insertion(axis, edge))?,
            Command::Delete(axis) => self.reshape(focus.deletion(axis))?,
            Command::RotateRight => self.reshape(Reshape::RotateRight)?,
            Command::RotateLeft => self.reshape(Reshape::RotateLeft)?,
            Command::Flip(axis) => self.reshape(Reshape::Flip(axis))?,
            Command::Transpose => self.reshape(Reshape::Transpose)?,
            Command::MakeUnique => self.operations.make_unique(&self.document, path_index, &self.jobs),

            Command::Build => {
                let route = self.route().map_or(&[][..], Trail::path).to_vec();
                self.forms.show(Form::build(&self.document, &route, &mut self.dice));
            }
            Command::ClearRoute => self.input.clear_route(),
            Command::Solve => self.analyses.solve_now(&self.jobs),
            Command::Cancel => self.jobs.cancel_foremost(),
            Command::SolveAsIEdit => self.settings.change(move |preferences| preferences.solve_as_i_edit = !is_on),
            Command::PreviousPath => self.analyses.current_mut().browse(-1),
            Command::NextPath => self.analyses.current_mut().browse(1),
            Command::Walk => self.analyses.current_mut().toggle_walk(),
            Command::Enter(mode) => {
                self.enter(mode);
                if mode == Mode::Play {
                    // Play needs the best score, even if its search was cancelled.
                    self.analyses.solve_now(&self.jobs);
                }
            }
            Command::Hint | Command::StepBack | Command::StartOver | Command::ShowTarget => {
                if let Modes::Play(play) = &mut self.modes {
                    play.run(command, &mut self.document, &self.jobs);
                }
            }

            Command::Show(overlay) => {
                self.settings.change(move |preferences| *preferences.overlays.switch(overlay) = !is_on);
            }
            Command::Present => {
                self.is_presenting = !is_on;
                self.camera.apply(CameraMove::Fit);
            }
            Command::PresentCode => self.settings.change(move |preferences| preferences.presents_code = !is_on),
            Command::Toggle(panel) => self.settings.show_panel(panel, !is_on),
            Command::ZoomIn => self.camera.zoom_on(focus.cursor, ZOOM_STEP),
            Command::ZoomOut => self.camera.zoom_on(focus.cursor, 1.0 / ZOOM_STEP),
            Command::Fit => self.camera.apply(CameraMove::Fit),
            Command::GoTo => self.forms.show(Form::GoTo { text: String::new() }),
            Command::Look(appearance) => self.settings.change(move |preferences| preferences.appearance = appearance),
            Command::LargerInterface => self.settings.scale_interface(1),
            Command::SmallerInterface => self.settings.scale_interface(-1),
            Command::Help => self.forms.show(Form::Help),
            Command::About => self.forms.show(Form::About),
            Command::FocusMenus => self.outbox.ask_window(Effect::FocusMenus),
            Command::SwitchFocus => self.outbox.ask_window(Effect::SwitchFocus),
        }
        if matches!(command, Command::Undo | Command::Redo | Command::StepBack | Command::StartOver | Command::Enter(_))
        {
            self.reveal_cursor();
        }
        Ok(())
    }

    fn press_key(&mut self, key: Key, shift: bool) -> Result<()> {
        match key {
            Key::Page(direction) if self.is_presenting => {
                self.click_through(direction == Direction::Down);
                return Ok(());
            }
            Key::Escape if self.is_presenting && !self.input.is_typing() => return self.run(Command::Present),
            _ => {}
        }
        let page = self.camera.rows_in_view();
        let outcome = match &mut self.modes {
            Modes::Edit => self.input.press_key(key, shift, page, &mut self.document),
            Modes::Play(play) => play.press_key(key, page, &mut self.document),
            Modes::Explain(explain) => {
                explain.press_key(key);
                return Ok(());
            }
        };
        self.reveal_cursor();
        outcome
    }

    pub(super) fn enter(&mut self, mode: Mode) {
        self.modes.enter(mode, &mut self.document, &mut self.games, &self.jobs);
    }

    fn reveal_cursor(&mut self) {
        self.camera.follow(self.document.entry());
        self.camera.reveal(self.document.focus().cursor);
    }

    fn edit(&mut self, edit: Edit) -> Result<()> {
        self.input.end_gestures();
        self.document.apply(edit, &mut self.outbox)
    }

    fn reshape(&mut self, reshape: Reshape) -> Result<()> {
        self.input.end_gestures();
        self.operations.reshape(reshape, &mut self.document, &self.jobs, &mut self.outbox)
    }

    fn request(&mut self, request: Request) {
        self.input.end_gestures();
        let (files, mut context) = self.files_and_context();
        files.request(request, &mut context);
    }

    fn answer(&mut self, answer: Answer) -> Result<()> {
        match self.dialog() {
            None => {}
            Some(Dialog::Failure(_)) => _ = self.outbox.failures.pop_front(),
            Some(Dialog::Question(_)) if self.files.question().is_none() => {
                self.operations.answer(answer, &mut self.document, &mut self.settings, &mut self.outbox)?;
            }
            Some(Dialog::Question(_)) => {
                let (files, mut context) = self.files_and_context();
                files.answer(answer, &mut context);
            }
            Some(Dialog::Form(_)) if answer == Answer::Confirm => {
                if let Some(action) = self.forms.submit(&self.document, &self.jobs)? {
                    self.dispatch(action)?;
                }
            }
            Some(Dialog::Form(_)) => self.forms.close(),
        }
        Ok(())
    }

    fn stop_waiting(&mut self) {
        if self.is_waiting() {
            self.jobs.cancel(|job| job.activity.holds_up_input());
            self.files.stop_waiting();
            self.queue.retain(|action| action.cannot_wait() || matches!(action, Action::File(Request::Quit)));
            self.outbox.inform("cancelled");
        }
    }
}
