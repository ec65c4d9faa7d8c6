//! The Generate form.

use crate::editor::jobs::{Activity, Job, Jobs, Task};
use crate::format::Problem;
use crate::generate::{self, Dice, Goals, Settings};
use crate::puzzle::{Board, Jump, Puzzle, Size};
use crate::scene::Trail;
use crate::solve::{BestPaths, Count};

pub(super) fn first_settings(like: &Board, dice: &mut Dice) -> Settings {
    let goals = Goals { unique: true, min_length: 12, greedy_fails: false };
    let usual = Settings::new(like.rules().with_max_jump(Jump::MIN), Size::clamped(8, 8), &new_seed(dice));
    let problem = Problem::families(like.kind()).find(|problem| problem.has_rules(usual.rules));
    Settings { goals, problem: problem.unwrap_or(usual.problem), ..usual }
}

pub(super) fn new_seed(dice: &mut Dice) -> String {
    format!("{:06}", dice.below(1_000_000))
}

/// The first puzzle that the settings give, solved.
pub struct Sample {
    pub puzzle: Puzzle,
    pub trail: Trail,
    pub count: Count,
}

#[derive(Default)]
pub struct Generator {
    preview: Task<Sample>,
    /// The sample of the settings before. It stays on show for a moment, so that typing does not flicker.
    old_sample: Option<Sample>,
    batch: Task<Vec<Puzzle>>,
}

impl Generator {
    pub fn sample(&self) -> Option<&Sample> {
        let is_brief = self.preview.is_running() && self.preview.long_job().is_none();
        self.preview.done().or(self.old_sample.as_ref().filter(|_| is_brief))
    }

    /// Why the settings give no puzzles, if that is known.
    pub fn failure(&self) -> Option<&str> {
        match (&self.preview, &self.batch) {
            (Task::Failed(why), _) | (_, Task::Failed(why)) => Some(why),
            _ => None,
        }
    }

    /// The search for a sample, once it has run for long enough to show.
    pub fn long_job(&self) -> Option<Job> {
        self.preview.long_job()
    }

    pub(super) fn start_afresh(&mut self) {
        if let Task::Done(sample) = std::mem::take(&mut self.preview) {
            self.old_sample = Some(sample);
        }
        self.batch = Task::NotStarted;
    }

    pub(super) fn generate_all(&mut self, settings: &Settings, jobs: &Jobs) {
        let settings = settings.clone();
        self.batch = jobs.start(Activity::Generating, move |monitor| Ok(generate::generate(&settings, monitor)?));
    }

    /// Returns the puzzles once they have come.
    pub(super) fn tick(&mut self, settings: &Settings, jobs: &Jobs) -> Option<Vec<Puzzle>> {
        if !self.preview.is_started() {
            let settings = settings.clone();
            self.preview = jobs.start(Activity::Previewing, move |monitor| {
                let puzzle = generate::generate_one(&settings, 0, monitor)?;
                let paths = BestPaths::of(&puzzle.board, monitor)?;
                let trail = Trail::new(&puzzle.board, paths.first().path.clone());
                Ok(Sample { puzzle, trail, count: paths.count() })
            });
        }
        self.preview.poll();
        self.batch.poll();
        self.batch.done()?;
        self.batch.take()?.ok()
    }
}
