//! Following a path step by step.

use std::time::{Duration, Instant};

/// A walk takes this many seconds for each step, and at most this many in all.
const STEP_SECONDS: f32 = 0.3;
const MOST_SECONDS: f32 = 12.0;

/// How much of a path is shown. Steps count from 1.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Walk {
    Whole,
    Paused(usize),
    Walking { began: Instant, from: usize, step: usize },
}

impl Walk {
    pub(super) fn steps_shown(self, length: usize) -> usize {
        match self {
            Self::Whole => length,
            Self::Paused(step) | Self::Walking { step, .. } => step.min(length),
        }
    }

    pub(super) fn toggle(&mut self, length: usize) {
        *self = match *self {
            Self::Walking { step, .. } => Self::Paused(step),
            Self::Paused(step) if step < length => Self::Walking { began: Instant::now(), from: step, step },
            _ => Self::Walking { began: Instant::now(), from: 1, step: 1 },
        };
    }

    /// Returns when to look again.
    pub(super) fn tick(&mut self, length: usize) -> Option<Duration> {
        let Self::Walking { began, from, .. } = *self else { return None };
        let step_seconds = STEP_SECONDS.min(MOST_SECONDS / length as f32);
        let step = from + (began.elapsed().as_secs_f32() / step_seconds) as usize;
        *self = if step < length { Self::Walking { began, from, step } } else { Self::Paused(length) };
        Some(Duration::from_secs_f32(step_seconds / 4.0))
    }
}
