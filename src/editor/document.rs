use std::ops::Range;
use std::sync::Arc;

use super::history::{Change, Gesture, History, State, Version};
use crate::puzzle::{Area, Footprint, LimitError, Pos, Puzzle};
use crate::storage::recovery::Origin;

/// A puzzle in a document.
#[derive(Clone)]
pub struct Entry {
    pub puzzle: Arc<Puzzle>,
    /// Stays the same through all edits of this puzzle.
    pub id: Version,
    /// Changes whenever the answer may. Results are tagged with it.
    pub board_version: Version,
}

impl Entry {
    fn new(puzzle: Puzzle) -> Self {
        Self { puzzle: Arc::new(puzzle), id: Version::fresh(), board_version: Version::fresh() }
    }
}

/// The puzzle and the cells being worked on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Focus {
    pub puzzle: usize,
    pub cursor: Pos,
    /// The selection's other corner.
    pub anchor: Pos,
}

impl Focus {
    pub fn on(puzzle: usize) -> Self {
        Self { puzzle, ..Self::default() }
    }

    pub fn at(self, cursor: Pos) -> Self {
        Self { cursor, anchor: cursor, ..self }
    }

    pub fn selection(self) -> Area {
        Area::between(self.cursor, self.anchor)
    }
}

/// One or more puzzles, with their history. It never grows past what can be saved and opened again.
pub struct Document {
    pub origin: Origin,
    entries: Vec<Entry>,
    focus: Focus,
    history: History,
    revision: Version,
    saved: Option<Version>,
}

impl Document {
    /// A document with no unsaved changes. `puzzles` must not be empty.
    pub fn new(puzzles: Vec<Puzzle>, origin: Origin) -> Self {
        assert!(!puzzles.is_empty(), "a document always has a puzzle to show");
        let (entries, revision) = (puzzles.into_iter().map(Entry::new).collect(), Version::fresh());
        Self { origin, entries, focus: Focus::default(), history: History::default(), revision, saved: Some(revision) }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn entry(&self) -> &Entry {
        &self.entries[self.focus.puzzle]
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.entry().puzzle
    }

    /// All puzzles, for another thread.
    pub fn snapshot(&self) -> Vec<Arc<Puzzle>> {
        self.entries.iter().map(|entry| Arc::clone(&entry.puzzle)).collect()
    }

    pub fn focus(&self) -> Focus {
        self.focus
    }

    /// Moves the focus to the nearest puzzle and cells that exist.
    pub(super) fn set_focus(&mut self, focus: Focus) {
        let puzzle = focus.puzzle.min(self.entries.len() - 1);
        let size = self.entries[puzzle].puzzle.board.size();
        self.focus = Focus { puzzle, cursor: size.clamp(focus.cursor), anchor: size.clamp(focus.anchor) };
    }

    pub fn revision(&self) -> Version {
        self.revision
    }

    pub fn is_modified(&self) -> bool {
        self.saved != Some(self.revision)
    }

    /// Notes which revision the file on disk holds, if any.
    pub(super) fn set_saved(&mut self, revision: Option<Version>) {
        self.saved = revision;
    }

    pub(super) fn seal_history(&mut self) {
        self.history.seal();
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// The memory that the undo steps hold.
    pub fn history_bytes(&self) -> usize {
        self.history.bytes()
    }

    /// Replaces the focused puzzle with an edited copy, unless that is the same.
    pub(super) fn replace(&mut self, puzzle: Puzzle, focus: Focus, gesture: Option<Gesture>) -> Result<(), LimitError> {
        let (index, old) = (self.focus.puzzle, self.entry());
        if puzzle == *old.puzzle {
            self.set_focus(focus);
            return Ok(());
        }
        let board_version = if puzzle.board == old.puzzle.board { old.board_version } else { Version::fresh() };
        let entry = Entry { puzzle: Arc::new(puzzle), id: old.id, board_version };
        self.splice(index..index + 1, vec![entry], focus, gesture)
    }

    /// Whether it is a new document's one blank board, which nobody has touched.
    pub(super) fn is_pristine(&self) -> bool {
        self.entries.len() == 1
            && self.origin.file.is_none()
            && !self.can_undo()
            && self.puzzle().board.grid().largest().is_empty()
    }

    /// Adds puzzles after the focused one, or in place of a pristine one, and focuses the first of them.
    pub(super) fn insert(&mut self, puzzles: Vec<Puzzle>) -> Result<(), LimitError> {
        let end = self.focus.puzzle + 1;
        let at = if self.is_pristine() { 0 } else { end };
        self.splice(at..end, puzzles.into_iter().map(Entry::new).collect(), Focus::on(at), None)
    }

    /// Removes the focused puzzle, unless it is the only one.
    pub(super) fn remove(&mut self) -> Result<(), LimitError> {
        let at = self.focus.puzzle;
        if self.entries.len() == 1 { Ok(()) } else { self.splice(at..at + 1, Vec::new(), Focus::on(at), None) }
    }

    /// Moves the focused puzzle to index `to`.
    pub(super) fn reorder(&mut self, to: usize) -> Result<(), LimitError> {
        let (from, to) = (self.focus.puzzle, to.min(self.entries.len() - 1));
        let range = from.min(to)..from.max(to) + 1;
        let mut entries = self.entries[range.clone()].to_vec();
        match from.cmp(&to) {
            std::cmp::Ordering::Less => entries.rotate_left(1),
            std::cmp::Ordering::Equal => return Ok(()),
            std::cmp::Ordering::Greater => entries.rotate_right(1),
        }
        self.splice(range, entries, Focus { puzzle: to, ..self.focus }, None)
    }

    pub(super) fn undo(&mut self) {
        if let Some((at, length, state)) =
            self.history.undo().map(|change| (change.at, change.after.entries.len(), change.before.clone()))
        {
            self.restore(at..at + length, state);
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some((at, length, state)) =
            self.history.redo().map(|change| (change.at, change.before.entries.len(), change.after.clone()))
        {
            self.restore(at..at + length, state);
        }
    }

    /// Takes back what `gesture` did, if that is the latest step, and leaves nothing to redo.
    pub(super) fn abandon(&mut self, gesture: Gesture) {
        if let Some(change) = self.history.retract(gesture) {
            self.restore(change.at..change.at + change.after.entries.len(), change.before);
        }
    }

    fn splice(
        &mut self,
        range: Range<usize>,
        entries: Vec<Entry>,
        focus: Focus,
        gesture: Option<Gesture>,
    ) -> Result<(), LimitError> {
        let all = itertools::chain![&self.entries[..range.start], &entries, &self.entries[range.end..]];
        Footprint::of(all.map(|entry| &*entry.puzzle)).check()?;
        let before =
            State { entries: self.entries[range.clone()].to_vec(), focus: self.focus, revision: self.revision };
        let after = State { entries, focus, revision: Version::fresh() };
        self.restore(range.clone(), after.clone());
        self.history.record(Change { at: range.start, before, after, gesture });
        Ok(())
    }

    fn restore(&mut self, range: Range<usize>, state: State) {
        self.entries.splice(range, state.entries);
        self.revision = state.revision;
        self.set_focus(state.focus);
    }
}

/// A snapshot in the form that the writers take.
pub(super) fn borrowed(puzzles: &[Arc<Puzzle>]) -> Vec<&Puzzle> {
    puzzles.iter().map(|puzzle| &**puzzle).collect()
}
