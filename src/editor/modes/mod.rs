//! Edit, Play and Explain.

mod explain;
mod games;
mod hint;
mod play;
mod play_message;

pub use explain::{Explain, Replay};
pub use games::Games;
pub use hint::Hint;
pub use play::{Play, Win};
pub use play_message::Tone;

use std::time::Duration;

use super::document::Document;
use super::jobs::Jobs;
use super::outbox::Outbox;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Edit,
    Play,
    Explain,
}

/// The mode that the editor is in, with that mode's state.
pub enum Modes {
    Edit,
    Play(Box<Play>),
    Explain(Box<Explain>),
}

impl Modes {
    pub fn mode(&self) -> Mode {
        match self {
            Self::Edit => Mode::Edit,
            Self::Play(_) => Mode::Play,
            Self::Explain(_) => Mode::Explain,
        }
    }

    pub fn play(&self) -> Option<&Play> {
        if let Self::Play(play) = self { Some(play) } else { None }
    }

    pub fn explain(&self) -> Option<&Explain> {
        if let Self::Explain(explain) = self { Some(explain) } else { None }
    }

    pub(super) fn enter(&mut self, mode: Mode, document: &mut Document, games: &mut Games, jobs: &Jobs) {
        if mode != self.mode() {
            self.begin(mode, document, games, jobs);
        }
    }

    fn begin(&mut self, mode: Mode, document: &mut Document, games: &mut Games, jobs: &Jobs) {
        let algorithm = self.explain().map(|explain| explain.machine().algorithm());
        if let Self::Play(play) = std::mem::replace(self, Self::Edit) {
            games.put_away(play);
        }
        *self = match mode {
            Mode::Edit => Self::Edit,
            Mode::Play => Self::Play(games.take_up(document)),
            Mode::Explain => Self::Explain(Box::new(Explain::new(document.entry(), algorithm, jobs))),
        };
    }

    /// Turns Play or Explain to the board on show, if that is another than the one that it began on.
    pub(super) fn follow(&mut self, document: &mut Document, games: &mut Games, jobs: &Jobs, outbox: &mut Outbox) {
        let version = match self {
            Self::Edit => return,
            Self::Play(play) => play.version(),
            Self::Explain(explain) => explain.version(),
        };
        if version == document.entry().board_version {
            return;
        }
        match crate::lesson::why_not(document.board()) {
            Some(reason) if self.mode() == Mode::Explain => {
                outbox.warn(reason);
                *self = Self::Edit;
            }
            _ => self.begin(self.mode(), document, games, jobs),
        }
    }

    /// `best` is the board's best score, once that is known.
    pub(super) fn tick(&mut self, best: Option<u64>, games: &mut Games) -> Option<Duration> {
        match self {
            Self::Edit => None,
            Self::Play(play) => {
                play.tick(best);
                if play.win().is_some() {
                    games.mark_solved(play);
                }
                None
            }
            Self::Explain(explain) => explain.tick(),
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.explain().is_none_or(Explain::has_caught_up)
    }
}
