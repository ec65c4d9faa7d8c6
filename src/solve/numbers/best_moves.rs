//! The moves that keep a path optimal: those to a larger cell whose score is just what is left.
//!
//! With many equal values a cell can have thousands of them, so they are found as runs. Sort a row
//! by score and then by place: the cells on one side of `from` with the wanted score are one run.
//! They are all within a jump of each other, and a smaller cell outscores a larger one that it can
//! reach, so the whole run holds one value and is legal or not as a whole.

use std::ops::Range;
use std::sync::OnceLock;

use itertools::Itertools;
use rayon::prelude::*;

use super::scores::Scores;
use super::sweep::CACHED_CELLS;
use crate::puzzle::{Board, Direction, MAX_SIDE, Pos};
use crate::solve::{Cancelled, Monitor, Solution};

/// Jumps up to this long are found by looking, which spares most paths the sorting.
const SCANNED_REACH: usize = 4;
/// A sorted line holds each score above its place. The largest score has 53 bits.
const PLACE_BITS: u32 = MAX_SIDE.ilog2() + 1;

/// A cell's best moves in each of [`Direction::ALL`]: where they begin and end in a sorted line.
pub(super) type Runs = [[u16; 2]; 4];

pub(super) struct BestMoves {
    pub(super) board: Board,
    pub(super) scores: Scores,
    best: u64,
    lines: Vec<OnceLock<Vec<u64>>>,
}

impl BestMoves {
    pub(super) fn of(board: &Board, monitor: &Monitor) -> Result<Self, Cancelled> {
        let scores = Scores::from_start(board, monitor)?;
        let lines = vec![OnceLock::new(); board.size().rows() + board.size().cols()];
        Ok(Self { board: board.clone(), best: scores.best(board), scores, lines })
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

    /// Every best move from `from`, in the order of best paths.
    pub(super) fn in_order(&self, from: Pos) -> impl Iterator<Item = Pos> {
        let (cell, rest) = (self.board.get(from), self.rest(from));
        let near = self.board.within(from, self.board.reach().min(SCANNED_REACH));
        let far = (self.board.reach() > SCANNED_REACH).then_some(from).into_iter().flat_map(move |from| {
            let outwards = |(line, run, direction): (usize, [u16; 2], Direction)| {
                let is_backwards = matches!(direction, Direction::Up | Direction::Left);
                let [start, end] = run.map(usize::from);
                (start..end)
                    .map(move |entry| self.cell(line, if is_backwards { start + end - 1 - entry } else { entry }))
            };
            let order = move |to: &Pos| (from.distance(*to), from.direction_to(*to));
            let merged = itertools::izip!(self.lines_through(from), self.runs(from), Direction::ALL)
                .map(outwards)
                .kmerge_by(move |a, b| order(a) < order(b));
            merged.skip_while(move |&to| from.distance(to) <= SCANNED_REACH)
        });
        near.filter(move |&to| self.scores.get(to) == rest && self.board.get(to) > cell).chain(far)
    }

    pub(super) fn first_path(&self, monitor: &Monitor) -> Result<Solution, Cancelled> {
        let (mut path, mut long_jumps) = (Vec::new(), 0);
        let mut next = self.starts().next();
        while let Some(pos) = next {
            monitor.check()?;
            path.push(pos);
            next = self.in_order(pos).next();
            if next.is_some_and(|to| pos.distance(to) > SCANNED_REACH) {
                long_jumps += 1;
                // By now it is likely to need most lines.
                if long_jumps == self.lines.len() / 4 {
                    self.sort_all_lines(monitor)?;
                }
            }
        }
        Ok(Solution { score: self.best, path })
    }

    /// The line along which each of [`Direction::ALL`] leads. The rows are numbered first, then the columns.
    #[inline]
    pub(super) fn lines_through(&self, pos: Pos) -> [usize; 4] {
        let col = self.board.size().rows() + pos.col();
        [col, col, pos.row(), pos.row()]
    }

    #[inline]
    pub(super) fn runs(&self, from: Pos) -> Runs {
        let (rest, reach, cell) = (self.rest(from), self.board.reach(), self.board.get(from));
        let both_ways = |line: usize, at: usize| {
            let sorted = if rest == 0 { &[] } else { self.sorted(line) };
            let key = |place: usize| (rest << PLACE_BITS) + place as u64;
            let (lowest, highest) = (key(at.saturating_sub(reach)), key((at + reach).min(MAX_SIDE)));
            let own = sorted.partition_point(|&entry| entry < key(at));
            let (before, after) = sorted.split_at(own);
            // Most runs are empty, which one look shows.
            let (mut back, mut ahead) = (own, own);
            if before.last().is_some_and(|&last| last >= lowest) {
                back = before.partition_point(|&entry| entry < lowest);
            }
            if after.first().is_some_and(|&first| first <= highest) {
                ahead += after.partition_point(|&entry| entry <= highest);
            }
            let is_legal =
                |entries: &Range<usize>| !entries.is_empty() && self.board.get(self.cell(line, entries.start)) > cell;
            [own..ahead, back..own]
                .map(|entries| if is_legal(&entries) { [entries.start as u16, entries.end as u16] } else { [0; 2] })
        };
        let [col, _, row, _] = self.lines_through(from);
        let ([down, up], [right, left]) = (both_ways(col, from.row()), both_ways(row, from.col()));
        [down, up, right, left]
    }

    /// Sorts the lines of a large board on all threads, ahead of need.
    fn sort_all_lines(&self, monitor: &Monitor) -> Result<(), Cancelled> {
        let lines = if self.board.size().cells() > CACHED_CELLS { self.lines.len() } else { 0 };
        (0..lines).into_par_iter().try_for_each(|line| monitor.check().map(|()| _ = self.sorted(line)))
    }

    /// The cell of one entry of a sorted line.
    #[inline]
    pub(super) fn cell(&self, line: usize, entry: usize) -> Pos {
        self.place(line, self.sorted(line)[entry] as usize % (1 << PLACE_BITS))
    }

    /// A line's settled cells, but for the zeros, to which no move leads.
    #[inline]
    pub(super) fn sorted(&self, line: usize) -> &[u64] {
        self.lines[line].get_or_init(|| {
            let size = self.board.size();
            let places =
                (0..if line < size.rows() { size.cols() } else { size.rows() }).map(|at| (at, self.place(line, at)));
            let targets = places.filter(|&(_, pos)| self.scores.get(pos) > 0 && self.board.get(pos).raw() > 0);
            let mut sorted: Vec<u64> =
                targets.map(|(at, pos)| (self.scores.get(pos) << PLACE_BITS) + at as u64).collect();
            sorted.sort_unstable();
            sorted
        })
    }

    #[inline]
    fn place(&self, line: usize, at: usize) -> Pos {
        line.checked_sub(self.board.size().rows()).map_or(Pos::new(line, at), |col| Pos::new(at, col))
    }
}
