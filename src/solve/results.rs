use std::fmt;
use std::iter::Sum;
use std::ops::Add;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::puzzle::{Pos, Size};

/// A path and its score. The path is empty if there is no cell to start on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    /// The path's score.
    pub score: u64,
    /// The cells visited, from the start.
    pub path: Vec<Pos>,
}

/// A number of paths: exact up to [`Count::LIMIT`], and "more than that" beyond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(u64);

impl Count {
    /// The largest exact count.
    pub const LIMIT: u64 = 1_000_000_000_000_000;
    /// No path.
    pub const ZERO: Self = Self(0);
    /// One path.
    pub const ONE: Self = Self(1);

    /// The count if it is exact, otherwise [`Self::LIMIT`].
    pub fn at_least(self) -> u64 {
        self.0.min(Self::LIMIT)
    }

    /// The index of the path that is `steps` on from the first, going round at both ends.
    pub fn wrap(self, steps: i64) -> u64 {
        steps.rem_euclid(self.at_least().max(1) as i64) as u64
    }

    pub(super) fn capped(paths: u64) -> Self {
        Self(paths.min(Self::LIMIT + 1))
    }

    /// One past the limit for "more than that". Thousands of these can be summed in 64 bits.
    pub(super) fn raw(self) -> u64 {
        self.0
    }

    /// Whether [`Self::at_least`] is the whole count.
    pub fn is_exact(self) -> bool {
        self.0 <= Self::LIMIT
    }
}

impl Add for Count {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::capped(self.0 + other.0)
    }
}

impl Sum for Count {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_exact() { "" } else { "more than " }, self.at_least())
    }
}

/// How many of the best paths visit a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    /// None of them.
    None,
    /// At least one, but not all.
    Some,
    /// Every one.
    All,
}

/// Each cell's [`Share`] of the best paths.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    size: Size,
    shares: Vec<Share>,
}

impl Coverage {
    pub(super) fn new(size: Size) -> Self {
        Self { size, shares: vec![Share::None; size.cells()] }
    }

    pub(super) fn set(&mut self, pos: Pos, share: Share) {
        self.shares[self.size.index(pos)] = share;
    }

    /// The share of the cell at `pos`; none off the board.
    #[inline]
    pub fn get(&self, pos: Pos) -> Share {
        if self.size.contains(pos) { self.shares[self.size.index(pos)] } else { Share::None }
    }
}

/// A number for each cell. One thread can draw it while others fill it in.
#[derive(Debug)]
pub struct HeatMap {
    size: Size,
    /// Each value plus one, so that 0 is "not known". A row gets its memory from the thread that first
    /// writes to it, so making a large map costs the window nothing.
    rows: Vec<OnceLock<Box<[AtomicU64]>>>,
    lowest: AtomicU64,
    highest: AtomicU64,
}

impl HeatMap {
    /// A map with no value known.
    pub fn new(size: Size) -> Self {
        let rows = std::iter::repeat_with(OnceLock::new).take(size.rows()).collect();
        Self { size, rows, lowest: u64::MAX.into(), highest: 0.into() }
    }

    /// The value at `pos`; `None` for an empty or unfinished cell, and off the board.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<u64> {
        self.rows.get(pos.row())?.get()?.get(pos.col())?.load(Relaxed).checked_sub(1)
    }

    /// The smallest and largest values known.
    pub fn range(&self) -> Option<(u64, u64)> {
        let lowest = self.lowest.load(Relaxed);
        let highest = self.highest.load(Relaxed);
        (lowest <= highest).then_some((lowest, highest))
    }

    #[inline]
    pub(crate) fn set(&self, pos: Pos, value: u64) {
        // Reading first spares most of the far slower atomic updates.
        if value < self.lowest.load(Relaxed) {
            self.lowest.fetch_min(value, Relaxed);
        }
        if value > self.highest.load(Relaxed) {
            self.highest.fetch_max(value, Relaxed);
        }
        let new_row = || std::iter::repeat_with(AtomicU64::default).take(self.size.cols()).collect();
        self.rows[pos.row()].get_or_init(new_row)[pos.col()].store(value + 1, Relaxed);
    }
}
