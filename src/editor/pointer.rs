//! Clicks and drags on the board.

use super::history::Gesture;
use super::{Editor, Focus, Mode, Tool};
use crate::puzzle::{Cell, Pos, Start};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Primary,
    Secondary,
}

#[derive(Clone, Copy)]
pub(super) struct Drag {
    gesture: Gesture,
    tool: Tool,
    first: Pos,
    last: Pos,
}

impl Editor {
    /// A button goes down on a cell. With `extend`, the selection grows to it, whatever the tool.
    pub fn press(&mut self, pos: Pos, button: Button, extend: bool) {
        self.end_gestures();
        let tool = match button {
            Button::Secondary => Tool::Erase,
            Button::Primary if extend => Tool::Select,
            Button::Primary => self.tool,
        };
        let drag = Drag { gesture: Gesture::begin(), tool, first: pos, last: pos };
        match (self.mode(), button) {
            (Mode::Edit, _) => {
                let focus = self.document.focus();
                self.document.set_focus(if extend { focus } else { focus.at(pos) });
                self.clicks = [Some((drag.gesture, pos)), self.clicks[0]];
                self.apply(drag, pos);
            }
            (Mode::Play, Button::Primary) => self.play_to(pos),
            (Mode::Play, Button::Secondary) => return self.step_back(),
            (Mode::Explain, _) => return,
        }
        self.drag = Some(drag);
    }

    /// The pointer is over `pos`, or nearest to it, with the button still down.
    pub fn drag_to(&mut self, pos: Pos) {
        let Some(drag) = self.drag.filter(|drag| drag.last != pos) else { return };
        match self.mode() {
            Mode::Edit if drag.tool == Tool::Fill => {}
            Mode::Edit => self.apply(drag, pos),
            // A jump passes over cells, so it lands only where the drag ends.
            _ if self.board().reach() > 1 => {}
            _ => drag.last.line_to(pos).skip(1).for_each(|pos| self.step_to(pos)),
        }
        (self.drag, self.clicks) = (Some(Drag { last: pos, ..drag }), [None; 2]);
    }

    pub fn release(&mut self) {
        if let Some(drag) = self.drag.take()
            && self.mode() == Mode::Play
            && self.board().reach() > 1
            && drag.last != drag.first
        {
            self.play_to(drag.last);
        }
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Edits the cell in place, as it was before the two clicks.
    pub fn double_click(&mut self, pos: Pos) {
        if self.mode() == Mode::Edit {
            let clicks = std::mem::take(&mut self.clicks).into_iter().flatten().take_while(|&(_, at)| at == pos);
            clicks.for_each(|(gesture, _)| self.document.abandon(gesture));
            self.move_cursor(pos, false);
            self.edit_in_place();
        }
    }

    fn apply(&mut self, Drag { gesture, tool, last, .. }: Drag, pos: Pos) {
        let (focus, brush) = (self.document.focus(), if tool == Tool::Erase { Cell::EMPTY } else { self.brush() });
        self.document.set_focus(if tool == Tool::Select { Focus { cursor: pos, ..focus } } else { focus.at(pos) });
        match tool {
            Tool::Select => {}
            // A quick drag skips cells between two samples of the pointer.
            Tool::Paint | Tool::Erase => {
                self.edit_board(Some(gesture), |board| last.line_to(pos).for_each(|pos| board.set(pos, brush)))
            }
            Tool::Fill => self.edit_board(Some(gesture), |board| board.flood(pos, brush)),
            Tool::Start => self.set_start(Start::At(pos), Some(gesture)),
        }
    }
}
