//! The three classic algorithms, as they are taught, taken one step at a time.

mod machine;
mod survey;

pub use machine::{Frame, Machine, Step};
pub use survey::Survey;

use crate::puzzle::Kind;

/// An algorithm that a course teaches for one of the puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Algorithm {
    /// Letters: mark the letter, try each step, unmark it.
    Backtracking,
    /// Numbers: carry each cell's best total forward, and search on from every cell in reach each
    /// time. Right, but exponential.
    #[strum(to_string = "No memo")]
    Relaxation,
    /// Numbers: the best from a cell is computed once and remembered.
    Memoised,
}

impl Algorithm {
    /// The algorithms for one kind of puzzle, slowest first.
    pub fn for_kind(kind: Kind) -> &'static [Self] {
        match kind {
            Kind::Letters => &[Self::Backtracking],
            Kind::Numbers => &[Self::Relaxation, Self::Memoised],
        }
    }
}
