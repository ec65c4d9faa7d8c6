//! The punctuation of Markdown and of programming languages, which a sample may stand in.

use crate::format::text;

/// Marks that stand before every line of a comment or a quotation.
const LINE_MARKS: [&str; 7] = ["///", "//!", "//", "#", ">", "--", "%"];
const OPENERS: [&str; 7] = ["/*", "(*", "<!--", "<pre>", "<code>", "{", "*"];
const CLOSERS: [&str; 12] = ["*/", "*)", "-->", "</pre>", "</code>", "<br>", "}", "\"\"\"", "'''", "`", "*", "\\"];
const REMARKS: [&str; 10] = ["//", "/*", " #", "\t# ", " -- ", " (", "->", "=>", "→", "<-"];

/// Like `str::find`, which is far slower on a line that holds a whole large board.
fn find(line: &str, mark: &str) -> Option<usize> {
    memchr::memmem::find(line.as_bytes(), mark.as_bytes())
}

fn split_once<'a>(line: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    find(line, mark).map(|at| (&line[..at], &line[at + mark.len()..]))
}

fn without_prefixes<'a>(mut line: &'a str, marks: &[&str]) -> &'a str {
    while let Some(rest) = marks.iter().find_map(|mark| line.trim_start().strip_prefix(mark)) {
        line = rest;
    }
    line
}

pub(super) fn after_line_marks(line: &str) -> &str {
    // A spreadsheet writes a failed formula as #N/A or #DIV/0!, and a number with no room as ###.
    let first_cell = line.split_once([',', ';', '\t']).map_or("", |(cell, _)| cell);
    let is_failed_cell = first_cell.starts_with('#')
        && !first_cell.contains(' ')
        && (first_cell.ends_with(['!', '?']) || first_cell.ends_with("N/A") || first_cell.ends_with("###"));
    if is_failed_cell { line } else { without_prefixes(line, &LINE_MARKS) }
}

/// `line` without the marks that open or close a block comment, a docstring or a piece of code.
pub(super) fn inside_enclosure(line: &str) -> &str {
    let mut line = without_prefixes(without_prefixes(line, &OPENERS), &["`"]);
    if let Some((before, after)) = split_once(line, "\"\"\"").or_else(|| split_once(line, "'''"))
        && (before.trim().is_empty() || before.contains(['=', '(']))
    {
        line = after;
    }
    while let Some(rest) = CLOSERS.iter().find_map(|mark| line.trim_end().strip_suffix(mark)) {
        line = rest;
    }
    line
}

/// The cells of a row that stands between brackets, as a loop prints it, or between Markdown's bars.
pub(super) fn inside_row(line: &str) -> Option<&str> {
    let line = line.trim().trim_end_matches([',', ';']);
    let between = |open: char, close: char| line.strip_circumfix(open, close);
    between('|', '|').or_else(|| between('[', ']')).or_else(|| between('{', '}').filter(|cells| cells.contains(',')))
}

/// Parts a line from the remark or the `-> 5` that follows it.
pub(super) fn split_remark(line: &str) -> (&str, &str) {
    let indent = line.len() - line.trim_start().len();
    let start = REMARKS.iter().filter_map(|mark| find(&line[indent..], mark)).min();
    line.split_at(start.map_or(line.len(), |start| indent + start))
}

pub(super) fn is_fence(line: &str) -> bool {
    let line = line.trim();
    let language = line.strip_prefix("```").or_else(|| line.strip_prefix("~~~"));
    language.is_some_and(|language| !language.starts_with(|c: char| c.is_ascii_digit()))
}

pub(super) fn is_rule(line: &str) -> bool {
    let line = line.trim();
    line.len() >= 3 && line != "///" && line.chars().all(|c| "-=*_#/ ".contains(c))
}

/// Whether `line` is the rule under a Markdown table's first row, or between the rows of a drawn one.
pub(super) fn is_table_rule(line: &str) -> bool {
    let line = after_line_marks(line);
    line.chars().all(|c| "|+-=: ".contains(c)) && line.contains(['|', '+']) && line.contains("--")
}

/// The length of the block of settings that a static site's page begins with.
pub(super) fn front_matter(text: &str) -> usize {
    let mut lines = text::lines(text);
    let fence = lines.next().filter(|line| matches!(*line, "---" | "+++"));
    if fence.is_none() || !lines.next().is_some_and(|line| line.contains([':', '='])) {
        return 0;
    }
    let closing = lines.find(|&line| Some(line) == fence);
    closing.and_then(|line| Some(text::offset_of(line, text)? + line.len())).unwrap_or(0)
}

/// The list of rows that begins in `line` of `text`, such as `[[1,2],[3,4]]` or `["AB", "CD"]`.
/// One that is never closed runs to the end.
pub(super) fn list_from<'a>(line: &str, text: &'a str) -> Option<&'a str> {
    let line_start = text::offset_of(line, text)?;
    let openers = memchr::memchr2_iter(b'[', b'{', line.as_bytes()).take(8);
    let list = openers.map(|at| &text[line_start + at..]).find(|rest| opens_rows(&rest[1..]))?;
    // A row of quoted letters is a list of one-letter rows only if it stands alone.
    let is_printed_row = |line: &str| inside_row(after_line_marks(line)).is_some_and(|row| !row.contains(['[', '{']));
    let before = text[..line_start].trim_end().rsplit(['\n', '\r']).next();
    if is_printed_row(line) && before.into_iter().chain(text::lines(list).nth(1)).any(is_printed_row) {
        return None;
    }
    let mut depth = 0;
    for (at, byte) in list.bytes().enumerate() {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            _ => continue,
        }
        // A row after the last bracket shows that the list is damaged, so it stays with it.
        if depth <= 0 && !list[at + 1..].trim_start_matches([' ', ',']).starts_with(['[', '{']) {
            return Some(&list[..=at]);
        }
    }
    Some(list)
}

/// Whether a list is what solutions are full of: empty, built by a loop, or the four directions.
pub(super) fn is_code(list: &str) -> bool {
    let is_directions = list.contains("-1") && !list.contains(|c: char| c.is_alphanumeric() && c != '0' && c != '1');
    let has_cells = list.contains(|c: char| c.is_alphanumeric() || c == '.');
    is_directions || !has_cells || ["] *", "]*", " for "].iter().any(|code| find(list, code).is_some())
}

/// Whether what follows a bracket is a first row: a quoted word, or a bracket and a cell.
fn opens_rows(rest: &str) -> bool {
    let rest = rest.trim_start().trim_start_matches('\\');
    if let Some(word) = rest.strip_prefix(['"', '\'']) {
        return word.split(['"', '\'']).nth(1).is_some_and(|after| !after.trim_start().starts_with(':'));
    }
    let row = rest.strip_prefix(['[', '{']).unwrap_or("prose").trim_start();
    let letters = row.bytes().take_while(u8::is_ascii_alphabetic).count();
    !row.starts_with(['[', '{']) && (letters <= 1 || matches!(&row[..letters], "null" | "None"))
}
