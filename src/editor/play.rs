//! Finding the best path by hand. Nothing here touches the document's puzzles.

use super::document::Entry;
use super::history::Version;
use super::job::Task;
use super::stage::Stage;
use super::{Editor, Key};
use crate::puzzle::{Board, Pos, Refusal};
use crate::scene::{Mark, Scene, Trail};
use crate::solve::{self, Cancelled, Monitor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The best score can still be reached, by moving here.
    MoveTo(Pos),
    /// It cannot. It could from this step, counted from 1; 0 means that the start is wrong.
    GoBackTo(usize),
    /// The path is a best one as it stands.
    Finished,
}

pub struct Play {
    entry: Entry,
    trail: Trail,
    moves: Vec<Pos>,
    pub refused: Option<(Pos, Refusal)>,
    pub hint: Task<Hint>,
    pub shows_target: bool,
}

impl Play {
    pub(super) fn new(entry: &Entry) -> Self {
        let board = &entry.puzzle.board;
        let trail = Trail::new(board, Vec::new());
        let mut play = Self {
            entry: entry.clone(),
            trail,
            moves: Vec::new(),
            refused: None,
            hint: Task::NotStarted,
            shows_target: false,
        };
        play.set_path(Vec::from_iter(board.start().pos().filter(|&start| board.check_move(&[], start).is_ok())));
        play
    }

    pub fn board(&self) -> &Board {
        &self.entry.puzzle.board
    }

    pub(super) fn version(&self) -> Version {
        self.entry.board_version
    }

    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    pub fn path(&self) -> &[Pos] {
        self.trail.path()
    }

    pub fn score(&self) -> u64 {
        self.board().score(self.path())
    }

    /// Whether the path has begun and has no move left.
    pub fn is_over(&self) -> bool {
        self.moves.is_empty() && !self.path().is_empty()
    }

    /// How many cells are placed for the player: the start, if it is fixed.
    fn given(&self) -> usize {
        usize::from(self.board().start().pos().is_some())
    }

    pub(super) fn can_step_back(&self) -> bool {
        self.path().len() > self.given()
    }

    fn set_path(&mut self, path: Vec<Pos>) {
        self.moves = if path.is_empty() { Vec::new() } else { self.board().moves(&path).collect() };
        self.trail = Trail::new(self.board(), path);
        (self.refused, self.hint) = (None, Task::NotStarted);
    }

    fn keep(&mut self, cells: usize) {
        self.set_path(self.path()[..cells.max(self.given()).min(self.path().len())].to_vec());
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        let mut scene =
            Scene { path: Some((&self.trail, self.path().len())), dims_other_cells: false, ..Scene::of(self.board()) };
        scene.marks.extend(self.moves.iter().copied().map(Mark::Move));
        scene
            .marks
            .extend(self.refused.map(|(to, _)| Mark::Refused { from: self.path().last().copied().unwrap_or(to), to }));
        scene.marks.extend(match self.hint.done() {
            Some(&Hint::MoveTo(pos)) => Some(Mark::Hint(pos)),
            Some(&Hint::GoBackTo(step @ 1..)) => Some(Mark::Hint(self.path()[step - 1])),
            _ => None,
        });
        scene
    }
}

fn hint(board: &Board, path: &[Pos], monitor: &Monitor) -> Result<Hint, Cancelled> {
    let best = solve::solve(board, monitor)?;
    // The best way on from the first `cells` of the path, if it reaches the best score.
    let way_on = |cells: usize| {
        let rest = solve::solve(&board.remainder(&path[..cells]), monitor)?;
        Ok((board.score(&path[..cells - 1]) + rest.score == best.score).then_some(rest.path))
    };
    if path.is_empty() {
        return Ok(best.path.first().map_or(Hint::Finished, |&pos| Hint::MoveTo(pos)));
    }
    if let Some(rest) = way_on(path.len())? {
        return Ok(rest.get(1).map_or(Hint::Finished, |&pos| Hint::MoveTo(pos)));
    }
    // Once a path has gone wrong it stays wrong, so the first wrong step can be bisected.
    let (mut good, mut bad) = (0, path.len());
    while bad - good > 1 {
        let middle = good.midpoint(bad);
        if way_on(middle)?.is_some() { good = middle } else { bad = middle }
    }
    Ok(Hint::GoBackTo(good))
}

impl Editor {
    fn with_play(&mut self, change: impl FnOnce(&mut Play)) {
        self.keep_stage_current();
        if let Stage::Play(play) = &mut self.stage {
            change(play);
            self.notice = None;
            self.follow_player();
        }
    }

    /// Moves to `pos`, or back to it if the path has been there.
    pub fn play_to(&mut self, pos: Pos) {
        self.with_play(|play| match (play.trail.step_at(pos), play.board().check_move(play.path(), pos)) {
            (Some(step), _) => play.keep(step + 1),
            (None, Ok(())) => play.set_path([play.path(), &[pos]].concat()),
            (None, Err(why)) => play.refused = Some((pos, why)),
        });
    }

    pub(super) fn step_back(&mut self) {
        self.with_play(|play| play.keep(play.path().len().saturating_sub(1)));
    }

    pub(super) fn start_over(&mut self) {
        self.with_play(|play| play.keep(0));
    }

    pub(super) fn ask_for_hint(&mut self) {
        let workers = self.workers.clone();
        self.with_play(|play| {
            let (board, path) = (play.board().clone(), play.path().to_vec());
            (play.refused, play.hint) = (None, workers.start(move |monitor| Ok(hint(&board, &path, monitor)?)));
        });
    }

    /// With single steps an arrow is a move. With jumps, arrows aim and Enter or Space goes.
    pub(super) fn play_key(&mut self, key: Key) {
        let end = self.play().and_then(|play| play.path().last().copied());
        match (key, end) {
            (Key::Arrow(direction), Some(end)) if self.board().reach() == 1 => {
                match self.board().size().step(end, direction, 1) {
                    Some(to) => self.step_to(to),
                    None => self.with_play(|play| play.refused = Some((end, Refusal::OffBoard))),
                }
            }
            (Key::Enter | Key::Character(' '), _) => self.play_to(self.document.focus().cursor),
            (Key::Backspace | Key::Delete, _) => self.step_back(),
            (Key::Escape, _) => self.with_play(|play| play.refused = None),
            (Key::Character(_), _) => self.warn("Play does not change the board; switch to Edit to type"),
            _ => self.travel(key, false),
        }
    }

    /// Like [`Self::play_to`], but goes back only one cell, so that brushing the path does not cut it.
    pub(super) fn step_to(&mut self, pos: Pos) {
        let crossing =
            self.play().filter(|play| play.trail.step_at(pos).is_some_and(|step| step + 2 < play.path().len()));
        match crossing.and_then(|play| play.board().check_move(play.path(), pos).err()) {
            Some(why) => self.with_play(|play| play.refused = Some((pos, why))),
            None => self.play_to(pos),
        }
    }

    /// Puts the cursor on the end of the player's path.
    pub(super) fn follow_player(&mut self) {
        if let Some(play) = self.play() {
            self.move_cursor(play.path().last().copied().unwrap_or(self.document.focus().cursor), false);
        }
    }
}
