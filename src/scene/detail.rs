//! How much detail there is room for at each zoom.

use super::{Text, View};
use crate::puzzle::Board;

/// From this many points a side, tiles are rounded and have room for small print.
pub const DETAIL_SIZE: f32 = 30.0;
/// The smallest text that is drawn, in points.
pub(super) const LEGIBLE: f32 = 7.0;

impl View {
    /// Whether cells have room for small print and small marks.
    pub fn is_detailed(self) -> bool {
        self.cell_size >= DETAIL_SIZE
    }

    /// Whether cells have room for their text.
    pub(super) fn shows_text(self) -> bool {
        self.cell_size * 0.5 >= LEGIBLE
    }

    /// Whether even the longest text on `board` is drawn.
    pub fn shows_cells_of(self, board: &Board) -> bool {
        let longest = Text::of(board.grid().largest(), board.kind());
        longest.is_none_or(|text| self.shows_text() && self.text_size(text) * self.cell_size >= LEGIBLE)
    }

    /// The size of a cell's own text: a larger share of a small cell, and never wider than the cell.
    pub(super) fn text_size(self, text: Text) -> f32 {
        (13.0 / self.cell_size).clamp(0.34, 0.56).min(0.82 / text.width())
    }
}
