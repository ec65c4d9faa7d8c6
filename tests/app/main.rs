//! Tests of the real app, frame by frame, with no window.

mod commands;
mod driver;
mod editing;
mod explain;
mod files;
mod monkey;
mod play;
mod puzzles;
mod solving;
