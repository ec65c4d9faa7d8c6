//! Tables that give the largest score within a jump of a cell.

use fearless_simd::{i64x8, prelude::*};

use super::scores::Scores;
use crate::puzzle::{Pos, Size};

pub(super) trait Window {
    fn best_in_reach<S: Simd>(&self, simd: S, pos: Pos) -> i64;
    fn record(&mut self, pos: Pos, score: i64);
    fn into_scores(self) -> Scores;
}

/// For short jumps: one table with a margin of zeros, so that no read needs clipping.
pub(super) struct Near<const REACH: usize>(Scores);

impl<const REACH: usize> Near<REACH> {
    pub(super) fn new(size: Size) -> Self {
        let stride = size.cols() + REACH;
        Self(Scores { table: vec![0; (size.rows() + 2 * REACH) * stride], stride, origin: REACH * stride })
    }
}

impl<const REACH: usize> Window for Near<REACH> {
    #[inline(always)]
    fn best_in_reach<S: Simd>(&self, _: S, pos: Pos) -> i64 {
        let (table, at) = (&self.0.table, self.0.index(pos));
        let mut best = 0;
        for distance in 1..=REACH {
            let rows = distance * self.0.stride;
            best = best.max(table[at + rows].max(table[at - rows])).max(table[at + distance].max(table[at - distance]));
        }
        best
    }

    #[inline(always)]
    fn record(&mut self, pos: Pos, score: i64) {
        let at = self.0.index(pos);
        self.0.table[at] = score;
    }

    fn into_scores(self) -> Scores {
        self.0
    }
}

/// For long jumps: the scores by row and again by column, so that both scan as vectors.
pub(super) struct Far<const LEVELS: usize> {
    rows: Lines<LEVELS>,
    cols: Lines<LEVELS>,
}

impl<const LEVELS: usize> Far<LEVELS> {
    /// Whether the top level is short enough that another would not pay for itself.
    pub(super) fn suits(size: Size, reach: usize) -> bool {
        Lines::<LEVELS>::top_blocks(size.longer_side(), reach) <= 5
    }

    pub(super) fn new(size: Size, reach: usize) -> Self {
        Self { rows: Lines::new(size.rows(), size.cols(), reach), cols: Lines::new(size.cols(), size.rows(), reach) }
    }
}

impl<const LEVELS: usize> Window for Far<LEVELS> {
    #[inline(always)]
    fn best_in_reach<S: Simd>(&self, simd: S, pos: Pos) -> i64 {
        let across = self.rows.maxima(simd, pos.row(), pos.col());
        across.max(self.cols.maxima(simd, pos.col(), pos.row())).reduce_max()
    }

    #[inline(always)]
    fn record(&mut self, pos: Pos, score: i64) {
        self.rows.record(pos.row(), pos.col(), score);
        self.cols.record(pos.col(), pos.row(), score);
    }

    fn into_scores(mut self) -> Scores {
        Scores { table: std::mem::take(&mut self.rows.levels[0]), stride: self.rows.strides[0], origin: 0 }
    }
}

const BLOCK: usize = 8;

/// Parallel lines of scores. Each level above the first holds the maxima of blocks of the level
/// below, so a range costs its two ragged ends on each level: logarithmic in the jump.
struct Lines<const LEVELS: usize> {
    levels: [Vec<i64>; LEVELS],
    strides: [usize; LEVELS],
    length: usize,
    reach: usize,
    top_blocks: usize,
}

impl<const LEVELS: usize> Lines<LEVELS> {
    fn top_blocks(length: usize, reach: usize) -> usize {
        (length.min(2 * reach + 1) / BLOCK.pow(LEVELS as u32 - 1)).div_ceil(BLOCK)
    }

    fn new(lines: usize, length: usize, reach: usize) -> Self {
        let top_blocks = Self::top_blocks(length, reach);
        let strides = std::array::from_fn(|level| length.div_ceil(BLOCK.pow(level as u32 + 1)) * BLOCK);
        // Reads run past a line's end and are masked, so the last line needs room after it.
        let levels = strides.map(|stride| vec![0; lines * stride + (top_blocks + 2) * BLOCK]);
        Self { levels, strides, length, reach, top_blocks }
    }

    /// A vector whose largest lane is the best within reach of `at` on `line`. The number of reads
    /// is the same for every cell, so no branch is mispredicted and cache misses overlap.
    #[inline(always)]
    fn maxima<S: Simd>(&self, simd: S, line: usize, at: usize) -> i64x8<S> {
        let (mut from, mut to) = (at.saturating_sub(self.reach), (at + self.reach + 1).min(self.length));
        let mut best = i64x8::splat(simd, 0);
        for level in 0..LEVELS {
            let scores = &self.levels[level][line * self.strides[level]..];
            if level + 1 < LEVELS {
                best = raise(best, scores, from / BLOCK * BLOCK, from, to);
                best = raise(best, scores, to / BLOCK * BLOCK, from, to);
                (from, to) = (from / BLOCK + 1, to / BLOCK);
            } else {
                for block in 0..self.top_blocks {
                    best = raise(best, scores, from + block * BLOCK, from, to);
                }
            }
        }
        best
    }

    #[inline(always)]
    fn record(&mut self, line: usize, at: usize, score: i64) {
        self.levels[0][line * self.strides[0] + at] = score;
        for level in 1..LEVELS {
            let slot = &mut self.levels[level][line * self.strides[level] + at / BLOCK.pow(level as u32)];
            *slot = score.max(*slot);
        }
    }
}

/// Raises `best` by the block of `scores` at `first`, leaving out what lies outside `from..to`.
#[inline(always)]
fn raise<S: Simd>(best: i64x8<S>, scores: &[i64], first: usize, from: usize, to: usize) -> i64x8<S> {
    let places = i64x8::from_fn(best.simd, |lane| lane as i64) + first as i64;
    let inside = places.simd_ge(from as i64) & places.simd_lt(to as i64);
    inside.select(best.max(i64x8::from_slice(best.simd, &scores[first..first + BLOCK])), best)
}
