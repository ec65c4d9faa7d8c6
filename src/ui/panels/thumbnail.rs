//! A board in miniature, for the list.

use eframe::egui::{Mesh, Rect, Ui, vec2};

use crate::editor::analysis::Summary;
use crate::puzzle::{Board, Pos};
use crate::ui::style::{self, colour};

/// With a `summary`, its best path shows.
pub(super) fn paint(ui: &Ui, rect: Rect, board: &Board, summary: Option<Summary>) {
    let theme = style::theme(ui);
    let stride = Summary::stride(board.size());
    let [rows, cols] = [board.size().rows(), board.size().cols()].map(|lines| lines.div_ceil(stride));
    let pitch = (rect.width() / rows.max(cols) as f32).floor().min(9.0);
    let corner = (rect.center() - vec2(cols as f32, rows as f32) * pitch / 2.0).round();
    let mut mesh = Mesh::default();
    for (row, col) in itertools::iproduct!(0..rows, 0..cols) {
        let ink = match summary {
            Some(summary) if summary.has_path_in(row, col) => theme.accent,
            _ if board.get(Pos::new(row * stride, col * stride)).is_empty() => continue,
            _ => theme.edge.mix(theme.muted, 0.2),
        };
        let tile = Rect::from_min_size(corner + vec2(col as f32, row as f32) * pitch, vec2(pitch - 1.0, pitch - 1.0));
        mesh.add_colored_rect(tile, colour(ink));
    }
    ui.painter().add(mesh);
}
