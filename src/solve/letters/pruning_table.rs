//! The bound that prunes the search.
//!
//! It solves an easier puzzle exactly: only the six letters that are hardest to reach may not
//! repeat. A path of the target length can leave out only so many letters, so it must collect
//! enough of those six. Every real path is also a walk in the easier puzzle, so a state with no
//! such walk has no real path either.
//!
//! Where one colour of a chessboard is short of letters, its letters count only where they lie on it.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::WALL;
use super::padded_grid::{PaddedGrid, WALL_LABEL};

/// Six letters have 64 subsets, so a set of subsets is one word.
pub(super) const TRACKED: usize = 6;

/// For each tracked letter, the subsets that lack it.
const LACKING: [u64; TRACKED] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0F0F_0F0F_0F0F_0F0F,
    0x00FF_00FF_00FF_00FF,
    0x0000_FFFF_0000_FFFF,
    0x0000_0000_FFFF_FFFF,
];

pub(super) struct PruningTable {
    /// The path length that it was built for; 0 if it prunes nothing.
    pub(super) target: usize,
    /// The cells of one colour of a chessboard. All paths of one length end on the same colour.
    width: usize,
    /// For each number of steps left and each cell of that colour, the used subsets from which the
    /// target is still possible. With no steps left, all are.
    feasible: Vec<u64>,
}

/// The part of a table for paths of one length.
#[derive(Clone, Copy)]
pub(super) struct Layer<'a>(&'a [u64]);

impl PruningTable {
    pub(super) fn unbounded(padded: &PaddedGrid) -> Self {
        let width = padded.labels.len() / 2;
        Self { target: 0, width, feasible: vec![u64::MAX; width] }
    }

    pub(super) fn towards(target: usize, padded: &PaddedGrid) -> Self {
        let width = padded.labels.len() / 2;
        Self { target, width, feasible: dispatch!(Level::new(), simd => tabulate(simd, padded, target, width)) }
    }

    #[inline]
    pub(super) fn at_length(&self, length: usize) -> Layer<'_> {
        Layer(&self.feasible[self.target.saturating_sub(length) * self.width..][..self.width])
    }
}

impl Layer<'_> {
    /// Whether a path that ends on `cell` may still reach the target. The tracked letters have the
    /// labels 0 to 5, so their subset is the low six bits of `used`.
    #[inline(always)]
    pub(super) fn allows(self, cell: usize, used: u32) -> bool {
        (self.0[cell / 2] >> (used % 64)) & 1 == 1
    }
}

/// The cells of one colour.
struct Colour {
    /// Entering tracked letter i leads from a subset that lacks it to the one 2^i higher.
    shifts: Vec<u64>,
    keeps: Vec<u64>,
    /// All ones for each cell that a path can leave again.
    passable: Vec<u64>,
    /// The subsets with which it is of use to step onto each cell.
    entering: Vec<u64>,
}

impl Colour {
    /// The cells whose index has this `parity`, when a path that ends with the subsets `enough` is long enough.
    #[inline(always)]
    fn new(padded: &PaddedGrid, parity: usize, enough: u64, passable: &[u8]) -> Self {
        let elsewhere = padded.scarce.filter(|scarce| scarce.parity != parity).map_or(0, |scarce| scarce.letters);
        let tracked = |label: usize| if (elsewhere >> label) & 1 == 1 { TRACKED } else { label };
        let labels = || padded.labels.as_chunks::<2>().0.iter().map(|pair| tracked(usize::from(pair[parity] & 31)));
        let shifts: Vec<u64> = labels().map(|label| ENTRIES[label].0).collect();
        let keeps: Vec<u64> = labels().map(|label| ENTRIES[label].1).collect();
        let passable = passable.as_chunks::<2>().0.iter().map(|pair| u64::from(pair[parity]).wrapping_neg()).collect();
        let entering = shifts.iter().zip(&keeps).map(|(shift, keep)| (enough >> shift) & keep).collect();
        Self { shifts, keeps, passable, entering }
    }
}

/// For each label, how entering it shifts a set of subsets, and which of them may enter.
const ENTRIES: [(u64, u64); 32] = {
    let mut entries = [(0, u64::MAX); 32];
    entries[WALL_LABEL as usize] = (0, 0);
    let mut label = 0;
    while label < TRACKED {
        entries[label] = (1 << label, LACKING[label]);
        label += 1;
    }
    entries
};

