//! Depth-first search over blocks of states instead of single ones.
//!
//! Backtracking spends most of its time on mispredicted branches. Here one loop without branches
//! turns a block of states into all their children, and the search then descends into those a
//! block at a time. Children keep their order, so the first path found of each length is the
//! first in the order of best paths.

use std::cell::Cell;
use std::ops::Range;

use super::MAX_LENGTH;
use super::block::{BLOCK, SIFT_EVERY, States, Stepper};
use super::incumbent::{Incumbent, Rank};
use super::padded_grid::PaddedGrid;
use super::pruning_table::{Layer, PruningTable};
use super::seen::Seen;
use crate::puzzle::Pos;
use crate::solve::{Cancelled, Monitor};

/// A pruning table takes about as long to build as this many states take for each cell of the padded grid.
const TABLE_COST: usize = 5;

/// Buffers that a thread keeps, since making them takes longer than most searches.
#[derive(Default)]
struct Scratch {
    /// The states of each path length.
    levels: Vec<States>,
    seen: Seen<12>,
}

thread_local! {
    static SCRATCH: Cell<Scratch> = Cell::default();
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Finished,
    OutOfBudget,
}

pub(super) struct Search<'a> {
    padded: &'a PaddedGrid,
    stepper: Stepper,
    incumbent: &'a Incumbent<'a>,
    monitor: &'a Monitor,
    pruning: PruningTable,
    scratch: Scratch,
    /// States expanded so far.
    work: usize,
    /// The work after which a new pruning table is worth its cost.
    next_table: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(padded: &'a PaddedGrid, incumbent: &'a Incumbent, monitor: &'a Monitor) -> Self {
        let mut scratch = SCRATCH.take();
        if scratch.levels.is_empty() {
            scratch.levels = vec![States::NONE; MAX_LENGTH + 1];
        }
        scratch.seen.forget();
        let pruning = PruningTable::unbounded(padded);
        let next_table = TABLE_COST * padded.labels.len();
        Self { padded, stepper: Stepper::new(padded), incumbent, monitor, pruning, scratch, work: 0, next_table }
    }

    /// Searches the paths that begin with `prefix`. Ranks must rise from one call to the next, as
    /// states seen by an earlier call are skipped.
    pub(super) fn run(&mut self, prefix: &[Pos], rank: Rank, budget: usize) -> Result<Outcome, Cancelled> {
        self.scratch.levels[0].begin(prefix, self.padded);

        // For each level in use, the block that is being expanded.
        let mut stack: Vec<Range<usize>> = Vec::with_capacity(MAX_LENGTH);
        stack.push(0..0);
        while let Some(depth) = stack.len().checked_sub(1) {
            let first = stack[depth].end;
            let count = self.scratch.levels[depth].count;
            if first == count {
                stack.pop();
                continue;
            }
            // Narrow blocks at first dive to a long path, which makes the bound bite sooner.
            let block = first..count.min(first + (self.work / 6).clamp(64, BLOCK));
            stack[depth] = block.clone();

            self.monitor.check()?;
            let needed = self.incumbent.needed(rank);
            if needed > self.padded.upper_bound {
                break;
            }
            if self.work > budget {
                return Ok(Outcome::OutOfBudget);
            }
            if self.work >= self.next_table && needed > self.pruning.target {
                self.pruning = PruningTable::towards(needed, self.padded);
                self.next_table = self.work + TABLE_COST * self.padded.labels.len();
            }

            self.work += block.len();
            let length = prefix.len() + depth + 1;
            let (above, below) = self.scratch.levels.split_at_mut(depth + 1);
            self.stepper.expand(&above[depth], block, &mut below[0]);
            if below[0].count == 0 {
                continue;
            }
            if length >= needed {
                self.incumbent.offer(rank, length, || self.trace(prefix, depth + 1));
            }
            if length.is_multiple_of(SIFT_EVERY) {
                sift(&mut self.scratch.levels[depth + 1], self.pruning.at_length(length), &mut self.scratch.seen);
            }
            stack.push(0..0);
        }
        Ok(Outcome::Finished)
    }

    /// The path to the first state that is `steps` on from `prefix`.
    fn trace(&self, prefix: &[Pos], steps: usize) -> Vec<Pos> {
        let mut path = prefix.to_vec();
        let mut index = 0;
        for level in self.scratch.levels[1..=steps].iter().rev() {
            let state = level.get(index);
            path.push(self.padded.pos(state.cell));
            index = state.parent;
        }
        path[prefix.len()..].reverse();
        path
    }
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        SCRATCH.set(std::mem::take(&mut self.scratch));
    }
}

/// Keeps only the states that are feasible and new.
#[inline(never)]
fn sift(states: &mut States, feasible: Layer, seen: &mut Seen<12>) {
    states.retain(|state, _| seen.insert(seen.key(state)) & feasible.allows(state.cell, state.used));
}
