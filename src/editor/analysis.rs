//! What is known about the board being edited, and the workers that find it out.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Context;

use super::document::{Document, Entry};
use super::history::Version;
use super::job::{Progress, Task, Workers};
use super::{Editor, Mode, Score};
use crate::puzzle::Board;
use crate::scene::Trail;
use crate::solve::{self, BestPaths, Count, Coverage, HeatMap};

/// How long an edit may stay off the screen while its path is found, and while the rest is.
const WAIT_FOR_PATH: Duration = Duration::from_millis(50);
const WAIT_FOR_REST: Duration = Duration::from_millis(8);
/// The walk along a path takes this long for each step, and at most this long in all.
const WALK_STEP: f32 = 0.3;
const WALK_MOST: f32 = 12.0;

struct Census {
    paths: Arc<BestPaths>,
    coverage: Coverage,
}

/// One board and its results. They are drawn together or not at all.
pub struct Analysis {
    entry: Entry,
    /// The first best path, set by the worker before it goes on to count.
    first: Arc<OnceLock<(u64, Arc<Trail>)>>,
    census: Task<Census>,
    best_so_far: Option<(u64, Arc<Trail>)>,
    /// The path on show and its index; another may be on its way.
    shown: Option<(u64, Arc<Trail>)>,
    wanted: Task<(u64, Arc<Trail>)>,
    wanted_index: u64,
    heat: Option<Arc<HeatMap>>,
    heating: Task<()>,
    /// How many of the path's cells are shown, if not all.
    walked: Option<usize>,
    /// When the walk began, and from how many cells.
    walk: Option<(Instant, usize)>,
}

impl Analysis {
    fn of(entry: &Entry) -> Self {
        Self {
            entry: entry.clone(),
            first: Arc::default(),
            census: Task::NotStarted,
            best_so_far: None,
            shown: None,
            wanted: Task::NotStarted,
            wanted_index: 0,
            heat: None,
            heating: Task::NotStarted,
            walked: None,
            walk: None,
        }
    }

    pub fn board(&self) -> &Board {
        &self.entry.puzzle.board
    }

    pub fn version(&self) -> Version {
        self.entry.board_version
    }

    pub(super) fn is_of(&self, entry: &Entry) -> bool {
        self.entry.id == entry.id
    }

    /// The best score, once it is proven.
    pub fn score(&self) -> Option<u64> {
        self.shown.as_ref().and(self.first.get()).map(|(score, _)| *score)
    }

    /// The best score that a long or cancelled search has found.
    pub fn best_so_far(&self) -> Option<u64> {
        self.best_so_far.as_ref().map(|(score, _)| *score)
    }

    /// The best path on show, or else the best so far.
    pub fn trail(&self) -> Option<&Trail> {
        self.shown.as_ref().or(self.best_so_far.as_ref()).map(|(_, trail)| &**trail)
    }

    pub fn path_index(&self) -> u64 {
        self.shown.as_ref().map_or(0, |(index, _)| *index)
    }

    pub fn count(&self) -> Option<Count> {
        self.census.done().map(|census| census.paths.count())
    }

    pub fn coverage(&self) -> Option<&Coverage> {
        self.census.done().map(|census| &census.coverage)
    }

    pub fn heat(&self) -> Option<&HeatMap> {
        self.heat.as_deref()
    }

    /// What long work is running, in words, and how far it is.
    pub fn progress(&self) -> Option<(&'static str, Progress)> {
        let solving = if self.shown.is_none() { "Solving" } else { "Counting paths" };
        let all = [
            (solving, self.census.progress()),
            ("Finding the path", self.wanted.progress()),
            ("Scoring each cell", self.heating.progress()),
        ];
        all.into_iter().find_map(|(what, progress)| Some((what, progress?)))
    }

    pub fn is_running(&self) -> bool {
        self.census.is_running() || self.wanted.is_running() || self.heating.is_running()
    }

