//! The chance that the player of [`crate::solve::difficulty`] finds a best path on a number board.

use super::best_moves::BestMoves;
use super::ranking::Ranking;
use super::visits;
use crate::puzzle::{Board, NumberRules, Pos};
use crate::solve::{Cancelled, Monitor};

/// From the best start.
pub(in crate::solve) fn chance(board: &Board, rules: NumberRules, monitor: &Monitor) -> Result<f64, Cancelled> {
    let moves = BestMoves::of(board, rules, monitor)?;
    let choices = Choices::of(&moves);
    let size = board.size();
    let mut chances = vec![0.0; size.cells()];
    // Where the rest scores nothing the puzzle is won, and where one move leads there the player sees that.
    let mut is_won = vec![false; size.cells()];
    for visit in visits::by_rising_score(&moves, monitor)?.0 {
        monitor.check()?;
        let mut onward = 0.0;
        let mut sees_the_win = visit.stretch().start == 0;
        is_won[size.index(visit.pos)] = sees_the_win;
        for to in moves.targets(visit.pos) {
            sees_the_win |= is_won[size.index(to)];
            if sees_the_win {
                break;
            }
            onward += chances[size.index(to)];
        }
        chances[size.index(visit.pos)] = if sees_the_win { 1.0 } else { onward / choices.from(visit.pos) as f64 };
    }
    Ok(moves.starts().map(|start| chances[size.index(start)]).fold(0.0, f64::max))
}

/// The moves that the player picks from: those that have a move after them.
struct Choices {
    reach: usize,
    rows: usize,
    /// The ranks along each row and then each column, with the cells that lead nowhere left empty.
    lines: Vec<Vec<i32>>,
}

impl Choices {
    fn of(moves: &BestMoves) -> Self {
        let size = moves.board.size();
        let lines = (0..size.rows() + size.cols()).map(|line| moves.ranks_along(line)).collect();
        let mut choices = Self { reach: moves.board.reach(), rows: size.rows(), lines };
        // While every cell is still there, it counts all the moves.
        let dead_ends: Vec<Pos> = size.area().positions().filter(|&pos| choices.from(pos) == 0).collect();
        for pos in dead_ends {
            choices.lines[pos.row()][pos.col()] = Ranking::EMPTY;
            choices.lines[size.rows() + pos.col()][pos.row()] = Ranking::EMPTY;
        }
        choices
    }

    /// How many there are from a cell that is no dead end itself.
    fn from(&self, pos: Pos) -> u32 {
        let own = self.lines[pos.row()][pos.col()];
        let higher = |line: &[i32], at: usize| -> u32 {
            let in_reach = &line[at.saturating_sub(self.reach)..line.len().min(at + self.reach + 1)];
            in_reach.iter().map(|&rank| u32::from(rank > own)).sum()
        };
        higher(&self.lines[pos.row()], pos.col()) + higher(&self.lines[self.rows + pos.col()], pos.row())
    }
}
