//! The scores of a board whose jumps are too short to fill a vector.

use fearless_simd::Simd;
use prefetch_index::prefetch_index;

use super::score_type::Score;
use super::scores::{Placement, Scores, filled, widened, window};
use super::sweep::Table;
use crate::puzzle::{Pos, Size};
use crate::solve::{Cancelled, Monitor};

/// Scores in reading order, inside a margin of zeros that spares the clipping.
pub(super) struct Padded<T, const REACH: usize> {
    scores: Vec<T>,
    /// It gives the index of the top of a cell's cross, a jump above the cell itself.
    tops: Placement,
}

impl<T, const REACH: usize> Padded<T, REACH> {
    /// How far the top of a cross is from its centre.
    #[inline(always)]
    fn arm(&self) -> usize {
        REACH * self.tops.stride()
    }
}

impl<T: Score, const REACH: usize> Table for Padded<T, REACH> {
    type Score = T;
    type Wider = Padded<T::Wider, REACH>;
    /// The top of its cross.
    type Place = u32;

    fn new(size: Size, _: usize, monitor: &Monitor) -> Result<Self, Cancelled> {
        let tops = Placement::new(0, size.cols() + REACH);
        Ok(Self { scores: filled(tops.index(size.rows() + 2 * REACH, 0), T::ZERO, monitor)?, tops })
    }

    #[inline(always)]
    fn place(&self, pos: Pos) -> u32 {
        self.tops.narrow_index(pos.row(), pos.col())
    }

    #[inline(always)]
    fn best_in_reach<S: Simd>(&self, _: S, &top: &u32) -> T {
        // One slice from the top of the cross to its bottom, so that one check of bounds serves all.
        let (arm, stride) = (self.arm(), self.tops.stride());
        let cross = window(&self.scores, top, 2 * arm + 1);
        let mut best = T::ZERO;
        for distance in (1..REACH + 1).rev() {
            let along_column = cross[arm - distance * stride].max(cross[arm + distance * stride]);
            let along_row = cross[arm - distance].max(cross[arm + distance]);
            best = if distance == REACH { along_column } else { best.max(along_column) }.max(along_row);
        }
        best
    }

    #[inline(always)]
    fn prefetch(&self, &top: &u32) {
        for row in 0..2 * REACH + 1 {
            prefetch_index(&self.scores, top as usize + row * self.tops.stride());
        }
    }

    #[inline(always)]
    fn record(&mut self, &top: &u32, score: T) {
        let at = top as usize + self.arm();
        self.scores[at] = score;
    }

    fn widened(self, monitor: &Monitor) -> Result<Self::Wider, Cancelled> {
        Ok(Padded { scores: widened(self.scores, monitor)?, tops: self.tops })
    }

    fn into_scores(self, size: Size) -> Scores {
        let rows = Placement::new(self.arm(), self.tops.stride());
        Scores::new(self.scores, size, rows, None)
    }
}
