use std::cmp::Reverse;

use super::{Dice, GenerateError, climb};
use crate::puzzle::{Board, Cell, Kind, Pos};
use crate::solve::{BestPaths, Count, Monitor, Share};

/// The most changes compared before one is chosen.
const CANDIDATES: usize = 400;

/// `board` with exactly one best path, by as few changed cells as the search can find. It keeps the
/// best score from falling where it can, and neither empties nor fills a cell.
pub fn make_unique(board: &Board, monitor: &Monitor) -> Result<Board, GenerateError> {
    let dice = &mut Dice::seeded("unique");
    let (mut current, mut paths) = (board.clone(), BestPaths::of(board, monitor)?);
    if paths.count() == Count::ZERO {
        return Err(GenerateError::Impossible("the board has no path: there is no cell to start on".into()));
    }
    let (budget, mut tries) = (climb::budget(board), 0);
    let mut changed = Vec::new();
    while paths.count() > Count::ONE {
        let (score, count) = (paths.first().score, paths.count());
        let merit =
            |tried: &BestPaths| (tried.count() >= count, Reverse(tried.first().score.min(score)), tried.count());
        let mut chosen: Option<(Pos, Board, BestPaths)> = None;
        for (pos, cell) in candidates(&current, &paths, dice).into_iter().take(CANDIDATES.min(budget / 10)) {
            tries += 1;
            monitor.report(tries, budget)?;
            let mut candidate = current.clone();
            candidate.set(pos, cell);
            let tried = BestPaths::of(&candidate, monitor)?;
            let is_ideal = merit(&tried) == (false, Reverse(score), Count::ONE);
            if chosen.as_ref().is_none_or(|(.., best)| merit(&tried) < merit(best)) {
                chosen = Some((pos, candidate, tried));
            }
            if is_ideal {
                break;
            }
        }
        let Some((pos, candidate, tried)) = chosen.filter(|_| tries < budget) else {
            return Err(GenerateError::GaveUp { tries, advice: "vary the board's cells by hand, or fix the start" });
        };
        changed.push(pos);
        (current, paths) = (candidate, tried);
    }

    // A later change may have made an earlier one needless.
    for pos in changed {
        let mut restored = current.clone();
        restored.set(pos, board.get(pos));
        let tried = BestPaths::of(&restored, monitor)?;
        if tried.count() == Count::ONE && tried.first().score >= paths.first().score {
            current = restored;
        }
    }
    Ok(current)
}

/// Changes to cells on or beside best paths, in random order, with those of cells that only some
/// of the paths visit first.
fn candidates(board: &Board, paths: &BestPaths, dice: &mut Dice) -> Vec<(Pos, Cell)> {
    let coverage = paths.coverage();
    let contested = board.size().area().positions().filter(|&pos| coverage.get(pos) == Share::Some);
    let beside = paths.first().path.iter().take(CANDIDATES).flat_map(|&pos| board.within(pos, 1).chain([pos]));
    let mut changes = Vec::new();
    for places in [dice.shuffled(contested), dice.shuffled(beside)] {
        let places = places.into_iter().take(CANDIDATES).filter(|&pos| !board.get(pos).is_empty());
        changes.extend(dice.shuffled(places.flat_map(|pos| alternatives(board, pos))));
    }
    changes
}

fn alternatives(board: &Board, pos: Pos) -> Vec<(Pos, Cell)> {
    let value = board.get(pos).value().unwrap_or(0);
    let mut cells: Vec<Cell> = match board.kind() {
        Kind::Letters => (0..=Kind::Letters.max_value()).map(Cell::new).collect(),
        Kind::Numbers => [value.saturating_sub(1), value + 1, 0].map(Cell::new).into(),
    };
    cells.retain(|&cell| cell != board.get(pos));
    cells.dedup();
    cells.into_iter().map(|cell| (pos, cell)).collect()
}
