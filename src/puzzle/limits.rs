//! How large a document may grow. At all of these limits at once it still saves in under 1 GiB,
//! the largest file that opens.

use super::Puzzle;

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
/// The most rows or columns on a board.
pub const MAX_SIDE: usize = 2000;
/// The most cells in a document: six of the largest boards.
pub const MAX_CELLS: usize = 24_000_000;
/// The most puzzles in a document.
pub const MAX_PUZZLES: usize = 100_000;
/// The most bytes of titles, notes and clues in a document.
pub const MAX_TEXT_BYTES: usize = 16 << 20;

/// The limit that a document would exceed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LimitError {
    /// See [`MAX_CELLS`].
    #[error("a document holds at most {} million cells; split the puzzles over several files", MAX_CELLS / 1_000_000)]
    Cells,
    /// See [`MAX_PUZZLES`].
    #[error("a document holds at most {MAX_PUZZLES} puzzles; split them over several files")]
    Puzzles,
    /// See [`MAX_TEXT_BYTES`].
    #[error("a document holds at most {} MiB of titles, notes and clues", MAX_TEXT_BYTES >> 20)]
    Text,
}

/// What some puzzles count towards a document's limits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footprint {
    /// Puzzles.
    pub puzzles: usize,
    /// Cells, empty ones included.
    pub cells: usize,
    /// Bytes of titles, notes and clues.
    pub text_bytes: usize,
}

impl Footprint {
    /// The sum over `puzzles`.
    pub fn of<'a>(puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Self {
        puzzles.into_iter().fold(Self::default(), Self::with)
    }

    /// The sum with one more puzzle.
    pub fn with(self, puzzle: &Puzzle) -> Self {
        Self {
            puzzles: self.puzzles + 1,
            cells: self.cells + puzzle.board.size().cells(),
            text_bytes: self.text_bytes + puzzle.texts().iter().map(|text| text.len()).sum::<usize>(),
        }
    }

    /// Whether one document can hold this much.
    pub fn check(self) -> Result<(), LimitError> {
        if self.cells > MAX_CELLS {
            Err(LimitError::Cells)
        } else if self.puzzles > MAX_PUZZLES {
            Err(LimitError::Puzzles)
        } else if self.text_bytes > MAX_TEXT_BYTES {
            Err(LimitError::Text)
        } else {
            Ok(())
        }
    }
}
