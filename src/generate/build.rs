//! Builds a puzzle around its answer.

use super::answer::{self, RouteFinder};
use super::filler::{Filler, Wish};
use super::{Dice, GenerateError, impossible, unique};
use crate::Choice;
use crate::puzzle::{Area, Board, Cell, Kind, Pos, Start};
use crate::solve::{Difficulty, Monitor, Rating};

/// The most cells on a board that is built.
const MOST_CELLS: usize = 1600;
/// How often a build begins afresh before it gives up.
const ATTEMPTS: usize = 24;

/// What a designer wants of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Brief {
    /// The cells that the answer runs through. If there are none, a route is found in `area`.
    pub route: Vec<Pos>,
    /// What the answer spells; see [`super::parse_answer`]. If it is empty, that is left to chance.
    pub answer: Vec<Cell>,
    /// The least length of an answer that is left to chance, and has no route.
    pub min_length: usize,
    /// The cells that may change, besides the route's.
    pub area: Area,
    /// Whether the empty cells of `area` stay empty.
    pub keeps_holes: bool,
    /// The smallest and the largest value to draw on. Letters count from 0.
    pub values: (u32, u32),
    /// How hard it must be, if that matters.
    pub difficulty: Option<Difficulty>,
    /// Whether [`Board::greedy_path`] must score less than the answer.
    pub greedy_fails: bool,
}

/// A board, and its only best path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Built {
    pub board: Board,
    pub route: Vec<Pos>,
}

impl Brief {
    /// Any answer, on every cell of `board` that is not a hole, with values like the board's own.
    pub fn new(board: &Board) -> Self {
        let largest = board.grid().largest().value();
        let values = match board.kind() {
            Kind::Letters => (0, Kind::Letters.max_value()),
            Kind::Numbers => (1, largest.unwrap_or(0).max(99)),
        };
        Self {
            route: Vec::new(),
            answer: Vec::new(),
            min_length: 0,
            area: board.size().area(),
            keeps_holes: largest.is_some(),
            values,
            difficulty: None,
            greedy_fails: false,
        }
    }

    /// Refuses what is plainly impossible on `board`.
    pub(super) fn check(&self, board: &Board) -> Result<(), GenerateError> {
        let (lowest, highest) = self.values;
        let length = self.length().unwrap_or(self.min_length);
        let is_a_move =
            |pair: &[Pos]| pair[0].direction_to(pair[1]).is_some() && pair[0].distance(pair[1]) <= board.reach();
        let reason = if board.size().cells() > MOST_CELLS {
            format!("a puzzle is built around its answer on up to {MOST_CELLS} cells, such as 40 × 40")
        } else if !self.route.is_empty() && !self.answer.is_empty() && self.route.len() != self.answer.len() {
            format!("the route has {}, and the answer {}", crate::plural(self.route.len(), "cell"), self.answer.len())
        } else if !self.route.iter().all(|&pos| board.size().contains(pos)) || !self.route.windows(2).all(is_a_move) {
            "the route has a move that the rules do not allow".into()
        } else if self.answer.is_empty() && length.max(1) as u64 + u64::from(lowest) > u64::from(highest) + 1 {
            format!("a path of {length} cells needs more different values than there are")
        } else if let (Some(length), Some(difficulty)) = (self.length(), self.difficulty)
            && most_tries(board, length) < difficulty.least_tries()
        {
            format!("a path of {length} cells leaves too few choices for a {} puzzle", difficulty.keyword())
        } else {
            return Ok(());
        };
        Err(impossible(reason))
    }

    /// The answer's length, if that is not left to chance.
    fn length(&self) -> Option<usize> {
        Some(self.route.len().max(self.answer.len())).filter(|&length| length > 0)
    }
}

/// A bound on the rating of any board like `board` whose only best path has `length` cells.
fn most_tries(board: &Board, length: usize) -> u64 {
    let starts = Rating::choice_of_start(board);
    // The last move is taken on sight. On letters, so is the one before: any rival to it would be as good.
    let choices = length.saturating_sub(if board.kind() == Kind::Letters { 3 } else { 2 });
    let ways = 4 * board.reach() as u64;
    (0..choices).fold(starts, |tries, step| tries.saturating_mul(ways - u64::from(step > 0)))
}

