//! Finds the cells that paths from one start can visit, unless they are so many that settling all is quicker.
//!
//! Finding a cell costs as much as settling two or three, so a flood pays if it ends within a quarter of the board.
//! That is not known beforehand, and all its work is lost if it gives up. So it has a budget.

use super::flood::Flood;
use super::radix_sort::Entry;
use super::ranking::Ranking;
use crate::puzzle::{Area, Board, Direction, Pos, Size};
use crate::solve::{Cancelled, Monitor};

/// The cells that can be reached from `start`, itself included.
pub(super) fn if_few(
    board: &Board,
    ranking: Ranking,
    start: Entry,
    monitor: &Monitor,
) -> Result<Option<Vec<Entry>>, Cancelled> {
    let (size, reach) = (board.size(), ranking.reach);
    // Each line is copied with a jump's length of padding, which would dwarf a thin board.
    if reach > 8 * size.rows().min(size.cols()) {
        return Ok(None);
    }
    // How many cells it should find; `None` if that is likely to be too many. On a slope, paths reach everything.
    let expected = expected_reached(size, reach).filter(|_| !is_slope(board, ranking, start));
    let mut budget = Budget::new(size, start.pos(), reach, expected);
    if expected.is_none() && second_moves(board, ranking, start) > budget.while_thin {
        return Ok(None);
    }
    // An area is copied before it is flooded, so it begins no larger than seems needed.
    let few_jumps = 4 * (reach + 1);
    let mut radius = if expected.is_some() { few_jumps + 3 * usual_extent(reach) / 2 } else { few_jumps };
    let mut flood = Flood::new(board, ranking, start, monitor);
    loop {
        let area = Area::around(start.pos(), radius, size);
        if !flood.fill(area, &mut |flood| budget.allows(flood))? {
            return Ok(None);
        }
        if area == size.area() {
            return Ok(Some(flood.cells));
        }
        // The cells near the area's edge have moves that are still to be tried.
        flood.done = itertools::partition(&mut flood.cells, |entry| distance(start.pos(), entry) + reach <= radius);
        if flood.done == flood.cells.len() {
            return Ok(Some(flood.cells));
        }
        radius *= 2;
    }
}

/// About how far paths get from a low start among random values. Both the number of their jumps and the length of
/// each grow with the reach.
fn usual_extent(reach: usize) -> usize {
    reach * reach
}

/// About how many cells a low corner reaches among random values, if a flood pays for so many.
fn expected_reached(size: Size, reach: usize) -> Option<usize> {
    let square = usual_extent(reach).checked_pow(2)?;
    Some(square / 3).filter(|&expected| expected <= size.cells() / 4)
}

/// Whether a path that always takes the least step down or right gets twice as far as it would among random values.
fn is_slope(board: &Board, ranking: Ranking, start: Entry) -> bool {
    let diagonal = |entry: Entry| entry.pos().row() + entry.pos().col();
    let far = diagonal(start) + 2 * (usual_extent(ranking.reach) + ranking.reach + 1);
    std::iter::successors(Some(start), |&from| least_step(board, ranking, from)).any(|at| diagonal(at) >= far)
}

/// The move down or right to the lowest rank.
fn least_step(board: &Board, ranking: Ranking, from: Entry) -> Option<Entry> {
    let mut least: Option<Entry> = None;
    for direction in [Direction::Down, Direction::Right] {
        for to in (1..=ranking.reach).map_while(|distance| board.size().step(from.pos(), direction, distance)) {
            let rank = ranking.rank(board.get(to));
            if rank > from.rank && least.is_none_or(|least| rank < least.rank) {
                least = Some(Entry::new(to.row(), to.col(), rank));
            }
        }
    }
    least
}

/// About how many cells two moves reach. With long jumps that alone may be too many, and it needs no copy.
fn second_moves(board: &Board, ranking: Ranking, start: Entry) -> usize {
    let in_reach = || board.within(start.pos(), ranking.reach).map(|to| ranking.rank(board.get(to)));
    let highest = in_reach().max();
    ranking.reach * in_reach().filter(|&rank| rank > start.rank && Some(rank) != highest).count()
}

/// How many cells a flood may find. Its terms come from timing many kinds of board.
struct Budget {
    size: Size,
    start: Pos,
    cells: usize,
    /// What that may grow to, for as long as the flood covers little of the area that it has spread over.
    while_thin: usize,
}

impl Budget {
    fn new(size: Size, start: Pos, reach: usize, expected: Option<usize>) -> Self {
        let near_the_start = (16 * reach).min(96);
        let further = expected.map_or(size.cells() / 192, |expected| (2 * expected).max(size.cells() / 16));
        let cells = near_the_start + further;
        // The longer the jumps, the more each cell costs.
        Self { size, start, cells, while_thin: size.cells() / (8 + reach / 10) }
    }

    fn allows(&mut self, flood: &Flood) -> bool {
        if flood.work() <= self.cells {
            return true;
        }
        let spread = flood.cells.iter().map(|entry| distance(self.start, entry)).max().unwrap_or(0);
        self.cells = (Area::around(self.start, spread, self.size).size().cells() / 4).min(self.while_thin);
        // With less to spare, it would soon have to look at all the cells again.
        self.cells > flood.work() + flood.work() / 8
    }
}

/// How far `entry` is from `start`, in rows or in columns.
fn distance(start: Pos, entry: &Entry) -> usize {
    entry.pos().row().abs_diff(start.row()).max(entry.pos().col().abs_diff(start.col()))
}
