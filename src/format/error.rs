use std::fmt;

/// Why a text holds no puzzles, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    /// The line and column, both from 1, unless the fault is the whole text's.
    pub place: Option<(usize, usize)>,
    /// What was expected and what was found.
    pub message: String,
}

impl ReadError {
    pub(super) fn new(message: impl ToString) -> Self {
        Self { place: None, message: message.to_string() }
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
}

impl Fault {
    #[cold]
    pub(super) fn at(offset: usize, message: impl ToString) -> Self {
        Self { offset: Some(offset), message: message.to_string() }
    }

    pub(super) fn whole(message: impl ToString) -> Self {
        Self { offset: None, message: message.to_string() }
    }

    /// A row of the wrong length.
    pub(super) fn row_length(offset: usize, expected: usize, found: usize) -> Self {
        Self::at(offset, format!("expected a row of {}, found {found}", crate::plural(expected, "cell")))
    }
}
