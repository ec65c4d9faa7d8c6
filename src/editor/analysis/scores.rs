//! The best score of each board that has been solved. It solves those in view in the list.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::mpsc;

use rayon::prelude::*;

use crate::editor::document::{BoardVersion, Document, Entry};
use crate::editor::jobs::{Activity, Jobs, Task};
use crate::solve;

/// How many scores of earlier versions may pile up before they are dropped.
const MOST_STALE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Known(u64),
    Pending,
    /// Its solve was cancelled, or has not been asked for.
    Unsolved,
}

/// Boards that one job is solving.
struct Batch {
    versions: Vec<BoardVersion>,
    answers: mpsc::Receiver<(BoardVersion, u64)>,
    task: Task<()>,
}

#[derive(Default)]
pub(super) struct Scores {
    pub(super) in_view: Range<usize>,
    known: HashMap<BoardVersion, Score>,
    batch: Option<Batch>,
}

impl Scores {
    pub(super) fn get(&self, version: BoardVersion) -> Option<Score> {
        self.known.get(&version).copied()
    }

    pub(super) fn record(&mut self, version: BoardVersion, score: Score) {
        if !matches!(self.get(version), Some(Score::Known(_))) {
            self.known.insert(version, score);
        }
    }

    pub(super) fn forget_unsolved(&mut self) {
        self.known.retain(|_, score| *score != Score::Unsolved);
    }

    pub(super) fn tick(&mut self, document: &Document, jobs: &Jobs) {
        self.collect();
        if self.known.len() > document.entries().len() + MOST_STALE {
            let current: HashSet<BoardVersion> = document.entries().iter().map(|entry| entry.board_version).collect();
            self.known.retain(|version, _| current.contains(version));
        }

        // The focused board has an analysis of its own.
        let focused = document.entry().board_version;
        let in_view = document.entries().iter().take(self.in_view.end).skip(self.in_view.start);
        let is_wanted = |entry: &&Entry| entry.board_version != focused && self.get(entry.board_version).is_none();
        let wanted: Vec<Entry> = in_view.filter(is_wanted).cloned().collect();
        let is_asked =
            |entry: &Entry| self.batch.as_ref().is_some_and(|batch| batch.versions.contains(&entry.board_version));
        if wanted.is_empty() {
            self.batch = None;
        } else if !wanted.iter().all(is_asked) {
            self.batch = Some(start(wanted, jobs));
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
}

fn start(entries: Vec<Entry>, jobs: &Jobs) -> Batch {
    let versions = entries.iter().map(|entry| entry.board_version).collect();
    let (sender, answers) = mpsc::channel();
    let waker = jobs.clone();
    let task = jobs.start(Activity::ScoringList, move |monitor| {
        entries.par_iter().with_max_len(1).try_for_each(|entry| {
            sender.send((entry.board_version, solve::score(&entry.puzzle.board, monitor)?))?;
            waker.wake();
            Ok(())
        })
    });
    Batch { versions, answers, task }
}
