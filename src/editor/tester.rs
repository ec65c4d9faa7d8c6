//! Tests the user's program, and keeps each puzzle's verdict. It runs nothing but what the user has
//! named in its form.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;

use super::document::{BoardVersion, Document, Entry};
use super::forms::TestForm;
use super::jobs::{Activity, Jobs, Task};
use super::outbox::Outbox;
use crate::plural;
use crate::puzzle::{Board, Puzzle};
use crate::testing::{FAILING_CASE, Finding, Hunt, Test, Trial};

/// How the program fared on a puzzle.
#[derive(Clone)]
pub enum Judged {
    /// With the number of boards that the input had.
    Ran(Arc<Trial>, usize),
    /// Why the puzzle is no case of the problem, as a phrase that follows "it".
    Skipped(String),
}

pub(super) enum Ending {
    Passed,
    Failed,
    NeverRan,
}

struct Outcome {
    verdicts: HashMap<BoardVersion, Judged>,
    /// A failure that is to be added to the document.
    found: Option<(Vec<Puzzle>, Trial)>,
    summary: String,
    has_passed: bool,
}

#[derive(Default)]
pub struct Tester {
    /// As it was last run.
    form: Option<TestForm>,
    task: Task<Outcome>,
    verdicts: HashMap<BoardVersion, Judged>,
    /// The boards of the last failure that was added.
    failing: Vec<Entry>,
    /// What the last run came to, and whether that was a pass.
    summary: Option<(String, bool)>,
}

impl Tester {
    pub fn form(&self) -> Option<&TestForm> {
        self.form.as_ref()
    }

    pub fn verdict(&self, entry: &Entry) -> Option<&Judged> {
        self.verdicts.get(&entry.board_version)
    }

    pub fn summary(&self) -> Option<&(String, bool)> {
        self.summary.as_ref()
    }

    /// Forgets the results, and keeps the form.
    pub(super) fn clear(&mut self) {
        *self = Self { form: self.form.take(), ..Self::default() };
    }

    pub(super) fn run(&mut self, form: TestForm, document: &Document, jobs: &Jobs) {
        let entries = document.entries().to_vec();
        let is_in_the_file = |failing: &Entry| entries.iter().any(|entry| entry.board_version == failing.board_version);
        let is_same_problem = self.form.as_ref().is_some_and(|last| last.problem == form.problem);
        let failing =
            if is_same_problem && self.failing.iter().all(is_in_the_file) { self.failing.clone() } else { Vec::new() };
        self.form = Some(form.clone());
        self.task = jobs.start(Activity::Testing, move |monitor| {
            let hunt = Hunt { program: &form.program()?, problem: form.problem, monitor };
            if form.uses_own_puzzles { on_puzzles(&hunt, &entries) } else { on_generated(&hunt, &failing) }
        });
    }

    /// Returns how a run has ended, if one just has.
    pub(super) fn tick(&mut self, document: &mut Document, outbox: &mut Outbox) -> Option<Ending> {
        let outcome = self.task.take()?;
        outbox.notice = None;
        Some(match outcome.and_then(|outcome| self.finish(outcome, document).map_err(|error| error.to_string())) {
            Ok(ending) => ending,
            Err(reason) => {
                outbox.fail("Cannot test the program", reason);
                Ending::NeverRan
            }
        })
    }

    fn finish(
        &mut self,
        Outcome { verdicts, found, summary, has_passed }: Outcome,
        document: &mut Document,
    ) -> Result<Ending> {
        self.verdicts = verdicts;
        self.summary = Some((summary, has_passed));
        if let Some((mut puzzles, trial)) = found {
            // The numbers go on from those of earlier failures.
            let earlier =
                document.entries().iter().filter(|entry| entry.puzzle.title.starts_with(FAILING_CASE)).count();
            for (index, puzzle) in puzzles.iter_mut().enumerate().filter(|(_, puzzle)| !puzzle.title.is_empty()) {
                puzzle.title = format!("{FAILING_CASE} {}", earlier + index + 1).into();
            }
            let count = puzzles.len();
            document.insert(puzzles)?;
            self.failing = document.entries()[document.focus().puzzle..][..count].to_vec();
            self.verdicts.extend(alike(&self.failing, trial));
        }
        let has_failed =
            |entry: &Entry| matches!(self.verdict(entry), Some(Judged::Ran(trial, _)) if !trial.verdict.is_pass());
        if !has_failed(document.entry())
            && let Some(index) = document.entries().iter().position(has_failed)
        {
            document.select_puzzle(index);
        }
        Ok(if has_passed { Ending::Passed } else { Ending::Failed })
    }
}

/// One verdict for all the boards of an input.
fn alike(entries: &[Entry], trial: Trial) -> HashMap<BoardVersion, Judged> {
    let judged = Judged::Ran(Arc::new(trial), entries.len());
    entries.iter().map(|entry| (entry.board_version, judged.clone())).collect()
}

/// An earlier failure is tried first, so that a program that is not mended adds no second copy of it.
fn on_generated(hunt: &Hunt, failing: &[Entry]) -> Result<Outcome> {
    let mut verdicts = HashMap::new();
    if !failing.is_empty() {
        let boards: Vec<Board> = failing.iter().map(|entry| entry.puzzle.board.clone()).collect();
        let trial = hunt.try_out(&boards)?.diagnosed(hunt.program, hunt.monitor)?;
        let has_passed = trial.verdict.is_pass();
        verdicts = alike(failing, trial);
        if !has_passed {
            return Ok(Outcome {
                verdicts,
                found: None,
                summary: "it still fails on the same input".into(),
                has_passed,
            });
        }
    }
    Ok(match hunt.run(Hunt::USUAL_SEED)? {
        Finding::Passed { summary, other_layout } => {
            let layout = other_layout.map(|trial| format!("; but {}", trial.explanation())).unwrap_or_default();
            Outcome { verdicts, found: None, summary: format!("it passed {summary}{layout}"), has_passed: true }
        }
        Finding::Failed { puzzles, trial } => {
            let summary = "it failed, and the smallest input found is added to the list".into();
            Outcome { verdicts, found: Some((puzzles, trial)), summary, has_passed: false }
        }
    })
}

fn on_puzzles(hunt: &Hunt, entries: &[Entry]) -> Result<Outcome> {
    let mut verdicts = HashMap::new();
    let [mut passed, mut failed] = [0_usize; 2];
    for (done, entry) in entries.iter().enumerate() {
        hunt.monitor.report(done, entries.len())?;
        if let Some(reason) = hunt.problem.why_not(&entry.puzzle.board) {
            verdicts.insert(entry.board_version, Judged::Skipped(reason));
            continue;
        }
        let mut trial = Test::of(&[&entry.puzzle], hunt.problem, hunt.monitor)?.try_out(hunt.program, hunt.monitor)?;
        if failed == 0 {
            trial = trial.diagnosed(hunt.program, hunt.monitor)?;
        }
        *(if trial.verdict.is_pass() { &mut passed } else { &mut failed }) += 1;
        verdicts.insert(entry.board_version, Judged::Ran(Arc::new(trial), 1));
    }
    let summary = match entries.len() - passed - failed {
        0 => format!("it passed {passed} of {}", plural(entries.len(), "puzzle")),
        skipped => format!(
            "it passed {passed} of {}. Skipped, as no cases of {}: {skipped}",
            plural(passed + failed, "puzzle"),
            hunt.problem
        ),
    };
    Ok(Outcome { verdicts, found: None, summary, has_passed: failed == 0 && passed > 0 })
}
