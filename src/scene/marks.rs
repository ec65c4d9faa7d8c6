use super::detail::DETAIL_SIZE;
use super::{Point, Shape, Text, Theme, View, path};
use crate::puzzle::{Area, Board, Direction, Kind, Pos};

/// A sign on the board that is not part of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Start(Pos),
    Selection(Area),
    Cursor(Pos),
    /// The cell is being typed into.
    Caret(Pos),
    /// A cell that can be moved to.
    Move(Pos),
    /// A cell that Gridwalk has just changed.
    Changed(Pos),
    /// A cell to look at.
    Hint(Pos),
    /// The last cell that two paths share.
    Parting(Pos),
    /// A move that has come upon something of use.
    Found {
        from: Pos,
        to: Pos,
    },
    /// A move that would leave the board.
    OffBoard {
        from: Pos,
        direction: Direction,
    },
    /// A move that was refused.
    Refused {
        from: Pos,
        to: Pos,
    },
}

impl Mark {
    pub(super) fn is_frame(&self) -> bool {
        matches!(self, Self::Selection(_) | Self::Cursor(_) | Self::Move(_) | Self::Hint(_))
    }

    pub(super) fn push(&self, board: &Board, view: View, theme: &Theme, shapes: &mut Vec<Shape>) {
        let points = |count: f32| count / view.cell_size;
        // However small the cells, a frame stays large enough to find. On very large ones it grows no heavier.
        let frame = |area: Area, inset: f32, width: f32, colour| Shape::Tile {
            area,
            inset: inset.min(0.5 - points(4.0)),
            rounding: 0.1,
            fill: None,
            outline: Some((width.min(points(100.0 * width)).max(points(1.5)), colour)),
        };
        match *self {
            Self::Start(pos) => {
                let radius = if board.kind() == Kind::Letters { 0.33 } else { path::DISC_RADIUS + 0.04 };
                let radius = if view.cell_size < DETAIL_SIZE { points(5.0).max(0.46) } else { radius };
                shapes.push(Shape::Ring {
                    centre: Point::centre_of(pos),
                    radius,
                    width: points(1.5).max(0.04),
                    colour: theme.good,
                });
            }
            Self::Selection(area) => shapes.push(frame(area, 0.0, 0.025, theme.cursor)),
            Self::Cursor(pos) => shapes.push(frame(pos.into(), 0.02, 0.042, theme.cursor)),
            Self::Caret(pos) => {
                let width =
                    Text::of(board.get(pos), board.kind()).map_or(0.0, |text| text.width() * view.text_size(text));
                let ends = [-0.2, 0.2].map(|y| Point::centre_of(pos) + Point::new(width / 2.0 + 0.02, y));
                shapes.push(Shape::Line { points: ends.into(), width: points(1.5), colour: theme.cursor });
            }
            Self::Move(pos) if view.visible.contains(pos) => shapes.push(frame(pos.into(), 0.07, 0.025, theme.accent)),
            Self::Move(_) => {}
            Self::Changed(pos) => {
                shapes.push(frame(pos.into(), 0.06, 0.035, theme.bad));
                let corner = Point::corner_of(pos) + Point::new(0.06, 0.94);
                let corners = [corner, corner + Point::new(0.0, -0.24), corner + Point::new(0.24, 0.0)];
                shapes.push(Shape::Triangle { corners, colour: theme.bad });
            }
            Self::Hint(pos) => shapes.push(frame(pos.into(), 0.07, 0.08, theme.good)),
            Self::Parting(pos) => {
                let radius = points(5.0).max(0.42);
                let ring = Shape::Ring {
                    centre: Point::centre_of(pos),
                    radius,
                    width: points(1.5).max(0.035),
                    colour: theme.text,
                };
                shapes.push(ring);
            }
            Self::Found { from, to } | Self::Refused { from, to } => {
                let is_refused = matches!(self, Self::Refused { .. });
                let colour = if is_refused { theme.bad } else { theme.good };
                shapes.push(frame(to.into(), 0.01, 0.04, colour));
                if from.direction_to(to).is_some() {
                    path::push_arrow(Point::centre_of(from), Point::centre_of(to), view, colour, shapes);
                }
                if is_refused {
                    push_cross(Point::corner_of(to) + Point::new(0.81, 0.19), theme, shapes);
                }
            }
            Self::OffBoard { from, direction } => {
                let last = Point::centre_of(board.size().area().last());
                let centre = Point::centre_of(from);
                let (ahead, edge_cell) = match direction {
                    Direction::Down => (Point::new(0.0, 1.0), Point { y: last.y, ..centre }),
                    Direction::Up => (Point::new(0.0, -1.0), Point { y: 0.5, ..centre }),
                    Direction::Right => (Point::new(1.0, 0.0), Point { x: last.x, ..centre }),
                    Direction::Left => (Point::new(-1.0, 0.0), Point { x: 0.5, ..centre }),
                };
                path::push_arrow(centre, edge_cell + ahead * 0.97, view, theme.bad, shapes);
                push_cross(edge_cell + ahead * 0.75, theme, shapes);
            }
        }
    }
}

fn push_cross(centre: Point, theme: &Theme, shapes: &mut Vec<Shape>) {
    for arm in [Point::new(0.07, 0.07), Point::new(0.07, -0.07)] {
        shapes.push(Shape::Line { points: vec![centre - arm, centre + arm], width: 0.04, colour: theme.bad });
    }
}
