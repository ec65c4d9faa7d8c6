//! Boards, their rules, and the one test of whether a move is legal.

mod board;
mod cell;
mod geometry;
mod grid;
mod kind;
mod limits;
mod reshape;
mod rules;

pub use board::{Board, BoardError, Start};
pub use cell::Cell;
pub use geometry::{Area, Direction, Pos, Size, SizeError};
pub use grid::Grid;
pub use kind::{CellError, Kind};
pub use limits::{Footprint, LimitError, MAX_CELLS, MAX_FILE_BYTES, MAX_PUZZLES, MAX_SIDE, MAX_TEXT_BYTES};
pub use reshape::{Axis, Edge, Reshape};
pub use rules::{Jump, NumberRules, Order, Refusal, Rules, Scoring};

use std::sync::Arc;

/// A board and the words that go with it. Copies share both, however long the words are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// A short name; may be empty.
    pub title: Arc<str>,
    /// The author's own text, which players never see: it may hold the answer.
    pub notes: Arc<str>,
    /// What players are told.
    pub clue: Arc<str>,
    /// What its author wrote around it in a Gridwalk file.
    pub comments: Comments,
    /// Everything that decides the answer.
    pub board: Board,
}

/// RON comments as they were written, so that saving keeps them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comments {
    /// Those outside the list of puzzles. All puzzles of the file share them.
    pub(crate) file: Arc<str>,
    pub(crate) puzzle: Arc<str>,
}

impl Puzzle {
    /// The title, or "Puzzle 3" for an untitled puzzle at `index` 2 of its file. A long one is cut.
    pub fn name(&self, index: usize) -> String {
        match self.short_title() {
            "" => format!("Puzzle {}", index + 1),
            title => crate::shortened(title, 80),
        }
    }

    /// Its title, notes and clue.
    pub(crate) fn texts(&self) -> [&Arc<str>; 3] {
        [&self.title, &self.notes, &self.clue]
    }

    /// The clue, trimmed, as far as a page or a panel has room for it.
    pub(crate) fn short_clue(&self) -> String {
        crate::shortened(self.clue.trim(), 400)
    }

    /// The title, trimmed, as far as any page or window could show it.
    pub(crate) fn short_title(&self) -> &str {
        self.title[..self.title.floor_char_boundary(1000)].trim()
    }
}

impl From<Board> for Puzzle {
    fn from(board: Board) -> Self {
        // `Arc::default` shares one counter among all threads, which slows them when they read many boards.
        thread_local! {
            static NO_TEXT: Arc<str> = Arc::from("");
        }
        NO_TEXT.with(|none| Self {
            title: none.clone(),
            notes: none.clone(),
            clue: none.clone(),
            comments: Comments { file: none.clone(), puzzle: none.clone() },
            board,
        })
    }
}
