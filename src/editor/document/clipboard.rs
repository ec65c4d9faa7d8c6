//! Puts what the clipboard holds into a document.

use anyhow::Result;

use super::{Document, Focus, JUMP_NOTE};
use crate::editor::outbox::Outbox;
use crate::format::{Block, Paste, Syntax};
use crate::plural;
use crate::puzzle::{Area, Board, Grid, Kind, Pos, Puzzle, Reshape, Rules, Size};

/// Cells go at the selection. Judge text, or cells of the other kind, become new puzzles.
pub(super) fn paste(paste: Paste, document: &mut Document, outbox: &mut Outbox) -> Result<()> {
    let Block { grid, kind, mut notes, .. } = match paste {
        Paste::Puzzles(mut import) => {
            if import.syntax == (Syntax::Table { lacks_jump: true }) {
                import.notes.insert(0, JUMP_NOTE.into());
            }
            return add(import.puzzles, import.notes, document, outbox);
        }
        Paste::Block(block) => block,
    };
    let is_one_cell = grid.size().cells() == 1;
    if let Some(kind) = kind.filter(|&kind| kind != document.board().kind() || (document.is_pristine() && !is_one_cell))
    {
        if kind == Kind::Numbers {
            notes.insert(0, JUMP_NOTE.into());
        }
        return add(vec![Board::from_valid(grid, Rules::classic(kind)).into()], notes, document, outbox);
    }
    if !notes.is_empty() {
        outbox.report(format!("pasted {}", plural(grid.size().cells(), "cell")), notes);
    }
    if is_one_cell { document.update_selection(None, |_| grid.get(Pos::ORIGIN)) } else { paste_block(&grid, document) }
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
