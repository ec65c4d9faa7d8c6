//! Settles cells from the highest rank down.
//!
//! Cells not yet settled score 0, so the best move is the plain maximum within reach, and no rank
//! needs comparing.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::long_jumps::{self, Lines};
use super::radix_sort::Entry;
use super::ranking::Ranking;
use super::scores::{CACHED_CELLS, Score, Scores};
use super::short_jumps::Padded;
use crate::puzzle::{Pos, Size};
use crate::solve::{Cancelled, Monitor};

/// How many cells are settled between two reports of progress.
const STRETCH: usize = 1 << 13;
/// How many cells before its turn a cell's memory is asked for.
const PREFETCH_AHEAD: usize = 8;
/// Where cells gain more than this, a few moves overflow a narrow score, so the sweep begins wide.
const MOST_NARROW_GAIN: i32 = i32::MAX / 16;

/// The scores so far, laid out so that the best within reach of a cell is quick to find.
pub(super) trait Table: Sized {
    type Score: Score;
    /// The same table with scores that cannot overflow.
    type Wide: Table;

    fn new(size: Size, reach: usize, monitor: &Monitor) -> Result<Self, Cancelled>;
    fn best_in_reach<S: Simd>(&self, simd: S, pos: Pos) -> Self::Score;
    /// Asks the processor for the memory that settling `pos` will use.
    fn prefetch(&self, pos: Pos);
    fn record(&mut self, pos: Pos, score: Self::Score);
    fn widened(self, monitor: &Monitor) -> Result<Self::Wide, Cancelled>;
    fn into_scores(self, size: Size) -> Scores;
}

/// Settles `cells`, which are sorted by falling rank and include all that they can move to.
pub(super) fn sweep(size: Size, ranking: Ranking, cells: &[Entry], monitor: &Monitor) -> Result<Scores, Cancelled> {
    let with_table = match (ranking.reach, long_jumps::levels(ranking.reach)) {
        (1, _) => sweep_with::<Padded<i32, 1>>,
        (2, _) => sweep_with::<Padded<i32, 2>>,
        (3, _) => sweep_with::<Padded<i32, 3>>,
        (_, 1) => sweep_with::<Lines<i32, 1>>,
        (_, 2) => sweep_with::<Lines<i32, 2>>,
        (_, _) => sweep_with::<Lines<i32, 3>>,
    };
    with_table(size, ranking, cells, monitor)
}

fn sweep_with<T: Table>(size: Size, ranking: Ranking, cells: &[Entry], monitor: &Monitor) -> Result<Scores, Cancelled> {
    let first_gain = cells.first().map_or(0, |entry| ranking.gain(entry.rank));
    let (mut wide, rest) = if first_gain > MOST_NARROW_GAIN {
        (T::Wide::new(size, ranking.reach, monitor)?, cells)
    } else {
        let mut narrow = T::new(size, ranking.reach, monitor)?;
        let settled = settle(&mut narrow, ranking, cells, monitor)?;
        if settled == cells.len() {
            return Ok(narrow.into_scores(size));
        }
        (narrow.widened(monitor)?, &cells[settled..])
    };
    settle(&mut wide, ranking, rest, monitor)?;
    Ok(wide.into_scores(size))
}

/// Settles `cells` until a score overflows, and returns how many that were.
fn settle<T: Table>(table: &mut T, ranking: Ranking, cells: &[Entry], monitor: &Monitor) -> Result<usize, Cancelled> {
    if cells.len() > CACHED_CELLS {
        dispatch!(Level::new(), simd => settle_each::<_, T, true>(simd, table, ranking, cells, monitor))
    } else {
        dispatch!(Level::new(), simd => settle_each::<_, T, false>(simd, table, ranking, cells, monitor))
    }
}

/// A small board is in the cache already, and is settled too soon to report progress.
#[simd]
fn settle_each<S: Simd, T: Table, const IS_LARGE: bool>(
    simd: S,
    table: &mut T,
    ranking: Ranking,
    cells: &[Entry],
    monitor: &Monitor,
) -> Result<usize, Cancelled> {
    let mut scores = vec![T::Score::from(0); cells.len().min(CACHED_CELLS)];
    let mut settled = 0;
    while let Some(&Entry { rank, .. }) = cells.get(settled) {
        let gain = ranking.gain(rank);
        let rest = &cells[settled..];
        // Equal cells must not see each other, so none is recorded until all are scored.
        let mut equals = 0;
        loop {
            if IS_LARGE {
                if (settled + equals).is_multiple_of(STRETCH) {
                    monitor.report(settled + equals, cells.len())?;
                }
                if equals == scores.len() {
                    scores.resize(equals + CACHED_CELLS, T::Score::from(0));
                }
                if let Some(later) = rest.get(equals + PREFETCH_AHEAD) {
                    table.prefetch(later.pos);
                }
            }
            let Some(score) = table.best_in_reach(simd, rest[equals].pos).plus(gain) else { return Ok(settled) };
            scores[equals] = score;
            equals += 1;
            if rest.get(equals).is_none_or(|next| next.rank != rank) {
                break;
            }
        }
        for (entry, &score) in rest[..equals].iter().zip(&scores) {
            table.record(entry.pos, score);
        }
        settled += equals;
    }
    Ok(settled)
}
