//! Counts the best paths of a letter board.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::incumbent::Incumbent;
use super::padded_grid::PaddedGrid;
use super::pruning_table::{self, PruningTable};
use super::{Threads, for_each_start, halves, prefixes, search_from};
use crate::puzzle::{Board, Pos, Start};
use crate::solve::{Cancelled, Count, Coverage, Monitor, Share, pick};

/// How many states one thread counts before the others are called in.
const SOLO_BUDGET: usize = 50_000;
/// How many states one start may take before all are counted by halves instead, for paths that leave
/// out no letter and for those that leave out one. Each letter left out multiplies the cost of that.
const HALVES_BUDGETS: [usize; 2] = [100_000, 600_000];

/// The number of best paths, and the cells that they visit.
pub(in crate::solve) struct PathCounts {
    first: Vec<Pos>,
    board: Board,
    total: Count,
    coverage: Coverage,
    /// The counts of the starts that have best paths, unless they were counted by halves.
    by_start: Option<BTreeMap<Pos, Count>>,
}

/// What the searches from the starts have found.
struct Findings {
    by_start: BTreeMap<Pos, Count>,
    coverage: Coverage,
    /// Which cells of the first path, by step, lie on every path.
    shared: u32,
}

impl PathCounts {
    /// `first` is the first of the best paths.
    pub(in crate::solve) fn of(board: &Board, first: &[Pos], monitor: &Monitor) -> Result<Self, Cancelled> {
        let Ok(Findings { by_start, mut coverage, shared }) = search(board, first, monitor) else {
            monitor.check()?;
            return Self::by_halves(board, first, monitor);
        };
        for (step, &pos) in first.iter().enumerate() {
            if (shared >> step) & 1 == 1 {
                coverage.set(pos, Share::All);
            }
        }
        let total = by_start.values().copied().sum();
        Ok(Self { first: first.to_vec(), board: board.clone(), total, coverage, by_start: Some(by_start) })
    }

    fn by_halves(board: &Board, first: &[Pos], monitor: &Monitor) -> Result<Self, Cancelled> {
        let census = halves::count(board.grid(), first.len(), monitor)?;
        let mut coverage = Coverage::new(board.size());
        for (pos, paths) in board.size().area().positions().zip(census.through).filter(|&(_, paths)| paths > 0) {
            coverage.set(pos, if paths == census.paths { Share::All } else { Share::Some });
        }
        Ok(Self {
            first: first.to_vec(),
            board: board.clone(),
            total: Count::capped(census.paths),
            coverage,
            by_start: None,
        })
    }

    pub(in crate::solve) fn count(&self) -> Count {
        self.total
    }

    pub(in crate::solve) fn nth(&self, mut index: u64, monitor: &Monitor) -> Result<Vec<Pos>, Cancelled> {
        if index == 0 {
            return Ok(self.first.clone());
        }
        let start = match &self.by_start {
            Some(by_start) => pick(by_start.iter().map(|(&start, &count)| (start, count)), &mut index),
            None => self.find_start(&mut index, monitor)?,
        };
        let Some(start) = start else { return Ok(Vec::new()) };
        let mut counter = Counter::new(&self.board, start, &self.first, monitor);
        let mut path = vec![start];
        while path.len() < self.first.len() {
            let mut branches = Vec::new();
            for to in self.board.moves(&path) {
                branches.push((to, counter.tally_after(&[&path, &[to][..]].concat())?.count));
            }
            let Some(to) = pick(branches, &mut index) else { break };
            path.push(to);
        }
        Ok(path)
    }

    /// Counts the starts one by one, from the nearer end of the order, until one holds the path at
    /// `index`. Like [`pick`], it makes `index` relative to that start.
    fn find_start(&self, index: &mut u64, monitor: &Monitor) -> Result<Option<Pos>, Cancelled> {
        let from_the_end = self.total.at_least() - 1 - *index;
        let is_backwards = self.total.is_exact() && from_the_end < *index;
        let mut to_pass = if is_backwards { from_the_end } else { *index };
        let mut starts: Vec<Pos> =
            self.board.size().area().positions().filter(|&pos| self.coverage.get(pos) != Share::None).collect();
        if is_backwards {
            starts.reverse();
        }
        for start in starts {
            let count = Counter::new(&self.board, start, &self.first, monitor).tally_after(&[start])?.count.at_least();
            if to_pass < count {
                *index = if is_backwards { count - 1 - to_pass } else { to_pass };
                return Ok(Some(start));
            }
            to_pass -= count;
        }
        Ok(None)
    }

