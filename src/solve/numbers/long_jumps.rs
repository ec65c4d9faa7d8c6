//! The scores of a board with long jumps, under the maxima of blocks of each row and column.
//!
//! Blocks grow with the jump, so that it always spans about as many. Those at its two ends are only
//! partly in reach. Their cells are read in the few cases where one of them holds the best score.

use fearless_simd::prelude::*;
use prefetch_index::prefetch_index;

use super::score_type::Score;
use super::scores::{Placement, Scores, filled, prefetch_all, widened, window};
use super::sweep::Table;
use crate::puzzle::{Pos, Size};
use crate::solve::{Cancelled, Monitor};

const LEAST_BLOCK: usize = 4;
/// While the scores fit the last cache, working out which ends will be read takes longer than waiting for them.
const LAST_CACHE_BYTES: usize = 24 << 20;
/// The processor foresees the reading of a longer block by itself.
const LONG_BLOCK: usize = 100;
/// Vectors cannot divide, so a place is multiplied by a fraction with this many bits. That is exact up to
/// three sides of the largest board.
const FRACTION_BITS: u32 = 21;

/// Fewer than `INNER_BLOCKS` lie between the two at the ends of a span. They must fill whole vectors.
pub(super) struct Blocks<T, const INNER_BLOCKS: usize> {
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

impl<T: Score, const INNER_BLOCKS: usize> Table for Blocks<T, INNER_BLOCKS> {
    type Score = T;
    type Wider = Blocks<T::Wider, INNER_BLOCKS>;
    type Place = [Span; 2];

    fn new(size: Size, reach: usize, monitor: &Monitor) -> Result<Self, Cancelled> {
        const { assert!(INNER_BLOCKS.is_multiple_of(T::LANES)) };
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
        let (best, ends) = self.inner_and_ends(simd, place);
        if ends <= best {
            return best;
        }
        let mut found = T::Vector::<S>::splat(simd, best);
        self.for_each_end_above(
            best,
            place,
            #[inline(always)]
            |scores| {
                for part in scores.chunks_exact(T::LANES) {
                    found = found.max(T::vector(simd, part, 0));
                }
            },
        );
        found.reduce_max()
    }

    #[inline(always)]
    fn prefetch_further<S: Simd>(&self, simd: S, place: &[Span; 2]) {
        if size_of_val(self.scores.as_slice()) <= LAST_CACHE_BYTES || self.layout.block > LONG_BLOCK {
            return;
        }
        let (best, ends) = self.inner_and_ends(simd, place);
        if ends > best {
            self.for_each_end_above(
                best,
                place,
                #[inline(always)]
                |scores| prefetch_all(scores),
            );
        }
    }

    #[inline(always)]
    fn prefetch(&self, place: &[Span; 2]) {
        for span in place {
            prefetch_index(&self.scores, span.cell as usize);
            prefetch_all(window(&self.maxima, span.first_block, INNER_BLOCKS + 2));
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

impl<T: Score, const INNER_BLOCKS: usize> Blocks<T, INNER_BLOCKS> {
    /// The best of the blocks that are wholly in reach, and of those at the ends.
    #[inline(always)]
    fn inner_and_ends<S: Simd>(&self, simd: S, place: &[Span; 2]) -> (T, T) {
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
        (inner.reduce_max(), ends)
    }

    /// Hands `visit` the scores in reach of each block at an end that has one above `best`.
    #[inline(always)]
    fn for_each_end_above(&self, best: T, place: &[Span; 2], mut visit: impl FnMut(&[T])) {
        let Layout { reach, block, rows, cols, .. } = self.layout;
        // A stretch that is longer than the part in reach of a block does no harm, as all of it is in reach.
        let stretch = block.next_multiple_of(T::LANES);
        for (span, axis) in place.iter().zip([rows, cols]) {
            let cell = span.cell as usize;
            if self.maxima[span.first_block as usize] > best {
                visit(&self.scores[cell - reach..][..stretch]);
            }
            if self.maxima[span.last_block as usize] > best {
                let end = axis.scores.end_of_line(cell).min(cell + reach + 1);
                visit(&self.scores[end - stretch..end]);
            }
        }
    }
}
