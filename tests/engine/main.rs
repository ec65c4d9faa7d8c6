//! Tests of the library: everything below the two programs.

mod brute_force;
mod design;
mod formats;
mod generator;
mod lessons;
mod pictures;
mod reshaping;
mod solvers;
mod strategies;
mod surroundings;
mod textbook;
mod validation;

use gridwalk::format::{self, Problem};
use gridwalk::puzzle::{Board, Jump, Kind, Rules};

/// The one board in `text`.
fn board(text: &str) -> Board {
    let mut puzzles = format::read(text.as_bytes(), None).unwrap().puzzles;
    assert_eq!(puzzles.len(), 1);
    puzzles.remove(0).board
}

/// The classic number rules with this longest jump.
fn jumps(cells: u32) -> Rules {
    Rules::classic(Kind::Numbers).with_max_jump(Jump::new(cells).unwrap())
}

fn problem(name: &str) -> Problem {
    Problem::named(name).unwrap()
}
