//! The first step of reading: sorts a text's lines into data and surroundings.
//!
//! Headings, prose, fences, comment marks and remarks are blanked, so that every cell keeps its
//! offset and the grammars see nothing else. A line that looks like a damaged row counts as data,
//! which makes it an error there instead of being skipped here.

mod line;
mod marks;
mod words;

use std::borrow::Cow;
use std::ops::Range;

use super::skipped::Skipped;
use super::text;
use line::{Line, Sort};

/// A text with its surroundings blanked.
pub(super) struct Sorted<'a> {
    /// It is a copy only if something had to be blanked, as a large table needs the room.
    pub(super) text: Cow<'a, str>,
    pub(super) passages: Vec<Passage>,
    pub(super) skipped: Skipped,
}

/// A run of data lines.
#[derive(Clone)]
pub(super) struct Passage {
    pub(super) range: Range<usize>,
    pub(super) form: Form,
    pub(super) section: Section,
    /// Whether only remarks and horizontal lines part it from the passage before, which it may continue.
    pub(super) follows_remark: bool,
    /// Whether the line above is a row of column names with nothing in its corner.
    pub(super) has_blank_corner: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// Plain lines: judge text or a table.
    Lines,
    /// Lines that can only be a table's rows.
    Rows,
    /// A nested list.
    List,
}

/// What the latest heading announced.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Section {
    #[default]
    Unknown,
    Input,
    Output,
}

/// `has_names` says that a line such as `Feldberg 10 5` is a case's header.
pub(super) fn sort(text: &str, has_names: bool) -> Sorted<'_> {
    let sorted = Sorted { text: "".into(), passages: Vec::new(), skipped: Skipped::default() };
    let mut sorter = Sorter { source: text, sorted, section: Section::Unknown, run: None, is_remark_only: false };
    let mut done = marks::front_matter(text);
    sorter.skip(&text[..done], "the front matter");

    let lines = text::all_lines(text).filter(|line| !marks::is_table_rule(line));
    let mut lines = lines.map(|line| Line::of(line, has_names)).peekable();
    let mut above = Line::of("", false);
    while let Some(mut line) = lines.next() {
        if sorter.offset(line.whole) < done {
            continue;
        }
        if let Some(list) = marks::list_from(line.whole, text).filter(|list| !marks::is_code(list)) {
            done = sorter.add_list(line.whole, list);
            continue;
        }
        if line.sort == Sort::Prose {
            line.sort = line.damaged_row(&above, lines.peek()).unwrap_or(Sort::Prose);
        }
        sorter.add_line(line, &above);
        above = line;
    }
    sorter.sorted
}

struct Sorter<'a> {
    source: &'a str,
    sorted: Sorted<'a>,
    section: Section,
    /// The first and the latest line of the passage that is still open.
    run: Option<(Line<'a>, Line<'a>)>,
    is_remark_only: bool,
}

impl<'a> Sorter<'a> {
    fn add_line(&mut self, line: Line<'a>, above: &Line) {
        let is_aside = line.is_commented && above.is_data() && !above.is_commented;
        match line.sort {
            Sort::Blank => self.keep(line.content),
            Sort::Fence | Sort::Rule => self.interrupt(line.whole, line.sort == Sort::Rule),
            Sort::Prose => self.add_prose(line.whole, line.is_commented),
            _ if is_aside => self.add_prose(line.whole, true),
            _ if self.is_answer(line) => {
                self.section = Section::Output;
                self.interrupt(line.whole, false);
            }
            Sort::Numbers | Sort::Letters => self.add_data(line, above),
        }
    }

    /// Whether `line` is a score under an output heading, or under a letter board with no header.
    fn is_answer(&self, line: Line) -> bool {
        let follows_output = self.run.is_none() && self.section == Section::Output;
        let follows_letters = self
            .run
            .is_some_and(|(first, latest)| first.sort == Sort::Letters && latest.width() > line.content.trim().len());
        // `#1 6` is a judge's output, unless all the lines are behind `#`.
        let is_numbered = words::is_numbered_answer(line.whole)
            && self.run.map_or(!self.sorted.passages.is_empty(), |(_, latest)| !latest.is_commented);
        is_numbered || ((follows_output || follows_letters) && text::lone_number(line.content).is_some())
    }

