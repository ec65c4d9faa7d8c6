use super::chores::{Activity, Outcome, QUICK};
use super::{Command, Editor, Effect, Focus, Mode};
use crate::format::{self, Block, Format, Paste};
use crate::picture::Picture;
use crate::plural;
use crate::puzzle::{Area, Board, Cell, Kind, Pos, Reshape, Rules, Size};

pub(super) const JUMP_NOTE: &str =
    "a bare grid has no jump length, so the longest jump is 1 until you set it under Rules";

impl Editor {
    pub(super) fn copy_selection(&mut self, cut: bool) {
        let (board, selection) = (self.board().clone(), self.document.focus().selection());
        self.start_chore_if(selection.size().cells() > QUICK, Activity::Copying, "Cannot copy", move |_| {
            let text = format::write_block(&board.grid().block(selection), board.kind());
            Ok(Outcome::Copied(Effect::CopyText(text), format!("copied {}", plural(selection.size().cells(), "cell"))))
        });
        if cut {
            self.update_selection(None, |_| Cell::EMPTY);
        }
    }

    pub(super) fn copy_judge_input(&mut self) {
        let puzzle = self.document.entry().puzzle.clone();
        self.start_chore_if(
            self.board().size().cells() > QUICK,
            Activity::Copying,
            "Cannot copy as judge input",
            move |_| {
                let export = format::write(&[&puzzle], Format::Judge(None))?;
                let done = format!("copied in the {} layout", itertools::join(export.problem, ""));
                Ok(Outcome::Copied(
                    Effect::CopyText(export.text),
                    itertools::join(std::iter::once(done).chain(export.warnings), "; "),
                ))
            },
        );
    }

    pub(super) fn copy_image(&mut self) {
        let (puzzle, overlays, index) =
            (self.document.entry().puzzle.clone(), self.overlays_on_show(), self.analysis().path_index());
        self.start_chore(Activity::Copying, "Cannot copy the image", move |monitor| {
            let pixmap = Picture::new(&puzzle, overlays, index as i64, monitor)?.pixmap()?.content;
            let (width, rgba) = (pixmap.width() as usize, pixmap.take());
            Ok(Outcome::Copied(Effect::CopyImage { width, rgba }, "copied the image".into()))
        });
    }

    /// Pastes cells at the selection, or judge text as new puzzles.
    pub fn paste(&mut self, text: String) {
        if let Some(obstacle) = self.obstacle(Command::Paste) {
            return self.warn(obstacle);
        }
        self.enter(Mode::Edit);
        self.end_gestures();
        let version = self.document.entry().board_version;
        self.start_chore_if(text.len() > QUICK, Activity::Pasting, "Cannot paste", move |monitor| {
            Ok(Outcome::Pasted(crate::import::read_paste(&text, monitor)?, version))
        });
    }

    pub(super) fn apply_paste(&mut self, paste: Paste) {
        let (puzzles, notes) = match paste {
            Paste::Puzzles(import) => (import.puzzles, import.notes),
            Paste::Block(Block { grid, kind: Some(kind) })
                if kind != self.board().kind() || (self.document.is_pristine() && grid.size().cells() > 1) =>
            {
                let notes = Vec::from_iter((kind == Kind::Numbers).then(|| JUMP_NOTE.to_owned()));
                (vec![Board::from_valid(grid, Rules::classic(kind)).into()], notes)
            }
            Paste::Block(Block { grid, .. }) if grid.size().cells() == 1 => {
                return self.update_selection(None, |_| grid.get(Pos::ORIGIN));
            }
            Paste::Block(block) => return self.paste_block(&block),
        };
        let added = format!("pasted as {}", plural(puzzles.len(), "new puzzle"));
        if self.add_puzzles(puzzles) {
            self.inform(itertools::join(std::iter::once(added).chain(notes), "; "));
        }
    }

    /// Puts the block's corner on the selection's, growing the board as needed.
    fn paste_block(&mut self, Block { grid, .. }: &Block) {
        let (focus, size) = (self.document.focus(), self.board().size());
        let first = focus.selection().first();
        let (bottom, right) = (first.row() + grid.size().rows(), first.col() + grid.size().cols());
        let grown = Size::new(size.rows().max(bottom), size.cols().max(right));
        match grown.and_then(|grown| {
            if grown == size { Ok(self.board().clone()) } else { self.board().reshaped(Reshape::resize(grown)) }
        }) {
            Ok(mut board) => {
                let area = Area::between(first, Pos::new(bottom - 1, right - 1));
                board.update(area, |pos, _| grid.get(Pos::new(pos.row() - first.row(), pos.col() - first.col())));
                self.commit_board(board, Focus { cursor: first, anchor: area.last(), ..focus }, None);
            }
            Err(error) => self.complain("Cannot paste here", error),
        }
    }
}
