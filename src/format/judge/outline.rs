//! The grammar of judge text:
//!
//! ```text
//! text   = sample+
//! sample = [count] (case answer*)+ ["-1 -1" answer*]
//! ```

use rayon::prelude::*;

use super::case::{Case, whole_number};
use super::problems::{Cases, Header, Problem};
use super::runs::Runs;
use super::scanner::{Scanner, quoted};
use crate::format::error::Fault;
use crate::format::skipped::Skipped;
use crate::format::{Scorer, text};
use crate::plural;
use crate::puzzle::{Footprint, Puzzle};

/// What the first line of numbers says about a text.
#[derive(Clone, Copy, PartialEq)]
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
    pub(in crate::format) fn of(text: &str, problem: Option<Problem>) -> Option<Self> {
        let mut lines = text::lines(text);
        let first = lines.next()?;
        let is_cell = |token: &&str| token.starts_with(|c: char| c.is_ascii_digit()) || *token == ".";
        let numbers = first.split_whitespace().take(3).take_while(is_cell).count();
        let is_named = problem.is_some_and(|problem| problem.header == Header::NameRowsAndColumns);
        if is_named && numbers == 0 && width(first) == 3 {
            return Some(Self::Header);
        }
        let leading = first.split_whitespace().next()?;
        if text::lone_number(leading.trim_start_matches('-')).is_none() || (numbers == 1 && width(first) > 1) {
            return None;
        }
        Some(match lines.next() {
            // Spreadsheets separate with tabs, and their rows are all alike.
            Some(second) if first.contains(['\t', text::GROUP_SPACE]) && width(second) == width(first) => Self::Row,
            _ if numbers <= 2 => Self::Header,
            Some(_) => Self::Row,
            None => Self::OnlyLine,
        })
    }
}

/// Where each case of a judge text lies.
pub(in crate::format) struct Outline<'a> {
    text: &'a str,
    problem: Option<Problem>,
    scorer: Scorer<'a>,
    cases: Vec<Case>,
    runs: Runs,
    /// How many of the cases are past their answers, or have none.
    answered: usize,
    /// Whether there has been a count or a terminator.
    is_framed: bool,
}

impl<'a> Outline<'a> {
    pub(in crate::format) fn new(problem: Option<Problem>, scorer: Scorer<'a>) -> Self {
        Self { text: "", problem, scorer, cases: Vec::new(), runs: Runs::default(), answered: 0, is_framed: false }
    }

    fn of(text: &'a str, problem: Option<Problem>, scorer: Scorer<'a>) -> Option<Self> {
        let mut outline = Self::new(problem, scorer);
        outline.add(text, 0, &mut Skipped::default()).ok()?;
        Some(outline)
    }

    /// Whether `text` is whole cases and nothing else.
    pub(in crate::format) fn holds_cases(text: &'a str, problem: Option<Problem>, scorer: Scorer<'a>) -> bool {
        Self::of(text, problem, scorer)
            .is_some_and(|outline| outline.cases.iter().all(|case| case.ragged_row(text).is_none()))
    }

    /// Whether `text` is whole cases with a line for each header and each row.
    pub(in crate::format) fn holds_cases_in_rows(text: &'a str, problem: Option<Problem>, scorer: Scorer<'a>) -> bool {
        let lines = |outline: Self| outline.cases.iter().map(|case| 1 + case.size.rows()).sum::<usize>();
        Self::of(text, problem, scorer).is_some_and(|outline| lines(outline) <= text::lines(text).count())
    }

    pub(in crate::format) fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    /// Adds the cases from `start` to the end of `text`, which begins like the text of earlier calls.
    pub(in crate::format) fn add(&mut self, text: &'a str, start: usize, skipped: &mut Skipped) -> Result<(), Fault> {
        self.text = text;
        let mut scanner = Scanner { text, at: start };
        self.runs = Runs::ahead_of(scanner, self.own_layout());
        while scanner.skip_space().is_some() {
            let is_terminated = self.sample(&mut scanner, skipped).map_err(|fault| self.first_fault(fault))?;
            if is_terminated && scanner.skip_space().is_some() {
                if self.problem.is_some() {
                    return Err(Fault::at(scanner.at, "this follows \"-1 -1\", where a judge's program stops reading"));
                }
                let line = || text::place(text, scanner.at).0;
                skipped.remark_once(|| {
                    format!("line {} follows \"-1 -1\", so a judge's program would not read it", line())
                });
            }
        }
        Ok(())
    }

    pub(in crate::format) fn footprint(&self) -> Footprint {
        Footprint {
            puzzles: self.cases.len(),
            cells: self.cases.iter().map(|case| case.size.cells()).sum(),
            text_bytes: 0,
        }
    }

    /// Whether each header `n k` would do as `R C` too, with nothing else to tell the two apart.
    pub(in crate::format) fn has_square_headers(&self) -> bool {
        let is_square = |case: &Case| case.rules.max_jump().is_some_and(|jump| jump.get() as usize == case.size.cols());
        !self.is_framed && self.cases.iter().all(is_square)
    }

    /// Parses the cases on all threads and hands each to `each`.
    pub(in crate::format) fn map<T: Send>(&self, each: impl Fn(Puzzle) -> T + Sync) -> Result<Vec<T>, Fault> {
        let problem = self.own_layout();
        let convert = |case: &Case| case.puzzle(self.text, problem).map(&each);
        let results = match self.cases.as_slice() {
            // One case is not worth starting threads for.
            [case] => convert(case).map(|result| vec![result]),
            cases => cases.par_iter().with_max_len(cases.len().div_ceil(256)).map(convert).collect(),
        };
        results.map_err(|fault| self.first_fault(fault))
    }

