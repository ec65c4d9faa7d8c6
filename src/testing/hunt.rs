//! Looks for an input on which a program fails, and shrinks it.

use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;

use super::{Program, Test, Trial, Verdict, excerpt, inputs};
use crate::format::{Answers, Problem};
use crate::puzzle::{Board, Puzzle};
use crate::solve::Monitor;
use crate::{generate, plural};

/// Shrinking stops after this long, with the smallest input found by then.
const SHRINKING_TIME: Duration = Duration::from_secs(30);

/// What the title of a failure's puzzle begins with.
pub const FAILING_CASE: &str = "Failing case";

pub struct Hunt<'a> {
    pub program: &'a Program,
    pub problem: Problem,
    pub monitor: &'a Monitor,
}

pub enum Finding {
    /// With a run whose output had another layout than the judge's, if there was one.
    Passed {
        summary: String,
        other_layout: Option<Trial>,
    },
    Failed {
        puzzles: Vec<Puzzle>,
        trial: Trial,
    },
}

impl Hunt<'_> {
    /// The editor and the command line try the same boards, unless the user gives a seed.
    pub const USUAL_SEED: &'static str = "stress";

    pub fn run(&self, seed: &str) -> Result<Finding> {
        let runs = inputs::runs(self.problem, seed)?;
        let mut other_layout = None;
        for (done, cases) in runs.iter().enumerate() {
            self.monitor.report(done, runs.len())?;
            let trial = self.try_out(cases)?;
            if trial.verdict == Verdict::OtherLayout {
                other_layout.get_or_insert(trial);
            } else if trial.verdict != Verdict::Passed {
                let (cases, trial) = self.narrowed(cases, trial)?;
                let trial = trial.diagnosed(self.program, self.monitor)?;
                return Ok(Finding::Failed { puzzles: self.puzzles(cases, &trial), trial });
            }
        }
        let boards = runs.iter().map(Vec::len).sum::<usize>();
        Ok(Finding::Passed {
            summary: format!("{} in {}", plural(boards, "board"), plural(runs.len(), "run")),
            other_layout,
        })
    }

    pub fn try_out(&self, cases: &[Board]) -> Result<Trial> {
        let puzzles = cases.iter().cloned().map(Puzzle::from).collect_vec();
        // The solvers' own progress is not that of the hunt.
        Test::of(&Vec::from_iter(&puzzles), self.problem, &Monitor::default())?.try_out(self.program, self.monitor)
    }

    /// The smallest input that fails as `cases` did in `trial`.
    fn narrowed(&self, cases: &[Board], mut trial: Trial) -> Result<(Vec<Board>, Trial)> {
        // Each try at a time-out costs the whole limit, so only its case is singled out.
        if trial.verdict == Verdict::TimeOut {
            for case in cases.iter().filter(|_| cases.len() > 1).map(std::slice::from_ref) {
                let alone = self.try_out(case)?;
                if !alone.verdict.is_pass() {
                    return Ok((case.to_vec(), alone));
                }
            }
            return Ok((cases.to_vec(), trial));
        }
        let began = Instant::now();
        let smallest = generate::shrink(cases.to_vec(), self.problem, |smaller| {
            let may_go_on = began.elapsed() < SHRINKING_TIME && self.monitor.check().is_ok();
            match may_go_on.then(|| self.try_out(smaller)) {
                Some(Ok(again)) if again.verdict == trial.verdict => {
                    trial = again;
                    true
                }
                _ => false,
            }
        });
        self.monitor.check()?;
        Ok((smallest, trial))
    }

    fn puzzles(&self, cases: Vec<Board>, trial: &Trial) -> Vec<Puzzle> {
        let notes =
            format!("Expected: {}\nThe program printed: {}", excerpt(&trial.test.expected), excerpt(&trial.run.stdout));
        let puzzle = |(index, board): (usize, Board)| {
            // Where the input names its cases, the title is part of it.
            let title = if self.problem.answers == Answers::Named {
                String::new()
            } else {
                format!("{FAILING_CASE} {}", index + 1)
            };
            Puzzle { title: title.into(), notes: notes.as_str().into(), ..board.into() }
        };
        cases.into_iter().enumerate().map(puzzle).collect()
    }
}
