//! The scores of a board whose jumps are too short to fill a vector.

use fearless_simd::Simd;
use prefetch_index::prefetch_index;

use super::scores::{Placement, Score, Scores, filled, widened};
use super::sweep::Table;
use crate::puzzle::{Pos, Size};
use crate::solve::{Cancelled, Monitor};

/// The longest jump that counts as short.
pub(super) const MOST_REACH: usize = 3;

/// Scores in reading order, inside a margin of zeros that spares the clipping.
pub(super) struct Padded<T, const REACH: usize> {
    scores: Vec<T>,
    stride: usize,
}

impl<T, const REACH: usize> Padded<T, REACH> {
    #[inline(always)]
    fn index(&self, pos: Pos) -> usize {
        (pos.row() + REACH) * self.stride + pos.col()
    }
}

impl<T: Score, const REACH: usize> Table for Padded<T, REACH> {
    type Score = T;
    type Wide = Padded<f64, REACH>;

    fn new(size: Size, _: usize, monitor: &Monitor) -> Result<Self, Cancelled> {
        let stride = size.cols() + REACH;
        Ok(Self { scores: filled((size.rows() + 2 * REACH) * stride, T::from(0), monitor)?, stride })
    }

    #[inline(always)]
    fn best_in_reach<S: Simd>(&self, _: S, pos: Pos) -> T {
        // One slice from the top of the cross to its bottom, so that one check of bounds serves all.
        let arm = REACH * self.stride;
        let cross = &self.scores[self.index(pos) - arm..][..=2 * arm];
        let mut best = T::from(0);
        for distance in (1..REACH + 1).rev() {
            let along_column = cross[arm - distance * self.stride].larger(cross[arm + distance * self.stride]);
            let along_row = cross[arm - distance].larger(cross[arm + distance]);
            best = if distance == REACH { along_column } else { best.larger(along_column) }.larger(along_row);
        }
        best
    }

    #[inline(always)]
    fn prefetch(&self, pos: Pos) {
        let top = self.index(pos) - REACH * self.stride;
        for row in 0..2 * REACH + 1 {
            prefetch_index(&self.scores, top + row * self.stride);
        }
    }

    #[inline(always)]
    fn record(&mut self, pos: Pos, score: T) {
        let at = self.index(pos);
        self.scores[at] = score;
    }

    fn widened(self, monitor: &Monitor) -> Result<Self::Wide, Cancelled> {
        Ok(Padded { scores: widened(self.scores, monitor)?, stride: self.stride })
    }

    fn into_scores(self, size: Size) -> Scores {
        let rows = Placement { origin: self.index(Pos::ORIGIN), stride: self.stride };
        Scores::new(self.scores, size, rows, None)
    }
}
