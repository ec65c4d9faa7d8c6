//! The best path of numbers that rise or fall. The best from a cell is its own gain plus the best
//! from any cell that it can move to, so a cell is settled once those are.

mod best_moves;
mod chance;
mod flood;
mod front;
mod long_jumps;
mod medium_jumps;
mod order;
mod path_counts;
mod radix_sort;
mod ranking;
mod reachable;
mod relax;
mod score_type;
mod scores;
mod settle;
mod short_jumps;
mod sorted_line;
mod staircase;
mod sweep;
mod unseen;
mod visits;

pub(super) use best_moves::BestMoves;
pub(super) use chance::chance;
pub(super) use path_counts::PathCounts;

use super::{Cancelled, HeatMap, Monitor};
use crate::puzzle::{Board, NumberRules, Pos};
use ranking::Ranking;

pub(super) fn score(board: &Board, rules: NumberRules, monitor: &Monitor) -> Result<u64, Cancelled> {
    monitor.check()?;
    let ranking = Ranking::new(board, rules);
    // With no path to find, there are two shortcuts to try.
    let shortcut = |start: Pos| relax::score(board, ranking, start).or_else(|| staircase::score(board, ranking, start));
    match board.start().pos().and_then(shortcut) {
        Some(score) => Ok(score),
        None => Ok(settle::from_start(board, ranking, monitor)?.best(board)),
    }
}

pub(super) fn fill_heat_map(
    board: &Board,
    rules: NumberRules,
    map: &HeatMap,
    monitor: &Monitor,
) -> Result<(), Cancelled> {
    let scores = settle::all(board, Ranking::new(board, rules), monitor)?;
    for (row, cells) in board.grid().rows().enumerate() {
        monitor.check()?;
        for (col, cell) in cells.iter().enumerate() {
            if !cell.is_empty() {
                let pos = Pos::new(row, col);
                map.set(pos, scores.get(pos));
            }
        }
    }
    Ok(())
}
