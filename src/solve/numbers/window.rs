//! Tables that give the largest score within a jump of a cell.

use fearless_simd::prelude::*;

use super::scores::{Score, Scores};
use crate::puzzle::{Pos, Size};

pub(super) trait Window<T: Score> {
    fn best_in_reach<S: Simd>(&self, simd: S, pos: Pos) -> T;
    /// Reads enough of what settling `pos` will read to bring that into the cache.
    fn touch(&self, pos: Pos) -> T;
    fn record(&mut self, pos: Pos, score: T);
    fn into_scores(self) -> Scores;
}

/// For short jumps: one table with a margin of zeros, so that no read needs clipping.
pub(super) struct Near<T, const REACH: usize> {
    table: Vec<T>,
    stride: usize,
}

impl<T: Score, const REACH: usize> Near<T, REACH> {
    pub(super) fn new(size: Size) -> Self {
        let stride = size.cols() + REACH;
        Self { table: vec![T::from(0); (size.rows() + 2 * REACH) * stride], stride }
    }

    #[inline(always)]
    fn index(&self, pos: Pos) -> usize {
        (pos.row() + REACH) * self.stride + pos.col()
    }
}

impl<T: Score, const REACH: usize> Window<T> for Near<T, REACH> {
    #[inline(always)]
    fn best_in_reach<S: Simd>(&self, _: S, pos: Pos) -> T {
        let (table, at) = (&self.table, self.index(pos));
        let ring = |far: usize| {
            let rows = far * self.stride;
            table[at + rows].max(table[at - rows]).max(table[at + far].max(table[at - far]))
        };
        (2..REACH + 1).fold(ring(1), |best, far| best.max(ring(far)))
    }

    #[inline(always)]
    fn touch(&self, pos: Pos) -> T {
        let top = self.index(pos) - REACH * self.stride;
        (0..2 * REACH + 1).fold(T::from(0), |any, row| any.max(self.table[top + row * self.stride]))
    }

    #[inline(always)]
    fn record(&mut self, pos: Pos, score: T) {
        let at = self.index(pos);
        self.table[at] = score;
    }

    fn into_scores(self) -> Scores {
        Scores::new(self.table, self.stride, REACH * self.stride)
    }
}

/// For long jumps: the scores by row and again by column, so that both scan as vectors.
pub(super) struct Far<T, const LEVELS: usize> {
    rows: Lines<T, LEVELS>,
    cols: Lines<T, LEVELS>,
}

impl<T: Score, const LEVELS: usize> Far<T, LEVELS> {
    /// Whether the top level is short enough that another would not pay for itself.
    pub(super) fn suits(size: Size, reach: usize) -> bool {
        Lines::<T, LEVELS>::top_blocks(size.longer_side(), reach) <= 5
    }

    pub(super) fn new(size: Size, reach: usize) -> Self {
        Self { rows: Lines::new(size.rows(), size.cols(), reach), cols: Lines::new(size.cols(), size.rows(), reach) }
    }
}

impl<T: Score, const LEVELS: usize> Window<T> for Far<T, LEVELS> {
    #[inline(always)]
    fn best_in_reach<S: Simd>(&self, simd: S, pos: Pos) -> T {
        let across = self.rows.maxima(simd, pos.row(), pos.col());
        across.max(self.cols.maxima(simd, pos.col(), pos.row())).reduce_max()
    }

    #[inline(always)]
    fn touch(&self, pos: Pos) -> T {
        self.rows.touch(pos.row(), pos.col()).max(self.cols.touch(pos.col(), pos.row()))
    }

    #[inline(always)]
    fn record(&mut self, pos: Pos, score: T) {
        self.rows.record(pos.row(), pos.col(), score);
        self.cols.record(pos.col(), pos.row(), score);
    }

    fn into_scores(mut self) -> Scores {
        Scores::new(std::mem::take(&mut self.rows.levels[0]), self.rows.strides[0], 0)
    }
}

