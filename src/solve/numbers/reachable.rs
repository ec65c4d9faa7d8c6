//! Finds the cells that paths from one start can visit, so that only those need settling.

use fearless_simd::{Level, dispatch, i32x8, prelude::*};
use fearless_simd_macros::simd;

use super::radix_sort::Entry;
use super::ranking::Ranking;
use crate::puzzle::{Area, Board, Grid, Pos};

const LANES: usize = 8;
/// How many cells of a line are looked at together.
const GLANCE: usize = 4 * LANES;
/// The first area that is flooded lies this many jumps round the start.
const FIRST_JUMPS: usize = 4;
/// A larger area misses the cache, and is no longer cheap to copy.
const MOST_CELLS: usize = 1 << 18;

/// The cells that can be reached from `start`, itself included. `None` if paths go on from more than `budget` of them.
pub(super) fn within_budget(board: &Board, ranking: Ranking, start: Pos, budget: usize) -> Option<Vec<Entry>> {
    let own = ranking.rank(board.get(start));
    // Long jumps tend to exceed it in two moves, which shows before anything is copied.
    let first_moves =
        || board.within(start, ranking.reach).map(|to| ranking.rank(board.get(to))).filter(|&rank| rank > own);
    let highest = first_moves().max();
    if 2 * first_moves().filter(|&rank| Some(rank) != highest).count() > budget {
        return None;
    }
    let mut found = Found { cells: vec![Entry::new(start.row(), start.col(), own)], done: 0, budget };
    let mut radius = FIRST_JUMPS * (ranking.reach + 1);
    loop {
        let area = Area::around(start, radius, board.size());
        if area.size().cells() > MOST_CELLS {
            return None;
        }
        dispatch!(Level::new(), simd => flood(simd, board.grid(), ranking, area, &mut found))?;
        if area == board.size().area() {
            return Some(found.cells);
        }
        // The cells near the area's edge have moves that are still to be tried.
        let is_done = |entry: &Entry| {
            let pos = entry.pos();
            pos.row().abs_diff(start.row()).max(pos.col().abs_diff(start.col())) + ranking.reach <= radius
        };
        found.done = itertools::partition(&mut found.cells, is_done);
        if found.done == found.cells.len() {
            return Some(found.cells);
        }
        radius *= 2;
    }
}

struct Found {
    cells: Vec<Entry>,
    /// The moves from this many of them have been tried.
    done: usize,
    budget: usize,
}

/// Adds the cells that paths within `area` can reach, unless that exceeds the budget.
#[simd]
fn flood<S: Simd>(simd: S, grid: &Grid, ranking: Ranking, area: Area, found: &mut Found) -> Option<()> {
    let mut unseen = Unseen::copy(simd, grid, ranking, area);
    let (top, left) = (area.first().row(), area.first().col());
    let (rows, cols) = (area.rows().len(), area.cols().len());
    let mut cells = std::mem::take(&mut found.cells);
    for entry in &cells {
        unseen.take(entry.pos().row() - top, entry.pos().col() - left);
    }
    cells.reserve(found.budget.min(1024));
    let mut spent = 0;
    let mut next = found.done;
    while let Some(&entry) = cells.get(next) {
        next += 1;
        // No move leaves the highest rank, and where values are few most cells have it.
        if entry.rank == unseen.highest {
            continue;
        }
        let (row, col) = (entry.pos().row() - top, entry.pos().col() - left);
        for is_row in [true, false] {
            let (line, at, length) =
                if is_row { (unseen.index(row, 0), col, cols) } else { (unseen.turned(0, col), row, rows) };
            let end = length.min(at + ranking.reach + 1);
            let mut first = at.saturating_sub(ranking.reach);
            while first < end {
                let mut higher = unseen.higher(simd, line + first, entry.rank) & ((1 << (end - first).min(GLANCE)) - 1);
                while higher != 0 {
                    let place = first + higher.trailing_zeros() as usize;
                    higher &= higher - 1;
                    let (row, col) = if is_row { (row, place) } else { (place, col) };
                    let rank = unseen.take(row, col);
                    spent += usize::from(rank != unseen.highest);
                    cells.push(Entry::new(top + row, left + col, rank));
                }
                first += GLANCE;
            }
        }
        if spent > found.budget {
            return None;
        }
    }
    *found = Found { done: cells.len(), cells, budget: found.budget - spent };
    Some(())
}

/// The ranks of an area's cells that are not yet reached, by row and then again by column.
struct Unseen {
    ranks: Vec<i32>,
    highest: i32,
    /// The area's sides, rounded up to whole vectors.
    rows: usize,
    cols: usize,
}

impl Unseen {
    #[inline(always)]
    fn copy<S: Simd>(simd: S, grid: &Grid, ranking: Ranking, area: Area) -> Self {
        let rows = area.rows().len().next_multiple_of(LANES);
        let cols = area.cols().len().next_multiple_of(LANES);
        let mut ranks = vec![Ranking::EMPTY; 2 * rows * cols + GLANCE];
        let (by_row, by_col) = ranks.split_at_mut(rows * cols);
        for (row, line) in area.rows().zip(by_row.chunks_exact_mut(cols)) {
            for (rank, &cell) in line.iter_mut().zip(&grid.row(row)[area.cols()]) {
                *rank = ranking.rank(cell);
            }
        }
        let mut highest = i32x8::splat(simd, Ranking::EMPTY);
        for top in (0..rows).step_by(LANES) {
            for left in (0..cols).step_by(LANES) {
                let mut square = [highest; LANES];
                for (line, ranks) in square.iter_mut().enumerate() {
                    *ranks = i32x8::from_slice(simd, &by_row[(top + line) * cols + left..][..LANES]);
                    highest = highest.max(*ranks);
                }
                for (line, ranks) in shuffled(shuffled(shuffled(square))).into_iter().enumerate() {
                    ranks.store_slice(&mut by_col[(left + line) * rows + top..][..LANES]);
                }
            }
        }
        Self { ranks, highest: highest.reduce_max(), rows, cols }
    }

    #[inline(always)]
    fn index(&self, row: usize, col: usize) -> usize {
        row * self.cols + col
    }

    /// The index in the copy by column.
    #[inline(always)]
    fn turned(&self, row: usize, col: usize) -> usize {
        (self.cols + col) * self.rows + row
    }

    /// A bit for each of the [`GLANCE`] ranks from `first` on that is above `rank`.
    #[inline(always)]
    fn higher<S: Simd>(&self, simd: S, first: usize, rank: i32) -> u64 {
        let mut bits = 0;
        for (index, ranks) in self.ranks[first..first + GLANCE].chunks_exact(LANES).enumerate() {
            bits |= i32x8::from_slice(simd, ranks).simd_gt(rank).to_bitmask() << (LANES * index);
        }
        bits
    }

    /// Marks a cell as reached, and returns its rank.
    #[inline(always)]
    fn take(&mut self, row: usize, col: usize) -> i32 {
        let (index, turned) = (self.index(row, col), self.turned(row, col));
        self.ranks[turned] = Ranking::EMPTY;
        std::mem::replace(&mut self.ranks[index], Ranking::EMPTY)
    }
}

/// A perfect shuffle of a square's cells. Three of them turn its rows into its columns.
#[inline(always)]
fn shuffled<S: Simd>(square: [i32x8<S>; LANES]) -> [i32x8<S>; LANES] {
    let mut mixed = square;
    for line in 0..LANES / 2 {
        (mixed[2 * line], mixed[2 * line + 1]) = square[line].interleave(square[line + LANES / 2]);
    }
    mixed
}
