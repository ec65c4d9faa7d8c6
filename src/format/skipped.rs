//! What reading passed over, for the user to see.

use std::ops::Range;

use super::text;

/// Parts beyond this many are only counted.
const MOST: usize = 8;

#[derive(Clone, Default)]
pub(super) struct Skipped {
    parts: Vec<(Range<usize>, &'static str)>,
    more: usize,
    /// What the latest part was, while the next may still extend it.
    run: Option<&'static str>,
    remarks: Vec<String>,
}

impl Skipped {
    pub(super) fn add(&mut self, range: Range<usize>, what: &'static str) {
        let extends = self.run.replace(what) == Some(what);
        let is_full = self.parts.len() == MOST;
        match self.parts.last_mut() {
            Some(_) if extends && self.more > 0 => {}
            Some((last, _)) if extends => last.end = range.end,
            _ if is_full => self.more += 1,
            _ => self.parts.push((range, what)),
        }
    }

    /// Adds a part that stands by itself.
    pub(super) fn add_apart(&mut self, offset: usize, what: &'static str) {
        self.end_run();
        self.add(offset..offset, what);
    }

    /// Adds a part unless there is one of its kind.
    pub(super) fn add_once(&mut self, offset: usize, what: &'static str) {
        if self.parts.len() < MOST && self.parts.iter().all(|(_, known)| *known != what) {
            self.add_apart(offset, what);
        }
    }

    /// Says that data has come between the last part and the next.
    pub(super) fn end_run(&mut self) {
        self.run = None;
    }

    /// Adds a note on something that was read, but may have been meant otherwise.
    pub(super) fn remark(&mut self, remark: String) {
        if self.remarks.len() < MOST {
            self.remarks.push(remark);
        }
    }

    /// Like [`Self::remark`], for something that may happen many times over.
    pub(super) fn remark_once(&mut self, remark: impl FnOnce() -> String) {
        if self.remarks.is_empty() {
            self.remark(remark());
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub(super) fn notes(mut self, text: &str) -> Vec<String> {
        self.parts.sort_by_key(|(range, _)| range.start);
        let mut notes = Vec::new();
        for (range, what) in self.parts {
            notes.push(match [range.start, range.end].map(|offset| text::place(text, offset).0) {
                [first, last] if first == last => format!("skipped {what} on line {first}"),
                [first, last] => format!("skipped {what} on lines {first} to {last}"),
            });
        }
        if self.more > 0 {
            notes.push(format!("skipped {} of the text", crate::plural(self.more, "more part")));
        }
        notes.extend(self.remarks);
        notes
    }
}
