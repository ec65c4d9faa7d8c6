//! What one line holds.

use super::{Section, marks, words};

const SEPARATORS: [char; 4] = ['\t', '|', ';', ','];
/// A line is judged by this many of its fields. The grammar checks the rest.
const GLANCE: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Blank,
    Numbers,
    Letters,
    Prose,
    /// It opens or closes a block of code, a comment or a docstring.
    Fence,
    /// A horizontal line, such as `-----`.
    Rule,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) whole: &'a str,
    /// What is left without the marks, the label and the remark.
    pub(super) content: &'a str,
    /// As in `Input: 3 6`.
    pub(super) label: Option<&'a str>,
    pub(super) remark: &'a str,
    pub(super) is_commented: bool,
    pub(super) is_table_row: bool,
    pub(super) sort: Sort,
}

impl<'a> Line<'a> {
    pub(super) fn of(whole: &'a str, has_names: bool) -> Self {
        let plain = Self {
            whole,
            content: whole,
            label: None,
            remark: "",
            is_commented: false,
            is_table_row: false,
            sort: Sort::Blank,
        };
        // Nearly all lines of a large file have no marks to look for.
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() | matches!(byte, b' ' | b'\t' | b',' | b';' | b'.');
        // A fold has no early exit, so it runs on vectors.
        if whole.bytes().fold(true, |all, byte| all & is_plain(byte)) {
            return Self { sort: sort_of(whole, has_names), ..plain };
        }
        let unmarked = marks::after_line_marks(whole);
        if marks::is_rule(whole) || marks::is_fence(unmarked) {
            return Self { sort: if marks::is_fence(unmarked) { Sort::Fence } else { Sort::Rule }, ..plain };
        }
        let row = marks::inside_row(marks::split_remark(unmarked).0);
        let (text, remark) = marks::split_remark(marks::inside_enclosure(unmarked));
        let labelled = text.split_once(':').filter(|(label, _)| words::announced(label) == Some(Section::Input));
        let (label, text) = labelled.filter(|(_, rest)| fields(rest).count() > 1).unwrap_or(("", text));
        let content = row.unwrap_or(text);
        let sort = match sort_of(content, has_names) {
            // `-> 5` alone, or a path such as `1 -> 2 -> 6`.
            Sort::Blank if !remark.is_empty() => Sort::Prose,
            _ if remark.matches(['>', '→']).count() > 1 => Sort::Prose,
            Sort::Blank if content.trim().is_empty() && !matches!(unmarked.trim(), "" | "*") => Sort::Fence,
            sort => sort,
        };
        let label = Some(label).filter(|label| !label.is_empty());
        let is_commented = unmarked.len() < whole.len();
        Self { whole, content, label, remark, is_commented, is_table_row: row.is_some(), sort }
    }

    pub(super) fn is_data(&self) -> bool {
        matches!(self.sort, Sort::Numbers | Sort::Letters)
    }

    /// Its fields, or the letters of a row that is written as a word.
    pub(super) fn width(&self) -> usize {
        match fields(self.content).count() {
            1 if self.sort != Sort::Numbers => fields(self.content).flat_map(str::chars).count(),
            count => count,
        }
    }

    pub(super) fn is_one_word(&self) -> bool {
        fields(self.content).count() == 1 && self.width() > 1
    }

    pub(super) fn begins_with_blank_field(&self) -> bool {
        self.sort != Sort::Blank && self.content.trim_start_matches([' ', '"']).starts_with(SEPARATORS)
    }

