//! The bound that prunes the search.
//!
//! It solves an easier puzzle exactly: only the six letters that are hardest to reach may not
//! repeat. A path of the target length can leave out only so many letters, so it must collect
//! enough of those six. Every real path is also a walk in the easier puzzle, so a state with no
//! such walk has no real path either.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::WALL;
use super::padded_grid::{PaddedGrid, WALL_LABEL, four_sides};

/// Six letters have 64 subsets, so a set of subsets is one word.
const TRACKED: usize = 6;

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
    cells: usize,
    /// For each number of steps left and each cell, the used subsets from which the target is
    /// still possible. With no steps left, all are.
    feasible: Vec<u64>,
}

impl PruningTable {
    pub(super) fn unbounded(padded: &PaddedGrid) -> Self {
        Self { target: 0, cells: padded.labels.len(), feasible: vec![u64::MAX; padded.labels.len()] }
    }

    pub(super) fn towards(target: usize, padded: &PaddedGrid) -> Self {
        let feasible = dispatch!(Level::new(), simd => tabulate(simd, padded, target));
        Self { target, cells: padded.labels.len(), feasible }
    }

    /// Each cell's feasible subsets, for paths that are `length` cells long.
    #[inline]
    pub(super) fn at_length(&self, length: usize) -> &[u64] {
        &self.feasible[self.target.saturating_sub(length) * self.cells..][..self.cells]
    }
}

/// Whether the tracked letters among `used` are one of the subsets in `subsets`. The tracked letters
/// have the labels 0 to 5, so their subset is the low six bits of `used`.
#[inline(always)]
pub(super) fn allows(subsets: u64, used: u32) -> bool {
    (subsets >> (used % 64)) & 1 == 1
}

#[simd]
fn tabulate<S: Simd>(_: S, padded: &PaddedGrid, target: usize) -> Vec<u64> {
    let cells = padded.labels.len();
    // The start is one cell of the path, and its letter has no label.
    let may_miss = (padded.letters.max(TRACKED) + 1).saturating_sub(target);
    let enough = (0..64_u64).filter(|subset| TRACKED - subset.count_ones() as usize <= may_miss);
    let enough = enough.fold(0, |set, subset| set | (1 << subset));

    // Entering tracked letter i leads from a subset that lacks it to the one 2^i higher.
    let entry = |label: u8| match LACKING.get(usize::from(label)) {
        Some(&lacking) => (1 << label, lacking),
        None => (0, if label == WALL_LABEL { 0 } else { u64::MAX }),
    };
    let entries: [(u64, u64); 32] = std::array::from_fn(|label| entry(label as u8));
    let (shifts, keeps): (Vec<u64>, Vec<u64>) =
        padded.labels.iter().map(|&label| entries[usize::from(label & 31)]).unzip();
    let passable = passable(padded);

    let mut feasible = vec![u64::MAX; target * cells];
    let mut entering: Vec<u64> = shifts.iter().zip(&keeps).map(|(shift, keep)| (enough >> shift) & keep).collect();
    for layer in feasible.chunks_exact_mut(cells).skip(1) {
        let inner = layer[padded.stride..].iter_mut().zip(&passable[padded.stride..]);
        for ((subsets, passable), [down, up, right, left]) in inner.zip(four_sides(&entering, padded.stride)) {
            *subsets = (down | up | right | left) & passable;
        }
        for ((entering, subsets), (shift, keep)) in entering.iter_mut().zip(&*layer).zip(shifts.iter().zip(&keeps)) {
            *entering = (subsets >> shift) & keep;
        }
    }
    feasible
}

/// All ones for each cell that a path can leave again. That takes two different letters beside it,
/// one to come from and one to go to.
#[inline(always)]
fn passable(padded: &PaddedGrid) -> Vec<u64> {
    let mut passable = vec![0; padded.labels.len()];
    for (passable, (around, &own)) in passable.iter_mut().zip(padded.neighbours.iter().zip(&padded.labels)) {
        let letters = (0..4).fold(0_u32, |set, way| set | (1 << ((around >> (8 * way)) & 31)));
        let others = letters & !WALL & !(1 << (own & 31));
        *passable = if others & others.wrapping_sub(1) == 0 { 0 } else { u64::MAX };
    }
    // The start is wall in the padded grid, yet paths do come from it.
    for offset in padded.offsets().into_iter().chain([0]) {
        passable[padded.start.wrapping_add_signed(offset)] = u64::MAX;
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
            allows(PruningTable::towards(target, &padded).at_length(path.len())[cell], used)
        };

        // S D A F E C B has them all, so its beginning must be kept.
        assert!(is_feasible(7, &[(0, 0), (1, 0), (1, 1)]));
        // D is entered only from S or an A. After S A it is lost, and the table knows five steps early.
        assert!(!is_feasible(7, &[(0, 0), (0, 1)]));
        // Six cells may leave out one letter, so the same beginning is then kept: S A B C E F.
        assert!(is_feasible(6, &[(0, 0), (0, 1)]));
    }
}
