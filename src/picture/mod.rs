//! Scenes as files: SVG, PNG and a PDF booklet.

mod booklet;
mod drawing;
mod lettering;
mod pdf;
mod pixels;
mod raster;
mod set;
mod solved;

pub use booklet::{Booklet, Paper, PerPage};
pub use pixels::{PixelWidth, encode_png};
pub use set::{Member, PuzzleSet};

use resvg::tiny_skia::{self, Pixmap};
use resvg::usvg;

use crate::puzzle::{Puzzle, Size};
use crate::scene::{Overlays, Point, Theme, View};
use crate::solve::{Cancelled, Monitor};
use drawing::{Drawing, Rect, Style};
use lettering::Lettering;
use raster::Painter;
use solved::Solved;

/// The most cells in a picture, and the most on a side. Beyond these its text could not be read.
const MAX_CELLS: usize = 20_000;
const MAX_SIDE: usize = 200;
/// The longer side of a PNG picture whose width nobody has chosen, and the area of any.
const MOST_USUAL_PIXELS: f32 = 4096.0;
const MOST_PIXELS: f32 = 256e6;
/// From this many pixels to a cell, a PNG picture has all the detail that an SVG has.
const FULL_DETAIL_PIXELS: f32 = 40.0;
/// The longer side of a board with many cells, in the units of a layout.
const BOARD_SIDE: f32 = 1600.0;
const MARGIN: f32 = 24.0;
const THEME: &Theme = &Theme::PRINT;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("a picture holds up to {MAX_CELLS} cells and {MAX_SIDE} a side, and this board is {0}")]
    TooLarge(Size),
    #[error(
        "\"{name}\" is {size}, too large to read on a page; a booklet or a web page holds boards up to {0} × {0}",
        set::MAX_SIDE
    )]
    TooLargeForAPage { name: String, size: Size },
    #[error("{width} pixels is too {} for a picture of this {size} board", if *.is_too_wide { "wide" } else { "narrow" })]
    BadWidth { width: u32, size: Size, is_too_wide: bool },
    #[error("cannot draw the picture: {0}")]
    Failed(String),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

fn failed(error: impl std::fmt::Debug) -> PictureError {
    PictureError::Failed(format!("{error:?}"))
}

/// Something drawn, and what the user should know of it.
pub struct Drawn<T> {
    pub content: T,
    pub notes: Vec<String>,
}

/// One puzzle under its title.
pub struct Picture<'a> {
    title: &'a str,
    solved: Solved<'a>,
}

impl<'a> Picture<'a> {
    /// If the overlays have a path, it is the best path at `path_index`.
    pub fn new(
        puzzle: &'a Puzzle,
        overlays: Overlays,
        path_index: i64,
        monitor: &Monitor,
    ) -> Result<Self, PictureError> {
        Self::check_size(puzzle.board.size())?;
        Ok(Self { title: puzzle.short_title(), solved: Solved::new(&puzzle.board, overlays, path_index, monitor)? })
    }

    fn check_size(size: Size) -> Result<(), PictureError> {
        if size.cells() > MAX_CELLS || size.longer_side() > MAX_SIDE {
            Err(PictureError::TooLarge(size))
        } else {
            Ok(())
        }
    }

    /// Its text stays text, for the viewer to find fonts for.
    pub fn svg(&self) -> String {
        let layout = self.layout(self.natural_cell(), true);
        self.draw(&layout, None, |drawing| drawing.scene(&self.solved.scene(), layout.board))
    }

    pub fn png(&self, width: Option<PixelWidth>) -> Result<Drawn<Vec<u8>>, PictureError> {
        let Drawn { content, notes } = self.pixmap(width)?;
        Ok(Drawn { content: encode_png(&content)?, notes })
    }

    /// Its pixels, all opaque. With no `width`, it gets one that suits the board.
    pub fn pixmap(&self, width: Option<PixelWidth>) -> Result<Drawn<Pixmap>, PictureError> {
        let natural = self.layout(self.natural_cell(), true);
        // Small pictures get twice the pixels, to stay sharp on slides and dense screens.
        let longer_side = natural.width.max(natural.height);
        let usual_scale = if longer_side <= 1400.0 { 2.0 } else { (MOST_USUAL_PIXELS / longer_side).min(1.0) };
        self.paint(width.map_or((natural.width * usual_scale).floor(), |width| width.get() as f32))
    }

