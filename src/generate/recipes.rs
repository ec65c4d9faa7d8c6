//! Test data for problem setters.

use super::{Dice, Settings};
use crate::Choice;
use crate::puzzle::{Board, Jump, Kind, Pos, Size};

/// What sort of boards to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Recipe {
    /// Every cell at random.
    Random,
    /// Eight corner cases in turn.
    #[strum(to_string = "Edge cases")]
    Edge,
    /// The worst case for plain backtracking.
    #[strum(to_string = "Worst for backtracking")]
    Backtracking,
    /// The worst case for search without a memo.
    #[strum(to_string = "Worst without a memo")]
    NoMemo,
}

impl Choice for Recipe {
    const ALL: &'static [Self] = &[Self::Random, Self::Edge, Self::Backtracking, Self::NoMemo];

    fn keyword(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Edge => "edge",
            Self::Backtracking => "backtracking",
            Self::NoMemo => "no-memo",
        }
    }

    fn help(self) -> &'static str {
        match self {
            Self::Random => "Every cell at random; catches greedy and plainly wrong solutions",
            Self::Edge => "Eight corner cases in turn; catch wrong bounds, >= for >, and a start not counted",
            Self::Backtracking => "Letters where every shortest path is legal; catches plain backtracking by time",
            Self::NoMemo => "Numbers that slope away from a corner; catches search without a memo by time",
        }
    }
}

impl Recipe {
    const EDGE_CASES: usize = 8;

    /// How many boards make a full set.
    pub fn usual_boards(self) -> usize {
        if self == Self::Edge { Self::EDGE_CASES } else { 1 }
    }

    /// Whether it makes boards of `kind`.
    pub fn suits(self, kind: Kind) -> bool {
        matches!(self, Self::Random | Self::Edge) || self == Self::slowest(kind)
    }

    /// The worst case for the naive solution of `kind`.
    pub fn slowest(kind: Kind) -> Self {
        match kind {
            Kind::Letters => Self::Backtracking,
            Kind::Numbers => Self::NoMemo,
        }
    }
}

/// The cell at `step` on the route that runs along each row in turn, to and fro.
pub(super) fn snake_step(size: Size, step: usize) -> Pos {
    let pos = size.pos(step);
    if pos.row().is_multiple_of(2) { pos } else { Pos::new(pos.row(), size.cols() - 1 - pos.col()) }
}

/// The inverse of [`snake_step`].
fn snake_place(size: Size, pos: Pos) -> u32 {
    size.index(snake_step(size, size.index(pos))) as u32
}

