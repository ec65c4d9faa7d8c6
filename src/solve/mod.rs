//! Exact solvers: the best score, the best paths in a fixed order, and maps over the board.
//!
//! Every function here may take long on a large board, so each takes a [`Monitor`] through which
//! another thread follows or cancels it.

mod letters;
mod monitor;
mod numbers;
mod results;
pub mod textbook;

pub use monitor::{Cancelled, Monitor};
pub use results::{Count, Coverage, HeatMap, Share, Solution};

use rayon::prelude::*;

use crate::puzzle::{Board, Pos, Rules};

/// The best score alone, which can be quicker than [`solve`].
pub fn score(board: &Board, monitor: &Monitor) -> Result<u64, Cancelled> {
    match board.rules() {
        Rules::Letters => letters::score(board, monitor),
        Rules::Numbers { .. } => numbers::score(board, monitor),
    }
}

/// Each board's best score, found on all threads.
pub fn scores<'a>(boards: impl IntoIterator<Item = &'a Board>, monitor: &Monitor) -> Result<Vec<u64>, Cancelled> {
    Vec::from_iter(boards).into_par_iter().map(|board| score(board, monitor)).collect()
}

/// The best score and the first best path.
pub fn solve(board: &Board, monitor: &Monitor) -> Result<Solution, Cancelled> {
    match board.rules() {
        Rules::Letters => letters::solve(board, monitor),
        Rules::Numbers { .. } => numbers::solve(board, monitor),
    }
}

/// Fills `map` with the best score from each cell, whatever the board's own start.
pub fn fill_heat_map(board: &Board, map: &HeatMap, monitor: &Monitor) -> Result<(), Cancelled> {
    match board.rules() {
        Rules::Letters => letters::fill_heat_map(board, map, monitor),
        Rules::Numbers { .. } => numbers::fill_heat_map(board, map, monitor),
    }
}

/// All of a board's best paths, counted but never listed.
pub struct BestPaths(Census);

enum Census {
    Letters(letters::Census),
    Numbers(numbers::Census),
}

impl BestPaths {
    /// Counts the best paths of `board`.
    pub fn of(board: &Board, monitor: &Monitor) -> Result<Self, Cancelled> {
        Ok(Self(match board.rules() {
            Rules::Letters => Census::Letters(letters::Census::take(board, monitor)?),
            Rules::Numbers { .. } => Census::Numbers(numbers::Census::take(board, monitor)?),
        }))
    }

    /// How many there are.
    pub fn count(&self) -> Count {
        match &self.0 {
            Census::Letters(census) => census.count(),
            Census::Numbers(census) => census.count(),
        }
    }

    /// The best score and the first path, as [`solve`] gives them.
    pub fn first(&self) -> &Solution {
        match &self.0 {
            Census::Letters(census) => &census.first,
            Census::Numbers(census) => &census.first,
        }
    }

    /// The path with `index` others before it; `None` from [`Count::at_least`] on.
    pub fn nth(&self, index: u64, monitor: &Monitor) -> Result<Option<Vec<Pos>>, Cancelled> {
        if index >= self.count().at_least() {
            return Ok(None);
        }
        match &self.0 {
            Census::Letters(census) => census.nth(index, monitor),
            Census::Numbers(census) => census.nth(index, monitor),
        }
    }

    /// Which cells lie on some of the paths, and which on all.
    pub fn coverage(&self) -> Coverage {
        match &self.0 {
            Census::Letters(census) => census.coverage(),
            Census::Numbers(census) => census.coverage(),
        }
    }
}

/// Finds which of several runs of paths holds the one at `index`, and makes `index` relative to it.
fn pick<T>(runs: impl IntoIterator<Item = (T, Count)>, index: &mut u64) -> Option<T> {
    runs.into_iter().find_map(|(run, count)| match index.checked_sub(count.at_least()) {
        Some(rest) => {
            *index = rest;
            None
        }
        None => Some(run),
    })
}
