//! Quick upper bounds on a path's length. A search stops as soon as it meets one.

use super::{MAX_LENGTH, WALL, letter_bit};
use crate::puzzle::{Area, Cell, Grid, Pos};

/// The most cells on a path from `start`.
pub(super) fn from_start(grid: &Grid, start: Pos) -> usize {
    let own = letter_bit(grid.get(start));
    if own == WALL {
        return 0;
    }
    let mut colours = Colours::default();
    for row in Area::around(start, MAX_LENGTH - 1, grid.size()).rows() {
        let cols = Area::around(start, MAX_LENGTH - 1 - row.abs_diff(start.row()), grid.size()).cols();
        colours.add(&grid.row(row)[cols.clone()], start.distance(Pos::new(row, cols.start)));
    }
    1 + alternating(colours.0[1] & !own, colours.0[0] & !own)
}

/// The most cells on a path from anywhere.
pub(super) fn of_board(grid: &Grid) -> usize {
    let mut colours = Colours::default();
    for (row, cells) in grid.rows().enumerate() {
        colours.add(cells, row);
    }
    let [even, odd] = colours.0;
    alternating(even, odd).max(alternating(odd, even))
}

/// The letters on each colour of a chessboard.
#[derive(Default)]
struct Colours([u32; 2]);

impl Colours {
    #[inline]
    fn add(&mut self, cells: &[Cell], first_parity: usize) {
        let (pairs, last) = cells.as_chunks::<2>();
        let mut first = last.first().map_or(0, |&cell| letter_bit(cell));
        let mut second = 0;
        for &[a, b] in pairs {
            first |= letter_bit(a);
            second |= letter_bit(b);
        }
        self.0[first_parity % 2] |= first;
        self.0[1 - first_parity % 2] |= second;
    }
}

/// The longest run of distinct letters drawn in turn from `first` and `second`, as a path's
/// letters are from the two colours.
fn alternating(first: u32, second: u32) -> usize {
    let count = |letters: u32| (letters & !WALL).count_ones() as usize;
    count(first | second).min(2 * count(first)).min(2 * count(second) + 1)
}
