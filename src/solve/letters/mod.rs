//! The longest path that repeats no letter: a search over (cell, letters used).
//!
//! Effort rises in stages, so that an easy board never pays for a hard one's set-up: one
//! dive, then plain backtracking, then branch and bound, and then that on every thread.

mod block;
mod chance;
mod counter;
mod depth_first;
mod first_path;
mod frontiers;
mod halves;
mod incumbent;
mod padded_grid;
mod path_counts;
mod pruning_table;
mod ranked_grid;
mod search;
mod seen;
mod upper_bound;

pub(super) use chance::chance;
pub(super) use path_counts::PathCounts;

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::{Cancelled, HeatMap, Monitor, Solution};
use crate::puzzle::{Board, Direction, Pos, Start};
use incumbent::Incumbent;
use padded_grid::PaddedGrid;
use ranked_grid::RankedGrid;
use search::Search;

/// The most cells on any path.
const MAX_LENGTH: usize = 26;
/// The least number of pieces into which a hard search is cut.
const PIECES: usize = 128;

pub(super) fn score(board: &Board, monitor: &Monitor) -> Result<u64, Cancelled> {
    Ok(search_board(board, Incumbent::default(), monitor)?.length() as u64)
}

pub(super) fn solve(board: &Board, monitor: &Monitor) -> Result<Solution, Cancelled> {
    let longest = search_board(board, Incumbent::reporting_to(monitor), monitor)?.into_path();
    let path = first_path::as_long_as(longest, board, monitor)?;
    Ok(Solution { score: path.len() as u64, path })
}

