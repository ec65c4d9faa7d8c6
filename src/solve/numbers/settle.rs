//! Settles a board's cells, in the way that suits it. A cell is settled once its best score is known.

use std::cmp::Reverse;

use super::ranking::Ranking;
use super::scores::{Score, Scores, Sweep};
use super::{long_jumps, radix_sort, short_jumps};
use crate::puzzle::{Board, Pos, Start};
use crate::solve::{Cancelled, Monitor};

/// Settles at least every cell that a path from the board's start can visit.
pub(super) fn from_start(board: &Board, ranking: Ranking, monitor: &Monitor) -> Result<Scores, Cancelled> {
    let Start::At(start) = board.start() else { return all(board, ranking, monitor) };
    match few_reachable(board, ranking, start) {
        Some(cells) => Ok(only(board, ranking, cells)),
        None => from_rank(board, ranking, ranking.rank(board.get(start)), monitor),
    }
}

/// Settles every cell.
pub(super) fn all(board: &Board, ranking: Ranking, monitor: &Monitor) -> Result<Scores, Cancelled> {
    from_rank(board, ranking, 0, monitor)
}

/// Settles every cell whose rank is `floor` or more.
fn from_rank(board: &Board, ranking: Ranking, floor: i32, monitor: &Monitor) -> Result<Scores, Cancelled> {
    let sorted = match ranking.reach {
        ..=short_jumps::MOST_REACH => Vec::new(),
        _ => radix_sort::descending(board.grid(), ranking, floor, monitor)?,
    };
    // Most scores fit in 32 bits, which halves the memory, and those that do not tend to show it early.
    if let Some(scores) = sweep::<i32>(board, ranking, floor, &sorted, monitor)? {
        return Ok(scores);
    }
    Ok(sweep::<i64>(board, ranking, floor, &sorted, monitor)?.expect("the largest score has 53 bits"))
}

fn sweep<T: Score>(
    board: &Board,
    ranking: Ranking,
    floor: i32,
    sorted: &[radix_sort::Entry],
    monitor: &Monitor,
) -> Sweep {
    match ranking.reach {
        1 => short_jumps::sweep::<T, 1>(board.grid(), ranking, floor, monitor),
        2 => short_jumps::sweep::<T, 2>(board.grid(), ranking, floor, monitor),
        3 => short_jumps::sweep::<T, 3>(board.grid(), ranking, floor, monitor),
        _ => long_jumps::sweep::<T>(board.size(), ranking, sorted, monitor),
    }
}

/// Settles `cells`, which must hold the targets of all their moves.
fn only(board: &Board, ranking: Ranking, mut cells: Vec<Pos>) -> Scores {
    let size = board.size();
    let mut scores = vec![0; size.cells()];
    cells.sort_unstable_by_key(|&pos| Reverse(ranking.rank(board.get(pos))));
    for pos in cells {
        let rest = ranking.moves(board, pos).map(|to| scores[size.index(to)]).max().unwrap_or(0);
        scores[size.index(pos)] = rest + i64::from(ranking.gain(ranking.rank(board.get(pos))));
    }
    Scores::new(scores, size.cols(), 0)
}

/// The cells that paths from `start` visit, unless finding them costs a good part of a sweep.
fn few_reachable(board: &Board, ranking: Ranking, start: Pos) -> Option<Vec<Pos>> {
    if board.get(start).is_empty() {
        return Some(Vec::new());
    }
    let size = board.size();
    let most = 2 + size.cells() / (128 * ranking.reach);
    let mut cells = vec![start];
    let mut seen = vec![false; size.cells()];
    let mut visited = 0;
    while let Some(&from) = cells.get(visited) {
        visited += 1;
        for to in ranking.moves(board, from) {
            if !std::mem::replace(&mut seen[size.index(to)], true) {
                cells.push(to);
            }
        }
        if cells.len() > most {
            return None;
        }
    }
    Some(cells)
}
