//! Each puzzle's progress in Play, for as long as its file is open and its board stays the same.

use std::collections::{HashMap, HashSet};

use super::Play;
use crate::editor::document::{BoardVersion, Document, Entry, PuzzleId};

#[derive(Default)]
pub struct Games {
    put_away: HashMap<PuzzleId, Box<Play>>,
    solved: HashSet<BoardVersion>,
}

impl Games {
    pub fn is_solved(&self, entry: &Entry) -> bool {
        self.solved.contains(&entry.board_version)
    }

    /// The index of the first puzzle after the focused one that is not solved, going round.
    pub fn next_unsolved(&self, document: &Document) -> Option<usize> {
        let entries = document.entries();
        let focused = document.focus().puzzle;
        (focused + 1..entries.len()).chain(0..focused).find(|&index| !self.is_solved(&entries[index]))
    }

    pub(super) fn mark_solved(&mut self, play: &Play) {
        self.solved.insert(play.version());
    }

    pub(super) fn put_away(&mut self, mut play: Box<Play>) {
        play.pause();
        self.put_away.insert(play.puzzle_id(), play);
    }

    /// The focused puzzle's game, as it was left.
    pub(super) fn take_up(&mut self, document: &mut Document) -> Box<Play> {
        let entry = document.entry();
        let left = self.put_away.remove(&entry.id).filter(|play| play.version() == entry.board_version);
        let mut play = left.unwrap_or_else(|| Box::new(Play::new(entry)));
        play.resume(document);
        play
    }
}