    /// The problem, if its cases are not told by their content as those of the classic ones are.
    fn own_layout(&self) -> Option<&Problem> {
        self.problem.as_ref().filter(|problem| !problem.is_classic())
    }

    /// A damaged case throws off all that follows, so the fault to show is the earliest.
    fn first_fault(&self, found: Fault) -> Fault {
        let in_case = |case: &Case| {
            let faults = case.ragged_row(self.text).into_iter().chain(case.parse(self.text).err());
            faults.min_by_key(|fault| fault.offset)
        };
        self.cases.iter().find_map(in_case).unwrap_or(found)
    }

    /// Reads a sample, and returns whether it ends with a terminator.
    fn sample(&mut self, scanner: &mut Scanner<'a>, skipped: &mut Skipped) -> Result<bool, Fault> {
        let before = *scanner;
        let first_case = self.cases.len();
        let widths: Vec<usize> = text::lines(scanner.glance()).take(2).map(width).collect();
        let is_token_per_line = widths == [1, 1];
        let is_run_together = widths.first().is_some_and(|&width| width > 2);
        let may_be_counted = self.own_layout().is_none_or(|problem| problem.holds_many());
        let likely_counted = may_be_counted && widths.first() == Some(&1);
        let may_have_answers = !is_token_per_line;
        let first_try = self.cases(scanner, likely_counted, may_have_answers, skipped);

        // Where the lines do not show whether a count leads, the other guess gets a try.
        if first_try.is_err() && may_be_counted && (is_token_per_line || is_run_together) {
            let tried = self.cases.split_off(first_case);
            *scanner = before;
            if let Ok(is_terminated) = self.cases(scanner, !likely_counted, may_have_answers, skipped) {
                return Ok(is_terminated);
            }
            self.cases.splice(first_case.., tried);
        }
        first_try
    }

    fn cases(
        &mut self,
        scanner: &mut Scanner,
        counted: bool,
        may_have_answers: bool,
        skipped: &mut Skipped,
    ) -> Result<bool, Fault> {
        let count = if counted { Some(whole_number(scanner, "the number of cases")?) } else { None };
        let first_case = self.cases.len();
        self.answered = first_case;
        let most_cases = count.map_or(usize::MAX, |(_, count)| first_case.saturating_add(count));
        while !scanner.ends_cases() && self.cases.len() < most_cases {
            self.add_next(scanner, most_cases)?;
            if may_have_answers {
                self.skip_answers(scanner, true, skipped)?;
            }
        }

        let found = self.cases.len() - first_case;
        let may_be_terminated = self.own_layout().is_none_or(|problem| problem.cases == Cases::Terminated);
        let is_terminated = may_be_terminated && skip_terminator(scanner)?;
        self.is_framed |= counted || is_terminated;
        if is_terminated {
            self.skip_answers(scanner, false, skipped)?;
        }
        let is_over = is_terminated || self.answered == self.cases.len() || scanner.skip_space().is_none();
        let next = quoted(scanner.peek());
        match count {
            Some((at, count)) if found < count => {
                Err(Fault::at(at, format!("the count says {}, but the text holds {found}", plural(count, "case"))))
            }
            _ if found == 0 => Err(Fault::at(scanner.at, format!("expected a case, found {next}"))),
            Some(_) if !is_over => Err(Fault::at(
                scanner.at,
                format!("the count says {}, but more follows: {next}", plural(found, "case")),
            )),
            _ => Ok(is_terminated),
        }
    }

    /// Adds the next case, or a whole run of them if that does not make more than `most_cases`.
    fn add_next(&mut self, scanner: &mut Scanner, most_cases: usize) -> Result<(), Fault> {
        if let Some(run) = self.runs.take_at(*scanner).filter(|run| self.cases.len() + run.cases.len() <= most_cases) {
            self.cases.extend(run.cases);
            scanner.at = run.bytes.end;
            return Ok(());
        }
        let case = Case::header(scanner, self.own_layout())?;
        self.cases.push(case);
        case.skip(scanner)
    }

    /// Moves past the lone numbers that answer the cases so far. Before a terminator such a number
    /// could be what is left of another case, so there it must be the right answer.
    fn skip_answers(&mut self, scanner: &mut Scanner, must_be_right: bool, skipped: &mut Skipped) -> Result<(), Fault> {
        while let Some(case) = self.cases.get(self.answered)
            && let Some((claimed, after)) = scanner.number_on_next_line()
        {
            let is_side = self.own_layout().is_some_and(|problem| problem.header == Header::Side);
            if is_side && after.lines().next().is_some_and(|row| width(row) as u64 == claimed) {
                break;
            }
            if must_be_right {
                let score = (self.scorer)(&case.puzzle(self.text, self.own_layout())?.board);
                if score != Some(claimed) {
                    let answer = score.map(|score| format!(" or the answer, {score}")).unwrap_or_default();
                    scanner.skip_space();
                    return Err(Fault::at(
                        scanner.at,
                        format!("expected a case's header{answer}, found {claimed} alone"),
                    ));
                }
            }
            skipped.add_apart(after.at, "the answer");
            *scanner = after;
            self.answered += 1;
        }
        Ok(())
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

/// A line's tokens, counted only as far as a row can be long.
fn width(line: &str) -> usize {
    line.split_whitespace().take(crate::puzzle::MAX_SIDE + 1).count()
}
