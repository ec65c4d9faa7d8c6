//! Replays a textbook algorithm. No trace is stored: a step is reached by running on from the
//! nearest checkpoint, a few milliseconds of each frame.

use std::time::{Duration, Instant};

use crate::editor::document::{BoardVersion, Entry};
use crate::editor::input::Key;
use crate::editor::jobs::{Activity, Jobs, Task};
use crate::puzzle::{Board, Direction};
use crate::scene::{Heat, Mark, Scene, Trail};
use crate::solve::textbook::{Algorithm, Machine, Step, Survey};

/// The most that a replay runs for in one frame.
const TIME_SLICE: Duration = Duration::from_millis(2);
/// A checkpoint this far behind makes the next steps back quick.
const NEARBY: u64 = 4096;

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Step(u64),
    /// Run until the best score exceeds this.
    Beat(u64),
}

/// A replay's controls.
#[derive(Clone, Copy, Debug)]
pub enum Replay {
    Choose(Algorithm),
    Seek(u64),
    TogglePlaying,
    SkipToImprovement,
    /// Steps a second.
    SetSpeed(f64),
    ShowVisits(bool),
}

pub struct Explain {
    version: BoardVersion,
    machine: Machine,
    trail: Trail,
    goal: Goal,
    nearby: Option<Machine>,
    /// While playing: when the last whole step was due.
    clock: Option<Instant>,
    /// Steps a second.
    pub speed: f64,
    /// Whether the board shows how often each cell is visited, in place of the algorithm's table.
    pub shows_visits: bool,
    pub surveys: Vec<(Algorithm, Task<Survey>)>,
}

impl Explain {
    /// The comparison stops counting here. The replay can go on past it.
    pub const STEP_CAP: u64 = 100_000_000;

