//! The places that the keyboard can jump to.

use eframe::egui::{self, Id, Response};

use super::canvas;

#[derive(Clone, Copy, Debug, Hash)]
pub(super) enum Stop {
    Menus,
    SidePanel,
    PuzzleList,
    Toolbar,
}

impl Stop {
    /// Makes `response` the control at which the keyboard arrives.
    pub(super) fn mark(self, response: &Response) {
        response.ctx.data_mut(|data| data.insert_temp(Id::unique(self), response.id));
    }

    fn control(self, ctx: &egui::Context) -> Option<Id> {
        ctx.data(|data| data.get_temp(Id::unique(self))).filter(|&id| ctx.read_response(id).is_some())
    }

    pub(super) fn go(self, ctx: &egui::Context) {
        if let Some(id) = self.control(ctx) {
            ctx.memory_mut(|memory| memory.request_focus(id));
        }
    }
}

/// Moves on round the window from the board or a stop, and back to the board from anywhere else.
pub(super) fn cycle(ctx: &egui::Context) {
    let stops = [Stop::SidePanel, Stop::PuzzleList, Stop::Toolbar].into_iter().filter_map(|stop| stop.control(ctx));
    let focused = ctx.memory(egui::Memory::focused);
    let next = std::iter::once(canvas::id()).chain(stops).skip_while(|&id| Some(id) != focused).nth(1);
    ctx.memory_mut(|memory| memory.request_focus(next.unwrap_or(canvas::id())));
}
