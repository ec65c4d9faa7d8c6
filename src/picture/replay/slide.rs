//! One step of a replay: the board, the code beside it and the sentence below.

use std::collections::HashSet;

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg;

use crate::grouped;
use crate::lesson::{self, Line};
use crate::picture::drawing::{DETAIL, Drawing, Rect, Style, wrapped};
use crate::picture::lettering::Lettering;
use crate::picture::raster::Painter;
use crate::picture::{Drawn, PictureError, THEME, failed};
use crate::puzzle::{Area, Board, Pos, Size};
use crate::scene::{Colour, Label, Point, Scene, Shape, View};
use crate::solve::textbook::{Machine, Step};

pub(super) const WIDTH: f32 = 1280.0;
pub(super) const HEIGHT: f32 = 720.0;
const MARGIN: f32 = 36.0;
/// The room for the board, when the code is beside it.
const STAGE: Rect = Rect { x: MARGIN, y: 68.0, width: 700.0, height: 544.0 };
const CODE_WIDTH: f32 = 480.0;
const CODE_LINE: f32 = 38.0;
const SENTENCE_SIZE: f32 = 28.0;
/// Of a larger board, only this many rows and columns around the current cell are shown.
const MOST_LINES: usize = 20;

pub struct Slide {
    heading: String,
    step: String,
    pub(super) remark: String,
    sentence: String,
    pub(super) code: Vec<Line>,
    view: View,
    on_path: HashSet<Pos>,
    cell: f32,
    shapes: Vec<Shape>,
    /// How long an animation shows it.
    pub(super) seconds: f32,
}

impl Slide {
    /// `best` is the board's best score and `total` the replay's length, as far as they are known.
    pub fn new(title: &str, machine: &Machine, scene: &Scene, best: Option<u64>, total: Option<u64>) -> Self {
        let board = machine.board();
        let window = window(board.size(), lesson::focus(machine).or(board.start().pos()).unwrap_or_default());
        // A move off the board is drawn a little way past its edge.
        let fit = |room: f32, lines: usize| room / (lines as f32 + 0.7);
        let cell =
            fit(STAGE.width, window.size().cols()).min(fit(STAGE.height, window.size().rows())).min(150.0).floor();
        let view = View { visible: window, cell_size: cell.clamp(crate::scene::DETAIL_SIZE, DETAIL) };
        let algorithm = machine.algorithm();
        let of_total = total.map_or_else(String::new, |total| format!(" of {}", grouped(total)));
        let mut step = format!("Step {}{of_total}", grouped(machine.steps()));
        if window != board.size().area() {
            step += &format!(" · from {}", window.first());
        }
        Self {
            heading: if title.is_empty() { algorithm.to_string() } else { format!("{algorithm}: {title}") },
            step,
            remark: String::new(),
            sentence: lesson::narrate(machine, best),
            code: lesson::pseudocode(machine),
            view,
            on_path: window.positions().filter(|&pos| scene.step_at(pos).is_some()).collect(),
            cell,
            shapes: scene.shapes(view, THEME),
            seconds: if matches!(machine.last(), Step::Refuse { .. }) { 1.2 } else { 2.0 },
        }
    }

    pub fn paint(&self) -> Result<Drawn<Pixmap>, PictureError> {
        let lettering = Lettering::for_texts([self.heading.as_str()]);
        Ok(Drawn { content: self.paint_with(&mut Painter::new(), &lettering)?, notes: lettering.notes() })
    }

    pub(super) fn paint_with(&self, painter: &mut Painter, lettering: &Lettering) -> Result<Pixmap, PictureError> {
        let mut pixmap = Pixmap::new(WIDTH as u32, HEIGHT as u32).ok_or_else(|| failed("no memory"))?;
        pixmap.fill(Color::WHITE);
        painter.paint(&mut pixmap, &self.shapes, self.origin(), self.cell);
        let words = self.finish(Drawing::transparent(WIDTH, HEIGHT, Some(lettering)), lettering)?;
        resvg::render(&words, Transform::identity(), &mut pixmap.as_mut());
        Ok(pixmap)
    }

    /// The top left cell of the part of the board that is shown.
    pub(super) fn first_cell(&self) -> Pos {
        self.view.visible.first()
    }

    pub(super) fn bare_board(&self, board: &Board, lettering: &Lettering) -> Result<usvg::Tree, PictureError> {
        let mut drawing = Drawing::transparent(WIDTH, HEIGHT, Some(lettering));
        drawing.shapes(
            Scene { marks: Vec::new(), ..Scene::of(board) }.shapes(self.view, THEME),
            self.origin(),
            self.cell,
        );
        usvg::Tree::from_str(&drawing.finish(), lettering.options()).map_err(failed)
    }

    /// The slide without the tiles and the text that [`Self::bare_board`] has as they are.
    pub(super) fn over_bare_board(&self, lettering: &Lettering) -> Result<usvg::Tree, PictureError> {
        let is_bare = |shape: &Shape| match *shape {
            Shape::Tile { area, fill: Some(_), .. } => !self.on_path.contains(&area.first()),
            Shape::Label(Label { centre, .. }) | Shape::Patch { centre, .. } => {
                let pos = Pos::new(centre.y as usize, centre.x as usize);
                centre == Point::centre_of(pos) && !self.on_path.contains(&pos)
            }
            _ => false,
        };
        let mut drawing = Drawing::transparent(WIDTH, HEIGHT, Some(lettering));
        drawing.shapes(self.shapes.iter().filter(|shape| !is_bare(shape)).cloned(), self.origin(), self.cell);
        self.finish(drawing, lettering)
    }

