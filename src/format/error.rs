use std::fmt;

/// Why a text holds no puzzles, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    /// The line and column, both from 1, unless the fault is the whole text's.
    pub place: Option<(usize, usize)>,
    /// What was expected and what was found.
    pub message: String,
    /// Set if the text reads in two ways, and a [`Hints`](super::Hints) field would settle it.
    pub doubt: Option<Doubt>,
}

/// A question about a text that only its owner can answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// Whether a first row or column of 0, 1, 2… holds labels.
    Labels,
    /// Whether `1,000` is one number.
    Thousands,
    /// Whether it is the input of the problem with this name, the only one that it fits.
    Problem(&'static str),
}

impl ReadError {
    pub(super) fn new(message: impl ToString) -> Self {
        Self { place: None, message: message.to_string(), doubt: None }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// Why a format cannot hold some puzzles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(pub(super) String);

/// An error at a byte offset. Lines are counted only if it is shown.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub(super) offset: Option<usize>,
    pub(super) message: String,
    pub(super) doubt: Option<Doubt>,
}

impl Fault {
    #[cold]
    pub(super) fn at(offset: usize, message: impl ToString) -> Self {
        Self::whole(message).moved_to(offset)
    }

    pub(super) fn whole(message: impl ToString) -> Self {
        Self { offset: None, message: message.to_string(), doubt: None }
    }

    pub(super) fn moved_to(self, offset: usize) -> Self {
        Self { offset: Some(offset), ..self }
    }

    pub(super) fn in_doubt(self, doubt: Doubt) -> Self {
        Self { doubt: Some(doubt), ..self }
    }

    /// A row of the wrong length.
    pub(super) fn row_length(offset: usize, expected: usize, found: usize) -> Self {
        Self::at(offset, format!("expected a row of {}, found {found}", crate::plural(expected, "cell")))
    }
}
