use std::num::NonZeroU32;

use super::Cell;

/// The longest jump of a number puzzle, in cells.
pub type Jump = NonZeroU32;

/// Which of the two puzzles a board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, clap::ValueEnum)]
pub enum Kind {
    /// LETTERS: the longest path that repeats no letter
    Letters,
    /// FatMouse and Cheese: the richest path of rising numbers
    Numbers,
}

/// Why a text is no cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}, found {found}")]
pub struct CellError {
    expected: &'static str,
    found: String,
}

impl Kind {
    /// Both kinds.
    pub const ALL: [Self; 2] = [Self::Letters, Self::Numbers];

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
            (Some(number), Self::Numbers) => text.push_str(itoa::Buffer::new().format(number)),
        }
    }

    /// A cell as files write it.
    pub fn cell_text(self, cell: Cell) -> String {
        let mut text = String::new();
        self.push_cell(cell, &mut text);
        text
    }

    /// The rules of this kind; `max_jump` matters only for numbers.
    pub fn rules(self, max_jump: Jump) -> Rules {
        match self {
            Self::Letters => Rules::Letters,
            Self::Numbers => Rules::Numbers { max_jump },
        }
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

/// How a path moves and scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Single steps to unused letters; each cell scores 1.
    Letters,
    /// Straight jumps to larger numbers; each cell scores its number.
    Numbers {
        /// The longest jump. It may pass the board's edge.
        max_jump: Jump,
    },
}

impl Rules {
    /// The kind of puzzle.
    pub fn kind(self) -> Kind {
        match self {
            Self::Letters => Kind::Letters,
            Self::Numbers { .. } => Kind::Numbers,
        }
    }

    /// The longest jump, for rules that have jumps.
    pub fn max_jump(self) -> Option<Jump> {
        match self {
            Self::Letters => None,
            Self::Numbers { max_jump } => Some(max_jump),
        }
    }

    /// What landing on `cell` adds to the score.
    #[inline]
    pub fn gain(self, cell: Cell) -> u64 {
        match self {
            Self::Letters => u64::from(!cell.is_empty()),
            Self::Numbers { .. } => cell.value().unwrap_or(0).into(),
        }
    }

    /// The rules in two short sentences.
    pub fn summary(self) -> String {
        match self.max_jump().map(Jump::get) {
            None => "Step up, down, left or right, and never visit a letter twice. Visit the most cells.".into(),
            Some(1) => "Step up, down, left or right to a larger number. Collect the largest sum.".into(),
            Some(jump) => {
                format!("Jump up to {jump} cells in a straight line to a larger number. Collect the largest sum.")
            }
        }
    }
}
