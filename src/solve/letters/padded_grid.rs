use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::WALL;
use crate::puzzle::{Area, Cell, Grid, Pos};

/// How many cells of a row are copied together.
const PIECE: usize = 8;
/// Labels are read this many at a time. Each colour of a chessboard then fills whole vectors.
const LANES: usize = 16;
/// No padded grid has more cells: a path's reach both ways, and the wall, make a side of 53. It is rounded up
/// to a power of two, so that a cell's index can be the low bits of a word.
pub(super) const MOST_CELLS: usize = 1 << 12;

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
        // of a chessboard are the even indices and the odd ones.
        let stride = (area.cols().len() + 1) | 1;
        // The vector that holds the last row's end may go on beyond the wall below it.
        let mut labels = vec![WALL_LABEL; ((area.rows().len() + 2) * stride + LANES).next_multiple_of(LANES)];
        dispatch!(Level::new(), simd => copy(simd, grid, area, grid.get(start), &mut labels[stride..], stride));
        let mut padded = Self { area, stride, labels, start: 0, upper_bound };
        padded.start = padded.index(start);
        padded
    }

    /// Writes down what lies below, above, right and left of each cell, apart from the wall's top and bottom.
    #[inline(always)]
    pub(super) fn list_neighbours(&self, neighbours: &mut [[u8; 4]]) {
        let Self { labels, stride, .. } = self;
        let count = (self.area.rows().len() * stride).next_multiple_of(LANES);
        let [down, up, right, left] = [2 * stride, 0, stride + 1, stride - 1].map(|first| &labels[first..][..count]);
        for (index, around) in neighbours[*stride..][..count].iter_mut().enumerate() {
            *around = [down[index], up[index], right[index], left[index]];
        }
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

/// Copies the labels of an `area` into `lines`, with wall in place of the `used` letter.
#[simd]
fn copy<S: Simd>(_: S, grid: &Grid, area: Area, used: Cell, lines: &mut [u8], stride: usize) {
    for (row, line) in area.rows().zip(lines.chunks_exact_mut(stride)) {
        let cells = &grid.row(row)[area.cols()];
        // Rows are short, so in place of a slow tail the last piece overlaps the one before it.
        let Some(last) = cells.len().checked_sub(PIECE) else {
            narrow(cells, line);
            continue;
        };
        let mut first = 0;
        while first < last {
            narrow(&cells[first..first + PIECE], &mut line[first..first + PIECE]);
            first += PIECE;
        }
        narrow(&cells[last..last + PIECE], &mut line[last..last + PIECE]);
    }
    for label in lines {
        *label = if *label == used.raw() as u8 { WALL_LABEL } else { *label & 31 };
    }
}

#[inline(always)]
fn narrow(cells: &[Cell], labels: &mut [u8]) {
    for (label, cell) in labels.iter_mut().zip(cells) {
        *label = cell.raw() as u8;
    }
}
