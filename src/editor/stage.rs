//! The three modes, and the scene that each puts on the canvas.

use std::time::Duration;

use super::{Editor, Explain, Mode, Play};
use crate::puzzle::Kind;
use crate::scene::{Heat, Mark, Scene};

pub(super) enum Stage {
    Edit,
    Play(Box<Play>),
    Explain(Box<Explain>),
}

impl Stage {
    pub(super) fn is_idle(&self) -> bool {
        match self {
            Self::Edit => true,
            Self::Play(play) => !play.hint.is_running(),
            Self::Explain(explain) => explain.is_idle(),
        }
    }
}

impl Editor {
    pub fn mode(&self) -> Mode {
        match self.stage {
            Stage::Edit => Mode::Edit,
            Stage::Play(_) => Mode::Play,
            Stage::Explain(_) => Mode::Explain,
        }
    }

    pub fn play(&self) -> Option<&Play> {
        if let Stage::Play(play) = &self.stage { Some(play) } else { None }
    }

    pub fn explain(&mut self) -> Option<&mut Explain> {
        if let Stage::Explain(explain) = &mut self.stage { Some(explain) } else { None }
    }

    pub(super) fn enter(&mut self, mode: Mode) {
        if mode != self.mode() {
            if mode == Mode::Play {
                // Play needs the best score, even if its search was cancelled.
                self.solve_now();
            }
            self.notice = None;
            self.restart(mode);
        }
    }

    fn restart(&mut self, mode: Mode) {
        let entry = self.document.entry();
        self.stage = match mode {
            Mode::Edit => Stage::Edit,
            Mode::Play => Stage::Play(Box::new(Play::new(entry))),
            Mode::Explain => match Explain::obstacle(self.board()) {
                None => Stage::Explain(Box::new(Explain::new(entry, &self.workers))),
                Some(reason) => {
                    self.warn(reason);
                    Stage::Edit
                }
            },
        };
        self.follow_player();
    }

    /// Starts Play or Explain afresh if another board is on show than the one that it began on.
    pub(super) fn keep_stage_current(&mut self) {
        let version = match &self.stage {
            Stage::Edit => return,
            Stage::Play(play) => play.version(),
            Stage::Explain(explain) => explain.version,
        };
        if version != self.document.entry().board_version {
            self.restart(self.mode());
        }
    }

    pub(super) fn tick_stage(&mut self) -> Option<Duration> {
        self.keep_stage_current();
        match &mut self.stage {
            Stage::Edit => None,
            Stage::Play(play) => play.hint.poll(),
            Stage::Explain(explain) => {
                let steps = explain.machine().steps();
                let wait = explain.tick();
                if let Some(&pos) = explain.machine().path().last().filter(|_| explain.machine().steps() != steps) {
                    self.camera.reveal(pos);
                }
                wait
            }
        }
    }

    /// What the canvas shows.
    pub fn scene(&self) -> Scene<'_> {
        let focus = self.document.focus();
        let mut scene = match &self.stage {
            Stage::Explain(explain) => {
                let analysis = self.analysis();
                return explain.scene(
                    analysis.trail().filter(|_| analysis.version() == explain.version && analysis.score().is_some()),
                );
            }
            Stage::Play(play) => play.scene(),
            Stage::Edit => self.edit_scene(),
        };
        scene.selection = (focus.anchor != focus.cursor).then(|| focus.selection());
        scene.marks.push(Mark::Cursor(focus.cursor));
        scene.marks.extend(self.is_typing().then_some(Mark::Caret(focus.cursor)));
        if scene.board.kind() == Kind::Letters && !self.is_dragging() {
            scene.same_value = self.hovered.map(|pos| scene.board.get(pos));
        }
        scene
    }

    fn edit_scene(&self) -> Scene<'_> {
        let (analysis, overlays) = (self.analysis(), self.preferences.overlays);
        let mut scene = Scene {
            path: analysis.trail().filter(|_| overlays.path).map(|trail| (trail, analysis.walked())),
            step_numbers: overlays.step_numbers,
            coverage: analysis.coverage().filter(|_| overlays.coverage),
            heat: analysis.heat().filter(|_| overlays.heat).map(Heat::of),
            ..Scene::of(analysis.board())
        };
        let cursor = [self.document.focus().cursor];
        if self.preferences.show_moves && !scene.board.get(cursor[0]).is_empty() {
            scene.marks.extend(analysis.board().moves(&cursor).map(Mark::Move));
        }
        scene
    }
}
