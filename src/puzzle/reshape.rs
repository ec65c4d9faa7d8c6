use super::{Board, Cell, Grid, Pos, Size, SizeError, Start};

/// Rows or columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Rows.
    Rows,
    /// Columns.
    Columns,
}

/// The side of an axis at which a board grows or shrinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// The top, or the left.
    First,
    /// The bottom, or the right.
    Last,
}

/// A change that moves cells about. The start goes with its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reshape {
    /// Replaces `removed` rows or columns at `at` with `inserted` empty ones.
    #[allow(missing_docs)]
    Splice { axis: Axis, at: usize, removed: usize, inserted: usize },
    /// Grows or shrinks to `size` at the given edges.
    #[allow(missing_docs)]
    Resize { size: Size, rows_at: Edge, cols_at: Edge },
    /// Reverses the order of the rows or of the columns.
    Flip(Axis),
    /// Swaps rows with columns.
    Transpose,
    /// A quarter turn clockwise.
    RotateRight,
    /// A quarter turn anticlockwise.
    RotateLeft,
}

impl Reshape {
    /// Grows or shrinks at the bottom and the right.
    pub fn resize(size: Size) -> Self {
        Self::Resize { size, rows_at: Edge::Last, cols_at: Edge::Last }
    }

    /// The size that a board of `size` becomes.
    pub fn size_after(self, size: Size) -> Result<Size, SizeError> {
        let rows = size.rows();
        let cols = size.cols();
        match self {
            Self::Splice { axis: Axis::Rows, removed, inserted, .. } => {
                Size::new(rows.saturating_sub(removed) + inserted, cols)
            }
            Self::Splice { axis: Axis::Columns, removed, inserted, .. } => {
                Size::new(rows, cols.saturating_sub(removed) + inserted)
            }
            Self::Resize { size, .. } => Ok(size),
            Self::Flip(_) => Ok(size),
            Self::Transpose | Self::RotateRight | Self::RotateLeft => Size::new(cols, rows),
        }
    }

    /// Where the cell at `pos` on a board of `size` goes, and whether it survives. For a removed
    /// cell, the place is beside the gap and may be off the new board.
    #[inline]
    fn destination(self, pos: Pos, size: Size) -> (Pos, bool) {
        let row = pos.row();
        let col = pos.col();
        let from_bottom = size.rows() - 1 - row;
        let from_right = size.cols() - 1 - col;
        let splice = |index: usize, at: usize, removed: usize, inserted: usize| match index {
            _ if index < at => (index, true),
            _ if index < at + removed => (at, false),
            _ => (index - removed + inserted, true),
        };
        let resize = |index, old: usize, new: usize, edge| match edge {
            Edge::First => splice(index, 0, old.saturating_sub(new), new.saturating_sub(old)),
            Edge::Last => (index, index < new),
        };
        let ((row, row_kept), (col, col_kept)) = match self {
            Self::Splice { axis: Axis::Rows, at, removed, inserted } => {
                (splice(row, at, removed, inserted), (col, true))
            }
            Self::Splice { axis: Axis::Columns, at, removed, inserted } => {
                ((row, true), splice(col, at, removed, inserted))
            }
            Self::Resize { size: new, rows_at, cols_at } => {
                (resize(row, size.rows(), new.rows(), rows_at), resize(col, size.cols(), new.cols(), cols_at))
            }
            Self::Flip(Axis::Rows) => ((from_bottom, true), (col, true)),
            Self::Flip(Axis::Columns) => ((row, true), (from_right, true)),
            Self::Transpose => ((col, true), (row, true)),
            Self::RotateRight => ((col, true), (from_bottom, true)),
            Self::RotateLeft => ((from_right, true), (row, true)),
        };
        (Pos::new(row, col), row_kept && col_kept)
    }

    /// Where the cell at `pos` goes, or the nearest cell to where it was.
    pub fn follow(self, pos: Pos, before: Size, after: Size) -> Pos {
        after.clamp(self.destination(pos, before).0)
    }
}

impl Board {
    /// The board after `reshape`.
    pub fn reshaped(&self, reshape: Reshape) -> Result<Self, SizeError> {
        let before = self.size();
        let after = reshape.size_after(self.size())?;
        let mut cells = vec![Cell::EMPTY; after.cells()];
        for (row, old_cells) in self.grid().rows().enumerate() {
            for (col, &cell) in old_cells.iter().enumerate() {
                let (to, kept) = reshape.destination(Pos::new(row, col), before);
                if kept && after.contains(to) {
                    cells[after.index(to)] = cell;
                }
            }
        }
        let board = Self::from_valid(Grid::from_fn(after, |pos| cells[after.index(pos)]), self.rules());
        Ok(match self.start() {
            Start::At(pos) => board.starting(Start::At(reshape.follow(pos, before, after))),
            Start::Anywhere => board.starting(Start::Anywhere),
        })
    }
}
