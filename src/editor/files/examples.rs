//! The built-in examples.

use std::sync::LazyLock;

use crate::editor::document::Document;
use crate::format::{self, Format};
use crate::puzzle::Puzzle;
use crate::storage::recovery::Origin;

macro_rules! boards {
    ($($name:literal),* $(,)?) => { [$(include_bytes!(concat!("../../../boards/", $name, ".ron")).as_slice()),*] };
}

/// The puzzles of `boards/`, in the order in which a newcomer should meet them.
pub fn examples() -> &'static [Puzzle] {
    static EXAMPLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let files = boards![
            "one-way-through",
            "letters-sample",
            "cheese-sample",
            "greedy-trap",
            "doubling-back",
            "horseshoe",
            "best-start",
            "stepping-stones",
            "ski-slope",
            "long-or-rich",
            "millions-of-paths",
            "why-memoise",
            "hard-20x20",
            "cheese-100x100",
        ];
        let read = |file| format::read(file, Some(Format::Ron)).expect("a test reads every built-in board").puzzles;
        files.into_iter().flat_map(read).collect()
    });
    &EXAMPLES
}

/// All the examples, with the one at `index` on show.
pub(in crate::editor) fn examples_document(index: usize) -> Document {
    let mut document = Document::new(examples().to_vec(), Origin::unsaved("Examples"));
    document.select_puzzle(index);
    document
}
