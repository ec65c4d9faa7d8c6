//! Choosing several puzzles in the list. The focused one is always among them.

use std::sync::Arc;

use super::{Document, Entry, Snapshot};

/// What a click on a puzzle does to those chosen so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choosing {
    /// It adds the puzzle, or takes it out.
    Toggle,
    /// It chooses all from the focused one to it.
    Through,
}

impl Document {
    pub fn is_chosen(&self, entry: &Entry) -> bool {
        entry.id == self.entry().id || self.also_chosen.contains(&entry.id)
    }

    pub fn chosen_count(&self) -> usize {
        1 + self.also_chosen.len()
    }

    /// The chosen puzzles, in the order of the file.
    pub(in crate::editor) fn chosen(&self) -> Snapshot {
        let chosen = self.entries.iter().filter(|entry| self.is_chosen(entry));
        Snapshot(chosen.map(|entry| Arc::clone(&entry.puzzle)).collect())
    }

    pub(in crate::editor) fn choose(&mut self, index: usize, how: Choosing) {
        let focused = self.focus.puzzle;
        let Some(id) = self.entries.get(index).map(|entry| entry.id) else { return };
        match how {
            Choosing::Through => {
                let run = &self.entries[index.min(focused)..=index.max(focused)];
                self.also_chosen = run.iter().map(|entry| entry.id).collect();
            }
            Choosing::Toggle if index == focused => {
                let others = std::mem::take(&mut self.also_chosen);
                self.select_puzzle(self.entries.iter().position(|entry| others.contains(&entry.id)).unwrap_or(focused));
                self.also_chosen = others;
            }
            Choosing::Toggle if self.also_chosen.contains(&id) => _ = self.also_chosen.remove(&id),
            Choosing::Toggle => _ = self.also_chosen.insert(id),
        }
        self.also_chosen.remove(&self.entries[self.focus.puzzle].id);
    }
}
