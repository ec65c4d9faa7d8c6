use std::ops::Range;

use super::WALL;
use crate::puzzle::{Area, Grid, Pos};

/// The label of a cell that no path enters.
pub(super) const WALL_LABEL: u8 = WALL.ilog2() as u8;

/// The part of a board that paths from one start can reach, laid out for searching.
///
/// It is walled in. The start's letter is always used, so it is wall too.
pub(super) struct PaddedGrid {
    area: Area,
    pub(super) stride: usize,
    pub(super) labels: Vec<u8>,
    pub(super) start: usize,
    /// The most cells on a path.
    pub(super) upper_bound: usize,
}

impl PaddedGrid {
    pub(super) fn around(grid: &Grid, start: Pos, upper_bound: usize) -> Self {
        let area = Area::around(start, upper_bound - 1, grid.size());
        // One column of wall serves the rows on both sides of it. With an odd stride, the two colours
        // of a chessboard are the even indices and the odd ones. Each colour fills whole vectors.
        let stride = (area.cols().len() + 1) | 1;
        let mut labels = vec![WALL_LABEL; ((area.rows().len() + 2) * stride).next_multiple_of(16)];
        for (row, line) in area.rows().zip(labels.chunks_exact_mut(stride).skip(1)) {
            for (cell, label) in grid.row(row)[area.cols()].iter().zip(line) {
                *label = cell.raw() as u8 & 31;
            }
        }
        let own = grid.get(start).raw() as u8;
        for label in &mut labels {
            *label = if *label == own { WALL_LABEL } else { *label };
        }
        let mut padded = Self { area, stride, labels, start: 0, upper_bound };
        padded.start = padded.index(start);
        padded
    }

    /// How many of the cells that a path is on after these numbers of `steps` have an index of this `parity`.
    pub(super) fn cells_on(&self, parity: usize, steps: Range<usize>) -> usize {
        let before = |steps: usize| (steps + (self.start + parity + 1) % 2) / 2;
        before(steps.end).saturating_sub(before(steps.start))
    }

    pub(super) fn index(&self, pos: Pos) -> usize {
        (pos.row() - self.area.first().row() + 1) * self.stride + pos.col() - self.area.first().col()
    }

    pub(super) fn pos(&self, index: usize) -> Pos {
        Pos::new(self.area.first().row() + index / self.stride - 1, self.area.first().col() + index % self.stride)
    }

    /// The last cell of `path`, and the letters that it has used.
    pub(super) fn state_after(&self, path: &[Pos]) -> (usize, u32) {
        path.iter()
            .map(|&pos| self.index(pos))
            .fold((self.start, WALL), |(_, used), cell| (cell, used | self.bit(cell)))
    }

    /// What each direction adds to an index.
    #[inline]
    pub(super) fn offsets(&self) -> [isize; 4] {
        [self.stride as isize, -(self.stride as isize), 1, -1]
    }

    #[inline]
    pub(super) fn bit(&self, index: usize) -> u32 {
        1 << self.labels[index]
    }
}
