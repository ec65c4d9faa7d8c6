use gridwalk::puzzle::{Axis, Board, Cell, Edge, Pos, Reshape, Size, Start};
use gridwalk::solve::{self, Monitor};
use proptest::prelude::*;

use crate::board;
use crate::strategies::{letters, numbers, seeded};

fn picture(board: &Board) -> String {
    let rows = board.grid().rows().map(|row| row.iter().map(|&cell| board.kind().cell_text(cell)).collect::<String>());
    format!("{} from {}", itertools::join(rows, "/"), board.text_at(board.start().pos().unwrap()))
}

#[test]
fn the_start_moves_with_its_cell() {
    let original = board("2 3\nABC\nDEF").starting(Start::At(Pos::new(0, 1)));
    let size = Size::new(3, 2).unwrap();
    for (reshape, expected) in [
        (Reshape::RotateRight, "DA/EB/FC from B"),
        (Reshape::RotateLeft, "CF/BE/AD from B"),
        (Reshape::Transpose, "AD/BE/CF from B"),
        (Reshape::Flip(Axis::Rows), "DEF/ABC from B"),
        (Reshape::Flip(Axis::Columns), "CBA/FED from B"),
        (Reshape::resize(size), "AB/DE/.. from B"),
        (Reshape::Resize { size, rows_at: Edge::First, cols_at: Edge::First }, "../BC/EF from B"),
        (Reshape::Splice { axis: Axis::Columns, at: 1, removed: 0, inserted: 2 }, "A..BC/D..EF from B"),
        (Reshape::Splice { axis: Axis::Columns, at: 1, removed: 1, inserted: 0 }, "AC/DF from C"),
    ] {
        assert_eq!(picture(&original.reshaped(reshape).unwrap()), expected);
    }
    assert!(original.reshaped(Reshape::Splice { axis: Axis::Rows, at: 0, removed: 2, inserted: 0 }).is_err());
}

#[test]
fn a_flood_fills_only_connected_equal_cells() {
    let mut board = board("3 4\nAABA\nBABA\nAAAB");
    board.flood(Pos::ORIGIN, Cell::letter('z').unwrap());
    assert_eq!(picture(&board), "ZZBA/BZBA/ZZZB from Z");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn turning_a_board_keeps_its_score(board in prop_oneof![letters(6, 6, &[9]), numbers(70, 90, 9, &[99])]) {
        let score = |board: &Board| solve::score(board, &Monitor::default()).unwrap();
        for reshape in [Reshape::RotateRight, Reshape::Transpose, Reshape::Flip(Axis::Rows)] {
            prop_assert_eq!(score(&board.reshaped(reshape).unwrap()), score(&board));
        }
    }
}
