//! Everything that the window can ask of the editor.

use std::ops::Range;
use std::path::PathBuf;

use super::document::{Choosing, Edit};
use super::files::{FileChoice, Request};
use super::forms::{BuildForm, Form, TestForm};
use super::input::{CameraMove, Command, Key, Pointer};
use super::jobs::JobId;
use super::modes::Replay;
use crate::puzzle::{Axis, Cell, Pos, Reshape};
use crate::scene::Point;

#[derive(Clone, Debug)]
pub enum Action {
    Run(Command),
    /// A key that goes to the board.
    Key {
        key: Key,
        shift: bool,
    },
    Pointer(Pointer),
    Paste(String),
    Edit(Edit),
    Reshape(Reshape),
    PickBrush(Cell),
    SelectPuzzle(usize),
    ChoosePuzzle(usize, Choosing),
    /// Selects a whole row or column. With `extend`, all those from the anchor's too.
    SelectLine {
        axis: Axis,
        index: usize,
        extend: bool,
    },
    /// Puts the cursor on a cell, and zooms in if its text is too small to read.
    ShowCell(Pos),
    MoveCamera(CameraMove),
    /// Shows the path up to this step, counted from 1.
    WalkTo(usize),
    Replay(Replay),

    /// The open form, with one of its values changed.
    EditForm(Form),
    /// Gives the open form another seed.
    Reseed,
    Build(Box<BuildForm>),
    Test(Box<TestForm>),
    /// Picks one of the ways to read a text, by its index.
    ChooseReading(usize),
    Answer(Answer),

    File(Request),
    DropFiles(Vec<PathBuf>),
    /// What the system's file dialog answered.
    FileChosen(FileChoice),
    /// The path box's new text.
    EditPath(String),

    CancelJob(JobId),
    /// Gives up the work that the editor is waiting for, and the actions that wait behind it.
    StopWaiting,
    /// Shows a fault that only the window can know of.
    Warn(String),
    /// The system is ending the program, and there is no time for a question.
    End,

    Hover(Option<Pos>),
    /// The window's size, before the interface is scaled.
    WindowResized(Point),
    CanvasResized(Point),
    PuzzlesInView(Range<usize>),
}

impl Action {
    /// Whether it only tells the editor how the window is.
    pub(super) fn is_news(&self) -> bool {
        matches!(self, Self::Hover(_) | Self::WindowResized(_) | Self::CanvasResized(_) | Self::PuzzlesInView(_))
    }

    /// Whether it goes ahead of the actions that are waiting for some work.
    pub(super) fn cannot_wait(&self) -> bool {
        self.is_news() || matches!(self, Self::CancelJob(_) | Self::StopWaiting | Self::End)
    }

    /// Whether it may be applied while New, Open, Save, Paste or Quit has a question open. Nothing that
    /// edits may, so an answer such as Discard is always about the document that it was given for.
    pub(super) fn suits_a_question(&self) -> bool {
        self.cannot_wait()
            || matches!(
                self,
                Self::Answer(_)
                    | Self::ChooseReading(_)
                    | Self::FileChosen(_)
                    | Self::EditPath(_)
                    | Self::DropFiles(_)
                    | Self::Warn(_)
            )
            || matches!(self, Self::File(Request::Quit))
    }
}

/// A dialog's buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Confirm,
    /// Its other way forward: discard the changes or the copy, or save under another name.
    Decline,
    Cancel,
}
