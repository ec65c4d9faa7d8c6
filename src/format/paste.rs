use super::table::{self, Block};
use super::{Import, ReadError, Scorer, Syntax, text};

/// What the clipboard holds.
#[derive(Clone, Debug)]
pub enum Paste {
    /// Whole puzzles: judge text, or a Gridwalk file.
    Puzzles(Import),
    /// Cells to put on a board.
    Block(Block),
}

/// Reads the clipboard's text.
pub(crate) fn read_paste(pasted: &str, scorer: Scorer) -> Result<Paste, ReadError> {
    // Spreadsheets copy with tabs, or a cell to a line, and such cells may fit as judge text by chance.
    let is_from_a_sheet = pasted.contains('\t') || text::lines(pasted).all(|line| !line.contains(char::is_whitespace));
    if is_from_a_sheet && let Ok(block) = table::read_block(pasted) {
        return Ok(Paste::Block(block));
    }
    match super::read_scored(pasted.as_bytes(), None, scorer) {
        Ok(Import { syntax: Syntax::Table { .. }, puzzles, .. }) => {
            Ok(Paste::Block(table::read_block(pasted).unwrap_or_else(|_| Block {
                grid: puzzles[0].board.grid().clone(),
                kind: Some(puzzles[0].board.kind()),
            })))
        }
        Ok(import) => Ok(Paste::Puzzles(import)),
        Err(error) if text::lines(pasted).nth(1).is_none() => {
            table::read_block(pasted).map(Paste::Block).or(Err(error))
        }
        Err(error) => Err(error),
    }
}
