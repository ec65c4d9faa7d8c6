//! What a board looks like, as shapes in cell units. The canvas, the pictures and the booklet all
//! draw these same shapes.

mod caption;
mod cells;
mod detail;
mod greedy;
mod marks;
mod overlay;
mod path;
mod shape;
mod theme;
mod trail;

pub use detail::DETAIL_SIZE;
pub use marks::Mark;
pub use overlay::{Findings, Overlay, Overlays};
pub use shape::{Colour, Label, Point, Shape, Text};
pub use theme::Theme;
pub use trail::Trail;

use crate::puzzle::{Area, Board, Cell, Pos};
use crate::solve::{Coverage, HeatMap};

/// The typeface of every label, in its regular and its bold weight.
pub const FONTS: [&[u8]; 2] =
    [include_bytes!("../../assets/fonts/Inter-Regular.otf"), include_bytes!("../../assets/fonts/Inter-SemiBold.otf")];

/// A board and all that is drawn over it.
pub struct Scene<'a> {
    pub board: &'a Board,
    /// A path, and how many of its cells are shown.
    pub path: Option<(&'a Trail, usize)>,
    /// Whether that path is only wished for, and so has a colour of its own.
    pub is_draft: bool,
    /// Another path, drawn faintly beneath it.
    pub ghost: Option<&'a Trail>,
    /// The greedy walk, and how many of its first cells the path has too.
    pub greedy: Option<(&'a Trail, usize)>,
    pub step_numbers: bool,
    /// Whether empty cells have tiles. Without them a board shows its shape.
    pub shows_holes: bool,
    /// Whether text off the path is fainter, so that the path stands out.
    pub dims_other_cells: bool,
    pub coverage: Option<&'a Coverage>,
    pub heat: Option<Heat<'a>>,
    /// What an algorithm has noted for each cell.
    pub badges: Option<Box<dyn Fn(Pos) -> Option<u64> + 'a>>,
    pub marks: Vec<Mark>,
    /// These cells are tinted and framed.
    pub selection: Option<Area>,
    /// Cells that hold this are lit up.
    pub same_value: Option<Cell>,
}

/// A number for each cell, shown as a colour and in small print.
pub struct Heat<'a> {
    pub value_at: Box<dyn Fn(Pos) -> Option<u64> + 'a>,
    pub range: (u64, u64),
}

impl<'a> Heat<'a> {
    pub fn of(map: &'a HeatMap) -> Self {
        Self { value_at: Box::new(|pos| map.get(pos)), range: map.range().unwrap_or_default() }
    }
}

/// The part of a board that is drawn, and how large.
#[derive(Clone, Copy)]
pub struct View {
    pub visible: Area,
    /// A cell's side in screen points. Detail too small to read is left out.
    pub cell_size: f32,
}

impl<'a> Scene<'a> {
    /// The board with nothing over it but its start.
    pub fn of(board: &'a Board) -> Self {
        let marks = Vec::from_iter(board.start().pos().map(Mark::Start));
        Self {
            board,
            path: None,
            is_draft: false,
            ghost: None,
            greedy: None,
            badges: None,
            step_numbers: true,
            shows_holes: true,
            dims_other_cells: true,
            coverage: None,
            heat: None,
            marks,
            selection: None,
            same_value: None,
        }
    }

    /// The shapes, back to front. Text comes last, so that nothing hides it.
    pub fn shapes(&self, view: View, theme: &Theme) -> Vec<Shape> {
        let mut shapes = Vec::new();
        let draft = theme.with_path_in(theme.draft, 0.35);
        let theme = if self.is_draft { &draft } else { theme };
        let moves = self.path.map_or(Some(Vec::new()), |(trail, shown)| path::visible_moves(trail, shown, view));
        let cells = cells::Painter::new(self, view, theme, moves.is_none());
        cells.push_tiles(&mut shapes);
        // Frames go under the paths, so that they hide no arrowhead.
        let selection = self.selection.map(Mark::Selection);
        let (frames, signs): (Vec<&Mark>, Vec<&Mark>) =
            selection.iter().chain(&self.marks).partition(|mark| mark.is_frame());
        for mark in frames {
            mark.push(self.board, view, theme, &mut shapes);
        }
        if let Some(ghost) = self.ghost {
            let moves = path::visible_moves(ghost, ghost.path().len(), view).unwrap_or_default();
            path::push(self.board, ghost, &moves, view, &theme.with_path_in(theme.muted, 0.25), &mut shapes);
        }
        if let Some((trail, _)) = self.path {
            path::push(self.board, trail, &moves.unwrap_or_default(), view, theme, &mut shapes);
        }
        if let Some((walk, shared)) = self.greedy {
            greedy::push(walk, shared, view, theme, &mut shapes);
        }
        for mark in signs {
            mark.push(self.board, view, theme, &mut shapes);
        }
        cells.push_labels(&mut shapes);
        cells.push_badges(&mut shapes);
        shapes
    }

    /// The step, from 0, at which the shown part of the path visits `pos`.
    #[inline]
    pub fn step_at(&self, pos: Pos) -> Option<usize> {
        self.path.and_then(|(trail, shown)| trail.step_at(pos).filter(|&step| step < shown))
    }
}
