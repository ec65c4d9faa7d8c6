//! The input and output of the online judges.
//!
//! Reading takes two passes. The [`Outline`] finds where each case begins by counting tokens, which
//! is far quicker than converting them. In a long text it is helped by [`runs`].
//! The cases are then parsed on all threads.

mod case;
mod outline;
mod problems;
mod runs;
mod scanner;
mod validate;
mod vector;
mod write;

pub(super) use outline::{Opening, Outline};
pub use problems::{Answers, Cases, Header, Limits, PROBLEMS, Problem};
pub(super) use write::write;
