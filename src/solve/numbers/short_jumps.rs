//! Short jumps: memoised search with a stack of its own. It needs no sorting, and stays in one
//! part of the board at a time.

use std::hint::select_unpredictable;

use super::ranking::Ranking;
use super::scores::{Score, Scores, Sweep, filled};
use crate::puzzle::Grid;
use crate::solve::Monitor;

/// The longest jump that counts as short.
pub(super) const MOST_REACH: usize = 3;

pub(super) fn sweep<T: Score, const REACH: usize>(
    grid: &Grid,
    ranking: Ranking,
    floor: i32,
    monitor: &Monitor,
) -> Sweep {
    // A margin of empty cells spares the clipping.
    let size = grid.size();
    let stride = size.cols() + REACH;
    let origin = REACH * stride;
    let length = (size.rows() + 2 * REACH) * stride;
    let zero = T::from(0);
    let unsettled = T::from(-1);
    let mut ranks = filled(length, Ranking::EMPTY, monitor)?;
    let mut scores = filled(length, zero, monitor)?;
    let lines = ranks[origin..].chunks_mut(stride).zip(scores[origin..].chunks_mut(stride));
    for (cells, (ranks, scores)) in grid.rows().zip(lines) {
        for (&cell, (rank, score)) in cells.iter().zip(ranks.iter_mut().zip(scores)) {
            *rank = ranking.rank(cell);
            *score = if *rank >= floor { unsettled } else { zero };
        }
    }

    let ranks = &ranks[..scores.len()];
    let mut callers = Vec::new();
    // Where short jumps lead far, they tend to lead away from the top left. So from the bottom
    // right, most cells find their targets settled.
    for row in (0..size.rows()).rev() {
        monitor.report(size.rows() - row, size.rows())?;
        for mut at in (origin + row * stride..origin + row * stride + size.cols()).rev() {
            while scores[at] == unsettled {
                let rank = ranks[at];
                let mut rest = zero;
                // A target that must be settled first; the cell itself if there is none.
                let mut pending = at;
                for distance in (1..REACH + 1).rev() {
                    for to in [at + distance * stride, at - distance * stride, at - distance, at + distance] {
                        let score = select_unpredictable(ranks[to] > rank, scores[to], zero);
                        pending = select_unpredictable(score == unsettled, to, pending);
                        rest = rest.max(score);
                    }
                }
                if pending == at {
                    let Some(score) = T::from(ranking.gain(rank)).plus(rest) else { return Ok(None) };
                    scores[at] = score;
                    let Some(caller) = callers.pop() else { break };
                    at = caller as usize;
                } else {
                    callers.push(at as u32);
                    at = pending;
                }
                monitor.check()?;
            }
        }
    }
    Ok(Some(Scores::new(scores, stride, origin)))
}
