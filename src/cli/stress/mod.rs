//! Tests a user's own solution against ours, and shrinks an input on which it fails.

mod inputs;
mod program;

use std::ffi::OsString;
use std::fmt::Write;
use std::mem::discriminant;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use itertools::Itertools;

use super::{UsageError, destination, flags, output};
use crate::export::{self, FileType};
use crate::format::{self, Answers, Format, Problem};
use crate::puzzle::{Board, Puzzle};
use crate::solve::{self, Monitor};
use crate::{generate, plural};

/// Shrinking stops after this long, with the smallest input found by then.
const SHRINKING_TIME: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub(super) struct Args {
    /// The judge whose input the program reads
    #[arg(long, value_name = "PROBLEM", value_parser = flags::problem())]
    judge: Problem,
    /// Any text; another seed tries other boards
    #[arg(long, value_name = "TEXT", default_value = "stress")]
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

enum Failure {
    WrongAnswer,
    Garbage,
    Crash(std::process::ExitStatus),
    TimeOut,
    EndlessOutput,
    InputIgnored,
}

/// One run of the program that went wrong.
struct Trial {
    failure: Failure,
    input: String,
    expected: String,
    run: program::Run,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let request = args.output.as_ref().map(|path| destination::text_request(path, Some(args.judge))).transpose()?;
    if request.as_ref().is_some_and(|request| matches!(request.file_type, FileType::Csv | FileType::Tsv)) {
        bail!(UsageError("a table cannot hold a failing input; end the name in .ron, .txt or .in".into()));
    }
    let destination = args.output.as_ref().zip(request);
    let runs = inputs::runs(args.judge, &args.seed)?;
    let passed = AtomicUsize::new(0);
    let progress =
        || (passed.load(Relaxed) as f32 / runs.len() as f32, format!("{} passed", plural(passed.load(Relaxed), "run")));
    let Some((cases, trial)) = output::with_progress(progress, || smallest_failure(args, &runs, &passed))? else {
        let boards = runs.iter().map(Vec::len).sum::<usize>();
        return output::print(
            format!("Passed: {} in {}.\n", plural(boards, "board"), plural(runs.len(), "run")).as_bytes(),
        );
    };

    if let Some((path, request)) = &destination {
        let notes =
            format!("Expected: {}\nThe program printed: {}", excerpt(&trial.expected), excerpt(&trial.run.stdout));
        let name = |(index, board): (usize, &Board)| Puzzle {
            // Where the input names its cases, the title is part of it.
            title: if args.judge.answers == Answers::Named {
                "".into()
            } else {
                format!("Failing case {}", index + 1).into()
            },
            notes: notes.as_str().into(),
            ..board.clone().into()
        };
        let puzzles = cases.iter().enumerate().map(name).collect_vec();
        destination::write(&puzzles, None, request, path)?;
    }
    // The verdict must reach the exit code even if nobody reads the report.
    let _ = output::print(report(&cases, &trial)?.as_bytes());
    if let Some((path, _)) = destination {
        output::note(&format!("wrote the input to {}; open it with gridwalk to see the board", path.display()));
    }
    bail!(verdict(&trial.failure, args))
}

fn smallest_failure(args: &Args, runs: &[Vec<Board>], passed: &AtomicUsize) -> Result<Option<(Vec<Board>, Trial)>> {
    for cases in runs {
        let Some(mut trial) = try_once(args, cases)? else {
            passed.fetch_add(1, Relaxed);
            continue;
        };
        // Each try at a time-out costs the whole limit, so only its case is singled out.
        if matches!(trial.failure, Failure::TimeOut) {
            for case in cases.iter().filter(|_| cases.len() > 1).map(std::slice::from_ref) {
                if let Some(alone) = try_once(args, case)? {
                    return Ok(Some((case.to_vec(), alone)));
                }
            }
            return Ok(Some((cases.clone(), trial)));
        }
        let kind = discriminant(&trial.failure);
        let began = Instant::now();
        let smallest = generate::shrink(cases.clone(), args.judge, |smaller| {
            let again = (began.elapsed() < SHRINKING_TIME).then(|| try_once(args, smaller).ok().flatten()).flatten();
            again.filter(|again| discriminant(&again.failure) == kind).map(|again| trial = again).is_some()
        });
        return Ok(Some((smallest, trial)));
    }
    Ok(None)
}

/// `None` if the program answers `cases` rightly.
fn try_once(args: &Args, cases: &[Board]) -> Result<Option<Trial>> {
    let puzzles = cases.iter().cloned().map(Puzzle::from).collect_vec();
    let puzzles = Vec::from_iter(&puzzles);
    let input = format::write(&puzzles, Format::Judge(Some(args.judge)))?.text;
    let expected = export::answers(&puzzles, Some(args.judge), &Monitor::default())?;
    let run = program::run(&args.command[0], &args.command[1..], &input, args.time_limit)?;

    let is_score = |token: &str| token.trim_start_matches('#').parse::<i128>().is_ok() || token.starts_with("Puzzle_");
    let failure = match run.status {
        _ if run.stdout.len() as u64 >= program::OUTPUT_CAP => Failure::EndlessOutput,
        None => Failure::TimeOut,
        Some(status) if !status.success() => Failure::Crash(status),
        Some(_) if run.stdout.split_whitespace().eq(expected.split_whitespace()) => return Ok(None),
        Some(_) if !run.read_its_input => Failure::InputIgnored,
        Some(_) if !run.stdout.split_whitespace().all(is_score) => Failure::Garbage,
        Some(_) => Failure::WrongAnswer,
    };
    Ok(Some(Trial { failure, input, expected, run }))
}

fn verdict(failure: &Failure, args: &Args) -> String {
    match failure {
        Failure::WrongAnswer => "wrong answer".into(),
        Failure::Garbage => {
            "the program printed something other than scores; send prompts and debugging to standard error".into()
        }
        Failure::Crash(status) => format!("the program crashed ({status})"),
        Failure::TimeOut => format!("time-out: the program was stopped after {:?}", args.time_limit),
        Failure::EndlessOutput => format!("the program printed over {} MiB and was cut off", program::OUTPUT_CAP >> 20),
        Failure::InputIgnored => "the program never read its input; it must read standard input".into(),
    }
}

fn report(cases: &[Board], trial: &Trial) -> Result<String> {
    let mut text = format!(
        "Input:\n{}\nExpected:\n{}\nThe program printed:\n{}\n",
        trial.input,
        trial.expected,
        excerpt(&trial.run.stdout)
    );
    if !trial.run.stderr.trim().is_empty() {
        writeln!(text, "\nOn standard error:\n{}", excerpt(&trial.run.stderr))?;
    }
    for (index, board) in cases.iter().enumerate() {
        let path = solve::solve(board, &Monitor::default())?.path;
        let steps = path.iter().map(|&pos| format!("{} ({},{})", board.text_at(pos), pos.row() + 1, pos.col() + 1));
        writeln!(text, "\nBest path of case {}:\n{}", index + 1, steps.format(" -> "))?;
    }
    Ok(text)
}

/// The start of a program's output, without the control characters that could drive a terminal.
fn excerpt(output: &str) -> String {
    const SHOWN: usize = 400;
    let shown = output.trim().chars().take(SHOWN).filter(|&c| c != '\r');
    let mut text: String =
        shown.map(|c| if c.is_control() && c != '\n' && c != '\t' { '\u{FFFD}' } else { c }).collect();
    match output.trim().chars().count() {
        0 => text += "(nothing)",
        length if length > SHOWN => text += "…",
        _ => {}
    }
    text
}
