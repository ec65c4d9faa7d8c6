//! Tests of the real `gridwalk-cli` program.

mod commands;
mod folder;
mod problems;
#[cfg(unix)]
mod saving;
mod test_sets;

use folder::{CLI, Folder};
