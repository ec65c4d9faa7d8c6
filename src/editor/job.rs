//! Work on other threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use crate::solve::Monitor;

/// Work that ends sooner than this shows no progress, so that nothing flickers.
const QUIET_TIME: Duration = Duration::from_millis(150);
/// How often running work is redrawn.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(80);

#[derive(Clone)]
pub(super) struct Workers {
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Workers {
    pub(super) fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Arc::new(wake) }
    }

    pub(super) fn wake(&self) {
        (self.wake)();
    }

    /// Runs `work` on a thread pool of its own, so that no long job can starve another.
    pub(super) fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Monitor) -> anyhow::Result<T> + Send + 'static,
    ) -> Task<T> {
        let (sender, result) = mpsc::channel();
        let monitor = Arc::new(Monitor::default());
        let job = Job { monitor: Arc::clone(&monitor), result, began: Instant::now() };
        let workers = self.clone();
        let thread = std::thread::Builder::new().spawn(move || {
            let run = || rayon::ThreadPoolBuilder::new().build()?.install(|| work(&monitor));
            let outcome = match catch_unwind(AssertUnwindSafe(run)) {
                Ok(outcome) => outcome.map_err(|error| format!("{error:#}")),
                Err(_) => Err("this hit a bug in Gridwalk; your puzzles are unharmed".into()),
            };
            if sender.send(outcome).is_ok() {
                workers.wake();
            }
        });
        thread.map_or_else(|error| Task::Failed(format!("cannot start a thread: {error}")), |_| Task::Running(job))
    }
}

/// Running work. Dropping it cancels the work.
pub struct Job<T> {
    monitor: Arc<Monitor>,
    result: mpsc::Receiver<Result<T, String>>,
    began: Instant,
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

/// How far long work has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub fraction: f32,
    pub elapsed: Duration,
}

/// A result that a worker may be computing.
#[derive(Default)]
pub enum Task<T> {
    #[default]
    NotStarted,
    Running(Job<T>),
    Done(T),
    Cancelled,
    Failed(String),
}

impl<T> Task<T> {
    /// Takes in the result if it has come. While it has not, returns when to redraw the progress.
    pub(super) fn poll(&mut self) -> Option<Duration> {
        self.wait(Duration::ZERO);
        self.is_running().then_some(PROGRESS_INTERVAL)
    }

    pub(super) fn wait(&mut self, most: Duration) {
        if let Self::Running(job) = self
            && let Ok(outcome) = job.result.recv_timeout(most)
        {
            *self = outcome.map_or_else(Self::Failed, Self::Done);
        }
    }

    pub fn cancel(&mut self) {
        if self.is_running() {
            *self = Self::Cancelled;
        }
    }

    pub fn is_running(&self) -> bool {
        matches!(self, Self::Running(_))
    }

    pub fn done(&self) -> Option<&T> {
        if let Self::Done(result) = self { Some(result) } else { None }
    }

    /// The result or the reason for none, once. The task is then ready to be started again.
    pub(super) fn take(&mut self) -> Option<Result<T, String>> {
        match std::mem::take(self) {
            Self::Done(result) => Some(Ok(result)),
            Self::Failed(reason) => Some(Err(reason)),
            unfinished => {
                *self = unfinished;
                None
            }
        }
    }

    /// `None` unless the work has been running for long enough to show.
    pub fn progress(&self) -> Option<Progress> {
        let Self::Running(job) = self else { return None };
        Some(Progress { fraction: job.monitor.progress(), elapsed: job.began.elapsed() })
            .filter(|shown| shown.elapsed >= QUIET_TIME)
    }

    pub(super) fn monitor(&self) -> Option<&Monitor> {
        if let Self::Running(job) = self { Some(&job.monitor) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_workers_panic_comes_back_as_a_failure() {
        let mut task: Task<()> = Workers::new(|| {}).start(|_| panic!("a bug"));
        task.wait(Duration::from_secs(60));
        assert!(matches!(task, Task::Failed(reason) if reason.contains("bug in Gridwalk")));
    }
}
