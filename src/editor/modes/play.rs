//! Finding the best path by hand. It moves the document's cursor, and changes nothing else of it.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::hint::{Hint, hint};
use crate::editor::document::{BoardVersion, Document, Entry, PuzzleId};
use crate::editor::input::{Button, Command, Key, Pointer};
use crate::editor::jobs::{Activity, Jobs, Task};
use crate::puzzle::{Board, Pos, Refusal};
use crate::scene::{Mark, Scene, Trail};

#[derive(Clone, Copy)]
struct Drag {
    first: Pos,
    last: Pos,
}

/// What it took to find a best path.
#[derive(Clone, Copy)]
pub struct Win {
    pub time: Duration,
    pub hints: usize,
}

pub struct Play {
    entry: Entry,
    trail: Trail,
    /// The legal moves from the path's end.
    moves: Vec<Pos>,
    /// The last move that was tried, if it was not legal.
    refused: Option<(Mark, Refusal)>,
    hint: Task<Hint>,
    shows_target: bool,
    drag: Option<Drag>,
    /// The time that was spent before `resumed`.
    time: Duration,
    resumed: Instant,
    hints: usize,
    /// The best score, and what it took to reach it first.
    won: Option<(u64, Win)>,
}

impl Play {
    pub(super) fn new(entry: &Entry) -> Self {
        let board = &entry.puzzle.board;
        let start = board.start().pos().filter(|&start| board.check_move(&[], start).is_ok());
        let mut play = Self {
            entry: entry.clone(),
            trail: Trail::new(board, Vec::new()),
            moves: Vec::new(),
            refused: None,
            hint: Task::NotStarted,
            shows_target: false,
            drag: None,
            time: Duration::ZERO,
            resumed: Instant::now(),
            hints: 0,
            won: None,
        };
        play.set_path(Vec::from_iter(start));
        play
    }

    /// Stops the clock, and any hint that is on its way.
    pub(super) fn pause(&mut self) {
        self.time += self.resumed.elapsed();
        self.hint.abandon();
        self.drag = None;
    }

    pub(super) fn resume(&mut self, document: &mut Document) {
        self.resumed = Instant::now();
        self.lead_cursor(document);
    }

    pub(super) fn puzzle_id(&self) -> PuzzleId {
        self.entry.id
    }

    /// What it took, if the path is a best one.
    pub fn win(&self) -> Option<Win> {
        self.won.filter(|&(best, _)| best == self.score() && !self.path().is_empty()).map(|(_, win)| win)
    }

    pub fn board(&self) -> &Board {
        &self.entry.puzzle.board
    }

    pub(super) fn version(&self) -> BoardVersion {
        self.entry.board_version
    }

    pub fn path(&self) -> &[Pos] {
        self.trail.path()
    }

    pub fn score(&self) -> u64 {
        self.trail.score()
    }

    /// Whether the path has begun and has no move left.
    pub fn is_over(&self) -> bool {
        self.moves.is_empty() && !self.path().is_empty()
    }

    /// Why the last move tried was not legal, if it was not.
    pub fn refusal(&self) -> Option<Refusal> {
        self.refused.map(|(_, why)| why)
    }

    pub fn hint(&self) -> &Task<Hint> {
        &self.hint
    }

    pub fn shows_target(&self) -> bool {
        self.shows_target
    }

    pub(in crate::editor) fn can_step_back(&self) -> bool {
        self.path().len() > self.given()
    }

    pub(in crate::editor) fn run(&mut self, command: Command, document: &mut Document, jobs: &Jobs) {
        match command {
            Command::StepBack => self.step_back(),
            Command::StartOver if self.won.is_some() => {
                *self = Self { shows_target: self.shows_target, ..Self::new(&self.entry) };
            }
            Command::StartOver => self.keep(0),
            Command::ShowTarget => self.shows_target = !self.shows_target,
            Command::Hint => {
                let board = self.board().clone();
                let path = self.path().to_vec();
                self.refused = None;
                self.hints += usize::from(!self.hint.is_started());
                self.hint = jobs.start(Activity::FindingHint, move |monitor| Ok(hint(&board, &path, monitor)?));
            }
            _ => {}
        }
        self.drag = None;
        self.lead_cursor(document);
    }

    /// Forwards, one click gives a hint and the next follows it.
    pub(in crate::editor) fn click_through(&mut self, is_forward: bool, document: &mut Document, jobs: &Jobs) {
        match self.hint.done() {
            _ if !is_forward => self.step_back(),
            Some(&Hint::MoveTo(pos)) => self.go_to(pos),
            Some(&Hint::GoBackTo(step)) => self.keep(step),
            Some(Hint::Finished) | None => self.run(Command::Hint, document, jobs),
        }
        self.lead_cursor(document);
    }

