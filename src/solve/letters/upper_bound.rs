//! Quick upper bounds on a path's length. A search stops as soon as it meets one.

use fearless_simd::{Level, dispatch, prelude::*, u32x8};
use fearless_simd_macros::simd;

use super::{MAX_LENGTH, WALL, letter_bit};
use crate::puzzle::{Area, Cell, Grid, Pos};

/// The most cells on a path from `start`.
pub(super) fn from_start(grid: &Grid, start: Pos) -> usize {
    dispatch!(Level::new(), simd => within_reach(simd, grid, start))
}

#[simd]
fn within_reach<S: Simd>(simd: S, grid: &Grid, start: Pos) -> usize {
    let own = letter_bit(grid.get(start));
    if own == WALL {
        return 0;
    }
    let mut colours = Colours::new(simd);
    for row in Area::around(start, MAX_LENGTH - 1, grid.size()).rows() {
        let steps_left = MAX_LENGTH - 1 - row.abs_diff(start.row());
        let cols = start.col().saturating_sub(steps_left)..grid.size().cols().min(start.col() + steps_left + 1);
        colours.add(&grid.row(row)[cols.clone()], start.row() + start.col() + row + cols.start);
    }
    let [same, other] = colours.letters();
    1 + alternating(other & !own, same & !own)
}

/// The most cells on a path from anywhere.
pub(super) fn of_board(grid: &Grid) -> usize {
    dispatch!(Level::new(), simd => anywhere(simd, grid))
}

#[simd]
fn anywhere<S: Simd>(simd: S, grid: &Grid) -> usize {
    let mut colours = Colours::new(simd);
    for (row, cells) in grid.rows().enumerate() {
        colours.add(cells, row);
    }
    let [even, odd] = colours.letters();
    alternating(even, odd).max(alternating(odd, even))
}

/// The letters on each colour of a chessboard: the even lanes hold one colour's, and the odd ones the other's.
struct Colours<S: Simd>(u32x8<S>);

impl<S: Simd> Colours<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self(u32x8::splat(simd, 0))
    }

    /// Adds a run of cells, whose first has the colour of `parity`.
    #[inline(always)]
    fn add(&mut self, cells: &[Cell], parity: usize) {
        let Some(last) = cells.len().checked_sub(8) else {
            for (index, &cell) in cells.iter().enumerate() {
                self.add_vector(
                    u32x8::from_fn(self.0.simd, |lane| if lane == 0 { letter_bit(cell) } else { 0 }),
                    parity + index,
                );
            }
            return;
        };
        // The last vector overlaps the one before it.
        for first in (0..last).step_by(8).chain([last]) {
            let cells = &cells[first..][..8];
            let places = u32x8::from_fn(self.0.simd, |lane| cells[lane].raw() as u32) & 31;
            self.add_vector(u32x8::splat(self.0.simd, 1) << places, parity + first);
        }
    }

    #[inline(always)]
    fn add_vector(&mut self, bits: u32x8<S>, parity: usize) {
        self.0 |= if parity.is_multiple_of(2) { bits } else { bits.reverse() };
    }

    #[inline(always)]
    fn letters(self) -> [u32; 2] {
        [0, 1].map(|parity| self.0.as_slice()[parity..].iter().step_by(2).fold(0, |set, bits| set | bits))
    }
}

/// The longest run of distinct letters drawn in turn from `first` and `second`, as a path's
/// letters are from the two colours.
fn alternating(first: u32, second: u32) -> usize {
    let count = |letters: u32| (letters & !WALL).count_ones() as usize;
    count(first | second).min(2 * count(first)).min(2 * count(second) + 1)
}
