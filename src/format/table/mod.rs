//! The grammar of cells with no header: CSV, TSV, bare grids, Markdown tables and nested lists.

mod fields;
mod labels;
mod numbers;
mod rows;

use std::ops::Range;

use itertools::Itertools;

use super::error::{Doubt, Fault};
use super::skipped::Skipped;
use super::surroundings::{Form, Passage};
use super::{Hints, text};
use crate::puzzle::{Board, Cell, Grid, Kind, Rules, Size};
pub(super) use numbers::ungrouped;
use rows::Row;

/// Reads a file's table, without the labels, blank rows and blank columns around the board.
pub(super) fn read(text: &str, passage: &Passage, hints: Hints, skipped: &mut Skipped) -> Result<Board, Fault> {
    let mut rows = rows_of(text, passage, hints)?;
    if let Some(blank) = rows.iter().find(|row| row.is_blank() && row.fields.len() > 1) {
        skipped.add_apart(blank.offset, "a row with no cells (write \".\" for an empty cell)");
    }
    rows.retain(|row| !row.is_blank());
    let kind = kind_of(&rows).unwrap_or(Kind::Letters);
    if !rows.is_empty() && passage.form != Form::List {
        labels::settle(&mut rows, kind, passage.has_blank_corner, hints.labels, skipped)?;
    }

    let filled = rows.iter().flat_map(|row| {
        let is_filled = |&col: &usize| !row.fields[col].is_empty();
        (0..row.fields.len()).find(is_filled).into_iter().chain((0..row.fields.len()).rfind(is_filled))
    });
    let (left, right) = filled.minmax().into_option().ok_or_else(|| Fault::whole("the table is empty"))?;
    if left > 0 {
        skipped.add_apart(rows[0].offset, "the blank first column (write \".\" for an empty cell), beginning");
    }
    let cols = left..(right + 1).min(usual_width(&rows));
    let side = rows[0].fields.get(left).and_then(text::lone_number);
    if passage.form != Form::List && rows[0].filled().count() == 2 && side == Some(rows.len() as u64 - 1) {
        skipped.remark("read the first row as cells; if it is a judge's header, remove it".into());
    }
    for (row, which) in [(&rows[0], "first"), (&rows[rows.len() - 1], "last")] {
        if kind == Kind::Numbers
            && cols.len() > 2
            && row.filled().count() == 1
            && row.fields.get(left).is_some_and(|field| !field.is_empty())
        {
            skipped.remark(format!("read the {which} row as cells, though its one number may be a title or an answer"));
        }
    }
    let grid = grid(&rows, cols, kind, hints.thousands, text)?;
    Ok(Board::from_valid(grid, Rules::classic(kind)))
}

/// The size of the table in `passage`, if its rows are alike.
pub(super) fn size(text: &str, passage: &Passage) -> Option<Size> {
    let rows = rows_of(text, passage, Hints::default()).ok()?;
    let widths = rows.iter().filter(|row| !row.is_blank()).map(|row| row.fields.len());
    Size::new(widths.clone().count(), widths.clone().all_equal_value().ok()?).ok()
}

/// Reads cells copied from a spreadsheet or another board. Every row and column counts, blank or
/// not, so that the block keeps its shape.
pub(super) fn read_block(text: &str, hints: Hints) -> Result<(Grid, Option<Kind>), Fault> {
    let mut rows = rows::split(text, 0, hints, true)?;
    spell_out_words(&mut rows);
    let width = usual_width(&rows).max(1);
    // A blank line is a cell only in a single column.
    rows.retain(|row| width == 1 || !row.fields.is_empty());
    for row in rows.iter_mut().filter(|row| row.fields.is_empty()) {
        row.fields = [""].into_iter().collect();
    }
    let kind = kind_of(&rows);
    Ok((grid(&rows, 0..width, kind.unwrap_or(Kind::Letters), hints.thousands, text)?, kind))
}

fn rows_of(text: &str, passage: &Passage, hints: Hints) -> Result<Vec<Row>, Fault> {
    let text = &text[..passage.range.end];
    let mut rows = match passage.form {
        Form::List => rows::split_list(text, passage.range.start)?,
        Form::Lines | Form::Rows => rows::split(text, passage.range.start, hints, false)?,
    };
    spell_out_words(&mut rows);
    Ok(rows)
}

