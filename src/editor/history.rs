//! Undo and redo. Every edit is one kind of change: a run of puzzles replaced by another. Boards
//! share their unchanged rows, so a change holds little more than what it changed.

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::document::{Entry, Focus};

/// The oldest steps are forgotten once the history holds this much.
const MOST_BYTES: usize = 1 << 30;

/// Names one state of something. No number is ever given out twice, so a late result can never be
/// taken for that of another state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Version(u64);

impl Version {
    pub(super) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

/// One drag, or one spell of typing. Its changes make one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(Version);

impl Gesture {
    pub fn begin() -> Self {
        Self(Version::fresh())
    }
}

/// One side of a change.
#[derive(Clone)]
pub(super) struct State {
    pub(super) entries: Vec<Entry>,
    pub(super) focus: Focus,
    pub(super) revision: Version,
}

pub(super) struct Change {
    pub(super) at: usize,
    pub(super) before: State,
    pub(super) after: State,
    pub(super) gesture: Option<Gesture>,
}

impl Change {
    /// The memory that undoing this needs beyond what the document holds after it.
    fn bytes(&self) -> usize {
        let successors: HashMap<Version, &Entry> = self.after.entries.iter().map(|entry| (entry.id, entry)).collect();
        let kept = |entry: &Entry| {
            let successor = successors.get(&entry.id).map(|other| other.puzzle.board.grid());
            entry.puzzle.board.grid().bytes_beyond(successor) + entry.puzzle.title.len() + entry.puzzle.notes.len()
        };
        size_of::<Self>() + self.before.entries.iter().map(kept).sum::<usize>()
    }
}

#[derive(Default)]
pub(super) struct History {
    done: VecDeque<(Change, usize)>,
    undone: Vec<Change>,
    bytes: usize,
}

impl History {
    pub(super) fn record(&mut self, mut change: Change) {
        self.undone.clear();
        let is_same_puzzle = self.done.back().is_some_and(|(last, _)| last.at == change.at);
        if let Some(earlier) = change.gesture.filter(|_| is_same_puzzle).and_then(|gesture| self.retract(gesture)) {
            change.before = earlier.before;
        }
        self.push(change);
        while self.bytes > MOST_BYTES && self.done.len() > 1 {
            self.bytes -= self.done.pop_front().map_or(0, |(_, bytes)| bytes);
        }
    }

    /// Removes the latest change for good, if `gesture` made it.
    pub(super) fn retract(&mut self, gesture: Gesture) -> Option<Change> {
        self.done.back().filter(|(change, _)| change.gesture == Some(gesture))?;
        self.pop()
    }

    pub(super) fn undo(&mut self) -> Option<&Change> {
        let change = self.pop()?;
        self.undone.push(change);
        self.undone.last()
    }

    pub(super) fn redo(&mut self) -> Option<&Change> {
        let change = self.undone.pop()?;
        self.push(Change { gesture: None, ..change });
        self.done.back().map(|(change, _)| change)
    }

    /// Ends the latest step, so that its gesture starts a new one if it goes on.
    pub(super) fn seal(&mut self) {
        self.done.back_mut().into_iter().for_each(|(change, _)| change.gesture = None);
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
        self.done.push_back((change, bytes));
    }

    fn pop(&mut self) -> Option<Change> {
        let (change, bytes) = self.done.pop_back()?;
        self.bytes -= bytes;
        Some(change)
    }
}
