//! Work on other threads, with every running job in one list.

mod activity;
mod task;

pub use activity::Activity;
pub use task::Task;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak, mpsc};
use std::time::{Duration, Instant};

use rayon::ThreadPool;

use crate::solve::Monitor;
use task::{Running, Ticket};

/// Work that ends sooner than this is not shown, so that nothing flickers.
const QUIET_TIME: Duration = Duration::from_millis(150);
/// How often running work is redrawn.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(80);
const MOST_IDLE_POOLS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobId(u64);

/// A running job, as the window shows it.
#[derive(Clone, Copy, Debug)]
pub struct Job {
    pub id: JobId,
    pub activity: Activity,
    /// From 0 to 1.
    pub progress: f32,
    pub elapsed: Duration,
}

impl Job {
    fn of(ticket: &Ticket) -> Self {
        let Ticket { id, activity, monitor, began } = ticket;
        Self { id: JobId(*id), activity: *activity, progress: monitor.progress(), elapsed: began.elapsed() }
    }

    /// Whether it has run for long enough to show.
    pub fn is_long(self) -> bool {
        self.elapsed >= QUIET_TIME
    }
}

impl<T> Task<T> {
    /// Its job, once that has run for long enough to show.
    pub fn long_job(&self) -> Option<Job> {
        self.ticket().map(Job::of).filter(|job| job.is_long())
    }
}

#[derive(Clone)]
pub(super) struct Jobs(Arc<Shared>);

struct Shared {
    wake: Box<dyn Fn() + Send + Sync>,
    /// A job is listed for as long as its [`Task`] is running.
    tickets: Mutex<Vec<Weak<Ticket>>>,
    idle_pools: Mutex<Vec<Arc<ThreadPool>>>,
    next_id: AtomicU64,
}

/// A panic elsewhere must not take the window down, so a poisoned lock is used as it is.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Jobs {
    pub(super) fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        let wake = Box::new(wake);
        Self(Arc::new(Shared { wake, tickets: Mutex::default(), idle_pools: Mutex::default(), next_id: 0.into() }))
    }

    /// Has the window update the editor soon.
    pub(super) fn wake(&self) {
        (self.0.wake)();
    }

    /// Runs `work` on a thread pool that it has to itself, so that no long job can starve another.
    /// The pool then waits for the next job.
    pub(super) fn start<T: Send + 'static>(
        &self,
        activity: Activity,
        work: impl FnOnce(&Monitor) -> anyhow::Result<T> + Send + 'static,
    ) -> Task<T> {
        let idle = lock(&self.0.idle_pools).pop();
        let pool = match idle.map_or_else(|| rayon::ThreadPoolBuilder::new().build().map(Arc::new), Ok) {
            Ok(pool) => pool,
            Err(error) => return Task::Failed(format!("cannot start a thread: {error}")),
        };
        let monitor = Arc::new(Monitor::default());
        let id = self.0.next_id.fetch_add(1, Relaxed);
        let ticket = Arc::new(Ticket { id, activity, monitor: Arc::clone(&monitor), began: Instant::now() });
        let mut tickets = lock(&self.0.tickets);
        tickets.retain(|ticket| ticket.strong_count() > 0);
        tickets.push(Arc::downgrade(&ticket));

        let (sender, result) = mpsc::channel();
        let jobs = self.clone();
        Arc::clone(&pool).spawn(move || {
            let outcome = match catch_unwind(AssertUnwindSafe(|| work(&monitor))) {
                Ok(outcome) => outcome.map_err(|error| format!("{error:#}")),
                Err(_) => Err("this hit a bug in Gridwalk; your puzzles are unharmed".into()),
            };
            jobs.put_back(pool);
            if sender.send(outcome).is_ok() {
                jobs.wake();
            }
        });
        Task::Running(Running { ticket, result })
    }

    fn put_back(&self, pool: Arc<ThreadPool>) {
        let mut pools = lock(&self.0.idle_pools);
        if pools.len() < MOST_IDLE_POOLS {
            pools.push(pool);
        }
    }

    fn tickets(&self) -> Vec<Arc<Ticket>> {
        lock(&self.0.tickets).iter().filter_map(Weak::upgrade).collect()
    }

    /// Oldest first.
    pub(super) fn running(&self) -> Vec<Job> {
        self.tickets().iter().map(|ticket| Job::of(ticket)).collect()
    }

    /// When to show the progress again.
    pub(super) fn next_redraw(&self) -> Option<Duration> {
        (!self.tickets().is_empty()).then_some(PROGRESS_INTERVAL)
    }

    /// Cancels the jobs that are `chosen`, of those that can be.
    pub(super) fn cancel(&self, chosen: impl Fn(&Job) -> bool) {
        for ticket in self.tickets() {
            if ticket.activity.can_be_cancelled() && chosen(&Job::of(&ticket)) {
                ticket.monitor.cancel();
            }
        }
    }

    /// Cancels all solving, or whatever else is running if nothing is being solved.
    pub(super) fn cancel_foremost(&self) {
        let is_solving = self.running().iter().any(|job| job.activity.is_solving());
        self.cancel(|job| job.activity.is_solving() == is_solving);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finished<T>(mut task: Task<T>) -> Task<T> {
        while task.is_running() {
            std::thread::yield_now();
            task.poll();
        }
        task
    }

    fn until_cancelled(monitor: &Monitor) -> anyhow::Result<()> {
        loop {
            monitor.check()?;
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    #[test]
    fn a_workers_panic_comes_back_as_a_failure() {
        let task: Task<()> = Jobs::new(|| {}).start(Activity::Solving, |_| panic!("a bug"));
        assert!(matches!(finished(task), Task::Failed(reason) if reason.contains("bug in Gridwalk")));
    }

    #[test]
    fn one_job_after_another_starts_no_new_threads() {
        let jobs = Jobs::new(|| {});
        let threads = || {
            let task = jobs.start(Activity::Solving, |_| Ok(rayon::broadcast(|_| std::thread::current().id())));
            finished(task).take().unwrap().unwrap()
        };
        assert_eq!(threads(), threads());
    }

    #[test]
    fn each_cancel_stops_its_own_job() {
        let jobs = Jobs::new(|| {});
        let [export, solve, list] =
            [Activity::Exporting, Activity::Solving, Activity::ScoringList].map(|job| jobs.start(job, until_cancelled));
        jobs.cancel_foremost();
        assert!([solve, list].map(finished).iter().all(|task| matches!(task, Task::Cancelled)));
        let [left] = jobs.running()[..] else { panic!("only the export is left") };
        assert!(export.monitor().unwrap().check().is_ok());
        jobs.cancel(|job| job.id == left.id);
        assert!(matches!(finished(export), Task::Cancelled));
    }
}
