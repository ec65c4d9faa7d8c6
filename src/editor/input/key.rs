//! The keys that go to the board.

use crate::puzzle::{Direction, Pos, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Character(char),
    Arrow(Direction),
    /// A screenful in one direction.
    Page(Direction),
    /// As far as the board goes in one direction.
    Edge(Direction),
    Tab,
    Enter,
    Backspace,
    Delete,
    Escape,
}

impl Key {
    /// Where it takes a cursor at `from`, stopping at the edge. A screenful is `page` cells.
    pub(in crate::editor) fn destination(self, from: Pos, size: Size, page: usize) -> Pos {
        let (direction, distance) = match self {
            Self::Arrow(direction) => (direction, 1),
            Self::Page(direction) => (direction, page),
            Self::Edge(direction) => (direction, size.longer_side()),
            _ => return from,
        };
        (1..=distance).rev().find_map(|distance| size.step(from, direction, distance)).unwrap_or(from)
    }
}
