//! A first row or column of 0, 1, 2…, which data tools write as labels and a board may hold as cells.

use super::rows::Row;
use crate::format::error::{Doubt, Fault};
use crate::format::skipped::Skipped;
use crate::puzzle::{Board, Cell, Kind};

/// The first of `labels`, if they run 0, 1, 2… or 1, 2, 3… and are at least two.
fn counted_from<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let counts_from = |first: usize| labels.clone().zip(first..).all(|(label, number)| label == number.to_string());
    labels.clone().nth(1)?;
    [0, 1].into_iter().find(|&first| counts_from(first))
}

/// Drops the labels from `rows`, which must not be empty, if `answer` or the table itself says that
/// they are labels. `has_blank_corner` says that a row of column names stood above them.
pub(super) fn settle(
    rows: &mut Vec<Row>,
    kind: Kind,
    has_blank_corner: bool,
    answer: Option<bool>,
    skipped: &mut Skipped,
) -> Result<(), Fault> {
    let offset = rows[0].offset;
    let cols = rows[rows.len() - 1].fields.len();
    let side_of = |rows: &[Row]| counted_from(rows.iter().map(|row| &row.fields[0]));
    let top = counted_from(rows[0].filled());
    // Printed with spaces, a blank corner only makes the first row short.
    let lacks_corner = rows[0].fields.len() + 1 == cols || rows[0].fields[0].is_empty();

    let is_told = answer == Some(true);
    let (in_row, in_column, is_likely) = if lacks_corner && top.is_some() && (is_told || side_of(&rows[1..]).is_some())
    {
        (true, true, true)
    } else if rows.len() == cols + 1 && top == Some(0) {
        (true, false, true)
    } else if (has_blank_corner && is_told)
        || side_of(rows).is_some_and(|first| has_blank_corner || (first == 0 && cols == rows.len() + 1))
    {
        (false, true, true)
    } else {
        let is_label = |first: Option<usize>| first == Some(0) || (first.is_some() && is_told);
        (is_label(top) && rows.len() > 1, is_label(side_of(rows)) && cols > 1, false)
    };
    let what = match (in_row, in_column) {
        (true, true) => "the first row and column",
        (true, false) => "the first row",
        (false, true) => "the first column",
        (false, false) => return Ok(()),
    };
    // Numbers beside letters can be nothing else.
    match answer.or((kind == Kind::Letters).then_some(true)) {
        None if is_likely => {
            return Err(Fault::at(offset, format!("{what} may be labels or cells")).in_doubt(Doubt::Labels));
        }
        None => skipped.remark(format!("read {what} as cells, though 0, 1, 2… may be labels")),
        Some(false) => {}
        Some(true) => {
            skipped.add_apart(offset, "the labels");
            rows.drain(..usize::from(in_row));
            for row in rows.iter_mut().filter(|_| in_column) {
                row.fields = row.fields.iter().skip(1).collect();
            }
        }
    }
    Ok(())
}

/// Whether the table of `board` would be asked about.
pub(super) fn would_be_asked(board: &Board) -> bool {
    let size = board.size();
    let counts = |cells: Vec<Cell>| {
        cells.len() > 1 && cells.into_iter().zip(0..).all(|(cell, number)| cell == Cell::new(number))
    };
    let top = board.grid().rows().take(1).flatten().copied().collect();
    let side = board.grid().rows().map(|row| row[0]).collect();
    board.kind() == Kind::Numbers
        && ((size.rows() == size.cols() + 1 && counts(top)) || (size.cols() == size.rows() + 1 && counts(side)))
}
