//! Changes a board until one chosen path is its only best path.

use std::collections::HashSet;

use super::{Dice, GenerateError, climb, impossible};
use crate::puzzle::{Board, Cell, Grid, Kind, Pos, Start};
use crate::solve::{BestPaths, Cancelled, Count, Monitor, Share, Solved};

/// The most changes that are compared before one is chosen.
const MOST_CANDIDATES: usize = 400;

/// `board` with `path`, one of its best paths, as the only one.
///
/// It changes as few cells as it can find. None of them is on the path, so the path keeps its
/// cells and its score, and no cell is emptied or filled.
pub fn make_unique(board: &Board, path: &[Pos], monitor: &Monitor) -> Result<Board, GenerateError> {
    if path.is_empty() {
        return Err(impossible("the board has no path: there is no cell to start on"));
    }
    let mut search = Search { path, kept: path.iter().copied().collect(), score: board.score(path), tries: 0, monitor };
    check_possible(board, path, monitor)?;
    let budget = climb::budget(board);
    let mut dice = Dice::seeded("unique");
    let Some(mut current) = search.assess(board.clone())? else {
        return Err(impossible("the path is not a best one"));
    };
    let mut changed = Vec::new();
    while current.count > Count::ONE {
        let Some((pos, better)) = search.improve(&current, budget, &mut dice)? else {
            let advice = "change a cell of the path by hand, or choose another best path";
            return Err(GenerateError::GaveUp { tries: search.tries, advice });
        };
        changed.push(pos);
        current = better;
    }

    // A later change may have made an earlier one needless.
    for pos in changed {
        let mut restored = current.board.clone();
        restored.set(pos, board.get(pos));
        if let Some(restored) = search.assess(restored)?.filter(|restored| restored.count == Count::ONE) {
            current = restored;
        }
    }
    Ok(current.board)
}

/// Whether `path`, which must be legal, is the only best path of `board`.
pub(super) fn is_only_best(board: &Board, path: &[Pos], monitor: &Monitor) -> Result<bool, Cancelled> {
    let solved = Solved::of(board, monitor)?;
    let first = &solved.first().path;
    // Of a letter path and its reverse, either may be listed.
    let is_first = first == path || (board.kind() == Kind::Letters && first.iter().rev().eq(path));
    Ok(is_first && solved.count(monitor)?.count() == Count::ONE)
}

/// Whether `path` is the only best one once all other cells are emptied.
pub(super) fn stands_alone(board: &Board, path: &[Pos], monitor: &Monitor) -> Result<bool, Cancelled> {
    let mut grid = Grid::filled(board.size(), Cell::EMPTY);
    for &pos in path {
        grid.set(pos, board.get(pos));
    }
    is_only_best(&Board::from_valid(grid, board.rules()).starting(board.start()), path, monitor)
}

/// No change to other cells can remove a rival that uses only the path's own.
pub(super) fn check_possible(board: &Board, path: &[Pos], monitor: &Monitor) -> Result<(), GenerateError> {
    let scores_nothing = board.score(path) == 0 && board.start() == Start::Anywhere;
    if scores_nothing && BestPaths::of(board, monitor)?.count() > Count::ONE {
        return Err(impossible("the path scores 0, and any other cell scores at least that"));
    }
    if stands_alone(board, path, monitor)? {
        return Ok(());
    }
    let cause = match board.kind() {
        Kind::Letters => "it touches itself, so its own cells can be walked in another order",
        Kind::Numbers => "it scores as much with or without a 0 at one end",
    };
    Err(impossible(format!(
        "this path cannot be the only best one: {cause}; change one of its cells, or choose another path"
    )))
}

/// A board on which the path is still a best one.
struct Candidate {
    board: Board,
    count: Count,
    /// The cells of rival best paths that are not the path's own.
    rivals: Vec<Pos>,
}

impl Candidate {
    /// Lower is better. The rivals' cells tell boards apart whose paths are past counting.
    fn badness(&self) -> (Count, usize) {
        (self.count, self.rivals.len())
    }
}

