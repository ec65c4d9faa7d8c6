//! Cells with no header: CSV, TSV, bare grids and nested lists.

mod header_heuristics;
mod rows;

use std::ops::Range;

use itertools::Itertools;

use super::error::{Fault, ReadError};
use super::{heading, text};
use crate::puzzle::{Board, Cell, Grid, Kind, Rules, Size};
use rows::Row;

/// A board read from a file's table.
pub(super) struct Table {
    pub(super) board: Board,
    pub(super) notes: Vec<String>,
}

/// Cells from the clipboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// The cells.
    pub grid: Grid,
    /// What they are; `None` if all are empty.
    pub kind: Option<Kind>,
}

/// Reads a file's table, without the headings, blank rows and blank columns around the board.
pub(super) fn read(text: &str) -> Result<Table, Fault> {
    let mut notes = Vec::new();
    let mut note = |offset, what| notes.push(heading::skipped(text, offset, what));
    let output = output_below(text);
    let mut rows = rows::split(&text[..output.unwrap_or(text.len())], false)?;
    rows.retain(|row| !row.fields.as_slice().starts_with("```"));
    spell_out_words(&mut rows);
    let kind = kind_of(&rows).unwrap_or(Kind::Letters);

    let width = usual_width(&rows);
    let first_row = rows.iter().position(|row| !row.is_blank() && !is_heading(row, kind, width)).unwrap_or(0);
    header_heuristics::refuse_labels(&rows, first_row)?;
    if let Some(heading) = rows.drain(..first_row).next() {
        note(heading.offset, "the heading");
    }
    if let Some((blank, _)) = rows.iter().tuple_windows().find(|(row, _)| row.is_blank()) {
        note(blank.offset, "a row with no cells (write \".\" for an empty cell)");
    }
    rows.retain(|row| !row.is_blank());
    output.into_iter().for_each(|offset| note(offset, "the sample's output"));

    let filled = rows.iter().flat_map(|row| {
        let is_filled = |&col: &usize| !row.fields[col].is_empty();
        (0..row.fields.len()).find(is_filled).into_iter().chain((0..row.fields.len()).rfind(is_filled))
    });
    let (left, right) = filled.minmax().into_option().ok_or_else(|| Fault::whole("the table is empty"))?;
    notes.extend(header_heuristics::about_first_row(&rows));
    let grid = grid(&rows, left..(right + 1).min(usual_width(&rows)), kind, text)?;
    Ok(Table { board: Board::from_valid(grid, Rules::classic(kind)), notes })
}

/// Reads cells copied from a spreadsheet or another board. Every row and column counts, blank or
/// not, so that the block keeps its shape.
pub(super) fn read_block(text: &str) -> Result<Block, ReadError> {
    let text = text::tidy(text.into());
    let block = rows::split(&text, true).and_then(|mut rows| {
        spell_out_words(&mut rows);
        let width = usual_width(&rows).max(1);
        // A blank line is a cell only in a single column.
        rows.retain(|row| width == 1 || !row.fields.is_empty());
        rows.iter_mut().filter(|row| row.fields.is_empty()).for_each(|row| row.fields.push_field(""));
        let kind = kind_of(&rows);
        Ok(Block { grid: grid(&rows, 0..width, kind.unwrap_or(Kind::Letters), &text)?, kind })
    });
    block.map_err(|fault| text::explain(fault, &text))
}

fn grid(rows: &[Row], cols: Range<usize>, kind: Kind, text: &str) -> Result<Grid, Fault> {
    let size = Size::new(rows.len(), cols.len());
    let size = size.map_err(|error| Fault::at(rows.first().map_or(0, |row| row.offset), error))?;
    let mut remaining = rows.iter();
    Grid::try_from_bands(size, |band| {
        for (cells, row) in band.chunks_mut(size.cols()).zip(&mut remaining) {
            for (cell, (col, field)) in cells.iter_mut().zip(row.fields.iter().enumerate().skip(cols.start)) {
                *cell = parse(field, kind).map_err(|error| Fault::at(row.offset_of(col, text), error))?;
            }
            if row.fields.len() < cols.end || row.fields.iter().skip(cols.end).any(|field| !field.is_empty()) {
                let found = row.fields.len().saturating_sub(cols.start);
                return Err(Fault::row_length(row.offset_of(cols.end, text), cols.len(), found));
            }
        }
        Ok(())
    })
}

fn parse(field: &str, kind: Kind) -> Result<Cell, crate::puzzle::CellError> {
    if field.is_empty() {
        return Ok(Cell::EMPTY);
    }
    kind.parse_cell(field)
        .or_else(|error| written_as_float(field).and_then(|whole| kind.parse_cell(&whole).ok()).ok_or(error))
}

