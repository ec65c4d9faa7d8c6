//! How hard a puzzle is, as the chance that a careless player solves it at the first try.
//!
//! The player takes a winning move on sight. Otherwise they pick at random among the legal moves
//! that are no plain dead end, which is to say those that have a move after them. Where paths
//! start anywhere, they begin on the best cell for them, and finding that is one more choice among four.

use std::fmt;

use super::{Cancelled, Monitor, letters, numbers};
use crate::Choice;
use crate::puzzle::{Board, Kind, Pos, Rules, Start};

/// The most cells on a board that is rated.
const MOST_CELLS: usize = 10_000;

/// A band of [`Rating`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[allow(missing_docs)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Fiendish,
}

impl Difficulty {
    /// The least [`Rating::tries`] of a puzzle that is this hard.
    pub fn least_tries(self) -> u64 {
        match self {
            Self::Easy => 1,
            Self::Medium => 10,
            Self::Hard => 40,
            Self::Fiendish => 160,
        }
    }

    /// From 1 to 4.
    pub fn level(self) -> usize {
        self as usize + 1
    }
}

impl Choice for Difficulty {
    const ALL: &'static [Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Fiendish];

    fn keyword(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Fiendish => "fiendish",
        }
    }
}

/// How unlikely the player is to find a best path. It displays as "1 try in 24".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating(u64);

impl Rating {
    /// Ratings do not tell longer odds apart.
    pub const MOST_TRIES: u64 = 1_000_000_000;

    /// How many times more tries it takes that the player has to find the start.
    pub(crate) fn choice_of_start(board: &Board) -> u64 {
        if board.start() == Start::Anywhere { 4 } else { 1 }
    }

    /// `chance` is that from the start, or from the best start.
    fn new(board: &Board, chance: f64) -> Self {
        let starts = Self::choice_of_start(board);
        Self(((starts as f64 / chance).round() as u64).clamp(1, Self::MOST_TRIES))
    }

    /// The rating of a board on which `path` is the only best one. It needs no search.
    pub(crate) fn of_only_path(board: &Board, path: &[Pos]) -> Self {
        // The last move wins, so it is taken on sight.
        let chance = |path: &[Pos]| (2..path.len()).map(|cells| share(board, &path[..cells - 1])).product::<f64>();
        let counts_reversed = board.kind() == Kind::Letters && board.start() == Start::Anywhere;
        let reversed = if counts_reversed { chance(&Vec::from_iter(path.iter().rev().copied())) } else { 0.0 };
        Self::new(board, chance(path).max(reversed))
    }

    /// The player wins one try in this many, to the nearest whole number.
    pub fn tries(self) -> u64 {
        self.0
    }

    /// Its band.
    pub fn difficulty(self) -> Difficulty {
        Difficulty::ALL.iter().copied().rfind(|band| band.least_tries() <= self.0).unwrap_or(Difficulty::Easy)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            1 => f.write_str("most tries"),
            Self::MOST_TRIES => f.write_str("under 1 try in a billion"),
            tries => write!(f, "1 try in {tries}"),
        }
    }
}

/// Rates a board. It has no rating if it has no path, over 10,000 cells, or letter paths too many to weigh.
pub fn rate(board: &Board, monitor: &Monitor) -> Result<Option<Rating>, Cancelled> {
    if board.size().cells() > MOST_CELLS || board.moves(&[]).next().is_none() {
        return Ok(None);
    }
    let chance = match board.rules() {
        Rules::Letters => letters::chance(board, monitor)?,
        Rules::Numbers(rules) => Some(numbers::chance(board, rules, monitor)?),
    };
    Ok(chance.map(|chance| Rating::new(board, chance)))
}

/// The chance of each move that the player considers after `path`.
fn share(board: &Board, path: &[Pos]) -> f64 {
    let mut longer = path.to_vec();
    let leads_on = |&to: &Pos| {
        longer.truncate(path.len());
        longer.push(to);
        board.moves(&longer).next().is_some()
    };
    1.0 / board.moves(path).filter(leads_on).count().max(1) as f64
}
