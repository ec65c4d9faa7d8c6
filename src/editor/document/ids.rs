//! Names for things and their states. No number is ever given out twice, so a late result can never
//! be taken for that of another state.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

fn next_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Relaxed)
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(u64);

        impl $name {
            pub fn fresh() -> Self {
                Self(next_number())
            }
        }
    };
}

id! {
    /// One document, from when it is opened until another takes its place.
    DocumentId
}
id! {
    /// One state of a whole document. Undo brings the old one back.
    Revision
}
id! {
    /// One puzzle, through all its edits.
    PuzzleId
}
id! {
    /// One state of a board. It changes whenever the answer may, and results are filed under it.
    BoardVersion
}
id! {
    /// One drag, or one spell of typing. Its changes make one undo step.
    Gesture
}
