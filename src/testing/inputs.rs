//! The inputs that a program is tried on, in order: small ones first, since a failure on one of
//! those is the easiest to read.

use crate::format::Problem;
use crate::generate::{self, Dice, GenerateError, Recipe, Settings};
use crate::puzzle::{Board, Jump, Size};
use crate::solve::Monitor;

/// For each stage of random boards: the longest side, and how many boards.
const STAGES: [(usize, usize); 7] = [(1, 6), (2, 60), (3, 180), (4, 180), (6, 60), (12, 30), (usize::MAX, 6)];
const CASES_PER_RUN: usize = 3;

/// Each item is one run's cases.
pub(super) fn runs(problem: Problem, seed: &str) -> Result<Vec<Vec<Board>>, GenerateError> {
    let kind = problem.kind();
    let limits = problem.limits;
    let monitor = Monitor::default();
    let dice = &mut Dice::seeded(seed);
    let per_run = if problem.holds_many() { CASES_PER_RUN } else { 1 };
    let mut runs = Vec::new();
    for (stage, &(side, count)) in STAGES.iter().enumerate() {
        let side = side.min(limits.side);
        let boards = (0..count).map(|index| {
            let rows = side - dice.below(side.div_ceil(2));
            let cols = side - dice.below(side);
            let size = Size::clamped(rows, if problem.is_square() { rows } else { cols });
            let mut settings = Settings::new(problem.rules, size, &format!("{stage} {seed}"));
            settings.set_problem(problem);
            // Few values make ties and dead ends; many make long paths.
            settings.letters = dice.pick(&[2, 4, 8, 16, 26]).unwrap_or(1);
            settings.max_value = dice.pick(&[2, 5, 20, limits.value]).unwrap_or(1);
            let jump = Jump::MIN.saturating_add(dice.below(side.min(limits.jump as usize)) as u32);
            settings.rules = problem.rules.with_max_jump(jump);
            generate::generate_one(&settings, index, &monitor).map(|puzzle| puzzle.board)
        });
        runs.extend(boards.collect::<Result<Vec<_>, _>>()?.chunks(per_run).map(<[Board]>::to_vec));
    }
    for recipe in [Recipe::Edge, Recipe::slowest(kind)] {
        let mut full_size = Settings::new(problem.rules, Size::clamped(limits.side, limits.side), seed);
        full_size.set_problem(problem);
        let puzzles = generate::generate(&Settings { recipe, boards: recipe.usual_boards(), ..full_size }, &monitor)?;
        runs.extend(puzzles.chunks(per_run).map(|cases| cases.iter().map(|puzzle| puzzle.board.clone()).collect()));
    }
    Ok(runs)
}
