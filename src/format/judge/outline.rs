//! The grammar of judge text, with what a copied web page adds to it:
//!
//! ```text
//! text   = sample+
//! sample = heading* [count] case+ ["-1 -1"] [output]
//! ```

use rayon::prelude::*;

use super::case::{Case, whole_number};
use super::scanner::{Scanner, quoted};
use crate::format::error::Fault;
use crate::format::{Scorer, heading, text};
use crate::puzzle::{Board, Footprint};

/// What the first line of numbers says about a text.
#[derive(Clone, Copy)]
pub(in crate::format) enum Opening {
    /// It is a header or a count, so the text is judge text.
    Header,
    /// It is longer, and no other line follows.
    OnlyLine,
    /// It may be a table's first row.
    Row,
}

impl Opening {
    /// `None` if the text cannot be judge text.
    pub(in crate::format) fn of(text: &str) -> Option<Self> {
        let mut scanner = Scanner { text, at: 0 };
        skip_headings(&mut scanner);
        let mut lines = scanner.lines();
        let first = lines.next().filter(|line| begins_with_numbers(line))?;
        let numbers =
            first.split_whitespace().take(3).take_while(|token| begins_with_digit(token) || *token == ".").count();
        Some(match lines.next() {
            // A lone number under a heading is the answer below a bare grid.
            None if numbers == 1 && scanner.at > 0 => return None,
            // Spreadsheets separate with tabs, and their rows are all alike.
            Some(second) if first.contains('\t') && width(second) == width(first) => Self::Row,
            _ if numbers <= 2 => Self::Header,
            Some(_) => Self::Row,
            None => Self::OnlyLine,
        })
    }
}

/// Where each case of a judge text lies.
pub(in crate::format) struct Outline<'a> {
    text: &'a str,
    scorer: Scorer<'a>,
    cases: Vec<Case>,
    pub(in crate::format) notes: Vec<String>,
}

impl<'a> Outline<'a> {
    pub(in crate::format) fn of(text: &'a str, scorer: Scorer<'a>) -> Result<Self, Fault> {
        let mut outline = Self { text, scorer, cases: Vec::new(), notes: Vec::new() };
        let mut scanner = Scanner { text, at: 0 };
        while scanner.skip_space().is_some() {
            outline.sample(&mut scanner).map_err(|fault| outline.first_fault(fault))?;
        }
        Ok(outline)
    }

    pub(in crate::format) fn footprint(&self) -> Footprint {
        Footprint {
            puzzles: self.cases.len(),
            cells: self.cases.iter().map(|case| case.size.cells()).sum(),
            text_bytes: 0,
        }
    }

    /// Parses the cases on all threads and hands each to `each`.
    pub(in crate::format) fn map<T: Send>(&self, each: impl Fn(Board) -> T + Sync) -> Result<Vec<T>, Fault> {
        let convert = |case: &Case| case.parse(self.text).map(&each);
        let results = match self.cases.as_slice() {
            // One case is not worth starting threads for.
            [case] => convert(case).map(|result| vec![result]),
            cases => cases.par_iter().with_max_len(cases.len().div_ceil(256)).map(convert).collect(),
        };
        results.map_err(|fault| self.first_fault(fault))
    }

    /// A damaged case throws off all that follows, so the fault to show is the earliest.
    fn first_fault(&self, found: Fault) -> Fault {
        let in_case = |case: &Case| {
            let faults = case.ragged_row(self.text).into_iter().chain(case.parse(self.text).err());
            faults.min_by_key(|fault| fault.offset)
        };
        self.cases.iter().find_map(in_case).unwrap_or(found)
    }

    fn sample(&mut self, scanner: &mut Scanner<'a>) -> Result<(), Fault> {
        let top = scanner.at;
        if skip_headings(scanner) > 0 {
            if scanner.skip_space().is_none() && !self.cases.is_empty() {
                self.note(top, "the text after the sample");
                return Ok(());
            }
            self.note(top, "the heading");
        }
        let before = *scanner;
        let first_case = self.cases.len();
        scanner.skip_space();

        let widths: Vec<usize> = text::lines(scanner.glance()).take(2).map(width).collect();
        let likely_counted = widths.first() == Some(&1);
        let Err(fault) = self.cases_and_output(scanner, likely_counted) else { return Ok(()) };

        // With every token on a line of its own, or many on the first, a count may or may not lead.
        if matches!(widths[..], [1, 1] | [(3..), ..]) {
            let tried = self.cases.split_off(first_case);
            *scanner = before;
            if self.cases_and_output(scanner, !likely_counted).is_ok() {
                return Ok(());
            }
            self.cases.splice(first_case.., tried);
        }
        Err(fault)
    }

    fn cases_and_output(&mut self, scanner: &mut Scanner<'a>, counted: bool) -> Result<(), Fault> {
        let count = if counted { Some(whole_number(scanner, "the number of cases")?) } else { None };
        let first_case = self.cases.len();
        while !ends_cases(*scanner) && count.is_none_or(|(_, count)| self.cases.len() - first_case < count) {
            let before = *scanner;
            let known = self.cases.len();
            if let Err(fault) = self.case(scanner) {
                if !self.are_the_answers(before, first_case..known) {
                    return Err(fault);
                }
                self.cases.truncate(known);
                *scanner = before;
                break;
            }
        }

        let found = self.cases.len() - first_case;
        let is_terminated = skip_terminator(scanner)?;
        let is_over =
            is_terminated || ends_cases(*scanner) || self.are_the_answers(*scanner, first_case..self.cases.len());
        match count {
            Some((at, count)) if found < count => Err(Fault::at(
                at,
                format!("the count says {}, but the text holds {found}", crate::plural(count, "case")),
            )),
            _ if found == 0 => Err(Fault::at(scanner.at, format!("expected a case, found {}", quoted(scanner.peek())))),
            _ if !is_over => {
                scanner.skip_space();
                let cases = crate::plural(found, "case");
                let more = quoted(scanner.peek());
                Err(Fault::at(scanner.at, format!("the count says {cases}, but more follows: {more}")))
            }
            _ => {
                self.skip_output(scanner, found);
                Ok(())
            }
        }
    }

