//! Changes to the document. Each is one undo step, or part of a gesture's.

use std::sync::Arc;

use anyhow::Result;

use super::{BoardVersion, Document, Entry, Focus, Gesture};
use crate::editor::outbox::Outbox;
use crate::puzzle::{Board, Cell, MAX_SIDE, Puzzle, Reshape, Rules, Start};

/// A change that a control or a command asks for. Most are to the focused puzzle.
#[derive(Clone, Debug)]
pub enum Edit {
    SetTitle(Arc<str>),
    SetNotes {
        notes: Arc<str>,
        gesture: Gesture,
    },
    SetClue {
        clue: Arc<str>,
        gesture: Gesture,
    },
    /// `None` keeps the start as it is.
    SetRules {
        rules: Rules,
        start: Option<Start>,
    },
    SetStart(Start),
    AddToSelection(i32),
    Add(Board),
    Duplicate,
    /// All the chosen ones.
    DeletePuzzle,
    /// To this index in the list.
    MovePuzzle(usize),
}

impl Document {
    pub(in crate::editor) fn apply(&mut self, edit: Edit, outbox: &mut Outbox) -> Result<()> {
        let focus = self.focus;
        match edit {
            Edit::SetTitle(title) => self.replace(Puzzle { title, ..self.puzzle().clone() }, focus, None),
            Edit::SetNotes { notes, gesture } => {
                self.replace(Puzzle { notes, ..self.puzzle().clone() }, focus, Some(gesture))
            }
            Edit::SetClue { clue, gesture } => {
                self.replace(Puzzle { clue, ..self.puzzle().clone() }, focus, Some(gesture))
            }
            Edit::SetRules { rules, start } => {
                let mut board = self.board().clone().starting(start.unwrap_or(self.board().start()));
                board.set_rules(rules);
                self.replace_board(board, focus, None)
            }
            Edit::SetStart(start) => self.replace_board(self.board().clone().starting(start), focus, None),
            Edit::AddToSelection(amount) => self.update_selection(None, |cell| {
                cell.value().map_or(cell, |value| Cell::new(value.saturating_add_signed(amount)))
            }),
            Edit::Add(board) => self.insert(vec![board.into()]),
            Edit::Duplicate => {
                let original = self.puzzle();
                let title = match original.title.trim() {
                    "" => format!("{} copy", original.name(focus.puzzle)),
                    title => format!("{title} copy"),
                };
                self.insert(vec![Puzzle { title: title.into(), ..original.clone() }])
            }
            Edit::DeletePuzzle => self.delete_chosen(outbox),
            Edit::MovePuzzle(to) => self.reorder(to),
        }
    }

    pub(in crate::editor) fn update_selection(
        &mut self,
        gesture: Option<Gesture>,
        mut change: impl FnMut(Cell) -> Cell,
    ) -> Result<()> {
        let selection = self.focus.selection();
        self.edit_board(gesture, |board| board.update(selection, |_, cell| change(cell)))
    }

    pub(in crate::editor) fn edit_board(
        &mut self,
        gesture: Option<Gesture>,
        edit: impl FnOnce(&mut Board),
    ) -> Result<()> {
        let mut board = self.board().clone();
        edit(&mut board);
        self.replace_board(board, self.focus, gesture)
    }

    /// Adds puzzles after the focused one, or in place of a pristine one, and focuses the first of them.
    pub(in crate::editor) fn insert(&mut self, puzzles: Vec<Puzzle>) -> Result<()> {
        let end = self.focus.puzzle + 1;
        let at = if self.is_pristine() { 0 } else { end };
        Ok(self.splice(at..end, puzzles.into_iter().map(Entry::new).collect(), Focus::on(at), None)?)
    }

    /// Whether it is a new document's one blank board, which nobody has touched.
    pub(in crate::editor) fn is_pristine(&self) -> bool {
        self.entries.len() == 1
            && self.origin.file.is_none()
            && !self.is_modified()
            && !self.can_undo()
            && self.board().grid().largest().is_empty()
    }

    pub(super) fn replace_board(&mut self, board: Board, focus: Focus, gesture: Option<Gesture>) -> Result<()> {
        self.replace(Puzzle { board, ..self.puzzle().clone() }, focus, gesture)
    }

    /// Replaces the focused puzzle with an edited copy, unless that is the same.
    fn replace(&mut self, puzzle: Puzzle, focus: Focus, gesture: Option<Gesture>) -> Result<()> {
        let old = self.entry();
        let is_same_board = puzzle.board == old.puzzle.board;
        if is_same_board && puzzle == *old.puzzle {
            self.set_focus(focus);
            return Ok(());
        }
        let board_version = if is_same_board { old.board_version } else { BoardVersion::fresh() };
        let entry = Entry { puzzle: Arc::new(puzzle), id: old.id, board_version };
        Ok(self.splice(self.focus.puzzle..self.focus.puzzle + 1, vec![entry], focus, gesture)?)
    }

    /// Puts in the `board` that a `reshape` of the focused one has made. The selection goes with its cells.
    pub(super) fn take_reshaped(&mut self, board: Board, reshape: Reshape, outbox: &mut Outbox) -> Result<()> {
        let before = self.board().size();
        let after = board.size();
        let follow = |pos| reshape.follow(pos, before, after);
        let focus = Focus { cursor: follow(self.focus.cursor), anchor: follow(self.focus.anchor), ..self.focus };
        self.replace_board(board, focus, None)?;
        if after.longer_side() == MAX_SIDE && before.longer_side() < MAX_SIDE {
            outbox.inform(format!("{MAX_SIDE} is the most rows or columns that a board has"));
        }
        Ok(())
    }

    fn delete_chosen(&mut self, outbox: &mut Outbox) -> Result<()> {
        let is_chosen = |entry: &Entry| self.is_chosen(entry);
        let first = self.entries.iter().position(is_chosen).unwrap_or(0);
        let last = self.entries.iter().rposition(is_chosen).unwrap_or(0);
        let kept = self.entries[first..=last].iter().filter(|entry| !is_chosen(entry)).cloned().collect();
        outbox.inform(match self.chosen_count() {
            count if count == self.entries.len() => return Ok(()),
            1 => format!("deleted \"{}\"; Undo brings it back", self.puzzle().name(first)),
            count => format!("deleted {count} puzzles; Undo brings them back"),
        });
        Ok(self.splice(first..last + 1, kept, Focus::on(first), None)?)
    }

    /// Puts the puzzles in the order of these indices.
    pub(super) fn rearrange(&mut self, order: &[usize]) -> Result<()> {
        let entries = order.iter().map(|&index| self.entries[index].clone()).collect();
        let puzzle = order.iter().position(|&index| index == self.focus.puzzle).unwrap_or(0);
        Ok(self.splice(0..order.len(), entries, Focus { puzzle, ..self.focus }, None)?)
    }

    fn reorder(&mut self, to: usize) -> Result<()> {
        let from = self.focus.puzzle;
        let to = to.min(self.entries.len() - 1);
        let range = from.min(to)..from.max(to) + 1;
        let mut entries = self.entries[range.clone()].to_vec();
        match from.cmp(&to) {
            std::cmp::Ordering::Less => entries.rotate_left(1),
            std::cmp::Ordering::Equal => return Ok(()),
            std::cmp::Ordering::Greater => entries.rotate_right(1),
        }
        Ok(self.splice(range, entries, Focus { puzzle: to, ..self.focus }, None)?)
    }
}
