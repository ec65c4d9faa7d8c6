//! Draws one page of a booklet.

use super::Booklet;
use super::pages::{HEADING, LINE, MARGIN, PRINT_SIZE, Page, Part, Slot, TITLE_SIZE};
use crate::Choice;
use crate::picture::drawing::{Drawing, Rect, Style, text_width};
use crate::picture::lettering::Lettering;
use crate::picture::set::Member;
use crate::puzzle::{Kind, Scoring};
use crate::scene::{DETAIL_SIZE, Point, Scene, Shape, Theme, Trail, View};
use crate::solve::{Count, Difficulty};

/// Black and greys alone, so that a page looks the same from any printer.
const THEME: Theme = Theme {
    good: Theme::PRINT.text,
    accent: Theme::PRINT.text,
    ribbon: crate::scene::Colour::hex(0xD2D2D2),
    edge: crate::scene::Colour::hex(0x8C8C8C),
    muted: crate::scene::Colour::hex(0x555555),
    ..Theme::PRINT
};
const NAME_LINE_WIDTH: f32 = 170.0;

/// The page as SVG.
pub(super) fn draw(booklet: &Booklet, page: &Page, lettering: &Lettering) -> String {
    let (width, height) = booklet.paper.size();
    let mut drawing = Drawing::new(width, height, Some(lettering));
    let mut top = Rect { x: MARGIN, y: MARGIN, width: width - 2.0 * MARGIN, height: TITLE_SIZE };
    for (row, line) in page.rules.iter().enumerate() {
        let y = MARGIN + TITLE_SIZE + 8.0 + LINE * row as f32;
        drawing.text(line, Rect { y, height: PRINT_SIZE, ..top }, Style::PLAIN);
    }
    if booklet.has_name_line && page.part == Part::Puzzles {
        top.width -= NAME_LINE_WIDTH + 12.0;
        let start = Point::new(width - MARGIN - NAME_LINE_WIDTH, MARGIN + 0.8 * TITLE_SIZE);
        labelled_line(&mut drawing, "Name", start, NAME_LINE_WIDTH);
    }
    let title = booklet.set.title;
    let title = if page.part == Part::Key { format!("Answers: {title}") } else { title.to_owned() };
    // A long title is set smaller before it is cut.
    let size = (top.width / text_width(&title, 1.0)).clamp(11.0, TITLE_SIZE);
    drawing.text(&title, Rect { y: top.y + 0.8 * (TITLE_SIZE - size), height: size, ..top }, Style::BOLD);

    for slot in &page.slots {
        let member = &booklet.set.members[slot.index];
        let heading = match member.puzzle.short_title() {
            "" => member.puzzle.name(slot.index),
            title => format!("{}. {title}", slot.index + 1),
        };
        drawing.text(&heading, Rect { height: 11.5, ..slot.whole }, Style::BOLD.centred());
        match page.part {
            Part::Puzzles => question(&mut drawing, member, slot, booklet.set.shows_targets),
            Part::Key => answer(&mut drawing, member, slot),
        }
    }
    drawing.finish()
}

fn question(drawing: &mut Drawing, member: &Member, slot: &Slot, shows_target: bool) {
    let board = &member.puzzle.board;
    let target = shows_target.then(|| format!("Target: {}", board.rules().score_text(member.best.score)));
    let words = itertools::join(member.difficulty.map(|level| level.to_string()).into_iter().chain(target), " · ");
    grade(drawing, member.difficulty, &words, subheading(slot));
    for (row, line) in slot.clue.iter().enumerate() {
        let y = slot.whole.y + HEADING - 3.0 + LINE * row as f32;
        drawing.text(line, Rect { y, height: PRINT_SIZE, ..slot.whole }, Style::PLAIN.centred());
    }
    draw_board(drawing, Scene::of(board), slot);

    let middle = Point::new(slot.whole.x + slot.whole.width / 2.0, slot.board.y + slot.board.height + 22.0);
    let (label, width) = match board.rules().numbers().map(|rules| rules.score) {
        // A blank for each letter would give the target away.
        None if shows_target => return blanks(drawing, member.best.path.len(), middle, slot.whole.width),
        None => ("Letters", 200.0),
        Some(_) if shows_target => ("Path", 200.0),
        Some(Scoring::Sum) => ("Sum", 100.0),
        Some(Scoring::Cells) => ("Cells", 100.0),
    };
    labelled_line(drawing, label, middle - Point::new(width / 2.0, 0.0), width);
}