/// Fills `board` so that the answer in `brief` is its only best path, among decoys: false trails
/// that run long and end just short. The same seed gives the same board.
pub fn build(board: &Board, brief: &Brief, seed: &str, monitor: &Monitor) -> Result<Built, GenerateError> {
    build_with(board, brief, &mut Dice::seeded(seed), monitor)
}

pub(super) fn build_with(
    board: &Board,
    brief: &Brief,
    dice: &mut Dice,
    monitor: &Monitor,
) -> Result<Built, GenerateError> {
    brief.check(board)?;
    let is_open = |&pos: &Pos| board.size().contains(pos) && !(brief.keeps_holes && board.get(pos).is_empty());
    let open: Vec<Pos> = brief.area.positions().filter(is_open).collect();
    let mut cleared = board.clone();
    cleared.update(brief.area, |_, _| Cell::EMPTY);

    // The first attempt's refusal, which is the one to give if no attempt gets further.
    let mut refusal = None;
    let mut has_filled = false;
    let luck_may_help = brief.length().is_none() || (brief.answer.is_empty() && board.kind() == Kind::Numbers);
    for attempt in 0..ATTEMPTS {
        monitor.report(attempt, ATTEMPTS)?;
        let Built { board, route } = match lay_answer(&cleared, brief, &open, attempt, dice, monitor) {
            Ok(laid) => laid,
            Err(error @ GenerateError::Impossible(_)) if luck_may_help || has_filled => {
                refusal.get_or_insert(error);
                continue;
            }
            Err(error) => return Err(error),
        };
        if !unique::is_only_best(&board, &route, monitor)? {
            refusal.get_or_insert(impossible("the cells outside the selection give another path that is as good"));
            continue;
        }
        has_filled = true;
        let free = open.iter().copied().filter(|pos| !route.contains(pos)).collect();
        // Numbers of every size look better, but where paths start anywhere they may leave no way to an easy puzzle.
        let reuses_values =
            board.kind() == Kind::Letters || (board.start() == Start::Anywhere && attempt >= ATTEMPTS / 6);
        let wish = Wish {
            values: brief.values,
            reuses_values,
            difficulty: brief.difficulty,
            greedy_fails: brief.greedy_fails,
        };
        if let Some(board) = Filler::new(board, &route, free, wish, dice, monitor).fill()? {
            return Ok(Built { board, route });
        }
    }
    let advice = match brief.difficulty {
        Some(Difficulty::Easy) => "try a shorter answer, or one start in place of any",
        _ => "try a larger board or a longer answer",
    };
    Err(refusal.filter(|_| !has_filled).unwrap_or(GenerateError::GaveUp { tries: ATTEMPTS, advice }))
}

/// `cleared` with the answer along its route, either of which may be left to chance.
fn lay_answer(
    cleared: &Board,
    brief: &Brief,
    open: &[Pos],
    attempt: usize,
    dice: &mut Dice,
    monitor: &Monitor,
) -> Result<Built, GenerateError> {
    let mut answer = brief.answer.clone();
    if answer.is_empty() {
        let length = brief.length().unwrap_or_else(|| chance_length(cleared, brief, open.len(), attempt, dice));
        answer = answer::random_answer(cleared.rules(), length, brief.values, dice);
    }
    let mut route = brief.route.clone();
    if route.is_empty() {
        route = RouteFinder { board: cleared, open, answer: &answer, monitor }.find(dice)?;
    }
    let board = answer::laid(cleared, &route, &answer);
    unique::check_possible(&board, &route, monitor)?;
    Ok(Built { board, route })
}

/// A length that suits the difficulty and the room. Later attempts stray further from it.
fn chance_length(board: &Board, brief: &Brief, room: usize, attempt: usize, dice: &mut Dice) -> usize {
    let level = brief.difficulty.unwrap_or(Difficulty::Hard).level();
    // Jumps and a free start each give more choices, so fewer moves are as hard.
    let usual = match (board.reach(), board.start()) {
        (1, _) => 5 + 2 * level,
        (_, Start::At(_)) => 5 + level,
        (_, Start::Anywhere) => 3 + level,
    };
    let usual = usual.min(room * 2 / 3);
    let spread = 1 + attempt / 3;
    let length = (usual + dice.below(2 * spread + 1)).saturating_sub(spread);
    let values = (brief.values.1 - brief.values.0) as usize + 1;
    length.max(2).min(room).min(values).max(brief.min_length).max(1)
}
