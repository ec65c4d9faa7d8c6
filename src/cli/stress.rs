use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::{UsageError, destination, flags, output};
use crate::export::FileType;
use crate::format::Problem;
use crate::puzzle::Puzzle;
use crate::solve::{self, Monitor};
use crate::test_set::{self, NamedTest};
use crate::testing::{Finding, Hunt, Program, Trial, Verdict, excerpt};
use crate::{plural, shortened};

/// A longer input would push the verdict off the screen, so only its ends are shown.
const MOST_INPUT_SHOWN: usize = 1500;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The judge whose input the program reads
    #[arg(long, value_name = "PROBLEM", value_parser = flags::problem())]
    judge: Problem,
    /// Run it on these tests, and not on generated boards
    #[arg(long, value_name = "FILE|ZIP|FOLDER", conflicts_with_all = ["seed", "output"])]
    tests: Option<PathBuf>,
    /// Any text; another seed tries other boards
    #[arg(long, value_name = "TEXT", default_value = Hunt::USUAL_SEED)]
    seed: String,
    /// Seconds that one run may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    /// Write the failing input here, as .ron, .txt or .in
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The program and its arguments; it is started directly, with no shell
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 86400")
}

pub(super) fn run(args: &Args) -> Result<()> {
    // The program has a process group of its own, which Ctrl+C does not reach.
    #[cfg(unix)]
    crate::signals::before_ending(crate::testing::stop_all);
    let program =
        Program { path: args.command[0].clone(), arguments: args.command[1..].to_vec(), time_limit: args.time_limit };
    match &args.tests {
        Some(path) => run_tests(&program, args.judge, path),
        None => hunt(&program, args),
    }
}

fn hunt(program: &Program, args: &Args) -> Result<()> {
    let request = args.output.as_ref().map(|path| destination::text_request(path, Some(args.judge))).transpose()?;
    if request.as_ref().is_some_and(|request| matches!(request.file_type, FileType::Csv | FileType::Tsv)) {
        bail!(UsageError("a table cannot hold a failing input; end the name in .ron, .txt or .in".into()));
    }
    let monitor = Monitor::default();
    let hunt = Hunt { program, problem: args.judge, monitor: &monitor };
    let (puzzles, trial) =
        match output::with_progress(|| (monitor.progress(), "testing".into()), || hunt.run(&args.seed))? {
            Finding::Failed { puzzles, trial } => (puzzles, trial),
            Finding::Passed { summary, other_layout } => {
                if let Some(trial) = other_layout {
                    output::note(&format!("{}\n{}", trial.explanation(), outputs(&trial)));
                }
                return output::print(format!("Passed: {summary}.\n").as_bytes());
            }
        };
    // The verdict must reach the exit code even if nobody reads the report.
    let _ = output::print(report(&puzzles, &trial)?.as_bytes());
    match args.output.as_ref().zip(request) {
        Some((path, request)) => output::note(&match destination::write(&puzzles, None, &request, path) {
            Ok(()) => format!("wrote the input to {}; open it with gridwalk to see the board", path.display()),
            Err(error) => format!("{error:#}"),
        }),
        None if trial.test.input.len() > MOST_INPUT_SHOWN => output::note("-o FILE writes the whole input"),
        None => {}
    }
    bail!(verdict(&trial))
}

fn run_tests(program: &Program, problem: Problem, path: &Path) -> Result<()> {
    let monitor = Monitor::default();
    let set = test_set::read(path, problem, &monitor)?;
    set.notes.iter().for_each(|note| output::note(note));
    let count = set.content.len();
    let shown = |name: &str| excerpt(&shortened(name, 40)).replace('\n', " ");
    let width = set.content.iter().map(|test| shown(&test.name).chars().count()).max().unwrap_or(0).max(4);
    let row = |name: &str, verdict: &str, time: &str| {
        _ = output::print(format!("{name:width$}  {verdict:20}  {time:>7}\n").as_bytes())
    };
    row("Test", "Verdict", "Time");

    let mut failures = 0;
    // The first failure, or else the first output in another layout.
    let mut worst: Option<(String, Trial)> = None;
    for NamedTest { name, test } in set.content {
        let trial = test.try_out(program, &monitor)?;
        row(&shown(&name), &trial.verdict.to_string(), &trial.time());
        let has_failed = !trial.verdict.is_pass();
        failures += usize::from(has_failed);
        if (has_failed && failures == 1) || (trial.verdict == Verdict::OtherLayout && worst.is_none()) {
            worst = Some((shown(&name), trial));
        }
    }
    let _ = output::print(format!("\nPassed {} of {}.\n", count - failures, plural(count, "test")).as_bytes());
    let Some((name, trial)) = worst else { return Ok(()) };
    let trial = trial.diagnosed(program, &monitor)?;
    let _ = output::print(format!("\nOn {name}\n{}\n", outputs(&trial)).as_bytes());
    if failures > 0 {
        bail!("{name}: {}", verdict(&trial));
    }
    output::note(&trial.explanation());
    Ok(())
}

fn verdict(trial: &Trial) -> String {
    let advice = if trial.verdict == Verdict::TimeOut && !trial.ignores_input {
        "; --time-limit SECONDS allows it longer"
    } else {
        ""
    };
    format!("{}{advice}", trial.explanation())
}

fn input_of(trial: &Trial) -> String {
    let input = String::from_utf8_lossy(&trial.test.input);
    if input.len() > MOST_INPUT_SHOWN { excerpt(&input) } else { input.trim_end().into() }
}

fn outputs(trial: &Trial) -> String {
    let mut text =
        format!("Expected:\n{}\n\nThe program printed:\n{}", excerpt(&trial.test.expected), excerpt(&trial.run.stdout));
    if !trial.run.stderr.trim().is_empty() {
        text += &format!("\n\nOn standard error:\n{}", excerpt(&trial.run.stderr));
    }
    text
}

fn report(puzzles: &[Puzzle], trial: &Trial) -> Result<String> {
    let mut text = format!("Input:\n{}\n\n{}\n", input_of(trial), outputs(trial));
    for (index, Puzzle { board, .. }) in puzzles.iter().enumerate().filter(|_| trial.verdict != Verdict::TimeOut) {
        let path = solve::solve(board, &Monitor::default())?.path;
        let steps = path.iter().map(|&pos| format!("{} ({},{})", board.text_at(pos), pos.row() + 1, pos.col() + 1));
        writeln!(text, "\nBest path of case {}:\n{}", index + 1, shortened(&steps.format(" -> ").to_string(), 600))?;
    }
    Ok(text)
}
