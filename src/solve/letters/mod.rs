//! The longest path that repeats no letter: a branch-and-bound search over (cell, letters used).
//!
//! Effort rises in stages, so that an easy board never pays for a hard one's set-up: one
//! dive, then the block search, then that with tighter bounds, and then on every thread.

mod block;
mod chance;
mod counter;
mod halves;
mod incumbent;
mod padded_grid;
mod path_counts;
mod pruning_table;
mod search;
mod seen;
mod upper_bound;

pub(super) use chance::chance;
pub(super) use path_counts::PathCounts;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::{Cancelled, HeatMap, Monitor, Solution};
use crate::puzzle::{Board, Direction, Pos, Start};
use incumbent::{Incumbent, Rank};
use padded_grid::PaddedGrid;
use search::{Outcome, Search};

/// The most cells on any path.
const MAX_LENGTH: usize = 26;
/// How many states are searched before the bounds are tightened.
const LOOSE_BUDGET: usize = 20_000;
/// How many states one thread searches before the others are called in.
const SOLO_BUDGET: usize = 400_000;
/// The least number of pieces into which a hard search is cut.
const PIECES: usize = 128;

pub(super) fn score(board: &Board, monitor: &Monitor) -> Result<u64, Cancelled> {
    Ok(search_board(board, Incumbent::default(), monitor)?.length() as u64)
}

pub(super) fn solve(board: &Board, monitor: &Monitor) -> Result<Solution, Cancelled> {
    Ok(search_board(board, Incumbent::reporting_to(monitor), monitor)?.into_solution())
}

fn search_board<'a>(board: &Board, incumbent: Incumbent<'a>, monitor: &Monitor) -> Result<Incumbent<'a>, Cancelled> {
    match board.start() {
        Start::At(start) => search_from(board, start, &incumbent, Threads::AllAfter(SOLO_BUDGET), monitor)?,
        Start::Anywhere => {
            let upper_bound = upper_bound::of_board(board.grid());
            let worth_trying = |start: Pos| incumbent.needed(Rank::of(start)) <= upper_bound;
            for_each_start(board, worth_trying, monitor, |start| {
                search_from(board, start, &incumbent, Threads::One, monitor)
            })?;
        }
    }
    Ok(incumbent)
}

pub(super) fn fill_heat_map(board: &Board, map: &HeatMap, monitor: &Monitor) -> Result<(), Cancelled> {
    for_each_start(
        board,
        |_| true,
        monitor,
        |start| {
            let incumbent = Incumbent::default();
            search_from(board, start, &incumbent, Threads::One, monitor)?;
            map.set(start, incumbent.length() as u64);
            Ok(())
        },
    )
}

/// Whether some path from `start` has `length` cells. Asking is far quicker than counting.
fn reaches(board: &Board, start: Pos, length: usize, monitor: &Monitor) -> Result<bool, Cancelled> {
    let incumbent = Incumbent::demanding(length);
    search_from(board, start, &incumbent, Threads::One, monitor)?;
    Ok(incumbent.length() >= length)
}

/// Hands the board's letters to the threads in reading order, for as long as `go_on` holds.
fn for_each_start(
    board: &Board,
    go_on: impl Fn(Pos) -> bool + Sync,
    monitor: &Monitor,
    visit: impl Fn(Pos) -> Result<(), Cancelled> + Sync,
) -> Result<(), Cancelled> {
    let size = board.size();
    let starts = size.area().positions().filter(|&pos| !board.get(pos).is_empty());
    starts.take_while(|&pos| go_on(pos)).par_bridge().try_for_each(|start| {
        monitor.report(size.index(start), size.cells())?;
        visit(start)
    })
}

#[derive(Clone, Copy)]
enum Threads {
    One,
    /// All of them, once one has searched this many states.
    AllAfter(usize),
}

