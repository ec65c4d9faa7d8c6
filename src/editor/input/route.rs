//! The path that a designer wants as the answer. Like the selection, it is no part of the file.

use anyhow::{Result, bail};

use crate::editor::document::{Document, Entry, PuzzleId};
use crate::puzzle::{Direction, Pos, Refusal, Size};
use crate::scene::Trail;

struct Drawn {
    puzzle: PuzzleId,
    size: Size,
    trail: Trail,
}

#[derive(Default)]
pub(super) struct Route(Option<Drawn>);

impl Route {
    /// The route, if it was drawn on this puzzle at its present size.
    pub(super) fn on(&self, entry: &Entry) -> Option<&Trail> {
        let drawn = self.0.as_ref()?;
        (drawn.puzzle == entry.id && drawn.size == entry.puzzle.board.size()).then_some(&drawn.trail)
    }

    pub(super) fn cells(&self, document: &Document) -> &[Pos] {
        self.on(document.entry()).map_or(&[], Trail::path)
    }

    pub(super) fn clear(&mut self) {
        self.0 = None;
    }

    /// Goes on to `to`, or back to it if the route has been there.
    pub(super) fn click(&mut self, to: Pos, document: &mut Document) -> Result<()> {
        let mut cells = self.cells(document).to_vec();
        let reach = document.board().reach();
        let refusal = cells.last().and_then(|end| match end.direction_to(to) {
            None => Some(Refusal::NotStraight),
            Some(_) => (end.distance(to) > reach).then_some(Refusal::TooFar(reach)),
        });
        match (cells.iter().position(|&pos| pos == to), refusal) {
            (Some(step), _) => cells.truncate(step + 1),
            (None, None) => cells.push(to),
            (None, Some(_)) if cells.len() == 1 => cells = vec![to],
            (None, Some(why)) => bail!("{why}. To draw another route, press Escape"),
        }
        self.set(cells, document);
        Ok(())
    }

    /// Follows a drag from the route's end in single steps, as far as nothing is in the way.
    pub(super) fn drag(&mut self, from: Pos, to: Pos, document: &mut Document) {
        let mut cells = self.cells(document).to_vec();
        let mut end = from;
        while cells.last() == Some(&end) && end != to {
            let is_upright = end.row().abs_diff(to.row()) > end.col().abs_diff(to.col());
            let in_line = if is_upright { Pos::new(to.row(), end.col()) } else { Pos::new(end.row(), to.col()) };
            end = end.line_to(in_line).nth(1).unwrap_or(to);
            match cells.iter().rev().position(|&pos| pos == end) {
                None => cells.push(end),
                Some(1) => _ = cells.pop(),
                Some(_) => {}
            }
        }
        self.set(cells, document);
    }

    /// Draws one step on from the route's end, or from the cursor if there is no route.
    pub(super) fn step(&mut self, direction: Direction, document: &mut Document) {
        if self.cells(document).is_empty() {
            self.set(vec![document.focus().cursor], document);
        }
        if let Some(&end) = self.cells(document).last()
            && let Some(to) = document.board().size().step(end, direction, 1)
        {
            self.drag(end, to, document);
        }
    }

    /// The cursor waits on the first cell, where typing begins.
    fn set(&mut self, cells: Vec<Pos>, document: &mut Document) {
        let Some(&first) = cells.first() else { return self.clear() };
        document.move_cursor(first, false);
        let board = document.board();
        self.0 = Some(Drawn { puzzle: document.entry().id, size: board.size(), trail: Trail::new(board, cells) });
    }
}
