//! The words that go with a replay.

use crate::puzzle::{NumberRules, Pos, Refusal, Scoring};
use crate::solve::textbook::{Algorithm, Machine, Step};

/// The algorithm's pseudocode, and the index of the line that the last step ran.
pub fn pseudocode(machine: &Machine) -> (Vec<String>, Option<usize>) {
    let (lines, [enter, refuse, recall, leave]): (&[&str], _) = match machine.algorithm() {
        Algorithm::Backtracking => (
            &[
                "search(cell):",
                "    mark its letter, keep the best",
                "    for down, up, right, left:",
                "        if off board or marked: skip",
                "        search(next)",
                "    unmark its letter",
            ],
            [1, 3, 0, 5],
        ),
        Algorithm::Relaxation => (
            &[
                "search(cell):",
                "    for each jump:",
                "        if not {next}: skip",
                "        update total[next]; search(next)",
                "    return",
            ],
            [3, 2, 0, 4],
        ),
        Algorithm::Memoised => (
            &[
                "best(cell):",
                "    if in memo: return memo[cell]",
                "    rest = 0",
                "    for each jump:",
                "        if not {next}: skip",
                "        rest = max(rest, best(next))",
                "    return memo[cell] = {gain} + rest",
            ],
            [2, 4, 1, 6],
        ),
    };
    let current = match machine.last() {
        Step::Enter(_) if machine.algorithm() == Algorithm::Relaxation && machine.path().len() == 1 => Some(0),
        Step::Enter(_) => Some(enter),
        Step::Refuse { .. } => Some(refuse),
        Step::Recall(_) => Some(recall),
        Step::Leave(_) => Some(leave),
        Step::Ready | Step::Done => None,
    };
    let NumberRules { max_jump: _, order, score } = machine.board().rules().numbers().unwrap_or(NumberRules::CLASSIC);
    let gain = match score {
        Scoring::Sum => "value",
        Scoring::Cells => "1",
    };
    (lines.iter().map(|line| line.replace("{next}", order.comparative()).replace("{gain}", gain)).collect(), current)
}

/// One plain sentence about the last step.
pub fn narrate(machine: &Machine) -> String {
    let board = machine.board();
    let cell = |pos: Pos| format!("{} at {pos}", board.text_at(pos));
    let entry = |pos| machine.table(pos).unwrap_or(0);
    match (machine.last(), machine.algorithm()) {
        (Step::Ready, _) => "Press play, or step forward, to begin the search.".into(),
        (Step::Done, _) => format!("Nothing is left to try, so the answer is {}.", machine.best()),
        (Step::Enter(pos), Algorithm::Backtracking) => {
            format!("Mark {}, which makes a path of {}.", cell(pos), crate::plural(machine.path().len(), "cell"))
        }
        (Step::Enter(pos), Algorithm::Relaxation) => {
            format!(
                "Reach {} with a best total of {}, and search on from it, even if that was done before.",
                cell(pos),
                entry(pos)
            )
        }
        (Step::Enter(pos), Algorithm::Memoised) => format!("The memo has nothing for {}, so try its jumps.", cell(pos)),
        (Step::Recall(pos), _) => format!("The memo already has the best from {}: {}.", cell(pos), entry(pos)),
        (Step::Leave(pos), Algorithm::Backtracking) => {
            format!("All four ways from {} are tried, so unmark it and go back.", cell(pos))
        }
        (Step::Leave(pos), Algorithm::Relaxation) => format!("Every jump from {} is tried, so go back.", cell(pos)),
        (Step::Leave(pos), Algorithm::Memoised) => {
            format!("The best from {} is {}, and the memo keeps it.", cell(pos), entry(pos))
        }
        (Step::Refuse { direction, why, .. }, _) => {
            let reason = match why {
                Refusal::LetterUsed(letter) => format!("{} is already marked", board.kind().cell_text(letter)),
                Refusal::OutOfOrder { .. } => why.to_string(),
                _ => why.to_string().to_lowercase(),
            };
            format!("Try {direction}: {reason}, so skip it.")
        }
    }
}
