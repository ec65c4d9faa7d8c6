//! The scores in the puzzle list. Only the rows in view are solved.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, mpsc};

use rayon::prelude::*;

use super::Editor;
use super::history::Version;
use super::job::Task;
use crate::solve;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Known(u64),
    Pending,
    /// Its solve was cancelled, or has not been asked for.
    Unsolved,
}

#[derive(Default)]
pub(super) struct ListScores {
    known: HashMap<Version, Score>,
    in_view: Range<usize>,
    asked: Vec<Version>,
    answers: Option<mpsc::Receiver<(Version, u64)>>,
    task: Task<()>,
}

impl ListScores {
    pub(super) fn record(&mut self, version: Version, score: Score) {
        self.known.insert(version, score);
    }

    pub(super) fn is_idle(&self) -> bool {
        !self.task.is_running()
    }
}

impl Editor {
    pub fn set_puzzles_in_view(&mut self, range: Range<usize>) {
        self.list_scores.in_view = range;
    }

    pub fn list_score(&self, index: usize) -> Score {
        let analysis = self.analysis();
        if analysis.is_of(&self.document.entries()[index]) {
            return analysis
                .score()
                .map_or(if analysis.is_running() { Score::Pending } else { Score::Unsolved }, Score::Known);
        }
        self.list_scores.known.get(&self.document.entries()[index].board_version).copied().unwrap_or(Score::Pending)
    }

    pub(super) fn tick_list_scores(&mut self) {
        let list = &mut self.list_scores;
        list.task.poll();
        list.known.extend(
            list.answers
                .iter()
                .flat_map(mpsc::Receiver::try_iter)
                .map(|(version, score)| (version, Score::Known(score))),
        );
        if let Some(Err(_)) = list.task.take() {
            list.asked.iter().for_each(|&version| _ = list.known.entry(version).or_insert(Score::Unsolved));
        }

        let selected = self.document.entry().board_version;
        let in_view = self.document.entries().iter().take(list.in_view.end).skip(list.in_view.start);
        let wanted: Vec<_> = in_view
            .filter(|entry| entry.board_version != selected && !list.known.contains_key(&entry.board_version))
            .collect();
        if wanted.is_empty() {
            (list.task, list.asked) = (Task::NotStarted, Vec::new());
        } else if wanted.iter().any(|entry| !list.asked.contains(&entry.board_version)) {
            let wanted: Vec<_> = wanted.iter().map(|entry| (entry.board_version, Arc::clone(&entry.puzzle))).collect();
            let ((sender, answers), waker) = (mpsc::channel(), self.workers.clone());
            (list.asked, list.answers) = (wanted.iter().map(|&(version, _)| version).collect(), Some(answers));
            list.task = self.workers.start(move |monitor| {
                wanted.par_iter().with_max_len(1).try_for_each(|(version, puzzle)| {
                    sender.send((*version, solve::score(&puzzle.board, monitor)?))?;
                    waker.wake();
                    Ok(())
                })
            });
        }
    }
}
