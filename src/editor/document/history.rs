//! Undo and redo. Every edit is one kind of change: a run of puzzles replaced by another. Boards
//! share their unchanged rows, so a change holds little more than what it changed.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::entry::{Entry, Focus};
use super::ids::{Gesture, PuzzleId, Revision};

/// The oldest steps are forgotten once the history holds this much.
const MOST_BYTES: usize = 1 << 30;

/// One side of a change.
#[derive(Clone)]
pub(super) struct State {
    pub(super) entries: Vec<Entry>,
    pub(super) focus: Focus,
    pub(super) revision: Revision,
}

#[derive(Clone)]
pub(super) struct Change {
    /// The index of the run's first puzzle.
    pub(super) at: usize,
    pub(super) before: State,
    pub(super) after: State,
    pub(super) gesture: Option<Gesture>,
}

impl Change {
    pub(super) fn reversed(self) -> Self {
        Self { before: self.after, after: self.before, ..self }
    }

    /// The memory that undoing this needs beyond what the document holds after it.
    fn bytes(&self) -> usize {
        let successors: HashMap<PuzzleId, &Entry> = self.after.entries.iter().map(|entry| (entry.id, entry)).collect();
        let mut bytes = size_of::<Self>();
        for Entry { puzzle, id, .. } in &self.before.entries {
            let successor = successors.get(id).map(|entry| &entry.puzzle);
            bytes += puzzle.board.grid().bytes_beyond(successor.map(|successor| successor.board.grid()));
            for (index, text) in puzzle.texts().into_iter().enumerate() {
                if !successor.is_some_and(|successor| Arc::ptr_eq(successor.texts()[index], text)) {
                    bytes += text.len();
                }
            }
        }
        bytes
    }
}

struct Step {
    change: Change,
    bytes: usize,
}

pub(super) struct History {
    done: VecDeque<Step>,
    undone: Vec<Change>,
    bytes: usize,
    most_bytes: usize,
}

impl Default for History {
    fn default() -> Self {
        Self { done: VecDeque::new(), undone: Vec::new(), bytes: 0, most_bytes: MOST_BYTES }
    }
}

impl History {
    pub(super) fn record(&mut self, mut change: Change) {
        self.undone.clear();
        if let Some(gesture) = change.gesture
            && self.done.back().is_some_and(|last| last.change.at == change.at)
            && let Some(earlier) = self.retract(gesture)
        {
            change.before = earlier.before;
        }
        self.push(change);
        while self.bytes > self.most_bytes && self.done.len() > 1 {
            self.bytes -= self.done.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    /// Removes the latest change for good, if `gesture` made it.
    pub(super) fn retract(&mut self, gesture: Gesture) -> Option<Change> {
        if self.done.back()?.change.gesture == Some(gesture) { self.pop() } else { None }
    }

    /// The change that takes back the latest step.
    pub(super) fn undo(&mut self) -> Option<Change> {
        let change = self.pop()?;
        self.undone.push(change.clone());
        Some(change.reversed())
    }

    pub(super) fn redo(&mut self) -> Option<Change> {
        let change = Change { gesture: None, ..self.undone.pop()? };
        self.push(change.clone());
        Some(change)
    }

    /// Ends the latest step, so that its gesture starts a new one if it goes on.
    pub(super) fn seal(&mut self) {
        if let Some(last) = self.done.back_mut() {
            last.change.gesture = None;
        }
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    fn push(&mut self, change: Change) {
        let bytes = change.bytes();
        self.bytes += bytes;
        self.done.push_back(Step { change, bytes });
    }

    fn pop(&mut self) -> Option<Change> {
        let Step { change, bytes } = self.done.pop_back()?;
        self.bytes -= bytes;
        Some(change)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Board, Puzzle, Rules, Size};

    /// A change that deletes a puzzle with `length` bytes of notes. Its index names it.
    fn deletion(at: usize, length: usize) -> Change {
        let blank = Board::blank(Size::clamped(1, 1), Rules::Letters);
        let entry = Entry::new(Puzzle { notes: "x".repeat(length).into(), ..blank.into() });
        let state = |entries| State { entries, focus: Focus::default(), revision: Revision::fresh() };
        Change { at, before: state(vec![entry]), after: state(Vec::new()), gesture: None }
    }

    fn undoable(mut history: History) -> Vec<usize> {
        std::iter::from_fn(|| history.undo()).map(|change| change.at).collect()
    }

    #[test]
    fn the_oldest_steps_are_forgotten_past_the_limit_but_never_the_latest() {
        let history_of = |lengths: &[usize]| {
            let mut history = History { most_bytes: 35_000, ..History::default() };
            for (at, &length) in lengths.iter().enumerate() {
                history.record(deletion(at, length));
            }
            history
        };
        assert_eq!(undoable(history_of(&[10_000; 5])), [4, 3, 2]);
        assert_eq!(undoable(history_of(&[10, 10, 90_000])), [2]);
    }
}