    fn add_prose(&mut self, prose: &str, is_remark: bool) {
        let announced = words::announced(prose);
        self.section = announced.unwrap_or(self.section);
        self.interrupt(prose, is_remark && announced.is_none());
    }

    fn interrupt(&mut self, part: &str, is_remark: bool) {
        self.is_remark_only = is_remark && (self.run.is_some() || self.is_remark_only);
        self.run = None;
        self.skip(part, if self.section == Section::Output { "the output and the text" } else { "the text" });
    }

    fn add_data(&mut self, line: Line<'a>, above: &Line) {
        if let Some((first, latest)) = self.run {
            // One line of letters over numbers, or one word over cells, is a title, or the names of columns.
            let is_unlike =
                line.sort == Sort::Numbers || (first.is_one_word() && !line.is_one_word() && line.width() > 1);
            let is_title = first.whole == latest.whole && first.sort == Sort::Letters && is_unlike;
            if is_title || latest.is_commented != line.is_commented {
                self.interrupt("", false);
            }
        }
        if let Some(label) = line.label {
            self.add_prose(label, false);
        }
        let end = self.offset(line.content) + line.content.len();
        match (&mut self.run, self.sorted.passages.last_mut()) {
            (Some((_, latest)), Some(passage)) => {
                *latest = line;
                passage.range.end = end;
            }
            _ => {
                let form = if line.is_table_row { Form::Rows } else { Form::Lines };
                self.open(self.offset(line.whole)..end, form, above.begins_with_blank_field());
                self.run = Some((line, line));
            }
        }
        self.keep(line.content);
        self.sorted.skipped.end_run();
        if line.is_commented {
            self.sorted.skipped.add_once(self.offset(line.whole), "the marks before the lines, beginning");
        }
        self.skip(line.remark, "the remark");
    }

    /// Adds the nested list that begins in `line`, and returns where it ends.
    fn add_list(&mut self, line: &str, list: &str) -> usize {
        let start = self.offset(list);
        let end = start + list.len();
        let label = &self.source[self.offset(line)..start];
        self.add_prose(label.trim_end_matches('\\'), false);
        if words::names_a_board(label) && self.section != Section::Output {
            self.section = Section::Input;
        }
        self.open(start..end, Form::List, false);
        for line in text::all_lines(list) {
            let items = marks::after_line_marks(line).trim_start().trim_start_matches('*');
            // Markdown may put a backslash before each bracket.
            for piece in marks::split_remark(items).0.split('\\') {
                self.keep(piece);
            }
        }
        self.keep(&list[list.len()..]);
        self.sorted.skipped.end_run();
        // A label on the list's own line announces no later list.
        if self.section == Section::Input && label.contains(char::is_alphabetic) {
            self.section = Section::Unknown;
        }
        let rest = text::all_lines(&self.source[end..]).next().unwrap_or_default();
        self.add_prose(rest.trim_matches([' ', ',', ';', ')']), false);
        end
    }

    fn open(&mut self, range: Range<usize>, form: Form, has_blank_corner: bool) {
        let follows_remark = std::mem::take(&mut self.is_remark_only);
        self.sorted.passages.push(Passage { range, form, section: self.section, follows_remark, has_blank_corner });
    }

    /// Copies `part` of the source to its own offset, with blanks for what was passed over.
    fn keep(&mut self, part: &str) {
        let length = self.sorted.text.len();
        let passed = self.source.get(length..self.offset(part)).unwrap_or_default();
        let blanked = |byte: u8| if text::is_line_end(byte) { byte } else { b' ' };
        let follows_on = text::offset_of(part, self.source) >= Some(length);
        match &mut self.sorted.text {
            Cow::Borrowed(kept) if follows_on && passed.bytes().all(|byte| blanked(byte) == byte) => {
                *kept = &self.source[..length + passed.len() + part.len()];
            }
            _ if passed.is_empty() && part.is_empty() => {}
            kept => {
                let kept = kept.to_mut();
                kept.reserve_exact(self.source.len().saturating_sub(length));
                kept.extend(passed.bytes().map(blanked).map(char::from));
                kept.push_str(part);
            }
        }
    }

    fn skip(&mut self, part: &str, what: &'static str) {
        let part = part.trim();
        if !part.is_empty() {
            self.sorted.skipped.add(self.offset(part)..self.offset(part) + part.len(), what);
        }
    }

    fn offset(&self, part: &str) -> usize {
        text::offset_of(part, self.source).unwrap_or(0)
    }
}
