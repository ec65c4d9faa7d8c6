//! The moves that keep a path optimal: the legal ones to a cell whose score is just what is left.

use std::ops::Range;
use std::sync::OnceLock;

use itertools::Itertools;
use rayon::prelude::*;

use super::ranking::Ranking;
use super::scores::{CACHED_CELLS, Scores};
use super::settle;
use super::sorted_line::{Links, Run, SortedLine};
use crate::puzzle::{Board, Direction, NumberRules, Pos};
use crate::solve::{Cancelled, Monitor, Solution};

/// Jumps up to this long are found by looking, which spares most paths the sorting.
const SCANNED_REACH: usize = 4;
/// Further off, scores are searched as vectors, this many distances at a time.
const RING: usize = 64;
/// Sorting the lines takes as long as looking at this many scores for each cell.
const LOOKS_PER_SORTED_CELL: usize = 40;
/// How many cells' runs are looked up at a time.
pub(super) const BATCH: usize = 1 << 15;
/// How many cells of a batch before its turn a cell's memory is asked for.
pub(super) const PREFETCH_AHEAD: usize = 8;

/// The two lines through a cell, and its links on each.
pub(super) type Crossing = [(u16, Links); 2];

/// A settled board, from which the best paths can be read off.
pub(in crate::solve) struct BestMoves {
    pub(super) board: Board,
    pub(super) scores: Scores,
    ranking: Ranking,
    best: u64,
    /// Each row and then each column, sorted when it is first needed.
    lines: Vec<OnceLock<SortedLine>>,
}

impl BestMoves {
    pub(in crate::solve) fn of(board: &Board, rules: NumberRules, monitor: &Monitor) -> Result<Self, Cancelled> {
        let ranking = Ranking::new(board, rules);
        let scores = settle::from_start(board, ranking, monitor)?;
        let lines = std::iter::repeat_with(OnceLock::new).take(board.size().rows() + board.size().cols()).collect();
        Ok(Self { board: board.clone(), best: scores.best(board), scores, ranking, lines })
    }

