//! What the list shows of a solved board.

use crate::puzzle::{Board, Pos, Size};
use crate::solve::{self, Cancelled, Monitor};

/// The most blocks on a side of a thumbnail.
const BLOCKS: usize = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    pub score: u64,
    /// For each row of blocks, a bit for each that the best path visits.
    visited: [u16; BLOCKS],
}

impl Summary {
    pub(super) fn of(board: &Board, monitor: &Monitor) -> Result<Self, Cancelled> {
        let best = solve::solve(board, monitor)?;
        Ok(Self::new(board.size(), best.score, &best.path))
    }

    pub(super) fn new(size: Size, score: u64, path: &[Pos]) -> Self {
        let stride = Self::stride(size);
        let mut visited = [0; BLOCKS];
        // A few thousand cells of a long path mark its blocks as well as all of them would.
        for pos in path.iter().step_by(1 + path.len() / 4000) {
            visited[pos.row() / stride] |= 1 << (pos.col() / stride);
        }
        Self { score, visited }
    }

    /// The cells on a side of one block of a thumbnail.
    pub fn stride(size: Size) -> usize {
        size.longer_side().div_ceil(BLOCKS)
    }

    pub fn has_path_in(&self, row: usize, col: usize) -> bool {
        (self.visited[row] >> col) & 1 == 1
    }
}