fn search_board<'a>(board: &Board, incumbent: Incumbent<'a>, monitor: &Monitor) -> Result<Incumbent<'a>, Cancelled> {
    match board.start() {
        Start::At(start) => search_from(board, start, &incumbent, Budgets::ALL_THREADS, monitor)?,
        Start::Anywhere => {
            let upper_bound = upper_bound::of_board(board.grid());
            let worth_trying = |start: Pos| incumbent.needed(start) <= upper_bound;
            for_each_start(board, worth_trying, monitor, |start| {
                search_from(board, start, &incumbent, Budgets::ONE_THREAD, monitor)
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
            search_from(board, start, &incumbent, Budgets::ONE_THREAD, monitor)?;
            map.set(start, incumbent.length() as u64);
            Ok(())
        },
    )
}

/// Whether some path from `start` has `length` cells. Asking is far quicker than counting.
fn reaches(board: &Board, start: Pos, length: usize, monitor: &Monitor) -> Result<bool, Cancelled> {
    let incumbent = Incumbent::default().demanding(length);
    search_from(board, start, &incumbent, Budgets::ONE_THREAD, monitor)?;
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

/// How long branch and bound stays in each of its stages.
#[derive(Clone, Copy)]
struct Budgets {
    /// For this many paths it aims at targets that may be too high.
    top_down: usize,
    /// For this many it stays on one thread.
    solo: usize,
}

impl Budgets {
    const ONE_THREAD: Self = Self { top_down: 100_000, solo: usize::MAX };
    const ALL_THREADS: Self = Self { solo: 500_000, ..Self::ONE_THREAD };
}

/// Whether a search has settled its question.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Finished,
    OutOfBudget,
}

/// Offers `incumbent` a longest path from `start`, if that can beat it.
fn search_from(
    board: &Board,
    start: Pos,
    incumbent: &Incumbent,
    budgets: Budgets,
    monitor: &Monitor,
) -> Result<(), Cancelled> {
    let upper_bound = upper_bound::from_start(board.grid(), start);
    if incumbent.needed(start) > upper_bound {
        return Ok(());
    }
    let (first, length) = dive(board, start);
    incumbent.offer(start, length, || first[..length].to_vec());
    if length == upper_bound {
        return Ok(());
    }

    let padded = PaddedGrid::around(board.grid(), start, upper_bound);
    if depth_first::search(&padded, &[start], incumbent) == Outcome::Finished {
        return Ok(());
    }
    branch_and_bound(board, &RankedGrid::of(padded), incumbent, budgets, monitor)
}

fn branch_and_bound(
    board: &Board,
    ranked: &RankedGrid,
    incumbent: &Incumbent,
    budgets: Budgets,
    monitor: &Monitor,
) -> Result<(), Cancelled> {
    let start = ranked.pos(ranked.start);
    let mut longest = ranked.upper_bound;
    if incumbent.needed(start) > longest {
        return Ok(());
    }
    // The higher the target, the more is pruned. So it comes down from the top for as long as that is quick.
    let mut search = Search::new(ranked, longest..=longest, monitor);
    while incumbent.needed(start) < longest {
        search.aim(longest..=longest);
        if search.run(&[start], incumbent, budgets.top_down)? == Outcome::OutOfBudget {
            break;
        }
        longest -= 1;
    }
    let lengths = incumbent.needed(start)..=longest;
    if lengths.is_empty() {
        return Ok(());
    }
    search.aim(lengths.clone());
    let budget = if rayon::current_num_threads() > 1 { budgets.solo } else { usize::MAX };
    if search.run(&[start], incumbent, budget)? == Outcome::Finished {
        return Ok(());
    }
    drop(search);
    search_in_pieces(board, ranked, lengths, incumbent, monitor)
}

/// Cuts a search into pieces by their first few steps, and shares them among threads.
fn search_in_pieces(
    board: &Board,
    ranked: &RankedGrid,
    lengths: RangeInclusive<usize>,
    incumbent: &Incumbent,
    monitor: &Monitor,
) -> Result<(), Cancelled> {
    let prefixes = prefixes(board, ranked.pos(ranked.start), lengths.start() - 1);
    let done = AtomicUsize::new(0);
    prefixes.iter().par_bridge().try_for_each_init(
        || Search::new(ranked, lengths.clone(), monitor),
        |search, prefix| {
            search.run(prefix, incumbent, usize::MAX)?;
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
    let mut at = start;
    for length in 1..MAX_LENGTH {
        let beside = Direction::ALL.iter().filter_map(|&direction| board.size().step(at, direction, 1));
        let mut letters = beside.map(|next| (next, letter_bit(board.get(next))));
        let Some((next, letter)) = letters.find(|(_, letter)| letter & used == 0) else { return (path, length) };
        at = next;
        path[length] = next;
        used |= letter;
    }
    (path, MAX_LENGTH)
}

/// The bit of a cell that no path enters. A search counts it as used from the outset.
const WALL: u32 = 1 << 31;

/// A bit for each label that a path has not used. It has a sign since vectors compare quicker so.
type Free = i32;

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
    fn a_search_that_exceeds_its_budgets_goes_on_in_pieces() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        let mut dice = Dice::seeded("pieces");
        let start = Pos::new(6, 6);
        for _ in 0..40 {
            let grid = Grid::from_fn(Size::clamped(12, 12), |_| Cell::new(dice.up_to(25)));
            let board = Board::new(grid, Rules::Letters).unwrap().starting(Start::At(start));
            let monitor = Monitor::default();
            let incumbent = Incumbent::reporting_to(&monitor);
            let (first, length) = dive(&board, start);
            incumbent.offer(start, length, || first[..length].to_vec());
            let ranked = RankedGrid::of(PaddedGrid::around(board.grid(), start, MAX_LENGTH));
            let budgets = Budgets { top_down: 0, solo: 0 };
            pool.install(|| branch_and_bound(&board, &ranked, &incumbent, budgets, &monitor)).unwrap();
            // Only the pieces report progress.
            assert!(monitor.progress() > 0.0);
            let first = first_path::as_long_as(incumbent.into_path(), &board, &monitor).unwrap();
            assert_eq!(first, solve(&board, &monitor).unwrap().path);
        }
    }
}
