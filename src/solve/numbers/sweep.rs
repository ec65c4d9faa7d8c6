//! Settles a whole board from its largest cell down. Cells not yet settled score 0, so the best
//! move from a cell is the plain maximum over its reach, with no values compared.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::descending::{self, Entry};
use super::scores::{Score, Scores};
use super::window::{Far, Near, Window};
use crate::puzzle::Board;
use crate::solve::{Cancelled, Monitor};

/// The tables of a board with up to this many cells stay in the cache, and its sweep is brief.
const CACHED_CELLS: usize = 1 << 16;
const FETCH_AHEAD: usize = 64;

/// `None` if a score overflowed.
type Swept = Result<Option<Scores>, Cancelled>;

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
    fn run<T: Score>(window: impl Window<T>, cells: &[Entry], monitor: &Monitor) -> Swept {
        dispatch!(Level::new(), simd => sweep(simd, window, cells, monitor))
    }
    let (size, reach) = (board.size(), board.reach());
    match reach {
        1 => run(Near::<T, 1>::new(size), cells, monitor),
        2 => run(Near::<T, 2>::new(size), cells, monitor),
        3 => run(Near::<T, 3>::new(size), cells, monitor),
        _ if Far::<T, 1>::suits(size, reach) => run(Far::<T, 1>::new(size, reach), cells, monitor),
        _ if Far::<T, 2>::suits(size, reach) => run(Far::<T, 2>::new(size, reach), cells, monitor),
        _ => run(Far::<T, 3>::new(size, reach), cells, monitor),
    }
}

#[simd]
fn sweep<S: Simd, T: Score, W: Window<T>>(simd: S, mut window: W, cells: &[Entry], monitor: &Monitor) -> Swept {
    let mut scores = Vec::new();
    let (mut settled, mut fetched) = (0, if cells.len() > CACHED_CELLS { 0 } else { usize::MAX });
    for equals in cells.chunk_by(|a, b| a.value == b.value) {
        if settled >= fetched {
            // On a large board each cell is a few cache misses. In a loop of their own they overlap.
            monitor.report(settled, cells.len())?;
            fetched = cells.len().min(settled + FETCH_AHEAD);
            std::hint::black_box(cells[settled..fetched].iter().map(|entry| window.touch(entry.pos)).max());
        }
        settled += equals.len();
        let value = T::from(equals[0].value);
        if let [only] = equals {
            let Some(score) = value.plus(window.best_in_reach(simd, only.pos)) else { return Ok(None) };
            window.record(only.pos, score);
            continue;
        }
        // Equal cells must not see each other, so none is recorded until all are scored.
        if scores.len() < equals.len() {
            scores.resize(equals.len(), value);
        }
        for (equals, scores) in equals.chunks(CACHED_CELLS).zip(scores.chunks_mut(CACHED_CELLS)) {
            monitor.check()?;
            for (entry, score) in equals.iter().zip(scores) {
                let Some(sum) = value.plus(window.best_in_reach(simd, entry.pos)) else { return Ok(None) };
                *score = sum;
            }
        }
        for (entry, &score) in equals.iter().zip(&scores) {
            window.record(entry.pos, score);
        }
    }
    Ok(Some(window.into_scores()))
}
