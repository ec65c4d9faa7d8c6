//! A radix sort of a board's cells, highest rank first.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::ranking::Ranking;
use super::scores::filled;
use crate::puzzle::{Grid, Pos};
use crate::solve::{Cancelled, Monitor};

/// Wider digits mean fewer passes, but their counters must stay in the first cache.
const MAX_DIGIT_BITS: u32 = 11;

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub(super) rank: i32,
    pub(super) pos: Pos,
}

/// The cells whose rank is `floor` or more, highest first.
pub(super) fn descending(
    grid: &Grid,
    ranking: Ranking,
    floor: i32,
    monitor: &Monitor,
) -> Result<Vec<Entry>, Cancelled> {
    dispatch!(Level::new(), simd => sort(simd, grid, ranking, floor, monitor))
}

#[simd]
fn sort<S: Simd>(_: S, grid: &Grid, ranking: Ranking, floor: i32, monitor: &Monitor) -> Result<Vec<Entry>, Cancelled> {
    let (lowest, highest) = ranking.range(grid);
    let floor = floor.max(lowest);
    let top = highest.max(floor);
    // Every cell below the floor gets the one last key, and is cut off at the end.
    let last_key = top.abs_diff(floor - 1);
    let key = move |rank: i32| (top.wrapping_sub(rank) as u32).min(last_key);
    let key_bits = last_key.ilog2() + 1;
    // With no more keys than cells, one pass needs less memory than a second list of entries would.
    let is_dense = last_key as usize <= grid.size().cells() + 1;
    let passes = if is_dense { 1 } else { key_bits.div_ceil(MAX_DIGIT_BITS.min(grid.size().cells().ilog2().max(4))) };
    let digit_bits = key_bits.div_ceil(passes);
    let digit_mask = (1 << digit_bits) - 1;
    let digit = move |rank: i32, pass: u32| (key(rank) >> (pass * digit_bits)) as usize & digit_mask;

    let place = |entry: Entry, slot: &mut u32, into: &mut [Entry]| {
        into[*slot as usize] = entry;
        *slot += 1;
    };

    let mut entries = filled(grid.size().cells(), Entry::default(), monitor)?;
    let mut slots = first_slots(grid, ranking, digit_mask, move |rank| digit(rank, 0));
    for (cells, row) in grid.rows().zip(0_u16..) {
        monitor.check()?;
        for (&cell, col) in cells.iter().zip(0_u16..) {
            let entry = Entry { rank: ranking.rank(cell), pos: Pos::new(row.into(), col.into()) };
            place(entry, &mut slots[digit(entry.rank, 0)], &mut entries);
        }
    }
    let mut spare = filled(if passes > 1 { entries.len() } else { 0 }, Entry::default(), monitor)?;
    for pass in 1..passes {
        let mut slots = first_slots(grid, ranking, digit_mask, move |rank| digit(rank, pass));
        for run in entries.chunks(1 << 16) {
            monitor.check()?;
            for &entry in run {
                place(entry, &mut slots[digit(entry.rank, pass)], &mut spare);
            }
        }
        std::mem::swap(&mut entries, &mut spare);
    }
    entries.truncate(entries.partition_point(|entry| entry.rank >= floor));
    Ok(entries)
}

/// Where the entries of each digit up to `last_digit` begin.
#[inline(always)]
fn first_slots(grid: &Grid, ranking: Ranking, last_digit: usize, digit: impl Fn(i32) -> usize) -> Vec<u32> {
    let mut slots = vec![0; last_digit + 1];
    for band in grid.bands() {
        for &cell in band {
            slots[digit(ranking.rank(cell))] += 1;
        }
    }
    let mut before = 0;
    for slot in &mut slots {
        before += std::mem::replace(slot, before);
    }
    slots
}
