//! Replays a textbook algorithm. No trace is stored: a step is reached by running on from the
//! nearest checkpoint, a few milliseconds of each frame.

use std::time::{Duration, Instant};

use crate::editor::document::{BoardVersion, Entry};
use crate::editor::input::Key;
use crate::editor::jobs::{Activity, Jobs, Task};
use crate::puzzle::Direction;
use crate::scene::{Heat, Scene, Trail};
use crate::solve::textbook::{Algorithm, Machine, Step, Survey};
use crate::{grouped, lesson};

/// The most that a replay runs for in one frame.
const TIME_SLICE: Duration = Duration::from_millis(2);
/// A checkpoint this far behind makes the next steps back quick.
const NEARBY: u64 = 4096;

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Step(u64),
    /// Run until the best score exceeds this.
    Beat(u64),
    /// Run until the memo has answered more calls than this.
    Recall(u64),
}

/// A replay's controls.
#[derive(Clone, Copy, Debug)]
pub enum Replay {
    Choose(Algorithm),
    Seek(u64),
    TogglePlaying,
    SkipToImprovement,
    SkipToMemoHit,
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
    /// It goes on with the `algorithm` of the board before, if that suits this one.
    pub(super) fn new(entry: &Entry, algorithm: Option<Algorithm>, jobs: &Jobs) -> Self {
        let board = &entry.puzzle.board;
        let algorithms = Algorithm::for_kind(board.kind());
        let algorithm =
            algorithm.filter(|algorithm| algorithms.contains(algorithm)).unwrap_or(Algorithm::plain(board.kind()));
        let survey = |&algorithm: &Algorithm| {
            let board = board.clone();
            (
                algorithm,
                jobs.start(Activity::CountingSteps, move |monitor| {
                    Ok(Survey::run(algorithm, &board, lesson::STEP_CAP, monitor)?)
                }),
            )
        };
        Self {
            version: entry.board_version,
            machine: Machine::new(algorithm, board),
            trail: Trail::new(board, Vec::new()),
            goal: Goal::Step(0),
            nearby: None,
            clock: None,
            speed: 1.0,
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
            Replay::SkipToImprovement => self.skip_to(Goal::Beat(self.machine.best())),
            Replay::SkipToMemoHit => self.skip_to(Goal::Recall(self.machine.memo_hits())),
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

    /// Whether the memo will answer another call, as far as is known.
    pub fn can_recall(&self) -> bool {
        let all_hits = self.survey().map(|survey| survey.end.memo_hits());
        self.machine.algorithm() == Algorithm::Memoised && all_hits != Some(self.machine.memo_hits())
    }

    /// How many steps the replay has, if they have been counted to its end.
    pub fn length(&self) -> Option<u64> {
        self.survey().filter(|survey| survey.is_complete()).map(|survey| survey.end.steps())
    }

    /// "Step 38 of 53".
    pub fn place(&self, step: u64) -> String {
        let of_length = self.length().map_or_else(String::new, |length| format!(" of {}", grouped(length)));
        format!("Step {}{of_length}", grouped(step))
    }

    pub(in crate::editor) fn step(&mut self, is_forward: bool) {
        self.seek(self.position().saturating_add_signed(if is_forward { 1 } else { -1 }));
    }

    fn skip_to(&mut self, goal: Goal) {
        self.goal = goal;
        self.clock = None;
    }

    pub fn is_playing(&self) -> bool {
        self.clock.is_some() || !matches!(self.goal, Goal::Step(_))
    }

    fn toggle_playing(&mut self) {
        let was_playing = self.is_playing();
        self.seek(if self.machine.last() == Step::Done { 0 } else { self.machine.steps() });
        self.clock = (!was_playing).then(Instant::now);
    }

    pub(in crate::editor) fn press_key(&mut self, key: Key) {
        match key {
            Key::Arrow(Direction::Right) | Key::Page(Direction::Down) => self.step(true),
            Key::Arrow(Direction::Left) | Key::Page(Direction::Up) => self.step(false),
            Key::Edge(Direction::Left) => self.seek(0),
            Key::Edge(Direction::Right) => {
                self.seek(self.survey().map_or(self.position(), |survey| survey.end.steps()))
            }
            Key::Character(' ') => self.toggle_playing(),
            Key::Enter if self.can_improve() => self.control(Replay::SkipToImprovement),
            Key::Character('m' | 'M') if self.can_recall() => self.control(Replay::SkipToMemoHit),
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
                Goal::Recall(hits) if self.machine.memo_hits() > hits => return self.seek(steps),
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

    pub(in crate::editor) fn scene<'a>(&'a self, best: Option<&'a Trail>) -> Scene<'a> {
        let mut scene = lesson::scene(&self.machine, &self.trail, best);
        if let Some(survey) = self.survey().filter(|_| self.shows_visits) {
            let range = self.visit_range().unwrap_or_default();
            scene.heat = Some(Heat { value_at: Box::new(|pos| survey.visits.get(pos)), range });
            scene.badges = None;
        }
        scene
    }
}
