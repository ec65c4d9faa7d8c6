//! Seeded puzzles and test data, puzzles built around an answer, and changes that give a board one best path.
//!
//! The same [`Settings`] give the same puzzles on every machine and at any number of threads: each
//! board has a portable generator of its own, and every budget counts tries, never time.

mod answer;
mod build;
mod climb;
mod filler;
mod recipes;
mod settings;
mod shrink;
mod unique;

pub use answer::parse_answer;
pub use build::{Brief, Built, build};
pub use recipes::Recipe;
pub use settings::{Goals, Settings};
pub use shrink::shrink;
pub use unique::make_unique;

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::RngExt;
use rayon::prelude::*;

use crate::puzzle::{Cell, Puzzle};
use crate::solve::{Cancelled, Monitor};

/// Why there is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// No board can meet the settings.
    #[error("{0}")]
    Impossible(String),
    /// The search ran out of tries.
    #[error("gave up after {tries} tries; {advice}")]
    #[allow(missing_docs)]
    GaveUp { tries: usize, advice: &'static str },
    /// The search was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

fn impossible(reason: impl ToString) -> GenerateError {
    GenerateError::Impossible(reason.to_string())
}

/// The puzzles that `settings` describe. Each meets every goal, and its notes say how to make it again.
pub fn generate(settings: &Settings, monitor: &Monitor) -> Result<Vec<Puzzle>, GenerateError> {
    settings.check()?;
    let done = AtomicUsize::new(0);
    let puzzles = (0..settings.boards).into_par_iter().map(|index| {
        let puzzle = generate_one(settings, index, monitor)?;
        monitor.report(done.fetch_add(1, Relaxed) + 1, settings.boards)?;
        Ok(puzzle)
    });
    puzzles.collect()
}

/// The puzzle at `index` among those of [`generate`].
pub fn generate_one(settings: &Settings, index: usize, monitor: &Monitor) -> Result<Puzzle, GenerateError> {
    settings.check()?;
    let dice = &mut Dice::seeded(&format!("{index} {}", settings.seed));
    let (name, board) = match settings.recipe {
        Recipe::Random if let Some((board, brief)) = settings.brief()? => {
            (None, build::build_with(&board, &brief, dice, monitor)?.board)
        }
        Recipe::Random => (None, climb::meet_goals(settings, dice, monitor)?),
        Recipe::Edge => recipes::edge_case(settings, index, dice),
        Recipe::Backtracking => (Some("Worst case for backtracking"), recipes::against_backtracking(settings, dice)),
        Recipe::NoMemo => (Some("Worst case without a memo"), recipes::against_no_memo(settings, dice)),
    };
    let title = format!("{} {}", name.map_or_else(|| settings.kind().to_string(), str::to_owned), index + 1);
    let notes = format!("Board {} of: {}", index + 1, settings.command());
    Ok(Puzzle { title: title.into(), notes: notes.into(), ..board.into() })
}

/// Says which of `puzzles` have the same board, if any do.
pub fn repeats(puzzles: &[Puzzle]) -> Option<String> {
    let mut first_with: HashMap<Vec<&[Cell]>, usize> = HashMap::new();
    let mut repeats = puzzles.iter().enumerate().filter_map(|(index, puzzle)| {
        let first = *first_with.entry(puzzle.board.grid().rows().collect()).or_insert(index);
        (first != index && puzzles[first].board == puzzle.board).then_some((index + 1, first + 1))
    });
    let (later, first) = repeats.next()?;
    let more = match repeats.count() {
        0 => String::new(),
        1 => ", and 1 more repeats an earlier one".into(),
        more => format!(", and {more} more repeat earlier ones"),
    };
    Some(format!("board {later} is the same as board {first}{more}"))
}

/// Random choices that are the same on every platform.
pub(crate) struct Dice(rand_pcg::Pcg64);

impl Dice {
    pub(crate) fn seeded(seed: &str) -> Self {
        Self(rand_seeder::Seeder::from(seed).into_rng())
    }

    /// Other dice, for another thread.
    #[cfg(feature = "gui")]
    pub(crate) fn fork(&mut self) -> Self {
        Self(rand::SeedableRng::from_rng(&mut self.0))
    }

    /// A number from 0 to `top`.
    pub(crate) fn up_to(&mut self, top: u32) -> u32 {
        self.0.random_range(0..=top)
    }

    /// A number from 0 to `count - 1`.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.up_to(count.saturating_sub(1) as u32) as usize
    }

    #[cfg(feature = "gui")]
    pub(crate) fn cell(&mut self, top: u32) -> Cell {
        Cell::new(self.up_to(top))
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// `count` different numbers from 0 to `top`, in rising order. There must be that many.
    fn rising(&mut self, count: usize, top: u32) -> Vec<u32> {
        let mut gaps: Vec<u32> = (0..count).map(|_| self.up_to(top + 1 - count as u32)).collect();
        gaps.sort_unstable();
        gaps.iter().zip(0..).map(|(gap, step)| gap + step).collect()
    }

    fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        rand::seq::SliceRandom::shuffle(items.as_mut_slice(), &mut self.0);
        items
    }
}
