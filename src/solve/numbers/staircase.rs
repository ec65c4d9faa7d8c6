//! An upper bound, and a dive for a path that meets it.
//!
//! No path beats one that takes every rank from its start's up to the highest. Where values are few and
//! jumps are long there mostly is such a staircase, and finding it spares the sweep.

use fearless_simd::{Level, dispatch};

use super::ranking::Ranking;
use super::settle::LEAST_CELLS_TO_SEARCH;
use crate::puzzle::{Area, Board, Pos};

/// A longer staircase is too unlikely to look for.
const MOST_STEPS: i32 = 256;
/// Trying a cell costs a look at all those in reach. This many looks for each cell of the board are far
/// quicker than a sweep.
const LOOKS_PER_CELL: usize = 16;
/// The search cannot be cancelled, so it is kept to a millisecond or two.
const MOST_LOOKS: usize = 1 << 19;

/// The score of a staircase from `start`, if one is found soon.
pub(super) fn score(board: &Board, ranking: Ranking, start: Pos) -> Option<u64> {
    if board.size().cells() < LEAST_CELLS_TO_SEARCH {
        return None;
    }
    let first = ranking.rank(board.get(start));
    let mut untried = Vec::new();
    push_steps(board, ranking, start, &mut untried);
    if untried.is_empty() {
        return None;
    }
    let (_, highest) = dispatch!(Level::new(), _ => ranking.range(board.grid()));
    if highest - first > MOST_STEPS {
        return None;
    }
    let size = board.size();
    let mut is_tried = vec![false; size.cells()];
    let mut budget = (LOOKS_PER_CELL * size.cells()).min(MOST_LOOKS) / (4 * ranking.reach + 100);
    while let Some(pos) = untried.pop() {
        if ranking.rank(board.get(pos)) == highest {
            return Some((first..=highest).map(|rank| ranking.gain(rank) as u64).sum());
        }
        if !std::mem::replace(&mut is_tried[size.index(pos)], true) {
            budget = budget.checked_sub(1)?;
            push_steps(board, ranking, pos, &mut untried);
        }
    }
    None
}

/// Adds the cells in reach of `from` whose rank is one higher.
fn push_steps(board: &Board, ranking: Ranking, from: Pos, steps: &mut Vec<Pos>) {
    let Some(wanted) = ranking.cell_above(board.get(from)) else { return };
    let in_reach = Area::around(from, ranking.reach, board.size());
    for (col, &cell) in in_reach.cols().zip(&board.grid().row(from.row())[in_reach.cols()]) {
        if cell == wanted {
            steps.push(Pos::new(from.row(), col));
        }
    }
    for row in in_reach.rows() {
        if board.grid().row(row)[from.col()] == wanted {
            steps.push(Pos::new(row, from.col()));
        }
    }
}
