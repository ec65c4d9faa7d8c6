//! Settles a whole board from its largest cell down.

use fearless_simd::{Level, dispatch};

use super::descending::{self, Entry};
use super::scores::{Score, Scores};
use super::{far, near};
use crate::puzzle::Board;
use crate::solve::{Cancelled, Monitor};

/// The tables of a board with up to this many cells stay in the cache, and its sweep is brief.
pub(super) const CACHED_CELLS: usize = 1 << 16;
/// On a larger board each cell is a few cache misses. Those of this many cells are taken first, in
/// a loop of their own, where they overlap.
pub(super) const FETCH_AHEAD: usize = 64;

/// `None` if a score overflowed.
pub(super) type Swept = Result<Option<Scores>, Cancelled>;

/// Settles every cell that holds `floor` or more.
pub(super) fn settle_all(board: &Board, floor: i32, monitor: &Monitor) -> Result<Scores, Cancelled> {
    let cells = dispatch!(Level::new(), simd => descending::sorted(simd, board.grid(), floor, monitor))?;
    // Most scores fit in 32 bits, which halves the memory. The largest cells come first, so those
    // that do not fit tend to show it early.
    match sweep_with::<i32>(board, &cells, monitor)? {
        Some(scores) => Ok(scores),
        None => Ok(sweep_with::<i64>(board, &cells, monitor)?.expect("the largest score has 53 bits")),
    }
}

fn sweep_with<T: Score>(board: &Board, cells: &[Entry], monitor: &Monitor) -> Swept {
    match board.reach() {
        1 => near::sweep::<T, 1>(board.size(), cells, monitor),
        2 => near::sweep::<T, 2>(board.size(), cells, monitor),
        3 => near::sweep::<T, 3>(board.size(), cells, monitor),
        reach => far::sweep::<T>(board.size(), reach, cells, monitor),
    }
}

/// Like `vec![item; length]`, but it can be cancelled: fresh memory for a large board is slow to come by.
pub(super) fn filled<T: Copy>(length: usize, item: T, monitor: &Monitor) -> Result<Vec<T>, Cancelled> {
    let mut items = Vec::with_capacity(length);
    while items.len() < length {
        monitor.check()?;
        items.resize(length.min(items.len() + CACHED_CELLS), item);
    }
    Ok(items)
}
