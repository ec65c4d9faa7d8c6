//! Settles a whole board from its largest cell down. Cells not yet settled score 0, so the best
//! move from a cell is the plain maximum over its reach, with no values compared.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::descending::{self, Entry};
use super::scores::Scores;
use super::window::{Far, Near, Window};
use crate::puzzle::Board;
use crate::solve::{Cancelled, Monitor};

/// How many cells are settled between two looks at the monitor.
const REPORT_EVERY: usize = 1 << 14;

/// Settles every cell that holds `floor` or more.
pub(super) fn settle_all(board: &Board, floor: i32, monitor: &Monitor) -> Result<Scores, Cancelled> {
    dispatch!(Level::new(), simd => sort_and_sweep(simd, board, floor, monitor))
}

#[simd]
fn sort_and_sweep<S: Simd>(simd: S, board: &Board, floor: i32, monitor: &Monitor) -> Result<Scores, Cancelled> {
    let cells = descending::sorted(board.grid(), floor, monitor)?;
    let (size, reach) = (board.size(), board.reach());
    match reach {
        1 => sweep(simd, Near::<1>::new(size), &cells, monitor),
        2 => sweep(simd, Near::<2>::new(size), &cells, monitor),
        3 => sweep(simd, Near::<3>::new(size), &cells, monitor),
        _ if Far::<1>::suits(size, reach) => sweep(simd, Far::<1>::new(size, reach), &cells, monitor),
        _ if Far::<2>::suits(size, reach) => sweep(simd, Far::<2>::new(size, reach), &cells, monitor),
        _ => sweep(simd, Far::<3>::new(size, reach), &cells, monitor),
    }
}

#[simd]
fn sweep<S: Simd, W: Window>(simd: S, mut window: W, cells: &[Entry], monitor: &Monitor) -> Result<Scores, Cancelled> {
    let mut scores = Vec::new();
    let mut recorded = 0;
    for (index, entry) in cells.iter().enumerate() {
        if index % REPORT_EVERY == 0 {
            monitor.report(index, cells.len())?;
        }
        scores.push(i64::from(entry.value) + window.best_in_reach(simd, entry.pos));
        // Equal cells must not see each other, so they are recorded together.
        if cells.get(index + 1).is_none_or(|next| next.value != entry.value) {
            for (entry, &score) in cells[recorded..].iter().zip(&scores) {
                window.record(entry.pos, score);
            }
            recorded = index + 1;
            scores.clear();
        }
    }
    Ok(window.into_scores())
}
