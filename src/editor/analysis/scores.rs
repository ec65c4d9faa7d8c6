//! One result, such as the best score, for each board that has it. It works out those in view in the list.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::mpsc;

use rayon::prelude::*;

use crate::editor::document::{BoardVersion, Document, Entry};
use crate::editor::jobs::{Activity, Jobs, Task};
use crate::puzzle::Board;
use crate::solve::{Cancelled, Monitor};

/// How many scores of earlier versions may pile up before they are dropped.
const MOST_STALE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score<T> {
    Known(T),
    Pending,
    /// Its solve was cancelled, or has not been asked for.
    Unsolved,
}

/// Boards that one job is solving.
struct Batch<T> {
    versions: Vec<BoardVersion>,
    answers: mpsc::Receiver<(BoardVersion, T)>,
    task: Task<()>,
}

type Question<T> = fn(&Board, &Monitor) -> Result<T, Cancelled>;

pub(super) struct Scores<T> {
    question: Question<T>,
    activity: Activity,
    known: HashMap<BoardVersion, Score<T>>,
    batch: Option<Batch<T>>,
}

impl<T: Copy + PartialEq + Send + Sync + 'static> Scores<T> {
    pub(super) fn new(question: Question<T>, activity: Activity) -> Self {
        Self { question, activity, known: HashMap::new(), batch: None }
    }

    pub(super) fn get(&self, version: BoardVersion) -> Option<Score<T>> {
        self.known.get(&version).copied()
    }

    pub(super) fn knows(&self, version: BoardVersion) -> bool {
        matches!(self.get(version), Some(Score::Known(_)))
    }

    pub(super) fn record(&mut self, version: BoardVersion, score: Score<T>) {
        if !self.knows(version) {
            self.known.insert(version, score);
        }
    }

    pub(super) fn forget_unsolved(&mut self) {
        self.known.retain(|_, score| *score != Score::Unsolved);
    }

    pub(super) fn tick(&mut self, document: &Document, in_view: &Range<usize>, jobs: &Jobs) {
        self.collect();
        if self.known.len() > document.entries().len() + MOST_STALE {
            let current: HashSet<BoardVersion> = document.entries().iter().map(|entry| entry.board_version).collect();
            self.known.retain(|version, _| current.contains(version));
        }

        // The focused board has an analysis of its own.
        let focused = document.entry().board_version;
        let in_view = document.entries().iter().take(in_view.end).skip(in_view.start);
        let is_wanted = |entry: &&Entry| entry.board_version != focused && self.get(entry.board_version).is_none();
        let wanted: Vec<Entry> = in_view.filter(is_wanted).cloned().collect();
        let is_asked =
            |entry: &Entry| self.batch.as_ref().is_some_and(|batch| batch.versions.contains(&entry.board_version));
        if wanted.is_empty() {
            self.batch = None;
        } else if !wanted.iter().all(is_asked) {
            self.batch = Some(self.start(wanted, jobs));
        }
    }

    fn collect(&mut self) {
        let Some(mut batch) = self.batch.take() else { return };
        batch.task.poll();
        for (version, score) in batch.answers.try_iter() {
            self.record(version, Score::Known(score));
        }
        if batch.task.is_running() {
            self.batch = Some(batch);
            return;
        }
        // What a cancelled job has left stays unsolved, or it would be started again at once.
        for version in batch.versions {
            self.record(version, Score::Unsolved);
        }
    }

    fn start(&self, entries: Vec<Entry>, jobs: &Jobs) -> Batch<T> {
        let question = self.question;
        let versions = entries.iter().map(|entry| entry.board_version).collect();
        let (sender, answers) = mpsc::channel();
        let waker = jobs.clone();
        let task = jobs.start(self.activity, move |monitor| {
            entries.par_iter().with_max_len(1).try_for_each(|entry| {
                sender.send((entry.board_version, question(&entry.puzzle.board, monitor)?))?;
                waker.wake();
                Ok(())
            })
        });
        Batch { versions, answers, task }
    }
}
