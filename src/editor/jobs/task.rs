//! A job's result, as the part that started the job holds it.

use std::sync::{Arc, mpsc};
use std::time::Instant;

use super::activity::Activity;
use crate::solve::Monitor;

/// A job's entry in the list. Dropping it cancels the job.
pub(super) struct Ticket {
    pub(super) id: u64,
    pub(super) activity: Activity,
    pub(super) monitor: Arc<Monitor>,
    pub(super) began: Instant,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

pub struct Running<T> {
    pub(super) ticket: Arc<Ticket>,
    pub(super) result: mpsc::Receiver<Result<T, String>>,
}

/// A result that a worker may be computing. Dropping it cancels the work.
#[derive(Default)]
pub enum Task<T> {
    #[default]
    NotStarted,
    Running(Running<T>),
    Done(T),
    Cancelled,
    Failed(String),
}

impl<T> Task<T> {
    /// Takes in the result, if it has come.
    pub(in crate::editor) fn poll(&mut self) {
        let Self::Running(Running { ticket, result }) = self else { return };
        let is_cancelled = ticket.monitor.check().is_err();
        // An export may be past stopping, so only its worker can say whether the files were written.
        if is_cancelled && ticket.activity != Activity::Exporting {
            *self = Self::Cancelled;
            return;
        }
        *self = match result.try_recv() {
            Ok(Ok(result)) => Self::Done(result),
            Ok(Err(_)) if is_cancelled => Self::Cancelled,
            Ok(Err(reason)) => Self::Failed(reason),
            Err(_) => return,
        };
    }

    pub fn is_running(&self) -> bool {
        matches!(self, Self::Running(_))
    }

    pub fn is_started(&self) -> bool {
        !matches!(self, Self::NotStarted)
    }

    pub fn done(&self) -> Option<&T> {
        if let Self::Done(result) = self { Some(result) } else { None }
    }

    /// The result or the reason for none, once. The task is then ready to be started again.
    pub(in crate::editor) fn take(&mut self) -> Option<Result<T, String>> {
        self.poll();
        match std::mem::take(self) {
            Self::Done(result) => Some(Ok(result)),
            Self::Failed(reason) => Some(Err(reason)),
            other => {
                *self = other;
                None
            }
        }
    }

    /// Makes it ready to be started again, unless it is running or done.
    pub(in crate::editor) fn forget_failure(&mut self) {
        if matches!(self, Self::Cancelled | Self::Failed(_)) {
            *self = Self::NotStarted;
        }
    }

    /// Stops the work, if it is running, as if it had never been started.
    pub(in crate::editor) fn abandon(&mut self) {
        if self.is_running() {
            *self = Self::NotStarted;
        }
    }

    pub(in crate::editor) fn monitor(&self) -> Option<&Monitor> {
        self.ticket().map(|ticket| &*ticket.monitor)
    }

    pub(super) fn ticket(&self) -> Option<&Ticket> {
        if let Self::Running(running) = self { Some(&running.ticket) } else { None }
    }
}
