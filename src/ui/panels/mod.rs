//! Everything around the board.

mod explain;
mod jobs;
mod notes;
mod play;
mod puzzle_list;
mod route;
mod rules;
mod solve;
mod status_bar;
mod top;

pub(super) use jobs::{running_jobs, waiting_card};
pub(super) use puzzle_list::PuzzleList;
pub(super) use status_bar::status_bar;
pub(super) use top::top;

use eframe::egui::{self, Margin, Ui};

use super::Actions;
use super::style::{self, colour};
use crate::editor::Editor;
use crate::editor::input::Tool;
use crate::editor::modes::Modes;

fn frame(ui: &Ui, margin: Margin) -> egui::Frame {
    egui::Frame::new().fill(colour(style::theme(ui).panel)).inner_margin(margin)
}

fn is_narrow(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() < 1000.0
}

/// The panel on the right, which changes with the mode.
pub(super) fn side(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    let panel = egui::Panel::right("side").resizable(false).exact_size(if is_narrow(ui) { 256.0 } else { 300.0 });
    panel.frame(frame(ui, Margin::ZERO)).show(ui, |ui| {
        let bottom = ui.max_rect().bottom();
        let scroll = egui::ScrollArea::vertical().id_salt(editor.mode() as u8).auto_shrink(false);
        scroll.content_margin(Margin::symmetric(16, 14)).show(ui, |ui| match editor.modes() {
            Modes::Edit => {
                if editor.input().tool() == Tool::Route {
                    route::show(ui, editor, actions);
                }
                solve::result(ui, editor, actions);
                solve::overlays(ui, editor, actions);
                rules::show(ui, editor, actions);
                solve::steps(ui, editor, actions, bottom);
            }
            Modes::Play(play) => play::show(ui, play, editor, actions),
            Modes::Explain(explain) => explain::show(ui, explain, actions),
        });
    });
}
