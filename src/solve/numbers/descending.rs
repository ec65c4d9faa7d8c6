//! A radix sort of a board's cells, largest first.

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
#[inline(always)]
pub(super) fn sorted(grid: &Grid, floor: i32, monitor: &Monitor) -> Result<Vec<Entry>, Cancelled> {
    let top = grid.largest().raw().max(floor);
    // Every cell below the floor gets the one last key, and is cut off at the end.
    let key = |value: i32| top.abs_diff(value.max(floor - 1));
    let key_bits = key(floor - 1).ilog2() + 1;
    let passes = key_bits.div_ceil(MAX_DIGIT_BITS.min(grid.size().cells().ilog2().max(4)));
    let digit_bits = key_bits.div_ceil(passes);
    let digit = |value: i32, pass: u32| (key(value) >> (pass * digit_bits)) as usize & ((1 << digit_bits) - 1);

    let mut entries = vec![Entry::default(); grid.size().cells()];
    let mut spare = if passes > 1 { entries.clone() } else { Vec::new() };
    let mut slots = vec![0_u32; 1 << digit_bits];
    for pass in 0..passes {
        slots.fill(0);
        for band in grid.bands() {
            band.iter().for_each(|cell| slots[digit(cell.raw(), pass)] += 1);
        }
        slots.iter_mut().fold(0, |before, slot| before + std::mem::replace(slot, before));
        let mut place = |entry: Entry, into: &mut [Entry]| {
            let slot = &mut slots[digit(entry.value, pass)];
            into[*slot as usize] = entry;
            *slot += 1;
        };
        if pass == 0 {
            for (row, cells) in grid.rows().enumerate() {
                monitor.check()?;
                for (col, cell) in cells.iter().enumerate() {
                    place(Entry { value: cell.raw(), pos: Pos::new(row, col) }, &mut entries);
                }
            }
        } else {
            for run in entries.chunks(1 << 16) {
                monitor.check()?;
                run.iter().for_each(|&entry| place(entry, &mut spare));
            }
            std::mem::swap(&mut entries, &mut spare);
        }
    }
    entries.truncate(entries.partition_point(|entry| entry.value >= floor));
    Ok(entries)
}
