use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::Solution;
use crate::puzzle::Pos;

/// The work was stopped through its [`Monitor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// The link between long work and the thread that waits for it.
#[derive(Debug, Default)]
pub struct Monitor {
    cancelled: AtomicBool,
    progress_bits: AtomicU32,
    best: Mutex<Option<Solution>>,
}

impl Monitor {
    /// Asks the work to stop. It does so within a few milliseconds.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Fails once [`Self::cancel`] has been called.
    #[inline]
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// How far the work's present stage has come, from 0 to 1.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress_bits.load(Relaxed))
    }

    /// The best path found so far by a long search. It is not proven optimal.
    pub fn best_so_far(&self) -> Option<Solution> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Records progress, and fails if the work should stop.
    pub(crate) fn report(&self, done: usize, total: usize) -> Result<(), Cancelled> {
        self.progress_bits.store((done as f32 / total.max(1) as f32).to_bits(), Relaxed);
        self.check()
    }

    pub(crate) fn offer(&self, path: &[Pos], score: u64) {
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if best.as_ref().is_none_or(|best| score > best.score) {
            *best = Some(Solution { score, path: path.to_vec() });
        }
    }
}
