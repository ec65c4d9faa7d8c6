//! The second step of reading: gives each passage of data to the grammar that it belongs to.

use std::borrow::Cow;
use std::cell::LazyCell;

use itertools::Itertools;

use super::error::Fault;
use super::judge::{Opening, Outline};
use super::skipped::Skipped;
use super::surroundings::{Form, Passage, Section};
use super::{Format, Header, Hints, Scorer, sheet, table, text};
use crate::puzzle::Board;

pub(super) enum Sample<'a> {
    Cases(Outline<'a>),
    Tables { boards: Vec<Board>, are_lists: bool },
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Cases,
    Table,
    /// A number a line: most likely answers, but a case may be written so.
    Column,
}

/// Judge text that is nothing but cases, which needs no sorting. Most large files are.
pub(super) fn plain<'a>(text: &'a str, hints: Hints, scorer: Scorer<'a>, skipped: &mut Skipped) -> Option<Outline<'a>> {
    let last = text.trim_end().rsplit(|c: char| c.is_whitespace()).next()?;
    let ends_in_prose = last.contains(char::is_lowercase) && last.contains(char::is_uppercase);
    if ends_in_prose || hints.names_a_table() || Opening::of(text, hints.problem)? == Opening::Row {
        return None;
    }
    let mut outline = Outline::new(hints.problem, scorer);
    outline.add(text, 0, skipped).ok()?;
    Some(outline)
}

/// The cases among the `passages` of `text`, or else the tables. What begins with a header is judge text, so that a
/// damaged case is reported instead of being read as a grid.
pub(super) fn find<'a>(
    text: &'a mut Cow<str>,
    passages: &[Passage],
    hints: Hints,
    scorer: Scorer<'a>,
    skipped: &mut Skipped,
) -> Result<Sample<'a>, Fault> {
    let mut parts: Vec<(Passage, Role)> = Vec::new();
    let is_alone = passages.len() == 1;
    let mut has_cases = false;
    for passage in passages {
        match parts.last_mut() {
            Some((last, Role::Cases)) if passage.follows_remark && passage.form == Form::Lines => {
                last.range.end = passage.range.end;
            }
            _ => {
                let lines = &text[passage.range.clone()];
                let role = match sheet::as_judge_text(lines, hints, scorer).filter(|_| passage.form != Form::List) {
                    Some(cases) => {
                        text.to_mut().replace_range(passage.range.clone(), &cases);
                        Role::Cases
                    }
                    None if has_cases && is_an_illustration(text, passage, hints, scorer) => Role::Table,
                    None => role(text, passage, is_alone, hints, scorer)?,
                };
                has_cases |= role == Role::Cases;
                parts.push((passage.clone(), role));
            }
        }
    }
    if parts.iter().all(|(_, role)| *role == Role::Column)
        && let Some((_, role)) = parts.iter_mut().max_by_key(|(passage, _)| passage.range.len())
    {
        *role = Role::Cases;
    }
    if parts.iter().all(|(_, role)| *role != Role::Cases) {
        return tables(text, &parts, hints, skipped);
    }

    let mut outline = Outline::new(hints.problem, scorer);
    for (passage, role) in &parts {
        match role {
            Role::Cases => outline.add(&text[..passage.range.end], passage.range.start, skipped)?,
            Role::Table if !outline.is_empty() && has_lost_its_header(text, passage) => {
                return Err(Fault::at(
                    passage.range.start,
                    "expected a header above these cells, as the other cases have",
                ));
            }
            Role::Table => skipped.add_apart(passage.range.start, "the text"),
            Role::Column => skipped.add_apart(passage.range.start, "the numbers with no board"),
        }
    }
    Ok(Sample::Cases(outline))
}