    /// Its pixels in a square of about this `side`.
    pub fn thumbnail(&self, side: f32) -> Result<Pixmap, PictureError> {
        let Layout { width, height, .. } = self.layout(self.png_cell(), true);
        Ok(self.paint((side * width / width.max(height)).ceil())?.content)
    }

    /// A large board is laid out with smaller cells, so that the words around it keep their share of the picture.
    fn png_cell(&self) -> f32 {
        self.natural_cell().min(BOARD_SIDE / self.solved.scene().board.size().longer_side() as f32)
    }

    fn paint(&self, width: f32) -> Result<Drawn<Pixmap>, PictureError> {
        let scene = self.solved.scene();
        let size = scene.board.size();

        let cell = self.png_cell();
        let scale = width / self.layout(cell, true).width;
        let cell_size = if cell * scale >= FULL_DETAIL_PIXELS { drawing::DETAIL } else { (cell * scale).floor() };
        let view = View { visible: size.area(), cell_size };
        let layout = self.layout(cell, view.is_detailed());
        let scale = width / layout.width;
        let height = (layout.height * scale).round();
        if width * height > MOST_PIXELS || cell * scale < 1.0 {
            return Err(PictureError::BadWidth { width: width as u32, size, is_too_wide: cell * scale >= 1.0 });
        }

        let lettering = Lettering::for_texts([self.title]);
        let frame = self.draw(&layout, Some(&lettering), |_| {});
        let frame = usvg::Tree::from_str(&frame, lettering.options()).map_err(failed)?;
        let mut pixmap = Pixmap::new(width as u32, height as u32).ok_or_else(|| failed("no memory"))?;
        pixmap.fill(tiny_skia::Color::WHITE);
        resvg::render(&frame, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        // With whole pixels to a cell, all lines between cells look alike.
        let origin = Point::new(layout.board.x * scale, layout.board.y * scale);
        let origin = Point::new(origin.x.round(), origin.y.round());
        Painter::new().paint(&mut pixmap, &scene.shapes(view, THEME), origin, (cell * scale).floor());
        let mut notes = lettering.notes();
        if !view.shows_cells_of(scene.board) {
            notes.push(format!(
                "the cells are too small for all their text; a width of {} pixels has room for it",
                self.width_for_text(cell)
            ));
        }
        Ok(Drawn { content: pixmap, notes })
    }

    /// The round width at which a layout with this `cell` has cells of their natural size.
    fn width_for_text(&self, cell: f32) -> u32 {
        ((self.layout(cell, true).width * self.natural_cell() / cell) as u32 + 1).next_multiple_of(100)
    }

    /// A cell's side, with room for the longest number.
    fn natural_cell(&self) -> f32 {
        let board = self.solved.scene().board;
        let digits = board.kind().cell_text(board.grid().largest()).len() as f32;
        (BOARD_SIDE / board.size().longer_side() as f32).clamp(40.0, 64.0).max(6.0 * digits)
    }

    fn layout(&self, cell: f32, is_detailed: bool) -> Layout {
        let size = self.solved.scene().board.size();
        let caption = self.solved.caption(is_detailed);
        let top = MARGIN + if self.title.is_empty() { 0.0 } else { 36.0 };
        let board = Rect { x: MARGIN, y: top, width: cell * size.cols() as f32, height: cell * size.rows() as f32 };
        let title_width = drawing::text_width(self.title, 20.0).min(600.0);
        let width = board.width.max(title_width).max(drawing::text_width(&caption, 14.0)) + 2.0 * MARGIN;
        let height = top + board.height + MARGIN + if caption.is_empty() { 0.0 } else { 26.0 };
        Layout { width: width.ceil(), height: height.ceil(), board, caption }
    }

    /// The words, and between them what `draw_board` adds.
    fn draw(&self, layout: &Layout, lettering: Option<&Lettering>, draw_board: impl FnOnce(&mut Drawing)) -> String {
        let line = |y, height| Rect { x: MARGIN, y, width: layout.width - 2.0 * MARGIN, height };
        let mut drawing = Drawing::new(layout.width, layout.height, lettering);
        drawing.text(self.title, line(MARGIN, 20.0), Style::BOLD);
        draw_board(&mut drawing);
        drawing.text(&layout.caption, line(layout.board.y + layout.board.height + 14.0, 14.0), Style::PLAIN);
        drawing.finish()
    }
}

struct Layout {
    width: f32,
    height: f32,
    board: Rect,
    caption: String,
}
