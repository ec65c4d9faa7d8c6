//! The input and output of the online judges.
//!
//! Reading takes two passes. The [`Outline`] finds where each case begins by counting tokens, which
//! is far quicker than converting them. The cases are then parsed on all threads.

mod case;
mod layout;
mod outline;
mod scanner;
mod vector;

pub(super) use layout::write;
pub use layout::{Layout, Limits};
pub(super) use outline::{Opening, Outline};
