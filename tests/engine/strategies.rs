//! Seeded random boards.

use gridwalk::Choice;
use gridwalk::puzzle::{Board, Cell, Grid, NumberRules, Order, Rules, Scoring, Size, Start};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1154), failure_persistence: None, ..ProptestConfig::default() }
}

/// Boards of up to `rows` by `cols` with values up to one of `tops`, some with empty cells, and any start.
fn boards(rules: BoxedStrategy<Rules>, rows: usize, cols: usize, tops: &[u32]) -> BoxedStrategy<Board> {
    let shape = (rules, 1..=rows, 1..=cols, prop::sample::select(tops.to_vec()), prop::sample::select(vec![0, 0, 2]));
    let with_cells = shape.prop_flat_map(|(rules, rows, cols, top, gaps)| {
        let size = Size::new(rows, cols).unwrap();
        let cell =
            (0..10, 0..=top).prop_map(move |(die, value)| if die < gaps { Cell::EMPTY } else { Cell::new(value) });
        let start = prop::option::weighted(0.7, 0..size.cells());
        (prop::collection::vec(cell, size.cells()), start).prop_map(move |(cells, start)| {
            let board = Board::new(Grid::from_fn(size, |pos| cells[size.index(pos)]), rules).unwrap();
            board.starting(start.map_or(Start::Anywhere, |index| Start::At(size.pos(index))))
        })
    });
    with_cells.boxed()
}

pub fn letters(rows: usize, cols: usize, tops: &[u32]) -> BoxedStrategy<Board> {
    boards(Just(Rules::Letters).boxed(), rows, cols, tops)
}

pub fn numbers(rows: usize, cols: usize, longest_jump: u32, tops: &[u32]) -> BoxedStrategy<Board> {
    let jumps = prop_oneof![1..=4_u32, 1..=longest_jump];
    let options = (jumps, prop::sample::select(Order::ALL), prop::sample::select(Scoring::ALL));
    let rules = options.prop_map(|(jump, order, score)| {
        Rules::Numbers(NumberRules { max_jump: jump.try_into().unwrap(), order, score })
    });
    boards(rules.boxed(), rows, cols, tops)
}

pub fn any_board() -> BoxedStrategy<Board> {
    prop_oneof![letters(9, 40, &[3, 25]), numbers(9, 40, 60, &[9, 100, 99_999, 999_999_999, Cell::MAX_NUMBER])].boxed()
}
