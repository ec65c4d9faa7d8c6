//! The bound that prunes the search.
//!
//! It solves an easier puzzle exactly: only the six letters that are hardest to reach may not
//! repeat. A path of the target length can leave out only so many letters, so it must collect
//! enough of those six. Every real path is also a walk in the easier puzzle, so a state with no
//! such walk has no real path either.
//!
//! Where one colour of a chessboard is scarce, the walk must also visit a stray for each cell of that
//! colour that its free common letters cannot fill. The table then has a plane for each number of strays.

use std::ops::Range;

use fearless_simd::{Level, dispatch, i32x8, mask32x8, prelude::*};
use fearless_simd_macros::simd;

use super::WALL;
use super::padded_grid::WALL_LABEL;
use super::ranked_grid::{MOST_STRAYS, RankedGrid};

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
    /// The path length that it is aimed at.
    pub(super) target: usize,
    /// The cells of one colour of a chessboard. All paths of one length end on the same colour.
    width: usize,
    planes: usize,
    colours: [Colour; 2],
    /// For each number of steps left, each plane and each cell of that colour, the used subsets from which
    /// the target is still possible. With no steps left, all are.
    feasible: Vec<u64>,
}

/// The part of a table for paths of one length.
#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    feasible: &'a [u64],
    width: usize,
    /// How many cells of the scarce colour are still to come, and its common letters.
    scarce: Option<(u32, u32)>,
}

impl PruningTable {
    pub(super) fn towards(target: usize, grid: &RankedGrid) -> Self {
        let width = grid.labels.len() / 2;
        let planes = if grid.scarce.is_some() { MOST_STRAYS + 1 } else { 1 };
        let colours = dispatch!(Level::new(), simd => colours(simd, grid, planes));
        let mut table = Self { target, width, planes, colours, feasible: Vec::new() };
        table.aim(target, grid);
        table
    }

    /// Works it out afresh for another target.
    pub(super) fn aim(&mut self, target: usize, grid: &RankedGrid) {
        self.target = target;
        // No path comes to the cells that are not worked out, so they may hold anything.
        self.feasible.resize(target * self.planes * self.width, 0);
        dispatch!(Level::new(), simd => tabulate(simd, self, grid));
    }

    #[inline]
    pub(super) fn at_length(&self, length: usize, grid: &RankedGrid) -> Layer<'_> {
        let size = self.planes * self.width;
        Layer {
            feasible: &self.feasible[self.target.saturating_sub(length) * size..][..size],
            width: self.width,
            scarce: grid.scarce.map(|scarce| (grid.cells_on(scarce.parity, length..self.target) as u32, scarce.common)),
        }
    }
}

impl Layer<'_> {
    /// Whether a path that ends on `cell` may still reach the target. The tracked letters have the
    /// labels 0 to 5, so their subset is the low six bits of `used`.
    #[inline(always)]
    pub(super) fn allows(self, cell: usize, used: u32) -> bool {
        let strays = self.scarce.map_or(0, |(cells, common)| cells.saturating_sub((common & !used).count_ones()));
        (self.subsets(cell, MOST_STRAYS.min(strays as usize)) >> (used % 64)) & 1 == 1
    }

    /// The same for a vector of paths, each given by the letters that it has not used.
    #[inline(always)]
    pub(super) fn allows_each<S: Simd>(self, cell: usize, free: i32x8<S>) -> mask32x8<S> {
        let simd = free.simd;
        // A lane holds half of a word, and the sixth letter says which.
        let is_low_half = (free << 26).simd_lt(0);
        let half =
            |word: u64| is_low_half.select(i32x8::splat(simd, word as i32), i32x8::splat(simd, (word >> 32) as i32));
        let mut subsets = half(self.subsets(cell, 0));
        if let Some((cells, common)) = self.scarce {
            let strays = i32x8::splat(simd, cells as i32) - (free & common as i32).count_ones();
            for plane in 1..MOST_STRAYS + 1 {
                subsets = strays.simd_lt(plane as i32).select(subsets, half(self.subsets(cell, plane)));
            }
        }
        // Shifting left by the free letters brings the bit of the used ones to the top.
        (subsets << (free & 31)).simd_lt(0)
    }

    /// A bit for each used subset that it allows on `cell`, to a path that needs so many `strays`.
    #[inline(always)]
    fn subsets(self, cell: usize, strays: usize) -> u64 {
        self.feasible[strays * self.width + cell / 2]
    }
}

/// The cells of one colour.
struct Colour {
    /// Entering tracked letter i leads from a subset that lacks it to the one 2^i higher.
    shifts: Vec<u64>,
    keeps: Vec<u64>,
    /// All ones for each cell that a path can leave again, and for each stray.
    passable: Vec<u64>,
    strays: Vec<u64>,
    /// For each plane, the subsets with which it is of use to step onto each cell.
    entering: Vec<u64>,
}

#[simd]
fn colours<S: Simd>(_: S, grid: &RankedGrid, planes: usize) -> [Colour; 2] {
    let passable = passable(grid);
    [Colour::new(grid, 0, planes, &passable), Colour::new(grid, 1, planes, &passable)]
}

