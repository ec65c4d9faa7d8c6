//! The clipboard's text: whole puzzles, or cells to put on a board.

use std::cell::LazyCell;

use super::{Hints, Import, Problem, ReadError, Scorer, Syntax, surroundings, table, text};
use crate::puzzle::{Grid, Kind};

/// What the clipboard holds.
#[derive(Clone, Debug)]
pub enum Paste {
    /// Whole puzzles: judge text, or a Gridwalk file.
    Puzzles(Import),
    /// Cells to put on a board.
    Block(Block),
}

/// Cells from the clipboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// The cells.
    pub grid: Grid,
    /// What they are; `None` if all are empty.
    pub kind: Option<Kind>,
    /// What was skipped around them.
    pub notes: Vec<String>,
    /// A problem whose input they may be instead.
    pub also_fits: Option<Problem>,
}

impl Paste {
    /// A problem whose input the text may be, and which would read it otherwise.
    pub fn also_fits(&self) -> Option<Problem> {
        match self {
            Self::Puzzles(import) => import.also_fits,
            Self::Block(block) => block.also_fits,
        }
    }
}

/// Reads the clipboard's text.
pub(crate) fn read_paste(pasted: &str, hints: Hints, scorer: Scorer) -> Result<Paste, ReadError> {
    // What someone has chosen to copy is cells, even if it counts 0, 1, 2.
    let as_file = || super::read_scored(pasted.as_bytes(), Hints { labels: Some(false), ..hints }, scorer);
    if hints.problem.is_some() {
        return as_file().map(Paste::Puzzles);
    }
    let text = text::tidy(pasted.into());
    let as_block = || match table::read_block(&text, hints) {
        Ok((grid, kind)) => Ok(Block { grid, kind, notes: Vec::new(), also_fits: None }),
        Err(fault) => Err(text::explain(fault, &text)),
    };

    let is_bare = LazyCell::new(|| surroundings::sort(&text, false).skipped.is_empty());

    // Spreadsheets copy with tabs, or a cell to a line, and such cells may fit as judge text by chance.
    let is_from_a_sheet = text.contains('\t') || text::lines(&text).all(|line| !line.contains(' '));
    if is_from_a_sheet && *is_bare {
        match as_block() {
            Ok(block) => {
                let may_have_header = block
                    .grid
                    .rows()
                    .next()
                    .is_some_and(|row| row.len() > 2 && row[2..].iter().all(|cell| cell.is_empty()));
                let cases =
                    may_have_header.then(as_file).and_then(Result::ok).filter(|import| import.syntax == Syntax::Judge);
                let also_fits = cases.map(|import| Problem::classic(import.puzzles[0].board.kind()));
                return Ok(Paste::Block(Block { also_fits, ..block }));
            }
            Err(error) if error.doubt.is_some() => return Err(error),
            Err(_) => {}
        }
    }
    match as_file() {
        Ok(Import { syntax: Syntax::Table { .. }, puzzles, notes, also_fits }) if puzzles.len() == 1 => {
            let board = &puzzles[0].board;
            let found = Block { grid: board.grid().clone(), kind: Some(board.kind()), notes, also_fits };
            // With nothing around them, blank rows and columns count.
            Ok(Paste::Block(is_bare.then(as_block).and_then(Result::ok).unwrap_or(found)))
        }
        Ok(import) => Ok(Paste::Puzzles(import)),
        Err(error) if text::lines(pasted).nth(1).is_none() => as_block().map(Paste::Block).or(Err(error)),
        Err(error) => Err(error),
    }
}
