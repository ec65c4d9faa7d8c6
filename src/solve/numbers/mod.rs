//! The richest rising path. The best from a cell is its number plus the best from any larger cell
//! in reach, so a cell is settled once the larger ones around it are.

mod best_moves;
mod census;
mod descending;
mod far;
mod near;
mod scores;
mod sweep;

pub(super) use census::Census;

use super::{Cancelled, HeatMap, Monitor, Solution};
use crate::puzzle::Board;
use best_moves::BestMoves;
use scores::Scores;

pub(super) fn score(board: &Board, monitor: &Monitor) -> Result<u64, Cancelled> {
    Ok(Scores::from_start(board, monitor)?.best(board))
}

pub(super) fn solve(board: &Board, monitor: &Monitor) -> Result<Solution, Cancelled> {
    BestMoves::of(board, monitor)?.first_path(monitor)
}

pub(super) fn fill_heat_map(board: &Board, map: &HeatMap, monitor: &Monitor) -> Result<(), Cancelled> {
    let scores = sweep::settle_all(board, 0, monitor)?;
    for (row, cells) in board.grid().rows().enumerate() {
        monitor.check()?;
        for (col, _) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let pos = crate::puzzle::Pos::new(row, col);
            map.set(pos, scores.get(pos));
        }
    }
    Ok(())
}