impl Colour {
    /// The cells whose index has this `parity`.
    #[inline(always)]
    fn new(grid: &RankedGrid, parity: usize, planes: usize, passable: &[u8]) -> Self {
        let labels = || grid.labels.as_chunks::<2>().0.iter().map(|pair| usize::from(pair[parity] & 31));
        let common = grid.scarce.filter(|scarce| scarce.parity == parity).map_or(u32::MAX, |scarce| scarce.common);
        let is_stray = |label: usize| u64::from((common >> label) & 1).wrapping_sub(1);
        Self {
            shifts: labels().map(|label| ENTRIES[label].0).collect(),
            keeps: labels().map(|label| ENTRIES[label].1).collect(),
            passable: passable.as_chunks::<2>().0.iter().map(|pair| u64::from(pair[parity]).wrapping_neg()).collect(),
            strays: if planes > 1 { labels().map(is_stray).collect() } else { Vec::new() },
            entering: vec![0; planes * grid.labels.len() / 2],
        }
    }

    /// Works out `entering` for these `cells`, from the planes that say what is feasible once on them.
    #[inline(always)]
    fn enter(&mut self, cells: Range<usize>, feasible: &[u64]) {
        let width = self.shifts.len();
        let (shifts, keeps) = (&self.shifts[cells.clone()], &self.keeps[cells.clone()]);
        for (plane, entering) in self.entering.chunks_exact_mut(width).enumerate() {
            let entering = &mut entering[cells.clone()];
            let own = &feasible[plane * width..][cells.clone()];
            if plane == 0 {
                for index in 0..entering.len() {
                    entering[index] = (own[index] >> (shifts[index] % 64)) & keeps[index];
                }
                continue;
            }
            // Stepping onto a stray leaves one fewer to visit.
            let (fewer, strays) = (&feasible[(plane - 1) * width..][cells.clone()], &self.strays[cells.clone()]);
            for index in 0..entering.len() {
                entering[index] =
                    ((own[index] | (fewer[index] & strays[index])) >> (shifts[index] % 64)) & keeps[index];
            }
        }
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
fn tabulate<S: Simd>(_: S, table: &mut PruningTable, grid: &RankedGrid) {
    let PruningTable { target, width, planes, colours: [even, odd], feasible } = table;
    let (target, width) = (*target, *width);
    let (last, layers) = feasible.split_at_mut(*planes * width);
    // A path ends well if it needs no more strays, and has missed no more letters than it can spare.
    // The start is one of its cells, and has no label.
    let spare = (grid.letters.max(TRACKED) + 1).saturating_sub(target);
    let enough = (0..64_u64).filter(|subset| TRACKED - subset.count_ones() as usize <= spare);
    last.fill(0);
    last[..width].fill(enough.fold(0, |set, subset| set | (1 << subset)));
    if (grid.start + target) % 2 == 1 { &mut *even } else { &mut *odd }.enter(0..width, last);
    last.fill(u64::MAX);

    for (layer, steps_taken) in layers.chunks_exact_mut(last.len()).zip((0..target - 1).rev()) {
        let parity = (grid.start + steps_taken) % 2;
        let (own, other) = if parity == 0 { (&mut *even, &*odd) } else { (&mut *odd, &*even) };
        // Only the rows that so many steps can reach.
        let first = grid.start.saturating_sub(steps_taken * grid.stride).max(grid.stride);
        let end = (grid.start + steps_taken * grid.stride + 1).min(grid.labels.len() - grid.stride);
        let cells = (first + 1 - parity) / 2..(end + 1 - parity) / 2;
        let passable = &own.passable[cells.clone()];
        for (plane, entering) in layer.chunks_exact_mut(width).zip(other.entering.chunks_exact(width)) {
            let beside =
                |offset: isize| &entering[(2 * cells.start + parity).wrapping_add_signed(offset) / 2..][..cells.len()];
            let [down, up, right, left] = grid.offsets().map(beside);
            for (index, subsets) in plane[cells.clone()].iter_mut().enumerate() {
                *subsets = (down[index] | up[index] | right[index] | left[index]) & passable[index];
            }
        }
        own.enter(cells, layer);
    }
}

/// 1 for each cell that a path can leave again. That takes two different letters beside it, one to
/// come from and one to go to.
#[inline(always)]
fn passable(grid: &RankedGrid) -> Vec<u8> {
    let mut passable = vec![0; grid.labels.len()];
    for (passable, (&around, &own)) in passable.iter_mut().zip(grid.neighbours.iter().zip(&grid.labels)) {
        let around = u32::from_le_bytes(around);
        let letters = (0..4).fold(0_u32, |set, way| set | (1 << ((around >> (8 * way)) & 31)));
        let others = letters & !WALL & !(1 << (own & 31));
        *passable = u8::from(others & others.wrapping_sub(1) != 0);
    }
    // The start is wall in the padded grid, yet paths do come from it.
    for offset in grid.offsets().into_iter().chain([0]) {
        passable[grid.start.wrapping_add_signed(offset)] = 1;
    }
    passable
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Cell, Grid, Pos, Size};
    use crate::solve::letters::padded_grid::PaddedGrid;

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
        let ranked = RankedGrid::of(PaddedGrid::around(&grid, Pos::ORIGIN, 7));
        let is_feasible = |target, path: &[(usize, usize)]| {
            let path: Vec<Pos> = path.iter().map(|&(row, col)| Pos::new(row, col)).collect();
            let (cell, used) = ranked.state_after(&path);
            PruningTable::towards(target, &ranked).at_length(path.len(), &ranked).allows(cell, used)
        };

        // S D A F E C B has them all, so its beginning must be kept.
        assert!(is_feasible(7, &[(0, 0), (1, 0), (1, 1)]));
        // D is entered only from S or an A. After S A it is lost, and the table knows five steps early.
        assert!(!is_feasible(7, &[(0, 0), (0, 1)]));
        // Six cells may leave out one letter, so the same beginning is then kept: S A B C E F.
        assert!(is_feasible(6, &[(0, 0), (0, 1)]));
    }
}
