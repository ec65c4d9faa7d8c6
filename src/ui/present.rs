//! Present: the board and its sentence fill the screen.

use eframe::egui::{self, Align, Layout, Margin, Ui};

use super::icons::Icon;
use super::style::{self, colour, font};
use super::{Actions, commands, panels};
use crate::editor::input::Command;
use crate::editor::{Editor, sentence};

/// All but the canvas.
pub(super) fn show(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    let theme = style::theme(ui);
    let window = ui.max_rect().size();
    let frame = egui::Frame::new().fill(colour(theme.backdrop));
    let explain = editor.modes().explain();
    let top = egui::Panel::top("presenting").show_separator_line(false);
    top.frame(frame.inner_margin(Margin { bottom: 0, ..Margin::symmetric(20, 12) })).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                commands::control(ui, editor, actions, Command::Present, |ui, _| {
                    super::widgets::icon_button(ui, Icon::Close, "Stop presenting")
                });
                let mut heading = editor.document().puzzle().name(editor.document().focus().puzzle);
                if let Some(explain) = explain {
                    commands::icon_button(ui, editor, actions, Command::PresentCode, Icon::Code);
                    heading =
                        format!("{} · {}", explain.machine().algorithm(), explain.place(explain.machine().steps()));
                }
                if let Some(notice) = editor.notice().filter(|notice| notice.is_warning) {
                    heading = sentence(&notice.text);
                }
                let heading = egui::RichText::new(heading).font(font((window.y / 34.0).floor().max(15.0), true)).weak();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(egui::Label::new(heading).truncate()));
            });
        });
    });
    super::canvas::narrator(ui, editor, actions);
    if let Some(explain) = explain.filter(|_| editor.is_on(Command::PresentCode) == Some(true)) {
        let side = egui::Panel::right("presented code").show_separator_line(false).resizable(false);
        side.exact_size(0.42 * window.x).frame(frame.inner_margin(Margin { left: 0, ..Margin::same(24) })).show(
            ui,
            |ui| {
                let size = ui.available_height() / 17.0;
                ui.add_space(2.0 * size);
                panels::code(ui, explain.machine(), size);
            },
        );
    }
}
