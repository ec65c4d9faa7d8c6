//! Settles cells from the highest rank down.
//!
//! Cells not yet settled score 0, so the best move is the plain maximum within reach, and no rank
//! needs comparing.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::long_jumps::Blocks;
use super::medium_jumps::Lines;
use super::radix_sort::Entry;
use super::ranking::Ranking;
use super::score_type::Score;
use super::scores::{CACHED_CELLS, Scores};
use super::short_jumps::Padded;
use crate::puzzle::{Pos, Size};
use crate::solve::{Cancelled, Monitor};

/// How many cells are taken at a time. Their places are worked out together, as vectors.
const STRETCH: usize = 512;
/// How many cells before its turn a cell's memory is asked for.
const PREFETCH_AHEAD: usize = 12;
/// A type that this many moves would overflow is not worth beginning with.
const LEAST_MOVES: usize = 64;
/// Where the cells form a chain, a path is likely to take at least one in this many.
const CELLS_PER_MOVE_IN_A_CHAIN: usize = 16;
/// Larger gains soon need 64-bit scores. Of those, a span of 64 is too many to read for each cell, and 16 maxima
/// are too many unless the blocks are long.
const MOST_GAIN_FOR_WIDE_SPANS: i32 = 1 << 21;

/// The scores so far, laid out so that the best within reach of a cell is quick to find.
pub(super) trait Table: Sized {
    type Score: Score;
    /// The same table with the next type of score.
    type Wider: Table;
    /// The indices at which it reads and writes for one cell.
    type Place: Copy + Default;

    fn new(size: Size, reach: usize, monitor: &Monitor) -> Result<Self, Cancelled>;
    fn place(&self, pos: Pos) -> Self::Place;
    fn best_in_reach<S: Simd>(&self, simd: S, place: &Self::Place) -> Self::Score;
    /// Asks the processor for the memory that settling a cell will use.
    fn prefetch(&self, place: &Self::Place);
    /// Asks for more of it, where what [`Self::prefetch`] has brought tells which.
    #[inline(always)]
    fn prefetch_further<S: Simd>(&self, _: S, _: &Self::Place) {}
    fn record(&mut self, place: &Self::Place, score: Self::Score);
    fn widened(self, monitor: &Monitor) -> Result<Self::Wider, Cancelled>;
    fn into_scores(self, size: Size) -> Scores;
}

/// Settles `cells`, which are sorted by falling rank and include all that they can move to.
pub(super) fn sweep(size: Size, ranking: Ranking, cells: &[Entry], monitor: &Monitor) -> Result<Scores, Cancelled> {
    let gain = |entry: Option<&Entry>| entry.map_or(0, |entry| ranking.gain(entry.rank));
    let largest_gain = gain(cells.first()).max(gain(cells.last()));
    // A short cross is read cell by cell. Beyond a jump of 1 that pays only where a second copy would miss the cache,
    // or where a vector would have to wait for a score that has just been written.
    let is_large = size.cells() > CACHED_CELLS;
    let is_chain = is_chain(cells);
    let with_table = match ranking.reach {
        1 => begin::<Padded<i16, 1>>,
        2 if is_large || is_chain => begin::<Padded<i16, 2>>,
        3 if is_large || is_chain => begin::<Padded<i16, 3>>,
        4 if is_chain => begin::<Padded<i16, 4>>,
        5 if is_chain => begin::<Padded<i16, 5>>,
        ..8 => begin::<Lines<i16, 16>>,
        8..16 => begin::<Lines<i16, 32>>,
        16..32 if largest_gain <= MOST_GAIN_FOR_WIDE_SPANS => begin::<Lines<i16, 64>>,
        16..65 if largest_gain > MOST_GAIN_FOR_WIDE_SPANS => begin::<Blocks<i32, 8>>,
        _ => begin::<Blocks<i16, 16>>,
    };
    let least_moves = if is_chain { LEAST_MOVES.max(cells.len() / CELLS_PER_MOVE_IN_A_CHAIN) } else { LEAST_MOVES };
    with_table(size, ranking, least_moves as i64 * i64::from(largest_gain), cells, monitor)
}

/// Whether each of the sorted `cells` tends to move to the one before it, as on a snake. A few in the middle decide.
fn is_chain(cells: &[Entry]) -> bool {
    let is_link = |[to, from]: &[Entry; 2]| {
        to.rank > from.rank && (to.pos().row() == from.pos().row() || to.pos().col() == from.pos().col())
    };
    cells[cells.len() / 2..].first_chunk::<8>().is_some_and(|sample| sample.array_windows().all(is_link))
}

