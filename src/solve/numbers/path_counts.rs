//! Counts the best paths of a number board, a run of moves at a time.

use prefetch_index::prefetch_index;

use super::best_moves::{BATCH, BestMoves, PREFETCH_AHEAD};
use super::sorted_line::Run;
use super::visits::{self, Visit};
use crate::puzzle::{Board, Pos, Start};
use crate::solve::{Cancelled, Count, Coverage, Monitor, Share, pick};

/// The number of best paths onward from each cell that lies on one.
pub(in crate::solve) struct PathCounts {
    moves: BestMoves,
    onward: Vec<Count>,
    total: Count,
    coverage: Coverage,
}

impl PathCounts {
    pub(in crate::solve) fn of(moves: BestMoves, monitor: &Monitor) -> Result<Self, Cancelled> {
        let size = moves.board.size();
        let mut counts = Counts::new(&moves);
        let mut shares = Shares::new(&moves.board);
        let (mut visits, count) = visits::by_rising_score(&moves, monitor)?;
        let mut batch = Vec::new();
        for done in (0..count).step_by(BATCH) {
            monitor.report(done, count)?;
            batch.clear();
            batch.extend(visits.by_ref().take(BATCH));
            counts.add(&batch);
            for &visit in &batch {
                shares.add(visit);
            }
        }
        drop(visits);
        let onward = counts.onward;
        let total = moves.starts().map(|pos| onward[size.index(pos)]).sum();
        let coverage = shares.finish(moves.board.start(), total);
        Ok(Self { moves, onward, total, coverage })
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

    pub(in crate::solve) fn coverage(&self) -> Coverage {
        self.coverage.clone()
    }
}

/// The counts of the cells so far, which come by rising score.
struct Counts<'a> {
    moves: &'a BestMoves,
    onward: Vec<Count>,
    lines: Vec<RunningSums>,
}

/// The counts along a sorted line. Lower scores are counted first, so they can always be summed as far as a move leads.
#[derive(Clone, Default)]
struct RunningSums {
    /// A 0 and then each entry's count, to which those before it are added up to `summed`.
    sums: Vec<u64>,
    summed: usize,
}

impl RunningSums {
    #[inline]
    fn paths(&mut self, run: Run) -> u64 {
        let entries = run.entries();
        while self.summed < entries.end {
            self.sums[self.summed + 1] += self.sums[self.summed];
            self.summed += 1;
        }
        self.sums[entries.end] - self.sums[entries.start]
    }
}

impl<'a> Counts<'a> {
    fn new(moves: &'a BestMoves) -> Self {
        let size = moves.board.size();
        Self {
            moves,
            onward: vec![Count::ZERO; size.cells()],
            lines: vec![RunningSums::default(); size.rows() + size.cols()],
        }
    }

    fn add(&mut self, batch: &[Visit]) {
        let mut crossings = Vec::new();
        self.moves.look_up(batch, |visit| visit.pos, &mut crossings);
        for (index, (visit, crossing)) in batch.iter().zip(&crossings).enumerate() {
            for &(line, links) in crossings.get(index + PREFETCH_AHEAD).into_iter().flatten() {
                prefetch_index(&self.lines[usize::from(line)].sums, links.entry.into());
                prefetch_index(&self.lines[usize::from(line)].sums, links.runs[0].start.into());
            }
            let mut paths = u64::from(visit.stretch().start == 0);
            for (line, links) in crossing {
                let counts = &mut self.lines[usize::from(*line)];
                if counts.sums.is_empty() {
                    counts.sums = vec![0; self.moves.sorted(usize::from(*line)).places.len() + 1];
                }
                paths += counts.paths(links.runs[0]) + counts.paths(links.runs[1]);
            }
            let count = Count::capped(paths);
            self.onward[self.moves.board.size().index(visit.pos)] = count;
            for (line, links) in crossing.iter().filter(|(_, links)| links.entry > 0) {
                self.lines[usize::from(*line)].sums[usize::from(links.entry)] = count.raw();
            }
        }
    }
}

/// Every best path cuts the range from 0 to the best score into one stretch for each of its
/// cells. So a cell is on all of them just when no other's stretch overlaps its.
struct Shares {
    coverage: Coverage,
    /// The cells so far that no other overlaps, which come by rising score.
    alone: Vec<Visit>,
    highest: u64,
    /// A cell that gains nothing begins or ends a path, which is as good without it.
    gain_nothing: Vec<Pos>,
}

impl Shares {
    fn new(board: &Board) -> Self {
        Self { coverage: Coverage::new(board.size()), alone: Vec::new(), highest: 0, gain_nothing: Vec::new() }
    }

    fn add(&mut self, visit: Visit) {
        self.coverage.set(visit.pos, Share::Some);
        let stretch = visit.stretch();
        if stretch.is_empty() {
            self.gain_nothing.push(visit.pos);
            return;
        }
        while self.alone.pop_if(|earlier| earlier.stretch().end > stretch.start).is_some() {}
        if self.highest <= stretch.start {
            self.alone.push(visit);
        }
        self.highest = stretch.end;
    }

    fn finish(mut self, start: Start, total: Count) -> Coverage {
        self.gain_nothing.retain(|&pos| start == Start::At(pos) || total == Count::ONE);
        for pos in self.alone.iter().map(|visit| visit.pos).chain(self.gain_nothing) {
            self.coverage.set(pos, Share::All);
        }
        self.coverage
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Cell, Grid, Jump, NumberRules, Rules, Size};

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
