//! The best score of a small board with short jumps, by Bellman and Ford's relaxation, a vector of cells at a time.
//!
//! Each cell holds the best score of a path that ends on it. That may rise many times, but no cell needs finding or
//! sorting. The board is cut into upright strips, one vector wide, and a pass relaxes only those rows of a strip that
//! are in reach of one that has risen.

use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::ranking::Ranking;
use super::score_type::Score;
use crate::puzzle::{Board, Grid, Pos};

/// The width of a strip of the widest scores.
const LEAST_STRIP: usize = <i64 as Score>::LANES;
/// The longest jump. It must not cross a whole strip.
const MOST_REACH: usize = LEAST_STRIP;
/// The room for a row. What the board leaves of it stays 0, so a jump off either side finds no score.
const ROW: usize = 48;
const MOST_SIDE: usize = ROW - MOST_REACH;
const MOST_STRIPS: usize = MOST_SIDE / LEAST_STRIP;
/// Each row of ranks is followed by its scores.
const STRIDE: usize = 2 * ROW;

/// The best score from `start`, unless relaxing does not suit the board or turns out slower than a sweep.
pub(super) fn score(board: &Board, ranking: Ranking, start: Pos) -> Option<u64> {
    let grid = board.grid();
    if grid.size().longer_side() > MOST_SIDE || grid.get(start).is_empty() {
        return None;
    }
    match ranking.reach {
        1 => dispatch!(Level::new(), simd => in_narrowest_type::<_, 1>(simd, grid, ranking, start)),
        2 => dispatch!(Level::new(), simd => in_narrowest_type::<_, 2>(simd, grid, ranking, start)),
        3 => dispatch!(Level::new(), simd => in_narrowest_type::<_, 3>(simd, grid, ranking, start)),
        MOST_REACH => dispatch!(Level::new(), simd => in_narrowest_type::<_, MOST_REACH>(simd, grid, ranking, start)),
        _ => None,
    }
}

#[simd]
fn in_narrowest_type<S: Simd, const REACH: usize>(simd: S, grid: &Grid, ranking: Ranking, start: Pos) -> Option<u64> {
    // No number is on a path twice, so at best it takes the largest, the one below that, and so on.
    let largest = i64::from(grid.largest().raw());
    let length = (largest + 1).min(grid.size().cells() as i64);
    let highest_score = length.max(length * (2 * largest + 1 - length) / 2);
    if highest_score < i16::MAX.into() {
        Relaxation::<S, i16, REACH>::new(simd, grid, ranking, start).relax_all(grid, start)
    } else if highest_score < i32::MAX.into() {
        Relaxation::<S, i32, REACH>::new(simd, grid, ranking, start).relax_all(grid, start)
    } else {
        Relaxation::<S, i64, REACH>::new(simd, grid, ranking, start).relax_all(grid, start)
    }
}

/// A board's ranks and its scores so far.
///
/// Ranks count up from the start's, and are 0 where no move leads. Scores are one too high, so that 0 can mean
/// that no path has come.
struct Relaxation<S: Simd, T: Score, const REACH: usize> {
    simd: S,
    /// A jump's length of empty rows lies above and below the board's.
    rows: Vec<T>,
    /// What the start gains, and what each rank adds to that.
    first_gain: T::Vector<S>,
    gain_per_rank: T::Vector<S>,
    best: T::Vector<S>,
}

impl<S: Simd, T: Score, const REACH: usize> Relaxation<S, T, REACH> {
    /// How far the top of a cross is from its centre.
    const ARM: usize = REACH * STRIDE;

