//! The classic algorithms, as they are taught, taken one step at a time.

mod calls;
mod machine;
mod survey;

pub use calls::Call;
pub use machine::{Frame, Machine, Step};
pub use survey::Survey;

use crate::Choice;
use crate::puzzle::Kind;

/// An algorithm that a course teaches for one of the puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Algorithm {
    /// Take the move that looks best, and never go back: [`crate::puzzle::Board::greedy_path`]. Quick, but often wrong.
    Greedy,
    /// Letters: mark the letter, try each step, unmark it.
    Backtracking,
    /// Numbers: the best from a cell is its gain plus the best from any of its moves. Right, but exponential.
    Recursion,
    /// Numbers: the same function, which remembers each result.
    #[strum(to_string = "With a memo")]
    Memoised,
    /// Numbers: carry each cell's best total forward, and search on from every cell in reach each
    /// time. Right, but exponential.
    Relaxation,
}

impl Algorithm {
    /// The algorithms for one kind of puzzle, in the order of a lesson.
    pub fn for_kind(kind: Kind) -> &'static [Self] {
        match kind {
            Kind::Letters => &[Self::Greedy, Self::Backtracking],
            Kind::Numbers => &[Self::Greedy, Self::Recursion, Self::Memoised, Self::Relaxation],
        }
    }

    /// The simplest one that is right.
    pub fn plain(kind: Kind) -> Self {
        Self::for_kind(kind)[1]
    }
}

impl Choice for Algorithm {
    const ALL: &'static [Self] = &[Self::Greedy, Self::Backtracking, Self::Recursion, Self::Memoised, Self::Relaxation];

    fn keyword(self) -> &'static str {
        match self {
            Self::Greedy => "greedy",
            Self::Backtracking => "backtracking",
            Self::Recursion => "recursion",
            Self::Memoised => "memoised",
            Self::Relaxation => "relaxation",
        }
    }
}
