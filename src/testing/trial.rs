//! One run of a program on one input, and the verdict on it.

use anyhow::Result;
use itertools::Itertools;

use super::program::{OUTPUT_CAP, Program, Run};
use crate::export;
use crate::format::{self, Format, Problem};
use crate::puzzle::Puzzle;
use crate::solve::Monitor;

/// An input, and the right output for it.
#[derive(Clone, Debug)]
pub struct Test {
    pub input: Vec<u8>,
    pub expected: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Passed,
    /// The scores are right, but their lines or spaces are not the judge's.
    #[strum(to_string = "passed, other layout")]
    OtherLayout,
    #[strum(to_string = "wrong answer")]
    WrongAnswer,
    #[strum(to_string = "not only scores")]
    Garbage,
    Crashed,
    #[strum(to_string = "time-out")]
    TimeOut,
    #[strum(to_string = "endless output")]
    EndlessOutput,
}

impl Verdict {
    pub fn is_pass(self) -> bool {
        matches!(self, Self::Passed | Self::OtherLayout)
    }
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub test: Test,
    pub run: Run,
    pub verdict: Verdict,
    /// It is looked into only by [`Self::diagnosed`].
    pub ignores_input: bool,
}

impl Test {
    /// The input of `problem` that holds `puzzles`.
    pub fn of(puzzles: &[&Puzzle], problem: Problem, monitor: &Monitor) -> Result<Self> {
        let input = format::write(puzzles, Format::Judge(Some(problem)))?.text.into_bytes();
        Ok(Self { input, expected: export::answers(puzzles, Some(problem), monitor)? })
    }

    pub fn try_out(self, program: &Program, monitor: &Monitor) -> Result<Trial> {
        let run = program.run(&self.input, monitor)?;
        let expected = self.expected.split_whitespace().collect_vec();
        // A case's number or name may stand beside its score.
        let belongs = |token: &str| token.trim_start_matches('#').parse::<i128>().is_ok() || expected.contains(&token);
        let has_layout =
            || run.stdout.trim_end().lines().map(str::trim_end).eq(self.expected.trim_end().lines().map(str::trim_end));
        let is_right = run.stdout.split_whitespace().eq(expected.iter().copied());
        let verdict = match run.status {
            _ if !is_right && run.stdout.len() >= OUTPUT_CAP => Verdict::EndlessOutput,
            None => Verdict::TimeOut,
            Some(status) if !status.success() => Verdict::Crashed,
            Some(_) if is_right && has_layout() => Verdict::Passed,
            Some(_) if is_right => Verdict::OtherLayout,
            Some(_) if run.stdout.split_whitespace().all(belongs) => Verdict::WrongAnswer,
            Some(_) => Verdict::Garbage,
        };
        Ok(Trial { test: self, run, verdict, ignores_input: false })
    }
}

impl Trial {
    /// Finds out whether a program that failed had read its input at all, which may take another run.
    pub fn diagnosed(mut self, program: &Program, monitor: &Monitor) -> Result<Self> {
        if !self.verdict.is_pass() && self.verdict != Verdict::EndlessOutput {
            self.ignores_input = program.has_ignored(&self.test.input, &self.run, monitor)?;
        }
        Ok(self)
    }

    /// The verdict in a sentence.
    pub fn explanation(&self) -> String {
        const UNREAD: &str = "never read its input; it must read standard input, and open no file for it";
        let what = match self.verdict {
            Verdict::WrongAnswer | Verdict::Garbage if self.ignores_input => return format!("the program {UNREAD}"),
            Verdict::Passed | Verdict::WrongAnswer => self.verdict.to_string(),
            Verdict::OtherLayout => {
                "the scores are right, but not laid out as the judge expects, so it may refuse them".into()
            }
            Verdict::Garbage => {
                "the program printed something other than scores; send prompts and debugging to standard error".into()
            }
            Verdict::Crashed => format!("the program crashed ({})", self.run.status.unwrap_or_default()),
            Verdict::TimeOut => format!("time-out: the program was stopped after {:.1} s", self.run.time.as_secs_f32()),
            Verdict::EndlessOutput => format!("the program printed over {} MiB and was cut off", OUTPUT_CAP >> 20),
        };
        if self.ignores_input { format!("{what}, and {UNREAD}") } else { what }
    }

    /// "3 ms" or "2.00 s".
    pub fn time(&self) -> String {
        match self.run.time.as_millis() {
            millis @ ..1000 => format!("{} ms", millis.max(1)),
            _ => format!("{:.2} s", self.run.time.as_secs_f32()),
        }
    }
}

/// A text's beginning and its end, where a traceback names its error. It has none of the control
/// characters that could drive a terminal.
pub fn excerpt(text: &str) -> String {
    const LINES_AT_EACH_END: usize = 7;
    const LINE_LENGTH: usize = 160;
    let tidy = |line: &str| {
        let line = crate::shortened(line.trim_end(), LINE_LENGTH);
        line.replace(|c: char| c.is_control() && c != '\t', "\u{FFFD}")
    };
    let lines = text.trim_end().lines().collect_vec();
    match lines.len().saturating_sub(2 * LINES_AT_EACH_END) {
        _ if lines.is_empty() => "(nothing)".into(),
        0 | 1 => lines.into_iter().map(tidy).join("\n"),
        left_out => {
            let [head, tail] = [&lines[..LINES_AT_EACH_END], &lines[LINES_AT_EACH_END + left_out..]];
            let [head, tail] = [head, tail].map(|lines| lines.iter().copied().map(tidy).join("\n"));
            format!("{head}\n… {left_out} more lines …\n{tail}")
        }
    }
}
