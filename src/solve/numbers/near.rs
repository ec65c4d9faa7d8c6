//! Short jumps: memoised search with a stack of its own. It needs no sorting, and stays in one
//! part of the board at a time.

use std::hint::select_unpredictable;

use super::scores::{Score, Scores};
use super::sweep::{Swept, filled};
use crate::puzzle::Grid;
use crate::solve::Monitor;

pub(super) fn sweep<T: Score, const REACH: usize>(grid: &Grid, floor: i32, monitor: &Monitor) -> Swept {
    // A margin of empty cells spares the clipping.
    let (size, stride) = (grid.size(), grid.size().cols() + REACH);
    let (origin, length) = (REACH * stride, (size.rows() + 2 * REACH) * stride);
    let (zero, unsettled) = (T::from(0), T::from(-1));
    let (mut values, mut scores) = (filled(length, -1, monitor)?, filled(length, zero, monitor)?);
    let lines = values[origin..].chunks_mut(stride).zip(scores[origin..].chunks_mut(stride));
    for (cells, (values, scores)) in grid.rows().zip(lines) {
        for (cell, (value, score)) in cells.iter().zip(values.iter_mut().zip(scores)) {
            (*value, *score) = (cell.raw(), if cell.raw() >= floor { unsettled } else { zero });
        }
    }

    let (values, mut waiting) = (&values[..scores.len()], Vec::new());
    // Where short jumps lead far, values tend to rise away from the top left. So from the bottom
    // right, most cells find their targets settled.
    for row in (0..size.rows()).rev() {
        monitor.report(size.rows() - row, size.rows())?;
        for mut at in (origin + row * stride..origin + row * stride + size.cols()).rev() {
            while scores[at] == unsettled {
                let (value, mut rest, mut pending) = (values[at], zero, at);
                for far in (1..REACH + 1).rev() {
                    for to in [at + far * stride, at - far * stride, at - far, at + far] {
                        let score = select_unpredictable(values[to] > value, scores[to], zero);
                        pending = select_unpredictable(score == unsettled, to, pending);
                        rest = rest.max(score);
                    }
                }
                if pending == at {
                    let Some(score) = T::from(value).plus(rest) else { return Ok(None) };
                    scores[at] = score;
                    let Some(caller) = waiting.pop() else { break };
                    at = caller as usize;
                } else {
                    waiting.push(std::mem::replace(&mut at, pending) as u32);
                }
                monitor.check()?;
            }
        }
    }
    Ok(Some(Scores::new(scores, stride, origin)))
}
