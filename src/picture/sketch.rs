//! A scene under its title and over its caption. It owns all that it needs, so another thread can paint it.

use resvg::tiny_skia::{self, Pixmap};
use resvg::usvg;

use super::drawing::{self, Drawing, Rect, Style};
use super::lettering::Lettering;
use super::raster::Painter;
use super::{Drawn, PictureError, THEME, failed};
use crate::puzzle::{Board, Size};
use crate::scene::{Point, Scene, Shape, View};

/// The most cells in a picture, and the most on a side. Beyond these its text could not be read.
pub(super) const MAX_CELLS: usize = 20_000;
pub(super) const MAX_SIDE: usize = 200;
/// The longer side of a PNG picture whose width nobody has chosen, and the area of any.
const MOST_USUAL_PIXELS: f32 = 4096.0;
const MOST_PIXELS: f32 = 256e6;
/// From this many pixels to a cell, a PNG picture has all the detail that an SVG has.
const FULL_DETAIL_PIXELS: f32 = 40.0;
/// The longer side of a board with many cells, in the units of a layout.
const BOARD_SIDE: f32 = 1600.0;
const MARGIN: f32 = 24.0;

pub(super) fn check_size(size: Size) -> Result<(), PictureError> {
    if size.cells() > MAX_CELLS || size.longer_side() > MAX_SIDE {
        Err(PictureError::TooLarge { size })
    } else {
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub enum Width {
    ToSuitTheBoard,
    Pixels(f32),
    /// The picture fits in a square with this side.
    InASquare(f32),
}

/// Where the parts of a picture stand.
pub(super) struct Layout {
    title: String,
    caption: String,
    width: f32,
    height: f32,
    pub(super) board: Rect,
}

impl Layout {
    pub(super) fn new(title: &str, size: Size, cell: f32, caption: String) -> Self {
        let top = MARGIN + if title.is_empty() { 0.0 } else { 36.0 };
        let board = Rect { x: MARGIN, y: top, width: cell * size.cols() as f32, height: cell * size.rows() as f32 };
        let title_width = drawing::text_width(title, 20.0).min(600.0);
        let text_width = board.width.max(title_width).max(drawing::text_width(&caption, 14.0).min(520.0));
        let lines = drawing::wrapped(&caption, 14.0, text_width).len() as f32;
        let height = top + board.height + MARGIN + if lines == 0.0 { 0.0 } else { 8.0 + 18.0 * lines };
        Self { title: title.into(), caption, width: (text_width + 2.0 * MARGIN).ceil(), height: height.ceil(), board }
    }

    /// The words as SVG, and between them what `draw_board` adds.
    pub(super) fn draw(&self, lettering: Option<&Lettering>, draw_board: impl FnOnce(&mut Drawing)) -> String {
        let line = |y, height| Rect { x: MARGIN, y, width: self.width - 2.0 * MARGIN, height };
        let mut drawing = Drawing::new(self.width, self.height, lettering);
        drawing.text(&self.title, line(MARGIN, 20.0), Style::BOLD);
        draw_board(&mut drawing);
        for (row, text) in drawing::wrapped(&self.caption, 14.0, self.width - 2.0 * MARGIN).iter().enumerate() {
            drawing.text(text, line(self.board.y + self.board.height + 14.0 + 18.0 * row as f32, 14.0), Style::PLAIN);
        }
        drawing.finish()
    }
}

/// A cell's side, with room for the longest number.
pub(super) fn natural_cell(board: &Board) -> f32 {
    let digits = board.kind().cell_text(board.grid().largest()).len() as f32;
    (BOARD_SIDE / board.size().longer_side() as f32).clamp(40.0, 64.0).max(6.0 * digits)
}

pub struct Sketch {
    layout: Layout,
    /// The pixels to a unit of the layout, and to a cell.
    scale: f32,
    cell: f32,
    shapes: Vec<Shape>,
    notes: Vec<String>,
}

impl Sketch {
    /// `caption` is told whether the cells have room for small print.
    pub fn new(
        title: &str,
        scene: &Scene,
        caption: impl Fn(bool) -> String,
        width: Width,
    ) -> Result<Self, PictureError> {
        let size = scene.board.size();
        check_size(size)?;
        let layout = |cell, is_detailed| Layout::new(title, size, cell, caption(is_detailed));
        let natural_cell = natural_cell(scene.board);
        // A large board is laid out with smaller cells, so that the words around it keep their share of the picture.
        let cell = natural_cell.min(BOARD_SIDE / size.longer_side() as f32);
        let detailed = layout(cell, true);
        let width = match width {
            Width::Pixels(pixels) => pixels,
            Width::InASquare(side) => (side * detailed.width / detailed.width.max(detailed.height)).ceil(),
            Width::ToSuitTheBoard => {
                // Small pictures get twice the pixels, to stay sharp on slides and dense screens.
                let Layout { width, height, .. } = layout(natural_cell, true);
                let longer_side = width.max(height);
                (width * if longer_side <= 1400.0 { 2.0 } else { (MOST_USUAL_PIXELS / longer_side).min(1.0) }).floor()
            }
        };

        let cell_pixels = cell * width / detailed.width;
        let cell_size = if cell_pixels >= FULL_DETAIL_PIXELS { drawing::DETAIL } else { cell_pixels.floor() };
        let view = View { visible: size.area(), cell_size };
        let layout = layout(cell, view.is_detailed());
        let scale = width / layout.width;
        if width * layout.height * scale > MOST_PIXELS || cell_pixels < 1.0 {
            return Err(PictureError::BadWidth { width: width as u32, size, is_too_wide: cell_pixels >= 1.0 });
        }
        let mut notes = Vec::new();
        if !view.shows_cells_of(scene.board) {
            let enough = ((detailed.width * natural_cell / cell) as u32 + 1).next_multiple_of(100);
            notes.push(format!(
                "the cells are too small for all their text; a width of {enough} pixels has room for it"
            ));
        }
        // With whole pixels to a cell, all lines between cells look alike.
        Ok(Self { layout, scale, cell: (cell * scale).floor(), shapes: scene.shapes(view, THEME), notes })
    }

    /// Its pixels, all opaque.
    pub fn paint(self) -> Result<Drawn<Pixmap>, PictureError> {
        let Self { layout, scale, cell, shapes, notes } = self;
        let lettering = Lettering::for_texts([layout.title.as_str(), &layout.caption]);
        let words =
            usvg::Tree::from_str(&layout.draw(Some(&lettering), |_| {}), lettering.options()).map_err(failed)?;
        let [width, height] = [layout.width, layout.height].map(|length| (length * scale).round() as u32);
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failed("no memory"))?;
        pixmap.fill(tiny_skia::Color::WHITE);
        resvg::render(&words, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        let origin = Point::new((layout.board.x * scale).round(), (layout.board.y * scale).round());
        Painter::new().paint(&mut pixmap, &shapes, origin, cell);
        Ok(Drawn { content: pixmap, notes: [lettering.notes(), notes].concat() })
    }
}
