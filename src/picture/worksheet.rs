use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use rayon::prelude::*;
use resvg::usvg;

use super::drawing::{Drawing, Rect, text_width};
use super::{Drawn, Lettering, PictureError, Solved, failed};
use crate::Choice;
use crate::puzzle::{Puzzle, Start};
use crate::scene::Overlays;
use crate::solve::Monitor;

/// The longest side whose text can be read on a page of its own.
pub(super) const MAX_SIDE: usize = 40;
/// The smallest cell, in points, with which a board shares a page.
const SHARED_CELL: f32 = 12.0;
const MARGIN: f32 = 42.0;
const GAP: f32 = 20.0;
const HEADER: f32 = 34.0;
const RULES_SIZE: f32 = 8.0;
/// Room above each board for its title and three lines of rules.
const CAPTION: f32 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Paper {
    A4,
    Letter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum PerPage {
    One,
    Two,
    Four,
    Six,
}

impl Choice for Paper {
    const ALL: &'static [Self] = &[Self::A4, Self::Letter];

    fn keyword(self) -> &'static str {
        match self {
            Self::A4 => "a4",
            Self::Letter => "letter",
        }
    }
}

impl Choice for PerPage {
    const ALL: &'static [Self] = &[Self::One, Self::Two, Self::Four, Self::Six];

    fn keyword(self) -> &'static str {
        match self {
            Self::One => "1",
            Self::Two => "2",
            Self::Four => "4",
            Self::Six => "6",
        }
    }
}

impl Paper {
    /// Width and height in points.
    fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.0, 842.0),
            Self::Letter => (612.0, 792.0),
        }
    }

    fn slots(self, per_page: PerPage) -> Vec<Rect> {
        let (across, down) = match per_page {
            PerPage::One => (1, 1),
            PerPage::Two => (1, 2),
            PerPage::Four => (2, 2),
            PerPage::Six => (2, 3),
        };
        let width = (self.size().0 - 2.0 * MARGIN + GAP) / across as f32;
        let height = (self.size().1 - 2.0 * MARGIN - HEADER + GAP) / down as f32;
        let slot = |index: usize| Rect {
            x: MARGIN + width * (index % across) as f32,
            y: MARGIN + HEADER + height * (index / across) as f32,
            width: width - GAP,
            height: height - GAP,
        };
        (0..across * down).map(slot).collect()
    }
}

/// A page's puzzles, by index, each with its place.
type Page = Vec<(usize, Rect)>;

/// Puzzles with their rules, to print.
pub struct Worksheet<'a> {
    pub title: &'a str,
    pub puzzles: &'a [&'a Puzzle],
    pub paper: Paper,
    pub per_page: PerPage,
    /// Whether the answers follow, on pages of their own.
    pub answers: bool,
}

impl Worksheet<'_> {
    pub fn pdf(&self, monitor: &Monitor) -> Result<Drawn<Vec<u8>>, PictureError> {
        check_printable(self.puzzles)?;
        let pages = paginate(self.puzzles, self.paper, self.per_page);
        let sides: &[bool] = if self.answers { &[false, true] } else { &[false] };
        let sheets: Vec<_> = itertools::iproduct!(sides, &pages).collect();
        let clues: Vec<String> = self.puzzles.iter().map(|puzzle| puzzle.short_clue()).collect();
        let titles = self.puzzles.iter().map(|puzzle| puzzle.short_title()).chain([self.title]);
        let lettering = Lettering::for_texts(titles.chain(clues.iter().map(String::as_str)));
        let (width, height) = self.paper.size();
        let size = krilla::geom::Size::from_wh(width, height).ok_or_else(|| failed("no paper size"))?;

        let mut document = krilla::Document::new();
        // Pages are laid out on all threads, a few at a time to bound the memory.
        for (done, batch) in sheets.chunks(16).enumerate() {
            monitor.report(done * 16, sheets.len())?;
            let trees = batch.par_iter().map(|&(&is_answer, page)| {
                usvg::Tree::from_str(&self.svg(page, is_answer, &lettering, monitor)?, lettering.options())
                    .map_err(failed)
            });
            for tree in trees.collect::<Result<Vec<_>, _>>()? {
                let mut page = document.start_page_with(PageSettings::new(size));
                page.surface().draw_svg(&tree, size, SvgSettings::default());
            }
        }
        Ok(Drawn { content: document.finish().map_err(failed)?, notes: lettering.notes() })
    }

    fn svg(
        &self,
        page: &Page,
        is_answer: bool,
        lettering: &Lettering,
        monitor: &Monitor,
    ) -> Result<String, PictureError> {
        let (width, height) = self.paper.size();
        let header = if is_answer { format!("Answers: {}", self.title) } else { self.title.to_owned() };
        let overlays = if is_answer { Overlays::path_only() } else { Overlays::default() };
        let mut drawing = Drawing::new(width, height, Some(lettering));
        drawing.text(&header, Rect { x: MARGIN, y: MARGIN, width: width - 2.0 * MARGIN, height: 16.0 }, true);
        for &(index, slot) in page {
            let puzzle = self.puzzles[index];
            let solved = Solved::new(&puzzle.board, overlays, 0, monitor)?;
            draw_puzzle(&mut drawing, index, puzzle, &solved, is_answer, slot);
        }
        Ok(drawing.finish())
    }
}

