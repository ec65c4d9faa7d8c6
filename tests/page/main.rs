//! Tests of the web page. The one that plays it needs Node.js and Chromium, so `.ci/run` runs it.

use std::path::Path;
use std::process::Command;

use gridwalk::Choice;
use gridwalk::export::{self, FileType, Request};
use gridwalk::generate::{self, Settings};
use gridwalk::puzzle::{Board, Cell, Grid, Jump, NumberRules, Order, Pos, Puzzle, Rules, Scoring, Size, Start};
use gridwalk::solve::{BestPaths, Monitor};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

const MARKUP: &str = "</script><img src=x onerror=alert(1)> & <b>";

fn page(puzzles: &[Puzzle], title: &str) -> String {
    let request = Request { title: title.into(), ..Request::new(FileType::WebPage) };
    let export = export::export(&Vec::from_iter(puzzles), &request, Path::new("a.html"), &Monitor::default());
    String::from_utf8(export.unwrap().files.remove(0).bytes).unwrap()
}

fn hidden_words(side: usize) -> Vec<Puzzle> {
    let settings = Settings::new(Rules::Letters, Size::clamped(side, side), "page");
    generate::generate(&Settings { word: "BLACKSMITH".into(), boards: 6, ..settings }, &Monitor::default()).unwrap()
}

#[test]
fn a_page_is_small_and_has_neither_the_notes_nor_the_answer() {
    let puzzles = hidden_words(20);
    assert!(puzzles[0].notes.contains("BLACKSMITH"));
    let page = page(&puzzles, MARKUP);
    assert!(page.len() < 300_000, "{} bytes", page.len());
    for hidden in ["BLACKSMITH", "gridwalk-cli", "<img", "://"] {
        assert!(!page.contains(hidden), "{hidden}");
    }
}

/// A random board under each kind of rule, from one start and from any.
fn random_puzzles(rng: &mut rand_pcg::Pcg64) -> Vec<Puzzle> {
    let options = itertools::iproduct!([1, 3], Order::ALL, Scoring::ALL);
    let numbers =
        options.map(|(jump, &order, &score)| NumberRules { max_jump: Jump::new(jump).unwrap(), order, score });
    let all_rules = numbers.map(Rules::Numbers).chain([Rules::Letters; 3]);
    let puzzle =
        |(rules, anywhere): (Rules, bool)| loop {
            let size = Size::clamped(rng.random_range(3..8), rng.random_range(3..8));
            let grid = Grid::from_fn(size, |_| {
                if rng.random_bool(0.1) { Cell::EMPTY } else { Cell::new(rng.random_range(0..14)) }
            });
            let start = if anywhere { Start::Anywhere } else { Start::At(size.pos(rng.random_range(0..size.cells()))) };
            let board = Board::new(grid, rules).unwrap().starting(start);
            if gridwalk::solve::solve(&board, &Monitor::default()).unwrap().path.len() > 3 {
                return Puzzle { title: MARKUP.into(), clue: MARKUP.into(), ..board.into() };
            }
        };
    itertools::iproduct!(all_rules, [false, true]).map(puzzle).collect()
}

/// What the engine says of a board: a random walk with the legal moves at each step, and its last best path.
fn facts(board: &Board, rng: &mut rand_pcg::Pcg64) -> Value {
    let indices = |cells: &[Pos]| Vec::from_iter(cells.iter().map(|&pos| board.size().index(pos)));
    let mut path = Vec::new();
    let mut walk = Vec::new();
    while let Some(&to) = Vec::from_iter(board.moves(&path)).choose(rng) {
        path.push(to);
        walk.push(json!({ "cell": board.size().index(to), "moves": indices(&Vec::from_iter(board.moves(&path))) }));
    }
    let paths = BestPaths::of(board, &Monitor::default()).unwrap();
    let best = paths.nth(paths.count().wrap(-1), &Monitor::default()).unwrap().unwrap();
    json!({
        "cols": board.size().cols(),
        "jumps": board.reach() > 1,
        "anywhere": board.start() == Start::Anywhere,
        "walk": walk,
        "walkWins": board.score(&path) == paths.first().score,
        "best": indices(&best),
    })
}

#[test]
#[ignore = "needs Node.js 26, `npm ci` in tests/page, and Chromium"]
fn the_page_plays_by_the_engines_rules() {
    let rng = &mut rand_pcg::Pcg64::seed_from_u64(16);
    let puzzles = random_puzzles(rng);
    let facts = Vec::from_iter(puzzles.iter().map(|puzzle| facts(&puzzle.board, rng)));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("page.html"), page(&puzzles, MARKUP)).unwrap();
    std::fs::write(folder.path().join("facts.json"), json!({ "markup": MARKUP, "puzzles": facts }).to_string())
        .unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/page/play.js");
    assert!(Command::new("node").arg(script).arg(folder.path()).status().unwrap().success());
}
