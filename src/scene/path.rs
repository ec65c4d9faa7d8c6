//! A path's shapes: a ribbon under letters, and discs joined by arcs for numbers, since jumps
//! double back along a row.

use super::detail::DETAIL_SIZE;
use super::{Colour, Point, Shape, Text, Theme, Trail, View};
use crate::puzzle::{Area, Board, Kind};

/// The most moves that are drawn as shapes.
const MOST_MOVES: usize = 2500;
const RIBBON_WIDTH: f32 = 0.45;
pub(super) const DISC_RADIUS: f32 = 0.3;
/// Below this many points a cell, a path is a plain line.
const ARROW_SIZE: f32 = 16.0;

/// The steps whose cell or move is in view; `None` if they are too many to draw.
pub(super) fn visible_moves(trail: &Trail, shown: usize, view: View) -> Option<Vec<usize>> {
    let path = trail.path();
    let in_view = |&step: &usize| Area::between(path[step.saturating_sub(1)], path[step]).touches(view.visible);
    let steps: Vec<usize> =
        trail.runs_near(view.visible, shown).flatten().filter(in_view).take(MOST_MOVES + 1).collect();
    (steps.len() <= MOST_MOVES).then_some(steps)
}

/// Whether the path's colour lies behind all of `text` on a cell that it visits.
pub(super) fn is_under(text: Text, view: View) -> bool {
    text.width() < 2.0 || view.cell_size < ARROW_SIZE
}

/// The colour of a visited cell whose number is too long for a disc.
pub(super) fn wide_fill(theme: &Theme) -> Colour {
    theme.tile.mix(theme.ribbon, 0.6)
}

pub(super) fn push(board: &Board, trail: &Trail, steps: &[usize], view: View, theme: &Theme, shapes: &mut Vec<Shape>) {
    let centre = |step: usize| Point::centre_of(trail.path()[step]);
    let moves = || steps.iter().filter(|&&step| step > 0).map(|&step| (centre(step - 1), centre(step)));
    let line = |(from, to), width, colour| Shape::Line { points: vec![from, to], width, colour };
    let discs = |radius, colour| steps.iter().map(move |&step| Shape::Disc { centre: centre(step), radius, colour });

    if !view.shows_text() {
        // No text is shown at this size, so a strong line hides none.
        let width = (1.5 / view.cell_size).max(0.2);
        shapes.extend(moves().map(|ends| line(ends, width, theme.accent)).chain(discs(width * 1.1, theme.accent)));
    } else if board.kind() == Kind::Letters {
        shapes.extend(
            moves().map(|ends| line(ends, RIBBON_WIDTH, theme.ribbon)).chain(discs(RIBBON_WIDTH / 2.0, theme.ribbon)),
        );
        let colour = if theme.is_dark { theme.text.mix(theme.accent, 0.4) } else { theme.accent };
        shapes.extend(moves().filter(|_| view.cell_size >= ARROW_SIZE).map(|(from, to)| {
            let middle = (from + to) * 0.5;
            let ahead = (to - from) * 0.04;
            let wing = ahead.leftward() * 2.0;
            Shape::Line {
                points: vec![middle - ahead + wing, middle + ahead, middle - ahead - wing],
                width: (1.2 / view.cell_size).max(0.03),
                colour,
            }
        }));
    } else {
        let fits_disc = |step: usize| {
            Text::of(board.get(trail.path()[step]), Kind::Numbers).is_none_or(|text| is_under(text, view))
        };
        for &step in steps {
            let pos = trail.path()[step];
            shapes.push(if fits_disc(step) {
                Shape::Disc { centre: centre(step), radius: DISC_RADIUS, colour: theme.ribbon }
            } else {
                Shape::Tile {
                    area: pos.into(),
                    inset: 0.06,
                    rounding: 0.1,
                    fill: Some(wide_fill(theme)),
                    outline: None,
                }
            });
        }
        for &step in steps.iter().filter(|&&step| step > 0) {
            let from = centre(step - 1);
            let to = centre(step);
            // Long numbers fill their row, so a step along it passes below them.
            let drop = Point::new(0.0, if !fits_disc(step) && (to.x - from.x).abs() == 1.0 { 0.2 } else { 0.0 });
            push_arrow(from + drop, to + drop, view, theme.accent, shapes);
        }
    }
}

/// An arrow between two cells' centres that keeps clear of their text. A jump bows to its left,
/// out to the line between two rows, and so passes by the text of the cells that it clears.
pub(super) fn push_arrow(from: Point, to: Point, view: View, colour: Colour, shapes: &mut Vec<Shape>) {
    let ahead = (to - from).unit();
    let length = (to - from).length();
    let mut points = vec![from + ahead * (DISC_RADIUS + 0.03), to - ahead * (DISC_RADIUS + 0.03)];
    if length > 1.5 {
        let bow = ahead.leftward() * (0.52 - 0.3 / length);
        let segments = if view.cell_size < DETAIL_SIZE { 2 } else { 6 };
        // Each end is a parabola that leaves its disc at a slant and is level a cell further on.
        let rise = |share: f32| (0.26 + 0.74 * share, 1.0 - 0.56 * (1.0 - share) * (1.0 - share));
        let half = (0..=segments).map(|segment| rise(segment as f32 / segments as f32));
        points = half.clone().map(|(along, out)| from + ahead * along + bow * out).collect();
        points.extend(half.rev().map(|(along, out)| to - ahead * along + bow * out));
        points.dedup_by(|a, b| (*a - *b).length() < 0.01);
    }
    let [.., before, tip] = points[..] else { return };
    let heading = (tip - before).unit();
    let head = (5.0 / view.cell_size).clamp(0.16, 0.24);
    let base = tip - heading * head;
    let wing = heading.leftward() * (head * 0.45);
    points.retain(|&point| (point - tip).length() > head);
    points.push(base + heading * 0.02);
    shapes.push(Shape::Line { points, width: (1.2 / view.cell_size).max(0.036), colour });
    shapes.push(Shape::Triangle { corners: [tip, base - wing, base + wing], colour });
}
