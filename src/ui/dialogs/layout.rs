//! The pieces that dialogs are made of.

use eframe::egui::{self, Response, Ui};

use crate::ui::style::CONTROL_HEIGHT;
use crate::ui::widgets;

pub(super) struct Buttons {
    pub(super) confirm: &'static str,
    pub(super) can_confirm: bool,
    pub(super) enter_confirms: bool,
    pub(super) decline: Option<&'static str>,
    pub(super) cancel: Option<&'static str>,
}

impl Buttons {
    pub(super) fn confirm(confirm: &'static str) -> Self {
        Self { confirm, can_confirm: true, enter_confirms: true, decline: None, cancel: Some("Cancel") }
    }

    pub(super) fn only(confirm: &'static str) -> Self {
        Self { cancel: None, ..Self::confirm(confirm) }
    }
}

pub(super) fn say(ui: &mut Ui, title: &str, text: &str) {
    ui.heading(title);
    ui.label(text);
}

/// Labelled controls, lined up. Its body calls [`field`] for each.
pub(super) fn form(ui: &mut Ui, fields: impl FnOnce(&mut Ui)) {
    ui.add_space(4.0);
    egui::Grid::new("form").num_columns(2).spacing([16.0, 6.0]).min_row_height(CONTROL_HEIGHT).show(ui, fields);
    ui.add_space(4.0);
}

pub(super) fn field<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    ui.label(label);
    let result = ui.horizontal(control).inner;
    ui.end_row();
    result
}

/// A dialog's one text box.
pub(super) fn entry(ui: &mut Ui, name: &str, text: &mut String, is_new: bool) {
    take_the_keyboard(&widgets::text_box(ui, name, text, f32::INFINITY), is_new);
}

/// Gives a box the keyboard at first, and whenever nothing else has it.
pub(super) fn take_the_keyboard(response: &Response, is_new: bool) {
    if is_new || response.ctx.memory(egui::Memory::focused).is_none() {
        response.request_focus();
    }
}
