use super::best_moves::BestMoves;
use crate::puzzle::{Board, Pos, Start};
use crate::solve::{Cancelled, Count, Coverage, Monitor, Share, Solution, pick};

/// The number of best paths onward from each cell that lies on one.
pub(in crate::solve) struct Census {
    pub(in crate::solve) first: Solution,
    moves: BestMoves,
    /// The cells on best paths, by rising score.
    cells: Vec<Pos>,
    onward: Vec<Count>,
    total: Count,
}

impl Census {
    pub(in crate::solve) fn take(board: &Board, monitor: &Monitor) -> Result<Self, Cancelled> {
        let (moves, size) = (BestMoves::of(board, monitor)?, board.size());
        let mut cells: Vec<Pos> = moves.starts().collect();
        let mut seen = vec![false; size.cells()];
        cells.iter().for_each(|&pos| seen[size.index(pos)] = true);
        let mut visited = 0;
        while let Some(&from) = cells.get(visited) {
            monitor.check()?;
            visited += 1;
            moves.for_each(from, |to| {
                if !std::mem::replace(&mut seen[size.index(to)], true) {
                    cells.push(to);
                }
            });
        }

        // A move lowers the score unless it leaves a 0, so this order puts targets first.
        cells.sort_by_cached_key(|&pos| (moves.scores.get(pos), moves.rest(pos)));
        let mut onward = vec![Count::ZERO; size.cells()];
        for (done, &from) in cells.iter().enumerate() {
            monitor.report(done, cells.len())?;
            let mut count = Count::ZERO;
            moves.for_each(from, |to| count = count + onward[size.index(to)]);
            onward[size.index(from)] = count.max(Count::ONE);
        }
        let total = moves.starts().map(|pos| onward[size.index(pos)]).sum();
        Ok(Self { first: moves.first_path(monitor)?, moves, cells, onward, total })
    }

    pub(in crate::solve) fn count(&self) -> Count {
        self.total
    }

    pub(in crate::solve) fn nth(&self, mut index: u64, monitor: &Monitor) -> Result<Option<Vec<Pos>>, Cancelled> {
        let counted = |pos| (pos, self.onward[self.moves.board.size().index(pos)]);
        let mut path = Vec::new();
        let mut next = pick(self.moves.starts().map(counted), &mut index);
        while let Some(pos) = next {
            monitor.check()?;
            path.push(pos);
            next = pick(self.moves.in_order(pos).map(counted), &mut index);
        }
        Ok(Some(path))
    }

    /// Every best path cuts the range from 0 to the best score into one stretch for each of its
    /// cells, `rest..score`. So a cell is on all of them just when no other's stretch overlaps its.
    pub(in crate::solve) fn coverage(&self) -> Coverage {
        let board = &self.moves.board;
        let mut coverage = Coverage::new(board.size());
        let stretch = |pos| self.moves.rest(pos)..self.moves.scores.get(pos);
        let mut lowest_later = u64::MAX;
        for (index, &pos) in self.cells.iter().enumerate().rev() {
            let own = stretch(pos);
            let on_all = if own.is_empty() {
                // A 0 can only begin a path, and the path is as good without it.
                board.start() != Start::Anywhere || self.total == Count::ONE
            } else {
                let highest_earlier = index.checked_sub(1).map_or(0, |earlier| stretch(self.cells[earlier]).end);
                highest_earlier <= own.start && own.end <= lowest_later
            };
            lowest_later = lowest_later.min(own.start);
            coverage.set(pos, if on_all { Share::All } else { Share::Some });
        }
        coverage
    }
}
