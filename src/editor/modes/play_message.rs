//! What Play tells the player.

use super::{Hint, Play};
use crate::editor::jobs::Task;
use crate::editor::sentence;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Quiet,
    Plain,
    Good,
    Bad,
}

impl Play {
    /// It tells `best`, the board's best score, only to a player who has reached it.
    pub fn message(&self, best: Option<u64>) -> (String, Tone) {
        let board = self.board();
        let cell = |pos| format!("{} at {pos}", board.text_at(pos));
        let so_far = board.rules().score_text(self.score());
        match (self.refusal(), self.hint()) {
            _ if self.win().is_some() => (format!("Solved! There is no better than {so_far}."), Tone::Good),
            (Some(why), _) => (format!("{why}."), Tone::Bad),
            (_, Task::Running(_)) => ("Thinking…".into(), Tone::Quiet),
            (_, Task::Failed(why)) => (sentence(why), Tone::Bad),
            (_, &Task::Done(Hint::MoveTo(pos))) => {
                (format!("The best score can still be reached. Go to {}.", cell(pos)), Tone::Good)
            }
            (_, Task::Done(Hint::GoBackTo(0))) => {
                ("No best path starts there. Start over on another cell.".into(), Tone::Bad)
            }
            (_, &Task::Done(Hint::GoBackTo(step))) => {
                let back = cell(self.path()[step - 1]);
                (format!("The best score is out of reach now. Go back to step {step}, {back}."), Tone::Bad)
            }
            _ if self.is_over() && best.is_some() => {
                ("No move is left, and there is a better path. Go back and try another way.".into(), Tone::Plain)
            }
            _ if self.is_over() => ("No move is left. Working out the best score…".into(), Tone::Quiet),
            _ if !self.path().is_empty() => {
                (format!("You have {so_far}. The framed cells are your legal moves."), Tone::Quiet)
            }
            _ if board.start().pos().is_some() => {
                ("The start is an empty cell, so there is no path to play.".into(), Tone::Quiet)
            }
            _ => ("Choose any cell to start on.".into(), Tone::Quiet),
        }
    }
}
