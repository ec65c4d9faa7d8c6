//! A radix sort of cells, highest rank first.

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch, prelude::*, u32x8};
use fearless_simd_macros::simd;

use super::scores::{CACHED_CELLS, filled};
use crate::puzzle::Pos;
use crate::solve::vectors::sums_before;
use crate::solve::{Cancelled, Monitor};

/// Wider digits mean fewer passes, but their counters must stay in the first cache.
pub(super) const MAX_DIGIT_BITS: u32 = 11;
const MIN_DIGIT_BITS: u32 = 6;
/// Fewer entries than this are sorted quicker by comparing them.
const LEAST_ENTRIES: usize = 32;
/// A processor holds a read back until it knows where earlier writes go. So this many entries are
/// read before any is written, which is over twice as quick.
const BATCH: usize = 8;
const LANES: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(super) struct Entry {
    /// The row above the column. As one word, it is quicker to work on in vectors than a [`Pos`].
    cell: u32,
    pub(super) rank: i32,
}

impl Entry {
    #[inline(always)]
    pub(super) fn new(row: usize, col: usize, rank: i32) -> Self {
        Self { cell: ((row as u32) << 16) + col as u32, rank }
    }

    #[inline(always)]
    pub(super) fn pos(self) -> Pos {
        Pos::new((self.cell >> 16) as usize, (self.cell & 0xFFFF) as usize)
    }

    /// A number that rises in reading order.
    #[inline(always)]
    pub(super) fn order(self) -> i32 {
        self.cell as i32
    }

    #[inline(always)]
    pub(super) fn with_rank(self, rank: i32) -> Self {
        Self { rank, ..self }
    }

    /// The cell that lies `distance` to the right, or below. Its rank is not known.
    #[inline(always)]
    pub(super) fn moved(self, distance: i32, is_upright: bool) -> Self {
        Self { cell: self.cell.wrapping_add_signed(distance << (16 * u32::from(is_upright))), rank: 0 }
    }

    #[inline(always)]
    pub(super) fn to_bits(self) -> u64 {
        (u64::from(self.rank as u32) << 32) | u64::from(self.cell)
    }

    #[inline(always)]
    pub(super) fn from_bits(bits: u64) -> Self {
        Self { cell: bits as u32, rank: (bits >> 32) as i32 }
    }
}

/// Sorts `entries` by falling rank.
pub(super) fn sort(entries: &mut [Entry], monitor: &Monitor) -> Result<(), Cancelled> {
    let ranks = || entries.iter().map(|entry| entry.rank);
    let key = Digit::whole_key(ranks().fold(i32::MAX, i32::min), ranks().fold(0, i32::max));
    sort_by_digits(entries, &mut Vec::new(), key, monitor)
}

/// Deals the entries to `spare` and back, by the lowest digit of `key` first. Those that are alike in it keep
/// their order, unless they are so few that it sorts them by their whole rank.
pub(super) fn sort_by_digits(
    entries: &mut [Entry],
    spare: &mut Vec<Entry>,
    mut key: Digit,
    monitor: &Monitor,
) -> Result<(), Cancelled> {
    if key.is_empty() {
        return Ok(());
    }
    if entries.len() < LEAST_ENTRIES {
        entries.sort_unstable_by_key(|entry| Reverse(entry.rank));
        return Ok(());
    }
    if spare.len() < entries.len() {
        *spare = filled(entries.len(), Entry::default(), monitor)?;
    }
    let mut to = &mut spare[..entries.len()];
    let mut from = entries;
    let mut is_in_spare = false;
    while !key.is_empty() {
        let digit;
        (key, digit) = key.without_lowest_digit(from.len());
        dispatch!(Level::new(), simd => pass(simd, digit, from, to, monitor))?;
        std::mem::swap(&mut from, &mut to);
        is_in_spare = !is_in_spare;
    }
    if is_in_spare {
        to.copy_from_slice(from);
    }
    Ok(())
}

