//! Makes a failing input as small as it can be.

use std::ops::Range;

use itertools::Itertools;

use crate::format::Problem;
use crate::puzzle::{Axis, Board, Cell, Jump, Pos, Reshape};

/// The smallest input of `problem` that it can find for which `fails` still holds: fewer cases, then
/// fewer rows and columns, a shorter jump and smaller values.
pub fn shrink(mut cases: Vec<Board>, problem: Problem, mut fails: impl FnMut(&[Board]) -> bool) -> Vec<Board> {
    loop {
        let before = cases.clone();
        for run in runs(cases.len()) {
            if run.end <= cases.len() && run.len() < cases.len() {
                let fewer = [&cases[..run.start], &cases[run.end..]].concat();
                if fails(&fewer) {
                    cases = fewer;
                }
            }
        }
        for index in 0..cases.len() {
            for change in changes(&cases[index], problem) {
                while let Some(board) = change.apply(&cases[index], problem).filter(|board| *board != cases[index]) {
                    let mut smaller = cases.clone();
                    smaller[index] = board;
                    if !fails(&smaller) {
                        break;
                    }
                    cases = smaller;
                }
            }
        }
        if cases == before {
            return cases;
        }
    }
}

/// Runs of `0..count` to remove: halves first, then quarters and so on, each from the end.
fn runs(count: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let lengths = std::iter::successors(Some(count / 2), |length| Some(length / 2)).take_while(|&length| length > 0);
    lengths.flat_map(move |length| (0..count / length).map(move |run| count - (run + 1) * length..count - run * length))
}

/// A change that makes a board smaller, or leaves it as it is.
enum Change {
    Cut {
        rows: Range<usize>,
        cols: Range<usize>,
    },
    LowerJump(fn(u32) -> u32),
    /// Replaces each value with its rank among them.
    CloseGaps,
    LowerCell(Pos, fn(u32) -> u32),
}

/// The changes to try on `board`, the boldest first.
fn changes(board: &Board, problem: Problem) -> Vec<Change> {
    const LOWERINGS: [fn(u32) -> u32; 3] = [|_| 0, |value| value / 2, |value| value.saturating_sub(1)];
    let size = board.size();
    let mut changes = Vec::new();
    if problem.is_square() {
        for (rows, cols) in runs(size.rows()).cartesian_product(runs(size.cols())) {
            // Any row with any column is worth trying only once the board is small.
            if rows == cols || (rows.len() == cols.len() && size.rows() <= 12) {
                changes.push(Change::Cut { rows, cols });
            }
        }
    } else {
        changes.extend(runs(size.rows()).map(|rows| Change::Cut { rows, cols: 0..0 }));
        changes.extend(runs(size.cols()).map(|cols| Change::Cut { rows: 0..0, cols }));
    }
    changes.extend(LOWERINGS.map(Change::LowerJump));
    changes.push(Change::CloseGaps);
    if size.cells() <= 400 {
        changes.extend(size.area().positions().flat_map(|pos| LOWERINGS.map(|lower| Change::LowerCell(pos, lower))));
    }
    changes
}

impl Change {
    /// `None` if an earlier change has left no room for it.
    fn apply(&self, board: &Board, problem: Problem) -> Option<Board> {
        let lowest = problem.limits.lowest;
        let mut board = board.clone();
        match self {
            Self::Cut { rows, cols } if rows.end > board.size().rows() || cols.end > board.size().cols() => {
                return None;
            }
            Self::Cut { rows, cols } => {
                for (axis, run) in [(Axis::Rows, rows), (Axis::Columns, cols)] {
                    let splice = Reshape::Splice { axis, at: run.start, removed: run.len(), inserted: 0 };
                    board = board.reshaped(splice).ok()?;
                }
            }
            Self::LowerJump(lower) => {
                let shorter = Jump::new(lower(board.rules().max_jump()?.get()))?;
                board.set_rules(board.rules().with_max_jump(shorter));
            }
            Self::CloseGaps => {
                let values = board.grid().rows().flatten().copied().sorted().dedup().collect_vec();
                let rank = |cell: Cell| values.partition_point(|&other| other < cell) as u32;
                board.update(board.size().area(), |_, cell| Cell::new(lowest + rank(cell)));
            }
            &Self::LowerCell(pos, lower) => board.set(pos, Cell::new(lower(board.get(pos).value()?).max(lowest))),
        }
        Some(board)
    }
}