pub(super) fn edge_case(settings: &Settings, index: usize, dice: &mut Dice) -> (Option<&'static str>, Board) {
    let size = settings.size;
    let top = settings.top();
    let order = dice.shuffled(0..=top.min(100));
    let rank_of_lowest = if settings.is_falling() { top } else { 0 };
    let has_jumps = settings.limits().jump > 1;
    let nth = |place: usize| order[place % order.len()];
    let with_jump = |mut board: Board, jump: usize| {
        board.set_rules(board.rules().with_max_jump(Jump::new(jump as u32).unwrap_or(Jump::MIN)));
        board
    };
    let (name, board) = match (index % Recipe::EDGE_CASES, settings.kind()) {
        (0, _) => ("One cell", settings.board(Size::clamped(1, 1), |_| top - rank_of_lowest)),
        (1, _) => ("All equal", settings.board(size, |_| top - rank_of_lowest)),
        (2, _) => (
            "Two values",
            settings.board(size, |pos| top.saturating_sub(1) + dice.up_to(1) * u32::from(pos != Pos::ORIGIN)),
        ),
        (3, _) => {
            // Down the first column and up the second, so that the path must also go up.
            let turned = Size::clamped(size.cols(), size.rows().min(6));
            let value = |pos: Pos| {
                if pos.row() < turned.cols() { snake_place(turned, Pos::new(pos.col(), pos.row())) } else { 0 }
            };
            ("Up and down", settings.board(size, value))
        }
        (4, _) => {
            let narrow = Size::clamped(size.rows(), size.cols().min(10));
            (
                "Longest path",
                settings.board(size, |pos| if narrow.contains(pos) { snake_place(narrow, pos) } else { 0 }),
            )
        }
        (5, Kind::Letters) => ("One row", settings.board(Size::clamped(1, size.cols()), |pos| nth(pos.col()))),
        (6, Kind::Letters) => ("One column", settings.board(Size::clamped(size.rows(), 1), |pos| nth(pos.row()))),
        (_, Kind::Letters) => (
            "Walled-in start",
            settings.board(size, |pos| if pos.distance(Pos::ORIGIN) < 2 { 0 } else { dice.up_to(top) }),
        ),
        (5, Kind::Numbers) => (
            if settings.limits().lowest == 0 { "All zero" } else { "All lowest" },
            settings.board(size, |_| rank_of_lowest),
        ),
        (6, Kind::Numbers) if !has_jumps => {
            // Few rings, so that a search without a memo fails the recipe for it and not this one.
            let middle = Pos::new(size.rows() / 2, size.cols() / 2);
            ("Start in the middle", settings.board(size, |pos| pos.distance(middle).min(8) as u32))
        }
        (_, Kind::Numbers) if !has_jumps => {
            let strip = if settings.problem.is_square() { size } else { Size::clamped(1, size.cols()) };
            let last = strip.area().last();
            let rank = |pos: Pos| {
                if pos.row() == last.row() {
                    (top - top.min(last.col() as u32)) + pos.distance(last) as u32
                } else {
                    top
                }
            };
            ("Backwards along the last row", settings.board(strip, rank))
        }
        (6, Kind::Numbers) => {
            let board = settings.board(Size::clamped(size.rows().min(5), size.cols().min(5)), |pos| {
                if pos == Pos::ORIGIN { 0 } else { dice.up_to(top) }
            });
            ("Jump past the edge", with_jump(board, settings.limits().jump as usize))
        }
        (_, Kind::Numbers) => {
            let far = size.cols() - 1;
            let on_corner = |pos: Pos| [pos.row(), pos.col()].iter().all(|&place| place == 0 || place == far);
            let board = settings.board(size, |pos| {
                if on_corner(pos) { 1 + pos.distance(Pos::ORIGIN).div_ceil(far.max(1)) as u32 } else { 0 }
            });
            ("Only the longest jump", with_jump(board, far))
        }
    };
    (Some(name), board)
}

/// A letter for each diagonal, so that all 2ⁿ shortest paths are legal. The last letter stands
/// alone in the far corner, so stopping once every letter is used does not help.
pub(super) fn against_backtracking(settings: &Settings, dice: &mut Dice) -> Board {
    let letters = dice.shuffled(0..=settings.top());
    let last = letters.len() - 1;
    let corner = settings.size.area().last();
    settings
        .board(settings.size, |pos| letters[if pos == corner { last } else { pos.distance(Pos::ORIGIN) % last.max(1) }])
}

/// Values that rise with the distance from the start, so that the paths number about 2ⁿ.
pub(super) fn against_no_memo(settings: &Settings, dice: &mut Dice) -> Board {
    let diagonals = (settings.size.rows() + settings.size.cols() - 1) as u32;
    let rise = ((settings.top() + 1) / diagonals).max(1);
    // The far cells are left to chance, so that boards differ even where the rise allows no noise.
    let sloped = diagonals.min(settings.top().saturating_mul(3) / 4 + 1);
    settings.board(settings.size, |pos| match pos.distance(Pos::ORIGIN) as u32 {
        diagonal if diagonal < sloped => diagonal * rise + dice.up_to(rise - 1),
        _ => sloped * rise + dice.up_to(settings.top().saturating_sub(sloped * rise)),
    })
}
