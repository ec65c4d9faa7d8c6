//! Reading and writing each format, at two sizes, to show that the time is linear.

mod support;

use gridwalk::format::{self, Format};
use gridwalk::puzzle::{Puzzle, Rules};
use support::{jumps, scattered, time};

fn main() {
    let rng = &mut support::rng();
    println!("| Puzzles | Format | MB | Write | Read |\n|---|---|--:|--:|--:|");
    for (count, side, top, rules) in [
        (1000, 20, 25, Rules::Letters),
        (10_000, 20, 25, Rules::Letters),
        (1, 632, 1_000_000, jumps(3)),
        (1, 2000, 1_000_000, jumps(3)),
    ] {
        let puzzles: Vec<Puzzle> = (0..count).map(|_| scattered(side, top, rules, rng).into()).collect();
        let formats =
            [("RON", Format::Ron), ("judge text", Format::Judge(None)), ("CSV", Format::Csv), ("TSV", Format::Tsv)];
        for (name, format) in formats.into_iter().take(if count == 1 { 4 } else { 2 }) {
            let (write, export) = time(|| format::write(&Vec::from_iter(&puzzles), format).unwrap());
            let (read, import) = time(|| format::read(export.text.as_bytes(), Some(format)).unwrap());
            assert!(
                import
                    .puzzles
                    .iter()
                    .map(|puzzle| puzzle.board.grid())
                    .eq(puzzles.iter().map(|puzzle| puzzle.board.grid()))
            );
            println!(
                "| {count} of {side} × {side} | {name} | {:.1} | {write:.1} | {read:.1} |",
                export.text.len() as f64 / 1e6
            );
        }
    }
}
