//! The Generate form.

use crate::format::Problem;
use crate::generate::{Dice, Goals, Settings};
use crate::puzzle::{Board, Jump, Size};

pub(super) fn first_settings(like: &Board, dice: &mut Dice) -> Settings {
    let goals = Goals { unique: true, min_length: 12, greedy_fails: false };
    let usual = Settings::new(like.rules().with_max_jump(Jump::MIN), Size::clamped(8, 8), &new_seed(dice));
    let problem = Problem::families(like.kind()).find(|problem| problem.has_rules(usual.rules));
    Settings { goals, problem: problem.unwrap_or(usual.problem), ..usual }
}

pub(super) fn new_seed(dice: &mut Dice) -> String {
    format!("{:06}", dice.below(1_000_000))
}
