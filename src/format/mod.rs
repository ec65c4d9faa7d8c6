//! Text to puzzles and back: Gridwalk's own RON files, judge text and tables.
//!
//! All but RON is read in two steps. `surroundings` sorts the lines into data and the rest, and
//! `sample` hands the data to the strict grammars in `judge` and `table`.

mod comments;
mod error;
mod judge;
mod native;
mod paste;
mod read;
mod sample;
mod sheet;
mod skipped;
mod surroundings;
mod table;
mod text;

pub use error::{Doubt, ReadError, WriteError};
pub use judge::{Answers, Cases, Header, Limits, PROBLEMS, Problem};
pub(crate) use paste::read_paste;
pub use paste::{Block, Paste};
pub use read::{Hints, Import, Syntax, read};
pub(crate) use read::{Scorer, read_each, read_scored};
pub use table::write_block;
pub(crate) use text::plain_form;

use std::path::Path;

use crate::puzzle::{NumberRules, Puzzle, Start};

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
            let rules = board.rules().numbers().map(|rules @ NumberRules { max_jump, order: _, score: _ }| {
                if rules.is_classic() {
                    format!("the longest jump ({max_jump})")
                } else {
                    format!("the rules ({})", board.rules().summary())
                }
            });
            let start = (board.start() != Start::default()).then(|| format!("the start ({})", board.start()));
            let lost = rules.into_iter().chain(start).map(|what| format!("a table holds only cells, not {what}"));
            let separator = if format == Format::Csv { ',' } else { '\t' };
            Ok(plain(table::write(board, separator), lost.collect()))
        }
        (Format::Csv | Format::Tsv, _) => {
            Err(WriteError(format!("a table holds one board, and there are {}; choose one", puzzles.len())))
        }
    }
}
