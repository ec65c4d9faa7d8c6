//! The live preview of a form that makes boards.

use crate::editor::jobs::{Activity, Job, Jobs, Task};
use crate::generate::GenerateError;
use crate::puzzle::Board;
use crate::scene::Trail;
use crate::solve::{self, BestPaths, Count, Monitor, Rating};

/// A board that the form's values give, solved.
pub struct Sample {
    pub board: Board,
    pub trail: Trail,
    pub count: Count,
    pub rating: Option<Rating>,
}

#[derive(Default)]
pub struct Sampler {
    task: Task<Sample>,
    /// The sample of the values before. It stays on show for a moment, so that typing does not flicker.
    old_sample: Option<Sample>,
}

impl Sampler {
    pub fn sample(&self) -> Option<&Sample> {
        let is_brief = self.task.is_running() && self.task.long_job().is_none();
        self.task.done().or(self.old_sample.as_ref().filter(|_| is_brief))
    }

    /// Why the values give no board, if that is known.
    pub fn failure(&self) -> Option<&str> {
        if let Task::Failed(why) = &self.task { Some(why) } else { None }
    }

    /// The search for a sample, once it has run for long enough to show.
    pub fn long_job(&self) -> Option<Job> {
        self.task.long_job()
    }

    pub(super) fn start_afresh(&mut self) {
        if let Task::Done(sample) = std::mem::take(&mut self.task) {
            self.old_sample = Some(sample);
        }
    }

    pub(super) fn fail(&mut self, why: String) {
        self.task = Task::Failed(why);
    }

    /// `prepare` is called only if a sample is due. It returns the work that makes the board.
    pub(super) fn tick<Make>(&mut self, jobs: &Jobs, prepare: impl FnOnce() -> Make)
    where
        Make: FnOnce(&Monitor) -> Result<Board, GenerateError> + Send + 'static,
    {
        if !self.task.is_started() {
            let make = prepare();
            self.task = jobs.start(Activity::Previewing, move |monitor| {
                let board = make(monitor)?;
                let paths = BestPaths::of(&board, monitor)?;
                let trail = Trail::new(&board, paths.first().path.clone());
                Ok(Sample { trail, count: paths.count(), rating: solve::rate(&board, monitor)?, board })
            });
        }
        self.task.poll();
    }
}
