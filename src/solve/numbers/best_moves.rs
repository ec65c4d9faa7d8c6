use std::sync::OnceLock;

use super::scores::Scores;
use crate::puzzle::{Board, Pos};
use crate::solve::{Cancelled, Monitor, Solution};

/// Jumps up to this long are found by looking; longer ones through a sorted line.
const SCANNED_REACH: usize = 12;

/// One row's or column's settled cells as (score, place), sorted.
type SortedLine = OnceLock<Vec<(u64, u16)>>;

/// The moves that keep a path optimal: those to a larger cell whose score is just what is left.
pub(super) struct BestMoves {
    pub(super) board: Board,
    pub(super) scores: Scores,
    best: u64,
    rows: Vec<SortedLine>,
    cols: Vec<SortedLine>,
}

impl BestMoves {
    pub(super) fn of(board: &Board, monitor: &Monitor) -> Result<Self, Cancelled> {
        let scores = Scores::from_start(board, monitor)?;
        let lines = |count| vec![SortedLine::new(); if board.reach() > SCANNED_REACH { count } else { 0 }];
        let (rows, cols) = (lines(board.size().rows()), lines(board.size().cols()));
        Ok(Self { board: board.clone(), best: scores.best(board), scores, rows, cols })
    }

    /// The cells where best paths begin, in reading order.
    pub(super) fn starts(&self) -> impl Iterator<Item = Pos> {
        let is_best = |&pos: &Pos| self.scores.get(pos) == self.best && !self.board.get(pos).is_empty();
        self.board.start_area().positions().filter(is_best)
    }

    /// What a best path scores after `pos`. It is 0 only where the path ends.
    #[inline]
    pub(super) fn rest(&self, pos: Pos) -> u64 {
        self.scores.get(pos) - self.board.get(pos).raw() as u64
    }

    /// Every best move from `from`, in no fixed order.
    #[inline]
    pub(super) fn for_each(&self, from: Pos, mut visit: impl FnMut(Pos)) {
        if self.rest(from) > 0 {
            self.near(from).for_each(&mut visit);
            self.far(from).for_each(visit);
        }
    }

    /// Every best move from `from`, in the order of best paths.
    pub(super) fn in_order(&self, from: Pos) -> impl Iterator<Item = Pos> {
        let far = std::iter::once_with(move || {
            let mut far: Vec<Pos> = self.far(from).collect();
            far.sort_unstable_by_key(|&to| (from.distance(to), from.direction_to(to)));
            far
        });
        self.near(from).chain(far.flatten())
    }

    pub(super) fn first_path(&self, monitor: &Monitor) -> Result<Solution, Cancelled> {
        let mut path = Vec::new();
        let mut next = self.starts().next();
        while let Some(pos) = next {
            monitor.check()?;
            path.push(pos);
            next = self.in_order(pos).next();
        }
        Ok(Solution { score: self.best, path })
    }

    #[inline]
    fn near(&self, from: Pos) -> impl Iterator<Item = Pos> {
        let (cell, rest) = (self.board.get(from), self.rest(from));
        let candidates = self.board.within(from, self.board.reach().min(SCANNED_REACH));
        candidates.filter(move |&to| self.scores.get(to) == rest && self.board.get(to) > cell)
    }

    fn far(&self, from: Pos) -> impl Iterator<Item = Pos> {
        let (size, cell) = (self.board.size(), self.board.get(from));
        let lines = self.rows.get(from.row()).zip(self.cols.get(from.col()));
        let candidates = lines.into_iter().flat_map(move |(row, col)| {
            let across = self.on_line(from, row, size.cols(), from.col(), move |col| Pos::new(from.row(), col));
            across.chain(self.on_line(from, col, size.rows(), from.row(), move |row| Pos::new(row, from.col())))
        });
        candidates.filter(move |&to| from.distance(to) > SCANNED_REACH && self.board.get(to) > cell)
    }

    /// The cells of one line within reach of `at` that score what is left after `from`.
    fn on_line<'a>(
        &self,
        from: Pos,
        line: &'a SortedLine,
        length: usize,
        at: usize,
        pos: impl Fn(usize) -> Pos + 'a,
    ) -> impl Iterator<Item = Pos> + 'a {
        let line = line.get_or_init(|| {
            let scored = (0..length).map(|place| (self.scores.get(pos(place)), place as u16));
            let mut line: Vec<_> = scored.filter(|&(score, _)| score > 0).collect();
            line.sort_unstable();
            line
        });
        let (rest, reach) = (self.rest(from), self.board.reach());
        let (first, last) = ((rest, at.saturating_sub(reach) as u16), (rest, (at + reach) as u16));
        let matches = line[line.partition_point(|&entry| entry < first)..].iter();
        matches.take_while(move |&&entry| entry <= last).map(move |&(_, place)| pos(place.into()))
    }
}
