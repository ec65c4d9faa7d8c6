//! Gridwalk's own files. These structs are the format: the live model can change freely, but a
//! change here needs a new version.
//!
//! Version 2 adds `clue`, `order` and `score` to version 1. Each may be left out, so one set of
//! structs reads both, and a file is written in the lowest version that holds it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::error::{Fault, ReadError, WriteError};
use super::{comments, text};
use crate::puzzle::{
    Board, Cell, Comments, Footprint, Grid, Jump, Kind, MAX_FILE_BYTES, NumberRules, Order, Pos, Puzzle, Rules,
    Scoring, Size, Start,
};

const VERSION: u32 = 2;

#[derive(Deserialize)]
#[serde(rename = "File")]
struct Header {
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "File", deny_unknown_fields)]
struct FileRecord<'a> {
    version: u32,
    #[serde(borrow)]
    puzzles: Vec<PuzzleRecord<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzle", deny_unknown_fields)]
struct PuzzleRecord<'a> {
    #[serde(default, skip_serializing_if = "str::is_empty")]
    title: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    notes: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    clue: Cow<'a, str>,
    #[serde(default = "top_left", skip_serializing_if = "is_top_left")]
    start: StartRecord,
    #[serde(borrow)]
    board: BoardRecord<'a>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Start", deny_unknown_fields)]
enum StartRecord {
    At { row: usize, col: usize },
    Anywhere,
}

fn top_left() -> StartRecord {
    StartRecord::At { row: 1, col: 1 }
}

fn is_top_left(start: &StartRecord) -> bool {
    matches!(start, StartRecord::At { row: 1, col: 1 })
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
enum BoardRecord<'a> {
    Letters {
        #[serde(borrow)]
        rows: Vec<RowRecord<'a>>,
    },
    Numbers {
        max_jump: Jump,
        #[serde(default, skip_serializing_if = "is_default")]
        score: ScoreRecord,
        #[serde(default, skip_serializing_if = "is_default")]
        order: OrderRecord,
        #[serde(borrow)]
        rows: Vec<RowRecord<'a>>,
    },
}

#[derive(Serialize, Deserialize, Clone, Copy, Default, PartialEq)]
#[serde(rename = "Order")]
enum OrderRecord {
    #[default]
    Rising,
    Falling,
}

