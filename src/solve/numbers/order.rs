//! Puts a whole board's cells in order of falling rank. The sort's first pass reads the grid itself.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use rayon::prelude::*;

use super::radix_sort::{Buckets, Digit, Entry, MAX_DIGIT_BITS, sort_by_digits};
use super::ranking::Ranking;
use super::scores::{CACHED_CELLS, filled};
use crate::puzzle::{Cell, Grid};
use crate::solve::{Cancelled, Monitor};

/// What a thread keeps for boards that fit the cache. That spares clearing it for each.
#[derive(Default)]
struct Scratch {
    entries: Vec<Entry>,
    digits: Vec<u16>,
}

thread_local! {
    static SCRATCH: std::cell::Cell<Scratch> = std::cell::Cell::default();
}

/// Hands `then` the cells that rank above `start`, highest first, and last `start` itself. With none, it is all cells.
pub(super) fn with_sorted<T>(
    grid: &Grid,
    ranking: Ranking,
    start: Option<Entry>,
    monitor: &Monitor,
    then: impl FnOnce(&mut [Entry]) -> Result<T, Cancelled>,
) -> Result<T, Cancelled> {
    let cut_off = start.map_or(Ranking::EMPTY, |start| start.rank);
    let (source, key) = dispatch!(Level::new(), _ => Source::new(grid, ranking, cut_off));
    let hand_over = |sorted: &mut [Entry]| {
        let above = sorted.partition_point(|entry| entry.rank > source.cut_off);
        let Some(start) = start else { return then(&mut sorted[..above]) };
        // The start is among the cells that are cut off, so there is a place for it.
        sorted[above] = start;
        then(&mut sorted[..=above])
    };
    if grid.size().cells() > CACHED_CELLS {
        return hand_over(&mut on_all_threads(source, key, monitor)?);
    }
    let mut scratch = SCRATCH.take();
    dispatch!(Level::new(), simd => in_cache(simd, source, key, &mut scratch, monitor))?;
    let result = hand_over(&mut scratch.entries);
    SCRATCH.set(scratch);
    result
}

#[derive(Clone, Copy)]
struct Source<'a> {
    grid: &'a Grid,
    ranking: Ranking,
    /// The highest rank that is not wanted. Lower cells get it too, and all are cut off at the end.
    cut_off: i32,
}

impl<'a> Source<'a> {
    /// It comes with the key that tells its ranks apart.
    #[inline(always)]
    fn new(grid: &'a Grid, ranking: Ranking, cut_off: i32) -> (Self, Digit) {
        let (lowest, highest) = ranking.range(grid);
        let cut_off = cut_off.max(lowest - 1);
        (Self { grid, ranking, cut_off }, Digit::whole_key(cut_off, highest.max(cut_off)))
    }

    #[inline(always)]
    fn rank(self, cell: Cell) -> i32 {
        self.ranking.rank_at_least(self.cut_off, cell)
    }

    /// Hands `visit` each of these `rows` with one digit of each of its cells.
    fn for_each_row(
        self,
        rows: Range<usize>,
        digit: Digit,
        monitor: &Monitor,
        mut visit: impl FnMut(usize, &[u16]),
    ) -> Result<(), Cancelled> {
        let mut digits = vec![0; self.grid.size().cols()];
        for row in rows {
            monitor.check()?;
            let ranks = self.grid.row(row).iter().map(|&cell| self.rank(cell));
            dispatch!(Level::new(), _ => digit.list(ranks, &mut digits));
            visit(row, &digits);
        }
        Ok(())
    }

    #[inline(always)]
    fn deal(self, row: usize, digits: &[u16], buckets: &mut Buckets, mut put: impl FnMut(usize, Entry)) {
        buckets.deal(self.grid.row(row), digits, |place, col, cell| put(place, Entry::new(row, col, self.rank(cell))));
    }
}

/// Leaves the result in the scratch's entries.
#[simd]
fn in_cache<S: Simd>(
    simd: S,
    source: Source,
    key: Digit,
    scratch: &mut Scratch,
    monitor: &Monitor,
) -> Result<(), Cancelled> {
    let size = source.grid.size();
    scratch.entries.resize(size.cells(), Entry::default());
    scratch.digits.resize(size.cells(), 0);
    let (entries, digits) = (&mut scratch.entries[..], &mut scratch.digits[..]);
    let (rest, lowest) = key.without_lowest_digit(size.cells());
    source.grid.map_into(digits, |cell| lowest.of(source.rank(cell)));
    let mut buckets = Buckets::new(lowest);
    buckets.count(digits);
    buckets.open(simd);
    for row in 0..size.rows() {
        source.deal(row, &digits[row * size.cols()..], &mut buckets, |place, entry| entries[place] = entry);
    }
    sort_by_digits(entries, &mut Vec::new(), rest, monitor)
}

/// One pass by the top digit cuts a large board into buckets that fit the cache. Each thread deals some rows.
fn on_all_threads(source: Source, key: Digit, monitor: &Monitor) -> Result<Vec<Entry>, Cancelled> {
    let size = source.grid.size();
    let (top, rest) = key.split(MAX_DIGIT_BITS);
    let threads = rayon::current_num_threads();
    let rows_of = |part: usize| part * size.rows() / threads..(part + 1) * size.rows() / threads;
    let mut parts: Vec<Buckets> = std::iter::repeat_with(|| Buckets::new(top)).take(threads).collect();
    parts.par_iter_mut().enumerate().try_for_each(|(part, buckets)| {
        source.for_each_row(rows_of(part), top, monitor, |_, digits| buckets.count(digits))
    })?;

    // Each bucket holds the cells of each part in turn.
    let mut ends = vec![0; parts[0].slots.len()];
    let mut before = 0;
    for (bucket, end) in ends.iter_mut().enumerate() {
        for part in &mut parts {
            before += std::mem::replace(&mut part.slots[bucket], before);
        }
        *end = before as usize;
    }
    let mut dealt: Vec<u64> = filled(size.cells(), 0, monitor)?;
    // No two threads write to one place, but only atomics can tell the compiler so.
    let places = &*AtomicU64::from_mut_slice(&mut dealt);
    parts.par_iter_mut().enumerate().try_for_each(|(part, buckets)| {
        let put = |place: usize, entry: Entry| places[place].store(entry.to_bits(), Relaxed);
        source.for_each_row(rows_of(part), top, monitor, |row, digits| source.deal(row, digits, buckets, put))
    })?;

    let mut entries: Vec<Entry> = dealt.into_iter().map(Entry::from_bits).collect();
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
