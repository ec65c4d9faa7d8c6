//! From some longest path to the first in the order of best paths.

use super::incumbent::Incumbent;
use super::padded_grid::PaddedGrid;
use super::ranked_grid::RankedGrid;
use super::search::Search;
use super::{Outcome, depth_first, dive};
use crate::puzzle::{Board, Pos};
use crate::solve::{Cancelled, Monitor};

/// The first of the paths that have the start and the length of `path`.
pub(super) fn as_long_as(mut path: Vec<Pos>, board: &Board, monitor: &Monitor) -> Result<Vec<Pos>, Cancelled> {
    let Some(&start) = path.first() else { return Ok(path) };
    let length = path.len();
    if dive(board, start).0[..length] == path {
        return Ok(path);
    }
    let padded = PaddedGrid::around(board.grid(), start, length);
    let backtrack = |prefix: &[Pos], incumbent: &Incumbent| Ok(depth_first::search(&padded, prefix, incumbent));
    if make_first(&mut path, board, monitor, backtrack)? == Outcome::OutOfBudget {
        let ranked = RankedGrid::of(padded);
        let mut search = Search::new(&ranked, length..=length, monitor);
        make_first(&mut path, board, monitor, |prefix, incumbent| search.run(prefix, incumbent, usize::MAX))?;
    }
    Ok(path)
}

/// At each step of `path` in turn, asks `search` whether an earlier move leads as far, and takes that path if so.
fn make_first(
    path: &mut Vec<Pos>,
    board: &Board,
    monitor: &Monitor,
    mut search: impl FnMut(&[Pos], &Incumbent) -> Result<Outcome, Cancelled>,
) -> Result<Outcome, Cancelled> {
    let mut prefix = path.clone();
    for step in 1..path.len() {
        let incumbent = Incumbent::reporting_to(monitor).demanding(path.len());
        for earlier in board.moves(&path[..step]).take_while(|&to| to != path[step]) {
            prefix[step] = earlier;
            if search(&prefix[..=step], &incumbent)? == Outcome::OutOfBudget {
                return Ok(Outcome::OutOfBudget);
            }
            if incumbent.length() == path.len() {
                break;
            }
        }
        if incumbent.length() == path.len() {
            *path = incumbent.into_path();
        }
        prefix[step] = path[step];
    }
    Ok(Outcome::Finished)
}
