//! Exact solvers: the best score, the best paths in a fixed order, and maps over the board.
//!
//! Every function here may take long on a large board, so each takes a [`Monitor`] through which
//! another thread follows or cancels it.

mod difficulty;
mod letters;
mod monitor;
mod numbers;
mod results;
pub mod textbook;
mod vectors;

pub use difficulty::{Difficulty, Rating, rate};
pub use monitor::{Cancelled, Monitor};
pub use results::{Count, Coverage, HeatMap, Share, Solution};

use rayon::prelude::*;

use crate::puzzle::{Board, Pos, Rules};

/// The best score alone, which can be quicker than [`solve`].
pub fn score(board: &Board, monitor: &Monitor) -> Result<u64, Cancelled> {
    match board.rules() {
        Rules::Letters => letters::score(board, monitor),
        Rules::Numbers(rules) => numbers::score(board, rules, monitor),
    }
}

/// Each board's best score, found on all threads.
pub fn scores<'a>(boards: impl IntoIterator<Item = &'a Board>, monitor: &Monitor) -> Result<Vec<u64>, Cancelled> {
    Vec::from_iter(boards).into_par_iter().map(|board| score(board, monitor)).collect()
}

/// The best score and the first best path.
pub fn solve(board: &Board, monitor: &Monitor) -> Result<Solution, Cancelled> {
    Ok(Solved::of(board, monitor)?.first)
}

/// [`Board::greedy_path`], for a board on which that may take long.
pub fn greedy(board: &Board, monitor: &Monitor) -> Result<Vec<Pos>, Cancelled> {
    let mut path = Vec::new();
    while let Some(next) = board.greedy_move(&path) {
        monitor.report(path.len(), board.size().cells())?;
        path.push(next);
    }
    Ok(path)
}

/// Fills `map` with the best score from each cell, whatever the board's own start.
pub fn fill_heat_map(board: &Board, map: &HeatMap, monitor: &Monitor) -> Result<(), Cancelled> {
    match board.rules() {
        Rules::Letters => letters::fill_heat_map(board, map, monitor),
        Rules::Numbers(rules) => numbers::fill_heat_map(board, rules, map, monitor),
    }
}

/// A board whose first best path is known. Counting its paths goes on from here, and does not
/// solve it again.
pub struct Solved {
    first: Solution,
    work: Work,
}

/// What each solver leaves for the count.
enum Work {
    Letters(Board),
    Numbers(numbers::BestMoves),
}

impl Solved {
    /// Finds the first best path of `board`.
    pub fn of(board: &Board, monitor: &Monitor) -> Result<Self, Cancelled> {
        match board.rules() {
            Rules::Letters => Ok(Self { first: letters::solve(board, monitor)?, work: Work::Letters(board.clone()) }),
            Rules::Numbers(rules) => {
                let moves = numbers::BestMoves::of(board, rules, monitor)?;
                Ok(Self { first: moves.first_path(monitor)?, work: Work::Numbers(moves) })
            }
        }
    }

    /// The best score and the first path.
    pub fn first(&self) -> &Solution {
        &self.first
    }

    /// Counts all the best paths.
    pub fn count(self, monitor: &Monitor) -> Result<BestPaths, Cancelled> {
        let counts = match self.work {
            Work::Letters(board) => PathCounts::Letters(letters::PathCounts::of(&board, &self.first.path, monitor)?),
            Work::Numbers(moves) => PathCounts::Numbers(numbers::PathCounts::of(moves, monitor)?),
        };
        Ok(BestPaths { first: self.first, counts })
    }
}

/// All of a board's best paths, counted but never listed.
pub struct BestPaths {
    first: Solution,
    counts: PathCounts,
}

enum PathCounts {
    Letters(letters::PathCounts),
    Numbers(numbers::PathCounts),
}

impl BestPaths {
    /// Counts the best paths of `board`.
    pub fn of(board: &Board, monitor: &Monitor) -> Result<Self, Cancelled> {
        Solved::of(board, monitor)?.count(monitor)
    }

    /// How many there are.
    pub fn count(&self) -> Count {
        match &self.counts {
            PathCounts::Letters(counts) => counts.count(),
            PathCounts::Numbers(counts) => counts.count(),
        }
    }

    /// The best score and the first path, as [`solve`] gives them.
    pub fn first(&self) -> &Solution {
        &self.first
    }

    /// The path with `index` others before it; `None` from [`Count::at_least`] on.
    pub fn nth(&self, index: u64, monitor: &Monitor) -> Result<Option<Vec<Pos>>, Cancelled> {
        if index >= self.count().at_least() {
            return Ok(None);
        }
        match &self.counts {
            PathCounts::Letters(counts) => counts.nth(index, monitor).map(Some),
            PathCounts::Numbers(counts) => counts.nth(index, monitor).map(Some),
        }
    }

    /// Which cells lie on some of the paths, and which on all.
    pub fn coverage(&self) -> Coverage {
        match &self.counts {
            PathCounts::Letters(counts) => counts.coverage(),
            PathCounts::Numbers(counts) => counts.coverage(),
        }
    }
}

/// Finds which of several runs of paths holds the one at `index`, and makes `index` relative to it.
fn pick<T>(runs: impl IntoIterator<Item = (T, Count)>, index: &mut u64) -> Option<T> {
    for (run, count) in runs {
        match index.checked_sub(count.at_least()) {
            Some(rest) => *index = rest,
            None => return Some(run),
        }
    }
    None
}
