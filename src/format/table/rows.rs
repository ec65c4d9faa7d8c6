//! Splits text into rows of fields, whatever parts them.

use csv::StringRecord;

use crate::format::error::Fault;
use crate::format::text;
use crate::puzzle::MAX_SIDE;

/// Room for a board with headings above it and blank columns beside it. Splitting stops here, so a
/// huge file is refused before it is held in pieces.
const MOST_ROWS: usize = 2 * MAX_SIDE;
const MOST_LINE_BYTES: usize = 64 * MAX_SIDE;

pub(super) struct Row {
    pub(super) offset: usize,
    pub(super) fields: StringRecord,
}

impl Row {
    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(|field| !field.is_empty())
    }

    pub(super) fn is_blank(&self) -> bool {
        self.fields.as_slice().is_empty()
    }

    /// Where the field at `index` begins; past the last one, where that ends.
    pub(super) fn offset_of(&self, index: usize, text: &str) -> usize {
        let find =
            |from: usize, field: &str| text.get(from..).and_then(|rest| rest.find(field)).map_or(from, |at| from + at);
        let before = self.fields.iter().take(index).fold(self.offset, |from, field| find(from, field) + field.len());
        find(before, self.fields.get(index).unwrap_or_default())
    }
}

/// The rows of `text`. Blank lines are rows only if `keep_blank` is set.
pub(super) fn split(text: &str, keep_blank: bool) -> Result<Vec<Row>, Fault> {
    let mut rows = Vec::new();
    let mut add = |row: Row| {
        if rows.len() == MOST_ROWS {
            return Err(too_large(row.offset));
        }
        // One blank row is kept from each run, so that the reader can say that it skipped some.
        if keep_blank || !row.is_blank() || rows.last().is_some_and(|last: &Row| !last.is_blank()) {
            rows.push(row);
        }
        Ok(())
    };
    if is_printed_rows(text) {
        for line in text::lines(text) {
            add(listed(line.trim_matches(['[', ']', ',']), text::offset_of(line, text).unwrap_or(0))?)?;
        }
        return Ok(rows);
    }
    if let Some(list) = list_in(text) {
        nested(text, list, &mut add)?;
        return Ok(rows);
    }
    if let Some(line) = text::lines(text).find(|line| line.len() > MOST_LINE_BYTES) {
        return Err(too_large(text::offset_of(line, text).unwrap_or(0)));
    }
    match separator(text) {
        Some(separator) => separated(text, separator, &mut add)?,
        None if keep_blank => text.lines().try_for_each(|line| add(spaced(line, text)))?,
        None => text::lines(text).try_for_each(|line| add(spaced(line, text)))?,
    }
    Ok(rows)
}

fn too_large(offset: usize) -> Fault {
    Fault::at(offset, format!("a board has at most {MAX_SIDE} rows and columns, and this table has more"))
}

/// The mark that most of the lines hold, if half of them do.
fn separator(text: &str) -> Option<u8> {
    let lines = || text.split(['\n', '\r']).filter(|line| !line.is_empty()).take(100);
    // A tab at the head of every line, or at its end, is mere white space.
    let holds = |line: &str, mark: u8| line.as_bytes().contains(&mark);
    let parts_cells = |mark: u8| {
        mark != b'\t'
            || lines().all(|line| !line.trim().contains([' ', ',', ';']))
            || lines().any(|line| line.trim().contains('\t'))
    };
    let marks = b",;\t".iter().filter(|&&mark| parts_cells(mark));
    let (most, &mark) =
        marks.map(|mark| (lines().filter(|line| holds(line, *mark)).count(), mark)).max_by_key(|&(count, _)| count)?;
    (most > 0 && 2 * most >= lines().count()).then_some(mark)
}

fn spaced(line: &str, text: &str) -> Row {
    Row { offset: text::offset_of(line, text).unwrap_or(0), fields: line.split_whitespace().map(unquoted).collect() }
}

fn unquoted(field: &str) -> &str {
    field.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'')
}

fn separated(text: &str, separator: u8, add: &mut impl FnMut(Row) -> Result<(), Fault>) -> Result<(), Fault> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().try_for_each(|record| {
        let record = record.map_err(Fault::whole)?;
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let line_ends = text.as_bytes()[start..].iter().take_while(|&&byte| text::is_line_end(byte)).count();
        let mut fields = StringRecord::with_capacity(record.as_slice().len(), record.len());
        fields.extend(record.iter().map(unquoted));
        add(Row { offset: start + line_ends, fields })
    })
}

const OPENERS: [char; 2] = ['[', '{'];
const CLOSERS: [char; 2] = [']', '}'];

/// Where a list of rows begins, such as `[[1,2],[3,4]]` or `grid = ["AB", "CD"]`.
fn list_in(text: &str) -> Option<usize> {
    let opens_rows = |&at: &usize| text[at + 1..].trim_start().starts_with(['[', '{', '"', '\'']);
    text.match_indices(OPENERS).map(|(at, _)| at).take(8).find(opens_rows)
}

fn nested(text: &str, list: usize, add: &mut impl FnMut(Row) -> Result<(), Fault>) -> Result<(), Fault> {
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
        add(listed(row, offset(rest))?)?;
        rest = after.trim_start_matches(is_gap);
    }
    match rest[1..].trim_start_matches(|c: char| is_gap(c) || c == ';' || c == ')') {
        "" => Ok(()),
        more => Err(Fault::at(offset(more), "expected the end of the text after the list of rows")),
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ','
}

/// The row whose items, without their brackets, are `items`.
fn listed(items: &str, offset: usize) -> Result<Row, Fault> {
    if items.len() > MOST_LINE_BYTES {
        return Err(too_large(offset));
    }
    let fields = items.split(is_gap).filter(|field| !field.is_empty()).map(unquoted);
    Ok(Row {
        offset,
        fields: fields.map(|field| if matches!(field, "" | "null" | "None") { "." } else { field }).collect(),
    })
}

/// Whether each line is one row in brackets, as a loop prints them.
fn is_printed_rows(text: &str) -> bool {
    let is_row =
        |line: &str| line.starts_with('[') && line.trim_end_matches(',').ends_with(']') && !line[1..].contains('[');
    text::lines(text).nth(1).is_some() && text::lines(text).all(is_row)
}
