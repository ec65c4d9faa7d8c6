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
mod thumbnail;
mod top;
mod verdict;

pub(super) use explain::code;
pub(super) use jobs::{running_jobs, waiting_card};
pub(super) use puzzle_list::PuzzleList;
pub(super) use status_bar::status_bar;
pub(super) use top::top;

use eframe::egui::{self, Margin, Ui};

use super::focus::Stop;
use super::style::{self, colour};
use super::{Actions, widgets};
use crate::editor::Editor;
use crate::editor::input::Tool;
use crate::editor::modes::Modes;
use crate::editor::settings::Panel;

fn frame(ui: &Ui, margin: Margin) -> egui::Frame {
    egui::Frame::new().fill(colour(style::theme(ui).panel)).inner_margin(margin)
}

/// A panel that can be dragged wider or narrower. In a small window it leaves the board its `share`.
fn resizable(ui: &Ui, panel: egui::Panel, usual: f32, least: f32, share: f32) -> egui::Panel {
    let most = (share * ui.ctx().content_rect().width()).max(least);
    panel.resizable(true).default_size(usual.min(most)).size_range(least..=most)
}

/// The panel on the right, which changes with the mode.
pub(super) fn side(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    if !editor.settings().shows_panel(Panel::Side) {
        return;
    }
    let window = ui.ctx().content_rect().width();
    // Each size of window keeps a width of its own, so that a panel that has given way comes back.
    let is_narrow = window < 1000.0;
    let (usual, share) = if is_narrow { (250.0, 0.36) } else { (320.0, 0.45) };
    let panel = resizable(ui, egui::Panel::right(egui::Id::unique(("side", is_narrow))), usual, 250.0, share);
    panel.frame(frame(ui, Margin::ZERO)).show(ui, |ui| {
        let bottom = ui.max_rect().bottom();
        let scroll = egui::ScrollArea::vertical().id_salt(editor.mode() as u8).auto_shrink(false);
        scroll.content_margin(Margin::symmetric(if is_narrow { 12 } else { 16 }, 14)).show(ui, |ui| {
            match editor.modes() {
                Modes::Edit => edit(ui, editor, actions, bottom),
                Modes::Play(play) => play::show(ui, play, editor, actions),
                Modes::Explain(explain) => explain::show(ui, explain, actions, bottom),
            }
        });
    });
}

fn edit(ui: &mut Ui, editor: &Editor, actions: &mut Actions, bottom: f32) {
    ui.label(editor.board().rules().summary());
    ui.separator();
    verdict::show(ui, editor, actions);
    if editor.input().tool() == Tool::Route {
        route::show(ui, editor, actions);
    }
    solve::result(ui, editor, actions);
    Stop::SidePanel.mark(&widgets::fold(ui, "Overlays", |ui| solve::overlays(ui, editor, actions)));
    widgets::fold(ui, "Rules", |ui| rules::show(ui, editor, actions));
    widgets::fold(ui, "Steps", |ui| solve::steps(ui, editor, actions, bottom));
}
