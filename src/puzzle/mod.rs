//! Boards, their rules, and the one test of whether a move is legal.

mod board;
mod cell;
mod geometry;
mod grid;
mod limits;
mod reshape;
mod rules;

pub use board::{Board, BoardError, Refusal, Start};
pub use cell::Cell;
pub use geometry::{Area, Direction, Pos, Size, SizeError};
pub use grid::Grid;
pub use limits::{Footprint, LimitError, MAX_CELLS, MAX_PUZZLES, MAX_SIDE, MAX_TEXT_BYTES};
pub use reshape::{Axis, Edge, Reshape};
pub use rules::{CellError, Jump, Kind, Rules};

/// A board and the words that go with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// A short name; may be empty.
    pub title: String,
    /// Free text from the author.
    pub notes: String,
    /// Everything that decides the answer.
    pub board: Board,
}

impl Puzzle {
    /// The title, or "Puzzle 3" for an untitled puzzle at `index` 2 of its file.
    pub fn name(&self, index: usize) -> String {
        match self.title.trim() {
            "" => format!("Puzzle {}", index + 1),
            title => title.to_owned(),
        }
    }
}

impl From<Board> for Puzzle {
    fn from(board: Board) -> Self {
        Self { title: String::new(), notes: String::new(), board }
    }
}
