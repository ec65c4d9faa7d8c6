//! How a path moves and scores.

use std::fmt;
use std::num::NonZeroU32;

use super::{Cell, Kind, Pos};
use crate::Choice;

/// The longest jump of a number puzzle, in cells.
pub type Jump = NonZeroU32;

/// Which way the numbers run along a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Order {
    /// Each move goes to a strictly larger number.
    Rising,
    /// Each move goes to a strictly smaller number.
    Falling,
}

impl Order {
    /// Whether a path may move from one cell to the other. Neither may be empty.
    #[inline]
    pub fn allows(self, from: Cell, to: Cell) -> bool {
        match self {
            Self::Rising => to > from,
            Self::Falling => to < from,
        }
    }

    /// What the next number must be: "larger" or "smaller".
    pub fn comparative(self) -> &'static str {
        match self {
            Self::Rising => "larger",
            Self::Falling => "smaller",
        }
    }
}

impl Choice for Order {
    const ALL: &'static [Self] = &[Self::Rising, Self::Falling];

    fn keyword(self) -> &'static str {
        match self {
            Self::Rising => "rising",
            Self::Falling => "falling",
        }
    }
}

/// What a number path scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Scoring {
    /// The sum of the cells visited.
    Sum,
    /// How many cells it visits.
    Cells,
}

impl Choice for Scoring {
    const ALL: &'static [Self] = &[Self::Sum, Self::Cells];

    fn keyword(self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::Cells => "cells",
        }
    }
}

/// The options of a number puzzle.
///
/// Code that must honour all of them takes this apart with no `..`, so that a new option does not
/// compile until each such place has dealt with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NumberRules {
    /// The longest jump. It may reach past the board's edge.
    pub max_jump: Jump,
    /// Which way the numbers run.
    pub order: Order,
    /// What a path scores.
    pub score: Scoring,
}

impl NumberRules {
    /// FatMouse and Cheese with single steps: rising numbers, scored by their sum.
    pub const CLASSIC: Self = Self { max_jump: Jump::MIN, order: Order::Rising, score: Scoring::Sum };

    /// Whether these are the rules of FatMouse and Cheese, with any jump.
    pub fn is_classic(self) -> bool {
        self == Self { max_jump: self.max_jump, ..Self::CLASSIC }
    }
}

/// How a path moves and scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Single steps to unused letters; each cell scores 1.
    Letters,
    /// Straight jumps along numbers that rise or fall.
    Numbers(NumberRules),
}

impl Rules {
    /// The rules that a kind of board has until someone says otherwise.
    pub const fn classic(kind: Kind) -> Self {
        match kind {
            Kind::Letters => Self::Letters,
            Kind::Numbers => Self::Numbers(NumberRules::CLASSIC),
        }
    }

    /// The kind of puzzle.
    pub fn kind(self) -> Kind {
        match self {
            Self::Letters => Kind::Letters,
            Self::Numbers(_) => Kind::Numbers,
        }
    }

    /// The options, if these are the rules of a number puzzle.
    pub fn numbers(self) -> Option<NumberRules> {
        match self {
            Self::Letters => None,
            Self::Numbers(rules) => Some(rules),
        }
    }

    /// The longest jump, for rules that have jumps.
    pub fn max_jump(self) -> Option<Jump> {
        self.numbers().map(|rules| rules.max_jump)
    }

    /// The same rules with another longest jump. Letters have none, and stay as they are.
    pub fn with_max_jump(self, max_jump: Jump) -> Self {
        match self {
            Self::Letters => self,
            Self::Numbers(rules) => Self::Numbers(NumberRules { max_jump, ..rules }),
        }
    }

