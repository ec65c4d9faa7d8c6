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
        let settled = dispatch!(Level::new(), simd => settle(simd, &mut narrow, ranking, cells, monitor))?;
        if settled == cells.len() {
            return Ok(narrow.into_scores(size));
        }
        (narrow.widened(monitor)?, &cells[settled..])
    };
    dispatch!(Level::new(), simd => settle(simd, &mut wide, ranking, rest, monitor))?;
    Ok(wide.into_scores(size))
}

/// Settles `cells` until a score overflows, and returns how many that were.
#[simd]
fn settle<S: Simd, T: Table>(
    simd: S,
    table: &mut T,
    ranking: Ranking,
    cells: &[Entry],
    monitor: &Monitor,
) -> Result<usize, Cancelled> {
    let mut scores = Vec::new();
    let mut settled = 0;
    let mut next_report = STRETCH;
    for equals in cells.chunk_by(|a, b| a.rank == b.rank) {
        if settled >= next_report {
            monitor.report(settled, cells.len())?;
            next_report = settled + STRETCH;
        }
        let gain = ranking.gain(equals[0].rank);
        // The tables of a large board do not fit in the cache.
        let ahead = cells.get(settled + PREFETCH_AHEAD..).filter(|_| cells.len() > CACHED_CELLS).unwrap_or_default();
        if let [only] = equals {
            if let Some(later) = ahead.first() {
                table.prefetch(later.pos);
            }
            let Some(score) = table.best_in_reach(simd, only.pos).plus(gain) else { break };
            table.record(only.pos, score);
        } else {
            // Equal cells must not see each other, so none is recorded until all are scored.
            if scores.len() < equals.len() {
                scores.resize(equals.len().max(64), T::Score::from(0));
            }
            if !score_all(simd, table, equals, ahead, gain, &mut scores, monitor)? {
                break;
            }
            for (entry, &score) in equals.iter().zip(&scores) {
                table.record(entry.pos, score);
            }
        }
        settled += equals.len();
    }
    Ok(settled)
}

/// Writes the scores of `cells`, and returns false if one overflows.
#[inline(always)]
fn score_all<S: Simd, T: Table>(
    simd: S,
    table: &T,
    cells: &[Entry],
    ahead: &[Entry],
    gain: i32,
    scores: &mut [T::Score],
    monitor: &Monitor,
) -> Result<bool, Cancelled> {
    for (index, (entry, score)) in cells.iter().zip(scores).enumerate() {
        if let Some(later) = ahead.get(index) {
            monitor.check()?;
            table.prefetch(later.pos);
        }
        let Some(sum) = table.best_in_reach(simd, entry.pos).plus(gain) else { return Ok(false) };
        *score = sum;
    }
    Ok(true)
}
