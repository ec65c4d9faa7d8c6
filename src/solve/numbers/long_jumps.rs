//! The scores of a board with long jumps. They are kept by row and again by column, so that both
//! are read as vectors.

use std::ops::Range;

use fearless_simd::prelude::*;
use prefetch_index::prefetch_index;

use super::scores::{LANES, Placement, Score, Scores, filled, widened};
use super::sweep::Table;
use crate::puzzle::{Pos, Size};
use crate::solve::{Cancelled, Monitor};

/// The shortest span that fills a vector on the top level, for one, two and three levels.
const SHORTEST_SPANS: [usize; 3] = [LANES, LANES * LANES + LANES - 1, LANES * LANES * LANES + LANES * LANES - 1];

/// How many levels suit a jump.
pub(super) fn levels(reach: usize) -> usize {
    SHORTEST_SPANS.iter().filter(|&&span| span <= 2 * reach + 1).count()
}

/// All rows and then all columns, end to end. Each level above the first holds the maxima of blocks of the
/// level below, so a span costs a vector at each of its ends on each level: logarithmic in the jump.
pub(super) struct Lines<T, const LEVELS: usize> {
    levels: [Vec<T>; LEVELS],
    layout: Layout,
}

#[derive(Clone, Copy)]
struct Layout {
    reach: usize,
    rows: Axis,
    cols: Axis,
}

/// Where the rows lie, or the columns.
#[derive(Clone, Copy)]
struct Axis {
    /// The zeros before and after each line. A span may run into them, so that it fills its vectors.
    gap: usize,
    stride: usize,
    /// Where the gap before the first line begins.
    first: usize,
    end: usize,
}

impl Axis {
    fn new(first: usize, lines: usize, length: usize, reach: usize, levels: usize) -> Self {
        let shortfall = SHORTEST_SPANS[levels - 1].saturating_sub(length.min(reach + 1));
        let gap = if levels == 1 { reach } else { shortfall.min(reach) };
        let stride = length + gap;
        Self { gap, stride, first, end: first + gap + lines * stride }
    }

    #[inline(always)]
    fn index(self, line: usize, at: usize) -> usize {
        self.first + self.gap + line * self.stride + at
    }

    /// The indices within `reach` of `at` on `line`, as far as the gaps go.
    #[inline(always)]
    fn span(self, line: usize, at: usize, reach: usize) -> Range<usize> {
        let start = self.first + line * self.stride;
        start + (at + self.gap).saturating_sub(reach)..start + self.gap + (at + reach + 1).min(self.stride)
    }
}

impl<T: Score, const LEVELS: usize> Table for Lines<T, LEVELS> {
    type Score = T;
    type Wide = Lines<f64, LEVELS>;

    fn new(size: Size, reach: usize, monitor: &Monitor) -> Result<Self, Cancelled> {
        let rows = Axis::new(0, size.rows(), size.cols(), reach, LEVELS);
        let cols = Axis::new(rows.end, size.cols(), size.rows(), reach, LEVELS);
        let mut levels = [const { Vec::new() }; LEVELS];
        let mut length = cols.end;
        for level in &mut levels {
            *level = filled(length, T::from(0), monitor)?;
            length = length.div_ceil(LANES);
        }
        Ok(Self { levels, layout: Layout { reach, rows, cols } })
    }

    #[inline(always)]
    fn best_in_reach<S: Simd>(&self, simd: S, pos: Pos) -> T {
        let Layout { reach, rows, cols } = self.layout;
        if LEVELS == 1 {
            // The gaps are as long as the jump, so no span is cut short.
            let span = |index: usize| &self.levels[0][index - reach..][..2 * reach + 1];
            let row = span(rows.index(pos.row(), pos.col()));
            let col = span(cols.index(pos.col(), pos.row()));
            return scan(simd, [row, col]).reduce_max();
        }
        let spans = [rows.span(pos.row(), pos.col(), reach), cols.span(pos.col(), pos.row(), reach)];
        let inner = self.whole_blocks(simd, &spans[0]).max(self.whole_blocks(simd, &spans[1]));
        let best = inner.reduce_max();
        // The first level is too large for the cache, so it is read only if a block at an end might hold more.
        let mut bound = best;
        for span in &spans {
            bound = bound.larger(self.levels[1][span.start / LANES].larger(self.levels[1][(span.end - 1) / LANES]));
        }
        if bound == best {
            return best;
        }
        let [row, col] = spans;
        inner.max(ends(simd, &self.levels[0][row])).max(ends(simd, &self.levels[0][col])).reduce_max()
    }

