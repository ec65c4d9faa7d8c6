//! Counts the paths of the best length from one start, a block of states at a time.
//!
//! Few states lie on a best path, so only those are touched on the way back up.

use std::cell::Cell;

use super::MAX_LENGTH;
use super::block::{BLOCK, MOST_STATES, SIFT_EVERY, State, States, Stepper};
use super::padded_grid::PaddedGrid;
use super::pruning_table::{Layer, PruningTable};
use super::ranked_grid::RankedGrid;
use super::seen::Seen;
use crate::puzzle::{Board, Pos, Start};
use crate::solve::{Cancelled, Count, Monitor};

const MEMO_BITS: u32 = 14;

/// The best paths onward from one state.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) count: Count,
    /// Which cells of the first path, by step, some of them miss.
    pub(super) missed: u32,
    /// The chance that a player who has come this far finishes one of them, if the counter is weighing.
    pub(super) chance: f32,
}

/// The states of one path length, and their tallies.
#[derive(Clone)]
struct Level {
    states: States,
    tallies: Vec<Tally>,
    /// The states whose tally is not zero.
    fruitful: Vec<usize>,
    /// For each repeat that was sifted out while its twin was still to be counted: its parent, and that twin.
    repeats: Vec<(usize, usize)>,
}

impl Level {
    #[inline]
    fn add(&mut self, index: usize, Tally { count, missed, chance }: Tally) {
        let sum = &mut self.tallies[index];
        if sum.count == Count::ZERO {
            self.fruitful.push(index);
        }
        *sum = Tally { count: sum.count + count, missed: sum.missed | missed, chance: sum.chance + chance };
    }

    fn clear(&mut self) {
        for index in self.fruitful.drain(..) {
            self.tallies[index] = Tally::default();
        }
        self.repeats.clear();
    }
}

/// Recent states and what became of them, slot for slot.
#[derive(Default)]
struct Memo {
    seen: Seen<MEMO_BITS>,
    /// Each state's index on its level, which holds while its block is being counted.
    indices: Vec<u16>,
    /// The tally of a state that turned out fruitful, with its key.
    tallies: Vec<(u64, Tally)>,
}

/// Buffers that a thread keeps, since making them takes longer than most counts.
#[derive(Default)]
struct Scratch {
    levels: Vec<Level>,
    memo: Memo,
}

thread_local! {
    static SCRATCH: Cell<Scratch> = Cell::default();
}

impl Scratch {
    fn take() -> Self {
        let mut scratch = SCRATCH.take();
        if scratch.memo.seen.forget() {
            scratch.memo.indices = vec![0; Seen::<MEMO_BITS>::SLOTS];
            scratch.memo.tallies = vec![Default::default(); Seen::<MEMO_BITS>::SLOTS];
        }
        scratch.levels.iter_mut().for_each(Level::clear);
        scratch.levels.resize_with(MAX_LENGTH, || Level {
            states: States::NONE,
            tallies: vec![Tally::default(); MOST_STATES],
            fruitful: Vec::new(),
            repeats: Vec::new(),
        });
        scratch
    }
}

/// It must not be used again after an error.
pub(super) struct Counter<'a> {
    ranked: RankedGrid,
    stepper: Stepper,
    pruning: PruningTable,
    monitor: &'a Monitor,
    /// Paths count only if they end at this index or later. Started anywhere, that takes each path
    /// from its earlier end and leaves out its reverse.
    earliest_end: usize,
    /// For each cell on the first path, the bit of its step.
    step_bits: Vec<u32>,
    on_a_path: Vec<bool>,
    scratch: Scratch,
    /// How many more states it may expand.
    budget: usize,
    is_weighing: bool,
}

impl<'a> Counter<'a> {
    pub(super) fn new(board: &Board, start: Pos, first_path: &[Pos], monitor: &'a Monitor) -> Self {
        let ranked = RankedGrid::of(PaddedGrid::around(board.grid(), start, first_path.len()));
        let mut step_bits = vec![0; ranked.labels.len()];
        for (step, &pos) in first_path.iter().enumerate() {
            if start.distance(pos) < ranked.upper_bound {
                step_bits[ranked.index(pos)] = 1 << step;
            }
        }
        Self {
            stepper: Stepper::new(&ranked),
            pruning: PruningTable::towards(first_path.len(), &ranked),
            monitor,
            earliest_end: if board.start() == Start::Anywhere { ranked.start } else { 0 },
            on_a_path: vec![false; step_bits.len()],
            step_bits,
            scratch: Scratch::take(),
            budget: usize::MAX,
            is_weighing: false,
            ranked,
        }
    }

    /// Makes it stop, as if cancelled, after this many states.
    pub(super) fn within(mut self, budget: usize) -> Self {
        self.budget = budget;
        self
    }

    pub(super) fn budget(&self) -> usize {
        self.budget
    }

    /// Makes it work out each [`Tally::chance`].
    pub(super) fn weighing(mut self) -> Self {
        self.is_weighing = true;
        self
    }

    /// How many of the letters in reach a best path does not use.
    pub(super) fn letters_left_out(&self) -> usize {
        self.ranked.letters + 1 - self.pruning.target
    }

    /// The cells of all the paths counted so far.
    pub(super) fn visited_cells(&self) -> impl Iterator<Item = Pos> {
        (0..self.on_a_path.len()).filter(|&cell| self.on_a_path[cell]).map(|cell| self.ranked.pos(cell))
    }

