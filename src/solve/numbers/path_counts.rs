//! Counts the best paths of a number board, a run of moves at a time.

use itertools::Itertools;
use rayon::prelude::*;

use super::best_moves::BestMoves;
use super::sorted_line::Run;
use crate::puzzle::{Pos, Start};
use crate::solve::{Cancelled, Count, Coverage, Monitor, Share, pick};

/// How many cells are taken at a time. In reading order, they share much of their memory.
const BATCH: usize = 1 << 16;

/// The number of best paths onward from each cell that lies on one.
pub(in crate::solve) struct PathCounts {
    moves: BestMoves,
    /// The cells on best paths, by rising score.
    cells: Vec<Pos>,
    onward: Vec<Count>,
    total: Count,
}

impl PathCounts {
    pub(in crate::solve) fn of(moves: BestMoves, monitor: &Monitor) -> Result<Self, Cancelled> {
        let size = moves.board.size();
        let cells = by_rising_score(&moves, on_best_paths(&moves, monitor)?, monitor)?;
        let mut onward = vec![Count::ZERO; size.cells()];
        // For each sorted line, running sums of its counts. Lower scores are counted first, so a
        // line's sums can always be extended as far as a move leads.
        let mut running_sums = vec![vec![0]; size.rows() + size.cols()];
        let mut runs = Vec::new();
        for (index, batch) in cells.chunks(BATCH).enumerate() {
            monitor.report(index * BATCH, cells.len())?;
            look_up_runs(&moves, batch, &mut runs);
            for (&from, &runs) in batch.iter().zip(&runs) {
                let mut paths = u64::from(moves.may_end_on(from, runs));
                for (line, run) in moves.lines_through(from).into_iter().zip(runs) {
                    let entries = run.entries();
                    if entries.is_empty() {
                        continue;
                    }
                    let sums = &mut running_sums[line];
                    for entry in sums.len() - 1..entries.end {
                        sums.push(sums[entry] + onward[size.index(moves.cell(line, entry))].raw());
                    }
                    paths += sums[entries.end] - sums[entries.start];
                }
                onward[size.index(from)] = Count::capped(paths);
            }
        }
        let total = moves.starts().map(|pos| onward[size.index(pos)]).sum();
        Ok(Self { moves, cells, onward, total })
    }

    pub(in crate::solve) fn count(&self) -> Count {
        self.total
    }

