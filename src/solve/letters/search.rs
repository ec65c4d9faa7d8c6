//! A branch-and-bound search for a longest path, which descends into the paths a block at a time.

use std::cell::Cell;
use std::ops::RangeInclusive;

use super::frontiers::Frontiers;
use super::incumbent::Incumbent;
use super::pruning_table::PruningTable;
use super::ranked_grid::RankedGrid;
use super::seen::Seen;
use super::{MAX_LENGTH, Outcome};
use crate::puzzle::Pos;
use crate::solve::{Cancelled, Monitor};

/// The most paths in a block.
const BLOCK: usize = 2048;
/// Aiming a pruning table takes about as long as stepping from this many paths for each cell of the grid.
const TABLE_COST: usize = 4;
/// Looking for repeats costs more than a step, and on most boards they are few. It begins after this much work.
const WORK_BEFORE_REPEATS: usize = 50_000;

thread_local! {
    /// A thread keeps its table, since making one takes longer than most searches.
    static SEEN: Cell<Seen<12>> = Cell::default();
}

pub(super) struct Search<'a> {
    ranked: &'a RankedGrid,
    monitor: &'a Monitor,
    /// It looks for no path that is shorter than the table's target.
    pruning: PruningTable,
    upper_bound: usize,
    frontiers: Frontiers,
    seen: Seen<12>,
    /// How many paths it has stepped from.
    work: usize,
    /// The work after which it is worth aiming the table anew.
    next_table: usize,
}

impl<'a> Search<'a> {
    /// A search for paths whose length is in `lengths`, which must not be empty.
    pub(super) fn new(ranked: &'a RankedGrid, lengths: RangeInclusive<usize>, monitor: &'a Monitor) -> Self {
        let frontiers = Frontiers::on(ranked);
        let mut seen = SEEN.take();
        seen.forget();
        let pruning = PruningTable::towards(*lengths.start(), ranked);
        Self { ranked, monitor, pruning, upper_bound: *lengths.end(), frontiers, seen, work: 0, next_table: 0 }
    }

    /// Makes it a search for other `lengths`.
    pub(super) fn aim(&mut self, lengths: RangeInclusive<usize>) {
        self.seen.forget();
        self.upper_bound = *lengths.end();
        if self.pruning.target != *lengths.start() {
            self.pruning.aim(*lengths.start(), self.ranked);
        }
    }

    /// Searches the paths that begin with `prefix`, until its work in all exceeds `budget`.
    pub(super) fn run(&mut self, prefix: &[Pos], incumbent: &Incumbent, budget: usize) -> Result<Outcome, Cancelled> {
        self.frontiers.begin(prefix, self.ranked);
        // For each depth in use, the first bucket that is still to be searched.
        let mut stack: Vec<usize> = Vec::with_capacity(MAX_LENGTH);
        stack.push(0);
        while let Some(&first) = stack.last() {
            let depth = stack.len() - 1;
            if first == self.frontiers.buckets(depth) {
                stack.pop();
                continue;
            }
            self.monitor.check()?;
            let length = prefix.len() + depth;
            if length == self.upper_bound {
                self.offer(prefix, depth, first, incumbent);
            }
            let needed = incumbent.needed(prefix[0]);
            if needed > self.upper_bound || self.work > budget {
                // Some of the paths that it has seen are not searched yet.
                self.seen.forget();
                return Ok(if needed > self.upper_bound { Outcome::Finished } else { Outcome::OutOfBudget });
            }
            if needed > self.pruning.target && self.work >= self.next_table {
                self.pruning.aim(needed, self.ranked);
                self.next_table = self.work + TABLE_COST * self.ranked.labels.len();
            }

            let (block, paths) = self.frontiers.block(depth, first, BLOCK);
            stack[depth] = block.end;
            self.work += paths;
            self.frontiers.step(depth, block);
            self.sift(depth + 1, length + 1);
            if self.frontiers.buckets(depth + 1) > 0 {
                stack.push(0);
            } else {
                self.offer(prefix, depth, first, incumbent);
            }
        }
        Ok(Outcome::Finished)
    }

    /// Drops the paths at `depth` that are hopeless or repeated, at the lengths where that is worth its cost.
    fn sift(&mut self, depth: usize, length: usize) {
        let steps_left = self.pruning.target.saturating_sub(length);
        if length.is_multiple_of(2) && steps_left > 3 {
            self.frontiers.keep_feasible(depth, self.pruning.at_length(length, self.ranked));
        }
        if length.is_multiple_of(4) && steps_left > 7 && self.work > WORK_BEFORE_REPEATS {
            self.frontiers.keep_new(depth, &mut self.seen);
        }
    }

    /// Offers `incumbent` a path in a `bucket` that is `depth` steps on from `prefix`.
    fn offer(&self, prefix: &[Pos], depth: usize, bucket: usize, incumbent: &Incumbent) {
        let trace = || self.frontiers.trace(prefix, depth, bucket, self.ranked);
        incumbent.offer(prefix[0], prefix.len() + depth, trace);
    }
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        SEEN.set(std::mem::take(&mut self.seen));
        std::mem::take(&mut self.frontiers).put_back();
    }
}
