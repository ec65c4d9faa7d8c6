use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::puzzle::Pos;
use crate::solve::{Monitor, Solution};

const RANK_BITS: u32 = 48;
const RANK_MASK: u64 = (1 << RANK_BITS) - 1;

/// A piece of the search, numbered so that a lower rank holds earlier paths.
#[derive(Clone, Copy)]
pub(super) struct Rank(u64);

impl Rank {
    pub(super) fn of(start: Pos) -> Self {
        Self(((start.row() as u64) << 32) | ((start.col() as u64) << 16))
    }

    /// The rank of this search's piece at `index`. It follows what was found before the cut.
    pub(super) fn piece(self, index: usize) -> Self {
        Self(self.0 + 1 + index as u64)
    }

    /// Longer paths have higher keys, and among equals, earlier ones.
    fn key(self, length: usize) -> u64 {
        ((length as u64) << RANK_BITS) | (RANK_MASK - self.0)
    }
}

/// The best path that any thread has found. Ties go to the lower [`Rank`], so the result does not
/// depend on which thread is quicker.
#[derive(Default)]
pub(super) struct Incumbent<'a> {
    key: AtomicU64,
    path: Mutex<Vec<Pos>>,
    /// Where better paths are shown. An incumbent without it keeps lengths only, and spares the tracing.
    monitor: Option<&'a Monitor>,
}

impl<'a> Incumbent<'a> {
    pub(super) fn reporting_to(monitor: &'a Monitor) -> Self {
        Self { monitor: Some(monitor), ..Self::default() }
    }

    /// An incumbent that only paths of `length` or more can take.
    pub(super) fn demanding(length: usize) -> Self {
        Self { key: Rank(0).key(length - 1).into(), ..Self::default() }
    }

    /// The length with which a path of this rank would replace the incumbent.
    #[inline]
    pub(super) fn needed(&self, rank: Rank) -> usize {
        let key = self.key.load(Relaxed);
        let length = (key >> RANK_BITS) as usize;
        if length > 0 && rank.key(length) > key { length } else { length + 1 }
    }

    pub(super) fn offer(&self, rank: Rank, length: usize, trace: impl FnOnce() -> Vec<Pos>) {
        let mut path = self.path.lock().unwrap_or_else(PoisonError::into_inner);
        if length >= self.needed(rank) {
            self.key.store(rank.key(length), Relaxed);
            if let Some(monitor) = self.monitor {
                *path = trace();
                monitor.offer(&path, length as u64);
            }
        }
    }

    pub(super) fn length(&self) -> usize {
        (self.key.load(Relaxed) >> RANK_BITS) as usize
    }

    pub(super) fn into_solution(self) -> Solution {
        let path = self.path.into_inner().unwrap_or_else(PoisonError::into_inner);
        Solution { score: path.len() as u64, path }
    }
}
