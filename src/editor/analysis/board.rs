//! One board and its results. They are drawn together or not at all.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::Wanted;
use super::walk::Walk;
use crate::editor::document::{BoardVersion, Entry, PuzzleId};
use crate::editor::jobs::{Activity, Job, Jobs, Task};
use crate::puzzle::{Board, Pos};
use crate::scene::{Findings, Trail};
use crate::solve::{self, BestPaths, Count, Coverage, HeatMap, Rating, Solved};

struct Counted {
    paths: Arc<BestPaths>,
    coverage: Coverage,
}

/// One of the best paths.
struct BestPath {
    index: u64,
    trail: Arc<Trail>,
}

pub struct Analysis {
    entry: Entry,
    /// The first best path, which `solving` hands over before it goes on to count.
    first: Arc<OnceLock<Arc<Trail>>>,
    solving: Task<Counted>,
    /// The best that a long or cancelled search has found.
    best_so_far: Option<Trail>,
    /// How many paths on from the first the user has browsed. `shown` follows as soon as it can.
    path_index: i64,
    shown: Option<BestPath>,
    finding: Task<BestPath>,
    /// The path that was on show before, and how many cells it shares with the present one.
    previous: Option<(Arc<Trail>, usize)>,
    rating: Task<Option<Rating>>,
    /// It is drawn while `heating` fills it in.
    heat: Option<Arc<HeatMap>>,
    heating: Task<()>,
    greedy: Task<Trail>,
    walk: Walk,
}

impl Analysis {
    pub(super) fn of(entry: &Entry) -> Self {
        Self {
            entry: entry.clone(),
            first: Arc::default(),
            solving: Task::NotStarted,
            best_so_far: None,
            path_index: 0,
            shown: None,
            finding: Task::NotStarted,
            previous: None,
            rating: Task::NotStarted,
            heat: None,
            heating: Task::NotStarted,
            greedy: Task::NotStarted,
            walk: Walk::Whole,
        }
    }

    pub fn board(&self) -> &Board {
        &self.entry.puzzle.board
    }

    pub fn version(&self) -> BoardVersion {
        self.entry.board_version
    }

    pub(super) fn puzzle_id(&self) -> PuzzleId {
        self.entry.id
    }

    /// The best path on show, once it is proven.
    pub fn best_path(&self) -> Option<&Trail> {
        self.shown.as_ref().map(|path| &*path.trail)
    }

    /// The best score, once it is proven.
    pub fn score(&self) -> Option<u64> {
        self.best_path().map(Trail::score)
    }

    /// The best path on show, or else the best so far.
    pub fn trail(&self) -> Option<&Trail> {
        self.best_path().or(self.best_so_far.as_ref())
    }

    /// How many best paths come before the one on show.
    pub fn shown_index(&self) -> u64 {
        self.shown.as_ref().map_or(0, |path| path.index)
    }

    /// The path that the user has asked for; see [`Count::wrap`].
    pub(in crate::editor) fn path_index(&self) -> i64 {
        self.path_index
    }

    pub fn count(&self) -> Option<Count> {
        self.solving.done().map(|counted| counted.paths.count())
    }

    /// How many cells the path on show shares with the one before it, once the user has browsed.
    pub fn shared_with_previous(&self) -> Option<usize> {
        self.previous.as_ref().map(|&(_, shared)| shared)
    }

    /// The board's difficulty; the inner `None` if it has no rating.
    pub fn rating(&self) -> &Task<Option<Rating>> {
        &self.rating
    }

    pub fn heat(&self) -> Option<&HeatMap> {
        self.heat.as_deref()
    }

