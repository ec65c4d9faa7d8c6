//! Clicks and drags on the board.

use anyhow::Result;

use super::route::Route;
use super::tools::{Stroke, Tool};
use crate::editor::document::{Document, Gesture};
use crate::puzzle::{Cell, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Primary,
    Secondary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// A button goes down on a cell. With `extend`, the selection grows to it, whatever the tool.
    Press {
        pos: Pos,
        button: Button,
        extend: bool,
    },
    /// The pointer is over this cell, or nearest to it, with the button still down.
    DragTo(Pos),
    Release,
    DoubleClick(Pos),
}

#[derive(Clone, Copy)]
struct Drag {
    gesture: Gesture,
    tool: Tool,
    /// The cell that it has come to.
    last: Pos,
}

#[derive(Default)]
pub(super) struct Dragging {
    drag: Option<Drag>,
    /// The last two presses, the latest first, unless they became drags.
    clicks: [Option<Drag>; 2],
}

impl Dragging {
    pub(super) fn begin(
        &mut self,
        tool: Tool,
        brush: Cell,
        pos: Pos,
        route: &mut Route,
        document: &mut Document,
    ) -> Result<()> {
        let gesture = Gesture::fresh();
        self.drag = Some(Drag { gesture, tool, last: pos });
        self.clicks = [self.drag, self.clicks[0]];
        tool.apply(Stroke { gesture, from: pos, to: pos, brush }, route, document)
    }

    pub(super) fn go_to(&mut self, brush: Cell, pos: Pos, route: &mut Route, document: &mut Document) -> Result<()> {
        let Some(drag) = self.drag.filter(|drag| drag.last != pos) else { return Ok(()) };
        self.drag = Some(Drag { last: pos, ..drag });
        self.clicks = [None; 2];
        drag.tool.apply(Stroke { gesture: drag.gesture, from: drag.last, to: pos, brush }, route, document)
    }

    pub(super) fn end(&mut self) {
        self.drag = None;
    }

    /// Undoes what the two clicks of a double click on `pos` did with the tool in hand.
    pub(super) fn take_back_clicks(&mut self, pos: Pos, document: &mut Document) {
        for click in std::mem::take(&mut self.clicks).into_iter().flatten().take_while(|click| click.last == pos) {
            document.abandon(click.gesture);
        }
    }
}
