//! Tables whose first row or column may not be cells at all.

use super::rows::Row;
use crate::format::error::Fault;

/// Whether `labels` run 0, 1, 2… or 1, 2, 3…, and are at least two.
fn count_up<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<usize>> = labels.map(|label| label.parse().ok()).collect();
    numbers.is_some_and(|numbers| matches!(numbers[..], [first @ (0 | 1), _, ..] if numbers.iter().copied().eq(first..first + numbers.len())))
}

/// Data tools write a blank corner, with column names beside it and row numbers below it.
/// The rows before `first_row` are headings.
pub(super) fn refuse_labels(rows: &[Row], first_row: usize) -> Result<(), Fault> {
    let Some((top, below)) = rows[first_row.saturating_sub(1)..].split_first() else { return Ok(()) };
    let has_names = first_row > 0 || count_up(top.fields.iter().skip(1));
    let side = below.iter().filter(|row| !row.is_blank()).map(|row| &row.fields[0]);
    if top.fields.get(0) == Some("") && !top.is_blank() && has_names && count_up(side) {
        return Err(Fault::at(top.offset, "the first row and column look like labels, not cells; export without them"));
    }
    Ok(())
}

/// A note if the first row, which is read as cells, may have been meant as something else.
pub(super) fn about_first_row(rows: &[Row]) -> Option<String> {
    let first = rows.first()?;
    let width = rows.first()?.fields.len();
    let is_header = width > 2 && first.filled().count() == 2 && first.fields[0].parse() == Ok(rows.len() - 1);
    let are_labels = width > 2 && rows.len() == width + 1 && count_up(first.fields.iter());
    let what = if is_header { "a judge's header" } else { are_labels.then_some("column numbers")? };
    Some(format!("the first row is read as cells; if it is {what}, remove it"))
}
