//! Tests a user's own solution against ours, for the editor and the command line alike.

mod advice;
mod hunt;
mod inputs;
mod program;
mod trial;

pub use advice::interpreter_for;
pub use hunt::{FAILING_CASE, Finding, Hunt};
pub use program::{Program, stop_all};
pub use trial::{Test, Trial, Verdict, excerpt};
