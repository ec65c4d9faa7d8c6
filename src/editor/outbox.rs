//! What the editor's parts have to tell the user, and to ask of the window.

use super::files::FileRequest;

/// A message may quote a file, and a label of megabytes would freeze the window.
const MOST_CHARACTERS: usize = 1000;

/// Something that only the window can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
    Copy(Clip),
    RequestPaste,
    ChooseFile(FileRequest),
    FocusMenus,
    SwitchFocus,
    Close,
}

/// Content for the clipboard.
#[derive(Debug, PartialEq, Eq)]
pub enum Clip {
    Text(String),
    /// One picture in both forms that clipboards take.
    Image {
        width: usize,
        rgba: Vec<u8>,
        png: Vec<u8>,
    },
}

/// A line for the status bar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
}

/// A failure that the user must not miss, so it gets a dialog.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub title: String,
    pub text: String,
}

#[derive(Default)]
pub(super) struct Outbox {
    pub(super) notice: Option<Notice>,
    /// The first is on show.
    pub(super) failures: std::collections::VecDeque<Failure>,
    effects: Vec<Effect>,
}

impl Outbox {
    pub(super) fn inform(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: sentence(text), is_warning: false });
    }

    /// Says what was done, and then each of `notes`.
    pub(super) fn report(&mut self, done: impl ToString, notes: impl IntoIterator<Item = String>) {
        self.inform(itertools::join(std::iter::once(done.to_string()).chain(notes), "; "));
    }

    pub(super) fn warn(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: sentence(text), is_warning: true });
    }

    pub(super) fn fail(&mut self, title: impl ToString, text: impl ToString) {
        self.failures.push_back(Failure { title: sentence(title), text: sentence(text) });
    }

    pub(super) fn ask_window(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }
}

/// The engine's messages are phrases; the window shows them with a capital.
pub fn sentence(phrase: impl ToString) -> String {
    let mut text = crate::shortened(&phrase.to_string(), MOST_CHARACTERS);
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
