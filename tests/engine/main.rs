//! Tests of the library: everything below the two programs.

mod brute_force;
mod formats;
mod generator;
mod pictures;
mod reshaping;
mod solvers;
mod strategies;
mod textbook;

use gridwalk::format;
use gridwalk::puzzle::{Board, Jump};

/// The one board in `text`.
fn board(text: &str) -> Board {
    let mut puzzles = format::read(text.as_bytes(), None).unwrap().puzzles;
    assert_eq!(puzzles.len(), 1);
    puzzles.remove(0).board
}

fn jump(cells: u32) -> Jump {
    Jump::new(cells).unwrap()
}
