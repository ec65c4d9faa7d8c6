//! Scenes as files: SVG, PNG and a PDF worksheet. All three go through one SVG writer.

mod drawing;
mod worksheet;

pub use worksheet::{Paper, PerPage, check_printable, worksheet};

use std::sync::Arc;

use resvg::{tiny_skia, usvg};

use crate::puzzle::{Board, Size};
use crate::scene::{self, Scene, Theme, Trail};
use crate::solve::{self, BestPaths, Cancelled, Coverage, HeatMap, Monitor};
use drawing::{Drawing, Rect};

/// The most cells in a picture, and the most on a side. Beyond these its text could not be read.
const MAX_CELLS: usize = 20_000;
const MAX_SIDE: usize = 200;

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

/// What is drawn over a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Overlays {
    pub path: bool,
    pub step_numbers: bool,
    pub coverage: bool,
    pub heat: bool,
}

impl Overlays {
    pub const NONE: Self = Self { path: false, step_numbers: false, coverage: false, heat: false };
    pub const PATH: Self = Self { path: true, step_numbers: true, ..Self::NONE };
}

/// A board with the results that its overlays need.
struct Solved<'a> {
    board: &'a Board,
    overlays: Overlays,
    trail: Option<Trail>,
    coverage: Option<Coverage>,
    heat: Option<HeatMap>,
}

impl<'a> Solved<'a> {
    /// Its path is the best one at `path_index`.
    fn new(board: &'a Board, overlays: Overlays, path_index: u64, monitor: &Monitor) -> Result<Self, Cancelled> {
        let paths = (overlays.coverage || path_index > 0).then(|| BestPaths::of(board, monitor)).transpose()?;
        let path = match &paths {
            _ if !overlays.path => None,
            Some(paths) => paths.nth(path_index, monitor)?,
            None => Some(solve::solve(board, monitor)?.path),
        };
        let heat = overlays.heat.then(|| HeatMap::new(board.size()));
        heat.iter().try_for_each(|map| solve::fill_heat_map(board, map, monitor))?;
        let coverage = paths.filter(|_| overlays.coverage).map(|paths| paths.coverage());
        Ok(Self { board, overlays, trail: path.map(|path| Trail::new(board, path)), coverage, heat })
    }

    fn scene(&self) -> Scene<'_> {
        Scene {
            path: self.trail.as_ref().map(|trail| (trail, trail.path().len())),
            step_numbers: self.overlays.step_numbers,
            coverage: self.coverage.as_ref(),
            heat: self.heat.as_ref().map(scene::Heat::of),
            ..Scene::of(self.board)
        }
    }

    /// What the overlays show, in words.
    fn caption(&self) -> String {
        let parts = [
            self.trail.as_ref().map(|trail| format!("Best score: {}", self.board.score(trail.path()))),
            self.coverage.as_ref().map(|_| "Framed: on every best path. Dotted: on some".into()),
            self.heat.as_ref().map(|_| "Bottom right: best score from the cell".into()),
        ];
        itertools::join(parts.into_iter().flatten(), ". ")
    }
}

/// One puzzle, drawn.
pub struct Picture {
    svg: String,
}

impl Picture {
    /// Draws `board` under `title`, with the best path at `path_index` if the overlays have a path.
    pub fn new(
        title: &str,
        board: &Board,
        overlays: Overlays,
        path_index: u64,
        monitor: &Monitor,
    ) -> Result<Self, PictureError> {
        const MARGIN: f32 = 24.0;
        let size = board.size();
        Self::check_size(size)?;
        let solved = Solved::new(board, overlays, path_index, monitor)?;
        let digits = board.kind().cell_text(board.grid().largest()).len() as f32;
        let cell = (1600.0 / size.longer_side() as f32).clamp(40.0, 64.0).max(6.0 * digits);
        let (title, caption) = (title.trim(), solved.caption());
        let top = MARGIN + if title.is_empty() { 0.0 } else { 36.0 };
        let (board_width, board_height) = (cell * size.cols() as f32, cell * size.rows() as f32);
        let width =
            board_width.max(drawing::text_width(title, 20.0).min(600.0)).max(drawing::text_width(&caption, 14.0));
        let height = top + board_height + MARGIN + if caption.is_empty() { 0.0 } else { 26.0 };

        let mut drawing = Drawing::new(width + 2.0 * MARGIN, height);
        drawing.text(title, Rect { x: MARGIN, y: MARGIN, width, height: 20.0 }, true);
        drawing.scene(&solved.scene(), Rect { x: MARGIN, y: top, width: board_width, height: board_height });
        drawing.text(&caption, Rect { x: MARGIN, y: top + board_height + 14.0, width, height: 14.0 }, false);
        Ok(Self { svg: drawing.finish() })
    }

    pub fn check_size(size: Size) -> Result<(), PictureError> {
        if size.cells() > MAX_CELLS || size.longer_side() > MAX_SIDE {
            Err(PictureError::TooLarge(size))
        } else {
            Ok(())
        }
    }

    pub fn into_svg(self) -> String {
        self.svg
    }

    /// Its width and its opaque RGBA pixels.
    pub fn pixels(&self) -> Result<(usize, Vec<u8>), PictureError> {
        self.pixmap().map(|pixmap| (pixmap.width() as usize, pixmap.take()))
    }

    pub fn png(&self) -> Result<Vec<u8>, PictureError> {
        self.pixmap()?.encode_png().map_err(failed)
    }

    fn pixmap(&self) -> Result<tiny_skia::Pixmap, PictureError> {
        let tree = usvg::Tree::from_str(&self.svg, &typesetting(self.svg.is_ascii())).map_err(failed)?;
        // Small pictures get twice the pixels, to stay sharp on slides and dense screens.
        let scale = if tree.size().width().max(tree.size().height()) <= 1400.0 { 2.0 } else { 1.0 };
        let pixels = |length: f32| (length * scale) as u32;
        let pixmap = tiny_skia::Pixmap::new(pixels(tree.size().width()), pixels(tree.size().height()));
        let mut pixmap = pixmap.ok_or_else(|| failed("no memory"))?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        Ok(pixmap)
    }
}

/// The bundled fonts, and the system's too where the text may need them, as finding those is slow.
fn typesetting(text_is_ascii: bool) -> usvg::Options<'static> {
    let mut fonts = usvg::fontdb::Database::new();
    for font in scene::FONTS {
        fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(font)));
    }
    if !text_is_ascii {
        fonts.load_system_fonts();
    }
    usvg::Options { fontdb: Arc::new(fonts), ..usvg::Options::default() }
}

const THEME: &Theme = &Theme::PRINT;
