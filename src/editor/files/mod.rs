//! New, Open, Save, Export and Quit, as one state machine with the questions that keep them from
//! losing work.

mod choosing;
mod examples;
mod exporting;
mod keeper;
mod opening;
mod path_box;
mod recovery;
mod saving;

pub use examples::examples;
pub(super) use examples::examples_document;
pub use exporting::ExportOrder;
pub use keeper::Keeper;
pub(super) use path_box::typed_path;
pub use path_box::{FileChoice, FileRequest, PathBox, SystemDialog};

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Answer;
use super::document::{Document, Readings};
use super::jobs::{Activity, Jobs, Task};
use super::outbox::{Effect, Outbox};
use super::settings::Settings;
use crate::puzzle::{Board, Rules, Size};
use crate::storage::recovery::Origin;
use crate::storage::{Stamp, file_name};
use choosing::{Purpose, choose};
use exporting::Exports;
use keeper::Saved;
use opening::Opened;
use recovery::Recovery;

/// What the user sets out to do.
#[derive(Clone, Debug)]
pub enum Request {
    New,
    /// Open this file, or ask for one.
    Open(Option<PathBuf>),
    /// Open the examples at this one.
    Example(usize),
    Save,
    SaveAs,
    Export(Box<ExportOrder>),
    /// Ask for the program that the open form is to test.
    ChooseProgram,
    Quit,
}

/// The document can be edited only in `Idle`, and in `Saving` with nothing to do after it. So when
/// the user agrees to discard it, nothing new can get into it before it goes.
#[derive(Default)]
enum State {
    #[default]
    Idle,
    AskingToSave {
        then: Request,
    },
    /// Another program has changed the file.
    AskingToOverwrite {
        path: PathBuf,
        then: Option<Request>,
    },
    Choosing {
        purpose: Purpose,
        path_box: PathBox,
    },
    /// Writing to `path` would replace `existing`, and the user has not agreed to that.
    AskingToReplace {
        purpose: Purpose,
        path: PathBuf,
        existing: Vec<PathBuf>,
    },
    Opening {
        name: String,
        task: Task<Opened>,
        /// It was named on the command line, so there is nothing to show until it is read.
        is_first: bool,
    },
    AskingHowToRead {
        readings: Readings,
        source: opening::Source,
    },
    Saving {
        name: String,
        task: Task<Saved>,
        then: Option<Request>,
    },
    /// The work is saved or given up, but an export has still to finish.
    Quitting,
    Closed,
}

