//! Plain backtracking, with a path in each lane of a few vectors. It prunes nothing, and so needs next to no set-up.
//!
//! Each round takes the top paths off a stack and puts their children on it, with no branch that depends on a path.

use std::cell::Cell;

use fearless_simd::{Level, dispatch, i32x8, prelude::*};
use fearless_simd_macros::simd;

use super::incumbent::Incumbent;
use super::padded_grid::{MOST_CELLS, PaddedGrid};
use super::{Free, MAX_LENGTH, Outcome};
use crate::puzzle::Pos;

const LANES: usize = 8;
/// How many paths step in a round. Fewer would leave the processor waiting for the round before.
const WIDTH: usize = 2 * LANES;
/// After this many rounds, pruning is likely to be quicker, for all its set-up.
const MOST_ROUNDS: usize = 3000;
/// The stack grows with the ways on from each path, so one this tall means a huge tree. The search then gets far fewer
/// rounds in all, which only serve the hope of meeting the upper bound.
const TALL_STACK: usize = 180;
const ROUNDS_IN_A_HUGE_TREE: usize = 250;
/// The stack's room. A search that needs more gives up.
const MOST_PATHS: usize = 2 * WIDTH * MAX_LENGTH;
/// A path's end is its length in these units, plus its last cell.
const LENGTH_UNIT: i32 = MOST_CELLS as i32;

/// Some paths, each as its end and the labels that it has not used.
#[derive(Clone, Copy)]
struct Paths<const COUNT: usize> {
    ends: [i32; COUNT],
    free: [Free; COUNT],
}

impl<const COUNT: usize> Paths<COUNT> {
    /// Paths with no length and no free label, which have no children.
    const DEAD: Self = Self { ends: [0; _], free: [0; _] };
}

struct Memory {
    neighbours: [[u8; 4]; MOST_CELLS],
    /// The lowest [`WIDTH`] stay dead, so that every round has as many to take.
    stack: Paths<{ MOST_PATHS + 3 * WIDTH + LANES }>,
    /// The paths that each round took. A path's parent is among them.
    rounds: Vec<Paths<WIDTH>>,
}

thread_local! {
    /// Making it takes longer than most searches.
    static KEPT: Cell<Option<Box<Memory>>> = Cell::default();
}

/// Searches the paths that begin with `prefix`, unless they are so many that pruning them will be quicker.
pub(super) fn search(padded: &PaddedGrid, prefix: &[Pos], incumbent: &Incumbent) -> Outcome {
    let mut memory = KEPT.take().unwrap_or_else(Memory::new);
    let (outcome, length) = dispatch!(Level::new(), simd => backtrack(simd, padded, prefix, &mut memory));
    incumbent.offer(prefix[0], length, || memory.trace(padded, prefix, length));
    KEPT.set(Some(memory));
    outcome
}

/// Also returns the length of the longest path that it met.
#[simd]
fn backtrack<S: Simd>(simd: S, padded: &PaddedGrid, prefix: &[Pos], memory: &mut Memory) -> (Outcome, usize) {
    let Memory { neighbours, stack, rounds } = memory;
    padded.list_neighbours(neighbours);
    let (cell, used) = padded.state_after(prefix);
    stack.ends[WIDTH] = prefix.len() as i32 * LENGTH_UNIT + cell as i32;
    stack.free[WIDTH] = !used as Free;
    rounds.clear();

    let steps = padded.offsets().map(|offset| LENGTH_UNIT + offset as i32);
    let below_bound = padded.upper_bound as i32 * LENGTH_UNIT - 1;
    let mut longest = i32x8::splat(simd, 0);
    let mut height = WIDTH + 1;
    let mut most_rounds = MOST_ROUNDS;
    let outcome = loop {
        if height <= WIDTH || longest.simd_gt(below_bound).any_true() {
            break Outcome::Finished;
        }
        if height > TALL_STACK {
            most_rounds = ROUNDS_IN_A_HUGE_TREE;
        }
        if height > MOST_PATHS || rounds.len() >= most_rounds {
            break Outcome::OutOfBudget;
        }
        let mut taken = Paths::<WIDTH>::DEAD;
        taken.ends.copy_from_slice(&stack.ends[height - WIDTH..height]);
        taken.free.copy_from_slice(&stack.free[height - WIDTH..height]);
        // The four labels beside each path's end, a byte for each side.
        let mut around = [0; WIDTH];
        for (around, &end) in around.iter_mut().zip(&stack.ends[height - WIDTH..height]) {
            *around = i32::from_le_bytes(neighbours[end as usize % MOST_CELLS]);
        }
        rounds.push(taken);
        height = WIDTH.max(height - WIDTH);
        for first in (0..WIDTH / LANES).map(|vector| vector * LANES) {
            let vector = |lanes: &[i32; WIDTH]| i32x8::from_slice(simd, &lanes[first..first + LANES]);
            let (ends, free, around) = (vector(&taken.ends), vector(&taken.free), vector(&around));
            longest = longest.max(ends);
            // Down and right come last and so are tried first, as they lead away from the usual start.
            for side in [3, 1, 2, 0] {
                let after = free & !(i32x8::splat(simd, 1) << ((around >> (8 * side as u32)) & 31));
                let goes_on = after.simd_lt(free);
                after.compress(goes_on).store_slice(&mut stack.free[height..height + LANES]);
                (ends.compress(goes_on) + steps[side]).store_slice(&mut stack.ends[height..height + LANES]);
                height += goes_on.to_bitmask().count_ones() as usize;
            }
        }
    };
    (outcome, (longest.reduce_max() / LENGTH_UNIT) as usize)
}

impl Memory {
    #[cold]
    fn new() -> Box<Self> {
        Box::new(Self { neighbours: [[0; 4]; _], stack: Paths::DEAD, rounds: Vec::with_capacity(MOST_ROUNDS) })
    }

    /// The cells of a path of this `length` that the last search met.
    fn trace(&self, padded: &PaddedGrid, prefix: &[Pos], length: usize) -> Vec<Pos> {
        let mut earlier = self.rounds.iter().rev().flat_map(|round| round.ends.iter().zip(&round.free));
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
