//! Finds a long text's cases ahead of its outline, on all threads.
//!
//! A thread cannot know where the first case of its part of the text begins, so it guesses. The outline takes a run
//! only if it comes to a case at that very place, so a wrong guess costs nothing but time.

use std::ops::Range;

use rayon::prelude::*;

use super::case::Case;
use super::problems::Problem;
use super::scanner::Scanner;
use crate::format::text;

const LEAST_BYTES: usize = 1 << 20;

/// Whole cases with nothing between them.
pub(super) struct Run {
    pub(super) cases: Vec<Case>,
    /// From the first header to the last cell.
    pub(super) bytes: Range<usize>,
}

/// The runs that the outline has not passed, last first.
#[derive(Default)]
pub(super) struct Runs(Vec<Run>);

impl Runs {
    /// Those in the rest of the `scanner`'s text.
    pub(super) fn ahead_of(scanner: Scanner, problem: Option<&Problem>) -> Self {
        let length = scanner.bytes().len();
        if length < LEAST_BYTES || rayon::current_num_threads() == 1 {
            return Self::default();
        }
        let parts = rayon::current_num_threads();
        let edge = |part: usize| scanner.text.floor_char_boundary(scanner.at + length / parts * part);
        let run_of = |part: usize| Run::in_part(scanner.text, edge(part)..edge(part + 1), problem);
        Self((0..parts).into_par_iter().rev().filter_map(run_of).collect())
    }

    /// Takes the run that begins at the `scanner`'s next token, if there is one.
    #[inline]
    pub(super) fn take_at(&mut self, mut scanner: Scanner) -> Option<Run> {
        scanner.skip_space();
        while self.0.pop_if(|run| run.bytes.start < scanner.at).is_some() {}
        self.0.pop_if(|run| run.bytes.start == scanner.at)
    }
}

impl Run {
    /// The cases that begin in a `part` of `text`, up to an answer, a terminator or a fault.
    fn in_part(text: &str, part: Range<usize>, problem: Option<&Problem>) -> Option<Self> {
        // The guess is the first line of two tokens, as most headers are. The part may begin within a line.
        let mut lines = text::lines(&text[part.clone()]).skip(usize::from(part.start > 0));
        let header = lines.find(|line| line.split_whitespace().take(3).count() == 2)?;
        let start = text::offset_of(header, text)?;
        let mut run = Self { cases: Vec::new(), bytes: start..start };
        let mut scanner = Scanner { text, at: start };
        while scanner.at <= part.end
            && !scanner.ends_cases()
            && let Ok(case) = Case::header(&mut scanner, problem)
            && case.skip(&mut scanner).is_ok()
        {
            run.cases.push(case);
            run.bytes.end = scanner.at;
            if scanner.number_on_next_line().is_some() {
                break;
            }
        }
        Some(run).filter(|run| !run.cases.is_empty())
    }
}