    pub(in crate::editor) fn findings(&self, cursor: Pos) -> Findings<'_> {
        Findings {
            path: self.trail().map(|trail| (trail, self.steps_shown())),
            ghost: self.previous.as_ref().map(|(trail, shared)| (&**trail, *shared)),
            coverage: self.solving.done().map(|counted| &counted.coverage),
            greedy: self.greedy.done(),
            heat: self.heat(),
            cursor: Some(cursor),
        }
    }

    /// Its jobs that have run for long enough to show.
    pub fn long_jobs(&self) -> Vec<Job> {
        [
            self.solving.long_job(),
            self.finding.long_job(),
            self.heating.long_job(),
            self.rating.long_job(),
            self.greedy.long_job(),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    pub fn is_running(&self) -> bool {
        self.solving.is_running()
            || self.finding.is_running()
            || self.heating.is_running()
            || self.rating.is_running()
            || self.greedy.is_running()
    }

    pub(super) fn was_cancelled(&self) -> bool {
        matches!(self.solving, Task::Cancelled)
    }

    /// Why there is no result, or only part of one, if no worker is on it.
    pub fn why_unsolved(&self) -> Option<&str> {
        match (&self.solving, &self.finding, &self.heating) {
            (Task::Failed(why), _, _) | (_, Task::Failed(why), _) | (_, _, Task::Failed(why)) => Some(why),
            (Task::Cancelled, _, _) | (_, Task::Cancelled, _) | (_, _, Task::Cancelled) => {
                Some("Cancelled. Solve starts again.")
            }
            (Task::NotStarted, _, _) if self.shown.is_none() => Some("Not solved yet."),
            _ => None,
        }
    }

    /// How many of the path's cells are shown.
    pub fn steps_shown(&self) -> usize {
        self.walk.steps_shown(self.length())
    }

    pub fn is_walking(&self) -> bool {
        matches!(self.walk, Walk::Walking { .. })
    }

    /// The last cell shown, if the rest of the path is held back.
    pub(in crate::editor) fn walker(&self) -> Option<Pos> {
        let trail = self.trail().filter(|_| self.walk != Walk::Whole)?;
        trail.path()[..self.steps_shown()].last().copied()
    }

    pub(in crate::editor) fn walk_to(&mut self, step: usize) {
        self.walk = Walk::Paused(step.max(1));
    }

    /// Shows one cell more or less. After the last comes the first.
    pub(in crate::editor) fn step_walk(&mut self, is_forward: bool) {
        let shown = self.steps_shown();
        self.walk_to(if is_forward { shown % self.length().max(1) + 1 } else { shown.saturating_sub(1) });
    }

    pub(in crate::editor) fn toggle_walk(&mut self) {
        self.walk.toggle(self.length());
    }

    /// Asks for the best path that is `steps` on from the one last asked for.
    pub(in crate::editor) fn browse(&mut self, steps: i64) {
        self.path_index += steps;
        self.finding = Task::NotStarted;
        self.walk = Walk::Whole;
    }

    fn length(&self) -> usize {
        self.trail().map_or(0, |trail| trail.path().len())
    }

    /// Stops its workers, and leaves it looking as it does.
    pub(super) fn stop(&mut self) {
        self.solving.abandon();
        self.finding.abandon();
        self.heating.abandon();
        self.rating.abandon();
        self.greedy.abandon();
    }

    /// Starts the solve unless it is running or done, and lets the rest be tried again.
    pub(super) fn solve(&mut self, jobs: &Jobs) {
        self.solving.forget_failure();
        self.finding.forget_failure();
        self.heating.forget_failure();
        self.rating.forget_failure();
        self.greedy.forget_failure();
        if self.solving.is_started() {
            return;
        }
        let puzzle = Arc::clone(&self.entry.puzzle);
        let first = Arc::clone(&self.first);
        let waker = jobs.clone();
        self.solving = jobs.start(Activity::Solving, move |monitor| {
            let solved = Solved::of(&puzzle.board, monitor)?;
            first.get_or_init(|| Arc::new(Trail::new(&puzzle.board, solved.first().path.clone())));
            waker.wake();
            let paths = Arc::new(solved.count(monitor)?);
            Ok(Counted { coverage: paths.coverage(), paths })
        });
    }

    pub(super) fn tick(&mut self, wanted: Wanted, jobs: &Jobs) -> Option<Duration> {
        if wanted.path && !self.solving.is_started() {
            self.solve(jobs);
        }
        self.solving.poll();
        self.tick_path(jobs);
        self.tick_heat(wanted.heat, jobs);
        self.tick_rating(jobs);
        self.tick_greedy(wanted.greedy, jobs);
        self.walk.tick(self.length())
    }

    fn tick_path(&mut self, jobs: &Jobs) {
        if self.shown.is_none() {
            self.shown = self.first.get().map(|trail| BestPath { index: 0, trail: Arc::clone(trail) });
            let monitor = self.solving.long_job().and(self.solving.monitor());
            if let Some(found) = monitor.and_then(solve::Monitor::best_so_far) {
                self.best_so_far = Some(Trail::new(self.board(), found.path));
            }
        }
        self.finding.poll();
        if self.finding.done().is_some() {
            let before = std::mem::replace(&mut self.shown, self.finding.take().and_then(Result::ok));
            self.previous = before.zip(self.shown.as_ref()).map(|(before, now)| {
                let shared = before.trail.shared_with(&now.trail);
                (before.trail, shared)
            });
        }

        let Some(Counted { paths, .. }) = self.solving.done() else { return };
        let index = paths.count().wrap(self.path_index);
        if index != self.shown_index() && !self.finding.is_started() {
            let paths = Arc::clone(paths);
            let puzzle = Arc::clone(&self.entry.puzzle);
            self.finding = jobs.start(Activity::FindingPath, move |monitor| {
                let path = paths.nth(index, monitor)?.unwrap_or_default();
                Ok(BestPath { index, trail: Arc::new(Trail::new(&puzzle.board, path)) })
            });
        }
    }

    fn tick_rating(&mut self, jobs: &Jobs) {
        if !self.rating.is_started() && self.solving.is_started() {
            let puzzle = Arc::clone(&self.entry.puzzle);
            self.rating = jobs.start(Activity::Rating, move |monitor| Ok(solve::rate(&puzzle.board, monitor)?));
        }
        self.rating.poll();
    }

    fn tick_greedy(&mut self, is_wanted: bool, jobs: &Jobs) {
        if !is_wanted {
            self.greedy.abandon();
        } else if !self.greedy.is_started() {
            let puzzle = Arc::clone(&self.entry.puzzle);
            self.greedy = jobs.start(Activity::WalkingGreedily, move |monitor| {
                Ok(Trail::new(&puzzle.board, solve::greedy(&puzzle.board, monitor)?))
            });
        }
        self.greedy.poll();
    }

    fn tick_heat(&mut self, is_wanted: bool, jobs: &Jobs) {
        self.heating.poll();
        if !is_wanted && self.heating.done().is_none() {
            self.heat = None;
            self.heating = Task::NotStarted;
        } else if !self.heating.is_started() && self.solving.is_started() {
            let puzzle = Arc::clone(&self.entry.puzzle);
            let map = Arc::clone(self.heat.insert(Arc::new(HeatMap::new(puzzle.board.size()))));
            self.heating = jobs
                .start(Activity::ScoringCells, move |monitor| Ok(solve::fill_heat_map(&puzzle.board, &map, monitor)?));
        }
    }
}
