//! Everything around the board.

mod explain;
mod play;
mod puzzle_list;
mod rules;
mod solve;
mod status_bar;
mod top;

pub(super) use puzzle_list::{PuzzleList, notes_id};
pub(super) use status_bar::status_bar;
pub(super) use top::top;

use eframe::egui::{self, Margin, Ui};

use super::style::{self, colour};
use crate::editor::{Editor, Mode};

fn frame(ui: &Ui, margin: Margin) -> egui::Frame {
    egui::Frame::new().fill(colour(style::theme(ui).panel)).inner_margin(margin)
}

fn is_narrow(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() < 1000.0
}

/// The panel on the right, which changes with the mode.
pub(super) fn side(ui: &mut Ui, editor: &mut Editor) {
    let panel = egui::Panel::right("side").resizable(false).exact_size(if is_narrow(ui) { 256.0 } else { 300.0 });
    panel.frame(frame(ui, Margin::ZERO)).show(ui, |ui| {
        let bottom = ui.max_rect().bottom();
        let scroll = egui::ScrollArea::vertical().id_salt(editor.mode() as u8).auto_shrink(false);
        scroll.content_margin(Margin::symmetric(16, 14)).show(ui, |ui| match editor.mode() {
            Mode::Edit => {
                solve::result(ui, editor);
                solve::overlays(ui, editor);
                rules::show(ui, editor);
                solve::steps(ui, editor, bottom);
            }
            Mode::Play => play::show(ui, editor),
            Mode::Explain => editor.explain().into_iter().for_each(|explain| explain::show(ui, explain)),
        });
    });
}