    pub(in crate::solve) fn coverage(&self) -> Coverage {
        self.coverage.clone()
    }
}

/// Counts from each start in turn. It also fails if counting by halves turns out to be quicker.
fn search(board: &Board, first: &[Pos], monitor: &Monitor) -> Result<Findings, Cancelled> {
    let findings =
        Mutex::new(Findings { by_start: BTreeMap::new(), coverage: Coverage::new(board.size()), shared: !0 });
    // Counts the paths that begin with `prefix`.
    let count = |counter: &mut Counter, prefix: &[Pos]| {
        let tally = counter.tally_after(prefix)?;
        if tally.count > Count::ZERO {
            let mut findings = findings.lock().unwrap_or_else(PoisonError::into_inner);
            let total = findings.by_start.entry(prefix[0]).or_default();
            *total = *total + tally.count;
            findings.shared &= tally.shared;
            for pos in counter.visited_cells() {
                findings.coverage.set(pos, Share::Some);
            }
        }
        Ok(())
    };
    let counter = |start| Counter::new(board, start, first, monitor);
    match (first.first(), board.start()) {
        (None, _) => {}
        (Some(&start), Start::At(_)) => {
            let mut alone = Counter { budget: SOLO_BUDGET, ..counter(start) };
            if count(&mut alone, &[start]).is_err() {
                let prefixes = prefixes(board, start, first.len());
                prefixes.iter().enumerate().par_bridge().try_for_each_init(
                    || counter(start),
                    |counter, (index, prefix)| {
                        monitor.report(index, prefixes.len())?;
                        count(counter, prefix)
                    },
                )?;
            }
        }
        (Some(&earliest), Start::Anywhere) => {
            let count_from = |start| {
                if start < earliest || !reaches(board, start, first.len(), monitor)? {
                    return Ok(());
                }
                let mut counter = counter(start);
                let left_out = counter.padded.letters + 1 - first.len();
                counter.budget = HALVES_BUDGETS.get(left_out).copied().unwrap_or(usize::MAX);
                count(&mut counter, &[start])
            };
            for_each_start(board, |_| true, monitor, count_from)?;
        }
    }
    Ok(findings.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// Whether some path from `start` has `length` cells. Asking is far quicker than counting.
fn reaches(board: &Board, start: Pos, length: usize, monitor: &Monitor) -> Result<bool, Cancelled> {
    let incumbent = Incumbent::demanding(length);
    search_from(board, start, &incumbent, Threads::One, monitor)?;
    Ok(incumbent.length() >= length)
}

/// The best paths onward from one state.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: Count,
    /// Which cells of the first path, by step, lie on all of them.
    shared: u32,
}

/// A memoised search for the paths of the best length from one start.
struct Counter<'a> {
    padded: PaddedGrid,
    pruning: PruningTable,
    monitor: &'a Monitor,
    /// Paths count only if they end at this index or later. Started anywhere, that takes each path
    /// from its earlier end and leaves out its reverse.
    earliest_end: usize,
    /// For each cell on the first path, the bit of its step.
    step_bits: Vec<u32>,
    on_a_path: Vec<bool>,
    /// Recent states by hash. It grows with the work, so that a small count sets up little.
    memo: Vec<(u64, Tally)>,
    work: usize,
    /// The work after which it stops as if cancelled.
    budget: usize,
}

impl<'a> Counter<'a> {
    const MAX_MEMO: usize = 1 << 16;

    fn new(board: &Board, start: Pos, first_path: &[Pos], monitor: &'a Monitor) -> Self {
        let padded = PaddedGrid::around(board.grid(), start, first_path.len()).tightened();
        let mut step_bits = vec![0; padded.labels.len()];
        for (step, &pos) in first_path.iter().enumerate().filter(|&(_, &pos)| start.distance(pos) < padded.upper_bound)
        {
            step_bits[padded.index(pos)] = 1 << step;
        }
        Self {
            pruning: PruningTable::towards(first_path.len(), &padded),
            monitor,
            earliest_end: if board.start() == Start::Anywhere { padded.start } else { 0 },
            on_a_path: vec![false; step_bits.len()],
            step_bits,
            memo: vec![Default::default(); 256],
            work: 0,
            budget: usize::MAX,
            padded,
        }
    }