fn grid(rows: &[Row], cols: Range<usize>, kind: Kind, thousands: Option<bool>, text: &str) -> Result<Grid, Fault> {
    let size = Size::new(rows.len(), cols.len());
    let size = size.map_err(|error| Fault::at(rows.first().map_or(0, |row| row.offset), error))?;
    let mut remaining = rows.iter();
    Grid::try_from_bands(size, |band| {
        for (cells, row) in band.chunks_mut(size.cols()).zip(&mut remaining) {
            for (cell, (col, field)) in cells.iter_mut().zip(row.fields.iter().enumerate().skip(cols.start)) {
                *cell = parse(field, kind, thousands).map_err(|fault| fault.moved_to(row.offset_of(col, text)))?;
            }
            if row.fields.len() < cols.end || row.fields.iter().skip(cols.end).any(|field| !field.is_empty()) {
                let found = row.fields.len().saturating_sub(cols.start);
                return Err(Fault::row_length(row.offset_of(cols.end, text), cols.len(), found));
            }
        }
        Ok(())
    })
}

fn parse(field: &str, kind: Kind, thousands: Option<bool>) -> Result<Cell, Fault> {
    if matches!(field, "" | "null" | "None") {
        return Ok(Cell::EMPTY);
    }
    kind.parse_cell(field).or_else(|error| {
        let plain = match (numbers::ungrouped(field), thousands) {
            (Some(digits), None) => {
                let message = format!("\"{}\" may or may not be {digits}", field.replace(text::GROUP_SPACE, " "));
                return Err(Fault::whole(message).in_doubt(Doubt::Thousands));
            }
            (Some(digits), Some(true)) => Some(digits),
            _ => numbers::written_as_float(field),
        };
        plain.and_then(|plain| kind.parse_cell(&plain).ok()).ok_or_else(|| Fault::whole(error))
    })
}

/// Where rows are written as words, like `KMTRK`, makes each letter a field.
fn spell_out_words(rows: &mut [Row]) {
    let word = |row: &Row| {
        let word = row.filled().exactly_one().ok()?;
        let digits = word.bytes().filter(u8::is_ascii_digit).count();
        (2 * digits < word.len() && !word.contains(' ')).then(|| word.to_owned())
    };
    if rows.iter().rfind(|row| !row.is_blank()).and_then(word).is_none_or(|word| word.chars().count() == 1) {
        return;
    }
    for row in rows {
        if let Some(word) = word(row) {
            row.fields = word.matches(|_| true).collect();
        }
    }
}

/// The kind that more rows end like. Their beginnings may be labels.
fn kind_of(rows: &[Row]) -> Option<Kind> {
    let lasts =
        || rows.iter().filter_map(|row| row.fields.iter().rfind(|field| !matches!(*field, "" | "." | "null" | "None")));
    let numbers = lasts().filter(|field| !field.starts_with(char::is_alphabetic)).count();
    let letters = lasts().filter(|field| Kind::Letters.parse_cell(field).is_ok()).count();
    lasts().next().map(|_| if numbers >= letters.max(1) { Kind::Numbers } else { Kind::Letters })
}

/// The commonest number of fields, so that an error names the odd row out.
fn usual_width(rows: &[Row]) -> usize {
    let widths = rows.iter().map(|row| row.fields.len()).filter(|&width| width > 0);
    let counts = widths.clone().counts();
    widths.rev().max_by_key(|width| counts[width]).unwrap_or(0)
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

/// Empty cells are written as `.`, so that an empty row or column is not lost. A first cell that
/// could begin a run of labels is written `00`, which is the same number and no label.
pub(super) fn write(board: &Board, separator: char) -> String {
    let mut text = String::from(if labels::would_be_asked(board) { "0" } else { "" });
    push_rows(board.grid(), board.kind(), Some(separator), &mut text);
    text
}

/// Cells as a spreadsheet pastes them: parted by tabs, with the empty ones blank.
pub fn write_block(grid: &Grid, kind: Kind) -> String {
    let mut text = String::new();
    push_rows(grid, kind, Some('\t'), &mut text);
    text.replace('.', "")
}
