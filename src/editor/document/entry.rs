//! A puzzle in a document, and the place being worked on.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::ids::{BoardVersion, PuzzleId};
use crate::puzzle::{Area, Axis, Edge, Pos, Puzzle, Reshape, Size};

#[derive(Clone)]
pub struct Entry {
    pub puzzle: Arc<Puzzle>,
    pub id: PuzzleId,
    pub board_version: BoardVersion,
}

impl Entry {
    pub(super) fn new(puzzle: Puzzle) -> Self {
        Self { puzzle: Arc::new(puzzle), id: PuzzleId::fresh(), board_version: BoardVersion::fresh() }
    }
}

/// The puzzle and the cells being worked on. It displays as the cursor's place and the selection's size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Focus {
    pub puzzle: usize,
    pub cursor: Pos,
    /// The selection's other corner.
    pub anchor: Pos,
}

impl Focus {
    pub fn on(puzzle: usize) -> Self {
        Self { puzzle, ..Self::default() }
    }

    /// Every cell of a board of `size`.
    pub fn whole(puzzle: usize, size: Size) -> Self {
        Self { puzzle, cursor: Pos::ORIGIN, anchor: size.area().last() }
    }

    pub fn at(self, cursor: Pos) -> Self {
        Self { cursor, anchor: cursor, ..self }
    }

    pub fn selection(self) -> Area {
        Area::between(self.cursor, self.anchor)
    }

    pub fn is_one_cell(self) -> bool {
        self.cursor == self.anchor
    }

    /// The reshape that inserts as many empty rows or columns as are selected, at one `edge` of them.
    pub fn insertion(self, axis: Axis, edge: Edge) -> Reshape {
        let lines = self.lines(axis);
        let at = if edge == Edge::First { lines.start } else { lines.end };
        Reshape::Splice { axis, at, removed: 0, inserted: lines.len() }
    }

    /// The reshape that deletes the selected rows or columns.
    pub fn deletion(self, axis: Axis) -> Reshape {
        let lines = self.lines(axis);
        Reshape::Splice { axis, at: lines.start, removed: lines.len(), inserted: 0 }
    }

    /// The selected rows or columns.
    pub fn lines(self, axis: Axis) -> Range<usize> {
        match axis {
            Axis::Rows => self.selection().rows(),
            Axis::Columns => self.selection().cols(),
        }
    }
}

impl fmt::Display for Focus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cursor.fmt(f)?;
        if !self.is_one_cell() {
            write!(f, " · {} selected", self.selection().size())?;
        }
        Ok(())
    }
}
