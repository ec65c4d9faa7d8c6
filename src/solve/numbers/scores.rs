use std::cmp::Reverse;

use super::sweep;
use crate::puzzle::{Board, Pos, Start};
use crate::solve::{Cancelled, Monitor};

/// The best score from each cell that has been settled, and 0 for the others.
pub(super) struct Scores {
    /// Signed, because more processors compare signed vectors.
    pub(super) table: Vec<i64>,
    pub(super) stride: usize,
    /// The index of the top left cell.
    pub(super) origin: usize,
}

impl Scores {
    /// Settles at least every cell that a path from the board's start can visit.
    pub(super) fn from_start(board: &Board, monitor: &Monitor) -> Result<Self, Cancelled> {
        let Start::At(start) = board.start() else { return sweep::settle_all(board, 0, monitor) };
        match few_reachable(board, start) {
            Some(cells) => Ok(Self::settle_only(board, cells)),
            None => sweep::settle_all(board, board.get(start).raw(), monitor),
        }
    }

    #[inline]
    pub(super) fn index(&self, pos: Pos) -> usize {
        self.origin + pos.row() * self.stride + pos.col()
    }

    #[inline]
    pub(super) fn get(&self, pos: Pos) -> u64 {
        self.table[self.index(pos)] as u64
    }

    /// The best over the cells where a path may begin.
    pub(super) fn best(&self, board: &Board) -> u64 {
        match board.start() {
            Start::At(start) => self.get(start),
            Start::Anywhere => self.table.iter().fold(0, |best, &score| best.max(score)) as u64,
        }
    }

    fn settle_only(board: &Board, mut cells: Vec<Pos>) -> Self {
        let mut scores = Self { table: vec![0; board.size().cells()], stride: board.size().cols(), origin: 0 };
        cells.sort_unstable_by_key(|&pos| Reverse(board.get(pos)));
        for pos in cells {
            let rest = larger_in_reach(board, pos).map(|to| scores.get(to)).max().unwrap_or(0);
            let index = scores.index(pos);
            scores.table[index] = rest as i64 + i64::from(board.get(pos).raw());
        }
        scores
    }
}

/// The cells that paths from `start` visit, unless finding them costs a good part of a sweep.
fn few_reachable(board: &Board, start: Pos) -> Option<Vec<Pos>> {
    let size = board.size();
    let most = 2 + size.cells() / (128 * board.reach());
    let mut cells = Vec::from_iter((!board.get(start).is_empty()).then_some(start));
    let mut seen = vec![false; size.cells()];
    let mut visited = 0;
    while let Some(&from) = cells.get(visited) {
        visited += 1;
        cells.extend(larger_in_reach(board, from).filter(|&to| !std::mem::replace(&mut seen[size.index(to)], true)));
        if cells.len() > most {
            return None;
        }
    }
    Some(cells)
}

fn larger_in_reach(board: &Board, from: Pos) -> impl Iterator<Item = Pos> {
    let cell = board.get(from);
    board.within(from, board.reach()).filter(move |&to| board.get(to) > cell)
}
