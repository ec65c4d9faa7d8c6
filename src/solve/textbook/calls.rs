use std::collections::VecDeque;

use crate::puzzle::Pos;

/// How many finished calls are remembered.
const MOST_KEPT: usize = 256;

/// One call of an algorithm's function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    /// The cell that it is on.
    pub pos: Pos,
    /// The step that made it.
    pub step: u64,
    /// How many calls were on the stack below it.
    pub depth: usize,
    /// Once it has finished: the best from its cell, or for backtracking the longest path through
    /// it, or for relaxation its cell's total.
    pub result: Option<u64>,
    /// Whether the memo answered it.
    pub is_memo_hit: bool,
}

/// The latest calls to finish. Each one's caller has finished later or is still on the stack, so
/// together with the stack they always make whole trees.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Finished(pub(super) VecDeque<Call>);

impl Finished {
    pub(super) fn push(&mut self, call: Call) {
        if self.0.len() == MOST_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(call);
    }
}
