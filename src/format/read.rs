//! From bytes to puzzles, whatever their format.

use std::borrow::Cow;

use rayon::prelude::*;

use super::sample::{self, Sample};
use super::skipped::Skipped;
use super::{Doubt, Format, Header, PROBLEMS, Problem, ReadError, native, surroundings, text};
use crate::Choice;
use crate::puzzle::{Board, Footprint, Kind, LimitError, Puzzle};

/// No judge's input is longer, so a longer text is not tried as another problem's.
const MOST_BYTES_TO_RETRY: usize = 4 << 20;
const LEAST_BYTES_FOR_THREADS: usize = 2 << 20;

/// What is known of a text from outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// What the file's name says.
    pub format: Option<Format>,
    /// Whose text it is. It gives its rules to cases and tables, but never to a Gridwalk file.
    pub problem: Option<Problem>,
    /// Whether a table's first row or column of 0, 1, 2… holds labels.
    pub labels: Option<bool>,
    /// Whether `1,000` in a table is one number.
    pub thousands: Option<bool>,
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
    /// Another problem whose input the text may be, if none was named.
    pub also_fits: Option<Problem>,
}

/// Reads a document's worth of puzzles in any format. `named` is what the file's name says, if
/// anything: a table is a table even where it would also fit as judge text.
///
/// Bare numbers after a sample are an error here; [`crate::import::read`] accepts the right answers.
pub fn read(bytes: &[u8], named: Option<Format>) -> Result<Import, ReadError> {
    read_scored(bytes, Hints { format: named, ..Hints::default() }, &|_| None)
}

/// Gives a board's best score, if it can, to tell a sample's answers from a cut-off case.
pub(crate) type Scorer<'a> = &'a (dyn Fn(&Board) -> Option<u64> + Sync);

/// Says whether the caller can hold this much.
type Admit = fn(Footprint) -> Result<(), LimitError>;

pub(crate) fn read_scored(bytes: &[u8], hints: Hints, scorer: Scorer) -> Result<Import, ReadError> {
    read_with(bytes, hints, scorer, Footprint::check, |puzzle, _| puzzle)
}

pub(crate) fn read_each<T: Send>(
    bytes: &[u8],
    hints: Hints,
    scorer: Scorer,
    each: impl Fn(Puzzle, usize) -> T + Sync,
) -> Result<Import<T>, ReadError> {
    read_with(bytes, hints, scorer, |_| Ok(()), each)
}

fn read_with<T: Send>(
    bytes: &[u8],
    hints: Hints,
    scorer: Scorer,
    admit: Admit,
    each: impl Fn(Puzzle, usize) -> T + Sync,
) -> Result<Import<T>, ReadError> {
    // Each of these is a pass over all the bytes, so for a large text they go side by side.
    let ((decoded, is_damaged), is_ascii) = match bytes.len() {
        ..LEAST_BYTES_FOR_THREADS => (text::decode(bytes), false),
        _ => rayon::join(|| text::decode(bytes), || bytes.is_ascii()),
    };
    if decoded.trim().is_empty() {
        return Err(ReadError::new("the text is empty"));
    }
    if hints.format == Some(Format::Ron) || native::resembles(&decoded) {
        let puzzles = hand_over(native::read(&decoded, is_damaged)?, each);
        return Ok(Import { puzzles, syntax: Syntax::Ron, notes: Vec::new(), also_fits: None });
    }

    let text = if is_ascii { decoded } else { text::tidy(decoded) };
    // A Windows console leaves its end-of-input mark in a file.
    let text = text.trim_end_matches(['\r', '\n', '\u{1A}']);
    let other_problem = || {
        let fits = |problem: &Problem| {
            let import = read_text(text, Hints { problem: Some(*problem), ..hints }, scorer, admit, |_, _| ());
            import.is_ok_and(|import| import.syntax == Syntax::Judge)
        };
        let is_worth_trying = hints.problem.is_none() && text.len() <= MOST_BYTES_TO_RETRY;
        PROBLEMS.iter().copied().filter(|problem| is_worth_trying && !problem.is_classic()).find(fits)
    };
    match read_text(text, hints, scorer, admit, each) {
        // What was skipped above a table may be another problem's header.
        Ok(import) if import.syntax != Syntax::Judge && !import.notes.is_empty() => {
            Ok(Import { also_fits: import.also_fits.or_else(other_problem), ..import })
        }
        Err(error) if error.doubt.is_none() => {
            Err(ReadError { doubt: other_problem().map(|problem| Doubt::Problem(problem.keyword())), ..error })
        }
        result => result,
    }
}

fn read_text<T: Send>(
    text: &str,
    hints: Hints,
    scorer: Scorer,
    admit: Admit,
    each: impl Fn(Puzzle, usize) -> T + Sync,
) -> Result<Import<T>, ReadError> {
    let locate = |fault| text::explain(fault, text);
    let mut skipped = Skipped::default();
    let mut data: Cow<str>;
    let sample = if let Some(outline) = sample::plain(text, hints, scorer, &mut skipped) {
        Sample::Cases(outline)
    } else {
        let sorted = surroundings::sort(text, hints.has_names());
        skipped = sorted.skipped;
        data = sorted.text;
        sample::find(&mut data, &sorted.passages, hints, scorer, &mut skipped).map_err(locate)?
    };
    // The very same cells may do under another kind of header, with no need to read them again.
    let other_header = match &sample {
        Sample::Cases(outline) => outline.has_square_headers().then_some(Header::RowsAndColumns),
        Sample::Tables { boards, are_lists } => {
            (*are_lists && boards[0].kind() == Kind::Numbers).then_some(Header::List)
        }
    };
    let (puzzles, syntax) = match sample {
        Sample::Cases(outline) => {
            let footprint = outline.footprint();
            admit(footprint).map_err(ReadError::new)?;
            let puzzles = outline.map(|puzzle| each(puzzle, footprint.puzzles)).map_err(locate)?;
            (puzzles, Syntax::Judge)
        }
        Sample::Tables { boards, .. } => {
            let mut puzzles: Vec<Puzzle> = boards.into_iter().map(Puzzle::from).collect();
            admit(Footprint::of(&puzzles)).map_err(ReadError::new)?;
            let mut lacks_jump = puzzles.iter().any(|puzzle| puzzle.board.kind() == Kind::Numbers);
            if let Some(problem) = hints.problem.filter(|problem| !problem.is_classic()) {
                lacks_jump = false;
                for puzzle in &mut puzzles {
                    let size = puzzle.board.size();
                    if problem.is_square() && size.rows() != size.cols() {
                        return Err(ReadError::new(format!(
                            "this table is {size}, and the boards of {problem} are square"
                        )));
                    }
                    problem.give_rules(&mut puzzle.board);
                }
            }
            (hand_over(puzzles, each), Syntax::Table { lacks_jump })
        }
    };
    let mut others = PROBLEMS.iter().copied().filter(|problem| hints.problem.is_none() && !problem.is_classic());
    let also_fits = others.find(|problem| Some(problem.header) == other_header);
    Ok(Import { puzzles, syntax, notes: skipped.notes(text), also_fits })
}

fn hand_over<T: Send>(puzzles: Vec<Puzzle>, each: impl Fn(Puzzle, usize) -> T + Sync) -> Vec<T> {
    let count = puzzles.len();
    puzzles.into_par_iter().map(|puzzle| each(puzzle, count)).collect()
}