    /// The cells where best paths begin, in reading order.
    pub(super) fn starts(&self) -> impl Iterator<Item = Pos> {
        let area = self.board.start_area();
        let rows = area.rows().filter(move |&row| self.scores.holds(row, area.cols(), self.best));
        let cells = rows.flat_map(move |row| area.cols().map(move |col| Pos::new(row, col)));
        cells.filter(|&pos| self.scores.get(pos) == self.best && !self.board.get(pos).is_empty())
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
    #[inline(always)]
    pub(super) fn rest(&self, pos: Pos) -> u64 {
        self.scores.get(pos) - self.gain(pos)
    }

    /// Every best move from `from`, in the order of best paths.
    pub(super) fn in_order(&self, from: Pos) -> impl Iterator<Item = Pos> {
        let rest = self.rest(from);
        let jumps = (1..self.ranking.reach.min(SCANNED_REACH) + 1).cartesian_product(Direction::ALL.iter());
        let short = jumps.filter_map(move |(distance, &direction)| self.best_jump(from, rest, direction, distance));
        // Lazily, so that a caller who stops at a short move sorts nothing.
        let has_long_jumps = self.ranking.reach > SCANNED_REACH;
        let long = has_long_jumps.then_some(from).into_iter().flat_map(|from| self.long_moves(from));
        short.chain(long)
    }

    /// Every best move from `from`, in no order.
    pub(super) fn targets(&self, from: Pos) -> impl Iterator<Item = Pos> {
        let runs = self.lines_through(from).into_iter().zip(self.runs(from));
        runs.flat_map(move |(line, run)| run.entries().map(move |entry| self.cell(line, entry)))
    }

    /// Where a jump from `from` lands, if it is a best move. A best path scores `rest` after `from`.
    #[inline(always)]
    fn best_jump(&self, from: Pos, rest: u64, direction: Direction, distance: usize) -> Option<Pos> {
        let to = self.board.size().step(from, direction, distance)?;
        (self.scores.get(to) == rest && self.rank(to) > self.rank(from)).then_some(to)
    }

    /// The first best move whose length is one of `distances`.
    #[inline(always)]
    fn first_among(&self, from: Pos, rest: u64, distances: Range<usize>) -> Option<Pos> {
        for distance in distances {
            for direction in Direction::ALL {
                if let Some(to) = self.best_jump(from, rest, direction, distance) {
                    return Some(to);
                }
            }
        }
        None
    }

    /// The first of [`Self::in_order`], found without sorting: it looks outwards a ring at a time.
    #[inline(always)]
    fn nearest(&self, from: Pos, rest: u64) -> Option<Pos> {
        let reach = self.ranking.reach;
        let size = self.board.size();
        let [col, _, row, _] = self.lines_through(from);
        let may_hold = |ring: &Range<usize>| {
            [(row, from.col(), size.cols()), (col, from.row(), size.rows())].into_iter().any(|(line, at, length)| {
                let behind = (at + 1).saturating_sub(ring.end)..(at + 1).saturating_sub(ring.start);
                let ahead = at + ring.start..length.min(at + ring.end);
                self.scores.holds(line, behind, rest) || self.scores.holds(line, ahead, rest)
            })
        };
        self.first_among(from, rest, 1..reach.min(SCANNED_REACH) + 1).or_else(|| {
            let rings = (SCANNED_REACH + 1..reach + 1).step_by(RING).map(|near| near..(near + RING).min(reach + 1));
            rings.filter(may_hold).find_map(|ring| self.first_among(from, rest, ring))
        })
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
        // Looking along the lines is quicker than sorting them, unless the path has very many long jumps.
        let mut looks_left = LOOKS_PER_SORTED_CELL * self.board.size().cells();
        let mut next = self.starts().next();
        while let Some(pos) = next {
            monitor.check()?;
            path.push(pos);
            let rest = self.rest(pos);
            if rest == 0 {
                break;
            }
            if looks_left == 0 {
                next = self.in_order(pos).next();
                continue;
            }
            next = self.nearest(pos, rest);
            let distance = next.map_or(0, |to| pos.distance(to));
            if distance > SCANNED_REACH {
                looks_left = looks_left.saturating_sub(4 * (distance + RING));
                if looks_left == 0 {
                    self.sort_all_lines(monitor)?;
                }
            }
        }
        Ok(Solution { score: self.best, path })
    }

    /// The line along which each of [`Direction::ALL`] leads.
    #[inline]
    fn lines_through(&self, pos: Pos) -> [usize; 4] {
        let col = self.board.size().rows() + pos.col();
        [col, col, pos.row(), pos.row()]
    }

    /// The best moves from `from` in each of [`Direction::ALL`].
    pub(super) fn runs(&self, from: Pos) -> [Run; 4] {
        let [(_, col), (_, row)] = self.links(from);
        [col.runs[0], col.runs[1], row.runs[0], row.runs[1]]
    }

    /// The column through `pos` and then its row, each with what it knows of that cell.
    #[inline(always)]
    fn links(&self, pos: Pos) -> Crossing {
        let [col, _, row, _] = self.lines_through(pos);
        [(col as u16, self.sorted(col).links[pos.row()]), (row as u16, self.sorted(row).links[pos.col()])]
    }

    /// Makes `crossings` those of each of the `cells`. On a large board they miss the cache, and in a loop of their
    /// own those misses overlap.
    pub(super) fn look_up<T: Sync>(&self, cells: &[T], pos: impl Fn(&T) -> Pos + Sync, crossings: &mut Vec<Crossing>) {
        crossings.clear();
        if cells.len() < BATCH / 2 {
            crossings.extend(cells.iter().map(|cell| self.links(pos(cell))));
        } else {
            crossings.par_extend(cells.par_iter().map(|cell| self.links(pos(cell))));
        }
    }

    /// Sorts the lines of a large board on all threads, ahead of need.
    pub(super) fn sort_all_lines(&self, monitor: &Monitor) -> Result<(), Cancelled> {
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
        let at = self.sorted(line).places[entry].into();
        match line.checked_sub(self.board.size().rows()) {
            None => Pos::new(line, at),
            Some(col) => Pos::new(at, col),
        }
    }

    /// Lines count the rows and then the columns.
    pub(super) fn ranks_along(&self, line: usize) -> Vec<i32> {
        let grid = self.board.grid();
        match line.checked_sub(grid.size().rows()) {
            None => grid.row(line).iter().map(|&cell| self.ranking.rank(cell)).collect(),
            Some(col) => (0..grid.size().rows()).map(|row| self.ranking.rank(grid.row(row)[col])).collect(),
        }
    }

    #[inline]
    pub(super) fn sorted(&self, line: usize) -> &SortedLine {
        self.lines[line].get_or_init(|| {
            let ranks = self.ranks_along(line);
            SortedLine::new(&ranks, self.scores.along(line, 0..ranks.len()), self.ranking)
        })
    }
}
