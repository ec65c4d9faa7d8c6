use std::ops::Range;

use crate::puzzle::{Area, Board, Pos, Size};

/// Steps that share a bounding box.
const RUN: usize = 256;
/// Paths longer than this get a table as large as the board.
const LONG: usize = 1024;

/// A path, indexed so that drawing costs what is in view, however long the path is.
#[derive(Debug)]
pub struct Trail {
    path: Vec<Pos>,
    /// For each run of steps: the box around its moves, and the score before it.
    runs: Vec<(Area, u64)>,
    steps: Steps,
    score: u64,
}

#[derive(Debug)]
enum Steps {
    Sorted(Vec<(Pos, u32)>),
    /// Each cell's step plus one.
    Table(Size, Vec<u32>),
}

impl Trail {
    pub fn new(board: &Board, path: Vec<Pos>) -> Self {
        let mut score = 0;
        let runs = path.chunks(RUN).enumerate().map(|(index, run)| {
            let from = Area::from(path[(index * RUN).saturating_sub(1)]);
            let before = score;
            score += board.score(run);
            (run.iter().fold(from, |bounds, &pos| bounds.union(pos.into())), before)
        });
        let runs = runs.collect();
        let steps = if path.len() > LONG {
            let mut table = vec![0; board.size().cells()];
            for (&pos, step) in path.iter().zip(1..) {
                table[board.size().index(pos)] = step;
            }
            Steps::Table(board.size(), table)
        } else {
            Steps::Sorted(itertools::sorted(path.iter().copied().zip(0..)).collect())
        };
        Self { path, runs, steps, score }
    }

    pub fn path(&self) -> &[Pos] {
        &self.path
    }

    pub fn score(&self) -> u64 {
        self.score
    }

    /// The score up to and with the cell at `step`.
    pub fn total_at(&self, step: usize, board: &Board) -> u64 {
        self.runs[step / RUN].1 + board.score(&self.path[step / RUN * RUN..=step])
    }

    /// The step, from 0, at which the path visits `pos`.
    #[inline]
    pub fn step_at(&self, pos: Pos) -> Option<usize> {
        let step = match &self.steps {
            Steps::Sorted(steps) => steps.binary_search_by_key(&pos, |&(pos, _)| pos).ok().map(|index| steps[index].1),
            Steps::Table(size, table) if size.contains(pos) => table[size.index(pos)].checked_sub(1),
            Steps::Table(..) => None,
        };
        step.map(|step| step as usize)
    }

    /// How many cells it has in common with `other` before they part.
    pub fn shared_with(&self, other: &Self) -> usize {
        // Whole runs are compared at once, as this is asked in every frame and a path may have millions of cells.
        let runs = self.path.chunks(RUN).zip(other.path.chunks(RUN)).take_while(|(own, theirs)| own == theirs).count();
        let alike = (runs * RUN).min(self.path.len());
        alike + self.path[alike..].iter().zip(&other.path[alike..]).take_while(|(own, theirs)| own == theirs).count()
    }

    /// The runs of the first `shown` steps that may pass through `area`.
    pub(super) fn runs_near(&self, area: Area, shown: usize) -> impl Iterator<Item = Range<usize>> {
        let near = self.runs.iter().enumerate().filter(move |(_, (bounds, _))| bounds.touches(area));
        near.map(move |(index, _)| index * RUN..((index + 1) * RUN).min(shown).min(self.path.len()))
    }
}
