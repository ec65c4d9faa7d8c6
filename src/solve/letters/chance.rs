//! The chance that the player of [`crate::solve::difficulty`] finds a best path on a letter board.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::counter::Counter;
use super::{reaches, solve};
use crate::puzzle::{Board, Pos, Start};
use crate::solve::{Cancelled, Monitor};

/// The most states that are weighed, over all starts.
const BUDGET: usize = 60_000_000;

/// From the best start. `None` if the paths are too many to weigh.
pub(in crate::solve) fn chance(board: &Board, monitor: &Monitor) -> Result<Option<f64>, Cancelled> {
    let first = solve(board, monitor)?.path;
    if first.len() == 1 {
        return Ok(Some(1.0));
    }
    let spent = AtomicUsize::new(0);
    let chance_from = |&start: &Pos| {
        let budget = BUDGET.checked_sub(spent.load(Relaxed)).ok_or(Cancelled)?;
        if board.start() == Start::Anywhere && !reaches(board, start, first.len(), monitor)? {
            return Ok(0.0);
        }
        // A player may walk a path either way, so each start is weighed as a board of its own.
        let from_here = board.clone().starting(Start::At(start));
        let mut counter = Counter::new(&from_here, start, &first, monitor).within(budget).weighing();
        let tally = counter.tally_after(&[start]);
        spent.fetch_add(budget - counter.budget(), Relaxed);
        Ok(f64::from(tally?.chance))
    };
    let starts: Vec<Pos> = board.moves(&[]).collect();
    let chances: Result<Vec<f64>, Cancelled> = starts.par_iter().map(chance_from).collect();
    monitor.check()?;
    let chances = chances.ok().filter(|_| spent.into_inner() <= BUDGET);
    Ok(chances.map(|chances| chances.into_iter().fold(0.0, f64::max)))
}
