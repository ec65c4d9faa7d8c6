//! Changes to the document. Each is one undo step, or part of a gesture's.

use super::chores::{Activity, Outcome, QUICK};
use super::history::Gesture;
use super::{Editor, Focus};
use crate::format::Problem;
use crate::generate::Dice;
use crate::puzzle::{Axis, Board, Cell, Jump, Kind, LimitError, MAX_SIDE, Pos, Puzzle, Reshape, Rules, Size, Start};

impl Editor {
    pub fn select_puzzle(&mut self, index: usize) {
        if index != self.document.focus().puzzle {
            self.end_gestures();
            self.notice = None;
            self.document.set_focus(Focus::on(index));
        }
    }

    /// Moves the cursor and brings it into view. With `extend`, the selection's anchor stays.
    pub fn move_cursor(&mut self, to: Pos, extend: bool) {
        self.typing = None;
        let focus = self.document.focus();
        self.document.set_focus(if extend { Focus { cursor: to, ..focus } } else { focus.at(to) });
        self.camera.reveal(self.document.focus().cursor);
    }

    /// Puts the cursor on `pos`, and zooms in if its text is too small to read.
    pub fn show_cell(&mut self, pos: Pos) {
        self.move_cursor(pos, false);
        self.camera.show(pos);
    }

    /// Selects a whole row or column. With `extend`, all those from the anchor's too.
    pub fn select_line(&mut self, axis: Axis, index: usize, extend: bool) {
        self.end_gestures();
        let (focus, last) = (self.document.focus(), self.board().size().area().last());
        let (cursor, anchor) = match axis {
            Axis::Rows => (Pos::new(index, 0), Pos::new(if extend { focus.anchor.row() } else { index }, last.col())),
            Axis::Columns => {
                (Pos::new(0, index), Pos::new(last.row(), if extend { focus.anchor.col() } else { index }))
            }
        };
        self.document.set_focus(Focus { cursor, anchor, ..focus });
    }

    pub fn add_blank_puzzle(&mut self, size: Size, rules: Rules) {
        self.add_puzzles(vec![Board::blank(size, rules).into()]);
    }

    /// Returns whether there was room for them.
    pub(super) fn add_puzzles(&mut self, puzzles: Vec<Puzzle>) -> bool {
        self.end_gestures();
        let outcome = self.document.insert(puzzles);
        self.report_limit(outcome);
        outcome.is_ok()
    }

    /// Moves the selected puzzle to `index` in the list.
    pub fn move_puzzle(&mut self, index: usize) {
        let outcome = self.document.reorder(index);
        self.report_limit(outcome);
    }

    pub fn set_title(&mut self, title: String, gesture: Gesture) {
        self.commit(
            Puzzle { title: title.into(), ..self.document.puzzle().clone() },
            self.document.focus(),
            Some(gesture),
        );
    }

    pub fn set_notes(&mut self, notes: String, gesture: Gesture) {
        self.commit(
            Puzzle { notes: notes.into(), ..self.document.puzzle().clone() },
            self.document.focus(),
            Some(gesture),
        );
    }

    pub fn set_max_jump(&mut self, max_jump: Jump) {
        self.edit_board(None, |board| board.set_rules(board.rules().with_max_jump(max_jump)));
    }

    pub(super) fn set_start(&mut self, start: Start, gesture: Option<Gesture>) {
        self.edit_board(gesture, |board| *board = board.clone().starting(start));
    }

    pub fn reshape(&mut self, reshape: Reshape) {
        self.end_gestures();
        let (before, focus) = (self.board().size(), self.document.focus());
        match self.board().reshaped(reshape) {
            Ok(board) => {
                let follow = |pos| reshape.follow(pos, before, board.size());
                let focus = Focus { cursor: follow(focus.cursor), anchor: follow(focus.anchor), ..focus };
                let is_at_limit = board.size().longer_side() == MAX_SIDE && before.longer_side() < MAX_SIDE;
                self.commit_board(board, focus, None);
                if is_at_limit && self.notice.is_none() {
                    self.inform(format!("{MAX_SIDE} is the most rows or columns that a board has"));
                }
            }
            Err(error) => self.warn(error),
        }
    }

    /// The selected rows or columns, as the first one's index and their number.
    pub fn selected_lines(&self, axis: Axis) -> (usize, usize) {
        let selection = self.document.focus().selection();
        let lines = if axis == Axis::Rows { selection.rows() } else { selection.cols() };
        (lines.start, lines.len())
    }

    pub(super) fn update_selection(&mut self, gesture: Option<Gesture>, mut change: impl FnMut(Cell) -> Cell) {
        let selection = self.document.focus().selection();
        self.edit_board(gesture, |board| board.update(selection, |_, cell| change(cell)));
    }

    /// Numbers go up to the board's largest, or the judges' if that is larger.
    pub(super) fn fill_selection_at_random(&mut self) {
        let (mut board, version) = (self.board().clone(), self.document.entry().board_version);
        let selection = self.document.focus().selection();
        self.start_chore_if(selection.size().cells() > QUICK, Activity::Filling, "Cannot fill", move |_| {
            let top = Problem::classic(board.kind()).limits.value.max(board.grid().largest().value().unwrap_or(0));
            let mut dice = Dice::seeded(&format!("{:?}", std::time::SystemTime::now()));
            let is_blank = board.grid().block(selection).largest().is_empty();
            board.update(selection, |_, cell| if cell.is_empty() && !is_blank { cell } else { dice.cell(top) });
            Ok(Outcome::Edited(board, version, None))
        });
    }

    pub(super) fn shift_selected_values(&mut self, by: i32) {
        self.update_selection(None, |cell| {
            cell.value().map_or(cell, |value| Cell::new(value.saturating_add_signed(by)))
        });
    }

    pub(super) fn edit_board(&mut self, gesture: Option<Gesture>, edit: impl FnOnce(&mut Board)) {
        let mut board = self.board().clone();
        edit(&mut board);
        self.commit_board(board, self.document.focus(), gesture);
    }

    pub(super) fn commit_board(&mut self, board: Board, focus: Focus, gesture: Option<Gesture>) {
        self.commit(Puzzle { board, ..self.document.puzzle().clone() }, focus, gesture);
    }

    fn commit(&mut self, puzzle: Puzzle, focus: Focus, gesture: Option<Gesture>) {
        let outcome = self.document.replace(puzzle, focus, gesture);
        self.report_limit(outcome);
    }

    pub(super) fn report_limit(&mut self, outcome: Result<(), LimitError>) {
        match outcome {
            Ok(()) => self.notice = None,
            Err(limit) => self.warn(limit),
        }
    }

    pub(super) fn has_numbers(&self) -> bool {
        self.board().kind() == Kind::Numbers
    }
}
