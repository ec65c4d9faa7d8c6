//! Finds the cells that paths from one start can visit, so that only those need settling.

use fearless_simd::{Level, dispatch, i32x16, prelude::*};
use fearless_simd_macros::simd;

use super::radix_sort::Entry;
use super::ranking::Ranking;
use super::scores::CACHED_CELLS;
use crate::puzzle::{Board, Grid, Pos};

const LANES: usize = 16;
/// Past this many cells, copying columns misses the cache and is no longer cheap.
const MOST_COPIED: usize = 1 << 19;

/// The cells that can be reached from `start`, itself included. `None` once finding them would cost
/// more than `budget` vector reads.
pub(super) fn within_budget(board: &Board, ranking: Ranking, start: Pos, budget: usize) -> Option<Vec<Entry>> {
    dispatch!(Level::new(), simd => flood(simd, board, ranking, start, budget))
}

#[simd]
fn flood<S: Simd>(simd: S, board: &Board, ranking: Ranking, start: Pos, budget: usize) -> Option<Vec<Entry>> {
    let grid = board.grid();
    let size = grid.size();
    // No move leaves the highest rank, and where values are few most cells have it.
    let highest = if ranking.reach > LANES { ranking.range(grid).1 } else { i32::MAX };
    let reads = 2 * (2 * ranking.reach + 1).min(size.longer_side()).div_ceil(LANES);
    let cost = |rank: i32| if rank == highest { 1 } else { 4 + reads };

    // Long jumps tend to spend the budget in one move, which shows before any line is copied.
    let own = ranking.rank(grid.get(start));
    let first_moves =
        board.within(start, ranking.reach).map(|to| ranking.rank(grid.get(to))).filter(|&rank| rank > own);
    if first_moves.map(cost).sum::<usize>() > budget {
        return None;
    }

    let mut unseen = Unseen::new(grid, ranking);
    let mut cells = vec![unseen.take(start)];
    let mut spent = 0;
    let mut next = 0;
    while let Some(&Entry { rank, pos }) = cells.get(next) {
        next += 1;
        if rank == highest {
            continue;
        }
        for (line, at, length) in
            [(pos.row(), pos.col(), size.cols()), (size.rows() + pos.col(), pos.row(), size.rows())]
        {
            let end = length.min(at + ranking.reach + 1);
            for first in (at.saturating_sub(ranking.reach)..end).step_by(LANES) {
                let ranks = i32x16::from_slice(simd, &unseen.ranks[unseen.starts[line] + first..][..LANES]);
                let mut higher = ranks.simd_gt(rank).to_bitmask() & ((1 << (end - first).min(LANES)) - 1);
                while higher != 0 {
                    let place = first + higher.trailing_zeros() as usize;
                    higher &= higher - 1;
                    let to = if line < size.rows() { Pos::new(line, place) } else { Pos::new(place, pos.col()) };
                    let entry = unseen.take(to);
                    spent += cost(entry.rank);
                    cells.push(entry);
                }
                if spent > budget || unseen.ranks.len() > MOST_COPIED {
                    return None;
                }
            }
        }
    }
    Some(cells)
}

/// The ranks of the cells not yet reached, by row and again by column. A line is copied when a
/// path first comes to it, so a start that leads nowhere costs next to nothing.
struct Unseen<'a> {
    grid: &'a Grid,
    ranking: Ranking,
    ranks: Vec<i32>,
    /// Where each row and then each column begins in `ranks`.
    starts: Vec<usize>,
}

impl<'a> Unseen<'a> {
    const NOT_COPIED: usize = usize::MAX;

    fn new(grid: &'a Grid, ranking: Ranking) -> Self {
        let lines = grid.size().rows() + grid.size().cols();
        let capacity = (2 * grid.size().cells() + lines * LANES).min(CACHED_CELLS);
        Self { grid, ranking, ranks: Vec::with_capacity(capacity), starts: vec![Self::NOT_COPIED; lines] }
    }

    /// Marks a cell as reached.
    #[inline(always)]
    fn take(&mut self, pos: Pos) -> Entry {
        let column = self.grid.size().rows() + pos.col();
        for line in [pos.row(), column] {
            if self.starts[line] == Self::NOT_COPIED {
                self.copy(line);
            }
        }
        self.ranks[self.starts[column] + pos.row()] = Ranking::EMPTY;
        let rank = std::mem::replace(&mut self.ranks[self.starts[pos.row()] + pos.col()], Ranking::EMPTY);
        Entry { rank, pos }
    }

    fn copy(&mut self, line: usize) {
        self.starts[line] = self.ranks.len();
        self.ranking.push_line(self.grid, line, &mut self.ranks);
        // The last read of a line runs past its end.
        self.ranks.extend([Ranking::EMPTY; LANES]);
    }
}
