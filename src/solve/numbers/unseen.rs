//! The ranks of the cells that a flood has not reached, laid out so that a cell's moves are found as vectors.

use fearless_simd::{i32x8, prelude::*};

use super::radix_sort::Entry;
use super::ranking::Ranking;
use super::scores::{Placement, filled, window};
use crate::puzzle::{Area, Grid, Pos};
use crate::solve::{Cancelled, Monitor};

const LANES: usize = 8;
/// The most cells of a line that are looked at together.
pub(super) const WIDEST_GLANCE: usize = 4 * LANES;

/// An area's rows and then its columns, with a jump's length of empty cells between them that spares the clipping.
pub(super) struct Unseen {
    ranks: Vec<i32>,
    pub(super) highest: i32,
    reach: u32,
    /// They give the index at which a cell's span begins: the cells in its reach along one line. Rows and
    /// columns count from the area's `corner`.
    rows: Placement,
    cols: Placement,
    corner: Pos,
}

impl Unseen {
    #[inline(always)]
    pub(super) fn copy<S: Simd>(
        simd: S,
        grid: &Grid,
        ranking: Ranking,
        area: Area,
        monitor: &Monitor,
    ) -> Result<Self, Cancelled> {
        let reach = ranking.reach;
        let height = area.rows().len().next_multiple_of(LANES);
        let width = area.cols().len().next_multiple_of(LANES);
        let rows = Placement::new(0, (area.cols().len() + reach).next_multiple_of(LANES));
        let cols = Placement::new(rows.index(height, 0), (area.rows().len() + reach).next_multiple_of(LANES));
        let mut ranks = filled(cols.index(width, 0) + reach + WIDEST_GLANCE, Ranking::EMPTY, monitor)?;
        let lines = &mut ranks[reach..];
        let mut highest = i32x8::splat(simd, Ranking::EMPTY);
        for top in (0..height).step_by(LANES) {
            monitor.check()?;
            for line in top..area.rows().len().min(top + LANES) {
                let cells = &grid.row(area.first().row() + line)[area.cols()];
                for (rank, &cell) in lines[rows.index(line, 0)..].iter_mut().zip(cells) {
                    *rank = ranking.rank(cell);
                }
            }
            for left in (0..width).step_by(LANES) {
                let mut square = [highest; LANES];
                for (line, ranks) in square.iter_mut().enumerate() {
                    *ranks = i32x8::from_slice(simd, window(lines, rows.narrow_index(top + line, left), LANES));
                    highest = highest.max(*ranks);
                }
                for (line, ranks) in shuffled(shuffled(shuffled(square))).into_iter().enumerate() {
                    let first = cols.narrow_index(left + line, top) as usize;
                    ranks.store_slice(&mut lines[first..first + LANES]);
                }
            }
        }
        Ok(Self { ranks, highest: highest.reduce_max(), reach: reach as u32, rows, cols, corner: area.first() })
    }

    /// Where the spans of `pos` begin, in its row and in its column.
    #[inline(always)]
    fn spans(&self, pos: Pos) -> [u32; 2] {
        let (row, col) = (pos.row() - self.corner.row(), pos.col() - self.corner.col());
        [self.rows.narrow_index(row, col), self.cols.narrow_index(col, row)]
    }

    /// Looks at `GLANCE` cells of each span, after the `skipped`. It gives a bit for each that ranks above `from`,
    /// those of the row first.
    #[inline(always)]
    pub(super) fn higher<S: Simd, const GLANCE: usize>(&self, simd: S, from: Entry, skipped: usize) -> u64 {
        let mut bits = 0;
        for (line, span) in self.spans(from.pos()).into_iter().enumerate() {
            let (vectors, _) = window(&self.ranks, span + skipped as u32, GLANCE).as_chunks::<LANES>();
            for (index, ranks) in vectors.iter().enumerate() {
                bits |=
                    i32x8::from_slice(simd, ranks).simd_gt(from.rank).to_bitmask() << (line * GLANCE + index * LANES);
            }
        }
        bits
    }

    /// Marks a cell as reached, and returns its rank; [`Ranking::EMPTY`] if it was reached before.
    #[inline(always)]
    pub(super) fn take(&mut self, pos: Pos) -> i32 {
        let [by_row, by_col] = self.spans(pos).map(|span| (span + self.reach) as usize);
        self.ranks[by_col] = Ranking::EMPTY;
        std::mem::replace(&mut self.ranks[by_row], Ranking::EMPTY)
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