    /// The move rule: whether a path may go `distance` cells in a straight line, and land on `to`.
    /// `visited` holds the path's cells, the latest first.
    pub fn check_move(self, mut visited: impl Iterator<Item = Cell>, distance: usize, to: Cell) -> Result<(), Refusal> {
        match self {
            Self::Letters if distance > 1 => Err(Refusal::TooFar(1)),
            Self::Letters if visited.any(|cell| cell == to) => Err(Refusal::LetterUsed(to)),
            Self::Letters => Ok(()),
            Self::Numbers(NumberRules { max_jump, order, score: _ }) => match visited.next() {
                _ if distance > max_jump.get() as usize => Err(Refusal::TooFar(max_jump.get() as usize)),
                Some(from) if !order.allows(from, to) => Err(Refusal::OutOfOrder { from, to, order }),
                _ => Ok(()),
            },
        }
    }

    /// What landing on `cell` adds to the score.
    #[inline]
    pub fn gain(self, cell: Cell) -> u64 {
        let Some(value) = cell.value() else { return 0 };
        match self {
            Self::Letters | Self::Numbers(NumberRules { score: Scoring::Cells, .. }) => 1,
            Self::Numbers(NumberRules { score: Scoring::Sum, .. }) => value.into(),
        }
    }

    /// How much a greedy player likes `cell`. For a sum that is its number. For a count of cells it
    /// is how much room the number leaves for the next ones. All letters are alike.
    pub(crate) fn appeal(self, cell: Cell) -> i32 {
        let Self::Numbers(NumberRules { max_jump: _, order, score }) = self else { return 0 };
        match (score, order) {
            (Scoring::Sum, _) | (Scoring::Cells, Order::Falling) => cell.raw(),
            (Scoring::Cells, Order::Rising) => -cell.raw(),
        }
    }

    /// Whether a path scores how many cells it has.
    pub fn counts_cells(self) -> bool {
        self.numbers().is_none_or(|rules| rules.score == Scoring::Cells)
    }

    /// A score in words: "10 cells", or "a sum of 371".
    pub fn score_text(self, score: u64) -> String {
        if self.counts_cells() { crate::plural(score, "cell") } else { format!("a sum of {score}") }
    }

    /// The rules in two short sentences.
    pub fn summary(self) -> String {
        let Self::Numbers(NumberRules { max_jump, order, score }) = self else {
            return "Step up, down, left or right, and never visit a letter twice. Visit the most cells.".into();
        };
        let how = match max_jump.get() {
            1 => "Step up, down, left or right".into(),
            jump => format!("Jump up to {jump} cells in a straight line"),
        };
        let goal = match score {
            Scoring::Sum => "Collect the largest sum",
            Scoring::Cells => "Visit the most cells",
        };
        format!("{how} to a {} number. {goal}.", order.comparative())
    }
}

/// Why a move is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The cell is past the edge.
    OffBoard,
    /// The cell is empty.
    Empty,
    /// A path must begin on this other cell.
    NotTheStart(Pos),
    /// The cell is not in the same row or column.
    NotStraight,
    /// The cell is further than this many cells away.
    TooFar(usize),
    /// The path holds this letter already.
    LetterUsed(Cell),
    /// The numbers would not rise, or not fall.
    OutOfOrder {
        /// The path's last cell.
        from: Cell,
        /// The cell tried.
        to: Cell,
        /// The way that they must run.
        order: Order,
    },
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = |cell| Kind::Numbers.cell_text(cell);
        match *self {
            Self::OffBoard => f.write_str("That is off the board"),
            Self::Empty => f.write_str("That cell is empty"),
            Self::NotTheStart(start) => write!(f, "The path begins at {start}"),
            Self::NotStraight => f.write_str("A move goes straight up, down, left or right"),
            Self::TooFar(1) => f.write_str("A move goes one cell at a time"),
            Self::TooFar(reach) => write!(f, "A jump goes at most {reach} cells"),
            Self::LetterUsed(cell) => write!(f, "{} is already on your path", Kind::Letters.cell_text(cell)),
            Self::OutOfOrder { from, to, order } => {
                write!(f, "{} is not {} than {}", number(to), order.comparative(), number(from))
            }
        }
    }
}
