//! Depth-first search over blocks of states instead of single ones.
//!
//! Backtracking spends most of its time on mispredicted branches. Here one loop without branches
//! turns a block of states into all their children, and the search then descends into those a
//! block at a time. Children keep their order, so the first path found of each length is the
//! first in the order of best paths.

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u64x4};
use fearless_simd_macros::simd;

use super::MAX_LENGTH;
use super::incumbent::{Incumbent, Rank};
use super::padded_grid::PaddedGrid;
use super::pruning_table::{self, PruningTable};
use crate::puzzle::Pos;
use crate::solve::{Cancelled, Monitor};

/// The most states expanded together.
const BLOCK: usize = 256;
/// Room for a block's children.
const LEVEL: usize = 4 * BLOCK;
const SEEN_BITS: u32 = 14;
/// A pruning table takes about as long to build as this many states take for each cell of the padded grid.
const TABLE_COST: usize = 4;

/// A path's last cell (bits 32 to 47) and used letters (the low bits). The top 16 bits number the
/// search, so that the table of seen states need not be cleared between searches.
type State = u64;

fn cell_of(state: State) -> usize {
    usize::from((state >> 32) as u16)
}

fn used_by(state: State) -> u32 {
    state as u32
}

/// Buffers that a thread keeps, since making them takes longer than most searches.
#[derive(Default)]
struct Scratch {
    /// The states of each path length, [`LEVEL`] apart.
    levels: Vec<State>,
    /// Recent states by hash. A state met again has the same future, so it is dropped.
    seen: Vec<State>,
    searches: u16,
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
        if scratch.searches == 0 || scratch.searches == u16::MAX {
            scratch = Scratch { levels: vec![0; (MAX_LENGTH + 1) * LEVEL], seen: vec![0; 1 << SEEN_BITS], searches: 0 };
        }
        scratch.searches += 1;
        let pruning = PruningTable::unbounded(padded);
        let next_table = TABLE_COST * padded.labels.len();
        Self { padded, incumbent, monitor, pruning, scratch, work: 0, next_table }
    }

    /// Searches the paths that begin with `prefix`. Ranks must rise from one call to the next, as
    /// states seen by an earlier call are skipped.
    pub(super) fn run(&mut self, prefix: &[Pos], rank: Rank, budget: usize) -> Result<Outcome, Cancelled> {
        let (last, used) = self.padded.state_after(prefix);
        self.scratch.levels[0] = (u64::from(self.scratch.searches) << 48) | ((last as u64) << 32) | u64::from(used);

        // For each level in use: the block being expanded, and how many states the level holds.
        let mut stack: Vec<(Range<usize>, usize)> = Vec::with_capacity(MAX_LENGTH);
        stack.push((0..0, 1));
        while let Some((block, count)) = stack.last_mut() {
            if block.end == *count {
                stack.pop();
                continue;
            }
            // Narrow blocks at first dive to a long path, which makes the bound bite sooner.
            *block = block.end..(block.end + (self.work / 8).clamp(16, BLOCK)).min(*count);
            let block = block.clone();
            let depth = stack.len() - 1;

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
            let length = prefix.len() + depth;
            let (parents, children) = self.scratch.levels[depth * LEVEL..].split_at_mut(LEVEL);
            let feasible = self.pruning.at_length(length);
            let seen = &mut self.scratch.seen;
            let written =
                dispatch!(Level::new(), simd => expand(simd, self.padded, feasible, seen, &parents[block], children));
            if written > 0 {
                if length + 1 >= needed {
                    self.incumbent.offer(rank, length + 1, || self.trace(prefix, &stack));
                }
                stack.push((0..0, written));
            }
        }
        Ok(Outcome::Finished)
    }

    /// The path to the first child just made. Each state's parent is in the block above it.
    fn trace(&self, prefix: &[Pos], stack: &[(Range<usize>, usize)]) -> Vec<Pos> {
        let mut state = self.scratch.levels[stack.len() * LEVEL];
        let mut path = prefix.to_vec();
        for (depth, (block, _)) in stack.iter().enumerate().rev() {
            let cell = cell_of(state);
            path.push(self.padded.pos(cell));
            let used_before = used_by(state) ^ self.padded.bit(cell);
            let is_parent = |&&parent: &&State| {
                used_by(parent) == used_before && [1, self.padded.stride].contains(&cell_of(parent).abs_diff(cell))
            };
            state = *self.scratch.levels[depth * LEVEL..][block.clone()]
                .iter()
                .find(is_parent)
                .expect("every state has its parent in the block above");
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

/// Writes the children of those `parents` that are feasible and new, and returns their number.
#[simd]
fn expand<S: Simd>(
    simd: S,
    padded: &PaddedGrid,
    feasible: &[u64],
    seen: &mut [State],
    parents: &[State],
    children: &mut [State],
) -> usize {
    let neighbours = &padded.neighbours[..feasible.len()];
    let seen = &mut seen[..1 << SEEN_BITS];
    let children = &mut children[..LEVEL + 4];
    let moves = u64x4::from_slice(simd, &padded.offsets().map(|offset| (offset as u64) << 32));
    let bytes = u64x4::from_slice(simd, &[0, 8, 16, 24]);
    let one = u64x4::splat(simd, 1);
    let mut written = 0;
    for &parent in parents {
        let cell = cell_of(parent);
        let slot = &mut seen[(parent.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SEEN_BITS)) as usize];
        let alive =
            pruning_table::allows(feasible[cell], used_by(parent)) & (std::mem::replace(slot, parent) != parent);

        let bits = one << ((u64x4::splat(simd, neighbours[cell].into()) >> bytes) & 31);
        let legal = (bits & parent).simd_eq(0);
        (moves + bits + parent).compress(legal).store_slice(&mut children[written % LEVEL..][..4]);
        written += legal.to_bitmask().count_ones() as usize * usize::from(alive);
    }
    written
}
