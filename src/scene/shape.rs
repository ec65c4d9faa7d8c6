use std::fmt;
use std::ops::{Add, Mul, Sub};

use crate::puzzle::{Area, Cell, Kind, Pos};

/// A place in cell units: the top left cell spans 0 to 1 both ways.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn corner_of(pos: Pos) -> Self {
        Self::new(pos.col() as f32, pos.row() as f32)
    }

    pub fn centre_of(pos: Pos) -> Self {
        Self::corner_of(pos) + Self::new(0.5, 0.5)
    }

    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    pub(super) fn unit(self) -> Self {
        self * (1.0 / self.length().max(f32::EPSILON))
    }

    /// A quarter turn to the left, as seen on the screen.
    pub(super) fn leftward(self) -> Self {
        Self::new(self.y, -self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An opaque sRGB colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// This colour with `share` of `other` mixed in.
    #[inline]
    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = (share * 256.0) as u16;
        Self(std::array::from_fn(|i| {
            ((u16::from(self.0[i]) * (256 - share) + u16::from(other.0[i]) * share) >> 8) as u8
        }))
    }

    pub(super) fn is_dark(self) -> bool {
        let [red, green, blue] = self.0.map(u32::from);
        3 * red + 6 * green + blue < 1300
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

/// What a label says. It is a value, not a string, so that thousands cost no allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Text {
    Letter(Cell),
    Number(u64),
}

impl Text {
    pub(super) fn of(cell: Cell, kind: Kind) -> Option<Self> {
        cell.value().map(|value| if kind == Kind::Letters { Self::Letter(cell) } else { Self::Number(value.into()) })
    }

    /// A bound on its width, as a multiple of the font's size.
    pub(super) fn width(self) -> f32 {
        match self {
            Self::Letter(_) => 1.0,
            Self::Number(number) => 0.64 * (number.checked_ilog10().unwrap_or(0) + 1) as f32,
        }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Letter(cell) => f.write_str(&Kind::Letters.cell_text(cell)),
            Self::Number(number) => number.fmt(f),
        }
    }
}

/// Text centred on a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label {
    pub centre: Point,
    pub text: Text,
    pub size: f32,
    pub bold: bool,
    pub colour: Colour,
}

impl Label {
    /// The middle of the line that its capitals stand on.
    pub fn baseline(self) -> Point {
        self.centre + Point::new(0.0, 0.364 * self.size)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A rectangle over `area`, less `inset` on each side.
    Tile {
        area: Area,
        inset: f32,
        rounding: f32,
        fill: Option<Colour>,
        outline: Option<(f32, Colour)>,
    },
    /// Cells too small to draw singly: a colour for each square of `stride` cells, in reading order.
    Raster {
        first: Pos,
        stride: usize,
        width: usize,
        colours: Vec<Colour>,
    },
    /// A rectangle behind a label.
    Patch {
        centre: Point,
        size: Point,
        rounding: f32,
        colour: Colour,
    },
    Disc {
        centre: Point,
        radius: f32,
        colour: Colour,
    },
    Ring {
        centre: Point,
        radius: f32,
        width: f32,
        colour: Colour,
    },
    Line {
        points: Vec<Point>,
        width: f32,
        colour: Colour,
    },
    Triangle {
        corners: [Point; 3],
        colour: Colour,
    },
    Label(Label),
}
