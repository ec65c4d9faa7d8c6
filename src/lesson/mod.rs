//! A step of a textbook algorithm as a class sees it: a picture, a sentence, the code and the tree
//! of calls. Explain and the exported replays both show these.

mod code;
mod key_steps;
mod narration;
mod stage;
mod tree;

pub use code::{Line, pseudocode};
pub use key_steps::{KeySteps, Stretch};
pub use narration::{greedy_against_best, narrate};
pub use stage::{focus, scene};
pub use tree::{CallTree, Node};

use crate::puzzle::Board;

/// The most steps that are counted, or exported.
pub const STEP_CAP: u64 = 100_000_000;

/// Why `board` cannot be replayed, if it cannot.
pub fn why_not(board: &Board) -> Option<&'static str> {
    // Checkpoints hold a table as large as the board, so the board's size bounds their memory.
    (board.size().cells() > 40_000).then_some("Explain replays boards of up to 40,000 cells, such as 200 × 200")
}