    /// Why there is no result, or only part of one, if no worker is on it.
    pub fn setback(&self) -> Option<&str> {
        match (&self.census, &self.wanted, &self.heating) {
            (Task::Failed(why), ..) | (_, Task::Failed(why), _) | (.., Task::Failed(why)) => Some(why),
            (Task::Cancelled, ..) | (.., Task::Cancelled) => Some("Cancelled. Solve starts again."),
            (Task::NotStarted, ..) => Some("Not solved yet."),
            _ => None,
        }
    }

    /// How many of the path's cells are shown.
    pub fn walked(&self) -> usize {
        let length = self.trail().map_or(0, |trail| trail.path().len());
        self.walked.map_or(length, |walked| walked.min(length))
    }

    pub fn is_walking(&self) -> bool {
        self.walk.is_some()
    }

    fn solve(&mut self, workers: &Workers) {
        let (puzzle, first, waker) = (Arc::clone(&self.entry.puzzle), Arc::clone(&self.first), workers.clone());
        self.census = workers.start(move |monitor| {
            let solution = solve::solve(&puzzle.board, monitor)?;
            first.get_or_init(|| (solution.score, Arc::new(Trail::new(&puzzle.board, solution.path))));
            waker.wake();
            let paths = Arc::new(BestPaths::of(&puzzle.board, monitor)?);
            Ok(Census { coverage: paths.coverage(), paths })
        });
    }

    fn tick(&mut self, wants_heat: bool, workers: &Workers) -> Option<Duration> {
        if !wants_heat && self.heating.done().is_none() {
            (self.heat, self.heating) = (None, Task::NotStarted);
        } else if matches!(self.heating, Task::NotStarted) && !matches!(self.census, Task::NotStarted) {
            let (puzzle, map) = (Arc::clone(&self.entry.puzzle), Arc::new(HeatMap::new(self.board().size())));
            self.heat = Some(Arc::clone(&map));
            self.heating = workers.start(move |monitor| Ok(solve::fill_heat_map(&puzzle.board, &map, monitor)?));
        }
        let waits = [self.census.poll(), self.wanted.poll(), self.heating.poll(), self.tick_walk()];
        if self.wanted.done().is_some() {
            self.shown = self.wanted.take().and_then(Result::ok);
        }
        if self.shown.is_none() {
            self.shown = self.first.get().map(|(_, trail)| (0, Arc::clone(trail)));
            let found = self.census.progress().and(self.census.monitor()).and_then(|monitor| monitor.best_so_far());
            if let Some(found) = found {
                self.best_so_far = Some((found.score, Arc::new(Trail::new(self.board(), found.path))));
            }
        }
        waits.into_iter().flatten().min()
    }

    fn tick_walk(&mut self) -> Option<Duration> {
        let ((began, from), length) = (self.walk?, self.trail()?.path().len());
        let step_time = WALK_STEP.min(WALK_MOST / length as f32);
        let walked = from + (began.elapsed().as_secs_f32() / step_time) as usize;
        self.walked = (walked < length).then_some(walked);
        self.walk = self.walked.and(self.walk);
        Some(Duration::from_secs_f32(step_time / 4.0))
    }
}

/// The analysis of the board as it is now, and for a moment after an edit, the one before.
///
/// Showing an edit with no path, and its path a frame later, would flicker. So the old board stays
/// on the screen with its own results until the new results come, or for a few frames at most.
pub(super) struct Solving {
    current: Analysis,
    previous: Option<(Analysis, Instant)>,
}

impl Solving {
    pub(super) fn new(document: &Document) -> Self {
        Self { current: Analysis::of(document.entry()), previous: None }
    }

    pub(super) fn is_idle(&self) -> bool {
        !self.current.is_running() && self.previous.is_none()
    }
}

impl Editor {
    /// The board to draw, with its results.
    pub fn analysis(&self) -> &Analysis {
        self.solving.previous.as_ref().map_or(&self.solving.current, |(previous, _)| previous)
    }

