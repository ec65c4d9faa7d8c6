//! Settles a board's cells, in the way that suits it. A cell is settled once its best score is known.

use super::ranking::Ranking;
use super::scores::{CACHED_CELLS, Scores};
use super::sweep::sweep;
use super::{order, radix_sort, reachable};
use crate::puzzle::{Board, Pos, Start};
use crate::solve::{Cancelled, Monitor};

/// On a smaller board, settling every cell is quicker than setting up a search from the start.
pub(super) const LEAST_CELLS_TO_SEARCH: usize = 200;
/// That search cannot be cancelled, so it is kept to a millisecond or two.
const MOST_SEARCH: usize = 1 << 15;

/// Settles at least every cell that a path from the board's start can visit.
pub(super) fn from_start(board: &Board, ranking: Ranking, monitor: &Monitor) -> Result<Scores, Cancelled> {
    let Start::At(start) = board.start() else { return all(board, ranking, monitor) };
    let Some(mut reached) = few_reachable(board, ranking, start) else {
        return from_rank(board, ranking, ranking.rank(board.get(start)), monitor);
    };
    radix_sort::sort(&mut reached, monitor)?;
    sweep(board.size(), ranking, &reached, monitor)
}

/// The cells that paths from `start` visit, unless they are so many that finding them would not pay.
fn few_reachable(board: &Board, ranking: Ranking, start: Pos) -> Option<Vec<radix_sort::Entry>> {
    let cells = board.size().cells();
    if board.get(start).is_empty() {
        return Some(Vec::new());
    }
    if cells < LEAST_CELLS_TO_SEARCH {
        return None;
    }
    reachable::within_budget(board, ranking, start, search_budget(cells, ranking.reach))
}

/// How many cells a search may find before it gives up. Finding one costs about as much as settling two or three.
fn search_budget(cells: usize, reach: usize) -> usize {
    if cells > CACHED_CELLS {
        return (cells / 8).min(MOST_SEARCH);
    }
    // Among random values, both the number of a path's jumps and their length grow with the reach.
    let likely_reached = reach.min(CACHED_CELLS.isqrt()).pow(4) / 2;
    let worth_a_try = (16 * reach).min(96) + cells / 128;
    if 8 * likely_reached <= cells { worth_a_try.max((3 * likely_reached).min(cells / 16)) } else { worth_a_try }
}

/// Settles every cell.
pub(super) fn all(board: &Board, ranking: Ranking, monitor: &Monitor) -> Result<Scores, Cancelled> {
    from_rank(board, ranking, 0, monitor)
}

/// Settles every cell whose rank is `floor` or more.
fn from_rank(board: &Board, ranking: Ranking, floor: i32, monitor: &Monitor) -> Result<Scores, Cancelled> {
    order::with_sorted(board.grid(), ranking, floor, monitor, |cells| sweep(board.size(), ranking, cells, monitor))
}