    /// Counts the best paths that begin with `prefix`.
    fn tally_after(&mut self, prefix: &[Pos]) -> Result<Tally, Cancelled> {
        let (last, used) = self.padded.state_after(prefix);
        let mut tally = self.tally(last, used, prefix.len())?;
        for cell in prefix.iter().map(|&pos| self.padded.index(pos)) {
            tally.shared |= self.step_bits[cell];
            self.on_a_path[cell] |= tally.count > Count::ZERO;
        }
        Ok(tally)
    }

    /// Counts the ways to finish a path of `length` cells that has `used` and ends on `cell`.
    fn tally(&mut self, cell: usize, used: u32, length: usize) -> Result<Tally, Cancelled> {
        let mut tally = Tally { count: Count::ZERO, shared: !0 };
        if length == self.pruning.target {
            if cell >= self.earliest_end {
                tally = Tally { count: Count::ONE, shared: self.step_bits[cell] };
                self.on_a_path[cell] = true;
            }
            return Ok(tally);
        }
        let key = ((cell as u64) << 32) | u64::from(used);
        let hash = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize;
        let (known_key, known) = self.memo[hash & (self.memo.len() - 1)];
        if known_key == key {
            return Ok(known);
        }
        self.monitor.check()?;
        self.work += 1;
        if self.work > self.budget {
            return Err(Cancelled);
        }
        if self.work > self.memo.len() && self.memo.len() < Self::MAX_MEMO {
            // Both halves hold every entry, so each is found whichever its new slot is.
            self.memo.extend_from_within(..);
        }

        let offsets = self.padded.offsets();
        let labels = self.padded.neighbours[cell].to_le_bytes();
        let feasible = self.pruning.at_length(length + 1);
        let mut open = 0_u32;
        for way in 0..4 {
            let bit = 1 << labels[way];
            let next = cell.wrapping_add_signed(offsets[way]);
            open |= u32::from((used & bit == 0) & pruning_table::allows(feasible[next], used | bit)) << way;
        }
        while open != 0 {
            let way = open.trailing_zeros() as usize % 4;
            open &= open - 1;
            let branch = self.tally(cell.wrapping_add_signed(offsets[way]), used | (1 << labels[way]), length + 1)?;
            tally = Tally { count: tally.count + branch.count, shared: tally.shared & branch.shared };
        }
        tally.shared |= self.step_bits[cell];
        self.on_a_path[cell] |= tally.count > Count::ZERO;
        let slot = hash & (self.memo.len() - 1);
        self.memo[slot] = (key, tally);
        Ok(tally)
    }

    fn visited_cells(&self) -> impl Iterator<Item = Pos> {
        (0..self.on_a_path.len()).filter(|&cell| self.on_a_path[cell]).map(|cell| self.padded.pos(cell))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Dice;
    use crate::puzzle::{Cell, Grid, Rules, Size};

    #[test]
    fn counting_by_halves_agrees_with_counting_by_starts() {
        let monitor = Monitor::default();
        let mut dice = Dice::seeded("halves");
        for letters in (3..20).cycle().take(170) {
            let size = Size::clamped(2 + dice.below(5), 3 + dice.below(4));
            let grid =
                Grid::from_fn(size, |_| if dice.below(9) == 0 { Cell::EMPTY } else { Cell::new(dice.up_to(letters)) });
            let board = Board::new(grid, Rules::Letters).unwrap().starting(Start::Anywhere);
            let first = crate::solve::solve(&board, &monitor).unwrap().path;
            if first.len() < 3 {
                continue;
            }
            let expected = PathCounts::of(&board, &first, &monitor).unwrap();
            let found = PathCounts::by_halves(&board, &first, &monitor).unwrap();
            assert!(expected.by_start.is_some() && found.total == expected.total, "{board:?}");
            assert!(
                size.area().positions().all(|pos| found.coverage.get(pos) == expected.coverage.get(pos)),
                "{board:?}"
            );
            let total = found.total.at_least();
            for index in [total / 4, total / 2, total - 1] {
                assert_eq!(found.nth(index, &monitor), expected.nth(index, &monitor));
            }
        }
    }
}