#[derive(Serialize, Deserialize, Clone, Copy, Default, PartialEq)]
#[serde(rename = "Score")]
enum ScoreRecord {
    #[default]
    Sum,
    Cells,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Borrowed from the file's text where it can be, which is how an error finds its line.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct RowRecord<'a>(#[serde(borrow)] Cow<'a, str>);

pub(super) fn resembles(text: &str) -> bool {
    let has_field = |name: &str| text.split(name).skip(1).any(|after| after.trim_start().starts_with(':'));
    ["(", "File", "//", "/*", "#!["].iter().any(|opening| text.trim_start().starts_with(opening))
        && has_field("version")
        && (has_field("puzzles") || text.trim_start().starts_with('('))
}

pub(super) fn read(text: &str, is_damaged: bool) -> Result<Vec<Puzzle>, ReadError> {
    // RON ends a comment only at a line feed.
    let text: &str = &if text.contains('\n') { Cow::from(text) } else { text.replace('\r', "\n").into() };
    let locate = |fault| text::explain(fault, text);
    if is_damaged {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(locate(Fault::at(offset, "expected UTF-8 text; save the file as UTF-8")));
    }
    let file = ron::from_str::<FileRecord>(text);
    // The header is read alone only after a failure, as that costs more than reading everything.
    let version =
        file.as_ref().map(|file| file.version).or_else(|_| ron::from_str(text).map(|header: Header| header.version));
    match version {
        Ok(version) if version > VERSION => {
            return Err(ReadError::new(format!(
                "this file is format version {version}, from a newer Gridwalk; this one reads up to version {VERSION}, so update it"
            )));
        }
        Ok(0) => return Err(ReadError::new(format!("there is no format version 0; expected 1 to {VERSION}"))),
        _ => {}
    }
    let file = file.map_err(|error| ReadError {
        place: Some((error.span.start.line, error.span.start.col)),
        ..ReadError::new(error.code)
    })?;
    if file.puzzles.is_empty() {
        return Err(ReadError::new("the list of puzzles is empty"));
    }

    let mut footprint = Footprint::default();
    let comments = comments::of_each_puzzle(text, file.puzzles.len());
    let puzzles = file.puzzles.into_iter().zip(comments).enumerate().map(|(index, (puzzle, comments))| {
        let in_puzzle = |fault: Fault| Fault { message: format!("{} (puzzle {})", fault.message, index + 1), ..fault };
        let puzzle = puzzle.parse(text, comments).map_err(|fault| locate(in_puzzle(fault)))?;
        footprint = footprint.with(&puzzle);
        footprint.check().map_err(ReadError::new)?;
        Ok(puzzle)
    });
    puzzles.collect()
}

impl PuzzleRecord<'_> {
    fn parse(self, text: &str, comments: Comments) -> Result<Puzzle, Fault> {
        let (rules, rows) = match &self.board {
            BoardRecord::Letters { rows } => (Rules::Letters, rows),
            &BoardRecord::Numbers { max_jump, score, order, ref rows } => {
                let order = match order {
                    OrderRecord::Rising => Order::Rising,
                    OrderRecord::Falling => Order::Falling,
                };
                let score = match score {
                    ScoreRecord::Sum => Scoring::Sum,
                    ScoreRecord::Cells => Scoring::Cells,
                };
                (Rules::Numbers(NumberRules { max_jump, order, score }), rows)
            }
        };
        let kind = rules.kind();
        let fault =
            |part: &str, message: String| Fault { offset: text::offset_of(part, text), ..Fault::whole(message) };
        let first_row = rows.first().map_or("", |row| &row.0);
        let size = Size::new(rows.len(), cells_of(first_row, kind).count());
        let size = size.map_err(|error| fault(first_row, error.to_string()))?;

        let mut remaining = rows.iter();
        let grid = Grid::try_from_bands(size, |band| {
            for (cells, RowRecord(row)) in band.chunks_mut(size.cols()).zip(&mut remaining) {
                let mut found = 0;
                for token in cells_of(row, kind) {
                    let cell = kind.parse_cell(token).map_err(|error| fault(token, error.to_string()))?;
                    if let Some(slot) = cells.get_mut(found) {
                        *slot = cell;
                    }
                    found += 1;
                }
                if found != size.cols() {
                    return Err(fault(row, Fault::row_length(0, size.cols(), found).message));
                }
            }
            Ok(())
        })?;

        let start = match self.start {
            StartRecord::Anywhere => Start::Anywhere,
            StartRecord::At { row, col } => {
                let off_board =
                    || format!("the start, row {row}, column {col}, is off the {size} board; both count from 1");
                let pos = Pos::from_one_based(row, col).filter(|&pos| size.contains(pos));
                Start::At(pos.ok_or_else(|| fault(first_row, off_board()))?)
            }
        };
        let board = Board::from_valid(grid, rules).starting(start);
        Ok(Puzzle { title: self.title.into(), notes: self.notes.into(), clue: self.clue.into(), comments, board })
    }
}

fn cells_of(row: &str, kind: Kind) -> impl Iterator<Item = &str> {
    match kind {
        Kind::Letters => itertools::Either::Left(row.matches(|c: char| !c.is_whitespace())),
        Kind::Numbers => itertools::Either::Right(row.split_whitespace()),
    }
}

pub(super) fn write(puzzles: &[&Puzzle]) -> Result<String, WriteError> {
    Footprint::of(puzzles.iter().copied()).check().map_err(|error| WriteError(error.to_string()))?;
    let needs_version_2 = |puzzle: &&Puzzle| {
        !puzzle.clue.is_empty() || puzzle.board.rules().numbers().is_some_and(|rules| !rules.is_classic())
    };
    let version = if puzzles.iter().any(needs_version_2) { 2 } else { 1 };
    let file = FileRecord { version, puzzles: puzzles.iter().map(|puzzle| PuzzleRecord::of(puzzle)).collect() };
    let style = ron::ser::PrettyConfig::new().new_line("\n");
    let text = ron::ser::to_string_pretty(&file, style).map_err(|error| WriteError(error.to_string()))?;
    let text = comments::restore(text + "\n", puzzles.iter().map(|puzzle| &puzzle.comments));
    // Comments count towards no other limit.
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(WriteError("the file would be larger than 1 GiB, the most that Gridwalk reads".into()));
    }
    Ok(text)
}

impl<'a> PuzzleRecord<'a> {
    fn of(Puzzle { title, notes, clue, comments: _, board }: &'a Puzzle) -> Self {
        let width = board.kind().cell_text(board.grid().largest()).len();
        let rows = board.grid().rows().map(|cells| RowRecord(aligned(cells, board.kind(), width).into())).collect();
        Self {
            title: Cow::Borrowed(title),
            notes: Cow::Borrowed(notes),
            clue: Cow::Borrowed(clue),
            start: board
                .start()
                .pos()
                .map_or(StartRecord::Anywhere, |pos| StartRecord::At { row: pos.row() + 1, col: pos.col() + 1 }),
            board: match board.rules() {
                Rules::Letters => BoardRecord::Letters { rows },
                Rules::Numbers(NumberRules { max_jump, order, score }) => {
                    let order = match order {
                        Order::Rising => OrderRecord::Rising,
                        Order::Falling => OrderRecord::Falling,
                    };
                    let score = match score {
                        Scoring::Sum => ScoreRecord::Sum,
                        Scoring::Cells => ScoreRecord::Cells,
                    };
                    BoardRecord::Numbers { max_jump, score, order, rows }
                }
            },
        }
    }
}

/// A row whose numbers line up with those of the others, so that the file reads like its board.
fn aligned(cells: &[Cell], kind: Kind, width: usize) -> String {
    let mut row = String::with_capacity(cells.len() * (width + 1));
    for (col, &cell) in cells.iter().enumerate() {
        if kind == Kind::Numbers {
            let digits = cell.value().and_then(u32::checked_ilog10).unwrap_or(0) as usize + 1;
            row.extend(std::iter::repeat_n(' ', width - digits + usize::from(col > 0)));
        }
        kind.push_cell(cell, &mut row);
    }
    row
}
