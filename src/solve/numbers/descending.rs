//! A radix sort of a board's cells, largest first.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::sweep::filled;
use crate::puzzle::{Grid, Pos};
use crate::solve::{Cancelled, Monitor};

/// Wider digits mean fewer passes, but their counters must stay in the first cache.
const MAX_DIGIT_BITS: u32 = 11;

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub(super) value: i32,
    pub(super) pos: Pos,
}

/// The cells that hold `floor` or more, largest first.
#[simd]
pub(super) fn sorted<S: Simd>(_: S, grid: &Grid, floor: i32, monitor: &Monitor) -> Result<Vec<Entry>, Cancelled> {
    let top = grid.largest().raw().max(floor);
    // Every cell below the floor gets the one last key, and is cut off at the end.
    let last_key = top.abs_diff(floor - 1);
    let key = move |value: i32| (top.wrapping_sub(value) as u32).min(last_key);
    let key_bits = last_key.ilog2() + 1;
    // With no more keys than cells, one pass needs less memory than a second list of entries would.
    let is_dense = last_key as usize <= grid.size().cells() + 1;
    let passes = if is_dense { 1 } else { key_bits.div_ceil(MAX_DIGIT_BITS.min(grid.size().cells().ilog2().max(4))) };
    let digit_bits = key_bits.div_ceil(passes);
    let digit_mask = (1 << digit_bits) - 1;
    let digit = move |value: i32, pass: u32| (key(value) >> (pass * digit_bits)) as usize & digit_mask;

    let place = |entry: Entry, slot: &mut u32, into: &mut [Entry]| {
        into[*slot as usize] = entry;
        *slot += 1;
    };

    let mut entries = filled(grid.size().cells(), Entry::default(), monitor)?;
    let mut slots = first_slots(grid, digit_mask, move |value| digit(value, 0));
    for (cells, row) in grid.rows().zip(0_u16..) {
        monitor.check()?;
        for (cell, col) in cells.iter().zip(0_u16..) {
            let entry = Entry { value: cell.raw(), pos: Pos::new(row.into(), col.into()) };
            place(entry, &mut slots[digit(entry.value, 0)], &mut entries);
        }
    }
    let mut spare = filled(if passes > 1 { entries.len() } else { 0 }, Entry::default(), monitor)?;
    for pass in 1..passes {
        let mut slots = first_slots(grid, digit_mask, move |value| digit(value, pass));
        for run in entries.chunks(1 << 16) {
            monitor.check()?;
            run.iter().for_each(|&entry| place(entry, &mut slots[digit(entry.value, pass)], &mut spare));
        }
        std::mem::swap(&mut entries, &mut spare);
    }
    entries.truncate(entries.partition_point(|entry| entry.value >= floor));
    Ok(entries)
}

/// Where the entries of each digit up to `last_digit` begin.
#[inline(always)]
fn first_slots(grid: &Grid, last_digit: usize, digit: impl Fn(i32) -> usize) -> Vec<u32> {
    let mut slots = vec![0; last_digit + 1];
    for band in grid.bands() {
        for cell in band {
            slots[digit(cell.raw())] += 1;
        }
    }
    slots.iter_mut().fold(0, |before, slot| before + std::mem::replace(slot, before));
    slots
}
