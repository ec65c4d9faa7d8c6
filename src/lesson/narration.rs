//! The sentence for each step. Each is written to be read aloud, and names a cell by what it holds,
//! as the picture shows which is meant.

use crate::puzzle::{Board, Direction, Pos, Refusal};
use crate::solve::textbook::{Algorithm, Machine, Step};
use crate::{grouped, plural};

/// `best` is the board's best score, if that is known.
pub fn narrate(machine: &Machine, best: Option<u64>) -> String {
    let board = machine.board();
    match machine.last() {
        Step::Ready => "Press play, or step forward, to begin.".into(),
        Step::Enter(pos) => entering(machine, pos),
        Step::Refuse { direction, why, .. } => refusing(machine, direction, why),
        Step::Consider(pos) => considering(machine, pos),
        Step::Recall(pos) => {
            let known = amount(board, machine.table(pos).unwrap_or(0));
            let saving = match machine.calls_saved(pos) {
                0 => String::new(),
                u32::MAX => " The memo saves billions of calls.".into(),
                1 => " The memo saves 1 call.".into(),
                calls => format!(" The memo saves {} calls.", grouped(calls.into())),
            };
            format!("The best from {} is already known: {known}.{saving}", board.text_at(pos))
        }
        Step::Leave(pos) => leaving(machine, pos),
        Step::Done if machine.calls() == 0 => "There is no cell to start on, so the answer is 0.".into(),
        Step::Done if machine.algorithm() == Algorithm::Greedy => {
            format!("No move is left. {}", greedy_against_best(board, machine.best(), best))
        }
        Step::Done => {
            let calls =
                if machine.calls() == 1 { "1 call".into() } else { format!("{} calls", grouped(machine.calls())) };
            format!("Nothing is left to try. The answer is {}, after {calls}.", machine.best())
        }
    }
}

pub fn greedy_against_best(board: &Board, greedy: u64, best: Option<u64>) -> String {
    let verdict = match best {
        Some(best) if best > greedy => format!(", but the best is {best}"),
        Some(_) => ", which here happens to be the best".into(),
        None => String::new(),
    };
    format!("The greedy walk gets {}{verdict}.", board.rules().score_text(greedy))
}

fn entering(machine: &Machine, pos: Pos) -> String {
    let board = machine.board();
    let cell = board.text_at(pos);
    let from = machine.path().iter().rev().nth(1).map(|&from| board.text_at(from));
    let total = machine.frames().last().map_or(0, |frame| frame.total);
    let so_far = board.rules().score_text(total);
    match (machine.algorithm(), from, machine.earlier_entry()) {
        (Algorithm::Greedy, None, _) => format!("Start on {cell}."),
        (Algorithm::Greedy, _, _) => match board.rules().numbers() {
            None => format!("The letter {cell} is new, so step there without looking further. That makes {so_far}."),
            Some(_) => format!("Move to {cell}, the {} of the choices. That makes {so_far}.", favoured(board)),
        },
        (Algorithm::Backtracking, None, _) => format!("Start on {cell} and mark it."),
        (Algorithm::Backtracking, _, _) => {
            let record = if machine.has_improved() { ", the longest path yet" } else { "" };
            format!("Step to {cell} and mark it. That makes {so_far}{record}.")
        }
        (Algorithm::Relaxation, from, earlier) => match (machine.table(pos).unwrap_or(0), earlier) {
            (total, None) if from.is_none() => format!("Start on {cell}, with a total of {total}."),
            (total, None) => format!("Reach {cell} for the first time, with a total of {total}."),
            (total, Some(old)) if total > old => {
                format!("Reach {cell} again, and raise its total from {old} to {total}.")
            }
            (total, _) => format!("Reach {cell} again. Its total stays {total}, yet the search goes on from it."),
        },
        (algorithm @ (Algorithm::Recursion | Algorithm::Memoised), from, earlier) => {
            let asking = match from.zip(board.rules().numbers()) {
                Some((from, rules)) => {
                    format!("{cell} is {} than {from}, so ask for the best from {cell}.", rules.order.comparative())
                }
                None => format!("Ask for the best from {cell}."),
            };
            match earlier {
                Some(_) => format!("{asking} That was worked out before, but not kept."),
                None if algorithm == Algorithm::Memoised => format!("{asking} The memo does not have it yet."),
                None => asking,
            }
        }
    }
}

/// A count of cells is named as one, so that it is not taken for a cell's number.
fn amount(board: &Board, score: u64) -> String {
    if board.rules().counts_cells() { plural(score, "cell") } else { score.to_string() }
}

fn favoured(board: &Board) -> &'static str {
    if board.rules().counts_cells() { "nearest in value" } else { "largest" }
}

fn considering(machine: &Machine, pos: Pos) -> String {
    let board = machine.board();
    let cell = board.text_at(pos);
    match machine.frames().last().and_then(|frame| frame.favourite).filter(|&favourite| favourite != pos) {
        Some(favourite) => format!("{cell} is allowed, but looks no better than {}.", board.text_at(favourite)),
        None => format!("{cell} is allowed, and is the {} so far.", favoured(board)),
    }
}

fn refusing(machine: &Machine, direction: Direction, why: Refusal) -> String {
    let board = machine.board();
    let from = machine.path().last().map(|&from| board.text_at(from)).unwrap_or_default();
    match why {
        Refusal::OffBoard => format!("Going {direction} from {from} leaves the board, so skip that move."),
        Refusal::Empty => format!("Going {direction} from {from} lands on an empty cell, so skip that move."),
        Refusal::LetterUsed(letter) => {
            format!("The letter {} is already marked, so skip it.", board.kind().cell_text(letter))
        }
        _ => format!("{why}, so skip it."),
    }
}

fn leaving(machine: &Machine, pos: Pos) -> String {
    let board = machine.board();
    let cell = board.text_at(pos);
    let result = machine.finished_calls().next_back().and_then(|call| call.result).unwrap_or(0);
    let kept = match machine.algorithm() {
        Algorithm::Greedy | Algorithm::Backtracking => {
            return format!("All moves from {cell} have been tried, so unmark it and go back.");
        }
        Algorithm::Relaxation => return format!("All moves from {cell} have been tried, so go back."),
        Algorithm::Recursion => "",
        Algorithm::Memoised => " The memo keeps that.",
    };
    let gain = board.score(&[pos]);
    match result - gain {
        0 => format!("Nothing can be added after {cell}, so its best is {}.{kept}", amount(board, gain)),
        rest => format!(
            "All moves from {cell} have been tried. Its best is {gain} + {rest} = {}.{kept}",
            amount(board, result)
        ),
    }
}
