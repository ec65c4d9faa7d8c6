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

/// The letters on each colour of a chessboard: one colour's in the even lanes, and the other's in the odd ones.
struct Colours<S: Simd>(u32x8<S>);

impl<S: Simd> Colours<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self(u32x8::splat(simd, 0))
    }

    /// Adds a run of cells, whose first has the colour of `parity`.
    #[inline(always)]
    fn add(&mut self, cells: &[Cell], parity: usize) {
        let simd = self.0.simd;
        let Some(last) = cells.last_chunk() else {
            let letters = u32x8::from_fn(simd, |lane| cells.get(lane).map_or(0, |&cell| letter_bit(cell)));
            return self.gather(letters, parity);
        };
        // The last vector overlaps the one before it.
        self.gather(letter_bits(simd, last), parity + cells.len());
        let mut letters = u32x8::splat(simd, 0);
        let mut rest = cells;
        while let Some((first, later @ [_, ..])) = rest.split_first_chunk() {
            letters |= letter_bits(simd, first);
            rest = later;
        }
        self.gather(letters, parity);
    }

    /// Adds a vector whose first lane has the colour of `parity`.
    #[inline(always)]
    fn gather(&mut self, letters: u32x8<S>, parity: usize) {
        self.0 |= if parity.is_multiple_of(2) { letters } else { letters.reverse() };
    }

    #[inline(always)]
    fn letters(self) -> [u32; 2] {
        let lanes = self.0;
        [lanes[0] | lanes[2] | lanes[4] | lanes[6], lanes[1] | lanes[3] | lanes[5] | lanes[7]]
    }
}

#[inline(always)]
fn letter_bits<S: Simd>(simd: S, cells: &[Cell; 8]) -> u32x8<S> {
    u32x8::splat(simd, 1) << (u32x8::from_fn(simd, |lane| cells[lane].raw() as u32) & 31)
}

/// The longest run of distinct letters drawn in turn from `first` and `second`, as a path's
/// letters are from the two colours.
fn alternating(first: u32, second: u32) -> usize {
    let count = |letters: u32| (letters & !WALL).count_ones() as usize;
    count(first | second).min(2 * count(first)).min(2 * count(second) + 1)
}
