//! The table of best scores that each way of settling a board fills in.

use fearless_simd::{Simd, SimdInt, SimdIntElement};

use crate::puzzle::{Board, Pos};
use crate::solve::{Cancelled, Monitor};

/// The tables of a board with up to this many cells stay in the cache, and its sweep is brief.
pub(super) const CACHED_CELLS: usize = 1 << 16;

/// What a sweep over a board gives; `None` if a score overflowed.
pub(super) type Sweep = Result<Option<Scores>, Cancelled>;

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
