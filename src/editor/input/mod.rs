//! The commands, the tools, and what keys and the pointer do to the board in Edit.

mod camera;
mod command;
mod key;
mod menus;
mod pointer;
mod route;
mod tools;
mod typing;

pub use camera::{Camera, CameraMove};
pub use command::{Command, Shortcut};
pub use key::Key;
pub use menus::{Menu, MenuItem, menus};
pub use pointer::{Button, Pointer};
pub use tools::Tool;

use anyhow::Result;

use super::document::{Document, Entry};
use crate::puzzle::{Cell, Kind, Pos};
use crate::scene::Trail;
use pointer::Dragging;
use route::Route;
use typing::Typing;

pub struct Input {
    tool: Tool,
    /// What Paint and Fill put down on each kind of board.
    letter_brush: Cell,
    number_brush: Cell,
    hovered: Option<Pos>,
    typing: Typing,
    dragging: Dragging,
    route: Route,
}

impl Default for Input {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            letter_brush: Cell::new(0),
            number_brush: Cell::new(1),
            hovered: None,
            typing: Typing::default(),
            dragging: Dragging::default(),
            route: Route::default(),
        }
    }
}

impl Input {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn brush(&self, kind: Kind) -> Cell {
        match kind {
            Kind::Letters => self.letter_brush,
            Kind::Numbers => self.number_brush,
        }
    }

    /// The cell that the pointer rests on.
    pub fn hovered(&self) -> Option<Pos> {
        self.hovered
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_active()
    }

    /// What the Route tool has drawn on `entry`'s board.
    pub(super) fn route(&self, entry: &Entry) -> Option<&Trail> {
        self.route.on(entry)
    }

    pub(super) fn clear_route(&mut self) {
        self.route.clear();
    }

    pub(super) fn use_tool(&mut self, tool: Tool) {
        self.tool = tool;
    }

    pub(super) fn pick_brush(&mut self, kind: Kind, cell: Cell) {
        match kind {
            Kind::Letters => self.letter_brush = cell,
            Kind::Numbers => self.number_brush = cell,
        }
    }

    pub(super) fn hover(&mut self, pos: Option<Pos>) {
        self.hovered = pos;
    }

    /// Ends any typing or drag. What they changed is in the document already.
    pub(super) fn end_gestures(&mut self) {
        self.typing.end();
        self.dragging.end();
    }

    /// `page` is how many rows are in view.
    pub(super) fn press_key(&mut self, key: Key, shift: bool, page: usize, document: &mut Document) -> Result<()> {
        self.dragging.end();
        if self.tool != Tool::Route {
            return self.typing.press_key(key, shift, page, &[], document);
        }
        let cursor = document.focus().cursor;
        match key {
            Key::Arrow(direction) if shift => self.route.step(direction, document),
            Key::Enter if !self.route.cells(document).contains(&cursor) => self.route.click(cursor, document)?,
            Key::Escape if !self.is_typing() => self.route.clear(),
            _ => return self.typing.press_key(key, shift, page, self.route.cells(document), document),
        }
        self.typing.end();
        Ok(())
    }

    pub(super) fn edit_in_place(&mut self, document: &mut Document) {
        self.typing.edit_in_place(document);
    }

    pub(super) fn point(&mut self, pointer: Pointer, document: &mut Document) -> Result<()> {
        let brush = self.brush(document.board().kind());
        match pointer {
            Pointer::Press { pos, button, extend } => {
                self.typing.end();
                let tool = match button {
                    Button::Secondary => Tool::Erase,
                    Button::Primary if extend => Tool::Select,
                    Button::Primary => self.tool,
                };
                document.move_cursor(pos, extend);
                self.dragging.begin(tool, brush, pos, &mut self.route, document)?;
            }
            Pointer::DragTo(pos) => self.dragging.go_to(brush, pos, &mut self.route, document)?,
            Pointer::Release => self.dragging.end(),
            Pointer::DoubleClick(pos) => {
                self.dragging.take_back_clicks(pos, document);
                document.move_cursor(pos, false);
                self.typing.edit_in_place(document);
            }
        }
        Ok(())
    }
}
