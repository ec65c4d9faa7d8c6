//! Splits text into rows of fields, whatever parts them.

use super::fields::Fields;
use super::numbers;
use crate::format::error::Fault;
use crate::format::{Format, Hints, text};
use crate::puzzle::MAX_SIDE;

/// Room for a board with blank rows in it and blank columns beside it. Splitting stops here, so a
/// huge file is refused before it is held in pieces.
const MOST_ROWS: usize = 2 * MAX_SIDE;
const MOST_LINE_BYTES: usize = 64 * MAX_SIDE;

pub(super) struct Row {
    pub(super) offset: usize,
    pub(super) fields: Fields,
}

impl Row {
    pub(super) fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().filter(|field| !field.is_empty())
    }

    pub(super) fn is_blank(&self) -> bool {
        self.fields.are_blank()
    }

    /// Where the field at `index` begins; past the last one, where that ends.
    pub(super) fn offset_of(&self, index: usize, text: &str) -> usize {
        let find =
            |from: usize, field: &str| text.get(from..).and_then(|rest| rest.find(field)).map_or(from, |at| from + at);
        let before = self.fields.iter().take(index).fold(self.offset, |from, field| find(from, field) + field.len());
        find(before, self.fields.get(index).unwrap_or_default())
    }
}

/// The rows of `text` from `start`. Blank lines are rows only if `keep_blank` is set.
pub(super) fn split(text: &str, start: usize, hints: Hints, keep_blank: bool) -> Result<Vec<Row>, Fault> {
    let table = &text[start..];
    let offset = |line: &str| text::offset_of(line, text).unwrap_or(start);
    if let Some(line) = text::lines(table).find(|line| line.len() > MOST_LINE_BYTES) {
        return Err(too_large(offset(line)));
    }
    let separator = separator(table, if hints.format == Some(Format::Tsv) { b"\t" } else { b",;|\t" });
    let keeps_groups = matches!(separator, None | Some(b','))
        && hints.thousands != Some(false)
        && numbers::may_be_grouped(table, hints.format == Some(Format::Csv));
    if let Some(separator) = separator.filter(|_| !keeps_groups) {
        return collect(separated(table, start, separator), keep_blank);
    }
    let is_gap = |c: char| c.is_whitespace() && !(keeps_groups && c == text::GROUP_SPACE);
    let spaced = |line: &str| {
        let fields = line.split(is_gap).filter(|field| !field.is_empty()).map(unquoted).collect();
        Ok(Row { offset: offset(line), fields })
    };
    collect(text::all_lines(table).map(spaced), keep_blank)
}

fn collect(all: impl Iterator<Item = Result<Row, Fault>>, keep_blank: bool) -> Result<Vec<Row>, Fault> {
    let mut rows: Vec<Row> = Vec::new();
    for row in all {
        let row = row?;
        if rows.len() == MOST_ROWS {
            return Err(too_large(row.offset));
        }
        // One blank row is kept from each run, so that the reader can say that it skipped some.
        if keep_blank || !row.is_blank() || (row.fields.len() > 1 && rows.last().is_some_and(|last| !last.is_blank())) {
            rows.push(row);
        }
    }
    Ok(rows)
}

fn too_large(offset: usize) -> Fault {
    Fault::at(offset, format!("a board has at most {MAX_SIDE} rows and columns, and this table has more"))
}

/// The one of `marks` that most of the lines hold, if half of them do.
fn separator(text: &str, marks: &[u8]) -> Option<u8> {
    let lines = || text.split(['\n', '\r']).filter(|line| !line.trim_matches(' ').is_empty()).take(100);
    // A tab at the head of every line, or at its end, is mere white space.
    let holds = |line: &str, mark: u8| line.as_bytes().contains(&mark);
    let parts_cells = |mark: u8| {
        mark != b'\t'
            || lines().all(|line| !line.trim().contains([' ', ',', ';', '|']))
            || lines().any(|line| line.trim().contains('\t'))
    };
    let marks = marks.iter().filter(|&&mark| parts_cells(mark));
    let (most, &mark) =
        marks.map(|mark| (lines().filter(|line| holds(line, *mark)).count(), mark)).max_by_key(|&(count, _)| count)?;
    (most > 0 && 2 * most >= lines().count()).then_some(mark)
}

fn unquoted(field: &str) -> &str {
    field.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'')
}

fn separated(table: &str, table_offset: usize, separator: u8) -> impl Iterator<Item = Result<Row, Fault>> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(table.as_bytes());
    reader.into_records().map(move |record| {
        let record = record.map_err(Fault::whole)?;
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let line_ends = table.as_bytes()[start..].iter().take_while(|&&byte| text::is_line_end(byte)).count();
        let fields = record.iter().map(unquoted).collect();
        Ok(Row { offset: table_offset + start + line_ends, fields })
    })
}

const CLOSERS: [char; 2] = [']', '}'];

/// The rows of the nested list that runs from `list` to the end of `text`.
pub(super) fn split_list(text: &str, list: usize) -> Result<Vec<Row>, Fault> {
    let mut rows = Vec::new();
    let mut rest = text[list + 1..].trim_start_matches(is_gap);
    let offset = |rest: &str| text.len() - rest.len();
    while !rest.starts_with(CLOSERS) {
        let closers: &[char] = match rest.chars().next() {
            Some('[' | '{') => &CLOSERS,
            Some('"' | '\'') => &['"', '\''],
            Some(other) => {
                return Err(Fault::at(offset(rest), format!("expected a row or the list's end, found {other:?}")));
            }
            None => return Err(Fault::at(text.trim_end().len(), "the list is cut off: expected its closing bracket")),
        };
        let Some((row, after)) = rest[1..].split_once(closers) else {
            return Err(Fault::at(offset(rest), "this row is cut off: expected its closing bracket or quote"));
        };
        if row.len() > MOST_LINE_BYTES || rows.len() == MOST_ROWS {
            return Err(too_large(offset(rest)));
        }
        let fields = row.split(is_gap).filter(|field| !field.is_empty()).map(unquoted);
        let fields = fields.map(|field| if field.is_empty() { "." } else { field }).collect();
        rows.push(Row { offset: offset(rest), fields });
        rest = after.trim_start_matches(is_gap);
    }
    match rest[1..].trim_start_matches(is_gap) {
        "" => Ok(rows),
        more => Err(Fault::at(offset(more), "expected no more rows after the list's closing bracket")),
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ','
}