/// Parallel lines of scores. Each level above the first holds the maxima of blocks of the level
/// below, so a range costs its two ragged ends on each level: logarithmic in the jump.
struct Lines<T, const LEVELS: usize> {
    levels: [Vec<T>; LEVELS],
    strides: [usize; LEVELS],
    length: usize,
    reach: usize,
    top_blocks: usize,
}

impl<T: Score, const LEVELS: usize> Lines<T, LEVELS> {
    /// The scores in one cache line, which are one vector.
    const BLOCK: usize = 64 / size_of::<T>();

    fn top_blocks(length: usize, reach: usize) -> usize {
        (length.min(2 * reach + 1) / Self::BLOCK.pow(LEVELS as u32 - 1)).div_ceil(Self::BLOCK)
    }

    fn new(lines: usize, length: usize, reach: usize) -> Self {
        let top_blocks = Self::top_blocks(length, reach);
        let strides =
            std::array::from_fn(|level| length.div_ceil(Self::BLOCK.pow(level as u32)).next_multiple_of(Self::BLOCK));
        // Reads run past a line's end and are masked, so the last line needs room after it.
        let levels = strides.map(|stride| vec![T::from(0); lines * stride + (top_blocks + 2) * Self::BLOCK]);
        Self { levels, strides, length, reach, top_blocks }
    }

    /// The first place within reach of `at`, and the one past the last.
    #[inline(always)]
    fn span(&self, at: usize) -> (usize, usize) {
        (at.saturating_sub(self.reach), (at + self.reach + 1).min(self.length))
    }

    /// A vector whose largest lane is the best within reach of `at` on `line`. The number of reads
    /// is the same for every cell, so no branch is mispredicted.
    #[inline(always)]
    fn maxima<S: Simd>(&self, simd: S, line: usize, at: usize) -> T::Vector<S> {
        let lanes = T::Vector::from_fn(simd, |lane| T::from(lane as i32));
        let (mut from, mut to) = self.span(at);
        let mut best = splat::<T, S>(simd, 0);
        for level in 0..LEVELS - 1 {
            for first in [from, to].map(|end| end / Self::BLOCK * Self::BLOCK) {
                let block = &self.levels[level][line * self.strides[level] + first..][..Self::BLOCK];
                let places = lanes + splat::<T, S>(simd, first);
                let inside = places.simd_ge(splat::<T, S>(simd, from)) & places.simd_lt(splat::<T, S>(simd, to));
                best = inside.select(best.max(T::Vector::from_slice(simd, block)), best);
            }
            (from, to) = (from / Self::BLOCK + 1, to / Self::BLOCK);
        }
        let top = &self.levels[LEVELS - 1][line * self.strides[LEVELS - 1] + from..][..self.top_blocks * Self::BLOCK];
        let (mut places, end) = (lanes, splat::<T, S>(simd, to.saturating_sub(from)));
        for block in top.chunks_exact(Self::BLOCK) {
            best = places.simd_lt(end).select(best.max(T::Vector::from_slice(simd, block)), best);
            places += splat::<T, S>(simd, Self::BLOCK);
        }
        best
    }

    #[inline(always)]
    fn touch(&self, line: usize, at: usize) -> T {
        let ((from, to), scores) = (self.span(at), &self.levels[0][line * self.strides[0]..]);
        scores[from].max(scores[at]).max(scores[to])
    }

    #[inline(always)]
    fn record(&mut self, line: usize, at: usize, score: T) {
        self.levels[0][line * self.strides[0] + at] = score;
        for level in 1..LEVELS {
            let slot = &mut self.levels[level][line * self.strides[level] + at / Self::BLOCK.pow(level as u32)];
            *slot = score.max(*slot);
        }
    }
}

#[inline(always)]
fn splat<T: Score, S: Simd>(simd: S, place: usize) -> T::Vector<S> {
    T::Vector::splat(simd, T::from(place as i32))
}
