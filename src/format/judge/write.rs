//! Writes a problem's input and output.

use super::problems::{Answers, Cases, Header, Problem};
use crate::format::{Export, WriteError, table};
use crate::puzzle::{Kind, Puzzle};
use crate::{Choice, plural};

const MOST_WARNINGS: usize = 5;

impl Problem {
    /// Appends the judge's output for the case at `index`.
    pub fn push_answer(self, index: usize, score: u64, output: &mut String) {
        match self.answers {
            Answers::Numbered => *output += &format!("#{} ", index + 1),
            Answers::Spaced if index > 0 => output.push('\n'),
            Answers::Spaced | Answers::Plain => {}
        }
        output.push_str(itoa::Buffer::new().format(score));
        output.push('\n');
    }
}

/// The input that holds `puzzles`, which must not be empty.
pub(in crate::format) fn write(puzzles: &[&Puzzle], problem: Option<Problem>) -> Result<Export, WriteError> {
    let first = &puzzles[0].board;
    let Some(problem) = problem.or_else(|| Problem::usual(first, puzzles.len())) else {
        let name = puzzles[0].name(0);
        let rules = first.rules().summary();
        return Err(WriteError(format!("no judge's problem has the rules of \"{name}\" ({rules})")));
    };
    if puzzles.len() > 1 && !problem.holds_many() {
        let other = Problem::usual(first, puzzles.len()).filter(|other| other.holds_many());
        let advice = other.map(|other| format!(", or use {other} ({})", other.keyword())).unwrap_or_default();
        let count = puzzles.len();
        return Err(WriteError(format!("{problem} takes one board, and there are {count}; choose one{advice}")));
    }

    let mut text = String::new();
    let mut warnings = Vec::new();
    if matches!(problem.cases, Cases::Counted | Cases::CountedAndSpaced) {
        text += &format!("{}\n", puzzles.len());
    }
    for (index, puzzle) in puzzles.iter().enumerate() {
        if let Some(reason) = problem.why_not(&puzzle.board) {
            return Err(WriteError(format!("{problem} cannot hold \"{}\": it {reason}", puzzle.name(index))));
        }
        for limit in problem.limits.exceeded_by(&puzzle.board) {
            warnings.push(format!("\"{}\" {limit}", puzzle.name(index)));
        }
        push_case(problem, puzzle, &mut text);
    }
    if problem.cases == Cases::Terminated {
        text += "-1 -1\n";
    }

    if warnings.len() > MOST_WARNINGS {
        let more = warnings.split_off(MOST_WARNINGS).len();
        warnings.push(format!("the judge's limits are exceeded {} more", plural(more, "time")));
    }
    Ok(Export { text, problem: Some(problem), warnings })
}

fn push_case(problem: Problem, puzzle: &Puzzle, text: &mut String) {
    let board = &puzzle.board;
    let size = board.size();
    if problem.cases == Cases::CountedAndSpaced {
        text.push('\n');
    }
    *text += &match problem.header {
        Header::RowsAndColumns => format!("{} {}\n", size.rows(), size.cols()),
        Header::SideAndJump => format!("{} {}\n", size.rows(), board.rules().max_jump().map_or(1, |jump| jump.get())),
    };
    table::push_rows(board.grid(), board.kind(), (board.kind() == Kind::Numbers).then_some(' '), text);
}
