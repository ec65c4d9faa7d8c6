//! Exact solvers, file formats and a generator for two grid path puzzles: LETTERS, and FatMouse
//! and Cheese.
//!
//! ```
//! use gridwalk::solve::{self, BestPaths, Monitor};
//!
//! let import = gridwalk::format::read(b"3 6\nHFDFFB\nAJHGDH\nDGAGEH\n", None)?;
//! let board = &import.puzzles[0].board;
//! let monitor = Monitor::default(); // Another thread could follow or cancel the work with it.
//!
//! let best = solve::solve(board, &monitor)?;
//! assert_eq!((best.score, best.path.len()), (6, 6));
//! assert_eq!(BestPaths::of(board, &monitor)?.count().to_string(), "3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]
#![deny(unsafe_code)]

mod choice;
pub mod format;
pub mod generate;
pub mod import;
pub mod puzzle;
pub mod solve;

pub use choice::Choice;

// The two programs and their tests use these. They are not part of the library's interface.
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod editor;
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod lesson;
#[doc(hidden)]
pub mod picture;
#[doc(hidden)]
pub mod scene;
#[doc(hidden)]
pub mod storage;
#[doc(hidden)]
pub mod testing;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod ui;

#[cfg(unix)]
mod signals;
mod test_set;
mod web;

/// "1 cell", "2 cells".
fn plural<N: std::fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

/// 1234567 as "1,234,567".
fn grouped(number: u64) -> String {
    let digits = number.to_string();
    itertools::join(digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy), ",")
}

/// The first `most` characters of `text`, with "…" if it has more.
fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
