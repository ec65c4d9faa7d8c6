//! Tests of the real app, frame by frame, with no window.

mod commands;
mod designing;
mod driver;
mod editing;
mod explain;
mod family;
mod files;
mod jobs;
mod long_text;
mod monkey;
mod order;
mod play;
mod puzzles;
mod solving;
mod testing;
mod window;
