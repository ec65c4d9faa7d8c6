//! The tools, beside the board that they work on.

use eframe::egui::{self, Ui, vec2};
use strum::VariantArray;

use crate::editor::Editor;
use crate::editor::input::{Command, Tool};
use crate::ui::icons::Icon;
use crate::ui::style::{self, colour};
use crate::ui::{Actions, commands, widgets};

pub(super) fn show(ui: &mut Ui, frame: egui::Frame, editor: &Editor, actions: &mut Actions) {
    let theme = style::theme(ui);
    let panel = egui::Panel::left("tools").show_separator_line(false).resizable(false).exact_size(52.0);
    panel.frame(frame.inner_margin(egui::Margin { left: 10, top: 12, ..Default::default() })).show(ui, |ui| {
        let card = egui::Frame::new().fill(colour(theme.panel)).stroke((1.0, colour(theme.edge))).corner_radius(10);
        card.inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for &tool in Tool::VARIANTS {
                commands::control(ui, editor, actions, Command::Use(tool), |ui, on| {
                    widgets::bare_icon_button(ui, icon(tool), tool.row().label, on, vec2(32.0, 32.0))
                });
            }
        });
    });
}

fn icon(tool: Tool) -> Icon {
    match tool {
        Tool::Select => Icon::Select,
        Tool::Paint => Icon::Paint,
        Tool::Fill => Icon::Fill,
        Tool::Erase => Icon::Erase,
        Tool::Start => Icon::Start,
        Tool::Route => Icon::Route,
    }
}
