//! Work that the user asks for once: reading, writing, copying and making a board unique.

use std::path::PathBuf;
use std::time::Duration;

use super::history::Version;
use super::job::{Progress, Task};
use super::{Editor, Effect, Intent, Mode};
use crate::format::Paste;
use crate::generate;
use crate::puzzle::{Board, Pos};
use crate::solve::Monitor;
use crate::storage::Stamp;

/// Work on up to this many cells or bytes is done within the frame.
pub(super) const QUICK: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(super) enum Activity {
    Opening,
    Saving,
    Exporting,
    Copying,
    Pasting,
    Filling,
    #[strum(to_string = "Making the path unique")]
    MakingUnique,
}

pub(super) enum Outcome {
    Opened(Intent, Option<PathBuf>),
    Saved(PathBuf, Option<Stamp>, Version),
    Exported(String),
    Copied(Effect, String),
    Pasted(Paste, Version),
    /// A board, the version that it was made from, and where to put the cursor and what to say, if anything.
    Edited(Board, Version, Option<(Pos, String)>),
}

pub(super) struct Chore {
    activity: Activity,
    /// What a failure is headed with.
    failure: String,
    task: Task<Outcome>,
}

impl Editor {
    pub(super) fn start_chore(
        &mut self,
        activity: Activity,
        failure: impl ToString,
        work: impl FnOnce(&Monitor) -> anyhow::Result<Outcome> + Send + 'static,
    ) {
        self.supersede(activity);
        self.chores.push(Chore { activity, failure: failure.to_string(), task: self.workers.start(work) });
    }

    /// Like [`Self::start_chore`], but small work is done at once, so that it comes before the next key.
    pub(super) fn start_chore_if(
        &mut self,
        is_large: bool,
        activity: Activity,
        failure: &str,
        work: impl FnOnce(&Monitor) -> anyhow::Result<Outcome> + Send + 'static,
    ) {
        if is_large {
            self.start_chore(activity, failure, work);
        } else {
            self.supersede(activity);
            self.finish_chore(activity, failure, work(&Monitor::default()).map_err(|error| format!("{error:#}")));
        }
    }

    /// Drops an earlier chore of the same kind, whose late result would undo the newer one's.
    fn supersede(&mut self, activity: Activity) {
        self.chores.retain(|chore| chore.activity != activity);
    }

    pub(super) fn is_doing(&self, activity: Activity) -> bool {
        self.chores.iter().any(|chore| chore.activity == activity)
    }

    /// The long chore to show in the status bar, if any.
    pub fn chore_progress(&self) -> Option<(String, Progress)> {
        self.chores.iter().find_map(|chore| Some((chore.activity.to_string(), chore.task.progress()?)))
    }

    /// A save cannot be cancelled: the user would not know what the file holds.
    pub fn can_cancel_chores(&self) -> bool {
        self.chores.iter().any(|chore| chore.activity != Activity::Saving)
    }

    pub(super) fn cancel_chores(&mut self) {
        self.chores.retain(|chore| chore.activity == Activity::Saving);
        self.give_up_intent();
        self.inform("cancelled");
    }

    pub(super) fn tick_chores(&mut self) -> Option<Duration> {
        let wait = self.chores.iter_mut().filter_map(|chore| chore.task.poll()).min();
        for mut chore in self.chores.extract_if(.., |chore| !chore.task.is_running()).collect::<Vec<_>>() {
            if let Some(outcome) = chore.task.take() {
                self.finish_chore(chore.activity, &chore.failure, outcome);
            }
        }
        if self.chores.is_empty() {
            self.resume_intent()
        }
        wait
    }

    pub(super) fn make_unique(&mut self) {
        let (board, version) = (self.board().clone(), self.document.entry().board_version);
        let index = self.analysis().path_index();
        self.start_chore(Activity::MakingUnique, "Cannot make the best path unique", move |monitor| {
            let path = crate::solve::BestPaths::of(&board, monitor)?.nth(index, monitor)?.unwrap_or_default();
            let unique = generate::make_unique(&board, &path, monitor)?;
            let changed: Vec<Pos> =
                board.size().area().positions().filter(|&pos| board.get(pos) != unique.get(pos)).collect();
            let notice = format!("changed {}; there is now one best path", crate::plural(changed.len(), "cell"));
            Ok(Outcome::Edited(unique, version, changed.first().map(|&pos| (pos, notice))))
        });
    }

    fn finish_chore(&mut self, activity: Activity, failure: &str, outcome: Result<Outcome, String>) {
        let is_current = |version| version == self.document.entry().board_version && self.mode() == Mode::Edit;
        match outcome {
            Err(reason) => {
                if activity != Activity::Copying {
                    self.give_up_intent();
                }
                self.complain(failure, reason);
            }
            Ok(Outcome::Opened(intent, path)) => {
                path.iter().for_each(|path| self.preferences.remember(path));
                self.request(intent);
            }
            Ok(Outcome::Saved(path, stamp, revision)) => self.saved(path, stamp, revision),
            Ok(Outcome::Exported(notice)) => self.inform(notice),
            Ok(Outcome::Copied(effect, notice)) => {
                self.effects.push(effect);
                self.inform(notice);
            }
            Ok(Outcome::Pasted(_, version) | Outcome::Edited(_, version, _)) if !is_current(version) => {
                self.warn(format!("{failure}: the board on show changed meanwhile; try again"));
            }
            Ok(Outcome::Pasted(paste, _)) => self.apply_paste(paste),
            Ok(Outcome::Edited(board, _, remark)) => {
                let focus = self.document.focus();
                self.end_gestures();
                self.commit_board(board, remark.as_ref().map_or(focus, |&(pos, _)| focus.at(pos)), None);
                remark.into_iter().for_each(|(_, notice)| self.inform(notice));
            }
        }
    }
}
