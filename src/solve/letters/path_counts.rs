//! Counts the best paths of a letter board.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::counter::Counter;
use super::{for_each_start, halves, prefixes, reaches};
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
    /// `None` if they were counted by halves.
    pieces: Option<Pieces>,
}

/// The beginnings that were counted apart and have best paths, by their start and their place in its order.
type Pieces = BTreeMap<(Pos, usize), (Vec<Pos>, Count)>;

/// What the searches from the starts have found.
struct Findings {
    pieces: Pieces,
    coverage: Coverage,
    /// Which cells of the first path, by step, some path misses.
    missed: u32,
}

impl PathCounts {
    /// `first` is the first of the best paths.
    pub(in crate::solve) fn of(board: &Board, first: &[Pos], monitor: &Monitor) -> Result<Self, Cancelled> {
        let Ok(Findings { pieces, mut coverage, missed }) = search(board, first, monitor) else {
            monitor.check()?;
            return Self::by_halves(board, first, monitor);
        };
        for (step, &pos) in first.iter().enumerate() {
            if (missed >> step) & 1 == 0 {
                coverage.set(pos, Share::All);
            }
        }
        let total = pieces.values().map(|&(_, count)| count).sum();
        Ok(Self { first: first.to_vec(), board: board.clone(), total, coverage, pieces: Some(pieces) })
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
            pieces: None,
        })
    }

    pub(in crate::solve) fn count(&self) -> Count {
        self.total
    }

    pub(in crate::solve) fn nth(&self, mut index: u64, monitor: &Monitor) -> Result<Vec<Pos>, Cancelled> {
        if index == 0 {
            return Ok(self.first.clone());
        }
        let beginning = match &self.pieces {
            Some(pieces) => pick(pieces.values().map(|(prefix, count)| (prefix, *count)), &mut index).cloned(),
            None => self.find_start(&mut index, monitor)?.map(|start| vec![start]),
        };
        let Some(mut path) = beginning else { return Ok(Vec::new()) };
        let mut counter = Counter::new(&self.board, path[0], &self.first, monitor);
        while path.len() < self.first.len() {
            let moves: Vec<Pos> = self.board.moves(&path).collect();
            let Some((&last, earlier)) = moves.split_last() else { break };
            // If no earlier move holds the path, the last one must, and needs no counting.
            path.push(last);
            for &to in earlier {
                let branch = [&path[..path.len() - 1], &[to]].concat();
                let count = counter.tally_after(&branch)?.count.at_least();
                if index < count {
                    path = branch;
                    break;
                }
                index -= count;
            }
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
    let findings = Mutex::new(Findings { pieces: BTreeMap::new(), coverage: Coverage::new(board.size()), missed: 0 });
    // Counts the paths that begin with `prefix`.
    let count = |counter: &mut Counter, index: usize, prefix: &[Pos]| {
        let tally = counter.tally_after(prefix)?;
        if tally.count > Count::ZERO {
            let mut findings = findings.lock().unwrap_or_else(PoisonError::into_inner);
            findings.pieces.insert((prefix[0], index), (prefix.to_vec(), tally.count));
            findings.missed |= tally.missed;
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
            let alone = count(&mut counter(start).within(SOLO_BUDGET), 0, &[start]);
            if alone.is_err() {
                let prefixes = prefixes(board, start, first.len());
                prefixes.iter().enumerate().par_bridge().try_for_each_init(
                    || counter(start),
                    |counter, (index, prefix)| {
                        monitor.report(index, prefixes.len())?;
                        count(counter, index, prefix)
                    },
                )?;
            }
        }
        (Some(&earliest), Start::Anywhere) => {
            let count_from = |start| {
                if start < earliest || !reaches(board, start, first.len(), monitor)? {
                    return Ok(());
                }
                let counter = counter(start);
                let budget = HALVES_BUDGETS.get(counter.letters_left_out()).copied().unwrap_or(usize::MAX);
                count(&mut counter.within(budget), 0, &[start])
            };
            for_each_start(board, |_| true, monitor, count_from)?;
        }
    }
    Ok(findings.into_inner().unwrap_or_else(PoisonError::into_inner))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Dice;
    use crate::puzzle::{Cell, Grid, Rules, Size};

    #[test]
    fn counting_by_halves_agrees_with_counting_pieces() {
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
            assert!(expected.pieces.is_some() && found.total == expected.total, "{board:?}");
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
