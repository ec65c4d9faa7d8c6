//! Writes a problem's input and output.

use core::fmt::NumBuffer;

use super::problems::{Answers, Cases, Header, Problem};
use crate::format::{Export, WriteError, table};
use crate::puzzle::{Kind, Puzzle};
use crate::{Choice, plural};

const MOST_WARNINGS: usize = 5;

impl Problem {
    /// Appends the judge's output for the case at `index`, whose puzzle has `title`.
    pub fn push_answer(self, index: usize, title: &str, score: u64, output: &mut String) {
        match self.answers {
            Answers::Numbered => *output += &format!("#{} ", index + 1),
            Answers::Named => *output += &format!("{}: ", case_name(title, index)),
            Answers::Spaced if index > 0 => output.push('\n'),
            Answers::Spaced | Answers::Plain => {}
        }
        output.push_str(score.format_into(&mut NumBuffer::new()));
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
        return Err(WriteError(format!(
            "{problem} takes one board, and there are {count}; choose one or write a .ron file{advice}"
        )));
    }

    let mut text = String::new();
    let mut warnings = Vec::new();
    let mut renamed = 0;
    if let Some(most) = problem.limits.cases.filter(|&most| puzzles.len() > most) {
        warnings.push(format!("there are {} cases, over the judge's {most}", puzzles.len()));
    }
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
        if problem.header == Header::NameRowsAndColumns
            && case_name(&puzzle.title, index) != *puzzle.title
            && !puzzle.title.is_empty()
        {
            renamed += 1;
        }
        push_case(problem, puzzle, index, &mut text);
    }
    if problem.cases == Cases::Terminated {
        text += "-1 -1\n";
    }

    if warnings.len() > MOST_WARNINGS {
        let more = warnings.split_off(MOST_WARNINGS).len();
        warnings.push(format!("the judge's limits are exceeded {} more", plural(more, "time")));
    }
    if renamed > 0 {
        warnings.push(format!("a case's name is one word, so \"_\" joins the words of {}", plural(renamed, "title")));
    }
    Ok(Export { text, problem: Some(problem), warnings })
}

/// A title as one word.
fn case_name(title: &str, index: usize) -> String {
    let words = title.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    match itertools::join(words, "_") {
        name if name.is_empty() => format!("Puzzle_{}", index + 1),
        name => name,
    }
}

fn push_case(problem: Problem, puzzle: &Puzzle, index: usize, text: &mut String) {
    let board = &puzzle.board;
    let size = board.size();
    if problem.cases == Cases::CountedAndSpaced {
        text.push('\n');
    }
    *text += &match problem.header {
        Header::RowsAndColumns => format!("{} {}\n", size.rows(), size.cols()),
        Header::SideAndJump => format!("{} {}\n", size.rows(), board.rules().max_jump().map_or(1, |jump| jump.get())),
        Header::Side => format!("{}\n", size.rows()),
        Header::NameRowsAndColumns => format!("{} {} {}\n", case_name(&puzzle.title, index), size.rows(), size.cols()),
        Header::List => {
            let mut rows = String::new();
            table::push_rows(board.grid(), board.kind(), Some(','), &mut rows);
            *text += &format!("[[{}]]\n", rows.trim_end().replace('\n', "],["));
            return;
        }
    };
    table::push_rows(board.grid(), board.kind(), (board.kind() == Kind::Numbers).then_some(' '), text);
}
