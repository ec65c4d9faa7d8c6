//! Counts the paths of one length that start anywhere, by meeting in the middle.
//!
//! A path is two walks that leave its middle cell and share no letter. There are far fewer walks of
//! half the length than there are paths, and where a path needs every letter, the letters of one half
//! say what those of the other must be. So one look into a table joins a walk to all its partners.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::WALL;
use super::padded_grid::PaddedGrid;
use super::ranked_grid::RankedGrid;
use crate::puzzle::{Grid, Pos};
use crate::solve::{Cancelled, Monitor};

/// How many paths there are, a path and its reverse being one.
pub(super) struct Census {
    pub(super) paths: u64,
    /// For each cell in reading order, how many of them visit it.
    pub(super) through: Vec<u64>,
}

/// `length` must be 3 or more.
pub(super) fn count(grid: &Grid, length: usize, monitor: &Monitor) -> Result<Census, Cancelled> {
    let size = grid.size();
    let paths = AtomicU64::new(0);
    let through: Vec<AtomicU64> = std::iter::repeat_with(AtomicU64::default).take(size.cells()).collect();
    // A path of even length has two middle cells, one of each colour of a chessboard.
    let is_middle =
        |pos: &Pos| !grid.get(*pos).is_empty() && (length % 2 == 1 || (pos.row() + pos.col()).is_multiple_of(2));
    size.area().positions().filter(is_middle).par_bridge().try_for_each_init(Halves::default, |halves, middle| {
        monitor.report(size.index(middle), size.cells())?;
        let ranked = RankedGrid::of(PaddedGrid::around(grid, middle, length / 2 + 1));
        if ranked.letters + 1 >= length {
            let visits = halves.visits(&ranked, length, monitor)?;
            paths.fetch_add(visits[ranked.start], Relaxed);
            for (cell, &count) in visits.iter().enumerate().filter(|&(_, &count)| count > 0) {
                through[size.index(ranked.pos(cell))].fetch_add(count, Relaxed);
            }
        }
        Ok(())
    })?;
    Ok(Census { paths: paths.into_inner(), through: through.into_iter().map(AtomicU64::into_inner).collect() })
}

#[derive(Clone, Copy, Default)]
struct Walk {
    used: u32,
    cell: u32,
    /// The index of the walk that is one step shorter.
    parent: u32,
}

/// The walks of one length. Its buffer only grows, as clearing it would cost as much as filling it.
#[derive(Default)]
struct Level {
    buffer: Vec<Walk>,
    count: usize,
}

impl Level {
    fn walks(&self) -> &[Walk] {
        &self.buffer[..self.count]
    }

    /// Becomes all the ways to take one more step after `shorter`.
    fn extend(&mut self, shorter: &[Walk], ranked: &RankedGrid) {
        self.buffer.resize(self.buffer.len().max(3 * shorter.len() + 4), Walk::default());
        let offsets = ranked.offsets();
        let mut count = 0;
        for (&Walk { used, cell, .. }, parent) in shorter.iter().zip(0..) {
            for (label, offset) in ranked.neighbours[cell as usize].into_iter().zip(offsets) {
                // Every step is written and only the legal ones are kept, which needs no branch.
                let bit = 1 << (label & 31);
                self.buffer[count] = Walk { used: used | bit, cell: cell.wrapping_add_signed(offset as i32), parent };
                count += usize::from(used & bit == 0);
            }
        }
        self.count = count;
    }
}

/// A set of letters that shorter halves use.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// 0 in a free slot, as every walk has used the wall.
    used: u32,
    shorter_halves: u32,
    /// How many longer halves fit each of them.
    partners: u32,
}

/// One thread's buffers.
#[derive(Default)]
struct Halves {
    /// The walks from the middle cell, by their number of steps.
    levels: Vec<Level>,
    table: Vec<Slot>,
    /// A bit for each of many hashes of the table's sets. It stays in the cache and ends most misses.
    filter: Vec<u64>,
}

