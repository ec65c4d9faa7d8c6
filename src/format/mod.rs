//! Text to puzzles and back: Gridwalk's own RON files, judge text and tables.

mod comments;
mod error;
mod heading;
mod judge;
mod native;
mod paste;
mod table;
mod text;

pub use error::{ReadError, WriteError};
pub use judge::{Answers, Cases, Header, Limits, PROBLEMS, Problem};
pub use paste::Paste;
pub(crate) use paste::read_paste;
pub use table::{Block, write_block};
#[cfg(feature = "gui")]
pub(crate) use text::plain_form;

use std::path::Path;

use rayon::prelude::*;

use crate::puzzle::{Board, Footprint, Puzzle, Start};
use error::Fault;

/// A way to write puzzles down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Gridwalk's own format, the only one that holds everything.
    Ron,
    /// A judge's input. With no problem, writing picks the usual one for the puzzles.
    Judge(Option<Problem>),
    /// One board, separated by commas.
    Csv,
    /// One board, separated by tabs.
    Tsv,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "ron" => Some(Self::Ron),
            "csv" => Some(Self::Csv),
            "tsv" => Some(Self::Tsv),
            "txt" | "in" => Some(Self::Judge(None)),
            _ => None,
        }
    }
}

/// What a text turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// A Gridwalk file.
    Ron,
    /// Cases with headers.
    Judge,
    /// Cells alone.
    Table {
        /// Whether they are numbers, so that the board's longest jump of 1 is not from the text.
        lacks_jump: bool,
    },
}

/// What was read from a text.
#[derive(Clone, Debug)]
pub struct Import<T = Puzzle> {
    /// One item for each puzzle, in order; never empty.
    pub puzzles: Vec<T>,
    /// What the text turned out to be.
    pub syntax: Syntax,
    /// What was skipped, for the user to see.
    pub notes: Vec<String>,
}

/// Reads a document's worth of puzzles in any format. `named` is what the file's name says, if
/// anything: a table is a table even where it would also fit as judge text.
///
/// Bare numbers after a sample are an error here; [`crate::import::read`] accepts the right answers.
pub fn read(bytes: &[u8], named: Option<Format>) -> Result<Import, ReadError> {
    read_scored(bytes, named, &|_| None)
}

/// Gives a board's best score, if it can, to tell a sample's answers from a cut-off case.
pub(crate) type Scorer<'a> = &'a (dyn Fn(&Board) -> Option<u64> + Sync);

pub(crate) fn read_scored(bytes: &[u8], named: Option<Format>, scorer: Scorer) -> Result<Import, ReadError> {
    read_with(bytes, named, scorer, Footprint::check, |puzzle, _| puzzle)
}

pub(crate) fn read_each<T: Send>(
    bytes: &[u8],
    named: Option<Format>,
    scorer: Scorer,
    each: impl Fn(Puzzle, usize) -> T + Sync,
) -> Result<Import<T>, ReadError> {
    read_with(bytes, named, scorer, |_| Ok(()), each)
}

fn read_with<T: Send>(
    bytes: &[u8],
    named: Option<Format>,
    scorer: Scorer,
    admit: fn(Footprint) -> Result<(), crate::puzzle::LimitError>,
    each: impl Fn(Puzzle, usize) -> T + Sync,
) -> Result<Import<T>, ReadError> {
    let (decoded, is_damaged) = text::decode(bytes);
    if decoded.trim().is_empty() {
        return Err(ReadError::new("the text is empty"));
    }
    if named == Some(Format::Ron) || native::resembles(&decoded) {
        let puzzles = native::read(&decoded, is_damaged)?;
        let count = puzzles.len();
        let puzzles = puzzles.into_par_iter().map(|puzzle| each(puzzle, count)).collect();
        return Ok(Import { puzzles, syntax: Syntax::Ron, notes: Vec::new() });
    }

    let text = text::tidy(decoded);
    // A Windows console leaves its end-of-input mark in a file.
    let text = text.trim_end_matches(['\r', '\n', '\u{1A}']);
    let locate = |fault: Fault| text::explain(fault, text);
    match outline(text, named, scorer).map_err(locate)? {
        Outline::Table(table) => {
            let syntax = Syntax::Table { lacks_jump: table.board.rules().max_jump().is_some() };
            Ok(Import { puzzles: vec![each(table.board.into(), 1)], syntax, notes: table.notes })
        }
        Outline::Judge(outline) => {
            let footprint = outline.footprint();
            admit(footprint).map_err(ReadError::new)?;
            let puzzles = outline.map(|board| each(board.into(), footprint.puzzles)).map_err(locate)?;
            Ok(Import { puzzles, syntax: Syntax::Judge, notes: outline.notes })
        }
    }
}

enum Outline<'a> {
    Judge(judge::Outline<'a>),
    Table(table::Table),
}

/// Tells judge text from a table. What begins with a header line is judge text, so that a damaged
/// case is reported instead of being read as a grid.
fn outline<'a>(text: &'a str, named: Option<Format>, scorer: Scorer<'a>) -> Result<Outline<'a>, Fault> {
    let opening = judge::Opening::of(text).filter(|_| !matches!(named, Some(Format::Csv | Format::Tsv)));
    let Some(opening) = opening else { return table::read(text).map(Outline::Table) };
    let as_judge = judge::Outline::of(text, scorer);
    match (as_judge, opening) {
        (as_judge, judge::Opening::Header) => as_judge.map(Outline::Judge),
        (Err(fault), judge::Opening::OnlyLine) => Err(fault),
        (Err(_), judge::Opening::Row) => table::read(text).map(Outline::Table),
        (Ok(outline), judge::Opening::Row) => match table::read(text).map(|table| table.board.size()) {
            Ok(size) if size.rows() == size.cols() => Err(Fault::whole(format!(
                "this reads both as judge text and as a bare {size} grid; \
                 put each header on its own line, or separate the grid's cells with commas"
            ))),
            _ => Ok(Outline::Judge(outline)),
        },
        (Ok(outline), judge::Opening::OnlyLine) => Ok(Outline::Judge(outline)),
    }
}

/// Puzzles written down.
#[derive(Clone, Debug)]
pub struct Export {
    /// The file's content.
    pub text: String,
    /// The problem whose layout was used, for judge text.
    pub problem: Option<Problem>,
    /// What the format leaves out, and which of a judge's limits the puzzles exceed.
    pub warnings: Vec<String>,
}

/// Writes `puzzles`, or says why the format cannot hold them.
pub fn write(puzzles: &[&Puzzle], format: Format) -> Result<Export, WriteError> {
    let plain = |text, warnings| Export { text, problem: None, warnings };
    match (format, puzzles) {
        (_, []) => Err(WriteError("there is no puzzle to write".into())),
        (Format::Ron, _) => Ok(plain(native::write(puzzles)?, Vec::new())),
        (Format::Judge(problem), _) => judge::write(puzzles, problem),
        (Format::Csv | Format::Tsv, [Puzzle { board, .. }]) => {
            let jump = board.rules().max_jump().map(|jump| format!("the longest jump ({jump})"));
            let start = (board.start() != Start::default()).then(|| format!("the start ({})", board.start()));
            let lost = jump.into_iter().chain(start).map(|what| format!("a table holds only cells, not {what}"));
            let separator = if format == Format::Csv { ',' } else { '\t' };
            Ok(plain(table::write(board, separator), lost.collect()))
        }
        (Format::Csv | Format::Tsv, _) => {
            Err(WriteError(format!("a table holds one board, and there are {}; choose one", puzzles.len())))
        }
    }
}
