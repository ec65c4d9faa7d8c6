//! The rules of a number puzzle in the one form that the solvers work on.

use crate::puzzle::{Board, Cell, Grid, NumberRules, Order, Scoring};

/// Gives each cell a rank, so that under any rules a move goes to a higher rank.
///
/// Order and scoring become bit masks, so one loop with no branches serves all their combinations.
#[derive(Clone, Copy)]
pub(super) struct Ranking {
    /// How many cells a move can cross.
    pub(super) reach: usize,
    /// The bits of a number that are inverted in its rank: all of them on a falling board.
    inverted: i32,
    /// The bits of a number that count towards the score.
    scored: i32,
    /// What every cell scores besides.
    base_gain: i32,
}

impl Ranking {
    /// The rank of an empty cell, to which no move leads.
    pub(super) const EMPTY: i32 = -1;

    pub(super) fn new(board: &Board, NumberRules { order, score, .. }: NumberRules) -> Self {
        let inverted = match order {
            Order::Rising => 0,
            Order::Falling => i32::MAX,
        };
        let (scored, base_gain) = match score {
            Scoring::Sum => (i32::MAX, 0),
            Scoring::Cells => (0, 1),
        };
        let reach = board.reach().min(board.size().longer_side() - 1).max(1);
        Self { reach, inverted, scored, base_gain }
    }

    #[inline(always)]
    pub(super) fn rank(self, cell: Cell) -> i32 {
        self.rank_at_least(Self::EMPTY, cell)
    }

    /// `floor` must be [`Self::EMPTY`] or more.
    #[inline(always)]
    pub(super) fn rank_at_least(self, floor: i32, cell: Cell) -> i32 {
        (cell.raw() ^ self.inverted).max(floor)
    }

    /// The cell whose rank is one higher, unless `cell` is empty or no cell can be.
    pub(super) fn cell_above(self, cell: Cell) -> Option<Cell> {
        let rank = self.rank(cell).checked_add(1).filter(|_| !cell.is_empty())?;
        Some(Cell::from_raw(rank ^ self.inverted))
    }

    /// What landing on a cell of this rank scores.
    #[inline(always)]
    pub(super) fn gain(self, rank: i32) -> i32 {
        ((rank ^ self.inverted) & self.scored) + self.base_gain
    }

    /// Whether a path can end on a cell that gains nothing: a 0, on a falling board scored by sum.
    #[inline]
    pub(super) fn may_end_on_zero(self) -> bool {
        self.gain(i32::MAX) == 0
    }

    /// The lowest and the highest rank of the cells that are not empty.
    #[inline(always)]
    pub(super) fn range(self, grid: &Grid) -> (i32, i32) {
        let mut lowest = u32::MAX;
        let mut highest = Self::EMPTY;
        for band in grid.bands() {
            for &cell in band {
                // With no sign, an empty cell's rank is the largest number and so never the lowest.
                lowest = lowest.min(self.rank(cell) as u32);
                highest = highest.max(self.rank(cell));
            }
        }
        (lowest as i32, highest)
    }
}
