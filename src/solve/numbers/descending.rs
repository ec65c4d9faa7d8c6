//! A radix sort of a board's cells, largest first.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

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
    let key = |value: i32| (top.wrapping_sub(value) as u32).min(last_key);
    let key_bits = last_key.ilog2() + 1;
    let passes = key_bits.div_ceil(MAX_DIGIT_BITS.min(grid.size().cells().ilog2().max(4)));
    let digit_bits = key_bits.div_ceil(passes);
    let digit_mask = ((1 << digit_bits) - 1) % (1 << MAX_DIGIT_BITS);
    let digit = |value: i32, pass: u32| (key(value) >> (pass * digit_bits)) as usize & digit_mask;

    // Where each digit's entries begin.
    let first_slots = |pass: u32| {
        let mut slots = [0_u32; 1 << MAX_DIGIT_BITS];
        for band in grid.bands() {
            band.iter().for_each(|cell| slots[digit(cell.raw(), pass)] += 1);
        }
        slots[..=digit_mask].iter_mut().fold(0, |before, slot| before + std::mem::replace(slot, before));
        slots
    };
    let place = |entry: Entry, slot: &mut u32, into: &mut [Entry]| {
        into[*slot as usize] = entry;
        *slot += 1;
    };

    let mut entries = vec![Entry::default(); grid.size().cells()];
    let mut slots = first_slots(0);
    for (cells, row) in grid.rows().zip(0_u16..) {
        monitor.check()?;
        for (cell, col) in cells.iter().zip(0_u16..) {
            let entry = Entry { value: cell.raw(), pos: Pos::new(row.into(), col.into()) };
            place(entry, &mut slots[digit(entry.value, 0)], &mut entries);
        }
    }
    let mut spare = Vec::new();
    for pass in 1..passes {
        spare.resize(entries.len(), Entry::default());
        let mut slots = first_slots(pass);
        for run in entries.chunks(1 << 16) {
            monitor.check()?;
            run.iter().for_each(|&entry| place(entry, &mut slots[digit(entry.value, pass)], &mut spare));
        }
        std::mem::swap(&mut entries, &mut spare);
    }
    entries.truncate(entries.partition_point(|entry| entry.value >= floor));
    Ok(entries)
}
