//! The open file's puzzles: what is selected, their history, and every way of changing them.

mod chosen;
mod clipboard;
mod edits;
mod entry;
mod history;
mod ids;
mod operations;
mod readings;

pub use chosen::Choosing;
pub use edits::Edit;
pub use entry::{Entry, Focus};
pub use ids::{BoardVersion, DocumentId, Gesture, PuzzleId, Revision};
pub(super) use operations::Operations;
pub use readings::Readings;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use crate::puzzle::{Axis, Board, Footprint, LimitError, Pos, Puzzle};
use crate::storage::recovery::Origin;
use history::{Change, History, State};

/// What the editor says of a number grid that it has read.
pub(super) const JUMP_NOTE: &str =
    "a bare grid has no jump length, so the longest jump is 1 until you set it under Rules";

/// One or more puzzles, with their history. It never grows past what can be saved and opened again.
pub struct Document {
    id: DocumentId,
    origin: Origin,
    entries: Vec<Entry>,
    focus: Focus,
    /// The puzzles that are chosen besides the focused one.
    also_chosen: HashSet<PuzzleId>,
    history: History,
    revision: Revision,
    /// The revision that the file on disk holds, if any.
    saved: Option<Revision>,
}

/// A document's puzzles at one moment, for another thread.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot(pub(super) Vec<Arc<Puzzle>>);

impl Snapshot {
    pub fn puzzles(&self) -> Vec<&Puzzle> {
        self.0.iter().map(|puzzle| &**puzzle).collect()
    }
}

impl Document {
    /// A document with no unsaved changes. `puzzles` must not be empty.
    pub(super) fn new(puzzles: Vec<Puzzle>, origin: Origin) -> Self {
        assert!(!puzzles.is_empty(), "a document always has a puzzle to show");
        let revision = Revision::fresh();
        Self {
            id: DocumentId::fresh(),
            origin,
            entries: puzzles.into_iter().map(Entry::new).collect(),
            focus: Focus::default(),
            also_chosen: HashSet::new(),
            history: History::default(),
            revision,
            saved: Some(revision),
        }
    }

    /// A document whose puzzles no file holds.
    pub(super) fn recovered(puzzles: Vec<Puzzle>, origin: Origin) -> Self {
        Self { saved: None, ..Self::new(puzzles, origin) }
    }

    pub fn id(&self) -> DocumentId {
        self.id
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The focused puzzle's entry.
    pub fn entry(&self) -> &Entry {
        &self.entries[self.focus.puzzle]
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.entry().puzzle
    }

    pub fn board(&self) -> &Board {
        &self.puzzle().board
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.entries.iter().map(|entry| Arc::clone(&entry.puzzle)).collect())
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

    pub(super) fn select_puzzle(&mut self, index: usize) {
        self.also_chosen.clear();
        if index != self.focus.puzzle {
            self.set_focus(Focus::on(index));
        }
    }

    /// With `extend`, the selection's anchor stays.
    pub(super) fn move_cursor(&mut self, to: Pos, extend: bool) {
        self.set_focus(if extend { Focus { cursor: to, ..self.focus } } else { self.focus.at(to) });
    }

    pub(super) fn select_line(&mut self, axis: Axis, index: usize, extend: bool) {
        let last = self.board().size().area().last();
        let from = if extend { self.focus.anchor } else { Pos::new(index, index) };
        self.set_focus(match axis {
            Axis::Rows => Focus { cursor: Pos::new(index, 0), anchor: Pos::new(from.row(), last.col()), ..self.focus },
            Axis::Columns => {
                Focus { cursor: Pos::new(0, index), anchor: Pos::new(last.row(), from.col()), ..self.focus }
            }
        });
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn is_modified(&self) -> bool {
        self.saved != Some(self.revision)
    }

    /// Ends the present undo step, so that Undo can come back to what is about to be saved.
    pub(super) fn seal_history(&mut self) {
        self.history.seal();
    }

    pub(super) fn mark_saved(&mut self, revision: Revision, origin: Origin) {
        self.saved = Some(revision);
        self.origin = origin;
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

    pub(super) fn undo(&mut self) {
        if let Some(change) = self.history.undo() {
            self.make(change);
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(change) = self.history.redo() {
            self.make(change);
        }
    }

    /// Takes back what `gesture` did, if that is the latest step, and leaves nothing to redo.
    pub(super) fn abandon(&mut self, gesture: Gesture) {
        if let Some(change) = self.history.retract(gesture) {
            self.make(change.reversed());
        }
    }

    /// Every edit comes down to this: `entries` take the place of those in `range`.
    fn splice(
        &mut self,
        range: Range<usize>,
        entries: Vec<Entry>,
        focus: Focus,
        gesture: Option<Gesture>,
    ) -> Result<(), LimitError> {
        let all = itertools::chain![&self.entries[..range.start], &entries, &self.entries[range.end..]];
        Footprint::of(all.map(|entry| &*entry.puzzle)).check()?;
        let change = Change {
            at: range.start,
            before: State { entries: self.entries[range].to_vec(), focus: self.focus, revision: self.revision },
            after: State { entries, focus, revision: Revision::fresh() },
            gesture,
        };
        self.make(change.clone());
        self.history.record(change);
        Ok(())
    }

    fn make(&mut self, Change { at, before, after, .. }: Change) {
        self.entries.splice(at..at + before.entries.len(), after.entries);
        self.also_chosen.clear();
        self.revision = after.revision;
        self.set_focus(after.focus);
    }
}