/// Offers `incumbent` the first longest path from `start`, if that can beat it.
fn search_from(
    board: &Board,
    start: Pos,
    incumbent: &Incumbent,
    threads: Threads,
    monitor: &Monitor,
) -> Result<(), Cancelled> {
    let rank = Rank::of(start);
    let upper_bound = upper_bound::from_start(board.grid(), start);
    if incumbent.needed(rank) > upper_bound {
        return Ok(());
    }
    let (first, length) = dive(board, start);
    incumbent.offer(rank, length, || first[..length].to_vec());
    if length == upper_bound {
        return Ok(());
    }

    let padded = PaddedGrid::around(board.grid(), start, upper_bound);
    let budget = match threads {
        Threads::AllAfter(budget) if rayon::current_num_threads() > 1 => budget,
        _ => usize::MAX,
    };
    let search = |padded: &PaddedGrid, budget| Search::new(padded, incumbent, monitor).run(&[start], rank, budget);
    if search(&padded, budget.min(LOOSE_BUDGET))? == Outcome::Finished {
        return Ok(());
    }
    let padded = padded.tightened();
    if search(&padded, budget)? == Outcome::Finished {
        return Ok(());
    }

    search_in_pieces(board, &padded, start, incumbent, monitor)
}

/// Cuts the search from `start` into pieces by their first few steps, and shares them among threads.
fn search_in_pieces(
    board: &Board,
    padded: &PaddedGrid,
    start: Pos,
    incumbent: &Incumbent,
    monitor: &Monitor,
) -> Result<(), Cancelled> {
    let rank = Rank::of(start);
    let prefixes = prefixes(board, start, incumbent.needed(rank) - 1);
    let done = AtomicUsize::new(0);
    prefixes.iter().enumerate().par_bridge().try_for_each_init(
        || Search::new(padded, incumbent, monitor),
        |search, (index, prefix)| {
            search.run(prefix, rank.piece(index), usize::MAX)?;
            monitor.report(done.fetch_add(1, Relaxed) + 1, prefixes.len())
        },
    )
}

/// Every path from `start` of one length, in order: the first length that gives enough pieces.
fn prefixes(board: &Board, start: Pos, longest: usize) -> Vec<Vec<Pos>> {
    let mut paths = vec![vec![start]];
    for _ in 1..longest {
        if paths.len() >= PIECES {
            break;
        }
        paths = paths.iter().flat_map(|path| board.moves(path).map(move |to| [path, &[to][..]].concat())).collect();
    }
    paths
}

/// The path that always takes its first legal step, and its length. It needs no set-up, and on many
/// patterned boards it is best.
fn dive(board: &Board, start: Pos) -> ([Pos; MAX_LENGTH], usize) {
    let mut path = [start; MAX_LENGTH];
    let mut used = WALL | letter_bit(board.get(start));
    for length in 1..MAX_LENGTH {
        let mut beside =
            Direction::ALL.iter().filter_map(|&direction| board.size().step(path[length - 1], direction, 1));
        let Some(next) = beside.find(|&next| letter_bit(board.get(next)) & used == 0) else { return (path, length) };
        path[length] = next;
        used |= letter_bit(board.get(next));
    }
    (path, MAX_LENGTH)
}

/// The bit of a cell that no path enters. A search counts it as used from the outset.
const WALL: u32 = 1 << 31;

/// A letter's bit in a set of letters; [`WALL`] for an empty cell.
#[inline(always)]
fn letter_bit(cell: crate::puzzle::Cell) -> u32 {
    1 << (cell.raw() & 31)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Dice;
    use crate::puzzle::{Cell, Grid, Rules, Size};

    #[test]
    fn a_search_in_pieces_finds_the_path_that_one_thread_does() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        let mut dice = Dice::seeded("pieces");
        for _ in 0..40 {
            let grid = Grid::from_fn(Size::clamped(12, 12), |_| Cell::new(dice.up_to(25)));
            let board = Board::new(grid, Rules::Letters).unwrap();
            let search = |threads| {
                let monitor = Monitor::default();
                let incumbent = Incumbent::reporting_to(&monitor);
                pool.install(|| search_from(&board, Pos::new(6, 6), &incumbent, threads, &monitor)).unwrap();
                (incumbent.into_solution(), monitor.progress())
            };
            let (alone, progress_alone) = search(Threads::One);
            let (shared, progress_shared) = search(Threads::AllAfter(0));
            assert_eq!(shared, alone);
            // Only the pieces report progress.
            assert!(progress_alone == 0.0 && progress_shared > 0.0);
        }
    }
}
