//! The table of best scores that a sweep fills in.

use std::ops::Range;

use prefetch_index::prefetch_index;
use rayon::prelude::*;

use super::score_type::{Kept, Score};
use crate::puzzle::{Board, Pos, Size};
use crate::solve::{Cancelled, Monitor};

/// The tables of a board with up to this many cells stay in the cache, and its sweep is brief.
pub(super) const CACHED_CELLS: usize = 1 << 16;
const HUGE_PAGE_BYTES: usize = 2 << 20;

/// Where a table keeps parallel lines.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// The index of the first line's first cell.
    origin: u32,
    stride: u32,
}

impl Placement {
    /// It keeps them narrow, so that the compiler knows that no index overflows.
    pub(super) fn new(origin: usize, stride: usize) -> Self {
        Self { origin: origin as u32, stride: stride as u32 }
    }

    #[inline(always)]
    pub(super) fn stride(self) -> usize {
        self.stride as usize
    }

    #[inline(always)]
    pub(super) fn index(self, line: usize, at: usize) -> usize {
        self.origin as usize + line * self.stride() + at
    }

    /// The index after the line that holds `index`.
    #[inline(always)]
    pub(super) fn end_of_line(self, index: usize) -> usize {
        index + (self.stride - (index as u32 - self.origin) % self.stride) as usize
    }

    /// [`Self::index`] in 32 bits, of which a vector holds more.
    #[inline(always)]
    pub(super) fn narrow_index(self, line: usize, at: usize) -> u32 {
        self.origin + line as u32 * self.stride + at as u32
    }
}

/// The best score from each cell that has been settled, and 0 for the others.
pub(super) struct Scores {
    kept: Kept,
    size: Size,
    rows: Placement,
    /// A second copy by column, unless the jumps are short.
    cols: Option<Placement>,
}

impl Scores {
    pub(super) fn new<T: Score>(scores: Vec<T>, size: Size, rows: Placement, cols: Option<Placement>) -> Self {
        Self { kept: T::keep(scores), size, rows, cols }
    }

    #[inline]
    pub(super) fn get(&self, pos: Pos) -> u64 {
        self.at(self.rows.index(pos.row(), pos.col()))
    }

    #[inline]
    fn at(&self, index: usize) -> u64 {
        match &self.kept {
            Kept::Short(scores) => scores[index] as u64,
            Kept::Medium(scores) => scores[index] as u64,
            Kept::Long(scores) => scores[index] as u64,
        }
    }

    /// Where a line begins, and how far apart its cells lie. Lines count the rows and then the columns.
    #[inline]
    fn locate(&self, line: usize) -> (usize, usize) {
        match (line.checked_sub(self.size.rows()), self.cols) {
            (None, _) => (self.rows.index(line, 0), 1),
            (Some(col), Some(cols)) => (cols.index(col, 0), 1),
            (Some(col), None) => (self.rows.index(0, col), self.rows.stride()),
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
            ((first, 1), Kept::Short(scores)) => scores[first..][places].contains(&(score as i16)),
            ((first, 1), Kept::Medium(scores)) => scores[first..][places].contains(&(score as i32)),
            ((first, 1), Kept::Long(scores)) => scores[first..][places].contains(&(score as i64)),
            _ => self.along(line, places).any(|other| other == score),
        }
    }

    /// The best over the cells where a path may begin.
    pub(super) fn best(&self, board: &Board) -> u64 {
        let area = board.start_area();
        area.rows().map(|row| self.along(row, area.cols()).fold(0, u64::max)).fold(0, u64::max)
    }
}

/// Like `vec![item; length]`. Fresh memory for a large board is slow to come by, so all threads ask for it, and that can
/// be cancelled.
#[inline(always)]
pub(super) fn filled<T: Copy + Send>(length: usize, item: T, monitor: &Monitor) -> Result<Vec<T>, Cancelled> {
    // Two threads that touch one huge page both wait for it.
    let share = HUGE_PAGE_BYTES / size_of::<T>();
    if length < 2 * share {
        return Ok(vec![item; length]);
    }
    let mut items = Vec::with_capacity(length);
    while items.len() < length {
        monitor.check()?;
        let more = (length - items.len()).min(2 * share * rayon::current_num_threads());
        items.par_extend(rayon::iter::repeat_n(item, more).with_min_len(share));
    }
    Ok(items)
}

/// The same scores in the next type.
pub(super) fn widened<T: Score>(scores: Vec<T>, monitor: &Monitor) -> Result<Vec<T::Wider>, Cancelled> {
    let mut wide = Vec::with_capacity(scores.len());
    for part in scores.chunks(CACHED_CELLS) {
        monitor.check()?;
        wide.extend(part.iter().map(|&score| T::Wider::from(score)));
    }
    Ok(wide)
}

/// The `length` items from `first` on. It takes one check of bounds, where slicing twice takes two.
#[inline(always)]
pub(super) fn window<T>(items: &[T], first: u32, length: usize) -> &[T] {
    &items[first as usize..first as usize + length]
}

/// Asks for each line of the cache that holds some of the `scores`.
#[inline(always)]
pub(super) fn prefetch_all<T>(scores: &[T]) {
    let mut index = 0;
    // So near the end, it would nearly always be the last score's line.
    while index + 16 / size_of::<T>() < scores.len() {
        prefetch_index(scores, index);
        index += 64 / size_of::<T>();
    }
    prefetch_index(scores, scores.len() - 1);
}