    /// Shows the path up to its cell at `step`, counted from 1.
    pub fn walk_to(&mut self, step: usize) {
        (self.solving.current.walked, self.solving.current.walk) = (Some(step.max(1)), None);
        self.reveal_walker();
    }

    /// Shows the best path at `index`.
    pub fn show_path(&mut self, index: u64) {
        let analysis = &mut self.solving.current;
        let Some(paths) = analysis.census.done().map(|census| Arc::clone(&census.paths)) else { return };
        let (puzzle, index) = (Arc::clone(&analysis.entry.puzzle), index % paths.count().at_least().max(1));
        (analysis.wanted_index, analysis.walked, analysis.walk) = (index, None, None);
        analysis.wanted = self.workers.start(move |monitor| {
            let path = paths.nth(index, monitor)?.context("there is no such path")?;
            Ok((index, Arc::new(Trail::new(&puzzle.board, path))))
        });
    }

    pub(super) fn show_neighbouring_path(&mut self, forward: bool) {
        let count = self.solving.current.count().map_or(1, Count::at_least).max(1);
        self.show_path(self.solving.current.wanted_index + if forward { 1 } else { count - 1 });
    }

    pub(super) fn toggle_walk(&mut self) {
        let analysis = &mut self.solving.current;
        let from = analysis.walked.filter(|&walked| Some(walked) < analysis.trail().map(|trail| trail.path().len()));
        analysis.walk = analysis.walk.is_none().then(|| (Instant::now(), from.unwrap_or(1)));
    }

    pub(super) fn solve_now(&mut self) {
        self.tick_solving();
        let analysis = &mut self.solving.current;
        if analysis.census.done().is_none() && !analysis.census.is_running() {
            analysis.solve(&self.workers);
        }
        if analysis.heating.done().is_none() && !analysis.heating.is_running() {
            analysis.heating = Task::NotStarted;
        }
    }

    pub(super) fn cancel_solving(&mut self) {
        let analysis = &mut self.solving.current;
        analysis.census.cancel();
        analysis.wanted.cancel();
        analysis.heating.cancel();
        self.list_scores.record(analysis.version(), analysis.score().map_or(Score::Unsolved, Score::Known));
    }

    pub(super) fn tick_solving(&mut self) -> Option<Duration> {
        let (entry, mode) = (self.document.entry(), self.mode());
        let Solving { current, previous } = &mut self.solving;
        if current.version() != entry.board_version {
            let old = std::mem::replace(current, Analysis::of(entry));
            let is_same_frame = old.is_of(entry) && old.board().size() == entry.puzzle.board.size();
            // Its workers stop now, but its look stays as it was.
            old.census.monitor().into_iter().chain(old.heating.monitor()).for_each(solve::Monitor::cancel);
            // A drag's later edits do not extend the wait.
            let held = if old.shown.is_some() { Some((old, Instant::now())) } else { previous.take() };
            *previous = held.filter(|(held, _)| is_same_frame && held.setback().is_none());
        }
        if matches!(current.census, Task::NotStarted) && (self.preferences.solve_as_i_edit || mode == Mode::Play) {
            current.solve(&self.workers);
        }
        let walked = current.walked;
        let wait = current.tick(self.preferences.overlays.heat && mode == Mode::Edit, &self.workers);
        current.score().into_iter().for_each(|score| self.list_scores.record(current.version(), Score::Known(score)));

        let patience = if current.shown.is_some() { WAIT_FOR_REST } else { WAIT_FOR_PATH };
        let held_for = previous
            .as_ref()
            .and_then(|(_, since)| patience.checked_sub(since.elapsed()))
            .filter(|_| current.is_running());
        if held_for.is_none() {
            *previous = None;
        }
        if walked != current.walked {
            self.reveal_walker();
        }
        wait.into_iter().chain(held_for).min()
    }

    fn reveal_walker(&mut self) {
        let analysis = &self.solving.current;
        if let Some(&pos) = analysis.trail().and_then(|trail| trail.path()[..analysis.walked()].last()) {
            self.camera.reveal(pos);
        }
    }
}