    /// Counts the best paths that begin with `prefix`.
    pub(super) fn tally_after(&mut self, prefix: &[Pos]) -> Result<Tally, Cancelled> {
        self.scratch.levels[prefix.len() - 1].states.begin(prefix, &self.ranked);
        self.count(prefix.len())?;
        let level = &mut self.scratch.levels[prefix.len() - 1];
        let mut tally = level.tallies[0];
        if self.is_weighing {
            tally.chance = weigh(tally.chance, level.states.get(0), self.pruning.target - prefix.len(), &self.ranked);
        }
        level.clear();
        for cell in prefix.iter().map(|&pos| self.ranked.index(pos)) {
            tally.missed &= !self.step_bits[cell];
            self.on_a_path[cell] |= tally.count > Count::ZERO;
        }
        Ok(tally)
    }

    /// Tallies the ways to finish each of the paths of `length` cells, leaving out the cell that it is on.
    fn count(&mut self, length: usize) -> Result<(), Cancelled> {
        let level = &mut self.scratch.levels[length - 1];
        let states = level.states.count;
        if length == self.pruning.target {
            for index in 0..states {
                if level.states.get(index).cell >= self.earliest_end {
                    level.add(index, Tally { count: Count::ONE, missed: !0, chance: 0.0 });
                }
            }
            return Ok(());
        }
        for first in (0..states).step_by(BLOCK) {
            let block = first..states.min(first + BLOCK);
            self.monitor.check()?;
            self.budget = self.budget.checked_sub(block.len()).ok_or(Cancelled)?;
            let (parents, children) = parents_and_children(&mut self.scratch.levels, length);
            self.stepper.expand(&parents.states, block, &mut children.states);
            let is_sifted = (length + 1).is_multiple_of(SIFT_EVERY) && length + SIFT_EVERY < self.pruning.target;
            if is_sifted {
                sift(parents, children, self.pruning.at_length(length + 1, &self.ranked), &mut self.scratch.memo);
            }
            self.count(length + 1)?;
            self.hand_up(length, is_sifted);
        }
        Ok(())
    }

    /// Adds the tallies of the children of the paths of `length` cells to those of their parents.
    fn hand_up(&mut self, length: usize, is_sifted: bool) {
        let Scratch { levels, memo } = &mut self.scratch;
        let (parents, children) = parents_and_children(levels, length);
        for &index in &children.fruitful {
            let state = children.states.get(index);
            let tally = &mut children.tallies[index];
            tally.missed &= !self.step_bits[state.cell];
            self.on_a_path[state.cell] = true;
            if self.is_weighing {
                tally.chance = weigh(tally.chance, state, self.pruning.target - length - 1, &self.ranked);
            }
            parents.add(state.parent, *tally);
            let key = memo.seen.key(state.cell, state.used);
            if is_sifted && memo.seen.holds(key) {
                memo.tallies[key.slot] = (key.bits, *tally);
            }
        }
        for &(parent, twin) in &children.repeats {
            if children.tallies[twin].count > Count::ZERO {
                parents.add(parent, children.tallies[twin]);
            }
        }
        children.clear();
    }
}

impl Drop for Counter<'_> {
    fn drop(&mut self) {
        SCRATCH.set(std::mem::take(&mut self.scratch));
    }
}

/// The chance from a state on a best path, given the sum of its children's. The player picks among
/// the moves that have a move after them.
fn weigh(of_children: f32, State { cell, used, .. }: State, steps_left: usize, ranked: &RankedGrid) -> f32 {
    if steps_left <= 1 {
        return 1.0;
    }
    let leads_on = |&next: &usize| {
        let used_then = used | ranked.bit(next);
        used_then != used && ranked.neighbours[next].iter().any(|label| (used_then >> label) & 1 == 0)
    };
    of_children
        / ranked.offsets().map(|offset| cell.wrapping_add_signed(offset)).into_iter().filter(leads_on).count() as f32
}

/// The level of the paths of `length` cells, and the next.
fn parents_and_children(levels: &mut [Level], length: usize) -> (&mut Level, &mut Level) {
    let (above, below) = levels.split_at_mut(length);
    (&mut above[length - 1], &mut below[0])
}

/// Keeps only the children that are feasible and new. A repeat takes the tally of its twin.
#[inline(never)]
fn sift(parents: &mut Level, children: &mut Level, feasible: Layer, memo: &mut Memo) {
    let mut repeats: Vec<(State, usize)> = Vec::new();
    children.states.retain(|state, index| {
        let key = memo.seen.key(state.cell, state.used);
        let is_feasible = feasible.allows(state.cell, state.used);
        if memo.seen.insert(key) {
            memo.indices[key.slot] = index as u16;
            return is_feasible;
        }
        match memo.tallies[key.slot] {
            (bits, tally) if bits == key.bits => parents.add(state.parent, tally),
            _ => repeats.push((state, memo.indices[key.slot].into())),
        }
        false
    });
    // A twin that is not among these children was counted earlier, and led nowhere.
    for (state, index) in repeats {
        let twin = children.states.get(index);
        if index < children.states.count && (twin.cell, twin.used) == (state.cell, state.used) {
            children.repeats.push((state.parent, index));
        }
    }
}
