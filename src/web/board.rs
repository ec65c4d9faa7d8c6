//! A bare board as a small SVG picture, which the page's style sheet colours.

use std::fmt::Write;

use crate::puzzle::Board;
use crate::scene::{Point, Scene, Shape, Theme, View};

/// A cell's side, here and in the script.
const CELL: f32 = 100.0;

/// Its layers are the tiles, an empty one for the script to draw in, and the text.
pub(super) fn svg(board: &Board) -> String {
    let size = board.size();
    // As on a phone, where a cell's text takes a large share of it, unless that leaves some out.
    let small = View { visible: size.area(), cell_size: 32.0 };
    let view = if small.shows_cells_of(board) { small } else { View { cell_size: CELL, ..small } };
    let units = |cells: f32| (cells * CELL).round();
    let place = |Point { x, y }| (units(x), units(y));

    let mut tile = String::new();
    let mut tiles = String::new();
    let mut marks = String::new();
    let mut labels = Vec::new();
    for shape in (Scene { shows_holes: false, ..Scene::of(board) }).shapes(view, &Theme::LIGHT) {
        // Writing to a string cannot fail.
        let _ = match shape {
            Shape::Tile { area, inset, rounding, .. } => {
                let [inset, side, rounding] = [inset, 1.0 - 2.0 * inset, rounding].map(units);
                tile = format!(
                    r#"<rect id="tile" x="{inset}" y="{inset}" width="{side}" height="{side}" rx="{rounding}"/>"#
                );
                let (x, y) = place(Point::corner_of(area.first()));
                write!(tiles, r##"<use href="#tile" x="{x}" y="{y}"/>"##)
            }
            Shape::Disc { centre, radius, .. } => {
                let (x, y) = place(centre);
                write!(tiles, r#"<circle class="hole" cx="{x}" cy="{y}" r="{}"/>"#, units(radius))
            }
            Shape::Ring { centre, radius, .. } => {
                let (x, y) = place(centre);
                write!(marks, r#"<circle class="start" cx="{x}" cy="{y}" r="{}"/>"#, units(radius))
            }
            Shape::Label(label) => {
                let (x, y) = place(label.baseline());
                labels.push((units(label.size) as u32, format!(r#"<text x="{x}" y="{y}">{}</text>"#, label.text)));
                Ok(())
            }
            _ => Ok(()),
        };
    }
    labels.sort_by_key(|&(size, _)| size);
    let group = |run: &[(u32, String)]| {
        format!(r#"<g font-size="{}">{}</g>"#, run[0].0, String::from_iter(run.iter().map(|(_, text)| text.as_str())))
    };
    let labels: String = labels.chunk_by(|a, b| a.0 == b.0).map(group).collect();
    let (width, height) = place(Point::new(size.cols() as f32, size.rows() as f32));
    format!(
        r#"<svg viewBox="0 0 {width} {height}" aria-hidden="true"><defs>{tile}</defs><g class="tiles">{tiles}</g><g class="drawn"></g>{marks}<g class="labels">{labels}</g></svg>"#
    )
}