impl Halves {
    /// For each cell of `ranked`, how many of the paths whose middle is its start visit it.
    fn visits(&mut self, ranked: &RankedGrid, length: usize, monitor: &Monitor) -> Result<Vec<u64>, Cancelled> {
        let shorter = (length - 1) / 2;
        let longer = length / 2;
        self.levels.resize_with(longer + 1, Level::default);
        self.levels[0] = Level { buffer: vec![Walk { used: WALL, cell: ranked.start as u32, parent: 0 }], count: 1 };
        for steps in 1..=longer {
            let (done, rest) = self.levels.split_at_mut(steps);
            rest[0].extend(done[steps - 1].walks(), ranked);
        }
        self.fill_table(shorter);

        // Each walk's weight is the number of paths that hold it. It passes that on to its parent.
        let mut visits = vec![0; ranked.labels.len()];
        let mut weights = vec![0; self.levels[longer - 1].count];
        let letters = (1 << ranked.letters) - 1;
        let spare = (ranked.letters + 1 - length) as u32;
        for index in 0..self.levels[longer].count {
            monitor.check()?;
            let Walk { used, cell, parent } = self.levels[longer].buffer[index];
            let free = letters & !used;
            let weight = if spare == 0 { self.meet(free) } else { self.meet_leaving_out(spare, free, free) };
            visits[cell as usize] += weight;
            weights[parent as usize] += weight;
        }
        let meetings: u64 = weights.iter().sum();
        if meetings == 0 {
            return Ok(visits);
        }
        // Halves of one length have each had their turn as the longer, and so have met twice.
        if shorter < longer {
            for (walk, weight) in self.levels[shorter].walks().iter().zip(&mut weights) {
                *weight += u64::from(self.table[self.find(walk.used)].partners);
            }
        }
        for steps in (1..longer).rev() {
            let mut of_parents = vec![0; self.levels[steps - 1].count];
            for (walk, weight) in self.levels[steps].walks().iter().zip(weights) {
                visits[walk.cell as usize] += weight;
                of_parents[walk.parent as usize] += weight;
            }
            weights = of_parents;
        }
        visits[ranked.start] = if shorter < longer { meetings } else { meetings / 2 };
        Ok(visits)
    }

    fn fill_table(&mut self, steps: usize) {
        let count = self.levels[steps].count;
        self.table.clear();
        self.table.resize(count + count / 3 + 1, Slot::default());
        self.filter.clear();
        self.filter.resize(count / 4 + 1, 0);
        for index in 0..count {
            let used = self.levels[steps].buffer[index].used;
            let bit = hash(used, 64 * self.filter.len());
            self.filter[bit / 64] |= 1 << (bit % 64);
            let slot = self.find(used);
            self.table[slot].used = used;
            self.table[slot].shorter_halves += 1;
        }
    }

    /// The slot that holds `used`, or the free one where it would go.
    #[inline]
    fn find(&self, used: u32) -> usize {
        let mut slot = hash(used, self.table.len());
        while self.table[slot].used != used && self.table[slot].used != 0 {
            slot = if slot + 1 == self.table.len() { 0 } else { slot + 1 };
        }
        slot
    }

    /// Joins a longer half to the shorter ones that use just `letters`, and returns how many they are.
    #[inline]
    fn meet(&mut self, letters: u32) -> u64 {
        let used = letters | WALL;
        let bit = hash(used, 64 * self.filter.len());
        if (self.filter[bit / 64] >> (bit % 64)) & 1 == 0 {
            return 0;
        }
        let slot = self.find(used);
        self.table[slot].partners += 1;
        self.table[slot].shorter_halves.into()
    }

    /// Like [`Self::meet`], for `letters` without each choice of `spare` of the `candidates`.
    fn meet_leaving_out(&mut self, spare: u32, letters: u32, mut candidates: u32) -> u64 {
        let mut partners = 0;
        while candidates != 0 {
            let rest = letters ^ (1 << candidates.trailing_zeros());
            candidates &= candidates - 1;
            partners += if spare == 1 { self.meet(rest) } else { self.meet_leaving_out(spare - 1, rest, candidates) };
        }
        partners
    }
}

/// A place below `places` for a set of letters.
#[inline]
fn hash(used: u32, places: usize) -> usize {
    ((u64::from(used.wrapping_mul(0x9E37_79B1)) * places as u64) >> 32) as usize
}