struct Search<'a> {
    path: &'a [Pos],
    kept: HashSet<Pos>,
    score: u64,
    tries: usize,
    monitor: &'a Monitor,
}

impl Search<'_> {
    /// `None` if some path beats ours on `board`.
    fn assess(&mut self, board: Board) -> Result<Option<Candidate>, Cancelled> {
        self.tries += 1;
        let paths = BestPaths::of(&board, self.monitor)?;
        if paths.first().score != self.score {
            return Ok(None);
        }
        let coverage = paths.coverage();
        let is_rival = |pos: &Pos| coverage.get(*pos) != Share::None && !self.kept.contains(pos);
        let rivals = board.size().area().positions().filter(is_rival).collect();
        Ok(Some(Candidate { board, count: paths.count(), rivals }))
    }

    /// The best of some one-cell changes, if any leaves fewer rivals.
    fn improve(
        &mut self,
        current: &Candidate,
        budget: usize,
        dice: &mut Dice,
    ) -> Result<Option<(Pos, Candidate)>, Cancelled> {
        // Rivals are most cheaply cut where they leave the path or join it.
        let board = &current.board;
        let touches_path = |&pos: &Pos| board.within(pos, board.reach()).any(|other| self.kept.contains(&other));
        let (forks, others): (Vec<Pos>, Vec<Pos>) = current.rivals.iter().copied().partition(touches_path);
        // Each fork may need a round of its own, so each round gets a share of the tries that are left.
        let share = (budget.saturating_sub(self.tries) / (4 * forks.len().max(1))).clamp(1, MOST_CANDIDATES);
        let mut places = dice.shuffled(forks);
        places.extend(dice.shuffled(others));
        places.truncate(MOST_CANDIDATES);
        let values: Vec<Vec<Cell>> = places.iter().map(|&pos| self.other_values(board, pos)).collect();

        let mut best: Option<(Pos, Candidate)> = None;
        let began = self.tries;
        // Every place gets its likeliest value before any gets a second.
        let most_values = values.iter().map(Vec::len).max().unwrap_or(0);
        for (choice, (&pos, values)) in itertools::iproduct!(0..most_values, places.iter().zip(&values)) {
            let Some(&cell) = values.get(choice) else { continue };
            self.monitor.report(self.tries, budget)?;
            let mut changed = board.clone();
            changed.set(pos, cell);
            let to_beat = best.as_ref().map_or(current, |(_, best)| best).badness();
            if let Some(candidate) = self.assess(changed)?.filter(|candidate| candidate.badness() < to_beat) {
                best = Some((pos, candidate));
            }
            let is_enough = |(_, best): &(Pos, Candidate)| best.count == Count::ONE || self.tries - began >= share;
            if best.as_ref().is_some_and(is_enough) || self.tries >= budget {
                break;
            }
        }
        Ok(best.filter(|(_, best)| self.tries < budget || best.count == Count::ONE))
    }

    /// What to try at `pos`, the likeliest to block a rival first.
    fn other_values(&self, board: &Board, pos: Pos) -> Vec<Cell> {
        let own = board.get(pos);
        let mut cells = Vec::new();
        // A path that has passed a value cannot come to it again.
        let passed = self.path.iter().map(|&pos| board.get(pos));
        match board.kind() {
            Kind::Letters => cells.extend(passed.chain((0..=Kind::Letters.max_value()).map(Cell::new))),
            Kind::Numbers => {
                let value = own.value().unwrap_or(0);
                cells.extend([value.saturating_sub(1), value + 1].map(Cell::new));
                cells.extend(passed.take(1).chain([Cell::new(0)]));
                cells.extend(board.within(pos, 1).map(|beside| board.get(beside)));
            }
        }
        itertools::Itertools::unique(cells.into_iter()).filter(|&cell| cell != own && !cell.is_empty()).collect()
    }
}
