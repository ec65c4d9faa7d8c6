//! Turns a block of states into all their children, in one loop with no branches.
//!
//! A state is a path's last cell and the letters that it has used. Counting hands tallies back up, so
//! here each state knows its parent, which those of [`super::frontiers`] do not.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u32x4};
use fearless_simd_macros::simd;

use super::ranked_grid::RankedGrid;
use crate::puzzle::Pos;

/// The most states expanded together.
pub(super) const BLOCK: usize = 512;
/// The most children of a block.
pub(super) const MOST_STATES: usize = 4 * BLOCK;

/// Sifting out the states that are hopeless or repeated costs more than expanding them, and most stay.
/// So only the paths whose length is a multiple of this are sifted.
pub(super) const SIFT_EVERY: usize = 3;

/// For each set of directions, the shuffle that moves their lanes to the front.
const TO_FRONT: [[u8; 16]; 16] = {
    let mut shuffles = [[0; 16]; 16];
    let mut set = 0;
    while set < 16 {
        let mut ways = set as u8;
        let mut byte = 0;
        while ways != 0 {
            shuffles[set][byte] = (4 * ways.trailing_zeros() as usize + byte % 4) as u8;
            byte += 1;
            if byte % 4 == 0 {
                ways &= ways - 1;
            }
        }
        set += 1;
    }
    shuffles
};

#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) cell: usize,
    pub(super) used: u32,
    /// The index of the state that it came from, one level up.
    pub(super) parent: usize,
}

/// The states of one path length, in the order of best paths.
#[derive(Clone)]
pub(super) struct States {
    pub(super) count: usize,
    // Whole vectors are written, so each array has room for one more.
    used: [u32; MOST_STATES + 4],
    /// The parent in the high half, and the cell in the low one.
    places: [u32; MOST_STATES + 4],
}

impl States {
    pub(super) const NONE: Self = Self { count: 0, used: [0; _], places: [0; _] };

    /// Becomes the one state that `path` leads to.
    pub(super) fn begin(&mut self, path: &[Pos], ranked: &RankedGrid) {
        let (cell, used) = ranked.state_after(path);
        self.places[0] = cell as u32;
        self.used[0] = used;
        self.count = 1;
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> State {
        let place = self.places[index] as usize;
        State { cell: place & 0xFFFF, used: self.used[index], parent: place >> 16 }
    }

    /// Keeps the states for which `keep` holds, with no branch on that. It is told the index that each would get.
    #[inline(always)]
    pub(super) fn retain(&mut self, mut keep: impl FnMut(State, usize) -> bool) {
        let mut kept = 0;
        for index in 0..self.count.min(MOST_STATES) {
            let state = self.get(index);
            self.places[kept % MOST_STATES] = self.places[index];
            self.used[kept % MOST_STATES] = state.used;
            kept += usize::from(keep(state, kept));
        }
        self.count = kept;
    }
}

/// A padded grid's moves, laid out for vectors.
pub(super) struct Stepper {
    /// The letters on the four sides of each cell, as bits.
    beside: Vec<u32>,
    /// For each set of directions, what they add to a cell's index.
    offsets: [[u32; 4]; 16],
}

impl Stepper {
    pub(super) fn new(ranked: &RankedGrid) -> Self {
        let steps = ranked.offsets();
        let mut offsets = [[0; 4]; 16];
        for (offsets, shuffle) in offsets.iter_mut().zip(&TO_FRONT) {
            for (lane, offset) in offsets.iter_mut().enumerate() {
                *offset = steps[usize::from(shuffle[4 * lane] / 4) % 4] as u32;
            }
        }
        Self { beside: dispatch!(Level::new(), simd => letters_beside(simd, ranked)), offsets }
    }

    /// Makes `children` the states that are one step on from a `block` of `parents`.
    pub(super) fn expand(&self, parents: &States, block: Range<usize>, children: &mut States) {
        dispatch!(Level::new(), simd => expand(simd, self, parents, block, children));
    }
}

#[simd]
fn expand<S: Simd>(simd: S, stepper: &Stepper, parents: &States, block: Range<usize>, children: &mut States) {
    let beside = stepper.beside.as_chunks::<4>().0;
    let mut written = 0;
    for parent in block.start..block.end.min(MOST_STATES) {
        let State { cell, used, .. } = parents.get(parent);
        let bits = u32x4::from_slice(simd, &beside[cell]);
        let ways = (bits & used).simd_eq(0).to_bitmask() as usize % 16;
        let slot = written % MOST_STATES;
        let used = (bits | used).swizzle_dyn(u8x16::from_slice(simd, &TO_FRONT[ways]));
        used.store_slice(&mut children.used[slot..][..4]);
        let places = u32x4::from_slice(simd, &stepper.offsets[ways]) + ((parent << 16) | cell) as u32;
        places.store_slice(&mut children.places[slot..][..4]);
        written += ways.count_ones() as usize;
    }
    children.count = written;
}

#[simd]
fn letters_beside<S: Simd>(_: S, ranked: &RankedGrid) -> Vec<u32> {
    let labels = ranked.neighbours.as_flattened();
    let mut bits = vec![0; labels.len()];
    for (bit, label) in bits.iter_mut().zip(labels) {
        *bit = 1 << (label & 31);
    }
    bits
}
