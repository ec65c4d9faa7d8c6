//! The states from which the best score can still be reached. A state is a path's last cell, the
//! tokens that it has spent and its score. The page holds only their digests, so that reading its
//! source gives no answer away.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::Serialize;

use crate::puzzle::{Board, Cell, Kind, Pos, Rules};
use crate::solve::{self, Cancelled, HeatMap, Monitor};

/// This is more than a number board has. A letter board may have millions, and then the hints lead
/// to its first paths only.
const MOST_STATES: usize = 1700;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Hints {
    good_states: BTreeSet<u32>,
    knows_all_states: bool,
}

/// What may not repeat: a path visits no two cells whose tokens share a bit. 0 is no token.
pub(super) fn token(rules: Rules, cell: Cell) -> u32 {
    cell.value().filter(|_| rules == Rules::Letters).map_or(0, |letter| 1 << letter)
}

/// FNV-1a of the numbers as text, as `digest` in `player.js` computes it.
pub(super) fn digest(numbers: &[u64]) -> u32 {
    numbers.iter().join(",").bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Hints {
    pub(super) fn of(board: &Board, best: u64, monitor: &Monitor) -> Result<Self, Cancelled> {
        let mut best_from = None;
        if board.kind() == Kind::Numbers {
            solve::fill_heat_map(board, best_from.insert(HeatMap::new(board.size())), monitor)?;
        }
        let hints = Self { good_states: BTreeSet::new(), knows_all_states: true };
        let mut search = Search { board, best, best_from, hints, monitor };
        search.visit(&mut Vec::new())?;
        Ok(search.hints)
    }
}

struct Search<'a> {
    board: &'a Board,
    best: u64,
    /// On a number board, the best from a cell does not depend on the way there.
    best_from: Option<HeatMap>,
    hints: Hints,
    monitor: &'a Monitor,
}

impl Search<'_> {
    /// Records the good states after `path`: all of them, or past the limit just one way to the end.
    fn visit(&mut self, path: &mut Vec<Pos>) -> Result<(), Cancelled> {
        let board = self.board;
        let score = board.score(path);
        let spent = path.iter().fold(0, |spent, &pos| spent | token(board.rules(), board.get(pos)));
        let mut has_a_way_on = false;
        for to in board.moves(path).collect_vec() {
            if has_a_way_on && self.hints.good_states.len() >= MOST_STATES {
                self.hints.knows_all_states = false;
                break;
            }
            path.push(to);
            let spent = spent | token(board.rules(), board.get(to));
            let state = digest(&[board.size().index(to) as u64, spent.into(), score + board.score(&[to])]);
            if self.hints.good_states.contains(&state) {
                has_a_way_on = true;
            } else if score + self.best_from_the_end(path)? == self.best {
                has_a_way_on = true;
                self.hints.good_states.insert(state);
                self.visit(path)?;
            }
            path.pop();
        }
        Ok(())
    }

    /// The most that `path` can score from its last cell on.
    fn best_from_the_end(&self, path: &[Pos]) -> Result<u64, Cancelled> {
        match &self.best_from {
            Some(map) => Ok(map.get(path[path.len() - 1]).unwrap_or(0)),
            None => solve::score(&self.board.remainder(path), self.monitor),
        }
    }
}
