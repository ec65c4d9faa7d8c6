//! Puts what the clipboard holds into a document.

use anyhow::Result;

use super::{Document, Focus, JUMP_NOTE};
use crate::editor::outbox::Outbox;
use crate::format::{Block, Paste};
use crate::plural;
use crate::puzzle::{Area, Board, Grid, Kind, Pos, Puzzle, Reshape, Rules, Size};

/// Cells go at the selection. Judge text, or cells of the other kind, become new puzzles.
pub(super) fn paste(paste: Paste, document: &mut Document, outbox: &mut Outbox) -> Result<()> {
    match paste {
        Paste::Puzzles(import) => add(import.puzzles, import.notes, document, outbox),
        Paste::Block(Block { grid, kind: Some(kind) })
            if kind != document.board().kind() || (document.is_pristine() && grid.size().cells() > 1) =>
        {
            let notes = Vec::from_iter((kind == Kind::Numbers).then(|| JUMP_NOTE.to_owned()));
            add(vec![Board::from_valid(grid, Rules::classic(kind)).into()], notes, document, outbox)
        }
        Paste::Block(Block { grid, .. }) if grid.size().cells() == 1 => {
            document.update_selection(None, |_| grid.get(Pos::ORIGIN))
        }
        Paste::Block(Block { grid, .. }) => paste_block(&grid, document),
    }
}

fn add(puzzles: Vec<Puzzle>, notes: Vec<String>, document: &mut Document, outbox: &mut Outbox) -> Result<()> {
    let count = puzzles.len();
    document.insert(puzzles)?;
    outbox.report(format!("pasted as {}", plural(count, "new puzzle")), notes);
    Ok(())
}

/// Puts the block's corner on the selection's, growing the board as needed.
fn paste_block(block: &Grid, document: &mut Document) -> Result<()> {
    let focus = document.focus();
    let size = document.board().size();
    let first = focus.selection().first();
    let bottom = first.row() + block.size().rows();
    let right = first.col() + block.size().cols();
    let grown = Size::new(size.rows().max(bottom), size.cols().max(right))?;
    let mut board = document.board().clone();
    if grown != size {
        board = board.reshaped(Reshape::resize(grown))?;
    }
    let area = Area::between(first, Pos::new(bottom - 1, right - 1));
    board.update(area, |pos, _| block.get(Pos::new(pos.row() - first.row(), pos.col() - first.col())));
    document.replace_board(board, Focus { cursor: first, anchor: area.last(), ..focus }, None)
}
