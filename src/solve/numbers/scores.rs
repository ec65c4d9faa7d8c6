//! The table of best scores that a sweep fills in.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase, SimdElement, f64x8, i32x8};

use crate::puzzle::{Board, Pos, Size};
use crate::solve::{Cancelled, Monitor};

/// The tables of a board with up to this many cells stay in the cache, and its sweep is brief.
pub(super) const CACHED_CELLS: usize = 1 << 16;
/// The scores in a vector.
pub(super) const LANES: usize = 8;

/// A type that scores are kept in: `i32` until one overflows, and then `f64`. That holds the largest
/// score, of 53 bits, exactly, and more processors find the maximum of such vectors than of `i64`.
pub(super) trait Score: SimdElement + PartialOrd + From<i32> + Into<f64> {
    /// [`LANES`] of them.
    type Vector<S: Simd>: SimdBase<S, Element = Self>;

    /// `None` on overflow.
    fn plus(self, gain: i32) -> Option<Self>;
    fn keep(scores: Vec<Self>) -> Kept;

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        if self > other { self } else { other }
    }
}

impl Score for i32 {
    type Vector<S: Simd> = i32x8<S>;

    #[inline(always)]
    fn plus(self, gain: i32) -> Option<Self> {
        self.checked_add(gain)
    }

    fn keep(scores: Vec<Self>) -> Kept {
        Kept::Narrow(scores)
    }
}

impl Score for f64 {
    type Vector<S: Simd> = f64x8<S>;

    #[inline(always)]
    fn plus(self, gain: i32) -> Option<Self> {
        Some(self + Self::from(gain))
    }

    fn keep(scores: Vec<Self>) -> Kept {
        Kept::Wide(scores)
    }
}

pub(super) enum Kept {
    Narrow(Vec<i32>),
    Wide(Vec<f64>),
}

/// Where a table keeps parallel lines.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// The index of the first line's first cell.
    pub(super) origin: usize,
    pub(super) stride: usize,
}

/// The best score from each cell that has been settled, and 0 for the others.
pub(super) struct Scores {
    kept: Kept,
    size: Size,
    rows: Placement,
    /// A second copy by column, which boards with long jumps have.
    cols: Option<Placement>,
}

impl Scores {
    pub(super) fn new<T: Score>(scores: Vec<T>, size: Size, rows: Placement, cols: Option<Placement>) -> Self {
        Self { kept: T::keep(scores), size, rows, cols }
    }

    #[inline]
    pub(super) fn get(&self, pos: Pos) -> u64 {
        self.at(self.rows.origin + pos.row() * self.rows.stride + pos.col())
    }

    #[inline]
    fn at(&self, index: usize) -> u64 {
        match &self.kept {
            Kept::Narrow(scores) => scores[index] as u64,
            Kept::Wide(scores) => scores[index] as i64 as u64,
        }
    }

    /// Where a line begins, and how far apart its cells lie. Lines count the rows and then the columns.
    #[inline]
    fn locate(&self, line: usize) -> (usize, usize) {
        match (line.checked_sub(self.size.rows()), self.cols) {
            (None, _) => (self.rows.origin + line * self.rows.stride, 1),
            (Some(col), Some(cols)) => (cols.origin + col * cols.stride, 1),
            (Some(col), None) => (self.rows.origin + col, self.rows.stride),
        }
    }

    /// The scores at `places` along a line.
    #[inline]
    pub(super) fn along(&self, line: usize, places: Range<usize>) -> impl Iterator<Item = u64> {
        let (first, step) = self.locate(line);
        places.map(move |at| self.at(first + at * step))
    }

    /// Whether `score` is at any of `places` along a line.
    #[inline]
    pub(super) fn holds(&self, line: usize, places: Range<usize>, score: u64) -> bool {
        match (self.locate(line), &self.kept) {
            _ if places.is_empty() => false,
            ((first, 1), Kept::Narrow(scores)) => scores[first..][places].contains(&(score as i32)),
            ((first, 1), Kept::Wide(scores)) => scores[first..][places].contains(&(score as f64)),
            _ => self.along(line, places).any(|other| other == score),
        }
    }

    /// The best over the cells where a path may begin.
    pub(super) fn best(&self, board: &Board) -> u64 {
        let area = board.start_area();
        area.rows().map(|row| self.along(row, area.cols()).fold(0, u64::max)).fold(0, u64::max)
    }
}

/// Like `vec![item; length]`, but it can be cancelled: fresh memory for a large board is slow to come by.
#[inline(always)]
pub(super) fn filled<T: Copy>(length: usize, item: T, monitor: &Monitor) -> Result<Vec<T>, Cancelled> {
    let mut items = Vec::with_capacity(length);
    while items.len() < length {
        monitor.check()?;
        items.resize(length.min(items.len() + CACHED_CELLS), item);
    }
    Ok(items)
}

/// The same scores in the wide type.
pub(super) fn widened<T: Score>(scores: Vec<T>, monitor: &Monitor) -> Result<Vec<f64>, Cancelled> {
    let mut wide = Vec::with_capacity(scores.len());
    for part in scores.chunks(CACHED_CELLS) {
        monitor.check()?;
        wide.extend(part.iter().map(|&score| score.into()));
    }
    Ok(wide)
}
