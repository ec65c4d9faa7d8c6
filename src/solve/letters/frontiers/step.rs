//! One step from a block of buckets. Recursive backtracking spends most of its time on mispredicted branches,
//! and this has none that depends on a path.

use std::ops::Range;

use fearless_simd::{i32x8, prelude::*, u32x8};
use fearless_simd_macros::simd;

use super::{Free, Frontiers, LANES, append, grow, lanes};
use crate::solve::vectors::sums_before;

#[simd]
pub(super) fn step<S: Simd>(simd: S, all: &mut Frontiers, depth: usize, block: Range<usize>) {
    let Some([parents, children]) = all.frontiers[depth..].first_chunk_mut() else { return };
    let stride = usize::from(all.stride);
    let buckets = &parents.slots[block.clone()];
    // The children's slots count from the cell above the first parent.
    children.origin = parents.cell(block.start) - stride;
    let slot_above = |parent: u32| usize::from((parent - buckets[0]) as u16);
    // From there to the slots on a parent's left, on its right and below it.
    let sides = [0, stride / 2, stride / 2 + 1, stride];
    let slots = slot_above(buckets[buckets.len() - 1]) + stride + 1;
    let starts = &mut children.starts[..slots.next_multiple_of(LANES)];
    let ends = &mut children.ends[..starts.len()];
    let parent_starts = &parents.starts[..];
    let parent_ends = &parents.ends[..parent_starts.len()];

    let sizes = &mut all.sizes[..];
    for &parent in buckets {
        sizes[slot_above(parent) + stride] = parent_ends[parent as usize] - parent_starts[parent as usize];
    }
    children.room = parents.room.end..allot(simd, parents.room.end, sizes, sides, starts, ends);
    grow(&mut all.paths, children.room.end);

    let bits = &all.bits[children.origin % 2][children.origin / 2..][..slots];
    let paths = &mut all.paths[..];
    for &parent in buckets {
        let around = slot_above(parent)..slot_above(parent) + stride + 1;
        let (ends, bits) = (&mut ends[..slots][around.clone()], &bits[around]);
        let mut next = [ends[sides[0]], ends[sides[1]], ends[sides[2]], ends[sides[3]]];
        let bits = [bits[sides[0]], bits[sides[1]], bits[sides[2]], bits[sides[3]]];
        step_bucket(simd, paths, parent_starts[parent as usize]..parent_ends[parent as usize], bits, &mut next);
        for (side, next) in sides.into_iter().zip(next) {
            ends[side] = next;
        }
    }
    children.buckets = list_filled(simd, starts, ends, &mut children.slots);
}

/// Gives each slot room for all the paths beside it, from `first` on, and returns where that ends. It clears `sizes`.
#[inline(always)]
fn allot<S: Simd>(
    simd: S,
    first: usize,
    sizes: &mut [u32],
    sides: [usize; 4],
    starts: &mut [u32],
    ends: &mut [u32],
) -> usize {
    let mut before = u32x8::splat(simd, first as u32);
    let (starts, ends) = (starts.as_chunks_mut::<LANES>().0, ends.as_chunks_mut::<LANES>().0);
    for (index, (starts, ends)) in starts.iter_mut().zip(ends).enumerate() {
        let around = &mut sizes[index * LANES..index * LANES + sides[3] + LANES];
        let beside = |side: usize| u32x8::from_slice(simd, &around[sides[side]..sides[side] + LANES]);
        let paths = beside(0) + beside(1) + beside(2) + beside(3);
        around[..LANES].fill(0);
        // Whole vectors are written, so a slot that gets any needs room for one more.
        let room = paths + paths.min(u32x8::splat(simd, 1)) * LANES as u32;
        let first = sums_before(room, &mut before);
        first.store_slice(starts);
        first.store_slice(ends);
    }
    before[0] as usize
}

/// Tries the four letters beside a `bucket` on each of its paths, and writes those that go on at the `next` places.
#[inline(always)]
fn step_bucket<S: Simd>(simd: S, paths: &mut [Free], bucket: Range<u32>, bits: [Free; 4], next: &mut [u32; 4]) {
    let mut first = bucket.start;
    let mut left = i32x8::splat(simd, (bucket.end - first) as i32) - lanes(simd);
    loop {
        let free = i32x8::from_slice(simd, &paths[first as usize..first as usize + LANES]);
        let free = left.simd_gt(0).select(free, i32x8::splat(simd, 0));
        for (next, bit) in next.iter_mut().zip(bits) {
            // Flipping a letter's bit makes the set smaller just if the letter was free.
            let after = free ^ bit;
            *next += append(paths, *next as usize, after, after.simd_lt(free));
        }
        left -= LANES as i32;
        first += LANES as u32;
        if first >= bucket.end {
            return;
        }
    }
}

/// Lists the slots that have paths, and returns how many they are.
#[inline(always)]
fn list_filled<S: Simd>(simd: S, starts: &[u32], ends: &[u32], list: &mut [u32]) -> usize {
    let mut slots: u32x8<S> = lanes(simd).bitcast();
    let mut filled = 0;
    for (starts, ends) in starts.as_chunks::<LANES>().0.iter().zip(ends.as_chunks::<LANES>().0) {
        let is_filled = !u32x8::from_slice(simd, ends).simd_eq(u32x8::from_slice(simd, starts));
        slots.compress(is_filled).store_slice(&mut list[filled as usize..filled as usize + LANES]);
        filled += is_filled.to_bitmask().count_ones();
        slots += LANES as u32;
    }
    filled as usize
}
