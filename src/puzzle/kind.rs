//! The two kinds of board, and their cells as text.

use core::fmt::NumBuffer;

use super::Cell;
use crate::Choice;

/// What a board's cells hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Kind {
    /// Letters from A to Z.
    Letters,
    /// Whole numbers from 0.
    Numbers,
}

impl Choice for Kind {
    const ALL: &'static [Self] = &[Self::Letters, Self::Numbers];

    fn keyword(self) -> &'static str {
        match self {
            Self::Letters => "letters",
            Self::Numbers => "numbers",
        }
    }

    fn help(self) -> &'static str {
        match self {
            Self::Letters => "LETTERS: the longest path that repeats no letter",
            Self::Numbers => "FatMouse and Cheese, and its family: the best path of rising or falling numbers",
        }
    }
}

/// Why a text is no cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}, found {found}")]
pub struct CellError {
    expected: &'static str,
    found: String,
}

impl Kind {
    /// The largest value that a cell of this kind holds.
    pub fn max_value(self) -> u32 {
        match self {
            Self::Letters => 25,
            Self::Numbers => Cell::MAX_NUMBER,
        }
    }

    /// Whether a board of this kind can hold `cell`.
    pub fn admits(self, cell: Cell) -> bool {
        cell <= Cell::new(self.max_value())
    }

    /// What a cell holds, in words.
    pub fn cell_description(self) -> &'static str {
        match self {
            Self::Letters => "a letter from A to Z",
            Self::Numbers => "a whole number from 0 to 2147483647",
        }
    }

    /// Reads one cell; `.` is an empty one.
    pub fn parse_cell(self, text: &str) -> Result<Cell, CellError> {
        let cell = match self {
            _ if text == "." => Some(Cell::EMPTY),
            Self::Letters => text.parse().ok().and_then(Cell::letter),
            Self::Numbers => text.parse().ok().filter(|&number| number <= Cell::MAX_NUMBER).map(Cell::new),
        };
        cell.ok_or_else(|| CellError { expected: self.cell_description(), found: describe(text) })
    }

    /// Appends a cell as files write it; an empty one is `.`.
    #[inline]
    pub fn push_cell(self, cell: Cell, text: &mut String) {
        match (cell.value(), self) {
            (None, _) => text.push('.'),
            (Some(place), Self::Letters) => text.push(char::from(b'A' + place.min(25) as u8)),
            (Some(number), Self::Numbers) => text.push_str(number.format_into(&mut NumBuffer::new())),
        }
    }

    /// A cell as files write it.
    pub fn cell_text(self, cell: Cell) -> String {
        let mut text = String::new();
        self.push_cell(cell, &mut text);
        text
    }
}

/// Quotes text that is no cell, and names the fault where the eye might miss it.
fn describe(text: &str) -> String {
    const SHOWN: usize = 24;
    let shown: String = text.chars().take(SHOWN).flat_map(char::escape_debug).collect();
    let quoted = format!("\"{shown}{}\"", if text.chars().nth(SHOWN).is_some() { "…" } else { "" });
    let is_number = text.contains(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
    match text.chars().find(|c| !c.is_ascii()) {
        Some(other) => format!("{quoted}, with the non-ASCII character U+{:04X}", u32::from(other)),
        None if is_number && text.starts_with('-') => format!("the negative number {quoted}"),
        None if is_number && text.contains('.') => format!("the decimal fraction {quoted}"),
        None if is_number => format!("the number {quoted}"),
        None => quoted,
    }
}
