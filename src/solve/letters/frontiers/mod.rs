//! The paths that a search holds.
//!
//! All that matters of a path is its last cell and the letters that are still free. Paths that end on
//! one cell have the same four letters beside them, so they share a bucket and step as vectors. They
//! lose their order on the way, so a search finds some longest path, and not the first.

mod step;

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::{Level, dispatch, i32x8, mask32x8, prelude::*};
use fearless_simd_macros::simd;

use super::padded_grid::PaddedGrid;
use super::pruning_table::Layer;
use super::seen::Seen;
use super::{Free, MAX_LENGTH};
use crate::puzzle::Pos;

const LANES: usize = 8;
/// Room that is never used costs nothing, and spares the copies of a growing list.
const USUAL_ROOM: usize = 1 << 18;

/// A frontier for each number of steps after a prefix. Each holds the children of a block of the one before.
///
/// Its lists only grow, as clearing them would cost as much as filling them.
#[derive(Default)]
pub(super) struct Frontiers {
    frontiers: Vec<Frontier>,
    /// The paths of each frontier in turn.
    paths: Vec<Free>,
    stride: u8,
    /// For the even cells and the odd ones, the bit of each letter; 0 for a wall.
    bits: [Vec<Free>; 2],
    /// During a step, the size of each parent's bucket at the slot below it. Otherwise it is all zeros.
    sizes: Vec<u32>,
}

/// Paths of one length. They all end on one colour of a chessboard, so every second cell has a slot.
#[derive(Default)]
struct Frontier {
    /// The cell of slot 0.
    origin: usize,
    /// The slots that have paths, in order, are the first `buckets` of these.
    slots: Vec<u32>,
    buckets: usize,
    /// Where each slot's paths begin and end.
    starts: Vec<u32>,
    ends: Vec<u32>,
    /// Where the room for all of them begins and ends.
    room: Range<usize>,
}

thread_local! {
    /// Making them takes longer than most searches.
    static KEPT: Cell<Frontiers> = Cell::default();
}

impl Frontier {
    #[inline]
    fn cell(&self, bucket: usize) -> usize {
        self.origin + 2 * self.slots[bucket] as usize
    }

    #[inline]
    fn paths(&self, bucket: usize) -> Range<usize> {
        let slot = self.slots[bucket] as usize;
        self.starts[slot] as usize..self.ends[slot] as usize
    }
}

impl Frontiers {
    /// Takes this thread's frontiers, and lays them out for `padded`.
    pub(super) fn on(padded: &PaddedGrid) -> Self {
        let mut all = KEPT.take();
        let slots = padded.labels.len() / 2 + LANES;
        all.frontiers.resize_with(MAX_LENGTH, Frontier::default);
        if all.frontiers[0].slots.len() < slots {
            for frontier in &mut all.frontiers {
                frontier.slots.resize(slots, 0);
                frontier.starts.resize(slots, 0);
                frontier.ends.resize(slots, 0);
            }
        }
        all.paths.reserve(USUAL_ROOM.saturating_sub(all.paths.len()));
        grow(&mut all.sizes, slots + padded.stride);
        all.stride = padded.stride as u8;
        dispatch!(Level::new(), simd => letter_bits(simd, &padded.labels, &mut all.bits));
        all
    }

    /// Leaves them for this thread's next search.
    pub(super) fn put_back(self) {
        KEPT.set(self);
    }

    /// Makes `prefix` the only path at depth 0.
    pub(super) fn begin(&mut self, prefix: &[Pos], padded: &PaddedGrid) {
        let (cell, used) = padded.state_after(prefix);
        grow(&mut self.paths, LANES);
        self.paths[0] = !used as Free;
        let first = &mut self.frontiers[0];
        first.origin = cell;
        first.buckets = 1;
        first.ends[0] = 1;
        first.room = 0..LANES;
    }

    pub(super) fn buckets(&self, depth: usize) -> usize {
        self.frontiers[depth].buckets
    }

    /// The buckets from `first` on that hold `most` paths between them, or just one, and how many they do hold.
    pub(super) fn block(&self, depth: usize, first: usize, most: usize) -> (Range<usize>, usize) {
        let frontier = &self.frontiers[depth];
        let mut paths = frontier.paths(first).len();
        let mut end = first + 1;
        while end < frontier.buckets && paths + frontier.paths(end).len() <= most {
            paths += frontier.paths(end).len();
            end += 1;
        }
        (first..end, paths)
    }

    /// Fills the next depth with the paths that are one step on from a `block` of buckets.
    pub(super) fn step(&mut self, depth: usize, block: Range<usize>) {
        dispatch!(Level::new(), simd => step::step(simd, self, depth, block));
    }

