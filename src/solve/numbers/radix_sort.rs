//! A radix sort of a board's cells, highest rank first.

use std::cmp::Reverse;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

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
    dispatch!(Level::new(), simd => list_and_sort(simd, grid, ranking, floor, monitor))
}

#[simd]
fn list_and_sort<S: Simd>(
    _: S,
    grid: &Grid,
    ranking: Ranking,
    floor: i32,
    monitor: &Monitor,
) -> Result<Vec<Entry>, Cancelled> {
    let (lowest, highest) = ranking.range(grid);
    // Every cell below the floor gets the one rank just under it, and is cut off at the end.
    let below = floor.max(lowest) - 1;
    let mut entries = Vec::with_capacity(grid.size().cells());
    for (cells, row) in grid.rows().zip(0_u16..) {
        monitor.check()?;
        let entry = |(col, &cell): (usize, &Cell)| Entry {
            pos: Pos::new(row.into(), (col as u16).into()),
            rank: ranking.rank(cell).max(below),
        };
        entries.extend(cells.iter().enumerate().map(entry));
    }
    sort_within(&mut entries, below, highest.max(below), monitor)?;
    entries.truncate(entries.partition_point(|entry| entry.rank > below));
    Ok(entries)
}

/// Sorts `entries` by falling rank.
pub(super) fn sort(entries: &mut Vec<Entry>, monitor: &Monitor) -> Result<(), Cancelled> {
    if entries.len() < LEAST_ENTRIES {
        entries.sort_unstable_by_key(|entry| Reverse(entry.rank));
        return Ok(());
    }
    let ranks = || entries.iter().map(|entry| entry.rank);
    let (lowest, highest) = (ranks().fold(i32::MAX, i32::min), ranks().fold(0, i32::max));
    sort_within(entries, lowest, highest, monitor)
}

fn sort_within(entries: &mut Vec<Entry>, lowest: i32, highest: i32, monitor: &Monitor) -> Result<(), Cancelled> {
    let last_key = highest.abs_diff(lowest);
    let key_bits = last_key.max(1).ilog2() + 1;
    let passes = key_bits.div_ceil((entries.len().max(1).ilog2() + 1).clamp(MIN_DIGIT_BITS, MAX_DIGIT_BITS));
    let digit_bits = key_bits.div_ceil(passes);
    let mask = (1 << digit_bits) - 1;
    let mut spare = filled(entries.len(), Entry::default(), monitor)?;
    let mut slots = vec![0_u32; mask + 1];
    let slots = &mut slots[..=mask];
    for pass in 0..passes {
        let digit = |entry: &Entry| (highest.wrapping_sub(entry.rank) as u32 >> (pass * digit_bits)) as usize & mask;
        slots.fill(0);
        for entry in &*entries {
            slots[digit(entry)] += 1;
        }
        let mut before = 0;
        for slot in &mut *slots {
            before += std::mem::replace(slot, before);
        }
        let sorted = spare.as_mut_slice();
        for run in entries.chunks(CACHED_CELLS) {
            monitor.check()?;
            for entry in run {
                let slot = &mut slots[digit(entry)];
                let place = *slot;
                *slot = place + 1;
                sorted[place as usize] = *entry;
            }
        }
        std::mem::swap(entries, &mut spare);
    }
    Ok(())
}
