//! Long jumps: a sweep from the highest rank down.
//!
//! The scores are kept by row and again by column, so that both scan as vectors. Cells not yet
//! settled score 0, so the best move is the plain maximum within reach.

use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::radix_sort::Entry;
use super::ranking::Ranking;
use super::scores::{CACHED_CELLS, Score, Scores, Sweep, filled};
use crate::puzzle::{Pos, Size};
use crate::solve::{Cancelled, Monitor};

/// On a board too large for the cache, each cell costs a few cache misses. The memory of this many
/// cells is read ahead in a loop of its own, so that their misses overlap.
const FETCH_AHEAD: usize = 64;
/// With more blocks than this on the top level, another level pays for itself.
const MOST_TOP_BLOCKS: usize = 5;

pub(super) fn sweep<T: Score>(size: Size, ranking: Ranking, cells: &[Entry], monitor: &Monitor) -> Sweep {
    let reach = ranking.reach;
    if Lines::<T, 1>::top_blocks(size.longer_side(), reach) <= MOST_TOP_BLOCKS {
        dispatch!(Level::new(), simd => settle::<_, T, 1>(simd, size, ranking, cells, monitor))
    } else if Lines::<T, 2>::top_blocks(size.longer_side(), reach) <= MOST_TOP_BLOCKS {
        dispatch!(Level::new(), simd => settle::<_, T, 2>(simd, size, ranking, cells, monitor))
    } else {
        dispatch!(Level::new(), simd => settle::<_, T, 3>(simd, size, ranking, cells, monitor))
    }
}

#[simd]
fn settle<S: Simd, T: Score, const LEVELS: usize>(
    simd: S,
    size: Size,
    ranking: Ranking,
    cells: &[Entry],
    monitor: &Monitor,
) -> Sweep {
    let mut rows = Lines::<T, LEVELS>::new(size.rows(), size.cols(), ranking.reach, monitor)?;
    let mut cols = Lines::<T, LEVELS>::new(size.cols(), size.rows(), ranking.reach, monitor)?;
    let mut scores = Vec::new();
    let mut settled = 0;
    // A small board is in the cache already, and is settled too soon to report progress.
    let is_large = cells.len() > CACHED_CELLS;
    let mut fetched = 0;
    for equals in cells.chunk_by(|a, b| a.rank == b.rank) {
        if is_large && settled >= fetched {
            monitor.report(settled, cells.len())?;
            fetched = cells.len().min(settled + FETCH_AHEAD);
            for Entry { pos, .. } in &cells[settled..fetched] {
                std::hint::black_box(rows.touch(pos.row(), pos.col()).max(cols.touch(pos.col(), pos.row())));
            }
        }
        settled += equals.len();
        let gain = T::from(ranking.gain(equals[0].rank));
        if let [only] = equals {
            let Some(score) = gain.plus(best_in_reach(simd, &rows, &cols, only.pos)) else { return Ok(None) };
            record(&mut rows, &mut cols, only.pos, score);
            continue;
        }
        // Equal cells must not see each other, so none is recorded until all are scored.
        if scores.len() < equals.len() {
            scores.resize(equals.len(), gain);
        }
        for (equals, scores) in equals.chunks(CACHED_CELLS).zip(scores.chunks_mut(CACHED_CELLS)) {
            monitor.check()?;
            for (entry, score) in equals.iter().zip(scores) {
                let Some(sum) = gain.plus(best_in_reach(simd, &rows, &cols, entry.pos)) else { return Ok(None) };
                *score = sum;
            }
        }
        for (entry, &score) in equals.iter().zip(&scores) {
            record(&mut rows, &mut cols, entry.pos, score);
        }
    }
    Ok(Some(Scores::new(std::mem::take(&mut rows.levels[0]), rows.strides[0], 0)))
}

#[inline(always)]
fn best_in_reach<S: Simd, T: Score, const LEVELS: usize>(
    simd: S,
    rows: &Lines<T, LEVELS>,
    cols: &Lines<T, LEVELS>,
    pos: Pos,
) -> T {
    rows.maxima(simd, pos.row(), pos.col()).max(cols.maxima(simd, pos.col(), pos.row())).reduce_max()
}

#[inline(always)]
fn record<T: Score, const LEVELS: usize>(rows: &mut Lines<T, LEVELS>, cols: &mut Lines<T, LEVELS>, pos: Pos, score: T) {
    rows.record(pos.row(), pos.col(), score);
    cols.record(pos.col(), pos.row(), score);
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

    fn new(lines: usize, length: usize, reach: usize, monitor: &Monitor) -> Result<Self, Cancelled> {
        let top_blocks = Self::top_blocks(length, reach);
        let strides: [usize; LEVELS] =
            std::array::from_fn(|level| length.div_ceil(Self::BLOCK.pow(level as u32)).next_multiple_of(Self::BLOCK));
        // Reads run past a line's end and are masked, so the last line needs room after it.
        let mut levels = [const { Vec::new() }; LEVELS];
        for (level, stride) in levels.iter_mut().zip(strides) {
            *level = filled(lines * stride + (top_blocks + 2) * Self::BLOCK, T::from(0), monitor)?;
        }
        Ok(Self { levels, strides, length, reach, top_blocks })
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
            from = from / Self::BLOCK + 1;
            to /= Self::BLOCK;
        }
        let top = &self.levels[LEVELS - 1][line * self.strides[LEVELS - 1] + from..][..self.top_blocks * Self::BLOCK];
        let mut places = lanes;
        let end = splat::<T, S>(simd, to.saturating_sub(from));
        for block in top.chunks_exact(Self::BLOCK) {
            best = places.simd_lt(end).select(best.max(T::Vector::from_slice(simd, block)), best);
            places += splat::<T, S>(simd, Self::BLOCK);
        }
        best
    }

    /// Reads enough of what [`Self::maxima`] will read to bring that into the cache.
    #[inline(always)]
    fn touch(&self, line: usize, at: usize) -> T {
        let (from, to) = self.span(at);
        let mut any = T::from(0);
        // The top level is small enough to stay in the cache, unless it is the only one.
        for level in 0..(LEVELS - 1).max(1) {
            let scores = &self.levels[level][line * self.strides[level]..];
            any = [from, at, to].iter().fold(any, |any, place| any.max(scores[place / Self::BLOCK.pow(level as u32)]));
        }
        any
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