    pub(super) fn keep_feasible(&mut self, depth: usize, feasible: Layer) {
        dispatch!(Level::new(), simd => keep_feasible(simd, self, depth, feasible));
    }

    /// Keeps the paths that have not been `seen` before.
    pub(super) fn keep_new(&mut self, depth: usize, seen: &mut Seen<12>) {
        self.retain(depth, |cell, paths, size| {
            let paths = &mut paths[..size];
            let mut new = 0;
            for index in 0..size {
                let free = paths[index];
                paths[new] = free;
                new += usize::from(seen.insert(seen.key(cell, free as u32)));
            }
            new
        });
    }

    /// The cells of the first path in a bucket.
    pub(super) fn trace(&self, prefix: &[Pos], depth: usize, mut bucket: usize, padded: &PaddedGrid) -> Vec<Pos> {
        let mut free = self.paths[self.frontiers[depth].paths(bucket).start];
        let mut cells = prefix.to_vec();
        for [parents, children] in self.frontiers[..=depth].array_windows().rev() {
            let cell = children.cell(bucket);
            cells.push(padded.pos(cell));
            free |= padded.bit(cell) as Free;
            let beside = padded
                .offsets()
                .map(|offset| (cell.wrapping_add_signed(offset).wrapping_sub(parents.origin) / 2) as u32);
            let mut buckets =
                beside.iter().filter_map(|slot| parents.slots[..parents.buckets].binary_search(slot).ok());
            bucket =
                buckets.find(|&bucket| self.paths[parents.paths(bucket)].contains(&free)).expect("it has a parent");
        }
        cells[prefix.len()..].reverse();
        cells
    }

    /// Lets `thin` move the paths that it keeps of each bucket to the front, and drops the buckets that it empties.
    #[inline(always)]
    fn retain(&mut self, depth: usize, mut thin: impl FnMut(usize, &mut [Free], usize) -> usize) {
        let Frontier { origin, slots, buckets, starts, ends, .. } = &mut self.frontiers[depth];
        let slots = &mut slots[..*buckets];
        let mut kept = 0;
        for bucket in 0..slots.len() {
            let slot = slots[bucket] as usize;
            let (start, end) = (starts[slot] as usize, &mut ends[slot]);
            let size = thin(*origin + 2 * slot, &mut self.paths[start..], *end as usize - start);
            *end = (start + size) as u32;
            slots[kept] = slot as u32;
            kept += usize::from(size > 0);
        }
        *buckets = kept;
    }
}

#[simd]
fn keep_feasible<S: Simd>(simd: S, all: &mut Frontiers, depth: usize, feasible: Layer) {
    all.retain(
        depth,
        #[inline(always)]
        |cell, paths, size| {
            let mut left = i32x8::splat(simd, size as i32) - lanes(simd);
            let mut kept = 0;
            let mut first = 0;
            loop {
                let free = i32x8::from_slice(simd, &paths[first..first + LANES]);
                kept += append(paths, kept, free, feasible.allows_each(cell, free) & left.simd_gt(0)) as usize;
                left -= LANES as i32;
                first += LANES;
                if first >= size {
                    break kept;
                }
            }
        },
    );
}

#[simd]
fn letter_bits<S: Simd>(simd: S, labels: &[u8], bits: &mut [Vec<Free>; 2]) {
    let [even, odd] = bits;
    grow(even, labels.len() / 2);
    grow(odd, labels.len() / 2);
    let bits = |labels: i32x8<S>| (i32x8::splat(simd, 1) << (labels & 31)) & Free::MAX;
    let vectors = labels.as_chunks::<2>().0.as_chunks::<LANES>().0;
    let (even, odd) = (even.as_chunks_mut::<LANES>().0, odd.as_chunks_mut::<LANES>().0);
    for ((pairs, even), odd) in vectors.iter().zip(even).zip(odd) {
        let pairs = i32x8::from_fn(simd, |lane| u16::from_le_bytes(pairs[lane]).into());
        bits(pairs).store_slice(even);
        bits(pairs >> 8).store_slice(odd);
    }
}

/// 0, 1, 2…
#[inline(always)]
fn lanes<S: Simd>(simd: S) -> i32x8<S> {
    i32x8::from_fn(simd, |lane| lane as i32)
}

/// Writes the `wanted` lanes of `values` to `list` from `at` on, and returns how many they are. It
/// overwrites a whole vector's worth.
#[inline(always)]
fn append<S: Simd>(list: &mut [Free], at: usize, values: i32x8<S>, wanted: mask32x8<S>) -> u32 {
    values.compress(wanted).store_slice(&mut list[at..at + LANES]);
    wanted.to_bitmask().count_ones()
}

#[inline(always)]
fn grow<T: Copy + Default>(list: &mut Vec<T>, length: usize) {
    if list.len() < length {
        list.resize(length, T::default());
    }
}
