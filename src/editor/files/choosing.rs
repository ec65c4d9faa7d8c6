//! The part of the file flow in which the user names a file.

use std::path::PathBuf;

use super::path_box::{self, FileChoice, FileRequest, PathBox, SystemDialog};
use super::{Context, ExportOrder, Files, Request, State, opening};
use crate::editor::outbox::Effect;
use crate::storage::file_name;

/// Why a file is being chosen.
pub(super) enum Purpose {
    Open,
    Program,
    Save { then: Option<Request> },
    Export(Box<ExportOrder>),
}

impl Files {
    /// Takes the answer to the last [`Effect::ChooseFile`].
    pub(in crate::editor) fn hear_dialog(&mut self, choice: FileChoice, context: &mut Context) {
        self.state = match (std::mem::take(&mut self.state), choice) {
            (State::Choosing { purpose, path_box }, choice) if path_box.system_dialog == SystemDialog::Open => {
                match choice {
                    FileChoice::Picked(path) => self.check_choice(purpose, &path_box, path, true, context),
                    FileChoice::NeverShown => State::Choosing {
                        purpose,
                        path_box: PathBox { system_dialog: SystemDialog::Missing, ..path_box },
                    },
                    FileChoice::Closed => {
                        context.outbox.inform(path_box::NOTHING_CHOSEN);
                        State::Idle
                    }
                }
            }
            (state, FileChoice::Picked(path)) => {
                context.outbox.warn(format!("that dialog was no longer needed, so {} was not used", file_name(&path)));
                state
            }
            (state, _) => state,
        };
    }

    /// `is_agreed` says that the system's dialog has asked before replacing this very file.
    pub(super) fn check_choice(
        &mut self,
        purpose: Purpose,
        path_box: &PathBox,
        chosen: PathBuf,
        is_agreed: bool,
        context: &mut Context,
    ) -> State {
        if path_box.request.is_for_a_folder() {
            return self.use_file(purpose, chosen, context);
        }
        if chosen.is_dir() {
            let text = format!("\"{}\" is a folder; add a file's name", chosen.display());
            context.outbox.fail(path_box.request.title, text);
            return State::Idle;
        }
        if matches!(purpose, Purpose::Open | Purpose::Program) {
            return self.use_file(purpose, chosen, context);
        }
        let path = path_box.request.with_extension(chosen.clone());
        let mut existing = vec![path.clone()];
        if let Purpose::Export(order) = &purpose {
            existing.extend(order.answer_file(&path));
        }
        existing.retain(|file| file.exists() && !(is_agreed && *file == chosen));
        if existing.is_empty() {
            self.use_file(purpose, path, context)
        } else {
            State::AskingToReplace { purpose, path, existing }
        }
    }

    /// Reads or writes `path`, with no more questions.
    pub(super) fn use_file(&mut self, purpose: Purpose, path: PathBuf, context: &mut Context) -> State {
        match purpose {
            Purpose::Open => {
                State::Opening { name: file_name(&path), task: opening::open(path, context.jobs), is_first: false }
            }
            Purpose::Program => {
                self.program = Some(path);
                State::Idle
            }
            Purpose::Save { then } => self.write(path, then, context),
            Purpose::Export(order) => {
                self.exports.start(*order, path, self.keeper().begin_write(), context.jobs);
                State::Idle
            }
        }
    }
}

/// Shows the path box, with the system's dialog over it.
pub(super) fn choose(purpose: Purpose, context: &mut Context) -> State {
    let origin = context.document.origin();
    let preferences = context.settings.preferences();
    let request = match &purpose {
        Purpose::Open => FileRequest::to_open(origin, &preferences.recent),
        Purpose::Program => FileRequest::of_a_program(origin, &preferences.recent),
        Purpose::Save { .. } => FileRequest::to_write("Save puzzles", &["ron"], origin, &preferences.recent),
        Purpose::Export(order) => {
            FileRequest::to_write("Export", order.request.file_type.row().extensions, origin, &preferences.recent)
        }
    };
    let mut system_dialog = SystemDialog::SwitchedOff;
    if !preferences.types_paths {
        system_dialog = SystemDialog::Open;
        context.outbox.ask_window(Effect::ChooseFile(request.clone()));
    }
    State::Choosing { purpose, path_box: PathBox::new(request, system_dialog) }
}