#[simd]
fn pass<S: Simd>(simd: S, digit: Digit, from: &[Entry], to: &mut [Entry], monitor: &Monitor) -> Result<(), Cancelled> {
    let mut buckets = Buckets::new(digit);
    let mut digits = vec![0; from.len()];
    digit.list(from.iter().map(|entry| entry.rank), &mut digits);
    buckets.count(&digits);
    buckets.open(simd);
    for (entries, digits) in from.chunks(CACHED_CELLS).zip(digits.chunks(CACHED_CELLS)) {
        monitor.check()?;
        buckets.deal(entries, digits, |place, _, entry| to[place] = entry);
    }
    Ok(())
}

/// Some of the bits of an entry's key, which is how far its rank lies below the highest.
#[derive(Clone, Copy)]
pub(super) struct Digit {
    highest: i32,
    shift: u32,
    bits: u32,
}

impl Digit {
    pub(super) fn whole_key(lowest: i32, highest: i32) -> Self {
        Self { highest, shift: 0, bits: highest.abs_diff(lowest).bit_width() }
    }

    fn is_empty(self) -> bool {
        self.bits == 0
    }

    /// Its top `bits` at most, and the rest.
    pub(super) fn split(self, bits: u32) -> (Self, Self) {
        let rest = self.bits.saturating_sub(bits);
        (Self { shift: self.shift + rest, bits: self.bits - rest, ..self }, Self { bits: rest, ..self })
    }

    /// The rest, and the lowest of as few equal digits as suit so many `entries`.
    pub(super) fn without_lowest_digit(self, entries: usize) -> (Self, Self) {
        let widest = entries.bit_width().clamp(MIN_DIGIT_BITS, MAX_DIGIT_BITS);
        let bits = if self.bits <= widest { self.bits } else { self.bits.div_ceil(self.bits.div_ceil(widest)) };
        self.split(self.bits - bits)
    }

    #[inline(always)]
    pub(super) fn of(self, rank: i32) -> u16 {
        ((self.highest.wrapping_sub(rank) as u32 >> self.shift) & ((1 << self.bits) - 1)) as u16
    }

    /// Writes the digit of each of the `ranks` to `digits`. In a loop of its own, that is done as vectors.
    #[inline(always)]
    pub(super) fn list(self, ranks: impl Iterator<Item = i32>, digits: &mut [u16]) {
        for (digit, rank) in digits.iter_mut().zip(ranks) {
            *digit = self.of(rank);
        }
    }
}

/// One pass of the sort: count all digits, open, and deal all entries.
pub(super) struct Buckets {
    /// Each bucket's size, and once they are open, its next free place.
    pub(super) slots: Vec<u32>,
}

impl Buckets {
    #[inline]
    pub(super) fn new(digit: Digit) -> Self {
        Self { slots: vec![0; LANES.max(1 << digit.bits)] }
    }

    #[inline(always)]
    pub(super) fn count(&mut self, digits: &[u16]) {
        let slots = &mut self.slots[..];
        let (batches, rest) = digits.as_chunks::<BATCH>();
        for &batch in batches {
            for digit in batch {
                slots[usize::from(digit)] += 1;
            }
        }
        for &digit in rest {
            slots[usize::from(digit)] += 1;
        }
    }

    #[inline(always)]
    pub(super) fn open<S: Simd>(&mut self, simd: S) {
        let mut total = u32x8::splat(simd, 0);
        for slots in self.slots.as_chunks_mut::<LANES>().0 {
            sums_before(u32x8::from_slice(simd, slots), &mut total).store_slice(slots);
        }
    }

    /// Hands `put` each item's place, its index and the item.
    #[inline(always)]
    pub(super) fn deal<T: Copy>(&mut self, items: &[T], digits: &[u16], mut put: impl FnMut(usize, usize, T)) {
        let slots = &mut self.slots[..];
        let mut take_place = |digit: u16| {
            let slot = &mut slots[usize::from(digit)];
            std::mem::replace(slot, *slot + 1) as usize
        };
        let digits = &digits[..items.len()];
        let (batches, rest) = items.as_chunks::<BATCH>();
        for (number, (batch, digits)) in batches.iter().zip(digits.as_chunks::<BATCH>().0).enumerate() {
            let places: [usize; BATCH] = std::array::from_fn(|index| take_place(digits[index]));
            for index in 0..BATCH {
                put(places[index], number * BATCH + index, batch[index]);
            }
        }
        for index in items.len() - rest.len()..items.len() {
            put(take_place(digits[index]), index, items[index]);
        }
    }
}