/// What a passage is, by its first line. Only where that could be a header or a row is more tried.
fn role(text: &str, passage: &Passage, is_alone: bool, hints: Hints, scorer: Scorer) -> Result<Role, Fault> {
    let lines = &text[passage.range.clone()];
    let are_cases = |lines: &str| Outline::holds_cases(lines, hints.problem, scorer);
    let opening = Opening::of(lines, hints.problem).filter(|_| passage.form == Form::Lines && !hints.names_a_table());
    let is_column = text::lines(lines).all(|line| text::lone_number(line).is_some());
    Ok(match opening {
        None => Role::Table,
        Some(_) if is_column && (passage.section != Section::Input || text::lines(lines).count() == 1) => Role::Column,
        Some(Opening::Header) => Role::Cases,
        Some(Opening::OnlyLine) if is_alone => Role::Cases,
        Some(_) if !are_cases(lines) => Role::Table,
        Some(_) => match table::size(text, passage).filter(|size| size.cols() > 2 && size.rows() > 1) {
            None => Role::Cases,
            Some(_) if !is_alone => Role::Table,
            Some(size) => {
                return Err(Fault::whole(format!(
                    "this reads both as judge text and as a bare {size} grid; \
                     put each header on its own line, or separate the grid's cells with commas"
                )));
            }
        },
    })
}

/// Whether a passage after a sample is a grid that explains it, such as a table of scores or a path's
/// cells. With two columns, its first row looks like a header.
fn is_an_illustration(text: &str, passage: &Passage, hints: Hints, scorer: Scorer) -> bool {
    let is_grid = table::size(text, passage).is_some_and(|size| size.rows() > 1 && size.cols() > 1);
    is_grid
        && match passage.section {
            Section::Input => false,
            Section::Output => true,
            Section::Unknown => !Outline::holds_cases_in_rows(&text[passage.range.clone()], hints.problem, scorer),
        }
}

/// Whether a passage after a case is a whole board. Small letters are more likely a program's words.
fn has_lost_its_header(text: &str, passage: &Passage) -> bool {
    passage.form == Form::Lines
        && passage.section != Section::Output
        && !text[passage.range.clone()].contains(char::is_lowercase)
        && table::size(text, passage).is_some_and(|size| size.rows() > 1)
}

/// The boards of a text that has no cases. There may be several only where the text shows that they
/// are apart, as the pieces of one damaged table would otherwise pass for boards.
fn tables(
    text: &str,
    parts: &[(Passage, Role)],
    hints: Hints,
    skipped: &mut Skipped,
) -> Result<Sample<'static>, Fault> {
    let candidates = || parts.iter().filter(|(_, role)| *role == Role::Table).map(|(passage, _)| passage);
    let is_announced = |passage: &Passage| {
        passage.section == Section::Input && (passage.form == Form::List || text[passage.range.clone()].contains('['))
    };
    let rank = |passage: &&Passage| {
        (is_announced(passage), text::lines(&text[passage.range.clone()]).count(), passage.range.len())
    };
    let main = candidates().max_by_key(rank).ok_or_else(|| Fault::whole("expected a board, found only other text"))?;
    let width = LazyCell::new(|| table::size(text, main).map(|size| size.cols()));

    let mut kept = Vec::new();
    for (passage, role) in parts {
        let lines = &text[passage.range.clone()];
        let is_stray = if passage.range == main.range {
            false
        } else if is_announced(main) {
            !is_announced(passage)
        } else if passage.form == Form::List || text::lines(lines).nth(1).is_some() {
            *role == Role::Column
        } else {
            let is_numeric = |lines: &str| lines.contains(|c: char| c.is_ascii_digit());
            table::size(text, passage).map(|size| size.cols()) != *width
                || is_numeric(lines) != is_numeric(&text[main.range.clone()])
        };
        if is_stray {
            skipped.add_apart(passage.range.start, "the text");
        } else {
            kept.push(passage);
        }
    }
    let are_apart = |passage: &Passage| {
        passage.form == Form::List || (passage.section != Section::Unknown && !passage.follows_remark)
    };
    if let Some((_, second)) = kept.iter().tuple_windows().find(|(_, second)| !are_apart(second)) {
        let message =
            "expected one table, but other text cuts it here; give each board a header or an \"Input\" heading";
        return Err(Fault::at(second.range.start, message));
    }
    let boards = kept.iter().map(|passage| table::read(text, passage, hints, skipped)).try_collect()?;
    Ok(Sample::Tables { boards, are_lists: kept.iter().all(|passage| passage.form == Form::List) })
}

impl Hints {
    pub(super) fn names_a_table(self) -> bool {
        matches!(self.format, Some(Format::Csv | Format::Tsv))
    }

    pub(super) fn has_names(self) -> bool {
        self.problem.is_some_and(|problem| problem.header == Header::NameRowsAndColumns)
    }
}