    /// With single steps an arrow is a move. With jumps, arrows aim and Enter or Space goes.
    pub(in crate::editor) fn press_key(&mut self, key: Key, page: usize, document: &mut Document) -> Result<()> {
        let cursor = document.focus().cursor;
        let size = self.board().size();
        self.drag = None;
        match (key, self.path().last()) {
            (Key::Arrow(direction), Some(&end)) if !self.has_jumps() => match size.step(end, direction, 1) {
                Some(to) => self.step_to(to),
                None => self.refused = Some((Mark::OffBoard { from: end, direction }, Refusal::OffBoard)),
            },
            (Key::Enter | Key::Character(' '), _) => self.go_to(cursor),
            (Key::Backspace | Key::Delete, _) => self.step_back(),
            (Key::Escape, _) => self.refused = None,
            (Key::Character(_), _) => bail!("Play does not change the board; switch to Edit to type"),
            _ => {
                document.move_cursor(key.destination(cursor, size, page), false);
                return Ok(());
            }
        }
        self.lead_cursor(document);
        Ok(())
    }

    pub(in crate::editor) fn point(&mut self, pointer: Pointer, document: &mut Document) {
        match (pointer, self.drag) {
            (Pointer::Press { pos, button: Button::Primary, .. }, _) => {
                self.drag = Some(Drag { first: pos, last: pos });
                self.go_to(pos);
            }
            (Pointer::Press { button: Button::Secondary, .. }, _) => self.step_back(),
            (Pointer::DragTo(pos), Some(drag)) => {
                self.drag = Some(Drag { last: pos, ..drag });
                if !self.has_jumps() {
                    for pos in drag.last.line_to(pos).skip(1) {
                        self.step_to(pos);
                    }
                }
            }
            (Pointer::Release, Some(drag)) => {
                self.drag = None;
                // A jump passes over cells, so it lands only where the drag ends.
                if self.has_jumps() && drag.last != drag.first {
                    self.go_to(drag.last);
                }
            }
            _ => return,
        }
        self.lead_cursor(document);
    }

    pub(super) fn tick(&mut self, best: Option<u64>) {
        self.hint.poll();
        if self.won.is_none() && best == Some(self.score()) && !self.path().is_empty() {
            self.won = Some((self.score(), Win { time: self.time + self.resumed.elapsed(), hints: self.hints }));
        }
    }

    pub(in crate::editor) fn scene(&self) -> Scene<'_> {
        let mut scene = Scene {
            path: Some((&self.trail, self.path().len())),
            dims_other_cells: false,
            shows_holes: false,
            ..Scene::of(self.board())
        };
        scene.marks.extend(self.moves.iter().copied().map(Mark::Move));
        scene.marks.extend(self.refused.map(|(mark, _)| mark));
        match self.hint.done() {
            Some(&Hint::MoveTo(pos)) => scene.marks.push(Mark::Hint(pos)),
            Some(&Hint::GoBackTo(step @ 1..)) => scene.marks.push(Mark::Hint(self.path()[step - 1])),
            _ => {}
        }
        scene
    }

    fn has_jumps(&self) -> bool {
        self.board().reach() > 1
    }

    /// How many cells are placed for the player: the start, if it is fixed.
    fn given(&self) -> usize {
        usize::from(self.board().start().pos().is_some())
    }

    /// Moves to `pos`, or back to it if the path has been there.
    fn go_to(&mut self, pos: Pos) {
        match (self.trail.step_at(pos), self.board().check_move(self.path(), pos)) {
            (Some(step), _) => self.keep(step + 1),
            (None, Ok(())) => self.set_path([self.path(), &[pos]].concat()),
            (None, Err(why)) => self.refuse(pos, why),
        }
    }

    /// Like [`Self::go_to`], but goes back only one cell, so that brushing the path does not cut it.
    fn step_to(&mut self, pos: Pos) {
        let crosses_path = self.trail.step_at(pos).is_some_and(|step| step + 2 < self.path().len());
        match self.board().check_move(self.path(), pos) {
            Err(why) if crosses_path => self.refuse(pos, why),
            _ => self.go_to(pos),
        }
    }

    fn refuse(&mut self, to: Pos, why: Refusal) {
        self.refused = Some((Mark::Refused { from: self.path().last().copied().unwrap_or(to), to }, why));
    }

    fn step_back(&mut self) {
        self.keep(self.path().len().saturating_sub(1));
    }

    fn keep(&mut self, cells: usize) {
        self.set_path(self.path()[..cells.max(self.given()).min(self.path().len())].to_vec());
    }

    fn set_path(&mut self, path: Vec<Pos>) {
        self.moves = if path.is_empty() { Vec::new() } else { self.board().moves(&path).collect() };
        self.trail = Trail::new(self.board(), path);
        self.refused = None;
        self.hint = Task::NotStarted;
    }

    /// Puts the cursor on the end of the path.
    fn lead_cursor(&self, document: &mut Document) {
        document.move_cursor(self.path().last().copied().unwrap_or(document.focus().cursor), false);
    }
}