/// What the user is being asked.
pub enum Question<'a> {
    SaveChanges,
    ChangedOnDisk,
    Path(&'a PathBox),
    Replace(&'a [PathBuf]),
    /// Whether to bring back the unsaved work of the document with this name.
    Recover(&'a str),
    /// Which way to read a text.
    Reading(&'a Readings),
}

/// The other parts that the file flow works with.
pub(super) struct Context<'a> {
    pub(super) document: &'a mut Document,
    pub(super) settings: &'a mut Settings,
    pub(super) jobs: &'a Jobs,
    pub(super) outbox: &'a mut Outbox,
}

pub struct Files {
    state: State,
    exports: Exports,
    recovery: Recovery,
    program: Option<PathBuf>,
}

impl Files {
    pub(super) fn new(data_folder: Option<&Path>, first_file: Option<PathBuf>, jobs: &Jobs) -> Self {
        let state = match first_file {
            Some(path) => State::Opening { name: file_name(&path), task: opening::open(path, jobs), is_first: true },
            None => State::Idle,
        };
        Self { state, exports: Exports::default(), recovery: Recovery::new(data_folder), program: None }
    }

    pub fn question(&self) -> Option<Question<'_>> {
        match &self.state {
            State::Idle => self.recovery.offered_name().map(Question::Recover),
            State::AskingToSave { .. } => Some(Question::SaveChanges),
            State::AskingToOverwrite { .. } => Some(Question::ChangedOnDisk),
            State::Choosing { path_box, .. } => Some(Question::Path(path_box)),
            State::AskingToReplace { existing, .. } => Some(Question::Replace(existing)),
            State::AskingHowToRead { readings, .. } => Some(Question::Reading(readings)),
            State::Opening { .. } | State::Saving { .. } | State::Quitting | State::Closed => None,
        }
    }

    pub fn is_opening_first_file(&self) -> bool {
        matches!(self.state, State::Opening { is_first: true, .. })
    }

    /// Whether the window may close.
    pub fn is_closed(&self) -> bool {
        matches!(self.state, State::Closed)
    }

    /// Why unsaved work has no recovery copy, if it has none.
    pub fn recovery_failure(&self) -> Option<&str> {
        self.recovery.failure()
    }

    /// The write that a request is waiting for, if one is.
    pub(super) fn awaited_write(&self) -> Option<Activity> {
        match self.state {
            State::Saving { then: Some(_), .. } => Some(Activity::Saving),
            State::Quitting => Some(Activity::Exporting),
            _ => None,
        }
    }

    /// The program that the user has just chosen.
    pub(super) fn take_program(&mut self) -> Option<PathBuf> {
        self.program.take()
    }

    pub(super) fn keeper(&self) -> Keeper {
        self.recovery.keeper()
    }

    /// Does what is asked, after any running save and any question about unsaved work. It takes the
    /// place of a question that is open.
    pub(super) fn request(&mut self, request: Request, context: &mut Context) {
        if let State::Saving { then, .. } = &mut self.state {
            *then = Some(request);
            return;
        }
        self.state = match request {
            Request::Save => self.save(None, context),
            Request::SaveAs => choose(Purpose::Save { then: None }, context),
            Request::Export(order) => choose(Purpose::Export(order), context),
            Request::ChooseProgram => choose(Purpose::Program, context),
            _ if context.document.is_modified() => State::AskingToSave { then: request },
            _ => self.leave_document(request, context),
        };
    }

    pub(super) fn answer(&mut self, answer: Answer, context: &mut Context) {
        self.state = match (std::mem::take(&mut self.state), answer) {
            (State::Idle, _) => self.answer_offer(answer, context),
            (State::AskingToSave { then }, Answer::Confirm) => self.save(Some(then), context),
            (State::AskingToSave { then }, Answer::Decline) => self.leave_document(then, context),
            (State::AskingToOverwrite { path, then }, Answer::Confirm) => self.write(path, then, context),
            (State::AskingToOverwrite { then, .. }, Answer::Decline) => choose(Purpose::Save { then }, context),
            (State::Choosing { purpose, path_box }, Answer::Confirm) => match path_box.typed_path() {
                Some(path) => self.check_choice(purpose, &path_box, path, false, context),
                None => State::Idle,
            },
            (State::AskingToReplace { purpose, path, .. }, Answer::Confirm) => self.use_file(purpose, path, context),
            (State::AskingHowToRead { readings, source }, Answer::Confirm) => show_file(readings, source, context),
            // These ask nothing.
            (state @ (State::Opening { .. } | State::Saving { .. } | State::Quitting | State::Closed), _) => state,
            _ => State::Idle,
        };
    }

    pub(super) fn choose_reading(&mut self, index: usize) {
        if let State::AskingHowToRead { readings, .. } = &mut self.state {
            readings.choose(index);
        }
    }

    pub(super) fn edit_path(&mut self, text: String) {
        if let State::Choosing { path_box, .. } = &mut self.state {
            path_box.text = text;
        }
    }

    /// Gives up the request that is waiting for work. A write goes on.
    pub(super) fn stop_waiting(&mut self) {
        match &mut self.state {
            State::Saving { then, .. } => *then = None,
            State::Opening { .. } | State::Quitting => self.state = State::Idle,
            _ => {}
        }
    }

    /// Closes with no question, and leaves any unsaved work as a recovery copy.
    pub(super) fn end(&mut self, outbox: &mut Outbox) {
        self.state = State::Closed;
        outbox.ask_window(Effect::Close);
    }

    pub(super) fn tick(&mut self, context: &mut Context) -> Option<Duration> {
        let exports_succeeded = self.exports.tick(context.outbox);
        match &mut self.state {
            State::Opening { name, task, .. } => match task.take() {
                Some(Ok(opened)) => self.state = self.show_opened(opened, context),
                Some(Err(reason)) => {
                    context.outbox.fail(format!("cannot open {name}"), reason);
                    self.state = State::Idle;
                }
                None if task.is_running() => {}
                None => self.state = State::Idle,
            },
            State::Saving { name, task, then } => match task.take() {
                Some(Ok(saved)) => {
                    let then = then.take();
                    self.finish_save(saved, then, context);
                }
                Some(Err(reason)) => {
                    context.outbox.fail(format!("cannot save {name}"), reason);
                    self.state = State::Idle;
                }
                None => {}
            },
            State::Quitting if !exports_succeeded => self.state = State::Idle,
            State::Quitting => self.state = self.quit(context),
            _ => {}
        }
        self.recovery.tick(context.document, context.jobs)
    }

    /// Carries out a request that ends the present document, which is saved or given up.
    fn leave_document(&mut self, request: Request, context: &mut Context) -> State {
        *context.document = match request {
            Request::New => {
                let blank = Board::blank(Size::clamped(6, 8), Rules::Letters);
                Document::new(vec![blank.into()], Origin::unsaved("Untitled"))
            }
            Request::Example(index) => examples_document(index),
            Request::Open(None) => return choose(Purpose::Open, context),
            Request::Open(Some(path)) => return self.use_file(Purpose::Open, path, context),
            Request::Quit => return self.quit(context),
            Request::Save | Request::SaveAs | Request::Export(_) | Request::ChooseProgram => return State::Idle,
        };
        State::Idle
    }

    fn quit(&mut self, context: &mut Context) -> State {
        if self.exports.is_running() {
            return State::Quitting;
        }
        self.recovery.give_up();
        context.outbox.ask_window(Effect::Close);
        State::Closed
    }

    fn save(&mut self, then: Option<Request>, context: &mut Context) -> State {
        match context.document.origin().file.clone() {
            None => choose(Purpose::Save { then }, context),
            Some((path, stamp)) if Stamp::of(&path).is_some_and(|now| Some(now) != stamp) => {
                State::AskingToOverwrite { path, then }
            }
            Some((path, _)) => self.write(path, then, context),
        }
    }

    fn write(&mut self, path: PathBuf, then: Option<Request>, context: &mut Context) -> State {
        let name = file_name(&path);
        let task = saving::save(context.document, path, self.keeper().begin_write(), context.jobs);
        State::Saving { name, task, then }
    }

    fn finish_save(&mut self, Saved { revision, origin, .. }: Saved, then: Option<Request>, context: &mut Context) {
        if let Some((path, _)) = &origin.file {
            context.settings.remember(path);
        }
        context.outbox.inform(format!("saved {}", origin.name));
        context.document.mark_saved(revision, origin);
        self.state = State::Idle;
        if let Some(request) = then {
            self.request(request, context);
        }
    }

    fn show_opened(&mut self, opened: Opened, context: &mut Context) -> State {
        match opened {
            Opened::File(readings, source) => match Readings::new(readings, context.settings) {
                readings if readings.needs_a_question() => State::AskingHowToRead { readings, source },
                readings => show_file(readings, source, context),
            },
            Opened::RecoveryCopy(document, slot) => {
                *context.document = *document;
                context.outbox.inform("recovered your unsaved work; save it to keep it");
                self.recovery.adopt(slot, context.document);
                State::Idle
            }
        }
    }

    /// The offer comes before anything can be edited, so there is no unsaved work to ask about.
    fn answer_offer(&mut self, answer: Answer, context: &mut Context) -> State {
        match (self.recovery.take_offer(), answer) {
            (Some(slot), Answer::Confirm) => {
                let name = slot.path().display().to_string();
                return State::Opening { name, task: opening::recover(slot, context.jobs), is_first: false };
            }
            (Some(slot), Answer::Decline) => match slot.clear() {
                Ok(()) => self.recovery.find_offer(),
                Err(error) => context.outbox.fail("Cannot discard the recovery copy", error),
            },
            _ => {}
        }
        State::Idle
    }
}

fn show_file(readings: Readings, source: opening::Source, context: &mut Context) -> State {
    if let Some((document, notes)) = opening::document(readings, source, context.settings) {
        *context.document = document;
        context.outbox.notice = None;
        if !notes.is_empty() {
            context.outbox.inform(notes.join("; "));
        }
    }
    State::Idle
}
