//! The questions and forms that cover the window, and what confirming each does.

use std::path::PathBuf;
use std::time::Duration;

use super::export::ExportForm;
use super::files::{FileChoice, Purpose};
use super::generator::Generator;
use super::history::Gesture;
use super::{Document, Editor, sentence};
use crate::puzzle::{Edge, Jump, Kind, Reshape, Size, Start};
use crate::storage::recovery::Slot;

/// Something that ends the present document.
pub enum Intent {
    New,
    /// Open this file, or ask for one.
    Open(Option<PathBuf>),
    /// Open the examples at this one.
    Example(usize),
    /// Show a document that has been read, with a notice and the recovery copy that it came from.
    Show(Box<Document>, Option<String>, Option<Slot>),
    Quit,
}

pub enum Dialog {
    Problem {
        title: String,
        text: String,
    },
    Unsaved(Intent),
    /// Writing to `path` would replace `existing`, and the user has not agreed to that.
    Replace {
        purpose: Purpose,
        path: PathBuf,
        existing: Vec<PathBuf>,
    },
    ChangedOnDisk(PathBuf),
    Recover {
        name: String,
        slot: Slot,
    },
    /// Stands in for the system's file dialog.
    PathBox {
        title: &'static str,
        text: String,
    },
    NewPuzzle {
        kind: Kind,
        size: Size,
        jump: Jump,
    },
    Rename {
        title: String,
        gesture: Gesture,
    },
    Resize {
        size: Size,
        rows_at: Edge,
        cols_at: Edge,
    },
    GoTo {
        text: String,
    },
    Generate(Box<Generator>),
    Export(ExportForm),
    Help,
}

impl Dialog {
    pub(super) fn is_idle(&self) -> bool {
        match self {
            Self::Generate(generator) => generator.is_idle(),
            Self::Export(form) => !form.preview.is_running(),
            _ => true,
        }
    }
}

impl Editor {
    /// The dialog's main button.
    pub fn confirm_dialog(&mut self) {
        let Some(dialog) = self.dialog.take() else { return };
        match dialog {
            Dialog::Problem { .. } | Dialog::Help => {}
            Dialog::Unsaved(intent) => self.save_then(intent),
            Dialog::Replace { purpose, path, .. } => self.use_file(purpose, path),
            Dialog::ChangedOnDisk(path) => self.use_file(Purpose::Save, path),
            Dialog::Recover { slot, .. } => self.recover(slot),
            Dialog::PathBox { text, .. } => self.file_chosen(FileChoice::Typed(text)),
            Dialog::NewPuzzle { kind, size, jump } => {
                self.add_blank_puzzle(size, crate::puzzle::Rules::classic(kind).with_max_jump(jump))
            }
            Dialog::Rename { title, gesture } => self.set_title(title.trim().into(), gesture),
            Dialog::Resize { size, rows_at, cols_at } => self.reshape(Reshape::Resize { size, rows_at, cols_at }),
            Dialog::GoTo { text } => self.go_to(&text),
            Dialog::Generate(mut generator) => {
                generator.generate_all(&self.workers);
                self.dialog = Some(Dialog::Generate(generator));
            }
            Dialog::Export(form) => self.choose_file(Purpose::Export(form.options)),
        }
    }

    /// The dialog's other way forward: discard the changes or the copy, or save under another name.
    pub fn decline_dialog(&mut self) {
        match self.dialog.take() {
            Some(Dialog::Unsaved(intent)) => self.discard_then(intent),
            Some(Dialog::ChangedOnDisk(_)) => self.choose_file(Purpose::Save),
            Some(Dialog::Recover { slot, .. }) => self.discard_recovery(slot),
            other => self.dialog = other,
        }
    }

    /// Closes the dialog and does nothing.
    pub fn cancel_dialog(&mut self) {
        if let Some(Dialog::Replace { .. } | Dialog::ChangedOnDisk(_) | Dialog::PathBox { .. }) = self.dialog.take() {
            self.file_chosen(FileChoice::Cancelled);
        }
    }

    /// Shows a question or a problem in place of any dialog that is open.
    pub(super) fn interrupt(&mut self, dialog: Dialog) {
        self.end_gestures();
        self.cancel_dialog();
        self.dialog = Some(dialog);
    }

    pub(super) fn complain(&mut self, title: impl ToString, text: impl ToString) {
        self.interrupt(Dialog::Problem { title: title.to_string(), text: sentence(text) });
    }

    pub(super) fn tick_dialog(&mut self) -> Option<Duration> {
        match &mut self.dialog {
            Some(Dialog::Export(form)) => form.tick(&self.document, &self.workers),
            Some(Dialog::Generate(generator)) => {
                let wait = generator.tick(&self.workers);
                if let Some(puzzles) = generator.take_puzzles() {
                    let added = crate::plural(puzzles.len(), "puzzle");
                    self.dialog = None;
                    if self.add_puzzles(puzzles) {
                        self.inform(format!("added {added}"));
                    }
                }
                wait
            }
            _ => None,
        }
    }

    fn go_to(&mut self, text: &str) {
        let numbers = itertools::join(text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()), ",");
        let size = self.board().size();
        match numbers.parse().ok().and_then(Start::pos).filter(|&pos| size.contains(pos)) {
            Some(pos) => self.show_cell(pos),
            None => {
                self.warn(format!("\"{text}\" is no cell of this {size} board; type a row and a column, such as 1, 1"))
            }
        }
    }
}
