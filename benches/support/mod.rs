//! Timing and seeded boards, shared by the benchmarks.

// Each benchmark uses its own part of this.
#![allow(dead_code)]

use std::time::Instant;

use gridwalk::puzzle::{Board, Cell, Grid, Jump, Kind, Pos, Rules, Size};
use rand::{RngExt, SeedableRng};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pub type Rng = rand_pcg::Pcg64;

/// `BENCH_SEED` picks other boards.
pub fn rng() -> Rng {
    Rng::seed_from_u64(std::env::var("BENCH_SEED").map_or(1, |seed| seed.parse().expect("BENCH_SEED is a number")))
}

/// Whether the command line asks for this part, or for none in particular.
pub fn wanted(part: &str) -> bool {
    let parts: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    parts.is_empty() || parts.iter().any(|name| name == part)
}

/// One run's milliseconds, and its result.
pub fn once<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = std::hint::black_box(work());
    (began.elapsed().as_secs_f64() * 1e3, result)
}

/// The value that `share` of `times` do not exceed.
pub fn percentile(times: &mut [f64], share: f64) -> f64 {
    times.sort_by(f64::total_cmp);
    times[((times.len() - 1) as f64 * share).round() as usize]
}

/// The median milliseconds of five runs, or of one if that takes a second, and the result.
pub fn time<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let (first, result) = once(&mut work);
    let mut times = vec![first];
    times.extend((0..if first < 1e3 { 4 } else { 0 }).map(|_| once(&mut work).0));
    (percentile(&mut times, 0.5), result)
}

pub fn board(rows: usize, cols: usize, rules: Rules, mut value_at: impl FnMut(Pos) -> u32) -> Board {
    Board::new(Grid::from_fn(Size::new(rows, cols).unwrap(), |pos| Cell::new(value_at(pos))), rules).unwrap()
}

pub fn jumps(cells: u32) -> Rules {
    Rules::classic(Kind::Numbers).with_max_jump(Jump::new(cells).unwrap())
}

/// Random values up to `top`, and 0 at the start so that paths go far.
pub fn scattered(side: usize, top: u32, rules: Rules, rng: &mut Rng) -> Board {
    board(side, side, rules, |pos| if pos == Pos::ORIGIN { 0 } else { rng.random_range(0..=top) })
}

/// One path through every cell.
pub fn snake(side: usize, jump: u32) -> Board {
    let along = |pos: Pos| if pos.row().is_multiple_of(2) { pos.col() } else { side - 1 - pos.col() };
    board(side, side, jumps(jump), |pos| (pos.row() * side + along(pos)) as u32)
}
