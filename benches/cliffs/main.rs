//! Searches for boards within the judges' limits that are slow, for every question that the editor asks.
//!
//! It draws boards from families with a pattern, and then changes the slowest a little at a time. It fails
//! if one takes over twice its budget. `cargo bench --bench cliffs -- PART` runs one of: letters, numbers.
//! `BENCH_SECONDS` is the time for each question.

mod boards;
#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;
use std::time::Instant;

use gridwalk::format::{self, Format};
use gridwalk::puzzle::{Board, Pos, Puzzle, Start};
use gridwalk::solve::{self, BestPaths, HeatMap, Monitor};
use support::{Rng, once, wanted};

/// The milliseconds that one answer takes.
type Measure = fn(&Board) -> f64;

struct Question {
    name: &'static str,
    measure: Measure,
    start: Start,
    /// In milliseconds.
    budget: f64,
}

fn path(board: &Board) -> f64 {
    once(|| solve::solve(board, &Monitor::default())).0
}

fn count(board: &Board) -> f64 {
    once(|| BestPaths::of(board, &Monitor::default()).map(|paths| paths.coverage())).0
}

/// From the first path to the next one, or back to the last.
fn browse(board: &Board) -> f64 {
    let paths = BestPaths::of(board, &Monitor::default()).unwrap();
    let step = |steps| once(|| paths.nth(paths.count().wrap(steps), &Monitor::default())).0;
    step(1).max(step(-1))
}

fn heat(board: &Board) -> f64 {
    once(|| solve::fill_heat_map(board, &HeatMap::new(board.size()), &Monitor::default())).0
}

fn rating(board: &Board) -> f64 {
    once(|| solve::rate(board, &Monitor::default())).0
}

fn main() -> ExitCode {
    let question = |name, measure, start, budget| Question { name, measure, start, budget };
    let (corner, centre, anywhere) = (Start::default(), Start::At(Pos::new(9, 9)), Start::Anywhere);
    let letters = [
        question("path, corner", path as Measure, corner, 10.0),
        question("path, centre", path, centre, 16.0),
        question("path, anywhere", path, anywhere, 100.0),
        question("count, corner", count, corner, 25.0),
        question("count, centre", count, centre, 80.0),
        question("count, anywhere", count, anywhere, 1500.0),
        question("another path, centre", browse, centre, 80.0),
        question("another path, anywhere", browse, anywhere, 400.0),
        question("heat map", heat, corner, 400.0),
        question("difficulty, centre", rating, centre, 160.0),
        question("difficulty, anywhere", rating, anywhere, 1500.0),
    ];
    let numbers = [
        question("path, corner", path as Measure, corner, 2.0),
        question("path, anywhere", path, anywhere, 2.0),
        question("count, corner", count, corner, 4.0),
        question("count, anywhere", count, anywhere, 4.0),
        question("another path, anywhere", browse, anywhere, 4.0),
        question("heat map", heat, corner, 2.0),
        question("difficulty, anywhere", rating, anywhere, 100.0),
    ];

    println!("| Question | Budget | Slowest | Boards tried | Found in |\n|---|--:|--:|--:|---|");
    let mut slowest = Vec::new();
    let mut passes = true;
    for (kind, questions) in [(&boards::LETTERS, &letters[..]), (&boards::NUMBERS, &numbers)] {
        for question in questions.iter().filter(|_| wanted(kind.name)) {
            let (found, tried) = search(question, kind, &mut support::rng());
            let Question { name, budget, .. } = question;
            let title = format!("{}: {name}", kind.name);
            println!("| {title} | {budget} | {:.1} | {tried} | {} |", found.time, found.family);
            passes &= found.time <= 2.0 * budget;
            slowest.push(Puzzle { title: title.into(), ..found.board.into() });
        }
    }
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/slowest.ron");
    std::fs::write(file, format::write(&Vec::from_iter(&slowest), Format::Ron).unwrap().text).unwrap();
    println!("\nThe slowest boards are in {file}");
    if passes { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

struct Found {
    board: Board,
    family: &'static str,
    time: f64,
}

/// The slowest board that it finds, and how many it tried. The first half of the time goes to fresh boards.
fn search(question: &Question, kind: &boards::Kind, rng: &mut Rng) -> (Found, usize) {
    let seconds: f64 = std::env::var("BENCH_SECONDS").map_or(10.0, |text| text.parse().expect("a number of seconds"));
    let began = Instant::now();
    let mut slowest: Option<Found> = None;
    let mut tried = 0;
    while began.elapsed().as_secs_f64() < seconds {
        let (family, board) = match &slowest {
            Some(found) if began.elapsed().as_secs_f64() > seconds / 2.0 => {
                (found.family, (kind.changed)(&found.board, rng))
            }
            _ => {
                let (family, make) = kind.families[tried % kind.families.len()];
                (family, make(rng))
            }
        };
        tried += 1;
        let board = board.starting(question.start);
        let to_beat = slowest.as_ref().map_or(0.0, |found| found.time);
        // It must be slower three times running, so that noise does not pass for a find.
        let times: Vec<f64> = (0..3).map(|_| (question.measure)(&board)).take_while(|&time| time > to_beat).collect();
        if let [first, second, third] = times[..] {
            slowest = Some(Found { board, family, time: first.min(second).min(third) });
        }
    }
    (slowest.expect("some board was tried"), tried)
}