    #[inline(always)]
    fn new(simd: S, grid: &Grid, ranking: Ranking, start: Pos) -> Self {
        let size = grid.size();
        let own = ranking.rank(grid.get(start));
        // Rows are too short to convert one by one, so all the ranks are first listed after the table's end.
        let length = size.rows() * STRIDE + 2 * Self::ARM;
        let mut rows = vec![T::ZERO; length + size.cells() + T::LANES];
        let (table, list) = rows.split_at_mut(length);
        grid.map_into(list, |cell| T::narrow(ranking.rank_at_least(own, cell) - own));
        for strip in 0..size.cols().div_ceil(T::LANES) {
            let left = strip * T::LANES;
            let on_board = T::vector(simd, T::keeping(T::LANES.min(size.cols() - left)), 0);
            for row in 0..size.rows() {
                let ranks = T::vector(simd, list, row * size.cols() + left) & on_board;
                ranks.store_slice(&mut table[Self::ARM + row * STRIDE + left..][..T::LANES]);
            }
        }

        let first_gain = T::narrow(ranking.gain(own));
        let first_score = first_gain + T::narrow(1);
        table[Self::ARM + start.row() * STRIDE + ROW + start.col()] = first_score;
        Self {
            simd,
            rows,
            first_gain: T::Vector::<S>::splat(simd, first_gain),
            gain_per_rank: T::Vector::<S>::splat(simd, T::narrow(ranking.gain(1) - ranking.gain(0))),
            best: T::Vector::<S>::splat(simd, first_score),
        }
    }

    /// Relaxes until no score rises, and returns the best. It gives up after about the time of a sweep.
    #[inline(always)]
    fn relax_all(mut self, grid: &Grid, start: Pos) -> Option<u64> {
        let size = grid.size();
        let strips = size.cols().div_ceil(T::LANES);
        let on_board: u64 = (1 << size.rows()) - 1;
        // For each strip, a bit for each row that rose in its last pass. The first and the last are off the board.
        let mut risen = [0_u64; MOST_STRIPS + 2];
        // A pass overwrites a strip's bits before it comes to the next, so the start's row begins as due in all.
        risen[1..=strips].fill(1 << start.row());
        let mut vectors_left = 2 * size.cells() + 128;
        loop {
            let mut any_risen = 0;
            for strip in 0..strips {
                let [left, own, right] = [risen[strip], risen[strip + 1], risen[strip + 2]];
                let mut due = left | own | right;
                for distance in 1..REACH + 1 {
                    due |= (own << distance | own >> distance) & on_board;
                }
                vectors_left = vectors_left.checked_sub(due.count_ones() as usize)?;
                let mut rising = 0;
                while due != 0 {
                    let row = due.trailing_zeros() as usize;
                    due &= due - 1;
                    rising |= u64::from(self.relax(row, strip)) << row;
                }
                risen[strip + 1] = rising;
                any_risen |= rising;
            }
            if any_risen == 0 {
                return Some(self.best.reduce_max().into() as u64 - 1);
            }
        }
    }

    /// Scores one row of a strip anew from the lower cells in reach, and returns whether any score rose.
    #[inline(always)]
    fn relax(&mut self, row: usize, strip: usize) -> bool {
        let (simd, centre) = (self.simd, Self::ARM);
        // One slice from the top of the cross to its bottom, so that one check of bounds serves all.
        let top = row * STRIDE + strip * T::LANES;
        let cross = &mut self.rows[top..top + 2 * centre + ROW + T::LANES];
        let zero = T::Vector::<S>::splat(simd, T::ZERO);
        let ranks = T::vector(simd, cross, centre);
        let mut before = zero;
        for distance in (1..REACH + 1).rev() {
            for from in [centre - distance, centre + distance, centre + distance * STRIDE, centre - distance * STRIDE] {
                let is_lower = T::vector(simd, cross, from).simd_lt(ranks);
                before = before.max(is_lower.select(T::vector(simd, cross, from + ROW), zero));
            }
        }
        let old = T::vector(simd, cross, centre + ROW);
        let new = before.simd_gt(zero).select(before + (self.first_gain + ranks * self.gain_per_rank), old);
        new.store_slice(&mut cross[centre + ROW..][..T::LANES]);
        self.best = self.best.max(new);
        new.simd_gt(old).any_true()
    }
}