    /// Why `board` cannot be replayed, if it cannot.
    pub(in crate::editor) fn why_not(board: &Board) -> Option<&'static str> {
        // Checkpoints hold a table as large as the board, so the board's size bounds their memory.
        (board.size().cells() > 40_000).then_some("Explain replays boards of up to 40,000 cells, such as 200 × 200")
    }

    pub(super) fn new(entry: &Entry, jobs: &Jobs) -> Self {
        let board = &entry.puzzle.board;
        let algorithms = Algorithm::for_kind(board.kind());
        let survey = |&algorithm: &Algorithm| {
            let board = board.clone();
            (
                algorithm,
                jobs.start(Activity::CountingSteps, move |monitor| {
                    Ok(Survey::run(algorithm, &board, Self::STEP_CAP, monitor)?)
                }),
            )
        };
        Self {
            version: entry.board_version,
            machine: Machine::new(algorithms[0], board),
            trail: Trail::new(board, Vec::new()),
            goal: Goal::Step(0),
            nearby: None,
            clock: None,
            speed: 3.0,
            shows_visits: false,
            surveys: algorithms.iter().map(survey).collect(),
        }
    }

    pub(super) fn version(&self) -> BoardVersion {
        self.version
    }

    pub(in crate::editor) fn control(&mut self, control: Replay) {
        match control {
            Replay::Choose(algorithm) => self.choose(algorithm),
            Replay::Seek(step) => self.seek(step),
            Replay::TogglePlaying => self.toggle_playing(),
            Replay::SkipToImprovement => self.skip_to_improvement(),
            Replay::SetSpeed(speed) => self.speed = speed,
            Replay::ShowVisits(shows_visits) => self.shows_visits = shows_visits,
        }
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The present algorithm's survey, once it is done.
    pub fn survey(&self) -> Option<&Survey> {
        self.surveys.iter().find(|(algorithm, _)| *algorithm == self.machine.algorithm())?.1.done()
    }

    /// The fewest and most visits to a cell by any of the algorithms. They share one scale, so that
    /// switching between them shows what the memo saves.
    pub fn visit_range(&self) -> Option<(u64, u64)> {
        let ranges = self.surveys.iter().filter_map(|(_, task)| task.done()?.visits.range());
        ranges.reduce(|(low, high), (lowest, highest)| (low.min(lowest), high.max(highest)))
    }

    fn choose(&mut self, algorithm: Algorithm) {
        self.machine = Machine::new(algorithm, self.machine.board());
        self.nearby = None;
        self.trail = Trail::new(self.machine.board(), Vec::new());
        self.seek(0);
    }

    /// The step that it is at, or on its way to.
    pub fn position(&self) -> u64 {
        if let Goal::Step(step) = self.goal { step } else { self.machine.steps() }
    }

    fn seek(&mut self, step: u64) {
        self.goal = Goal::Step(step);
        self.clock = None;
    }

    /// Whether the best score will rise again, as far as is known.
    pub fn can_improve(&self) -> bool {
        let final_best = self.survey().filter(|survey| survey.is_complete()).map(|survey| survey.end.best());
        self.machine.last() != Step::Done && final_best != Some(self.machine.best())
    }

    fn skip_to_improvement(&mut self) {
        self.goal = Goal::Beat(self.machine.best());
        self.clock = None;
    }

    pub fn is_playing(&self) -> bool {
        self.clock.is_some() || matches!(self.goal, Goal::Beat(_))
    }

    fn toggle_playing(&mut self) {
        let was_playing = self.is_playing();
        self.seek(if self.machine.last() == Step::Done { 0 } else { self.machine.steps() });
        self.clock = (!was_playing).then(Instant::now);
    }

    pub(in crate::editor) fn press_key(&mut self, key: Key) {
        match key {
            Key::Arrow(Direction::Right) => self.seek(self.position() + 1),
            Key::Arrow(Direction::Left) => self.seek(self.position().saturating_sub(1)),
            Key::Edge(Direction::Left) => self.seek(0),
            Key::Edge(Direction::Right) => {
                self.seek(self.survey().map_or(self.position(), |survey| survey.end.steps()))
            }
            Key::Character(' ') => self.toggle_playing(),
            Key::Enter if self.can_improve() => self.skip_to_improvement(),
            _ => {}
        }
    }

    pub(super) fn has_caught_up(&self) -> bool {
        self.goal == Goal::Step(self.machine.steps())
    }

    pub(super) fn tick(&mut self) -> Option<Duration> {
        for (_, survey) in &mut self.surveys {
            survey.poll();
        }
        if let Some(clock) = self.clock {
            let due = (clock.elapsed().as_secs_f64() * self.speed) as u64;
            if due > 0 {
                self.goal = Goal::Step(self.machine.steps() + due);
                self.clock = Some(Instant::now());
            }
        }
        if !self.has_caught_up() {
            self.run_towards_goal();
            self.trail = Trail::new(self.machine.board(), self.machine.path().to_vec());
        }
        let next_step =
            self.clock.map(|clock| Duration::from_secs_f64(1.0 / self.speed).saturating_sub(clock.elapsed()));
        let catching_up = (!self.has_caught_up()).then_some(Duration::ZERO);
        catching_up.or(next_step)
    }

    fn run_towards_goal(&mut self) {
        if let Goal::Step(step) = self.goal {
            let surveyed = self.survey().into_iter().flat_map(|survey| survey.checkpoints.iter().chain([&survey.end]));
            let known = surveyed.chain(&self.nearby).chain([&self.machine]).filter(|machine| machine.steps() <= step);
            match known.max_by_key(|machine| machine.steps()) {
                Some(nearest) if nearest.steps() == self.machine.steps() => {}
                Some(nearest) => self.machine = nearest.clone(),
                None => self.machine = Machine::new(self.machine.algorithm(), self.machine.board()),
            }
        }
        let began = Instant::now();
        loop {
            let steps = self.machine.steps();
            let is_done = self.machine.last() == Step::Done;
            match self.goal {
                Goal::Step(step) if steps == step && !is_done => return,
                Goal::Beat(best) if self.machine.best() > best => return self.seek(steps),
                _ if is_done => return self.seek(steps),
                Goal::Step(step) if steps + NEARBY == step => self.nearby = Some(self.machine.clone()),
                _ => {}
            }
            self.machine.step();
            if steps.is_multiple_of(1024) && began.elapsed() > TIME_SLICE {
                return;
            }
        }
    }

    /// Once the algorithm is done, its empty stack gives way to the `best` path.
    pub(in crate::editor) fn scene<'a>(&'a self, best: Option<&'a Trail>) -> Scene<'a> {
        let machine = &self.machine;
        let board = machine.board();
        let trail = best.filter(|_| machine.last() == Step::Done).unwrap_or(&self.trail);
        let mut scene = Scene { path: Some((trail, trail.path().len())), dims_other_cells: false, ..Scene::of(board) };
        scene.heat = match self.survey() {
            Some(survey) if self.shows_visits => {
                let range = self.visit_range().unwrap_or_default();
                Some(Heat { value_at: Box::new(|pos| survey.visits.get(pos)), range })
            }
            _ if machine.algorithm() == Algorithm::Backtracking => None,
            survey => {
                let highest = survey.map_or(0, |survey| survey.end.best()).max(machine.best());
                Some(Heat { value_at: Box::new(|pos| machine.table(pos)), range: (0, highest) })
            }
        };
        let from = machine.path().last().copied();
        scene.marks.extend(match machine.last() {
            Step::Refuse { to, .. } => from.map(|from| Mark::Refused { from, to: to.unwrap_or(from) }),
            Step::Recall(pos) => Some(Mark::Hint(pos)),
            Step::Enter(pos) | Step::Leave(pos) => Some(Mark::Cursor(pos)),
            Step::Ready | Step::Done => None,
        });
        scene
    }
}
