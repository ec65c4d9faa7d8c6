use core::fmt::NumBuffer;
use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};

use super::input::{Input, Overrides};
use super::{flags, output};
use crate::format::{PROBLEMS, Problem};
use crate::puzzle::{Pos, Puzzle};
use crate::solve::{self, BestPaths, Count, Monitor, Solution};
use crate::{import, storage};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Puzzles in any format; - is standard input
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the first best path after each score, as row,column pairs
    #[arg(long)]
    path: bool,
    /// Print the number of best paths after each score
    #[arg(long)]
    count: bool,
    /// Print one JSON object a line, with title, score and path
    #[arg(long)]
    json: bool,
    /// The problem whose input this is; bare scores are printed as its judge expects them
    #[arg(long, value_name = "PROBLEM", value_parser = flags::problem())]
    judge: Option<Problem>,
    #[command(flatten)]
    overrides: Overrides,
}

/// What is kept of a puzzle while its file is read.
enum Read {
    Solved(Result<Answer>),
    /// A file's only puzzle waits until the file is closed, so that a large one has that memory too.
    Alone(Box<Puzzle>),
}

enum Answer {
    Score(u64),
    /// A score with its puzzle's title.
    Named(Box<(Arc<str>, u64)>),
    /// It includes its line end.
    Line(Box<str>),
}

#[derive(serde::Serialize)]
struct Json<'a> {
    title: &'a str,
    score: u64,
    path: Vec<[u16; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count_is_exact: Option<bool>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let is_watched = output::shows_progress();
    let problem = args.judge.unwrap_or(PROBLEMS[0]);
    let mut printed = 0;
    for path in &args.files {
        // SAFETY: nothing here writes a file, and the manual says that no other program may change
        // an input while it is being solved.
        #[allow(unsafe_code)]
        let input = Input::open(path, |file| unsafe { storage::map(file) })?;
        let monitor = Monitor::default();
        let solved = AtomicUsize::new(0);
        let total = AtomicUsize::new(0);
        let progress = || match (solved.load(Relaxed), total.load(Relaxed)) {
            (_, 0 | 1) => (monitor.progress(), "solving".into()),
            (solved, total) => (solved as f32 / total as f32, format!("{solved} of {total} solved")),
        };
        let answer = |puzzle: Puzzle| {
            // Threads that share a monitor slow each other down, so they do only when someone watches.
            if !is_watched {
                return answer(puzzle, args, &Monitor::default());
            }
            let answer = answer(puzzle, args, &monitor);
            solved.fetch_add(1, Relaxed);
            answer
        };
        let import = output::with_progress(progress, || {
            import::read_each(&input.bytes, args.overrides.hints(&input, args.judge), &monitor, |puzzle, count| {
                if is_watched {
                    total.store(count, Relaxed);
                }
                if count == 1 { Read::Alone(Box::new(puzzle)) } else { Read::Solved(answer(puzzle)) }
            })
        });
        let import = args.overrides.review(&input, import)?;
        drop(input.bytes);

        let mut text = String::new();
        for (index, read) in import.puzzles.into_iter().enumerate() {
            let answer = match read {
                Read::Solved(answer) => answer,
                Read::Alone(puzzle) => output::with_progress(progress, || answer(*puzzle)),
            };
            match answer.with_context(|| format!("{}: puzzle {}", input.name, index + 1))? {
                Answer::Score(score) => problem.push_answer(printed, "", score, &mut text),
                Answer::Named(named) => problem.push_answer(printed, &named.0, named.1, &mut text),
                // A path through a large board takes tens of megabytes, so a first line is not copied.
                Answer::Line(line) if text.is_empty() => text = line.into(),
                Answer::Line(line) => text.push_str(&line),
            }
            printed += 1;
        }
        output::print(text.as_bytes())?;
    }
    Ok(())
}

fn answer(mut puzzle: Puzzle, args: &Args, monitor: &Monitor) -> Result<Answer> {
    args.overrides.apply(&mut puzzle, args.judge)?;
    let (Solution { score, path }, count) = if args.count {
        let paths = BestPaths::of(&puzzle.board, monitor)?;
        (paths.first().clone(), Some(paths.count()))
    } else if args.path || args.json {
        (solve::solve(&puzzle.board, monitor)?, None)
    } else {
        let score = solve::score(&puzzle.board, monitor)?;
        return Ok(if puzzle.title.is_empty() {
            Answer::Score(score)
        } else {
            Answer::Named(Box::new((puzzle.title, score)))
        });
    };
    let path = path.iter().map(|pos: &Pos| [pos.row() as u16 + 1, pos.col() as u16 + 1]);

    if args.json {
        let count_is_exact = count.map(Count::is_exact);
        let count = count.map(Count::at_least);
        let json = Json { title: &puzzle.title, score, path: path.collect(), count, count_is_exact };
        return Ok(Answer::Line((serde_json::to_string(&json)? + "\n").into()));
    }
    let mut line = score.to_string();
    if let Some(count) = count {
        write!(line, "\t{count}")?;
    }
    if args.path {
        push_path(path, &mut line);
    }
    line.push('\n');
    Ok(Answer::Line(line.into()))
}

/// Adds a tab and the cells. With `write!`, a long path would take as long to print as to find.
fn push_path(path: impl ExactSizeIterator<Item = [u16; 2]>, line: &mut String) {
    line.reserve(path.len() * " 2000,2000".len() + 1);
    let mut digits = NumBuffer::new();
    for (step, [row, col]) in path.enumerate() {
        line.push(if step == 0 { '\t' } else { ' ' });
        line.push_str(row.format_into(&mut digits));
        line.push(',');
        line.push_str(col.format_into(&mut digits));
    }
}
