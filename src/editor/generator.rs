use std::time::Duration;

use super::job::{Task, Workers};
use crate::generate::{self, Goals, Settings};
use crate::puzzle::{Kind, Puzzle, Size};
use crate::scene::Trail;
use crate::solve::{BestPaths, Count};

/// The first puzzle that the settings give, solved.
pub struct Sample {
    pub puzzle: Puzzle,
    pub trail: Trail,
    pub score: u64,
    pub count: Count,
}

/// The Generate dialog.
pub struct Generator {
    pub settings: Settings,
    pub preview: Task<Sample>,
    pub batch: Task<Vec<Puzzle>>,
    /// The last preview that came. It stays on show until the next, so that typing does not flicker.
    pub sample: Option<Sample>,
    previewed: Option<Settings>,
}

impl Generator {
    pub(super) fn new(kind: Kind) -> Self {
        let goals = Goals { unique: true, min_length: 12, greedy_fails: false };
        let settings =
            Settings { goals, ..Settings::new(crate::puzzle::Rules::classic(kind), Size::clamped(8, 8), "") };
        let mut generator =
            Self { settings, preview: Task::NotStarted, batch: Task::NotStarted, sample: None, previewed: None };
        generator.reseed();
        generator
    }

    pub fn reseed(&mut self) {
        self.settings.seed =
            format!("{:06}", generate::Dice::seeded(&format!("{:?}", std::time::SystemTime::now())).below(1_000_000));
    }

    pub(super) fn is_idle(&self) -> bool {
        !self.preview.is_running() && !self.batch.is_running()
    }

    pub(super) fn generate_all(&mut self, workers: &Workers) {
        self.tick(workers);
        let settings = self.settings.clone();
        self.batch = workers.start(move |monitor| Ok(generate::generate(&settings, monitor)?));
    }

    pub(super) fn take_puzzles(&mut self) -> Option<Vec<Puzzle>> {
        self.batch.done()?;
        self.batch.take()?.ok()
    }

    pub(super) fn tick(&mut self, workers: &Workers) -> Option<Duration> {
        if self.previewed.as_ref() != Some(&self.settings) {
            let settings = self.previewed.insert(self.settings.clone()).clone();
            self.batch = Task::NotStarted;
            self.preview = workers.start(move |monitor| {
                let puzzle = generate::generate_one(&settings, 0, monitor)?;
                let paths = BestPaths::of(&puzzle.board, monitor)?;
                let trail = Trail::new(&puzzle.board, paths.first().path.clone());
                Ok(Sample { puzzle, trail, score: paths.first().score, count: paths.count() })
            });
        }
        let wait = self.preview.poll().into_iter().chain(self.batch.poll()).min();
        match self.preview {
            Task::Done(_) => self.sample = self.preview.take().and_then(Result::ok),
            Task::Running(_) if self.preview.progress().is_some() => self.sample = None,
            Task::Cancelled | Task::Failed(_) => self.sample = None,
            _ => {}
        }
        wait
    }
}
