//! Settles a board's cells, in the way that suits it. A cell is settled once its best score is known.

use super::ranking::Ranking;
use super::scores::{CACHED_CELLS, Scores};
use super::sweep::sweep;
use super::{radix_sort, reachable, short_jumps};
use crate::puzzle::{Board, Pos, Start};
use crate::solve::{Cancelled, Monitor};

/// On a smaller board, settling every cell is quicker than setting up a search for the reachable ones.
const LEAST_CELLS_TO_SEARCH: usize = 200;
/// That search cannot be cancelled, so it is kept to a few milliseconds.
const MOST_SEARCH: usize = 1 << 18;

/// Settles at least every cell that a path from the board's start can visit.
pub(super) fn from_start(board: &Board, ranking: Ranking, monitor: &Monitor) -> Result<Scores, Cancelled> {
    let Start::At(start) = board.start() else { return all(board, ranking, monitor) };
    let Some(mut reached) = few_reachable(board, ranking, start) else {
        return from_rank(board, ranking, ranking.rank(board.get(start)), monitor);
    };
    radix_sort::sort(&mut reached, monitor)?;
    sweep(board.size(), ranking, &reached, monitor)
}

/// The cells that paths from `start` visit, unless finding them costs about a tenth of a sweep.
fn few_reachable(board: &Board, ranking: Ranking, start: Pos) -> Option<Vec<radix_sort::Entry>> {
    let cells = board.size().cells();
    let budget = match cells {
        _ if board.get(start).is_empty() => return Some(Vec::new()),
        ..LEAST_CELLS_TO_SEARCH => return None,
        _ if ranking.reach <= short_jumps::MOST_REACH => cells / 16,
        _ if cells <= CACHED_CELLS => cells / 4,
        _ => cells,
    };
    reachable::within_budget(board, ranking, start, budget.min(MOST_SEARCH))
}

/// Settles every cell.
pub(super) fn all(board: &Board, ranking: Ranking, monitor: &Monitor) -> Result<Scores, Cancelled> {
    from_rank(board, ranking, 0, monitor)
}

/// Settles every cell whose rank is `floor` or more.
fn from_rank(board: &Board, ranking: Ranking, floor: i32, monitor: &Monitor) -> Result<Scores, Cancelled> {
    let sorted = radix_sort::of_grid(board.grid(), ranking, floor, monitor)?;
    sweep(board.size(), ranking, &sorted, monitor)
}
