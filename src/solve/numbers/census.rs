use itertools::Itertools;

use super::best_moves::{BestMoves, Runs};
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
        let (cells, runs) = on_best_paths(&moves, monitor)?;
        let cells = by_rising_score(&moves, cells, monitor)?;
        let mut onward = vec![Count::ZERO; size.cells()];
        // For each sorted line, running sums of its counts. Lower scores are counted first, so a
        // line's sums can always be extended as far as a move leads.
        let mut sums = vec![vec![0]; size.rows() + size.cols()];
        for (done, &from) in cells.iter().enumerate() {
            monitor.report(done, cells.len())?;
            let paths =
                moves.lines_through(from).into_iter().zip(runs[size.index(from)]).map(|(line, [start, end])| {
                    let entries = usize::from(start)..usize::from(end);
                    let sums = &mut sums[line];
                    for entry in sums.len() - 1..entries.end {
                        sums.push(sums[entry] + onward[size.index(moves.cell(line, entry))].raw());
                    }
                    sums[entries.end] - sums[entries.start]
                });
            onward[size.index(from)] = Count::capped(paths.sum()).max(Count::ONE);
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

/// The cells on best paths, and a table of the board that has their runs.
fn on_best_paths(moves: &BestMoves, monitor: &Monitor) -> Result<(Vec<Pos>, Vec<Runs>), Cancelled> {
    let size = moves.board.size();
    let mut cells: Vec<Pos> = moves.starts().collect();
    let mut seen = vec![false; size.cells()];
    cells.iter().for_each(|&pos| seen[size.index(pos)] = true);
    // For each entry of each sorted line, how far on from it all have been taken already.
    let mut taken_until = vec![Vec::new(); size.rows() + size.cols()];
    let (mut runs, mut visited) = (vec![Runs::default(); size.cells()], 0);
    while let Some(&from) = cells.get(visited) {
        monitor.check()?;
        visited += 1;
        runs[size.index(from)] = moves.runs(from);
        for (line, [start, end]) in
            moves.lines_through(from).into_iter().zip(runs[size.index(from)]).filter(|(_, [start, end])| start < end)
        {
            let mut entries = usize::from(start)..usize::from(end);
            let taken_until: &mut Vec<u16> = &mut taken_until[line];
            taken_until.resize(moves.sorted(line).len(), 0);
            while let Some(entry) = entries.next() {
                let (known, to) = (taken_until[entry], moves.cell(line, entry));
                taken_until[entry] = known.max(end);
                entries.start = entries.start.max(known.into());
                if !std::mem::replace(&mut seen[size.index(to)], true) {
                    cells.push(to);
                }
            }
        }
    }
    Ok((cells, runs))
}

/// A move lowers the score unless it leaves a 0, so this order puts a move's target first.
fn by_rising_score(moves: &BestMoves, cells: Vec<Pos>, monitor: &Monitor) -> Result<Vec<Pos>, Cancelled> {
    let keyed = |&pos: &Pos| (2 * moves.scores.get(pos) + u64::from(moves.board.get(pos).raw() == 0), pos);
    // Sorted in pieces and merged, so that it can be cancelled on the way.
    let pieces = cells
        .chunks(1 << 16)
        .map(|piece| monitor.check().map(|()| piece.iter().map(keyed).sorted_unstable_by_key(|&(key, _)| key)));
    let merged = pieces.collect::<Result<Vec<_>, _>>()?.into_iter().kmerge_by(|a, b| a.0 < b.0);
    merged.map(|(_, pos)| monitor.check().map(|()| pos)).collect()
}
