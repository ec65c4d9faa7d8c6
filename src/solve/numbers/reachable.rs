//! Finds the cells that paths from one start can visit, unless they are so many that settling all is quicker.
//!
//! Finding a cell costs as much as settling two or three, so a flood pays if it ends within a fifth of the board.
//! That is not known beforehand, and all its work is lost if it gives up. So it has a budget.

use super::flood::Flood;
use super::radix_sort::Entry;
use super::ranking::Ranking;
use crate::puzzle::{Area, Board, Direction, Pos, Size};
use crate::solve::{Cancelled, Monitor};

/// Of the square that their extent spans, paths from a corner reach about one cell in this many.
const SQUARE_PER_REACHED: usize = 12;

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
    let extent = likely_extent(board, ranking, start);
    let mut budget = Budget::new(size, start.pos(), reach, extent);
    if second_moves(board, ranking, start) > budget.cells.max(budget.while_thin) {
        return Ok(None);
    }
    // An area is copied before it is flooded, so it begins no larger than seems needed.
    let mut radius = 4 * (reach + 1) + extent.map_or(0, |extent| 3 * extent / 4);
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

/// About how far paths get from `start`, unless they are likely to reach too many cells for a flood.
///
/// One walk decides, which always takes the least step towards the far corner. Among random values it has about
/// twice as many steps as a jump has cells, and fewer where many values are equal.
fn likely_extent(board: &Board, ranking: Ranking, start: Entry) -> Option<usize> {
    let (size, reach) = (board.size(), ranking.reach);
    let ways = [
        if 2 * start.pos().row() < size.rows() { Direction::Down } else { Direction::Up },
        if 2 * start.pos().col() < size.cols() { Direction::Right } else { Direction::Left },
    ];
    let most_extent = (size.cells() / 5 * SQUARE_PER_REACHED).isqrt();
    // A walk twice as long as usual is on a slope, where paths reach everything.
    let most_steps = (most_extent / reach).min(4 * (reach + 1));
    let mut at = start;
    for steps in 0..=most_steps {
        let Some(next) = least_step(board, ranking, at, ways) else { return Some(steps * reach) };
        at = next;
    }
    None
}

/// The move to the lowest rank in either of these `ways`.
fn least_step(board: &Board, ranking: Ranking, from: Entry, ways: [Direction; 2]) -> Option<Entry> {
    let mut least: Option<Entry> = None;
    for direction in ways {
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
    fn new(size: Size, start: Pos, reach: usize, extent: Option<usize>) -> Self {
        let near_the_start = (16 * reach).min(96);
        let expected = extent.map(|extent| extent * extent / SQUARE_PER_REACHED);
        let further = expected.map_or(size.cells() / 192, |expected| (2 * expected).max(size.cells() / 8));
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
