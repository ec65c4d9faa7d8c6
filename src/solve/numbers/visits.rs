//! The cells that best paths visit.

use std::ops::Range;

use itertools::Itertools;
use prefetch_index::prefetch_index;
use rayon::prelude::*;

use super::best_moves::{BATCH, BestMoves, PREFETCH_AHEAD};
use super::sorted_line::Run;
use crate::puzzle::Pos;
use crate::solve::{Cancelled, Monitor};

/// They sort so that each move's target comes first: a move lowers the score unless it leaves a cell
/// that gains nothing, so among equal scores such cells come last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Visit {
    /// Twice its score, and one more if it gains nothing.
    key: u64,
    pub(super) pos: Pos,
    gain: u32,
}

impl Visit {
    #[inline]
    fn of(pos: Pos, moves: &BestMoves) -> Self {
        let gain = moves.gain(pos);
        Self { key: 2 * moves.scores.get(pos) + u64::from(gain == 0), pos, gain: gain as u32 }
    }

    /// From what a best path has left to score after it, up to what it has before.
    #[inline]
    pub(super) fn stretch(self) -> Range<u64> {
        self.key / 2 - u64::from(self.gain)..self.key / 2
    }
}

/// All of them in order, and how many they are.
pub(super) fn by_rising_score(
    moves: &BestMoves,
    monitor: &Monitor,
) -> Result<(impl Iterator<Item = Visit>, usize), Cancelled> {
    let cells = on_best_paths(moves, monitor)?;
    // Sorted in pieces and merged, so that it can be cancelled on the way.
    let sorted = |piece: &[Pos]| {
        monitor.check()?;
        let mut visits: Vec<Visit> = piece.iter().map(|&pos| Visit::of(pos, moves)).collect();
        visits.sort_by_key(|visit| visit.key);
        Ok(visits)
    };
    let pieces: Vec<Vec<Visit>> = match cells.len() {
        ..=BATCH => vec![sorted(&cells)?],
        _ => cells.par_chunks(BATCH).map(sorted).collect::<Result<_, _>>()?,
    };
    Ok((pieces.into_iter().kmerge(), cells.len()))
}

/// In reading order.
fn on_best_paths(moves: &BestMoves, monitor: &Monitor) -> Result<Vec<Pos>, Cancelled> {
    let size = moves.board.size();
    let mut cells: Vec<Pos> = moves.starts().collect();
    // A bit for each cell.
    let mut seen = vec![0_u64; size.cells().div_ceil(64)];
    let mut is_new = |pos: Pos| {
        let (word, bit) = (&mut seen[size.index(pos) / 64], 1 << (size.index(pos) % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    };
    cells.retain(|&start| is_new(start));
    let mut seen_until: Vec<Vec<u16>> = vec![Vec::new(); size.rows() + size.cols()];
    let mut visited = 0;
    let mut crossings = Vec::new();
    while visited < cells.len() {
        monitor.check()?;
        let batch = visited..cells.len().min(visited + BATCH);
        // By now it is likely to need most lines.
        if batch.contains(&(seen_until.len() / 2)) {
            moves.sort_all_lines(monitor)?;
        }
        visited = batch.end;
        moves.look_up(&cells[batch], |&pos| pos, &mut crossings);
        for (index, crossing) in crossings.iter().enumerate() {
            for &(line, links) in crossings.get(index + PREFETCH_AHEAD).into_iter().flatten() {
                prefetch_index(&seen_until[usize::from(line)], links.runs[0].start.into());
            }
            for (line, links) in crossing {
                let line = usize::from(*line);
                for run in links.runs.iter().filter(|run| run.start < run.end) {
                    for_each_unread(*run, &mut seen_until[line], moves.sorted(line).places.len(), |entry| {
                        cells.extend(Some(moves.cell(line, entry)).filter(|&to| is_new(to)));
                    });
                }
            }
        }
    }

    cells.clear();
    for (word, mut bits) in seen.into_iter().enumerate() {
        while bits != 0 {
            cells.push(size.pos(64 * word + bits.trailing_zeros() as usize));
            bits &= bits - 1;
        }
    }
    Ok(cells)
}

/// Hands `visit` the entries of `run` that no earlier run has held, on a sorted line of this `length`.
///
/// For each entry, `seen_until` has the entry up to which those after it have been seen too. Runs overlap,
/// and this keeps each entry from being read once for every run that it is in.
#[inline(always)]
fn for_each_unread(run: Run, seen_until: &mut Vec<u16>, length: usize, mut visit: impl FnMut(usize)) {
    seen_until.resize(length, 0);
    let mut entries = run.entries();
    while let Some(entry) = entries.next() {
        let until = seen_until[entry];
        entries.start = entries.start.max(until.into());
        seen_until[entry] = until.max(run.end);
        if until == 0 {
            visit(entry);
        }
    }
}
