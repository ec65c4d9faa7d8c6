//! Reading puzzles as the editor and the command line do it.
//!
//! A sample is often copied with its answers below it. Bare numbers there could also be what is left
//! of a cut-off case, and only solving tells the two apart. That may take long, so it is done here,
//! where it can be cancelled, and not in [`mod@format`].

mod readings;

pub use readings::{Reading, readings_of_file, readings_of_paste};

use crate::format::{self, Hints, Import, Paste, ReadError};
use crate::puzzle::{Board, Puzzle};
use crate::solve::{self, Monitor};

/// Like [`format::read`], but a sample may be followed by its right answers.
pub fn read(bytes: &[u8], hints: Hints, monitor: &Monitor) -> Result<Import, ReadError> {
    format::read_scored(bytes, hints, &scorer(monitor))
}

/// Like [`read`], but hands each puzzle and the number of them to `each`, on some thread, and keeps
/// only what that returns. Judge text of any length is read this way in little more memory than
/// the text.
pub fn read_each<T: Send>(
    bytes: &[u8],
    hints: Hints,
    monitor: &Monitor,
    each: impl Fn(Puzzle, usize) -> T + Sync,
) -> Result<Import<T>, ReadError> {
    format::read_each(bytes, hints, &scorer(monitor), each)
}

/// Reads the clipboard's text.
pub fn read_paste(text: &str, hints: Hints, monitor: &Monitor) -> Result<Paste, ReadError> {
    format::read_paste(text, hints, &scorer(monitor))
}

fn scorer(monitor: &Monitor) -> impl Fn(&Board) -> Option<u64> + Sync {
    |board| solve::score(board, monitor).ok()
}
