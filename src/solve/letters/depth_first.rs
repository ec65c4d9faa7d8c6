//! Plain backtracking, with a path in each lane of a few vectors. It prunes nothing, and so needs next to no set-up.
//!
//! Each round takes the top paths off a stack and puts their children on it, with no branch that depends on a path.
//! The first rounds are narrow, so that they soon get deep and may meet the upper bound. The later ones are wide,
//! so that the processor need not wait for the round before.

use std::cell::Cell;

use fearless_simd::{Level, dispatch, i32x8, prelude::*};
use fearless_simd_macros::simd;

use super::incumbent::Incumbent;
use super::padded_grid::{MOST_CELLS, PaddedGrid};
use super::{Free, MAX_LENGTH, Outcome};
use crate::puzzle::Pos;

const LANES: usize = 8;
/// How many vectors of paths step in a narrow round, and at most in a wide one.
const NARROW: usize = 2;
const WIDE: usize = 16;
/// The first rounds take this many vectors: enough to reach the end of the longest path.
const FIRST_DESCENT: usize = NARROW * MAX_LENGTH;
/// After this many vectors, pruning is likely to be quicker, for all its set-up.
const MOST_VECTORS: usize = 6000;
/// The stack grows with the ways on from each path, so one this tall in the first descent means a huge tree. The
/// search then takes far fewer vectors, which only serve the hope of meeting the upper bound.
const TALL_STACK: usize = 190;
const VECTORS_IN_A_HUGE_TREE: usize = 500;
/// The stack's room. A search that needs more gives up.
const MOST_PATHS: usize = 1024;
/// The stack's lowest paths have no length and no free label. They fill a round up, and have no children.
const DEAD_PATHS: usize = NARROW * LANES;
/// A path's end is its length in these units, plus its last cell.
const LENGTH_UNIT: i32 = MOST_CELLS as i32;

/// Some paths, each as its end and the labels that it has not used.
struct Paths<List> {
    ends: List,
    free: List,
}

struct Memory {
    neighbours: [[u8; 4]; MOST_CELLS],
    stack: Paths<[i32; 2 * MOST_PATHS + 4 * LANES]>,
    /// The vectors that the rounds took. A path's parent is among them.
    taken: Paths<Vec<[i32; LANES]>>,
}

thread_local! {
    /// Making it takes longer than most searches.
    static KEPT: Cell<Option<Box<Memory>>> = Cell::default();
}

/// Searches the paths that begin with `prefix`, unless they are so many that pruning them will be quicker.
pub(super) fn search(padded: &PaddedGrid, prefix: &[Pos], incumbent: &Incumbent) -> Outcome {
    let mut memory = KEPT.take().unwrap_or_else(Memory::new);
    let (outcome, length, taken) = dispatch!(Level::new(), simd => backtrack(simd, padded, prefix, &mut memory));
    incumbent.offer(prefix[0], length, || memory.trace(padded, prefix, length, taken));
    KEPT.set(Some(memory));
    outcome
}

/// Also returns the length of the longest path that it met, and how many vectors it took.
#[simd]
fn backtrack<S: Simd>(simd: S, padded: &PaddedGrid, prefix: &[Pos], memory: &mut Memory) -> (Outcome, usize, usize) {
    let mut search = Backtracking::new(simd, padded, prefix, memory);
    let mut is_huge = false;
    while search.may_take(if is_huge { VECTORS_IN_A_HUGE_TREE } else { FIRST_DESCENT }) {
        search.round::<NARROW>(NARROW);
        is_huge |= search.height > TALL_STACK;
    }
    while !is_huge && search.may_take(MOST_VECTORS) {
        search.round::<WIDE>((search.height - DEAD_PATHS).div_ceil(LANES).min(WIDE));
    }
    let outcome = if search.is_over() { Outcome::Finished } else { Outcome::OutOfBudget };
    (outcome, (search.longest.reduce_max() / LENGTH_UNIT) as usize, search.taken)
}

struct Backtracking<'a, S: Simd> {
    memory: &'a mut Memory,
    /// How many paths are on the stack, and how many vectors it has taken off.
    height: usize,
    taken: usize,
    /// What a step to each side adds to a path's end.
    steps: [i32; 4],
    /// The greatest end that each lane has taken.
    longest: i32x8<S>,
    /// The greatest end of a path that is shorter than the upper bound.
    below_bound: i32,
}

