//! A flood fill of the cells that paths can visit within one area.
//!
//! How many moves a cell has cannot be foreseen, and a mispredicted branch costs more than finding them. So each
//! stage runs over a batch of cells, nearly without branches: look, list the moves, and take them.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::radix_sort::Entry;
use super::ranking::Ranking;
use super::scores::CACHED_CELLS;
use super::unseen::{Unseen, WIDEST_GLANCE};
use crate::puzzle::{Area, Board};
use crate::solve::{Cancelled, Monitor};

/// How many cells list their moves before any is taken. In a larger batch, more of them would list the same.
const BATCH: usize = 8;
/// A cell writes this many moves at a time even if it has fewer, and the next cell overwrites the surplus.
const USUAL_MOVES: usize = 3;

/// A flood that can pause, and go on in a larger area.
pub(super) struct Flood<'a> {
    board: &'a Board,
    ranking: Ranking,
    monitor: &'a Monitor,
    /// The cells that it has reached.
    pub(super) cells: Vec<Entry>,
    /// The moves from this many of them have been tried.
    pub(super) done: usize,
    /// How often it has passed over a cell of the highest rank, which has no move to look for.
    idle: usize,
}

impl<'a> Flood<'a> {
    pub(super) fn new(board: &'a Board, ranking: Ranking, start: Entry, monitor: &'a Monitor) -> Self {
        let mut cells = Vec::with_capacity(board.size().cells().min(1024));
        cells.push(start);
        Self { board, ranking, monitor, cells, done: 0, idle: 0 }
    }

    /// What it has cost, in cells.
    pub(super) fn work(&self) -> usize {
        self.cells.len().saturating_sub(self.idle)
    }

    /// Adds the cells that paths within `area` can reach, for as long as `go_on` holds. Returns whether it found all.
    pub(super) fn fill(&mut self, area: Area, go_on: &mut dyn FnMut(&Self) -> bool) -> Result<bool, Cancelled> {
        const NARROW_GLANCE: usize = WIDEST_GLANCE / 2;
        if 2 * self.ranking.reach < NARROW_GLANCE {
            dispatch!(Level::new(), simd => fill::<_, NARROW_GLANCE>(simd, self, area, go_on))
        } else {
            dispatch!(Level::new(), simd => fill::<_, WIDEST_GLANCE>(simd, self, area, go_on))
        }
    }

    /// Adds those of the `moves` that lead to a new cell.
    #[inline(always)]
    fn take(&mut self, moves: &[Entry], unseen: &mut Unseen) {
        let mut count = self.cells.len();
        self.cells.resize(count + moves.len(), Entry::default());
        let cells = &mut self.cells[..];
        for to in moves {
            let rank = unseen.take(to.pos());
            cells[count] = to.with_rank(rank);
            count += usize::from(rank != Ranking::EMPTY);
        }
        self.cells.truncate(count);
    }
}

#[simd]
fn fill<'a, S: Simd, const GLANCE: usize>(
    simd: S,
    flood: &mut Flood<'a>,
    area: Area,
    go_on: &mut dyn FnMut(&Flood<'a>) -> bool,
) -> Result<bool, Cancelled> {
    let mut unseen = Unseen::copy(simd, flood.board.grid(), flood.ranking, area, flood.monitor)?;
    for cells in flood.cells.chunks(CACHED_CELLS) {
        flood.monitor.check()?;
        for entry in cells {
            unseen.take(entry.pos());
        }
    }
    let reach = flood.ranking.reach;
    let mut moves = vec![Entry::default(); BATCH * 4 * reach + USUAL_MOVES];
    while flood.done < flood.cells.len() {
        flood.monitor.check()?;
        // No move leaves the highest rank, and where values are few most cells have it.
        let mut batch = [Entry::default(); BATCH];
        let mut size = 0;
        while size < BATCH
            && let Some(&entry) = flood.cells.get(flood.done)
        {
            batch[size] = entry;
            size += usize::from(entry.rank != unseen.highest);
            flood.idle += usize::from(entry.rank == unseen.highest);
            flood.done += 1;
        }
        let mut listed = 0;
        for glance in 0..(2 * reach + 1).div_ceil(GLANCE) {
            listed +=
                list_moves::<S, GLANCE>(simd, &unseen, &batch[..size], reach, glance * GLANCE, &mut moves[listed..]);
        }
        flood.take(&moves[..listed], &mut unseen);
        if !go_on(flood) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Lists the moves from a `batch` that one glance shows, `skipped` cells into each span. Returns how many they are.
#[inline(always)]
fn list_moves<S: Simd, const GLANCE: usize>(
    simd: S,
    unseen: &Unseen,
    batch: &[Entry],
    reach: usize,
    skipped: usize,
    moves: &mut [Entry],
) -> usize {
    let in_reach = u64::MAX >> (64 - GLANCE.min(2 * reach + 1 - skipped));
    let mut looks = [(Entry::default(), 0); BATCH];
    let mut count = 0;
    for &from in batch {
        let higher = unseen.higher::<S, GLANCE>(simd, from, skipped) & (in_reach | in_reach << GLANCE);
        looks[count % BATCH] = (from, higher);
        count += usize::from(higher != 0);
    }

    let first_distance = skipped as i32 - reach as i32;
    let mut listed = 0;
    for &(from, mut higher) in &looks[..count] {
        let mut next = listed;
        listed += higher.count_ones() as usize;
        while higher != 0 {
            for to in &mut moves[next..next + USUAL_MOVES] {
                let bit = higher.trailing_zeros() as usize;
                *to = from.moved(first_distance + (bit % GLANCE) as i32, bit & GLANCE != 0);
                higher &= higher.wrapping_sub(1);
            }
            next += USUAL_MOVES;
        }
    }
    listed
}