    #[inline(always)]
    fn prefetch(&self, pos: Pos) {
        let Layout { reach, rows, cols } = self.layout;
        let line = 64 / size_of::<T>();
        for index in [rows.index(pos.row(), pos.col()), cols.index(pos.col(), pos.row())] {
            if LEVELS == 1 {
                for step in 0..2 * reach / line + 1 {
                    prefetch_index(&self.levels[0], index - reach + step * line);
                }
                prefetch_index(&self.levels[0], index + reach);
            } else {
                prefetch_index(&self.levels[0], index);
                for index in [index.saturating_sub(reach), index, index + reach] {
                    prefetch_index(&self.levels[1], index / LANES);
                }
            }
        }
    }

    #[inline(always)]
    fn record(&mut self, pos: Pos, score: T) {
        let Layout { rows, cols, .. } = self.layout;
        for mut index in [rows.index(pos.row(), pos.col()), cols.index(pos.col(), pos.row())] {
            self.levels[0][index] = score;
            for level in &mut self.levels[1..] {
                index /= LANES;
                level[index] = score.larger(level[index]);
            }
        }
    }

    fn widened(self, monitor: &Monitor) -> Result<Self::Wide, Cancelled> {
        let mut levels = [const { Vec::new() }; LEVELS];
        for (wide, narrow) in levels.iter_mut().zip(self.levels) {
            *wide = widened(narrow, monitor)?;
        }
        Ok(Lines { levels, layout: self.layout })
    }

    fn into_scores(mut self, size: Size) -> Scores {
        let placement = |axis: Axis| Placement { origin: axis.index(0, 0), stride: axis.stride };
        let Layout { rows, cols, .. } = self.layout;
        Scores::new(std::mem::take(&mut self.levels[0]), size, placement(rows), Some(placement(cols)))
    }
}

impl<T: Score, const LEVELS: usize> Lines<T, LEVELS> {
    /// A vector whose largest lane is the best score in the blocks that lie wholly in `span`.
    #[inline(always)]
    fn whole_blocks<S: Simd>(&self, simd: S, span: &Range<usize>) -> T::Vector<S> {
        let blocks_in = |span: &Range<usize>| span.start.div_ceil(LANES)..span.end / LANES;
        let blocks = blocks_in(span);
        if LEVELS == 2 {
            return scan(simd, [&self.levels[1][blocks]]);
        }
        let top = scan(simd, [&self.levels[LEVELS - 1][blocks_in(&blocks)]]);
        top.max(ends(simd, &self.levels[1][blocks]))
    }
}

/// The larger of the first vector of `scores` and the last.
#[inline(always)]
fn ends<S: Simd, T: Score>(simd: S, scores: &[T]) -> T::Vector<S> {
    vector(simd, scores, 0).max(vector(simd, scores, scores.len() - LANES))
}

/// A vector whose largest lane is the largest of `spans`, which are of one length. Its last two
/// vectors overlap, which does no harm to a maximum.
#[inline(always)]
fn scan<S: Simd, T: Score, const N: usize>(simd: S, spans: [&[T]; N]) -> T::Vector<S> {
    let length = spans[0].len();
    let mut best = vector(simd, spans[0], length - LANES);
    for span in &spans[1..] {
        best = best.max(vector(simd, span, length - LANES));
    }
    // With a fixed bound the compiler writes this loop out, and leaves one test for each vector.
    for first in (0..LANES).map(|index| index * LANES) {
        if first + LANES > length {
            break;
        }
        for span in spans {
            best = best.max(vector(simd, span, first));
        }
    }
    best
}

#[inline(always)]
fn vector<S: Simd, T: Score>(simd: S, scores: &[T], first: usize) -> T::Vector<S> {
    T::Vector::<S>::from_slice(simd, &scores[first..first + LANES])
}
