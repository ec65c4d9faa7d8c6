//! Kinds of 20 × 20 letter board, each hard in its own way.

use gridwalk::puzzle::{Board, Cell, Pos, Rules};
use gridwalk::solve::{self, Monitor};
use rand::RngExt;

use crate::support::{self, Rng, board};

pub type Family = fn(&mut Rng) -> Board;

pub const LETTERS: [(&str, Family); 7] = [
    ("random", |rng| support::scattered(20, 25, Rules::Letters, rng)),
    ("random, 24 letters", |rng| support::scattered(20, 23, Rules::Letters, rng)),
    ("diagonals", diagonals),
    ("3 rare letters", |rng| rare(3, rng)),
    ("8 rare letters", |rng| rare(8, rng)),
    ("light and dark", |rng| spread(rng, |pos| if (pos.row() + pos.col()).is_multiple_of(2) { 0..12 } else { 12..26 })),
    ("walled-in letters", walled_in),
];

/// Boards with a pattern, which have far more paths than random ones.
pub const PATTERNED: [(&str, Family); 3] = [
    ("tiled, 26 letters", |rng| tiled(26, 0, rng)),
    ("tiled, with strays", |rng| tiled(rng.random_range(20..26), 5, rng)),
    ("tiled, with many strays", |rng| tiled(rng.random_range(16..24), 15, rng)),
];

/// The first `letters` over and over, each row shifted alike, and then some cells changed at random.
fn tiled(letters: usize, strays: usize, rng: &mut Rng) -> Board {
    let shift = rng.random_range(4..12);
    let mut board = board(20, 20, Rules::Letters, |pos| ((pos.row() * shift + pos.col()) % letters) as u32);
    for _ in 0..strays {
        board.set(board.size().pos(rng.random_range(0..400)), Cell::new(rng.random_range(0..26)));
    }
    board
}

fn diagonals(rng: &mut Rng) -> Board {
    let far = Pos::new(19, rng.random_range(8..20));
    board(20, 20, Rules::Letters, |pos| if pos == far { 25 } else { (pos.distance(Pos::ORIGIN) as u32).min(24) })
}

/// Each cell takes the letter whose nearest copy is furthest away, so that few paths die early.
fn spread(rng: &mut Rng, choices: impl Fn(Pos) -> std::ops::Range<u32>) -> Board {
    let mut copies: Vec<Vec<Pos>> = vec![Vec::new(); 26];
    board(20, 20, Rules::Letters, |pos| {
        let room = |letter: u32| copies[letter as usize].iter().map(|copy| copy.distance(pos)).min().unwrap_or(40);
        let letter = choices(pos).max_by_key(|&letter| (room(letter), rng.random::<u32>())).unwrap();
        copies[letter as usize].push(pos);
        letter
    })
}

fn somewhere(rng: &mut Rng) -> Pos {
    Pos::new(rng.random_range(2..13), rng.random_range(2..13))
}

fn rare(count: u32, rng: &mut Rng) -> Board {
    let mut board = spread(rng, |_| 0..26 - count);
    (26 - count..26).for_each(|letter| board.set(somewhere(rng), Cell::new(letter)));
    board
}

/// Y and Z stand only inside rings of X, so a path can end on one of them at most.
fn walled_in(rng: &mut Rng) -> Board {
    let mut board = spread(rng, |_| 0..23);
    for letter in [24, 25, 24, 25] {
        let centre = somewhere(rng);
        let area = gridwalk::puzzle::Area::around(centre, 1, board.size());
        board.update(area, |pos, cell| [Cell::new(letter), Cell::new(23), cell][pos.distance(centre)]);
    }
    board
}

/// Changes a cell at a time, and keeps each change that makes our own solver slower.
pub fn climbed(mut board: Board, changes: usize, rng: &mut Rng) -> Board {
    let cost = |board: &Board| support::once(|| solve::solve(board, &Monitor::default())).0;
    let mut slowest = cost(&board);
    for _ in 0..changes {
        let mut changed = board.clone();
        changed.set(Pos::new(rng.random_range(0..16), rng.random_range(0..16)), Cell::new(rng.random_range(0..26)));
        // Timed again before it is kept, so that noise does not pass for progress.
        let took = Some(cost(&changed)).filter(|&took| took > slowest * 0.99).map(|took| took.min(cost(&changed)));
        if let Some(took) = took.filter(|&took| took > slowest * 0.99) {
            (board, slowest) = (changed, took);
        }
    }
    board
}