    pub(in crate::solve) fn nth(&self, mut index: u64, monitor: &Monitor) -> Result<Vec<Pos>, Cancelled> {
        let counted = |pos| (pos, self.onward[self.moves.board.size().index(pos)]);
        let mut path = Vec::new();
        let mut next = pick(self.moves.starts().map(counted), &mut index);
        while let Some(pos) = next {
            monitor.check()?;
            path.push(pos);
            // The path that ends here comes before those that go on.
            if self.moves.rest(pos) == 0 {
                let Some(later) = index.checked_sub(1) else { break };
                index = later;
            }
            next = pick(self.moves.in_order(pos).map(counted), &mut index);
        }
        Ok(path)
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
                // A cell that gains nothing begins or ends a path, which is as good without it.
                board.start() == Start::At(pos) || self.total == Count::ONE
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

/// The cells on best paths.
fn on_best_paths(moves: &BestMoves, monitor: &Monitor) -> Result<Vec<Pos>, Cancelled> {
    let size = moves.board.size();
    let mut cells: Vec<Pos> = moves.starts().collect();
    let mut seen = vec![false; size.cells()];
    for &start in &cells {
        seen[size.index(start)] = true;
    }
    // For each entry of each sorted line, the entry up to which those after it have been seen too.
    // Runs overlap, and this keeps each entry from being read once for every run that it is in.
    let mut seen_until: Vec<Vec<u16>> = vec![Vec::new(); size.rows() + size.cols()];
    let mut visited = 0;
    let mut runs = Vec::new();
    while visited < cells.len() {
        monitor.check()?;
        let batch = visited..cells.len().min(visited + BATCH);
        // By now it is likely to need most lines.
        if batch.contains(&(seen_until.len() / 2)) {
            moves.sort_all_lines(monitor)?;
        }
        visited = batch.end;
        cells[batch.clone()].sort_unstable();
        look_up_runs(moves, &cells[batch.clone()], &mut runs);
        for (index, &runs) in batch.zip(&runs) {
            for (line, run) in moves.lines_through(cells[index]).into_iter().zip(runs) {
                let mut entries = run.entries();
                if entries.is_empty() {
                    continue;
                }
                let seen_until = &mut seen_until[line];
                if seen_until.is_empty() {
                    seen_until.resize(moves.sorted(line).places.len(), 0);
                }
                while let Some(entry) = entries.next() {
                    let until = seen_until[entry];
                    entries.start = entries.start.max(until.into());
                    seen_until[entry] = until.max(run.end);
                    if until == 0 {
                        let to = moves.cell(line, entry);
                        if !std::mem::replace(&mut seen[size.index(to)], true) {
                            cells.push(to);
                        }
                    }
                }
            }
        }
    }
    Ok(cells)
}

/// On a large board each cell's runs miss the cache. In a loop of their own, those misses overlap.
fn look_up_runs(moves: &BestMoves, cells: &[Pos], runs: &mut Vec<[Run; 4]>) {
    runs.clear();
    if cells.len() < BATCH / 4 {
        runs.extend(cells.iter().map(|&pos| moves.runs(pos)));
    } else {
        runs.par_extend(cells.par_iter().map(|&pos| moves.runs(pos)));
    }
}

/// An order that puts each move's target first. A move lowers the score unless it leaves a cell that
/// gains nothing, so among equal scores such cells come last.
fn by_rising_score(moves: &BestMoves, cells: Vec<Pos>, monitor: &Monitor) -> Result<Vec<Pos>, Cancelled> {
    let keyed = |&pos: &Pos| (2 * moves.scores.get(pos) + u64::from(moves.gain(pos) == 0), pos);
    // Sorted in pieces and merged, so that it can be cancelled on the way.
    let sorted = |piece: &[Pos]| monitor.check().map(|()| piece.iter().map(keyed).sorted_unstable());
    let pieces: Vec<_> = match cells.len() {
        ..=BATCH => vec![sorted(&cells)?],
        _ => cells.par_chunks(BATCH).map(sorted).collect::<Result<_, _>>()?,
    };
    let merged = pieces.into_iter().kmerge();
    merged.map(|(_, pos)| monitor.check().map(|()| pos)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Board, Cell, Grid, Jump, NumberRules, Rules, Size};

    /// One row, a longest jump of 6, and the start on the 1:
    ///
    /// ```text
    /// place   0   1   2   3   4   5   6
    /// value   5   9   1   5   5   9   5
    /// score  14   9  15  14  14   9  14
    /// ```
    #[test]
    fn a_worked_example_of_counting_by_runs() {
        let values = [5, 9, 1, 5, 5, 9, 5];
        let rules = NumberRules { max_jump: Jump::new(6).unwrap(), ..NumberRules::CLASSIC };
        let grid = Grid::from_fn(Size::clamped(1, 7), |pos| Cell::new(values[pos.col()]));
        let start = Pos::new(0, 2);
        let board = Board::new(grid, Rules::Numbers(rules)).unwrap().starting(Start::At(start));
        let moves = BestMoves::of(&board, rules, &Monitor::default()).unwrap();

        // Sorted by score and then by place, the row has the 9s, then the 5s, then the 1.
        let places: Vec<usize> = (0..7).map(|entry| moves.cell(0, entry).col()).collect();
        assert_eq!(places, [1, 5, 0, 3, 4, 6, 2]);

        // After the 1 a best path scores 14. The cells with that score are two runs of the sorted
        // row: three to the right, and one to the left.
        let [_, _, right, left] = moves.runs(start);
        assert_eq!((right.entries(), left.entries()), (3..6, 2..3));

        // Each 9 ends one path, and each 5 reaches both. So the running sums of the sorted row are
        // 0 1 2 4 6 8 10, and each run costs one subtraction: (10 - 4) + (4 - 2).
        assert_eq!(PathCounts::of(moves, &Monitor::default()).unwrap().count().at_least(), 8);
    }
}
