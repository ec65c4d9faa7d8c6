//! Whether a player's path can still become a best one.

use crate::puzzle::{Board, Pos};
use crate::solve::{self, Cancelled, Monitor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The best score can still be reached, by moving here.
    MoveTo(Pos),
    /// It cannot. It could from this step, counted from 1; 0 means that the start is wrong.
    GoBackTo(usize),
    /// The path is a best one as it stands.
    Finished,
}

pub(super) fn hint(board: &Board, path: &[Pos], monitor: &Monitor) -> Result<Hint, Cancelled> {
    let best = solve::solve(board, monitor)?;
    // The best way on from the first `cells` of the path, if it reaches the best score.
    let way_on = |cells: usize| {
        let rest = solve::solve(&board.remainder(&path[..cells]), monitor)?;
        Ok((board.score(&path[..cells - 1]) + rest.score == best.score).then_some(rest.path))
    };
    if path.is_empty() {
        return Ok(best.path.first().map_or(Hint::Finished, |&pos| Hint::MoveTo(pos)));
    }
    if let Some(rest) = way_on(path.len())? {
        return Ok(rest.get(1).map_or(Hint::Finished, |&pos| Hint::MoveTo(pos)));
    }
    // Once a path has gone wrong it stays wrong, so the first wrong step can be bisected.
    let mut good = 0;
    let mut bad = path.len();
    while bad - good > 1 {
        let middle = good.midpoint(bad);
        if way_on(middle)?.is_some() { good = middle } else { bad = middle }
    }
    Ok(Hint::GoBackTo(good))
}
