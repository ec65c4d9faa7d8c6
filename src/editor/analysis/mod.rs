//! What is known about each board, for the panel, the overlays and the list alike.

mod board;
mod scores;
mod summary;
mod walk;

pub use board::Analysis;
pub use scores::Score;
pub use summary::Summary;

use std::ops::Range;
use std::time::{Duration, Instant};

use super::document::{Document, Entry};
use super::jobs::{Activity, Jobs, Task};
use crate::solve::{self, Rating};
use scores::Scores;

/// How long an edit may stay off the screen while its path is found, and while the rest is.
const WAIT_FOR_PATH: Duration = Duration::from_millis(50);
const WAIT_FOR_REST: Duration = Duration::from_millis(8);

/// What to find out without being asked.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub(super) path: bool,
    pub(super) heat: bool,
    pub(super) greedy: bool,
}

/// The analysis from before an edit.
///
/// Showing an edit with no path, and its path a frame later, would flicker. So the old board stays
/// on the screen with its own results until the new results come, or for a few frames at most.
struct Held {
    analysis: Analysis,
    since: Instant,
}

pub struct Analyses {
    /// Of the focused board as it is now.
    current: Analysis,
    held: Option<Held>,
    /// The rows of the list whose results are wanted.
    in_view: Range<usize>,
    scores: Scores<Summary>,
    ratings: Scores<Option<Rating>>,
}

impl Analyses {
    pub(super) fn new(entry: &Entry) -> Self {
        Self {
            current: Analysis::of(entry),
            held: None,
            in_view: 0..0,
            scores: Scores::new(Summary::of, Activity::ScoringList),
            ratings: Scores::new(solve::rate, Activity::RatingList),
        }
    }

    /// The analysis to draw.
    pub fn shown(&self) -> &Analysis {
        self.held.as_ref().map_or(&self.current, |held| &held.analysis)
    }

    pub(super) fn current(&self) -> &Analysis {
        &self.current
    }

    pub(super) fn current_mut(&mut self) -> &mut Analysis {
        &mut self.current
    }

    /// Whether the board on show is the document's.
    pub(super) fn is_up_to_date(&self) -> bool {
        self.held.is_none()
    }

    /// The best score and path of `entry`'s board as it is on show.
    pub fn summary(&self, entry: &Entry) -> Score<Summary> {
        let shown = self.shown();
        if shown.puzzle_id() != entry.id {
            return self.scores.get(entry.board_version).unwrap_or(Score::Pending);
        }
        match self.scores.get(shown.version()) {
            Some(known @ Score::Known(_)) => known,
            _ if shown.is_running() => Score::Pending,
            _ => Score::Unsolved,
        }
    }

    /// The rating of `entry`'s board as it is on show, if it has one and that is known.
    pub fn rating(&self, entry: &Entry) -> Option<Rating> {
        let shown = self.shown();
        let version = if shown.puzzle_id() == entry.id { shown.version() } else { entry.board_version };
        if let Some(Score::Known(rating)) = self.ratings.get(version) { rating } else { None }
    }

    pub fn in_view(&self) -> Range<usize> {
        self.in_view.clone()
    }

    pub(super) fn set_in_view(&mut self, range: Range<usize>) {
        self.in_view = range;
    }

    /// Turns to the board of `entry`, if it is another.
    pub(super) fn follow(&mut self, entry: &Entry) {
        if self.current.version() == entry.board_version {
            return;
        }
        let mut old = std::mem::replace(&mut self.current, Analysis::of(entry));
        // Only a solved board is held on show. During a drag the last such board stays, and its time runs on.
        if old.best_path().is_some() && old.why_unsolved().is_none() {
            old.stop();
            self.held = Some(Held { analysis: old, since: Instant::now() });
        }
        self.held.take_if(|Held { analysis, .. }| {
            analysis.puzzle_id() != entry.id || analysis.board().size() != entry.puzzle.board.size()
        });
    }

    /// Starts whatever has been cancelled, or has not been asked for.
    pub(super) fn solve_now(&mut self, jobs: &Jobs) {
        self.current.solve(jobs);
        self.scores.forget_unsolved();
        self.ratings.forget_unsolved();
    }

    pub(super) fn tick(&mut self, document: &Document, wanted: Wanted, jobs: &Jobs) -> Option<Duration> {
        let walk_timer = self.current.tick(wanted, jobs);
        if let Some(trail) = self.current.best_path().filter(|_| !self.scores.knows(self.current.version())) {
            self.scores.record(
                self.current.version(),
                Score::Known(Summary::new(self.current.board().size(), trail.score(), trail.path())),
            );
        } else if self.current.was_cancelled() {
            // The list must not take up what the user has stopped.
            self.scores.record(self.current.version(), Score::Unsolved);
        }
        match self.current.rating() {
            &Task::Done(rating) => self.ratings.record(self.current.version(), Score::Known(rating)),
            Task::Cancelled => self.ratings.record(self.current.version(), Score::Unsolved),
            _ => {}
        }
        self.scores.tick(document, &self.in_view, jobs);
        self.ratings.tick(document, &self.in_view, jobs);

        let patience = if self.current.best_path().is_some() { WAIT_FOR_REST } else { WAIT_FOR_PATH };
        let time_left = self.held.as_ref().and_then(|held| patience.checked_sub(held.since.elapsed()));
        let hold_timer = time_left.filter(|_| self.current.is_running());
        if hold_timer.is_none() {
            self.held = None;
        }
        walk_timer.into_iter().chain(hold_timer).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::files::examples_document;
    use crate::puzzle::Cell;

    #[test]
    fn after_an_edit_the_old_board_and_its_path_stay_on_show_until_the_new_path_comes() {
        let jobs = Jobs::new(|| {});
        let mut document = examples_document(0);
        let mut analyses = Analyses::new(document.entry());
        let settle = |analyses: &mut Analyses, document: &Document| {
            analyses.tick(document, Wanted { path: true, heat: false, greedy: false }, &jobs);
            while !jobs.running().is_empty() {
                analyses.tick(document, Wanted { path: true, heat: false, greedy: false }, &jobs);
            }
        };
        settle(&mut analyses, &document);
        let old_board = document.board().clone();

        document.update_selection(None, |_| Cell::EMPTY).unwrap();
        analyses.follow(document.entry());
        assert!(analyses.shown().board() == &old_board && analyses.shown().score() > Some(0));

        settle(&mut analyses, &document);
        assert!(analyses.shown().board() == document.board() && analyses.shown().score() == Some(0));
    }
}
