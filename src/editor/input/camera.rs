//! Zooming and panning.

use crate::editor::document::{Entry, PuzzleId};
use crate::puzzle::{Area, Pos, Size};
use crate::scene::{Point, View};

/// A cell's side at 100 % zoom, and the most that it gets from fitting and from zooming.
const FULL_SIZE: f32 = 72.0;
const LARGEST_FITTED: f32 = 180.0;
const LARGEST: f32 = 360.0;

/// Canvas places and distances are in points.
#[derive(Clone, Copy, Debug)]
pub enum CameraMove {
    Fit,
    Pan(Point),
    /// Pans, unless the whole board is in view.
    Scroll(Point),
    /// The board stays where it is under `about`.
    Zoom {
        about: Point,
        factor: f32,
    },
}

/// The one transform between the board and the canvas. Canvas places are in points from its top left.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    canvas: Point,
    board: Size,
    puzzle: Option<PuzzleId>,
    /// Where the board's top left corner is on the canvas.
    origin: Point,
    cell_size: f32,
    /// Whether it keeps the whole board in view as the board or the window changes size.
    is_fitted: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            canvas: Point::new(800.0, 600.0),
            board: Size::clamped(1, 1),
            puzzle: None,
            origin: Point::default(),
            cell_size: FULL_SIZE,
            is_fitted: true,
        }
    }
}

impl Camera {
    /// A camera that shows all of a board.
    pub fn fitted(board: Size, canvas: Point) -> Self {
        let mut camera = Self { board, canvas, ..Self::default() };
        camera.settle();
        camera
    }

    /// Tells it which board it shows. Another puzzle is fitted afresh.
    pub(in crate::editor) fn follow(&mut self, entry: &Entry) {
        self.is_fitted |= self.puzzle != Some(entry.id);
        self.puzzle = Some(entry.id);
        self.board = entry.puzzle.board.size();
        self.settle();
    }

    pub(in crate::editor) fn resize(&mut self, canvas: Point) {
        self.canvas = Point::new(canvas.x.max(40.0), canvas.y.max(40.0));
        self.settle();
    }

    /// The same camera on a canvas of another size.
    pub fn resized(&self, canvas: Point) -> Self {
        let mut camera = self.clone();
        camera.resize(canvas);
        camera
    }

    pub fn to_canvas(&self, point: Point) -> Point {
        self.origin + point * self.cell_size
    }

    fn to_board(&self, place: Point) -> Point {
        (place - self.origin) * (1.0 / self.cell_size)
    }

    /// The cell under `place`, if there is one.
    pub fn cell_at(&self, place: Point) -> Option<Pos> {
        let Point { x, y } = self.to_board(place);
        Some(Pos::new(y as usize, x as usize)).filter(|&pos| x >= 0.0 && y >= 0.0 && self.board.contains(pos))
    }

    pub fn nearest_cell(&self, place: Point) -> Pos {
        let Point { x, y } = self.to_board(place);
        self.board.clamp(Pos::new(y as usize, x as usize))
    }

    pub fn view(&self) -> View {
        View {
            visible: Area::between(self.nearest_cell(Point::default()), self.nearest_cell(self.canvas)),
            cell_size: self.cell_size,
        }
    }

    /// The zoom in per cent.
    pub fn zoom(&self) -> f32 {
        100.0 * self.cell_size / FULL_SIZE
    }

    pub(in crate::editor) fn rows_in_view(&self) -> usize {
        ((self.canvas.y / self.cell_size) as usize).max(1)
    }

    pub(in crate::editor) fn apply(&mut self, movement: CameraMove) {
        match movement {
            CameraMove::Scroll(_) if self.is_fitted => return,
            CameraMove::Fit => {}
            CameraMove::Pan(by) | CameraMove::Scroll(by) => self.origin = self.origin + by,
            CameraMove::Zoom { about, factor } => {
                let held = self.to_board(about);
                self.cell_size = (self.cell_size * factor).clamp(self.fitting_size() / 2.0, LARGEST);
                self.origin = about - held * self.cell_size;
            }
        }
        self.is_fitted = matches!(movement, CameraMove::Fit);
        self.settle();
    }

    pub fn is_moved_by(&self, movement: CameraMove) -> bool {
        let mut moved = self.clone();
        moved.apply(movement);
        moved != *self
    }

    pub(in crate::editor) fn zoom_on(&mut self, pos: Pos, factor: f32) {
        self.reveal(pos);
        self.apply(CameraMove::Zoom { about: self.to_canvas(Point::centre_of(pos)), factor });
    }

    /// Pans as little as brings `pos` into view.
    pub(in crate::editor) fn reveal(&mut self, pos: Pos) {
        let corner = self.to_canvas(Point::corner_of(pos));
        let nudge = |at: f32, room: f32| at.min(room - self.cell_size - 4.0).max(4.0) - at;
        self.apply(CameraMove::Scroll(Point::new(nudge(corner.x, self.canvas.x), nudge(corner.y, self.canvas.y))));
    }

    /// Brings `pos` into view, zooming in on it if its text is too small to read.
    pub(in crate::editor) fn show(&mut self, pos: Pos) {
        const READABLE: f32 = 40.0;
        if self.cell_size < READABLE / 2.0 {
            self.cell_size = READABLE;
            self.origin = self.canvas * 0.5 - Point::centre_of(pos) * READABLE;
            self.is_fitted = false;
        }
        self.reveal(pos);
    }

    fn fitting_size(&self) -> f32 {
        // A move off the board is drawn a little way past its edge.
        let fit = |room: f32, cells: usize| (room - 8.0) / (cells as f32 + 0.7);
        fit(self.canvas.x, self.board.cols()).min(fit(self.canvas.y, self.board.rows())).min(LARGEST_FITTED)
    }

    /// Fits the board, or keeps some of it in view.
    fn settle(&mut self) {
        let cells = Point::new(self.board.cols() as f32, self.board.rows() as f32);
        if self.is_fitted {
            // Whole points keep the gaps between tiles even.
            let fitting = self.fitting_size();
            self.cell_size = if fitting >= 9.0 { fitting.floor() } else { fitting };
            let centred = (self.canvas - cells * self.cell_size) * 0.5;
            self.origin = Point::new(centred.x.round(), centred.y.round());
        } else {
            let hold = |origin: f32, extent: f32, room: f32| {
                let kept = extent.min(room / 3.0);
                origin.max(kept - extent).min(room - kept)
            };
            let extent = cells * self.cell_size;
            self.origin =
                Point::new(hold(self.origin.x, extent.x, self.canvas.x), hold(self.origin.y, extent.y, self.canvas.y));
        }
    }
}
