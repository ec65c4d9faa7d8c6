//! The moves that keep a path optimal: the legal ones to a cell whose score is just what is left.
//!
//! With many equal values a cell can have thousands of them, so they are found as runs. Sort a row
//! by score and then by place: the cells on one side of `from` with the wanted score are one run.
//! They are all within a jump of each other, and a cell outscores any cell that it can move to. So
//! the whole run holds one value, and is legal or not as a whole.

use std::sync::OnceLock;

use itertools::Itertools;
use rayon::prelude::*;

use super::ranking::Ranking;
use super::scores::{CACHED_CELLS, Scores};
use super::settle;
use crate::puzzle::{Board, Direction, MAX_SIDE, NumberRules, Pos};
use crate::solve::{Cancelled, Monitor, Solution};

/// Jumps up to this long are found by looking, which spares most paths the sorting.
const SCANNED_REACH: usize = 4;
/// A sorted line holds each score above its place. The largest score has 53 bits.
const PLACE_BITS: u32 = MAX_SIDE.ilog2() + 1;

/// A cell's best moves in one direction: the entries from `start` up to `end` of a sorted line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Run {
    pub(super) start: u16,
    pub(super) end: u16,
}

impl Run {
    #[inline]
    pub(super) fn entries(self) -> std::ops::Range<usize> {
        self.start.into()..self.end.into()
    }
}

/// A settled board, from which the best paths can be read off.
pub(in crate::solve) struct BestMoves {
    pub(super) board: Board,
    pub(super) scores: Scores,
    ranking: Ranking,
    best: u64,
    /// Each row and then each column, sorted when it is first needed.
    lines: Vec<OnceLock<Vec<u64>>>,
}

impl BestMoves {
    pub(in crate::solve) fn of(board: &Board, rules: NumberRules, monitor: &Monitor) -> Result<Self, Cancelled> {
        let ranking = Ranking::new(board, rules);
        let scores = settle::from_start(board, ranking, monitor)?;
        let lines = vec![OnceLock::new(); board.size().rows() + board.size().cols()];
        Ok(Self { board: board.clone(), best: scores.best(board), scores, ranking, lines })
    }

    /// The cells where best paths begin, in reading order.
    pub(super) fn starts(&self) -> impl Iterator<Item = Pos> {
        let is_best = |&pos: &Pos| self.scores.get(pos) == self.best && !self.board.get(pos).is_empty();
        self.board.start_area().positions().filter(is_best)
    }

    #[inline]
    fn rank(&self, pos: Pos) -> i32 {
        self.ranking.rank(self.board.get(pos))
    }

    #[inline]
    pub(super) fn gain(&self, pos: Pos) -> u64 {
        self.ranking.gain(self.rank(pos)) as u64
    }

    /// What a best path scores after `pos`. Where that is 0 the path may end, though on a falling
    /// board it may also go on to a 0.
    #[inline]
    pub(super) fn rest(&self, pos: Pos) -> u64 {
        self.scores.get(pos) - self.gain(pos)
    }

    /// Every best move from `from`, in the order of best paths.
    pub(super) fn in_order(&self, from: Pos) -> impl Iterator<Item = Pos> {
        let rank = self.rank(from);
        let rest = self.rest(from);
        let nearby = self.board.within(from, self.ranking.reach.min(SCANNED_REACH));
        let short = nearby.filter(move |&to| self.scores.get(to) == rest && self.rank(to) > rank);
        // Lazily, so that a caller who stops at a short move sorts nothing.
        let has_long_jumps = self.ranking.reach > SCANNED_REACH;
        let long = has_long_jumps.then_some(from).into_iter().flat_map(|from| self.long_moves(from));
        short.chain(long)
    }

    fn long_moves(&self, from: Pos) -> impl Iterator<Item = Pos> {
        let outwards = |(line, run, direction): (usize, Run, Direction)| {
            let is_backwards = matches!(direction, Direction::Up | Direction::Left);
            let entries = run.entries();
            let mirrored = entries.start + entries.end;
            entries.map(move |entry| self.cell(line, if is_backwards { mirrored - 1 - entry } else { entry }))
        };
        let order = move |to: &Pos| (from.distance(*to), from.direction_to(*to));
        let each_way = itertools::izip!(self.lines_through(from), self.runs(from), Direction::ALL).map(outwards);
        each_way.kmerge_by(move |a, b| order(a) < order(b)).skip_while(move |&to| from.distance(to) <= SCANNED_REACH)
    }