pub fn check_printable(puzzles: &[&Puzzle]) -> Result<(), PictureError> {
    match puzzles.iter().enumerate().find(|(_, puzzle)| puzzle.board.size().longer_side() > MAX_SIDE) {
        Some((index, puzzle)) => {
            Err(PictureError::TooLargeToPrint { name: puzzle.name(index), size: puzzle.board.size() })
        }
        None => Ok(()),
    }
}

/// Fills pages in order. A board too large to share one gets its own.
fn paginate(puzzles: &[&Puzzle], paper: Paper, per_page: PerPage) -> Vec<Page> {
    let slots = paper.slots(per_page);
    let mut pages: Vec<Page> = Vec::new();
    let mut free: &[Rect] = &[];
    for (index, puzzle) in puzzles.iter().enumerate() {
        let size = puzzle.board.size();
        let cell = (slots[0].width / size.cols() as f32).min((slots[0].height - CAPTION) / size.rows() as f32);
        match (pages.last_mut(), free.split_first()) {
            _ if cell < SHARED_CELL => {
                pages.push(vec![(index, paper.slots(PerPage::One)[0])]);
                free = &[];
            }
            (Some(page), Some((&slot, rest))) => {
                page.push((index, slot));
                free = rest;
            }
            _ => {
                pages.push(vec![(index, slots[0])]);
                free = &slots[1..];
            }
        }
    }
    pages
}

fn draw_puzzle(drawing: &mut Drawing, index: usize, puzzle: &Puzzle, solved: &Solved, is_answer: bool, slot: Rect) {
    drawing.text(&format!("{}. {}", index + 1, puzzle.short_title()), Rect { height: 11.0, ..slot }, true);
    let start =
        if puzzle.board.start() == Start::Anywhere { "Start on any cell." } else { "Start on the ringed cell." };
    let words = if is_answer { solved.caption(true) } else { format!("{start} {}", puzzle.board.rules().summary()) };
    let columns = slot.width / text_width("x", RULES_SIZE) - 3.0;
    let clue = if is_answer { String::new() } else { itertools::join(puzzle.short_clue().split_whitespace(), " ") };
    let mut lines = textwrap::wrap(&clue, columns as usize);
    lines.retain(|line| !line.is_empty());
    let caption = CAPTION + 10.0 * lines.len() as f32;
    lines.extend(textwrap::wrap(&words, columns as usize));
    for (row, line) in lines.iter().enumerate() {
        drawing.text(line, Rect { y: slot.y + 16.0 + 10.0 * row as f32, height: RULES_SIZE, ..slot }, false);
    }
    let size = puzzle.board.size();
    let height = slot.height - caption;
    let width = slot.width.min((height / size.rows() as f32).min(44.0) * size.cols() as f32);
    drawing.scene(&solved.scene(), Rect { y: slot.y + caption, width, height, ..slot });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_page_has_the_clue_but_neither_the_path_nor_the_notes() {
        let board = crate::format::read(b"1 3\nABC", None).unwrap().puzzles.remove(0).board;
        let puzzle = Puzzle { clue: "Eastwards".into(), notes: "Secret".into(), ..board.into() };
        let worksheet =
            Worksheet { title: "a", puzzles: &[&puzzle], paper: Paper::A4, per_page: PerPage::One, answers: true };
        let page = &paginate(worksheet.puzzles, Paper::A4, PerPage::One)[0];
        let lettering = Lettering::for_texts(["a"]);
        let [question, answer] =
            [false, true].map(|is_answer| worksheet.svg(page, is_answer, &lettering, &Monitor::default()).unwrap());
        assert!(question.contains("Eastwards") && !question.contains("Secret"));
        let path_ink = crate::scene::Theme::PRINT.accent.to_string();
        assert!(answer.contains(&path_ink) && !question.contains(&path_ink));
    }
}
