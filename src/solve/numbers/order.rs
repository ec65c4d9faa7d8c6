//! Puts a whole board's cells in order of falling rank. The sort's first pass reads the grid itself.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use rayon::prelude::*;

use super::radix_sort::{Buckets, Digit, Entry, MAX_DIGIT_BITS, sort_by_digits};
use super::ranking::Ranking;
use super::scores::CACHED_CELLS;
use crate::puzzle::{Cell, Grid};
use crate::solve::{Cancelled, Monitor};

/// The cells whose rank is `floor` or more, highest first.
pub(super) fn of_grid(grid: &Grid, ranking: Ranking, floor: i32, monitor: &Monitor) -> Result<Vec<Entry>, Cancelled> {
    let (lowest, highest) = dispatch!(Level::new(), _ => ranking.range(grid));
    let source = Source { grid, ranking, below: floor.max(lowest) - 1 };
    let key = Digit::whole_key(source.below, highest.max(source.below));
    let sort = if grid.size().cells() <= CACHED_CELLS { in_cache } else { on_all_threads };
    let mut entries = sort(source, key, monitor)?;
    entries.truncate(entries.partition_point(|entry| entry.rank > source.below));
    Ok(entries)
}

#[derive(Clone, Copy)]
struct Source<'a> {
    grid: &'a Grid,
    ranking: Ranking,
    /// Every cell below the floor gets this rank, just under it, and is cut off at the end.
    below: i32,
}

impl Source<'_> {
    #[inline(always)]
    fn rank(self, cell: Cell) -> i32 {
        self.ranking.rank(cell).max(self.below)
    }
}

fn in_cache(source: Source, key: Digit, monitor: &Monitor) -> Result<Vec<Entry>, Cancelled> {
    let size = source.grid.size();
    let (rest, lowest) = key.without_lowest_digit(size.cells());
    let mut buckets = Buckets::new(lowest);
    dispatch!(Level::new(), simd => count(simd, source, 0..size.rows(), &mut buckets));
    buckets.open();
    let mut entries = vec![Entry::default(); size.cells()];
    let sorted = &mut entries[..];
    let put = move |place: usize, entry: Entry| sorted[place] = entry;
    dispatch!(Level::new(), simd => deal(simd, source, 0..size.rows(), &mut buckets, put, monitor))?;
    sort_by_digits(&mut entries, &mut Vec::new(), rest, monitor)?;
    Ok(entries)
}

/// One pass by the top digit cuts a large board into buckets that fit the cache. Each thread deals some rows.
fn on_all_threads(source: Source, key: Digit, monitor: &Monitor) -> Result<Vec<Entry>, Cancelled> {
    let size = source.grid.size();
    let (top, rest) = key.split(MAX_DIGIT_BITS);
    let threads = rayon::current_num_threads();
    let rows_of = |part: usize| part * size.rows() / threads..(part + 1) * size.rows() / threads;
    let mut parts: Vec<Buckets> = std::iter::repeat_with(|| Buckets::new(top)).take(threads).collect();
    parts.par_iter_mut().enumerate().for_each(|(part, buckets)| {
        dispatch!(Level::new(), simd => count(simd, source, rows_of(part), buckets));
    });
    monitor.check()?;

    // Each bucket holds the cells of each part in turn.
    let mut ends = vec![0; parts[0].slots.len()];
    let mut before = 0;
    for (bucket, end) in ends.iter_mut().enumerate() {
        for part in &mut parts {
            before += std::mem::replace(&mut part.slots[bucket], before);
        }
        *end = before as usize;
    }
    // No two threads write to one place, but only atomics can tell the compiler so.
    let shared: Vec<AtomicU64> = (0..size.cells()).into_par_iter().map(|_| AtomicU64::new(0)).collect();
    let places = &shared[..];
    parts.par_iter_mut().enumerate().try_for_each(|(part, buckets)| {
        let put = move |place: usize, entry: Entry| places[place].store(entry.to_bits(), Relaxed);
        dispatch!(Level::new(), simd => deal(simd, source, rows_of(part), buckets, put, monitor))
    })?;

    let mut entries: Vec<Entry> = shared.into_iter().map(|bits| Entry::from_bits(bits.into_inner())).collect();
    let buckets = cut(&mut entries, &ends);
    buckets
        .into_par_iter()
        .try_for_each_init(Vec::new, |spare, bucket| sort_by_digits(bucket, spare, rest, monitor))?;
    Ok(entries)
}

fn cut<'a>(mut entries: &'a mut [Entry], ends: &[usize]) -> Vec<&'a mut [Entry]> {
    let mut start = 0;
    ends.iter().filter_map(|&end| entries.split_off_mut(..end - std::mem::replace(&mut start, end))).collect()
}

#[simd]
fn count<S: Simd>(_: S, source: Source, rows: Range<usize>, buckets: &mut Buckets) {
    for row in rows {
        buckets.count(source.grid.row(row), |cell| source.rank(cell));
    }
}

#[simd]
fn deal<S: Simd, P: FnMut(usize, Entry)>(
    _: S,
    source: Source,
    rows: Range<usize>,
    buckets: &mut Buckets,
    mut put: P,
    monitor: &Monitor,
) -> Result<(), Cancelled> {
    for row in rows {
        monitor.check()?;
        buckets.deal(source.grid.row(row), |col, cell| Entry::new(row, col, source.rank(cell)), &mut put);
    }
    Ok(())
}