/// A whole number as data tools may write it, such as 3.0 or 1.4E+01. Not 3.000, which might be
/// three thousand, nor 1.2E+08, which has lost digits.
fn written_as_float(field: &str) -> Option<String> {
    let whole = field.parse().ok().filter(|number: &f64| number.fract() == 0.0)?.to_string();
    let is_exact = match field.split_once(['e', 'E']) {
        Some((mantissa, _)) => mantissa.bytes().filter(u8::is_ascii_digit).count() >= whole.len(),
        None => field.ends_with(".0") || field.ends_with(".00"),
    };
    is_exact.then_some(whole)
}

/// Where rows are written as words, like `KMTRK`, makes each letter a field.
fn spell_out_words(rows: &mut [Row]) {
    let word = |row: &Row| {
        let word = row.filled().exactly_one().ok()?;
        let digits = word.bytes().filter(u8::is_ascii_digit).count();
        (2 * digits < word.len() && !word.contains(' ')).then(|| word.to_owned())
    };

    let Some(last) = rows.iter().rfind(|row| !row.is_blank()).and_then(word).filter(|word| word.chars().count() > 1)
    else {
        return;
    };
    // "Grid" is a heading over rows of capitals, but over small letters it is a row that a keyboard capitalised.
    let is_title = |word: &str| {
        let is_mixed = word.contains(char::is_lowercase) && word.contains(char::is_uppercase);
        word.ends_with(':')
            || heading::announces_input(word)
            || (is_mixed && (word.len() != last.len() || !last.contains(char::is_lowercase)))
    };
    for (index, row) in rows.iter_mut().enumerate() {
        if let Some(word) = word(row).filter(|word| index > 0 || !is_title(word)) {
            row.fields = word.matches(|_| true).collect();
        }
    }
}

/// The kind that more rows begin like.
fn kind_of(rows: &[Row]) -> Option<Kind> {
    let firsts = || rows.iter().filter_map(|row| row.filled().find(|&field| field != "."));
    let numbers = firsts().filter(|field| !field.starts_with(char::is_alphabetic)).count();
    let letters = firsts().filter(|field| Kind::Letters.parse_cell(field).is_ok()).count();
    firsts().next().map(|_| if numbers >= letters.max(1) { Kind::Numbers } else { Kind::Letters })
}

/// The commonest number of fields, so that an error names the odd row out.
fn usual_width(rows: &[Row]) -> usize {
    let widths = rows.iter().map(|row| row.fields.len()).filter(|&width| width > 0);
    let counts = widths.clone().counts();
    widths.rev().max_by_key(|width| counts[width]).unwrap_or(0)
}

/// Prose or column names, as opposed to a first row with a bad cell in it.
fn is_heading(row: &Row, kind: Kind, width: usize) -> bool {
    let letters_in = |field: &str| field.chars().filter(|c| c.is_alphabetic()).count();
    let has_cell = row.filled().any(|field| parse(field, kind).is_ok());
    let has_word = row.filled().any(|field| letters_in(field) > 1);
    let text = row.fields.as_slice();
    if kind == Kind::Letters && text.len() == width && text.bytes().all(|byte| byte.is_ascii_uppercase()) {
        // A row of the board with stray spaces in it.
        return false;
    }
    (!has_cell && row.filled().any(|field| letters_in(field) > 0)) || (has_word && row.fields.len() != width)
}

/// Where a heading such as "Sample Output" begins, if one answer follows it and ends the text.
fn output_below(text: &str) -> Option<usize> {
    let tail = &text[text.ceil_char_boundary(text.len().saturating_sub(256))..];
    let (title, answer) = text::lines(tail).tuple_windows().last()?;
    let offset = text::offset_of(title, text).filter(|&offset| !text[..offset].trim().is_empty());
    offset.filter(|_| heading::announces_output(title) && heading::answer(answer).is_some())
}

/// Appends a line for each row of `grid`.
pub(super) fn push_rows(grid: &Grid, kind: Kind, separator: Option<char>, text: &mut String) {
    for row in grid.rows() {
        for (col, &cell) in row.iter().enumerate() {
            text.extend(separator.filter(|_| col > 0));
            kind.push_cell(cell, text);
        }
        text.push('\n');
    }
}

/// Empty cells are written as `.`, so that an empty row or column is not lost.
pub(super) fn write(board: &Board, separator: char) -> String {
    let mut text = String::new();
    push_rows(board.grid(), board.kind(), Some(separator), &mut text);
    text
}

/// Cells as a spreadsheet pastes them: parted by tabs, with the empty ones blank.
pub fn write_block(grid: &Grid, kind: Kind) -> String {
    let mut text = String::new();
    push_rows(grid, kind, Some('\t'), &mut text);
    text.replace('.', "")
}
