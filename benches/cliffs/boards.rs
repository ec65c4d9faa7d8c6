//! Families of boards with a pattern. Each call draws the pattern's proportions afresh.

use gridwalk::puzzle::{Board, Cell, Jump, NumberRules, Order, Pos, Rules, Scoring};
use rand::RngExt;

use crate::support::{Rng, board};

type Family = (&'static str, fn(&mut Rng) -> Board);

pub struct Kind {
    pub name: &'static str,
    pub families: &'static [Family],
    /// A board that is a little different.
    pub changed: fn(&Board, &mut Rng) -> Board,
}

pub const LETTERS: Kind = Kind {
    name: "letters",
    families: &[
        ("random", |rng| letters(rng, |_, rng| rng.random_range(0..26))),
        ("tiles", tiles),
        ("light and dark", light_and_dark),
        ("bands", bands),
        ("blocks", blocks),
    ],
    changed: |board, rng| with_strays(board.clone(), rng.random_range(1..4), rng),
};

/// A board of `letter_at`, in most cases with some cells changed at random.
fn letters(rng: &mut Rng, mut letter_at: impl FnMut(Pos, &mut Rng) -> usize) -> Board {
    let plain = board(20, 20, Rules::Letters, |pos| letter_at(pos, rng) as u32 % 26);
    with_strays(plain, [0, 1, 3, 8, 20][rng.random_range(0..5)], rng)
}

fn with_strays(mut board: Board, count: usize, rng: &mut Rng) -> Board {
    for _ in 0..count {
        let cell = if rng.random_range(0..8) == 0 { Cell::EMPTY } else { Cell::new(rng.random_range(0..26)) };
        board.set(board.size().pos(rng.random_range(0..board.size().cells())), cell);
    }
    board
}

/// The same letters over and over, each row shifted alike.
fn tiles(rng: &mut Rng) -> Board {
    let (count, shift) = (rng.random_range(18..27), rng.random_range(2..14));
    letters(rng, |pos, _| (pos.row() * shift + pos.col()) % count)
}

/// Each colour of a chessboard has its own letters, tiled or at random.
fn light_and_dark(rng: &mut Rng) -> Board {
    let light = rng.random_range(9..14);
    let counts = [light, rng.random_range(light..=26 - light)];
    let shifts = [0; 2].map(|_| rng.random_range(0..7));
    letters(rng, |pos, rng| {
        let colour = (pos.row() + pos.col()) % 2;
        let place =
            if shifts[colour] == 0 { rng.random_range(0..1000) } else { pos.row() * shifts[colour] + pos.col() / 2 };
        colour * light + place % counts[colour]
    })
}

/// Each diagonal, or each ring round the centre, has a few letters of its own.
fn bands(rng: &mut Rng) -> Board {
    let centre = [Pos::ORIGIN, Pos::new(9, 9)][rng.random_range(0..2)];
    let (width, count) = (rng.random_range(1..5), rng.random_range(20..27));
    let is_random: bool = rng.random();
    letters(rng, |pos, rng| {
        let within = if is_random { rng.random_range(0..width) } else { pos.row() % width };
        (pos.distance(centre) * width + within) % count
    })
}

/// One small block of different letters, repeated, with each row of blocks shifted.
fn blocks(rng: &mut Rng) -> Board {
    let (rows, cols) = [(4, 6), (5, 5), (3, 8), (4, 5), (2, 13), (3, 7)][rng.random_range(0..6)];
    let shift = rng.random_range(0..cols);
    letters(rng, |pos, _| pos.row() % rows * cols + (pos.col() + pos.row() / rows * shift) % cols)
}

pub const NUMBERS: Kind = Kind {
    name: "numbers",
    families: &[
        ("random", |rng| numbers(rng, |_| 0)),
        ("slope", |rng| numbers(rng, |pos| pos.distance(Pos::ORIGIN))),
        ("crater", |rng| numbers(rng, |pos| pos.distance(Pos::new(50, 50)))),
        ("reading order", |rng| numbers(rng, |pos| pos.row() * 100 + pos.col())),
        ("Latin square", |rng| numbers(rng, |pos| (pos.row() + pos.col()) % 100)),
        ("snake", |rng| numbers(rng, |pos| pos.row() * 100 + [pos.col(), 99 - pos.col()][pos.row() % 2])),
        // Each row is walked from one end to the other and back, inwards: every move is a long jump.
        ("zigzag", |rng| numbers(rng, |pos| pos.row() * 100 + (2 * pos.col()).min(199 - 2 * pos.col()))),
    ],
    changed: |board, rng| {
        let mut board = board.clone();
        let size = board.size();
        if rng.random_range(0..4) == 0 {
            board.set_rules(any_rules(rng));
        }
        for _ in 0..rng.random_range(0..50) {
            let [from, to] = [0; 2].map(|_| size.pos(rng.random_range(0..size.cells())));
            board.set(to, board.get(from));
        }
        board
    },
};

/// A board of `height_at` under any rules: scaled, with noise, and falling if the rules are.
fn numbers(rng: &mut Rng, height_at: fn(Pos) -> usize) -> Board {
    let rules = any_rules(rng);
    let scale = [0.02, 0.3, 1.0, 4.0, 100_000.0][rng.random_range(0..5)];
    let noise = [0, 1, 2, 9, 100, 1 << 30][rng.random_range(0..6)];
    let top = (height_at(Pos::new(99, 0)).max(200) as f64 * scale) as u32 * 2 + noise;
    let is_falling = rules.numbers().is_some_and(|rules| rules.order == Order::Falling);
    board(100, 100, rules, |pos| {
        let rank =
            (height_at(pos) as f64 * scale) as u32 + if pos == Pos::ORIGIN { 0 } else { rng.random_range(0..=noise) };
        if is_falling { top.min(Cell::MAX_NUMBER).saturating_sub(rank) } else { rank }
    })
}

fn any_rules(rng: &mut Rng) -> Rules {
    Rules::Numbers(NumberRules {
        max_jump: Jump::new(100_f64.powf(rng.random()).round() as u32).unwrap(),
        order: [Order::Rising, Order::Falling][rng.random_range(0..2)],
        score: [Scoring::Sum, Scoring::Cells][rng.random_range(0..2)],
    })
}