fn answer(drawing: &mut Drawing, member: &Member, slot: &Slot) {
    let board = &member.puzzle.board;
    let score = board.rules().score_text(member.best.score);
    let words = match member.count {
        Count::ZERO => "No path".into(),
        Count::ONE => format!("Best: {score}"),
        count => format!("Best: {score} · 1 of {count} best paths"),
    };
    drawing.text(&words, subheading(slot), Style::PLAIN.centred());
    let trail = Trail::new(board, member.best.path.clone());
    draw_board(drawing, Scene { path: Some((&trail, trail.path().len())), ..Scene::of(board) }, slot);
    let height = if board.kind() == Kind::Letters { 12.0 } else { PRINT_SIZE };
    let below = Rect { y: slot.board.y + slot.board.height + 8.0, height, ..slot.whole };
    drawing.text(&board.spell(trail.path()), below, Style::BOLD.centred());
}

fn subheading(slot: &Slot) -> Rect {
    Rect { y: slot.whole.y + 16.0, height: PRINT_SIZE, ..slot.whole }
}

fn draw_board(drawing: &mut Drawing, scene: Scene, slot: &Slot) {
    let view = View { visible: scene.board.size().area(), cell_size: slot.cell.max(DETAIL_SIZE) };
    // The longest numbers are worth printing however small.
    let view = if view.shows_cells_of(scene.board) { view } else { View { cell_size: 72.0, ..view } };
    let shapes = Scene { shows_holes: false, ..scene }.shapes(view, &THEME);
    drawing.shapes(shapes, Point::new(slot.board.x, slot.board.y), slot.cell);
}

/// Four dots, as many of them filled as the level, and then `words`.
fn grade(drawing: &mut Drawing, difficulty: Option<Difficulty>, words: &str, place: Rect) {
    const PITCH: f32 = 7.5;
    let Some(difficulty) = difficulty else { return drawing.text(words, place, Style::PLAIN.centred()) };
    let dots_width = PITCH * Difficulty::ALL.len() as f32 + 3.0;
    let left = place.x + (place.width - dots_width - 0.9 * text_width(words, place.height)).max(0.0) / 2.0;
    let dot = |level: &Difficulty| {
        let centre = Point::new(PITCH * (level.level() as f32 - 0.5), 0.45 * place.height);
        if *level <= difficulty {
            Shape::Disc { centre, radius: 2.9, colour: THEME.text }
        } else {
            Shape::Ring { centre, radius: 2.6, width: 0.6, colour: THEME.text }
        }
    };
    drawing.shapes(Difficulty::ALL.iter().map(dot), Point::new(left, place.y), 1.0);
    drawing.text(words, Rect { x: left + dots_width, ..place }, Style::PLAIN);
}

fn rule(from: f32, to: f32) -> Shape {
    Shape::Line { points: vec![Point::new(from, 0.0), Point::new(to, 0.0)], width: 0.6, colour: THEME.text }
}

/// A word, and a line to write on.
fn labelled_line(drawing: &mut Drawing, label: &str, start: Point, width: f32) {
    drawing.text(label, Rect { x: start.x, y: start.y - 0.8 * PRINT_SIZE, width, height: PRINT_SIZE }, Style::PLAIN);
    drawing.shapes([rule(text_width(label, PRINT_SIZE) + 2.0, width)], start, 1.0);
}

fn blanks(drawing: &mut Drawing, count: usize, middle: Point, room: f32) {
    let pitch = (room / count as f32).min(18.0);
    let blank = |index: usize| rule(pitch * (index as f32 + 0.1), pitch * (index as f32 + 0.9));
    drawing.shapes((0..count).map(blank), middle - Point::new(pitch * count as f32 / 2.0, 0.0), 1.0);
}