    /// Where the shown part of the board is.
    fn board(&self) -> Rect {
        let [width, height] =
            [self.view.visible.size().cols(), self.view.visible.size().rows()].map(|lines| lines as f32 * self.cell);
        let middle = if self.code.is_empty() { WIDTH / 2.0 } else { STAGE.x + STAGE.width / 2.0 };
        Rect { x: (middle - width / 2.0).round(), y: (STAGE.y + (STAGE.height - height) / 2.0).round(), width, height }
    }

    /// Where the whole board's corner is.
    fn origin(&self) -> Point {
        Point::new(self.board().x, self.board().y) - Point::corner_of(self.view.visible.first()) * self.cell
    }

    /// Adds all but the board.
    fn finish(&self, mut drawing: Drawing, lettering: &Lettering) -> Result<usvg::Tree, PictureError> {
        // A path may run on past the part that is shown, so the rest of the slide is wiped.
        let Rect { x, y, width, height } = self.board();
        let rim = 0.35 * self.cell;
        let around = [
            Rect { x: 0.0, y: 0.0, width: WIDTH, height: y - rim },
            Rect { x: 0.0, y: y + height + rim, width: WIDTH, height: HEIGHT },
            Rect { x: 0.0, y: 0.0, width: x - rim, height: HEIGHT },
            Rect { x: x + width + rim, y: 0.0, width: WIDTH, height: HEIGHT },
        ];
        for place in around.into_iter().filter(|_| self.view.visible.size().longer_side() == MOST_LINES) {
            panel(&mut drawing, place, 0.0, THEME.backdrop);
        }

        let left = Rect { x: MARGIN, y: 26.0, width: STAGE.width, height: 26.0 };
        let right = Rect { x: WIDTH - MARGIN - CODE_WIDTH, y: 30.0, width: CODE_WIDTH, height: 20.0 };
        drawing.text(&self.heading, left, Style::BOLD);
        drawing.text(&self.step, right, Style::PLAIN);
        drawing.text(&self.remark, Rect { y: 56.0, height: 16.0, ..right }, Style::PLAIN);
        self.draw_code(&mut drawing, right.x);
        let lines = wrapped(&self.sentence, SENTENCE_SIZE, WIDTH);
        for (row, line) in lines.iter().enumerate() {
            let y = 662.0 + 38.0 * (row as f32 - lines.len() as f32 / 2.0);
            drawing.text(line, Rect { x: 0.0, y, width: WIDTH, height: SENTENCE_SIZE }, Style::PLAIN.centred());
        }
        usvg::Tree::from_str(&drawing.finish(), lettering.options()).map_err(failed)
    }

    fn draw_code(&self, drawing: &mut Drawing, x: f32) {
        if self.code.is_empty() {
            return;
        }
        let height = CODE_LINE * self.code.len() as f32;
        let top = (STAGE.y + (STAGE.height - height) / 2.0).round();
        panel(drawing, Rect { x, y: top - 12.0, width: CODE_WIDTH, height: height + 24.0 }, 12.0, THEME.control);
        for (row, line) in self.code.iter().enumerate() {
            let place =
                Rect { x: x + 8.0, y: top + CODE_LINE * row as f32, width: CODE_WIDTH - 16.0, height: CODE_LINE };
            if line.is_current {
                panel(drawing, place, 6.0, THEME.ribbon);
            }
            if line.is_memo {
                panel(
                    drawing,
                    Rect { y: place.y + 4.0, width: 5.0, height: CODE_LINE - 8.0, ..place },
                    2.0,
                    THEME.good,
                );
            }
            let indent = 14.0 + 20.0 * line.indent as f32;
            let words = Rect { x: place.x + indent, y: place.y + 8.0, width: WIDTH, height: 21.0 };
            drawing.text(&line.text, words, Style::PLAIN);
        }
    }
}

fn panel(drawing: &mut Drawing, Rect { x, y, width, height }: Rect, rounding: f32, colour: Colour) {
    let size = Point::new(width, height);
    drawing.shapes([Shape::Patch { centre: size * 0.5, size, rounding, colour }], Point::new(x, y), 1.0);
}

/// The part of a board to show around `focus`. It moves a few lines at a time, so that it is mostly still.
fn window(size: Size, focus: Pos) -> Area {
    const STRIDE: usize = MOST_LINES / 2;
    let first = |line: usize, lines: usize| {
        (line.saturating_sub(STRIDE / 2) / STRIDE * STRIDE).min(lines.saturating_sub(MOST_LINES))
    };
    let corner = Pos::new(first(focus.row(), size.rows()), first(focus.col(), size.cols()));
    Area::between(corner, size.clamp(Pos::new(corner.row() + MOST_LINES - 1, corner.col() + MOST_LINES - 1)))
}