    pub(in crate::solve) fn first_path(&self, monitor: &Monitor) -> Result<Solution, Cancelled> {
        let mut path = Vec::new();
        let mut long_jumps = 0;
        let mut next = self.starts().next();
        while let Some(pos) = next {
            monitor.check()?;
            path.push(pos);
            if self.rest(pos) == 0 {
                break;
            }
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

    /// The line along which each of [`Direction::ALL`] leads.
    #[inline]
    pub(super) fn lines_through(&self, pos: Pos) -> [usize; 4] {
        let col = self.board.size().rows() + pos.col();
        [col, col, pos.row(), pos.row()]
    }

    /// The best moves from `from` in each of [`Direction::ALL`].
    #[inline]
    pub(super) fn runs(&self, from: Pos) -> [Run; 4] {
        let rest = self.rest(from);
        if rest == 0 && !self.ranking.may_end_on_zero() {
            return [Run::default(); 4];
        }
        let [col, _, row, _] = self.lines_through(from);
        let [down, up] = self.runs_along(col, from.row(), rest, self.rank(from));
        let [right, left] = self.runs_along(row, from.col(), rest, self.rank(from));
        [down, up, right, left]
    }

    /// The cells of `line` in reach of place `at` that score `rest` and rank above `rank`: those
    /// ahead, and those behind.
    #[inline]
    fn runs_along(&self, line: usize, at: usize, rest: u64, rank: i32) -> [Run; 2] {
        let sorted = self.sorted(line);
        let key = |place: usize| (rest << PLACE_BITS) + place as u64;
        let lowest = key(at.saturating_sub(self.ranking.reach));
        let highest = key((at + self.ranking.reach).min(MAX_SIDE));
        let own = sorted.partition_point(|&entry| entry < key(at));
        let (before, after) = sorted.split_at(own);
        // Most runs are empty, which one look shows.
        let mut behind = own..own;
        if before.last().is_some_and(|&last| last >= lowest) {
            behind.start = before.partition_point(|&entry| entry < lowest);
        }
        let mut ahead = own..own;
        if after.first().is_some_and(|&first| first <= highest) {
            ahead.end += after.partition_point(|&entry| entry <= highest);
        }
        [ahead, behind].map(|entries| {
            let is_legal = !entries.is_empty() && self.rank(self.cell(line, entries.start)) > rank;
            if is_legal { Run { start: entries.start as u16, end: entries.end as u16 } } else { Run::default() }
        })
    }

    /// Sorts the lines of a large board on all threads, ahead of need.
    fn sort_all_lines(&self, monitor: &Monitor) -> Result<(), Cancelled> {
        if self.board.size().cells() <= CACHED_CELLS {
            return Ok(());
        }
        (0..self.lines.len()).into_par_iter().try_for_each(|line| {
            self.sorted(line);
            monitor.check()
        })
    }

    /// The cell of one entry of a sorted line.
    #[inline]
    pub(super) fn cell(&self, line: usize, entry: usize) -> Pos {
        self.place(line, self.sorted(line)[entry] as usize % (1 << PLACE_BITS))
    }

    /// The cells of a line that a move may lead to, by score and then by place.
    #[inline]
    pub(super) fn sorted(&self, line: usize) -> &[u64] {
        self.lines[line].get_or_init(|| {
            let size = self.board.size();
            let length = if line < size.rows() { size.cols() } else { size.rows() };
            let mut sorted = Vec::new();
            for at in 0..length {
                let pos = self.place(line, at);
                let score = self.scores.get(pos);
                let rank = self.rank(pos);
                // A cell that scores 0 is not settled, unless it gains nothing. No move leads to rank 0.
                if rank > 0 && (score > 0 || self.ranking.gain(rank) == 0) {
                    sorted.push((score << PLACE_BITS) + at as u64);
                }
            }
            sorted.sort_unstable();
            sorted
        })
    }

    #[inline]
    fn place(&self, line: usize, at: usize) -> Pos {
        match line.checked_sub(self.board.size().rows()) {
            None => Pos::new(line, at),
            Some(col) => Pos::new(at, col),
        }
    }
}
