//! The tools. A new one is a variant, its row and an arm in [`Tool::apply`]; the toolbar, the menu
//! and the help sheet follow from those.

use anyhow::Result;

use super::route::Route;
use crate::editor::document::{Document, Gesture};
use crate::puzzle::{Board, Cell, Pos, Start};

/// What the primary button does on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Tool {
    Select,
    Paint,
    Fill,
    Erase,
    Start,
    Route,
}

pub struct Row {
    pub label: &'static str,
    pub shortcut: &'static str,
    pub tooltip: &'static str,
    /// Whether it puts down the value that is chosen below the board.
    pub uses_brush: bool,
}

/// One press, or one stretch of a drag.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub(super) gesture: Gesture,
    /// For a press, this is the same cell as `to`.
    pub(super) from: Pos,
    pub(super) to: Pos,
    pub(super) brush: Cell,
}

impl Tool {
    pub fn row(self) -> Row {
        let (label, shortcut, tooltip) = match self {
            Self::Select => ("Select", "Ctrl+1", "Click or drag to select cells"),
            Self::Paint => ("Paint", "Ctrl+2", "Click or drag to put down the value chosen below the board"),
            Self::Fill => ("Fill", "Ctrl+3", "Click to replace a cell and the equal cells that touch it"),
            Self::Erase => ("Erase", "Ctrl+4", "Click or drag to empty cells; the right button always does"),
            Self::Start => ("Place the start", "Ctrl+5", "Click the cell where paths begin"),
            Self::Route => ("Route", "Ctrl+6", "Draw the path that you want as the answer, and type along it"),
        };
        Row { label, shortcut, tooltip, uses_brush: matches!(self, Self::Paint | Self::Fill) }
    }

    pub(super) fn apply(
        self,
        Stroke { gesture, from, to, brush }: Stroke,
        route: &mut Route,
        document: &mut Document,
    ) -> Result<()> {
        document.move_cursor(to, self == Self::Select);
        let gesture = Some(gesture);
        match self {
            Self::Select => Ok(()),
            Self::Paint => document.edit_board(gesture, |board| draw_line(board, from, to, brush)),
            Self::Erase => document.edit_board(gesture, |board| draw_line(board, from, to, Cell::EMPTY)),
            Self::Fill if from == to => document.edit_board(gesture, |board| board.flood(to, brush)),
            Self::Fill => Ok(()),
            Self::Start => document.edit_board(gesture, |board| *board = board.clone().starting(Start::At(to))),
            Self::Route if from == to => route.click(to, document),
            Self::Route => {
                route.drag(from, to, document);
                Ok(())
            }
        }
    }
}

/// A quick drag skips cells between two samples of the pointer.
fn draw_line(board: &mut Board, from: Pos, to: Pos, cell: Cell) {
    for pos in from.line_to(to) {
        board.set(pos, cell);
    }
}
