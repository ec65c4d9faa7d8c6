use super::history::Version;
use crate::puzzle::{Area, Pos, Size};
use crate::scene::{Point, View};

/// A cell's side at 100 % zoom, which is also the most that fitting gives it.
const FULL_SIZE: f32 = 72.0;
const LARGEST: f32 = 240.0;

/// The one transform between the board and the canvas. Canvas places are in points from its top left.
#[derive(Clone, Debug)]
pub struct Camera {
    canvas: Point,
    board: Size,
    puzzle: Option<Version>,
    /// Where the board's top left corner is on the canvas.
    origin: Point,
    cell_size: f32,
    /// Whether it keeps the whole board in view as the board or the window changes size.
    is_fitted: bool,
}

impl Default for Camera {
    fn default() -> Self {
        let (canvas, origin) = (Point::new(800.0, 600.0), Point::default());
        Self { canvas, board: Size::clamped(1, 1), puzzle: None, origin, cell_size: FULL_SIZE, is_fitted: true }
    }
}

impl Camera {
    /// A camera that shows all of a board.
    pub fn fitted(board: Size, canvas: Point) -> Self {
        let mut camera = Self { board, canvas, ..Self::default() };
        camera.settle();
        camera
    }

    /// Tells it what it shows and how much room there is. Another puzzle is fitted afresh.
    pub(super) fn frame(&mut self, puzzle: Version, board: Size, canvas: Point) {
        self.is_fitted |= self.puzzle != Some(puzzle);
        (self.puzzle, self.board, self.canvas) =
            (Some(puzzle), board, Point::new(canvas.x.max(40.0), canvas.y.max(40.0)));
        self.settle();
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

    pub(super) fn rows_in_view(&self) -> usize {
        ((self.canvas.y / self.cell_size) as usize).max(1)
    }

    pub fn fit(&mut self) {
        self.is_fitted = true;
        self.settle();
    }

    /// Zooms so that the board stays where it is under `place`.
    pub fn zoom_about(&mut self, place: Point, factor: f32) {
        let held = self.to_board(place);
        self.cell_size = (self.cell_size * factor).clamp(self.fitting_size() / 2.0, LARGEST);
        (self.origin, self.is_fitted) = (place - held * self.cell_size, false);
        self.settle();
    }

    pub(super) fn zoom_on(&mut self, pos: Pos, factor: f32) {
        self.reveal(pos);
        self.zoom_about(self.to_canvas(Point::centre_of(pos)), factor);
    }

    pub fn pan(&mut self, by: Point) {
        (self.origin, self.is_fitted) = (self.origin + by, false);
        self.settle();
    }

    /// Pans, unless the whole board is in view. Returns whether it moved.
    pub fn scroll(&mut self, by: Point) -> bool {
        let before = self.origin;
        if !self.is_fitted {
            self.pan(by);
        }
        self.origin != before
    }

    /// Pans as little as brings `pos` into view.
    pub fn reveal(&mut self, pos: Pos) {
        let corner = self.to_canvas(Point::corner_of(pos));
        let nudge = |at: f32, room: f32| at.min(room - self.cell_size - 4.0).max(4.0) - at;
        self.scroll(Point::new(nudge(corner.x, self.canvas.x), nudge(corner.y, self.canvas.y)));
    }

    /// Brings `pos` into view, zooming in on it if its text is too small to read.
    pub fn show(&mut self, pos: Pos) {
        const READABLE: f32 = 40.0;
        if self.cell_size < READABLE / 2.0 {
            self.cell_size = READABLE;
            self.origin = self.canvas * 0.5 - Point::centre_of(pos) * READABLE;
            self.is_fitted = false;
        }
        self.reveal(pos);
    }

    fn fitting_size(&self) -> f32 {
        let fit = |room: f32, cells: usize| (room - 16.0) / cells as f32;
        fit(self.canvas.x, self.board.cols()).min(fit(self.canvas.y, self.board.rows())).min(FULL_SIZE)
    }

    /// Fits the board, or keeps some of it in view.
    fn settle(&mut self) {
        let cells = Point::new(self.board.cols() as f32, self.board.rows() as f32);
        if self.is_fitted {
            // Whole points keep the gaps between tiles even.
            self.cell_size =
                Some(self.fitting_size().floor()).filter(|&size| size >= 9.0).unwrap_or(self.fitting_size());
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
