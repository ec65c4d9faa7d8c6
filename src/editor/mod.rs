//! The whole app as plain data and methods. `ui` draws it and feeds it input.

mod analysis;
mod autosave;
mod camera;
mod chores;
mod clipboard;
mod command;
mod dialog;
mod dispatch;
mod document;
mod edits;
mod examples;
mod explain;
mod export;
mod files;
mod generator;
mod history;
mod job;
mod keyboard;
mod list_scores;
mod narration;
mod play;
mod pointer;
mod preferences;
mod stage;

pub use analysis::Analysis;
pub use camera::Camera;
pub use command::{Command, MENUS, MenuItem, Shortcut};
pub use dialog::{Dialog, Intent};
pub use document::{Document, Focus};
pub use examples::examples;
pub use explain::Explain;
pub use export::{ExportForm, ExportKind};
pub use files::{FileChoice, FileRequest};
pub use generator::Generator;
pub use history::{Gesture, Version};
pub use job::{Progress, Task};
pub use keyboard::Key;
pub use list_scores::Score;
pub use narration::{narrate, pseudocode};
pub use play::{Hint, Play};
pub use pointer::Button;
pub use preferences::{Appearance, Preferences};

use std::path::PathBuf;
use std::time::Duration;

use crate::puzzle::{Board, Cell, Kind, Pos};
use crate::storage::recovery::Origin;

use job::Workers;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Edit,
    Play,
    Explain,
}

/// What the primary button does on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Paint,
    Fill,
    Erase,
    Start,
}

/// Something that only the window can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
    CopyText(String),
    CopyImage { width: usize, rgba: Vec<u8> },
    RequestPaste,
    ChooseFile(FileRequest),
    FocusMenus,
    SwitchFocus,
    Close,
}

/// A line for the status bar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
}

pub struct Editor {
    pub document: Document,
    pub preferences: Preferences,
    pub camera: Camera,
    pub tool: Tool,
    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    pub hovered: Option<Pos>,
    pub effects: Vec<Effect>,
    stage: stage::Stage,
    /// What Paint and Fill put down on letter boards, and on number boards.
    brushes: [Cell; 2],
    typing: Option<keyboard::Typing>,
    drag: Option<pointer::Drag>,
    /// The last two clicks' edits, which a double click takes back.
    clicks: [Option<(Gesture, Pos)>; 2],
    solving: analysis::Solving,
    list_scores: list_scores::ListScores,
    chores: Vec<chores::Chore>,
    files: files::Files,
    autosave: autosave::Autosave,
    workers: Workers,
}

impl Editor {
    /// An editor on the built-in examples. Worker threads call `wake` when they have news, and
    /// recovery copies go in `recovery_folder`.
    pub fn new(
        preferences: Preferences,
        recovery_folder: Option<PathBuf>,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let document = Document::new(examples().to_vec(), Origin::unsaved("Examples"));
        let mut editor = Self {
            solving: analysis::Solving::new(&document),
            document,
            preferences,
            camera: Camera::default(),
            tool: Tool::Select,
            dialog: None,
            notice: None,
            hovered: None,
            effects: Vec::new(),
            stage: stage::Stage::Edit,
            brushes: [Cell::new(0), Cell::new(1)],
            typing: None,
            drag: None,
            clicks: [None; 2],
            list_scores: Default::default(),
            chores: Vec::new(),
            files: Default::default(),
            autosave: autosave::Autosave::new(recovery_folder),
            workers: Workers::new(wake),
        };
        editor.offer_recovery();
        editor
    }

    /// Takes in finished work and starts what is due. It never waits. Returns how soon it wants to
    /// be called again, even if nothing happens.
    pub fn tick(&mut self) -> Option<Duration> {
        let waits =
            [self.tick_chores(), self.tick_dialog(), self.tick_solving(), self.tick_stage(), self.tick_autosave()];
        self.tick_list_scores();
        waits.into_iter().flatten().min()
    }

    /// Whether no worker is running, leaving aside the recovery copy.
    pub fn is_idle(&self) -> bool {
        self.chores.is_empty()
            && self.solving.is_idle()
            && self.list_scores.is_idle()
            && self.stage.is_idle()
            && self.dialog.as_ref().is_none_or(Dialog::is_idle)
    }

    /// The board being edited.
    pub fn board(&self) -> &Board {
        &self.document.puzzle().board
    }

    pub fn brush(&self) -> Cell {
        self.brushes[usize::from(self.board().kind() == Kind::Numbers)]
    }

    /// Takes up `cell`, and a tool that puts it down.
    pub fn pick_brush(&mut self, cell: Cell) {
        self.brushes[usize::from(self.board().kind() == Kind::Numbers)] = cell;
        if self.tool != Tool::Fill {
            self.tool = Tool::Paint;
        }
    }

    /// Tells the camera which board it shows, and how much room the canvas has.
    pub fn frame_board(&mut self, canvas: crate::scene::Point) {
        self.camera.frame(self.document.entry().id, self.board().size(), canvas);
    }

    /// The cursor's place, and the selection's size if it is more than a cell.
    pub fn describe_selection(&self) -> String {
        let focus = self.document.focus();
        let selected = if focus.anchor == focus.cursor {
            String::new()
        } else {
            format!(" · {} selected", focus.selection().size())
        };
        format!("{}{selected}", sentence(focus.cursor))
    }

    /// The cursor's cell, for a screen reader.
    pub fn describe_cursor(&self) -> String {
        let (scene, cursor) = (self.scene(), self.document.focus().cursor);
        let content = if self.board().get(cursor).is_empty() { "empty".into() } else { self.board().text_at(cursor) };
        let start = if self.board().start().pos() == Some(cursor) { ", the start" } else { "" };
        let step = scene.step_at(cursor).map(|step| format!(", step {}", step + 1)).unwrap_or_default();
        format!("{}: {content}{start}{step}", self.describe_selection())
    }

    pub fn window_title(&self) -> String {
        format!("{}{} - Gridwalk", self.document.origin.name, if self.document.is_modified() { "*" } else { "" })
    }

    /// Ends any typing or drag. What they changed is in the document already.
    fn end_gestures(&mut self) {
        (self.typing, self.drag) = (None, None);
    }

    fn inform(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: sentence(text), is_warning: false });
    }

    fn warn(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: sentence(text), is_warning: true });
    }
}

/// The engine's messages are phrases; the window shows them with a capital.
pub fn sentence(phrase: impl ToString) -> String {
    let mut text = phrase.to_string();
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}
