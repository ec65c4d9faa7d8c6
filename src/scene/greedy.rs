//! The greedy walk: dashed rings and arrows, which stay apart from a best path in grey too.

use std::f32::consts::TAU;

use super::{Colour, Point, Shape, Theme, Trail, View, path};

/// The most steps in view that are drawn in dashes.
const MOST_DASHED: usize = 250;
const RING_RADIUS: f32 = 0.37;
const DASHES_TO_A_RING: usize = 10;

/// Its first `shared` cells lie under another path, which shows those moves already.
pub(super) fn push(walk: &Trail, shared: usize, view: View, theme: &Theme, shapes: &mut Vec<Shape>) {
    let steps = path::visible_moves(walk, walk.path().len(), view).unwrap_or_default();
    let centre = |step: usize| Point::centre_of(walk.path()[step]);
    let width = (1.3 / view.cell_size).max(0.032);
    let is_dashed = view.shows_text() && steps.len() <= MOST_DASHED;
    for step in steps {
        let has_move = step > 0 && step >= shared;
        if !is_dashed {
            let points = vec![centre(step.saturating_sub(1)), centre(step)];
            shapes.push(Shape::Line { points, width: 1.5 * width, colour: theme.greedy });
            continue;
        }
        if has_move {
            let mut arrow = Vec::new();
            path::push_arrow(centre(step - 1), centre(step), view, theme.greedy, &mut arrow);
            for shape in arrow {
                match shape {
                    Shape::Line { points, .. } => push_dashes(&points, 0.11, width, theme.greedy, shapes),
                    head => shapes.push(head),
                }
            }
        }
        // The start has a ring of its own.
        if step == 0 && walk.path().len() > 1 {
            continue;
        }
        let on_ring = |turn: f32| centre(step) + Point::new((TAU * turn).cos(), (TAU * turn).sin()) * RING_RADIUS;
        for dash in 0..DASHES_TO_A_RING {
            let points = [0.0, 0.3, 0.6].map(|part| on_ring((dash as f32 + part) / DASHES_TO_A_RING as f32));
            shapes.push(Shape::Line { points: points.into(), width, colour: theme.greedy });
        }
    }
}

/// A long jump gets longer dashes, so that it has a bounded number.
fn push_dashes(points: &[Point], length: f32, width: f32, colour: Colour, shapes: &mut Vec<Shape>) {
    for pair in points.windows(2) {
        let along = pair[1] - pair[0];
        let dashes = (along.length() / (1.6 * length)).round().clamp(1.0, 40.0);
        for dash in 0..dashes as usize {
            let points = [0.0, 0.62].map(|part| pair[0] + along * ((dash as f32 + part) / dashes));
            shapes.push(Shape::Line { points: points.into(), width, colour });
        }
    }
}
