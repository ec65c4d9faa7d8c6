//! What the script is told. `player.js` describes the same fields as its types.

use serde::Serialize;

use super::hints::{self, Hints};
use crate::picture::Member;
use crate::puzzle::{Kind, Pos};
use crate::solve::{Cancelled, Monitor};

#[derive(Serialize)]
pub(super) struct Set<'a> {
    pub(super) title: &'a str,
    pub(super) puzzles: Vec<Puzzle>,
}

/// Cells are numbered in reading order.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Puzzle {
    title: String,
    clue: String,
    rule: String,
    difficulty: Option<(String, usize)>,
    cols: usize,
    labels: Vec<String>,
    starts: Vec<usize>,
    start_is_given: bool,
    has_jumps: bool,
    is_reversible: bool,
    moves: Vec<Vec<usize>>,
    gains: Vec<u64>,
    tokens: Vec<u32>,
    /// A score in words, with `#` for the number.
    score_text: &'static str,
    target: Option<u64>,
    blanks: u64,
    goal: u32,
    #[serde(flatten)]
    hints: Hints,
}

impl Puzzle {
    pub(super) fn of(member: &Member, index: usize, shows_target: bool, monitor: &Monitor) -> Result<Self, Cancelled> {
        let board = &member.puzzle.board;
        let size = board.size();
        let rules = board.rules();
        let cells = || size.area().positions().map(|pos| board.get(pos));
        let moves_after = |path: &[Pos]| board.moves(path).map(|to| size.index(to)).collect();
        let moves_from = |pos| if board.get(pos).is_empty() { Vec::new() } else { moves_after(&[pos]) };
        let target = shows_target.then_some(member.best.score);
        Ok(Self {
            title: member.puzzle.name(index),
            clue: member.puzzle.short_clue(),
            rule: board.instructions(),
            difficulty: member.difficulty.map(|difficulty| (difficulty.to_string(), difficulty.level())),
            cols: size.cols(),
            labels: cells().map(|cell| board.kind().cell_text(cell)).collect(),
            starts: moves_after(&[]),
            start_is_given: board.start().pos().is_some(),
            is_reversible: board.lists_reversed(&[size.area().last(), Pos::ORIGIN]),
            has_jumps: board.reach() > 1,
            moves: size.area().positions().map(moves_from).collect(),
            gains: cells().map(|cell| rules.gain(cell)).collect(),
            tokens: cells().map(|cell| hints::token(rules, cell)).collect(),
            score_text: if rules.counts_cells() { "Cells: #" } else { "Sum: #" },
            target,
            blanks: target.filter(|_| board.kind() == Kind::Letters).unwrap_or(0),
            goal: hints::digest(&[member.best.score]),
            hints: Hints::of(board, member.best.score, monitor)?,
        })
    }
}
