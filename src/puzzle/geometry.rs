use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::MAX_SIDE;

/// A cell's place, counted from 0 and ordered like reading. It displays counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    row: u16,
    col: u16,
}

impl Pos {
    /// The top left cell.
    pub const ORIGIN: Self = Self { row: 0, col: 0 };

    /// The place at `row` and `col`, counted from 0.
    #[inline]
    pub fn new(row: usize, col: usize) -> Self {
        // Saturating keeps a far-off place off the board instead of wrapping it back on.
        let narrow = |index| u16::try_from(index).unwrap_or(u16::MAX);
        Self { row: narrow(row), col: narrow(col) }
    }

    /// The place that people call `row` and `col`; `None` if no board has it.
    pub fn from_one_based(row: usize, col: usize) -> Option<Self> {
        Size::new(row, col).ok().map(|_| Self::new(row - 1, col - 1))
    }

    /// The row, from 0.
    #[inline]
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column, from 0.
    #[inline]
    pub fn col(self) -> usize {
        self.col.into()
    }

    /// The number of single steps between two places.
    pub fn distance(self, other: Self) -> usize {
        self.row().abs_diff(other.row()) + self.col().abs_diff(other.col())
    }

    /// The direction of `other`, if it is another cell in the same row or column.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        use std::cmp::Ordering::{Equal, Greater, Less};
        match (other.row.cmp(&self.row), other.col.cmp(&self.col)) {
            (Greater, Equal) => Some(Direction::Down),
            (Less, Equal) => Some(Direction::Up),
            (Equal, Greater) => Some(Direction::Right),
            (Equal, Less) => Some(Direction::Left),
            _ => None,
        }
    }

    /// The cells nearest to the straight line from here to `end`, both ends included.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let steps = self.row().abs_diff(end.row()).max(self.col().abs_diff(end.col()));
        (0..=steps).map(move |step| {
            let mix = |from: usize, to: usize| match steps {
                0 => from,
                _ => (from * (steps - step) + to * step + steps / 2) / steps,
            };
            Self::new(mix(self.row(), end.row()), mix(self.col(), end.col()))
        })
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row() + 1, self.col() + 1)
    }
}

/// A way to move. Best paths are ordered by these, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    /// To a later row.
    Down,
    /// To an earlier row.
    Up,
    /// To a later column.
    Right,
    /// To an earlier column.
    Left,
}

impl Direction {
    /// All four, in order.
    pub const ALL: [Self; 4] = [Self::Down, Self::Up, Self::Right, Self::Left];
}

/// A board's rows and columns, each from 1 to [`MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    rows: u16,
    cols: u16,
}

/// Why rows and columns make no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// A side is 0 or past the limit.
    #[error("a board has 1 to {MAX_SIDE} rows and columns, not {0} × {1}")]
    OutOfRange(usize, usize),
    /// The text is not two numbers.
    #[error("expected rows and columns such as 8x10")]
    Syntax,
}

impl Size {
    /// The size, if both sides are within the limit.
    pub const fn new(rows: usize, cols: usize) -> Result<Self, SizeError> {
        if rows == 0 || cols == 0 || rows > MAX_SIDE || cols > MAX_SIDE {
            return Err(SizeError::OutOfRange(rows, cols));
        }
        Ok(Self { rows: rows as u16, cols: cols as u16 })
    }

    /// The valid size nearest to `rows` by `cols`.
    pub fn clamped(rows: usize, cols: usize) -> Self {
        Self { rows: rows.clamp(1, MAX_SIDE) as u16, cols: cols.clamp(1, MAX_SIDE) as u16 }
    }

    /// The number of rows.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    #[inline]
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The number of cells.
    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// The larger of rows and columns.
    pub fn longer_side(self) -> usize {
        self.rows().max(self.cols())
    }

    /// Whether `pos` is on the board.
    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    /// The place on the board nearest to `pos`.
    pub fn clamp(self, pos: Pos) -> Pos {
        Pos { row: pos.row.min(self.rows - 1), col: pos.col.min(self.cols - 1) }
    }

    /// How many cells come before `pos` in reading order.
    #[inline]
    pub fn index(self, pos: Pos) -> usize {
        pos.row() * self.cols() + pos.col()
    }

    /// The inverse of [`Self::index`].
    #[inline]
    pub fn pos(self, index: usize) -> Pos {
        Pos::new(index / self.cols(), index % self.cols())
    }

    /// The place `distance` cells from `from`, if it is on the board.
    #[inline]
    pub fn step(self, from: Pos, direction: Direction, distance: usize) -> Option<Pos> {
        let (row, col) = match direction {
            Direction::Down => (from.row() + distance, from.col()),
            Direction::Up => (from.row().wrapping_sub(distance), from.col()),
            Direction::Right => (from.row(), from.col() + distance),
            Direction::Left => (from.row(), from.col().wrapping_sub(distance)),
        };
        (row < self.rows() && col < self.cols()).then_some(Pos { row: row as u16, col: col as u16 })
    }

    /// The whole board.
    pub fn area(self) -> Area {
        Area { first: Pos::ORIGIN, last: Pos { row: self.rows - 1, col: self.cols - 1 } }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |text: &str| text.trim().parse().map_err(|_| SizeError::Syntax);
        Self::new(side(rows)?, side(cols)?)
    }
}

/// A rectangle of at least one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    first: Pos,
    last: Pos,
}

impl Area {
    /// The rectangle with `a` and `b` at opposite corners.
    pub fn between(a: Pos, b: Pos) -> Self {
        Self {
            first: Pos { row: a.row.min(b.row), col: a.col.min(b.col) },
            last: Pos { row: a.row.max(b.row), col: a.col.max(b.col) },
        }
    }

    /// The cells of a board of `size` within `radius` rows and columns of `centre`.
    pub fn around(centre: Pos, radius: usize, size: Size) -> Self {
        Self {
            first: Pos::new(centre.row().saturating_sub(radius), centre.col().saturating_sub(radius)),
            last: size.clamp(Pos::new(centre.row() + radius, centre.col() + radius)),
        }
    }

    /// The top left cell.
    pub fn first(self) -> Pos {
        self.first
    }

    /// The bottom right cell.
    pub fn last(self) -> Pos {
        self.last
    }

    /// The rows that it spans.
    pub fn rows(self) -> Range<usize> {
        self.first.row()..self.last.row() + 1
    }

    /// The columns that it spans.
    pub fn cols(self) -> Range<usize> {
        self.first.col()..self.last.col() + 1
    }

    /// Its rows and columns.
    pub fn size(self) -> Size {
        Size::clamped(self.rows().len(), self.cols().len())
    }

    /// Whether `pos` is inside.
    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        self.rows().contains(&pos.row()) && self.cols().contains(&pos.col())
    }

    /// Whether the two share a cell.
    pub fn touches(self, other: Self) -> bool {
        self.first.row <= other.last.row
            && other.first.row <= self.last.row
            && self.first.col <= other.last.col
            && other.first.col <= self.last.col
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { first: Self::between(self.first, other.first).first, last: Self::between(self.last, other.last).last }
    }

    /// Its cells in reading order.
    pub fn positions(self) -> impl Iterator<Item = Pos> + Clone {
        self.rows().flat_map(move |row| self.cols().map(move |col| Pos::new(row, col)))
    }
}

impl From<Pos> for Area {
    fn from(pos: Pos) -> Self {
        Self { first: pos, last: pos }
    }
}
