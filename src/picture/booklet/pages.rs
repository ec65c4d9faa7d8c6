//! Shares the puzzles out over pages, and gives each its place.

use std::ops::Range;

use itertools::Itertools;

use super::Booklet;
use crate::Choice;
use crate::picture::drawing::{Rect, wrapped};
use crate::picture::set::Member;

pub(super) const MARGIN: f32 = 42.0;
pub(super) const TITLE_SIZE: f32 = 20.0;
/// The size of the rules, the clues and other small print, and the distance between their lines.
pub(super) const PRINT_SIZE: f32 = 9.0;
pub(super) const LINE: f32 = 12.0;
/// The room above a board for its title and difficulty, and below it for the answer.
pub(super) const HEADING: f32 = 32.0;
const FOOTING: f32 = 30.0;
const GAP: f32 = 18.0;
const LARGEST_CELL: f32 = 44.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Paper {
    A4,
    Letter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, strum::Display)]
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
    pub(super) fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.0, 842.0),
            Self::Letter => (612.0, 792.0),
        }
    }
}

impl PerPage {
    fn across_and_down(self) -> (usize, usize) {
        match self {
            Self::One => (1, 1),
            Self::Two => (1, 2),
            Self::Four => (2, 2),
            Self::Six => (2, 3),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Puzzles,
    Key,
}

impl Part {
    /// The smallest cell, in points, with which a board shares a page. The key's must hold a step number too.
    fn least_cell(self) -> f32 {
        match self {
            Self::Puzzles => 13.0,
            Self::Key => 22.0,
        }
    }
}

pub(super) struct Page {
    pub(super) part: Part,
    /// The lines of the rules.
    pub(super) rules: Vec<String>,
    pub(super) slots: Vec<Slot>,
}

/// One puzzle's place on a page.
pub(super) struct Slot {
    /// The puzzle's index in the set.
    pub(super) index: usize,
    pub(super) whole: Rect,
    pub(super) clue: Vec<String>,
    pub(super) board: Rect,
    pub(super) cell: f32,
}

/// Fills pages in order, each with as many puzzles as can be read on it.
pub(super) fn paginate(booklet: &Booklet, part: Part) -> Vec<Page> {
    let mut pages = Vec::new();
    let mut first = 0;
    while first < booklet.set.members.len() {
        let denser = PerPage::ALL[1..].iter().rev().filter(|&&per_page| per_page <= booklet.per_page);
        let page = denser
            .map(|&per_page| lay_out(booklet, part, first, per_page))
            .find(|page| page.slots.iter().all(|slot| slot.cell >= part.least_cell()))
            .unwrap_or_else(|| lay_out(booklet, part, first, PerPage::One));
        first += page.slots.len();
        pages.push(page);
    }
    pages
}

/// The page that begins with the puzzle at `first`.
fn lay_out(booklet: &Booklet, part: Part, first: usize, per_page: PerPage) -> Page {
    let members = &booklet.set.members;
    let (across, down) = per_page.across_and_down();
    let indices = first..members.len().min(first + across * down);
    let (paper_width, paper_height) = booklet.paper.size();
    let text_width = paper_width - 2.0 * MARGIN;
    let rules = if part == Part::Key { Vec::new() } else { rules(members, indices.clone(), text_width) };

    let top = MARGIN + TITLE_SIZE + 8.0 + LINE * rules.len() as f32 + 14.0;
    let width = (text_width + GAP) / across as f32 - GAP;
    let height = (paper_height - MARGIN - top + GAP) / down as f32 - GAP;
    let clue_of = |index: usize| match part {
        Part::Puzzles => wrapped(&members[index].puzzle.short_clue(), PRINT_SIZE, width),
        Part::Key => Vec::new(),
    };
    let mut slots = Vec::new();
    for (row, indices) in indices.collect_vec().chunks(across).enumerate() {
        // Boards side by side begin at one height, whatever their clues.
        let above = HEADING + LINE * indices.iter().map(|&index| clue_of(index).len()).max().unwrap_or(0) as f32;
        let left = (paper_width - (width + GAP) * indices.len() as f32 + GAP) / 2.0;
        for (col, &index) in indices.iter().enumerate() {
            let whole =
                Rect { x: left + (width + GAP) * col as f32, y: top + (height + GAP) * row as f32, width, height };
            let size = members[index].puzzle.board.size();
            let (rows, cols) = (size.rows() as f32, size.cols() as f32);
            let cell = (width / cols).min((height - above - FOOTING) / rows).min(LARGEST_CELL);
            let x = whole.x + (width - cell * cols) / 2.0;
            let board = Rect { x, y: whole.y + above, width: cell * cols, height: cell * rows };
            slots.push(Slot { index, whole, clue: clue_of(index), board, cell });
        }
    }
    Page { part, rules, slots }
}

/// Each rule once. Where a page has several, each names its puzzles.
fn rules(members: &[Member], indices: Range<usize>, width: f32) -> Vec<String> {
    let rule_of = |index: usize| members[index].puzzle.board.instructions();
    let distinct = indices.clone().map(rule_of).unique().collect_vec();
    let paragraph = |rule: &String| {
        let numbers = indices.clone().filter(|&index| rule_of(index) == *rule).map(|index| index + 1).collect_vec();
        match numbers[..] {
            _ if distinct.len() == 1 => rule.clone(),
            [number] => format!("Puzzle {number}: {rule}"),
            _ => format!("Puzzles {}: {rule}", numbers.iter().join(", ")),
        }
    };
    distinct.iter().flat_map(|rule| wrapped(&paragraph(rule), PRINT_SIZE, width)).collect()
}