/// Makes the narrowest table that holds the `likely_score`, and goes on with that.
fn begin<T: Table>(
    size: Size,
    ranking: Ranking,
    likely_score: i64,
    cells: &[Entry],
    monitor: &Monitor,
) -> Result<Scores, Cancelled> {
    if likely_score > T::Score::MAX.into() {
        return begin::<T::Wider>(size, ranking, likely_score, cells, monitor);
    }
    go_on(T::new(size, ranking.reach, monitor)?, size, ranking, cells, monitor)
}

/// Settles `cells`, and widens the table each time a score overflows.
fn go_on<T: Table>(
    table: T,
    size: Size,
    ranking: Ranking,
    cells: &[Entry],
    monitor: &Monitor,
) -> Result<Scores, Cancelled> {
    let (table, settled) = if size.cells() > CACHED_CELLS {
        dispatch!(Level::new(), simd => settle::<_, T, true>(simd, table, ranking, cells, monitor))?
    } else {
        dispatch!(Level::new(), simd => settle::<_, T, false>(simd, table, ranking, cells, monitor))?
    };
    if settled == cells.len() {
        return Ok(table.into_scores(size));
    }
    go_on(table.widened(monitor)?, size, ranking, &cells[settled..], monitor)
}

/// Settles `cells` until a score overflows, and returns how many that were. Equal cells must not see
/// each other, so none of a group is recorded until all are scored.
///
/// A small board is in the cache already, and is settled too soon to report progress.
#[simd]
fn settle<S: Simd, T: Table, const IS_LARGE: bool>(
    simd: S,
    mut table: T,
    ranking: Ranking,
    cells: &[Entry],
    monitor: &Monitor,
) -> Result<(T, usize), Cancelled> {
    let mut places = vec![T::Place::default(); cells.len().min(STRETCH)];
    // The best onward from each cell of the stretch, and from those of a group that began before it.
    let mut onward = vec![T::Score::ZERO; places.len()];
    let mut held: Vec<T::Score> = Vec::new();
    let mut highest = T::Score::ZERO;
    let mut settled = 0;
    for start in (0..cells.len()).step_by(STRETCH) {
        if IS_LARGE {
            monitor.report(start, cells.len())?;
        }
        let stretch = &cells[start..cells.len().min(start + STRETCH)];
        let places = &mut places[..stretch.len()];
        let onward = &mut onward[..stretch.len()];
        for (place, entry) in places.iter_mut().zip(stretch) {
            *place = table.place(entry.pos());
        }
        let rank_after = cells.get(start + STRETCH).map_or(Ranking::EMPTY, |entry| entry.rank);
        for index in 0..stretch.len() {
            if IS_LARGE && let Some(later) = places.get(index + PREFETCH_AHEAD) {
                table.prefetch(later);
                table.prefetch_further(simd, &places[index + PREFETCH_AHEAD / 2]);
            }
            let best = table.best_in_reach(simd, &places[index]);
            highest = highest.max(best);
            let rank = stretch[index].rank;
            if stretch.get(index + 1).map_or(rank_after, |next| next.rank) == rank {
                onward[index] = best;
                continue;
            }
            let gain = T::Score::narrow(ranking.gain(rank));
            if highest > T::Score::MAX - gain {
                return Ok((table, settled));
            }
            table.record(&places[index], best + gain);
            // The group is complete, so its earlier cells are recorded too.
            if settled < start + index {
                for each in settled.saturating_sub(start)..index {
                    table.record(&places[each], onward[each] + gain);
                }
                if settled < start {
                    record_held(&mut table, &cells[settled..start], &held, gain, monitor)?;
                    held.clear();
                }
            }
            settled = start + index + 1;
        }
        held.extend_from_slice(&onward[settled.saturating_sub(start)..]);
    }
    Ok((table, settled))
}

/// Records the `cells` of a group that lie in earlier stretches, which may be millions.
#[inline(always)]
fn record_held<T: Table>(
    table: &mut T,
    cells: &[Entry],
    onward: &[T::Score],
    gain: T::Score,
    monitor: &Monitor,
) -> Result<(), Cancelled> {
    for (cells, onward) in cells.chunks(CACHED_CELLS).zip(onward.chunks(CACHED_CELLS)) {
        monitor.check()?;
        for (entry, &onward) in cells.iter().zip(onward) {
            table.record(&table.place(entry.pos()), onward + gain);
        }
    }
    Ok(())
}
