//! The ways to read a text that fits more than one, for the user to choose from.

use itertools::Itertools;

use crate::format::{Doubt, Format, Hints, Paste, Problem, ReadError, Syntax};
use crate::plural;
use crate::puzzle::{Board, Kind, Rules};
use crate::solve::{self, Monitor};

/// One way to read a text.
#[derive(Clone, Debug)]
pub struct Reading {
    /// What it takes the text to be.
    pub label: String,
    /// The problem that it takes the text for, unless that is a classic one.
    pub problem: Option<Problem>,
    /// Its size and its scores. `None` if it is the one plain reading, which needs no question.
    pub preview: Option<String>,
    /// What it gives.
    pub content: Paste,
}

/// The readings of a file, the plain one first; never none. Each is [`Paste::Puzzles`].
pub fn readings_of_file(bytes: &[u8], format: Option<Format>, monitor: &Monitor) -> Result<Vec<Reading>, ReadError> {
    let read = |hints| super::read(bytes, hints, monitor).map(Paste::Puzzles);
    readings(&read, Hints { format, ..Hints::default() }, monitor)
}

/// The readings of the clipboard's text, the plain one first; never none.
pub fn readings_of_paste(text: &str, monitor: &Monitor) -> Result<Vec<Reading>, ReadError> {
    readings(&|hints| super::read_paste(text, hints, monitor), Hints::default(), monitor)
}

type Reader<'a> = &'a dyn Fn(Hints) -> Result<Paste, ReadError>;

fn readings(read: Reader, plain: Hints, monitor: &Monitor) -> Result<Vec<Reading>, ReadError> {
    let found = explore(read, plain)?;
    let is_plain = matches!(found[..], [(hints, _)] if hints == plain);
    let reading = |(hints, content): (Hints, Paste)| Reading {
        label: label(hints, &content),
        problem: hints.problem.filter(|problem| !problem.is_classic()),
        preview: (!is_plain).then(|| preview(&content, monitor)),
        content,
    };
    Ok(found.into_iter().map(reading).collect())
}

/// Reads with `hints`, and with each answer to the doubts that this raises.
fn explore(read: Reader, hints: Hints) -> Result<Vec<(Hints, Paste)>, ReadError> {
    let as_problem = |problem| Hints { problem: Some(problem), ..hints };
    let error = match read(hints) {
        Ok(content) => {
            let other = content.also_fits().map(as_problem).and_then(|hints| Some((hints, read(hints).ok()?)));
            return Ok(std::iter::once((hints, content)).chain(other).collect());
        }
        Err(error) => error,
    };
    let answers = [Some(true), Some(false)];
    let tries = match error.doubt {
        Some(Doubt::Labels) => answers.map(|labels| Hints { labels, ..hints }).to_vec(),
        Some(Doubt::Thousands) => answers.map(|thousands| Hints { thousands, ..hints }).to_vec(),
        Some(Doubt::Problem(name)) => Vec::from_iter(Problem::named(name).map(as_problem)),
        None => Vec::new(),
    };
    let found = tries.into_iter().flat_map(|hints| explore(read, hints).unwrap_or_default()).collect_vec();
    if found.is_empty() { Err(error) } else { Ok(found) }
}

fn label(hints: Hints, content: &Paste) -> String {
    let labels = hints.labels.map(|yes| if yes { "0, 1, 2… are labels" } else { "0, 1, 2… are cells" });
    let thousands = hints.thousands.map(|yes| if yes { "1,000 is one number" } else { "1,000 is two cells" });
    let answers = labels.into_iter().chain(thousands).join("; ");
    let problem = match content {
        Paste::Puzzles(import) if import.syntax == Syntax::Judge => {
            hints.problem.or(Some(Problem::classic(import.puzzles[0].board.kind())))
        }
        _ => hints.problem,
    };
    match (problem, content) {
        _ if !answers.is_empty() => answers,
        (Some(problem), _) => format!("{} ({problem})", problem.family),
        (None, Paste::Block(_)) => "Cells to put on the board".into(),
        (None, Paste::Puzzles(_)) => format!("A bare grid, for {}", Problem::classic(Kind::Numbers).family),
    }
}

fn preview(content: &Paste, monitor: &Monitor) -> String {
    const SHOWN: usize = 5;
    let (boards, count): (Vec<Board>, usize) = match content {
        Paste::Block(block) => {
            let rules = Rules::classic(block.kind.unwrap_or(Kind::Numbers));
            (vec![Board::from_valid(block.grid.clone(), rules)], 1)
        }
        Paste::Puzzles(import) => {
            (import.puzzles.iter().take(SHOWN).map(|puzzle| puzzle.board.clone()).collect(), import.puzzles.len())
        }
    };
    let scores = boards.iter().filter_map(|board| solve::score(board, monitor).ok()).join(", ");
    match count {
        1 => format!("{}, score {scores}", boards[0].size()),
        _ => format!("{}, scores {scores}{}", plural(count, "board"), if count > SHOWN { "…" } else { "" }),
    }
}