#[simd]
fn tabulate<S: Simd>(_: S, padded: &PaddedGrid, target: usize, width: usize) -> Vec<u64> {
    // The start is one cell of the path, and its letter has no label.
    let spare = (padded.letters.max(TRACKED) + 1).saturating_sub(target);
    let may_miss = padded.scarce.map_or(spare, |scarce| {
        let letters = scarce.letters.count_ones() as usize;
        let needed = padded.cells_on(scarce.parity, target);
        if scarce.tracks_others {
            letters.saturating_sub(needed) + spare
        } else {
            letters.max(TRACKED).saturating_sub(needed)
        }
    });
    let enough = (0..64_u64).filter(|subset| TRACKED - subset.count_ones() as usize <= may_miss);
    let enough = enough.fold(0, |set, subset| set | (1 << subset));
    let passable = passable(padded);
    let mut even = Colour::new(padded, 0, enough, &passable);
    let mut odd = Colour::new(padded, 1, enough, &passable);

    let mut feasible = vec![0; target * width];
    feasible[..width].fill(u64::MAX);
    for (layer, steps_taken) in feasible.chunks_exact_mut(width).skip(1).zip((0..target - 1).rev()) {
        let parity = (padded.start + steps_taken) % 2;
        let (own, other) = if parity == 0 { (&mut even, &odd) } else { (&mut odd, &even) };
        // Only the rows that so many steps can reach.
        let first = padded.start.saturating_sub(steps_taken * padded.stride).max(padded.stride);
        let end = (padded.start + steps_taken * padded.stride + 1).min(padded.labels.len() - padded.stride);
        let cells = (first + 1 - parity) / 2..(end + 1 - parity) / 2;
        let beside = |offset: isize| {
            &other.entering[(2 * cells.start + parity).wrapping_add_signed(offset) / 2..][..cells.len()]
        };
        let [down, up, right, left] = padded.offsets().map(beside);
        let layer = &mut layer[cells.clone()];
        let passable = &own.passable[cells.clone()];
        for (index, subsets) in layer.iter_mut().enumerate() {
            *subsets = (down[index] | up[index] | right[index] | left[index]) & passable[index];
        }
        let entries = own.shifts[cells.clone()].iter().zip(&own.keeps[cells.clone()]);
        for ((entering, subsets), (shift, keep)) in own.entering[cells].iter_mut().zip(&*layer).zip(entries) {
            *entering = (subsets >> (shift % 64)) & keep;
        }
    }
    feasible
}

/// 1 for each cell that a path can leave again. That takes two different letters beside it, one to
/// come from and one to go to.
#[inline(always)]
fn passable(padded: &PaddedGrid) -> Vec<u8> {
    let mut passable = vec![0; padded.labels.len()];
    for (passable, (&around, &own)) in passable.iter_mut().zip(padded.neighbours.iter().zip(&padded.labels)) {
        let around = u32::from_le_bytes(around);
        let letters = (0..4).fold(0_u32, |set, way| set | (1 << ((around >> (8 * way)) & 31)));
        let others = letters & !WALL & !(1 << (own & 31));
        *passable = u8::from(others & others.wrapping_sub(1) != 0);
    }
    // The start is wall in the padded grid, yet paths do come from it.
    for offset in padded.offsets().into_iter().chain([0]) {
        passable[padded.start.wrapping_add_signed(offset)] = 1;
    }
    passable
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Cell, Grid, Pos, Size};

    /// Seven letters, and the start on S. A path of seven cells needs all the other six:
    ///
    /// ```text
    /// S A B C
    /// D A F E
    /// ```
    #[test]
    fn a_worked_example_of_pruning() {
        let rows = [b"SABC", b"DAFE"];
        let grid = Grid::from_fn(Size::clamped(2, 4), |pos| Cell::letter(rows[pos.row()][pos.col()].into()).unwrap());
        let padded = PaddedGrid::around(&grid, Pos::ORIGIN, 7);
        let is_feasible = |target, path: &[(usize, usize)]| {
            let path: Vec<Pos> = path.iter().map(|&(row, col)| Pos::new(row, col)).collect();
            let (cell, used) = padded.state_after(&path);
            PruningTable::towards(target, &padded).at_length(path.len()).allows(cell, used)
        };

        // S D A F E C B has them all, so its beginning must be kept.
        assert!(is_feasible(7, &[(0, 0), (1, 0), (1, 1)]));
        // D is entered only from S or an A. After S A it is lost, and the table knows five steps early.
        assert!(!is_feasible(7, &[(0, 0), (0, 1)]));
        // Six cells may leave out one letter, so the same beginning is then kept: S A B C E F.
        assert!(is_feasible(6, &[(0, 0), (0, 1)]));
    }
}
