//! The scores of a board whose jumps span a few vectors. They are kept by row and again by column,
//! so that both are read as vectors.

use fearless_simd::prelude::*;

use super::score_type::{MOST_LANES, Score};
use super::scores::{Placement, Scores, filled, prefetch_all, widened, window};
use super::sweep::Table;
use crate::puzzle::{Pos, Size};
use crate::solve::{Cancelled, Monitor};

/// All rows and then all columns, with a jump's length of zeros between them that spares the clipping.
/// A span is read as `WIDTH` scores, of which the last few are masked.
pub(super) struct Lines<T, const WIDTH: usize> {
    scores: Vec<T>,
    reach: u8,
    /// All bits set for each score of a span.
    mask: [T; WIDTH],
    /// They give the index at which a cell's span begins, a jump before the cell itself.
    rows: Placement,
    cols: Placement,
}

impl<T: Score, const WIDTH: usize> Table for Lines<T, WIDTH> {
    type Score = T;
    type Wider = Lines<T::Wider, WIDTH>;
    /// Where its span begins in its row, and in its column.
    type Place = [u32; 2];

    fn new(size: Size, reach: usize, monitor: &Monitor) -> Result<Self, Cancelled> {
        let rows = Placement::new(0, size.cols() + reach);
        let cols = Placement::new(rows.index(size.rows(), 0), size.rows() + reach);
        let scores = filled(cols.index(size.cols(), 0) + reach + WIDTH, T::ZERO, monitor)?;
        Ok(Self { scores, reach: reach as u8, mask: mask(reach), rows, cols })
    }

    #[inline(always)]
    fn place(&self, pos: Pos) -> [u32; 2] {
        [self.rows.narrow_index(pos.row(), pos.col()), self.cols.narrow_index(pos.col(), pos.row())]
    }

    #[inline(always)]
    fn best_in_reach<S: Simd>(&self, simd: S, place: &[u32; 2]) -> T {
        let (row, col) = (window(&self.scores, place[0], WIDTH), window(&self.scores, place[1], WIDTH));
        let mut best = T::Vector::<S>::splat(simd, T::ZERO);
        for first in (0..WIDTH / T::LANES).map(|index| index * T::LANES) {
            let both = T::vector(simd, row, first).max(T::vector(simd, col, first));
            // A span fills half of any width but the least, and that half needs no mask.
            let is_whole = WIDTH > MOST_LANES && first + T::LANES <= WIDTH / 2;
            let both = if is_whole { both } else { both & T::vector(simd, &self.mask, first) };
            best = if first == 0 { both } else { best.max(both) };
        }
        best.reduce_max()
    }

    #[inline(always)]
    fn prefetch(&self, place: &[u32; 2]) {
        for &first in place {
            prefetch_all(window(&self.scores, first, WIDTH));
        }
    }

    #[inline(always)]
    fn record(&mut self, &[row, col]: &[u32; 2], score: T) {
        let scores = &mut self.scores[self.reach.into()..];
        scores[row as usize] = score;
        scores[col as usize] = score;
    }

    fn widened(self, monitor: &Monitor) -> Result<Self::Wider, Cancelled> {
        Ok(Lines {
            scores: widened(self.scores, monitor)?,
            reach: self.reach,
            mask: mask(self.reach.into()),
            rows: self.rows,
            cols: self.cols,
        })
    }

    fn into_scores(self, size: Size) -> Scores {
        let cells = |spans: Placement| Placement::new(spans.index(0, self.reach.into()), spans.stride());
        let (rows, cols) = (cells(self.rows), cells(self.cols));
        Scores::new(self.scores, size, rows, Some(cols))
    }
}

fn mask<T: Score, const WIDTH: usize>(reach: usize) -> [T; WIDTH] {
    std::array::from_fn(|index| T::narrow(-i32::from(index <= 2 * reach)))
}
