use std::cmp::Reverse;

use fearless_simd::{Simd, SimdInt, SimdIntElement};

use super::sweep;
use crate::puzzle::{Board, Pos, Start};
use crate::solve::{Cancelled, Monitor};

/// A type that scores are kept in. Both are signed, because more processors compare signed vectors.
pub(super) trait Score: SimdIntElement + Ord + From<i32> {
    /// A cache line of them.
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    /// `None` on overflow.
    fn plus(self, other: Self) -> Option<Self>;
    fn table(scores: Vec<Self>) -> Table;
}

macro_rules! score {
    ($score:ty, $vector:ident, $table:ident) => {
        impl Score for $score {
            type Vector<S: Simd> = fearless_simd::$vector<S>;

            #[inline(always)]
            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            fn table(scores: Vec<Self>) -> Table {
                Table::$table(scores)
            }
        }
    };
}

score!(i32, i32x16, Narrow);
score!(i64, i64x8, Wide);

pub(super) enum Table {
    Narrow(Vec<i32>),
    Wide(Vec<i64>),
}

/// The best score from each cell that has been settled, and 0 for the others.
pub(super) struct Scores {
    table: Table,
    stride: usize,
    /// The index of the top left cell.
    origin: usize,
}

impl Scores {
    pub(super) fn new<T: Score>(scores: Vec<T>, stride: usize, origin: usize) -> Self {
        Self { table: T::table(scores), stride, origin }
    }

    /// Settles at least every cell that a path from the board's start can visit.
    pub(super) fn from_start(board: &Board, monitor: &Monitor) -> Result<Self, Cancelled> {
        let Start::At(start) = board.start() else { return sweep::settle_all(board, 0, monitor) };
        match few_reachable(board, start) {
            Some(cells) => Ok(Self::settle_only(board, cells)),
            None => sweep::settle_all(board, board.get(start).raw(), monitor),
        }
    }

    #[inline]
    pub(super) fn get(&self, pos: Pos) -> u64 {
        let index = self.origin + pos.row() * self.stride + pos.col();
        match &self.table {
            Table::Narrow(scores) => scores[index] as u64,
            Table::Wide(scores) => scores[index] as u64,
        }
    }

    /// The best over the cells where a path may begin.
    pub(super) fn best(&self, board: &Board) -> u64 {
        board.start_area().positions().map(|pos| self.get(pos)).max().unwrap_or(0)
    }

    fn settle_only(board: &Board, mut cells: Vec<Pos>) -> Self {
        let size = board.size();
        let mut scores = vec![0; size.cells()];
        cells.sort_unstable_by_key(|&pos| Reverse(board.get(pos)));
        for pos in cells {
            let rest = larger_in_reach(board, pos).map(|to| scores[size.index(to)]).max().unwrap_or(0);
            scores[size.index(pos)] = rest + i64::from(board.get(pos).raw());
        }
        Self::new(scores, size.cols(), 0)
    }
}

/// The cells that paths from `start` visit, unless finding them costs a good part of a sweep.
fn few_reachable(board: &Board, start: Pos) -> Option<Vec<Pos>> {
    let size = board.size();
    let most = 2 + size.cells() / (128 * board.reach());
    let mut cells = Vec::from_iter((!board.get(start).is_empty()).then_some(start));
    let mut seen = vec![false; size.cells()];
    let mut visited = 0;
    while let Some(&from) = cells.get(visited) {
        visited += 1;
        cells.extend(larger_in_reach(board, from).filter(|&to| !std::mem::replace(&mut seen[size.index(to)], true)));
        if cells.len() > most {
            return None;
        }
    }
    Some(cells)
}

fn larger_in_reach(board: &Board, from: Pos) -> impl Iterator<Item = Pos> {
    let cell = board.get(from);
    board.within(from, board.reach()).filter(move |&to| board.get(to) > cell)
}