    /// If this line of prose has the shape of a row beside it, the sort of that row.
    pub(super) fn damaged_row(&self, above: &Self, below: Option<&Self>) -> Option<Sort> {
        let text = self.content.trim();
        if words::announced(text).is_some() || words::is_date(text) || text.ends_with(':') {
            return None;
        }
        let letters = fields(text).flat_map(str::chars).count();
        let is_one_word = fields(text).count() == 1 && text.contains(|c: char| c.is_ascii_alphabetic());
        if is_one_word && above.sort == Sort::Numbers && fields(above.content).skip(1).eq([&*letters.to_string()]) {
            return Some(Sort::Letters);
        }
        let is_header = |line: &Self| line.sort == Sort::Numbers && line.width() <= 2 && line.separator().is_none();
        let beside = [Some(above), below.filter(|below| !is_header(below))];
        let alike = beside.into_iter().flatten().filter(|row| row.is_commented == self.is_commented);
        for row in alike {
            // "Notes" is a heading beside capitals, but beside small letters a keyboard capitalised it.
            let is_cased_alike = !text.contains(char::is_lowercase) || row.content.contains(char::is_lowercase);
            let is_spelt_out = row.sort == Sort::Letters || (is_word(row.content.trim()) && is_word(text));
            if is_spelt_out
                && is_cased_alike
                && letters == row.width()
                && text.contains(|c: char| c.is_ascii_alphabetic())
            {
                return Some(Sort::Letters);
            }
            if row.is_data() && self.has_fields_like(row) {
                return Some(row.sort);
            }
        }
        None
    }

    fn has_fields_like(&self, row: &Self) -> bool {
        match row.separator() {
            Some(separator) => {
                let own = self.content.split(separator);
                own.clone().count() == row.content.split(separator).count() && own.map(unquoted).any(is_cell)
            }
            None => {
                let cells = fields(self.content).filter(|field| is_cell(field)).count();
                fields(self.content).count() == row.width() && 2 * cells > row.width()
            }
        }
    }

    fn separator(&self) -> Option<char> {
        SEPARATORS.into_iter().find(|&separator| self.content.trim_matches(' ').contains(separator))
    }
}

fn sort_of(content: &str, has_names: bool) -> Sort {
    let glance: Vec<&str> = fields(content).take(GLANCE).collect();
    let letters_in = |field: &str| field.chars().filter(|c| c.is_alphabetic()).count();
    let is_letter_row = |word: &str| {
        let capitals = word.bytes().filter(|&byte| byte.is_ascii_uppercase() || byte == b'.').count();
        let is_small = word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'.');
        (is_small || 2 * capitals > word.chars().count()) && !word.ends_with(':') && !words::is_heading(word)
    };
    // Rows with a fault in a cell are rows too, unless they are formulas or have words in them.
    let is_row =
        |field: &&str| is_cell(field) || (letters_in(field) <= 1 && !field.contains(['=', '<', '>', ':', ')']));
    let is_parted = content.contains('\t') || !content.trim().contains(' ');
    let is_table_row = is_parted && 2 * glance.iter().filter(|field| is_cell(field)).count() > glance.len();
    match glance[..] {
        [] => Sort::Blank,
        _ if words::is_date(content) => Sort::Prose,
        [word] if word != "." && is_letter_row(word) => Sort::Letters,
        [_, .., rows, cols] if has_names && is_number(rows) && is_number(cols) => Sort::Numbers,
        [rows, cols, ref rest @ ..]
            if is_number(rows) && is_number(cols) && rest.iter().all(|row| is_letter_row(row)) =>
        {
            Sort::Numbers
        }
        _ if !glance.iter().all(is_row) && !is_table_row => Sort::Prose,
        _ if glance.iter().any(|field| field.starts_with(|c: char| c.is_ascii_digit()) || is_number(field)) => {
            Sort::Numbers
        }
        _ if glance.iter().any(|field| is_cell(field)) => Sort::Letters,
        _ => Sort::Prose,
    }
}

fn fields(content: &str) -> impl Iterator<Item = &str> {
    let parts = content.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    parts.map(unquoted).filter(|field| !field.is_empty())
}

fn unquoted(field: &str) -> &str {
    field.trim_matches([' ', '"', '\''])
}

fn is_number(field: &str) -> bool {
    field.contains(|c: char| c.is_ascii_digit()) && field.parse::<f64>().is_ok()
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphabetic())
}

fn is_cell(field: &str) -> bool {
    matches!(field, "." | "null" | "None") || is_number(field) || (field.len() == 1 && is_word(field))
}
