//! A radix sort of a board's cells, highest rank first.

use std::cmp::Reverse;
use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use rayon::prelude::*;

use super::ranking::Ranking;
use super::scores::{CACHED_CELLS, filled};
use crate::puzzle::{Cell, Grid, Pos};
use crate::solve::{Cancelled, Monitor};

/// Wider digits mean fewer passes, but their counters must stay in the first cache.
const MAX_DIGIT_BITS: u32 = 11;
const MIN_DIGIT_BITS: u32 = 6;
/// Fewer entries than this are sorted quicker by comparing them.
const LEAST_ENTRIES: usize = 32;

#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(super) struct Entry {
    pub(super) pos: Pos,
    pub(super) rank: i32,
}

/// The cells whose rank is `floor` or more, highest first.
pub(super) fn of_grid(grid: &Grid, ranking: Ranking, floor: i32, monitor: &Monitor) -> Result<Vec<Entry>, Cancelled> {
    let (lowest, highest) = dispatch!(Level::new(), _ => ranking.range(grid));
    // Every cell below the floor gets the one rank just under it, and is cut off at the end.
    let below = floor.max(lowest) - 1;
    let key = Digit::whole_key(below, highest.max(below));
    let cells = grid.size().cells();
    let mut entries = filled(cells, Entry::default(), monitor)?;
    let list = |rows: Range<usize>, entries: &mut Vec<Entry>| {
        entries.clear();
        dispatch!(Level::new(), simd => list_rows(simd, grid, ranking, rows, below, entries));
    };

    if cells <= CACHED_CELLS {
        let mut listed = Vec::with_capacity(cells);
        list(0..grid.size().rows(), &mut listed);
        if !sort_by_digits(&mut listed, &mut entries, key, monitor)? {
            entries = listed;
        }
    } else {
        // One pass by the top digit cuts a large board into buckets that fit the cache.
        let (top, rest) = key.split(MAX_DIGIT_BITS);
        let mut row = Vec::new();
        let mut buckets = Buckets::new(top);
        for index in 0..grid.size().rows() {
            monitor.check()?;
            list(index..index + 1, &mut row);
            buckets.count(&row);
        }
        buckets.open();
        for index in 0..grid.size().rows() {
            monitor.check()?;
            list(index..index + 1, &mut row);
            buckets.deal(&row, &mut entries);
        }
        if rest.bits > 0 {
            let sort = |spare: &mut Vec<Entry>, bucket| sort_in_place(bucket, spare, rest, monitor);
            buckets.cut(&mut entries).into_par_iter().try_for_each_init(Vec::new, sort)?;
        }
    }
    entries.truncate(entries.partition_point(|entry| entry.rank > below));
    Ok(entries)
}

#[simd]
fn list_rows<S: Simd>(_: S, grid: &Grid, ranking: Ranking, rows: Range<usize>, below: i32, entries: &mut Vec<Entry>) {
    for row in rows {
        let entry = |(col, &cell): (usize, &Cell)| Entry {
            pos: Pos::new((row as u16).into(), (col as u16).into()),
            rank: ranking.rank(cell).max(below),
        };
        entries.extend(grid.row(row).iter().enumerate().map(entry));
    }
}

/// Sorts `entries` by falling rank.
pub(super) fn sort(entries: &mut [Entry], monitor: &Monitor) -> Result<(), Cancelled> {
    let ranks = || entries.iter().map(|entry| entry.rank);
    let key = Digit::whole_key(ranks().fold(i32::MAX, i32::min), ranks().fold(0, i32::max));
    sort_in_place(entries, &mut Vec::new(), key, monitor)
}

fn sort_in_place(
    entries: &mut [Entry],
    spare: &mut Vec<Entry>,
    key: Digit,
    monitor: &Monitor,
) -> Result<(), Cancelled> {
    if entries.len() < LEAST_ENTRIES {
        entries.sort_unstable_by_key(|entry| Reverse(entry.rank));
        return Ok(());
    }
    if spare.len() < entries.len() {
        *spare = filled(entries.len(), Entry::default(), monitor)?;
    }
    let spare = &mut spare[..entries.len()];
    if sort_by_digits(entries, spare, key, monitor)? {
        entries.copy_from_slice(spare);
    }
    Ok(())
}

/// Deals the entries to and fro, by the lowest digit first. Returns whether they end up in `spare`.
fn sort_by_digits<'a>(
    mut entries: &'a mut [Entry],
    mut spare: &'a mut [Entry],
    key: Digit,
    monitor: &Monitor,
) -> Result<bool, Cancelled> {
    let passes = key.bits.div_ceil((entries.len().max(1).ilog2() + 1).clamp(MIN_DIGIT_BITS, MAX_DIGIT_BITS));
    for pass in 0..passes {
        let bits = key.bits.div_ceil(passes);
        let mut buckets = Buckets::new(Digit { shift: pass * bits, bits, ..key });
        buckets.count(entries);
        buckets.open();
        for run in entries.chunks(CACHED_CELLS) {
            monitor.check()?;
            buckets.deal(run, spare);
        }
        std::mem::swap(&mut entries, &mut spare);
    }
    Ok(passes % 2 == 1)
}

/// Some of the bits of an entry's key, which is how far its rank lies below the highest.
#[derive(Clone, Copy)]
struct Digit {
    highest: i32,
    shift: u32,
    bits: u32,
}

impl Digit {
    fn whole_key(lowest: i32, highest: i32) -> Self {
        Self { highest, shift: 0, bits: u32::BITS - highest.abs_diff(lowest).leading_zeros() }
    }

    /// Its top `bits` at most, and the rest.
    fn split(self, bits: u32) -> (Self, Self) {
        let rest = self.bits.saturating_sub(bits);
        (Self { shift: self.shift + rest, bits: self.bits - rest, ..self }, Self { bits: rest, ..self })
    }

    #[inline(always)]
    fn mask(self) -> usize {
        (1 << self.bits) - 1
    }

    #[inline(always)]
    fn of(self, entry: &Entry) -> usize {
        (self.highest.wrapping_sub(entry.rank) as u32 >> self.shift) as usize & self.mask()
    }
}

/// One pass of the sort: count all entries, open, and deal them all.
struct Buckets {
    digit: Digit,
    /// Each bucket's size, and once they are open, its next free place.
    slots: Vec<u32>,
}

impl Buckets {
    fn new(digit: Digit) -> Self {
        Self { digit, slots: vec![0; digit.mask() + 1] }
    }

    #[inline]
    fn count(&mut self, entries: &[Entry]) {
        let slots = &mut self.slots[..=self.digit.mask()];
        for entry in entries {
            slots[self.digit.of(entry)] += 1;
        }
    }

    #[inline]
    fn open(&mut self) {
        let mut before = 0;
        for slot in &mut self.slots {
            before += std::mem::replace(slot, before);
        }
    }

    #[inline]
    fn deal(&mut self, entries: &[Entry], sorted: &mut [Entry]) {
        let slots = &mut self.slots[..=self.digit.mask()];
        for entry in entries {
            let slot = &mut slots[self.digit.of(entry)];
            let place = *slot;
            *slot = place + 1;
            sorted[place as usize] = *entry;
        }
    }

    /// Each bucket's part of `sorted`, once all are dealt.
    fn cut(self, mut sorted: &mut [Entry]) -> Vec<&mut [Entry]> {
        let mut start = 0;
        let sizes = self.slots.into_iter().map(|end| (end - std::mem::replace(&mut start, end)) as usize);
        sizes.filter_map(|size| sorted.split_off_mut(..size)).collect()
    }
}
