//! Each algorithm's pseudocode.

use crate::puzzle::{Kind, NumberRules, Refusal, Scoring};
use crate::solve::textbook::{Algorithm, Machine, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub indent: usize,
    pub text: String,
    /// Whether it is one of the two that the memo adds to the recursion.
    pub is_memo: bool,
    /// Whether the last step ran it.
    pub is_current: bool,
}

/// The kind of step that a line stands for.
#[derive(Clone, Copy, PartialEq)]
enum Runs {
    Nothing,
    Start,
    Enter,
    OffBoard,
    Illegal,
    Consider,
    Recall,
    Leave,
    Done,
}

const MOVES: [(&str, Runs); 3] = [
    (" for next in each move:", Runs::Nothing),
    ("  if next is {off}: skip", Runs::OffBoard),
    ("  if next is {illegal}: skip", Runs::Illegal),
];

/// Each leading space is one level of indentation.
fn listing(algorithm: Algorithm, kind: Kind) -> Vec<(&'static str, Runs)> {
    use Runs::*;
    let (before, after): (&[_], &[_]) = match (algorithm, kind) {
        (Algorithm::Greedy, Kind::Letters) => (
            &[("stand on the start; mark it", Start), ("repeat:", Nothing)],
            &[("  step to next; mark it; repeat", Enter), (" no move is left: return length", Done)],
        ),
        (Algorithm::Greedy, Kind::Numbers) => (
            &[("stand on the start; total = {gain}", Start), ("repeat:", Nothing)],
            &[
                ("  keep next if it is the {favourite}", Consider),
                (" if none is kept: return total", Done),
                (" move to it; total += {gain}", Enter),
            ],
        ),
        (Algorithm::Backtracking, _) => (
            &[("search(cell):", Nothing), (" mark cell; keep the longest", Enter)],
            &[("  search(next)", Nothing), (" unmark cell", Leave)],
        ),
        (Algorithm::Recursion, _) => (
            &[("best(cell):", Enter), (" rest = 0", Nothing)],
            &[("  rest = max(rest, best(next))", Nothing), (" return {gain} + rest", Leave)],
        ),
        (Algorithm::Memoised, _) => (
            &[("best(cell):", Enter), (" if cell in memo: return memo[cell]", Recall), (" rest = 0", Nothing)],
            &[
                ("  rest = max(rest, best(next))", Nothing),
                (" memo[cell] = {gain} + rest", Leave),
                (" return {gain} + rest", Nothing),
            ],
        ),
        (Algorithm::Relaxation, _) => (
            &[("search(cell, sum):", Nothing), (" total[cell] = max(total[cell], sum)", Enter)],
            &[("  search(next, total[cell] + {gain})", Nothing), (" return", Leave)],
        ),
    };
    [before, &MOVES, after].concat()
}

pub fn pseudocode(machine: &Machine) -> Vec<Line> {
    let board = machine.board();
    let ran = match machine.last() {
        Step::Ready => None,
        Step::Enter(_) if machine.algorithm() == Algorithm::Greedy && machine.path().len() == 1 => Some(Runs::Start),
        Step::Enter(_) => Some(Runs::Enter),
        Step::Refuse { why: Refusal::OffBoard | Refusal::Empty, .. } => Some(Runs::OffBoard),
        Step::Refuse { .. } => Some(Runs::Illegal),
        Step::Consider(_) => Some(Runs::Consider),
        Step::Recall(_) => Some(Runs::Recall),
        Step::Leave(_) => Some(Runs::Leave),
        Step::Done => Some(Runs::Done),
    };
    let off = if board.grid().first_empty().is_some() { "off the board or empty" } else { "off the board" };
    let (illegal, gain, favourite) = match board.rules().numbers() {
        None => ("a marked letter".into(), "1", ""),
        Some(NumberRules { max_jump: _, order, score }) => {
            let (gain, favourite) = if score == Scoring::Sum { ("value", "largest yet") } else { ("1", "nearest yet") };
            (format!("not {}", order.comparative()), gain, favourite)
        }
    };
    let line = |(text, runs): (&str, Runs)| Line {
        indent: text.len() - text.trim_start().len(),
        is_memo: text.contains("memo"),
        is_current: Some(runs) == ran,
        text: [("{off}", off), ("{illegal}", &illegal), ("{gain}", gain), ("{favourite}", favourite)]
            .iter()
            .fold(text.trim_start().to_owned(), |text, (slot, words)| text.replace(slot, words)),
    };
    listing(machine.algorithm(), board.kind()).into_iter().map(line).collect()
}