impl<'a, S: Simd> Backtracking<'a, S> {
    #[inline(always)]
    fn new(simd: S, padded: &PaddedGrid, prefix: &[Pos], memory: &'a mut Memory) -> Self {
        padded.list_neighbours(&mut memory.neighbours);
        let (cell, used) = padded.state_after(prefix);
        memory.stack.ends[DEAD_PATHS] = prefix.len() as i32 * LENGTH_UNIT + cell as i32;
        memory.stack.free[DEAD_PATHS] = !used as Free;
        Self {
            memory,
            height: DEAD_PATHS + 1,
            taken: 0,
            steps: padded.offsets().map(|offset| LENGTH_UNIT + offset as i32),
            longest: i32x8::splat(simd, 0),
            below_bound: padded.upper_bound as i32 * LENGTH_UNIT - 1,
        }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.height <= DEAD_PATHS || self.longest.simd_gt(self.below_bound).any_true()
    }

    /// Whether it should go on, if it may take so many `vectors` in all.
    #[inline(always)]
    fn may_take(&self, vectors: usize) -> bool {
        !self.is_over() && self.taken < vectors && self.height <= MOST_PATHS
    }

    /// Replaces the top `vectors` of paths, which are `MOST` at most, by their children.
    #[inline(always)]
    fn round<const MOST: usize>(&mut self, vectors: usize) {
        let simd = self.longest.simd;
        let Memory { neighbours, stack, taken } = self.memory;
        let top = self.height - vectors * LANES..self.height;
        let ends = &mut taken.ends[self.taken..self.taken + vectors];
        let free = &mut taken.free[self.taken..self.taken + vectors];
        self.taken += vectors;
        self.height = DEAD_PATHS.max(top.start);

        // The four labels beside each path's end, a byte for each side.
        let mut around = [[0; LANES]; MOST];
        let (top_ends, top_free) = (stack.ends[top.clone()].as_chunks().0, stack.free[top].as_chunks().0);
        for vector in 0..vectors {
            for (around, &end) in around[vector].iter_mut().zip(&top_ends[vector]) {
                *around = i32::from_le_bytes(neighbours[end as usize % MOST_CELLS]);
            }
            ends[vector] = top_ends[vector];
            free[vector] = top_free[vector];
        }

        for vector in 0..vectors {
            let load = |vectors: &[[i32; LANES]]| i32x8::from_slice(simd, &vectors[vector]);
            let (ends, free, around) = (load(ends), load(free), load(&around));
            self.longest = self.longest.max(ends);
            // The height is less already. Saying so spares the checks of bounds.
            self.height %= 2 * MOST_PATHS;
            // Down and right come last and so are tried first, as they lead away from the usual start.
            for side in [3, 1, 2, 0] {
                let after = free & !(i32x8::splat(simd, 1) << ((around >> (8 * side as u32)) & 31));
                let goes_on = after.simd_lt(free);
                let room = self.height..self.height + LANES;
                after.compress(goes_on).store_slice(&mut stack.free[room.clone()]);
                (ends.compress(goes_on) + self.steps[side]).store_slice(&mut stack.ends[room]);
                self.height += goes_on.to_bitmask().count_ones() as usize;
            }
        }
    }
}

impl Memory {
    #[cold]
    fn new() -> Box<Self> {
        let list = || vec![[0; LANES]; MOST_VECTORS + WIDE];
        let (stack, taken) = (Paths { ends: [0; _], free: [0; _] }, Paths { ends: list(), free: list() });
        Box::new(Self { neighbours: [[0; 4]; _], stack, taken })
    }

    /// The cells of a path of this `length` among the vectors that the last search has `taken`.
    fn trace(&self, padded: &PaddedGrid, prefix: &[Pos], length: usize, taken: usize) -> Vec<Pos> {
        let mut earlier = self.taken.ends[..taken].as_flattened().iter().zip(self.taken.free.as_flattened()).rev();
        let mut path = prefix.to_vec();
        let mut found = earlier.find(|(end, _)| *end / LENGTH_UNIT == length as i32);
        while let Some((&end, &free)) = found.filter(|_| path.len() < length) {
            let cell = end as usize % MOST_CELLS;
            path.push(padded.pos(cell));
            let ends_before = padded.offsets().map(|offset| end - LENGTH_UNIT + offset as i32);
            let free_before = free | padded.bit(cell) as Free;
            found = earlier.find(|&(end, &free)| free == free_before && ends_before.contains(end));
        }
        path[prefix.len()..].reverse();
        path
    }
}
