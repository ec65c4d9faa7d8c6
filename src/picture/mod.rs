//! Scenes as files: SVG, PNG, a PDF booklet and replays.

mod booklet;
mod drawing;
mod lettering;
mod pdf;
mod pixels;
mod raster;
mod replay;
mod set;
mod sketch;
mod solved;

pub use booklet::{Booklet, Paper, PerPage};
pub use pixels::{PixelWidth, encode_png};
pub use replay::{Replay, Slide};
pub use set::{Member, PuzzleSet};
pub use sketch::{Sketch, Width};

use resvg::tiny_skia::Pixmap;

use crate::puzzle::{Puzzle, Size};
use crate::scene::{Overlays, Theme};
use crate::solve::{Cancelled, Monitor};
use lettering::Lettering;
use sketch::Layout;
use solved::Solved;

const THEME: &Theme = &Theme::PRINT;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error(
        "a picture holds up to {} cells and {} a side, and this board is {size}",
        sketch::MAX_CELLS,
        sketch::MAX_SIDE
    )]
    TooLarge { size: Size },
    #[error(
        "\"{name}\" is {size}, too large to read on a page; a booklet or a web page holds boards up to {0} × {0}",
        set::MAX_SIDE
    )]
    TooLargeForAPage { name: String, size: Size },
    #[error("{width} pixels is too {} for a picture of this {size} board", if *.is_too_wide { "wide" } else { "narrow" })]
    BadWidth { width: u32, size: Size, is_too_wide: bool },
    #[error("{0}")]
    NoReplay(String),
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
        sketch::check_size(puzzle.board.size())?;
        Ok(Self { title: puzzle.short_title(), solved: Solved::new(&puzzle.board, overlays, path_index, monitor)? })
    }

    /// Its text stays text, for the viewer to find fonts for.
    pub fn svg(&self) -> String {
        let scene = self.solved.scene();
        let layout =
            Layout::new(self.title, scene.board.size(), sketch::natural_cell(scene.board), scene.caption(true));
        layout.draw(None, |drawing| drawing.scene(&scene, layout.board))
    }

    /// With no `width`, it gets one that suits the board.
    pub fn png(&self, width: Option<PixelWidth>) -> Result<Drawn<Vec<u8>>, PictureError> {
        let Drawn { content, notes } =
            self.pixmap(width.map_or(Width::ToSuitTheBoard, |width| Width::Pixels(width.get() as f32)))?;
        Ok(Drawn { content: encode_png(&content)?, notes })
    }

    pub fn pixmap(&self, width: Width) -> Result<Drawn<Pixmap>, PictureError> {
        let scene = self.solved.scene();
        Sketch::new(self.title, &scene, |is_detailed| scene.caption(is_detailed), width)?.paint()
    }
}
