//! Settles a whole board, in the way that suits its jump.

use fearless_simd::{Level, dispatch};

use super::descending;
use super::scores::Scores;
use super::{far, near};
use crate::puzzle::Board;
use crate::solve::{Cancelled, Monitor};

/// The tables of a board with up to this many cells stay in the cache, and its sweep is brief.
pub(super) const CACHED_CELLS: usize = 1 << 16;

/// `None` if a score overflowed.
pub(super) type Swept = Result<Option<Scores>, Cancelled>;

/// Settles every cell that holds `floor` or more.
pub(super) fn settle_all(board: &Board, floor: i32, monitor: &Monitor) -> Result<Scores, Cancelled> {
    let grid = board.grid();
    match board.reach() {
        1 => {
            narrow_or_wide(near::sweep::<i32, 1>(grid, floor, monitor), || near::sweep::<i64, 1>(grid, floor, monitor))
        }
        2 => {
            narrow_or_wide(near::sweep::<i32, 2>(grid, floor, monitor), || near::sweep::<i64, 2>(grid, floor, monitor))
        }
        3 => {
            narrow_or_wide(near::sweep::<i32, 3>(grid, floor, monitor), || near::sweep::<i64, 3>(grid, floor, monitor))
        }
        reach => {
            let (size, cells) =
                (grid.size(), dispatch!(Level::new(), simd => descending::sorted(simd, grid, floor, monitor))?);
            narrow_or_wide(far::sweep::<i32>(size, reach, &cells, monitor), || {
                far::sweep::<i64>(size, reach, &cells, monitor)
            })
        }
    }
}

/// Most scores fit in 32 bits, which halves the memory, and those that do not tend to show it early.
fn narrow_or_wide(narrow: Swept, wide: impl FnOnce() -> Swept) -> Result<Scores, Cancelled> {
    narrow.transpose().unwrap_or_else(|| wide().map(|scores| scores.expect("the largest score has 53 bits")))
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
