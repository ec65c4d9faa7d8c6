//! A judge's sample that a spreadsheet has saved, with its header in the first row.

use super::judge::Outline;
use super::{Hints, Scorer, table, text};

const SEPARATORS: [char; 5] = [',', ';', '|', '\t', '"'];

/// `lines` with spaces for separators and the same length, if they are such a sample.
pub(super) fn as_judge_text(lines: &str, hints: Hints, scorer: Scorer) -> Option<String> {
    let first = text::all_lines(lines).next()?;
    let is_parted = first.contains([',', ';', '|']) || hints.names_a_table();
    if !is_parted || header_in(first).is_none() {
        return None;
    }
    let spaced = ungrouped(lines, first.contains(','), hints.thousands)?.replace(SEPARATORS, " ");
    let widest = text::lines(&spaced).map(|line| line.split_whitespace().count()).max()?;
    // A header that gives the width of the rows below is one even if they are damaged. It may follow a count.
    let mut headers = text::all_lines(lines).take(2).map_while(header_in);
    let gives_the_width = widest > 2 && headers.any(|numbers| numbers.contains(&(widest as u64)));
    // Two columns of numbers fit as judge text too easily.
    let stands_out = widest > 2 || spaced.contains("-1") || spaced.contains(char::is_alphabetic);
    let is_padded = first.trim_end_matches(' ').ends_with(SEPARATORS) && hints.problem.is_some();
    let is_judge_text =
        gives_the_width || ((stands_out || is_padded) && Outline::holds_cases(&spaced, hints.problem, scorer));
    is_judge_text.then_some(spaced)
}

/// The numbers of a row that begins with one or two, and is blank after them.
fn header_in(row: &str) -> Option<Vec<u64>> {
    let row = row.trim_matches(|c: char| c == ' ' || SEPARATORS.contains(&c)).replace('"', "");
    let numbers: Vec<u64> = row.split(SEPARATORS).take(3).map(text::lone_number).collect::<Option<_>>()?;
    (numbers.len() <= 2).then_some(numbers)
}

/// `lines` with each cell like `1,000` as plain digits. `None` if there is one that may not be so read.
fn ungrouped(lines: &str, is_csv: bool, thousands: Option<bool>) -> Option<String> {
    let ends: &[char] = if is_csv { &['"'] } else { &[';', '|', '\t', '"', '\n', '\r'] };
    let mut plain = String::with_capacity(lines.len());
    for piece in lines.split_inclusive(ends) {
        match table::ungrouped(piece.trim_end_matches(ends)) {
            None => plain.push_str(piece),
            Some(digits) if thousands == Some(true) => {
                let cell = piece.trim_end_matches(ends);
                plain += &format!("{digits:width$}{}", &piece[cell.len()..], width = cell.len());
            }
            Some(_) => return None,
        }
    }
    Some(plain)
}
