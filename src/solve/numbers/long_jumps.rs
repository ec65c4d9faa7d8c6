//! The scores of a board with long jumps, under the maxima of blocks of each row and column.
//!
//! Blocks grow with the jump, so that it always spans about as many. Those at its two ends are only
//! partly in reach. Their cells are read in the few cases where one of them holds the best score.

use fearless_simd::prelude::*;
use prefetch_index::prefetch_index;

use super::score_type::{MOST_LANES, Score};
use super::scores::{Placement, Scores, filled, widened, window};
use super::sweep::Table;
use crate::puzzle::{Pos, Size};
use crate::solve::{Cancelled, Monitor};

/// Fewer blocks than this lie between the two at the ends of a span.
const INNER_BLOCKS: usize = MOST_LANES;
const LEAST_BLOCK: usize = 4;
/// Vectors cannot divide, so a place is multiplied by a fraction with this many bits. That is exact up to
/// three sides of the largest board.
const FRACTION_BITS: u32 = 21;

pub(super) struct Blocks<T> {
    /// All rows and then all columns.
    scores: Vec<T>,
    /// The best in each block. A jump's length of zeros between the lines spares the clipping.
    maxima: Vec<T>,
    layout: Layout,
}

#[derive(Clone, Copy)]
struct Layout {
    reach: usize,
    /// The cells in a block, and one over that.
    block: usize,
    per_cell: u32,
    /// The cells in the blocks of zeros before each line.
    gap: usize,
    rows: Axis,
    cols: Axis,
}

/// Where the rows lie, or the columns.
#[derive(Clone, Copy)]
struct Axis {
    scores: Placement,
    maxima: Placement,
}

/// A cell's indices along its row or its column.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    /// The cell, and its block.
    cell: u32,
    block: u32,
    /// The blocks that hold the two ends of its reach.
    first_block: u32,
    last_block: u32,
}

impl<T: Score> Table for Blocks<T> {
    type Score = T;
    type Wider = Blocks<T::Wider>;
    type Place = [Span; 2];

    fn new(size: Size, reach: usize, monitor: &Monitor) -> Result<Self, Cancelled> {
        let block = (2 * reach).div_ceil(INNER_BLOCKS).max(LEAST_BLOCK);
        let gap = reach.next_multiple_of(block);
        let axis = |scores: usize, maxima: usize, length: usize| Axis {
            scores: Placement::new(scores, length),
            maxima: Placement::new(maxima, (length + gap).div_ceil(block)),
        };
        let rows = axis(0, 0, size.cols());
        let cols = axis(size.cells(), rows.maxima.index(size.rows(), 0), size.rows());
        Ok(Self {
            scores: filled(2 * size.cells(), T::ZERO, monitor)?,
            maxima: filled(cols.maxima.index(size.cols(), gap / block) + INNER_BLOCKS + 2, T::ZERO, monitor)?,
            layout: Layout { reach, block, per_cell: (1_u32 << FRACTION_BITS).div_ceil(block as u32), gap, rows, cols },
        })
    }

    #[inline(always)]
    fn place(&self, pos: Pos) -> [Span; 2] {
        let Layout { reach, per_cell, gap, rows, cols, .. } = self.layout;
        let span = |axis: Axis, line: usize, at: usize| {
            let block_of = |at: usize| axis.maxima.narrow_index(line, 0) + ((at as u32 * per_cell) >> FRACTION_BITS);
            Span {
                cell: axis.scores.narrow_index(line, at),
                block: block_of(gap + at),
                first_block: block_of(gap + at - reach),
                last_block: block_of(gap + at + reach),
            }
        };
        [span(rows, pos.row(), pos.col()), span(cols, pos.col(), pos.row())]
    }

    #[inline(always)]
    fn best_in_reach<S: Simd>(&self, simd: S, place: &[Span; 2]) -> T {
        let mut inner = T::Vector::<S>::splat(simd, T::ZERO);
        let mut ends = T::ZERO;
        for span in place {
            let between = ((span.last_block - span.first_block - 1) as usize) % INNER_BLOCKS;
            let maxima = window(&self.maxima, span.first_block, INNER_BLOCKS + 2);
            for lane in (0..INNER_BLOCKS / T::LANES).map(|index| index * T::LANES) {
                inner = inner.max(T::vector(simd, maxima, 1 + lane) & T::vector(simd, T::keeping(between), lane));
            }
            ends = ends.max(maxima[0].max(maxima[between + 1]));
        }
        let best = inner.reduce_max();
        if ends <= best { best } else { self.with_ends(simd, place, best) }
    }

    #[inline(always)]
    fn prefetch(&self, place: &[Span; 2]) {
        for span in place {
            prefetch_index(&self.scores, span.cell as usize);
            prefetch_index(&self.maxima, span.first_block as usize);
            prefetch_index(&self.maxima, span.last_block as usize);
        }
    }

    #[inline(always)]
    fn record(&mut self, place: &[Span; 2], score: T) {
        for span in place {
            self.scores[span.cell as usize] = score;
            let maximum = &mut self.maxima[span.block as usize];
            *maximum = score.max(*maximum);
        }
    }

    fn widened(self, monitor: &Monitor) -> Result<Self::Wider, Cancelled> {
        Ok(Blocks {
            scores: widened(self.scores, monitor)?,
            maxima: widened(self.maxima, monitor)?,
            layout: self.layout,
        })
    }

    fn into_scores(self, size: Size) -> Scores {
        Scores::new(self.scores, size, self.layout.rows.scores, Some(self.layout.cols.scores))
    }
}

impl<T: Score> Blocks<T> {
    /// The best in reach, given the `best` of the inner blocks.
    #[inline(always)]
    fn with_ends<S: Simd>(&self, simd: S, place: &[Span; 2], best: T) -> T {
        let Layout { reach, block, rows, cols, .. } = self.layout;
        // A stretch that is longer than the part in reach of a block does no harm, as all of it is in reach.
        let stretch = block.next_multiple_of(T::LANES);
        let mut found = T::Vector::<S>::splat(simd, best);
        for (span, axis) in place.iter().zip([rows, cols]) {
            let cell = span.cell as usize;
            let mut scan = |first: usize| {
                for part in self.scores[first..first + stretch].chunks_exact(T::LANES) {
                    found = found.max(T::vector(simd, part, 0));
                }
            };
            if self.maxima[span.first_block as usize] > best {
                scan(cell - reach);
            }
            if self.maxima[span.last_block as usize] > best {
                scan(axis.scores.end_of_line(cell).min(cell + reach + 1) - stretch);
            }
        }
        found.reduce_max()
    }
}
