//! Settles a board's cells, in the way that suits it. A cell is settled once its best score is known.

use super::radix_sort::Entry;
use super::ranking::Ranking;
use super::scores::Scores;
use super::sweep::sweep;
use super::{front, order, radix_sort, reachable};
use crate::puzzle::{Board, Start};
use crate::solve::{Cancelled, Monitor};

/// On a smaller board, settling every cell is quicker than setting up a search from the start.
pub(super) const LEAST_CELLS_TO_SEARCH: usize = 200;

/// Settles at least every cell that a path from the board's start can visit.
pub(super) fn from_start(board: &Board, ranking: Ranking, monitor: &Monitor) -> Result<Scores, Cancelled> {
    let Start::At(start) = board.start() else { return all(board, ranking, monitor) };
    let start = Entry::new(start.row(), start.col(), ranking.rank(board.get(start)));
    if start.rank == Ranking::EMPTY {
        return sweep(board.size(), ranking, &[], monitor);
    }
    if board.size().cells() >= LEAST_CELLS_TO_SEARCH
        && let Some(mut reached) = reachable::if_few(board, ranking, start, monitor)?
    {
        radix_sort::sort(&mut reached, monitor)?;
        return sweep(board.size(), ranking, &reached, monitor);
    }
    order::with_sorted(board.grid(), ranking, Some(start), monitor, |cells| {
        sweep(board.size(), ranking, front::thin(cells, board.size(), ranking.reach, monitor)?, monitor)
    })
}

/// Settles every cell.
pub(super) fn all(board: &Board, ranking: Ranking, monitor: &Monitor) -> Result<Scores, Cancelled> {
    order::with_sorted(board.grid(), ranking, None, monitor, |cells| sweep(board.size(), ranking, cells, monitor))
}
