//! Scenes as files: SVG, PNG and a PDF worksheet. All three go through one SVG writer.

mod drawing;
mod lettering;
mod solved;
mod worksheet;

pub use worksheet::{Paper, PerPage, Worksheet, check_printable};

use resvg::{tiny_skia, usvg};

use crate::puzzle::{Puzzle, Size};
use crate::scene::{Overlays, Theme};
use crate::solve::{Cancelled, Monitor};
use drawing::{Drawing, Rect};
use lettering::Lettering;
use solved::Solved;

/// The most cells in a picture, and the most on a side. Beyond these its text could not be read.
const MAX_CELLS: usize = 20_000;
const MAX_SIDE: usize = 200;
const MARGIN: f32 = 24.0;
const THEME: &Theme = &Theme::PRINT;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("a picture holds up to {MAX_CELLS} cells and {MAX_SIDE} a side, and this board is {0}")]
    TooLarge(Size),
    #[error(
        "\"{name}\" is {size}, too large to read on a page; a worksheet holds boards up to {0} × {0}",
        worksheet::MAX_SIDE
    )]
    TooLargeToPrint { name: String, size: Size },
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

    pub fn check_size(size: Size) -> Result<(), PictureError> {
        if size.cells() > MAX_CELLS || size.longer_side() > MAX_SIDE {
            Err(PictureError::TooLarge(size))
        } else {
            Ok(())
        }
    }

    /// Its text stays text, for the viewer to find fonts for.
    pub fn svg(&self) -> String {
        self.draw(None)
    }

    pub fn png(&self) -> Result<Drawn<Vec<u8>>, PictureError> {
        let Drawn { content, notes } = self.pixmap()?;
        Ok(Drawn { content: content.encode_png().map_err(failed)?, notes })
    }

    /// Its pixels, all opaque.
    pub fn pixmap(&self) -> Result<Drawn<tiny_skia::Pixmap>, PictureError> {
        let lettering = Lettering::for_texts([self.title]);
        let tree = usvg::Tree::from_str(&self.draw(Some(&lettering)), lettering.options()).map_err(failed)?;
        // Small pictures get twice the pixels, to stay sharp on slides and dense screens.
        let scale = if tree.size().width().max(tree.size().height()) <= 1400.0 { 2.0 } else { 1.0 };
        let pixels = |length: f32| (length * scale) as u32;
        let pixmap = tiny_skia::Pixmap::new(pixels(tree.size().width()), pixels(tree.size().height()));
        let mut pixmap = pixmap.ok_or_else(|| failed("no memory"))?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        Ok(Drawn { content: pixmap, notes: lettering.notes() })
    }

    fn draw(&self, lettering: Option<&Lettering>) -> String {
        let scene = self.solved.scene();
        let size = scene.board.size();
        let digits = scene.board.kind().cell_text(scene.board.grid().largest()).len() as f32;
        let cell = (1600.0 / size.longer_side() as f32).clamp(40.0, 64.0).max(6.0 * digits);
        let caption = self.solved.caption();
        let top = MARGIN + if self.title.is_empty() { 0.0 } else { 36.0 };
        let board = Rect { x: MARGIN, y: top, width: cell * size.cols() as f32, height: cell * size.rows() as f32 };
        let title_width = drawing::text_width(self.title, 20.0).min(600.0);
        let width = board.width.max(title_width).max(drawing::text_width(&caption, 14.0));
        let height = top + board.height + MARGIN + if caption.is_empty() { 0.0 } else { 26.0 };

        let mut drawing = Drawing::new(width + 2.0 * MARGIN, height, lettering);
        drawing.text(self.title, Rect { x: MARGIN, y: MARGIN, width, height: 20.0 }, true);
        drawing.scene(&scene, board);
        drawing.text(&caption, Rect { x: MARGIN, y: top + board.height + 14.0, width, height: 14.0 }, false);
        drawing.finish()
    }
}
