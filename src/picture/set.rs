//! Puzzles that go out to players, with what a booklet or a web page says of each.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::PictureError;
use crate::puzzle::{Board, Puzzle};
use crate::solve::{self, BestPaths, Cancelled, Count, Difficulty, Monitor, Rating, Solution};

/// The longest side whose text can be read on a page of its own.
pub(super) const MAX_SIDE: usize = 40;

pub struct PuzzleSet<'a> {
    pub title: &'a str,
    pub members: Vec<Member<'a>>,
    /// Whether players are told the best score.
    pub shows_targets: bool,
}

pub struct Member<'a> {
    pub puzzle: &'a Puzzle,
    pub best: Solution,
    pub count: Count,
    pub difficulty: Option<Difficulty>,
}

impl<'a> PuzzleSet<'a> {
    pub fn new(
        title: &'a str,
        puzzles: &[&'a Puzzle],
        shows_targets: bool,
        monitor: &Monitor,
    ) -> Result<Self, PictureError> {
        if let Some(index) = puzzles.iter().position(|puzzle| !Self::can_hold(&puzzle.board)) {
            let puzzle = puzzles[index];
            return Err(PictureError::TooLargeForAPage { name: puzzle.name(index), size: puzzle.board.size() });
        }
        let done = AtomicUsize::new(0);
        let member = |&puzzle: &&'a Puzzle| {
            let paths = BestPaths::of(&puzzle.board, monitor)?;
            let difficulty = solve::rate(&puzzle.board, monitor)?.map(Rating::difficulty);
            monitor.report(done.fetch_add(1, Relaxed), puzzles.len())?;
            Ok(Member { puzzle, best: paths.first().clone(), count: paths.count(), difficulty })
        };
        let members = puzzles.par_iter().map(member).collect::<Result<_, Cancelled>>()?;
        Ok(Self { title, members, shows_targets })
    }

    pub fn can_hold(board: &Board) -> bool {
        board.size().longer_side() <= MAX_SIDE
    }

    /// Names the puzzles that do not have exactly one answer.
    pub fn warnings(&self) -> Vec<String> {
        const MOST_NAMED: usize = 4;
        let flawed = self.members.iter().enumerate().filter(|(_, member)| member.count != Count::ONE);
        let warning = |(index, member): (usize, &Member)| match member.count {
            Count::ZERO => format!("\"{}\" has no path, as it has no cell to start on", member.puzzle.name(index)),
            count => format!("\"{}\" has {count} best paths, so its answer is not unique", member.puzzle.name(index)),
        };
        let mut warnings: Vec<String> = flawed.clone().take(MOST_NAMED).map(warning).collect();
        if let more @ 1.. = flawed.skip(MOST_NAMED).count() {
            warnings.push(format!("and {} with no unique answer", crate::plural(more, "more puzzle")));
        }
        warnings
    }
}
