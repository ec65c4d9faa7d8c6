//! The chance that the player of [`crate::solve::difficulty`] finds a best path on a number board.

use std::collections::{BTreeSet, HashMap};

use super::ranking::Ranking;
use super::settle;
use crate::puzzle::{Board, NumberRules, Pos};
use crate::solve::{Cancelled, Monitor};

/// From the best start.
pub(in crate::solve) fn chance(board: &Board, rules: NumberRules, monitor: &Monitor) -> Result<f64, Cancelled> {
    let ranking = Ranking::new(board, rules);
    let scores = settle::from_start(board, ranking, monitor)?;
    let rest_after = |pos: Pos| scores.get(pos) - board.score(&[pos]);

    let best_moves =
        |from: Pos| -> Vec<Pos> { board.moves(&[from]).filter(|&to| scores.get(to) == rest_after(from)).collect() };
    let best = scores.best(board);
    let starts: Vec<Pos> = board.moves(&[]).filter(|&start| scores.get(start) == best).collect();

    // The cells on best paths, by rising rank: each move leads to a later one.
    let ranked = |pos: Pos| (ranking.rank(board.get(pos)), pos);
    let mut waiting: BTreeSet<(i32, Pos)> = starts.iter().copied().map(ranked).collect();
    let mut cells = Vec::new();
    while let Some((_, pos)) = waiting.pop_first() {
        monitor.check()?;
        waiting.extend(best_moves(pos).into_iter().map(ranked));
        cells.push(pos);
    }

    let leads_on: Vec<bool> = board.size().area().positions().map(|pos| board.moves(&[pos]).next().is_some()).collect();
    let choices = |from: Pos| board.moves(&[from]).filter(|&to| leads_on[board.size().index(to)]).count() as f64;
    let mut chances: HashMap<Pos, f64> = HashMap::new();
    for &from in cells.iter().rev() {
        monitor.check()?;
        let moves = best_moves(from);
        let sees_the_win = rest_after(from) == 0 || moves.iter().any(|&to| rest_after(to) == 0);
        let onward: f64 = moves.iter().map(|to| chances[to]).sum();
        chances.insert(from, if sees_the_win { 1.0 } else { onward / choices(from) });
    }
    Ok(starts.iter().map(|start| chances[start]).fold(0.0, f64::max))
}
