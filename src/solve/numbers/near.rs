//! The sweep for short jumps, which looks at each cell in reach.

use super::descending::Entry;
use super::scores::{Score, Scores};
use super::sweep::{CACHED_CELLS, FETCH_AHEAD, Swept, filled};
use crate::puzzle::Size;
use crate::solve::Monitor;

pub(super) fn sweep<T: Score, const REACH: usize>(size: Size, cells: &[Entry], monitor: &Monitor) -> Swept {
    // A margin of zeros spares the clipping. Each score has its cell's value beside it, so that
    // equal cells can be left out without a branch.
    let (stride, zero) = (size.cols() + REACH, T::from(0));
    let mut table = filled((size.rows() + 2 * REACH) * stride, (0, zero), monitor)?;
    let index = |entry: &Entry| (entry.pos.row() + REACH) * stride + entry.pos.col();

    let batch = if cells.len() > CACHED_CELLS { FETCH_AHEAD } else { CACHED_CELLS };
    for (done, entries) in cells.chunks(batch).enumerate() {
        monitor.report(done * batch, cells.len())?;
        if batch == FETCH_AHEAD {
            for at in entries.iter().map(index) {
                std::hint::black_box(table[at - stride].0 | table[at].0 | table[at + stride].0);
            }
        }
        for entry in entries {
            let at = index(entry);
            let onward = |(value, score)| std::hint::select_unpredictable(value == entry.value, zero, score);
            let across = &table[at - REACH..][..2 * REACH + 1];
            let ring = |far: usize| {
                let upright = onward(table[at + far * stride]).max(onward(table[at - far * stride]));
                upright.max(onward(across[REACH + far]).max(onward(across[REACH - far])))
            };
            let rest = (2..REACH + 1).fold(ring(1), |rest, far| rest.max(ring(far)));
            let Some(score) = T::from(entry.value).plus(rest) else { return Ok(None) };
            table[at] = (entry.value, score);
        }
    }
    Ok(Some(Scores::new(table.into_iter().map(|(_, score)| score).collect(), stride, REACH * stride)))
}