    fn case(&mut self, scanner: &mut Scanner) -> Result<(), Fault> {
        let case = Case::header(scanner)?;
        self.cases.push(case);
        case.skip(scanner)
    }

    /// Bare numbers after the last case could be what is left of another, so they pass for the
    /// sample's output only if they are the right answers.
    fn are_the_answers(&self, scanner: Scanner, cases: std::ops::Range<usize>) -> bool {
        let answers: Option<Vec<u64>> = scanner.lines().take(cases.len() + 1).map(heading::answer).collect();
        let score = |case: &Case| (self.scorer)(&case.parse(self.text).ok()?);
        answers.is_some_and(|answers| {
            answers.len() == cases.len()
                && self.cases[cases].iter().zip(answers).all(|(case, answer)| score(case) == Some(answer))
        })
    }

    fn skip_output(&mut self, scanner: &mut Scanner, cases: usize) {
        scanner.skip_space();
        let top = scanner.at;
        if scanner.bytes().first().is_some_and(u8::is_ascii_digit) && scanner.bytes().len() > 32 * cases {
            // Too long to be the answers alone.
            return;
        }
        let is_answer = |line: &str| heading::answer(line).is_some();
        if scanner.skip_lines(heading::announces_output) > 0 {
            // Pages put a "Copy" button between the heading and the answers.
            scanner
                .skip_lines(|line| !is_answer(line) && !begins_with_numbers(line) && !heading::announces_input(line));
        } else if !scanner.lines().all(is_answer) || scanner.lines().count() != cases {
            return;
        }
        scanner.skip_lines(is_answer);
        self.note(top, "the sample's output");
    }

    fn note(&mut self, offset: usize, what: &str) {
        const MOST: usize = 8;
        if self.notes.len() < MOST {
            self.notes.push(heading::skipped(self.text, offset, what));
        }
    }
}

/// Whether the text ends here, or goes on with a terminator or a sample's heading.
fn ends_cases(mut scanner: Scanner) -> bool {
    match scanner.skip_space() {
        None => true,
        Some(b'0'..=b'9') => false,
        Some(_) if scanner.peek() == "-1" => true,
        Some(_) => scanner.lines().next().is_some_and(|line| {
            heading::announces_output(line) || heading::announces_input(line) || line.starts_with("```")
        }),
    }
}

fn skip_terminator(scanner: &mut Scanner) -> Result<bool, Fault> {
    if scanner.peek() != "-1" {
        return Ok(false);
    }
    scanner.token();
    match scanner.token() {
        "-1" | "" => Ok(true),
        other => {
            Err(Fault::at(scanner.offset_of(other), format!("expected \"-1 -1\", found \"-1\" and {}", quoted(other))))
        }
    }
}

/// Moves past the lines of prose above a sample. Two words of one length are a bare grid instead.
fn skip_headings(scanner: &mut Scanner) -> usize {
    if scanner.skip_space().is_none() || text::lines(scanner.glance()).take(1).all(begins_with_numbers) {
        return 0;
    }
    let is_wordy = |line: &str| line.chars().any(|c| !c.is_ascii_digit() && !" \t,;.+-".contains(c));
    let is_prose = |line: &str| !begins_with_numbers(line) && is_wordy(line) && label_length(line).is_none();
    let is_letter_row = |line: &str| line.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'.');
    let mut pairs = itertools::Itertools::tuple_windows(scanner.lines().take_while(|line| is_prose(line)));
    if pairs.any(|(a, b)| a.len() == b.len() && is_letter_row(a) && is_letter_row(b)) {
        return 0;
    }
    let skipped = scanner.skip_lines(is_prose);
    let header = scanner.lines().next().and_then(|line| Some(scanner.offset_of(line) + label_length(line)?));
    scanner.at = header.unwrap_or(scanner.at);
    skipped + usize::from(header.is_some())
}

/// The length of a label that shares its line with a header, as in "Input: 3 6".
fn label_length(line: &str) -> Option<usize> {
    let (label, rest) = line.split_once(':')?;
    (heading::announces_input(label) && width(rest) > 1 && begins_with_numbers(rest)).then_some(label.len() + 1)
}

/// Whether a line is a whole number alone, or one followed by the start of another.
fn begins_with_numbers(line: &str) -> bool {
    let mut tokens = line.split_whitespace();
    let is_number = |token: &str| token.strip_prefix('-').unwrap_or(token).bytes().all(|byte| byte.is_ascii_digit());
    tokens.next().is_some_and(|token| token != "-" && is_number(token))
        && tokens.next().is_none_or(|token| begins_with_digit(token.trim_start_matches('-')))
}

fn begins_with_digit(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit())
}

/// A line's tokens, counted only as far as a row can be long.
fn width(line: &str) -> usize {
    line.split_whitespace().take(crate::puzzle::MAX_SIDE + 1).count()
}
