use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::puzzle::Pos;
use crate::solve::Monitor;

/// The best path that any thread has found. Ties go to the earlier start, so that does not depend on
/// which thread is quicker.
#[derive(Default)]
pub(super) struct Incumbent<'a> {
    key: AtomicU64,
    path: Mutex<Vec<Pos>>,
    /// Where better paths are shown. An incumbent without it keeps lengths only, and spares the tracing.
    monitor: Option<&'a Monitor>,
}

/// Longer paths have higher keys, and among equals, those with an earlier start.
fn key(start: Pos, length: usize) -> u64 {
    ((length as u64) << 32) | u64::from(!(((start.row() as u32) << 16) | start.col() as u32))
}

impl<'a> Incumbent<'a> {
    pub(super) fn reporting_to(monitor: &'a Monitor) -> Self {
        Self { monitor: Some(monitor), ..Self::default() }
    }

    /// Lets only paths of `length` or more take its place.
    pub(super) fn demanding(self, length: usize) -> Self {
        Self { key: key(Pos::ORIGIN, length - 1).into(), ..self }
    }

    /// The length with which a path from `start` would replace it.
    #[inline]
    pub(super) fn needed(&self, start: Pos) -> usize {
        let best = self.key.load(Relaxed);
        let length = (best >> 32) as usize;
        if length > 0 && key(start, length) > best { length } else { length + 1 }
    }

    pub(super) fn offer(&self, start: Pos, length: usize, trace: impl FnOnce() -> Vec<Pos>) {
        if length < self.needed(start) {
            return;
        }
        let mut path = self.path.lock().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have been quicker to the lock.
        if length >= self.needed(start) {
            self.key.store(key(start, length), Relaxed);
            if let Some(monitor) = self.monitor {
                *path = trace();
                monitor.offer(&path, length as u64);
            }
        }
    }

    pub(super) fn length(&self) -> usize {
        (self.key.load(Relaxed) >> 32) as usize
    }

    /// Empty if no path was good enough.
    pub(super) fn into_path(self) -> Vec<Pos> {
        self.path.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
