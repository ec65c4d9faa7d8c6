//! The small forms.

use std::sync::Arc;

use eframe::egui::{self, Ui, vec2};

use super::layout::{Buttons, entry, field, form, say, take_the_keyboard};
use crate::Choice;
use crate::puzzle::{Edge, Kind, Rules, Size};
use crate::ui::long_text::{self, Field, LongText};
use crate::ui::widgets::{self, Commit};

pub(super) fn size_field(ui: &mut Ui, size: &mut Size) {
    *size = field(ui, "Size", |ui| widgets::size_boxes(ui, *size, Commit::AsTyped)).unwrap_or(*size);
}

/// The fields for rules, in any form that makes boards.
pub(super) fn rules_fields(ui: &mut Ui, rules: &mut Rules) {
    let mut kind = rules.kind();
    if field(ui, "Kind", |ui| widgets::choices(ui, &mut kind, widgets::named(Kind::ALL))) {
        *rules = Rules::classic(kind);
    }
    if let Some(jump) = rules.max_jump()
        && let Some(jump) = field(ui, "Longest jump", |ui| widgets::jump_box(ui, jump, Commit::AsTyped))
    {
        *rules = rules.with_max_jump(jump);
    }
}

pub(super) fn new_puzzle(ui: &mut Ui, size: &mut Size, rules: &mut Rules) -> Buttons {
    ui.heading("New puzzle");
    form(ui, |ui| {
        size_field(ui, size);
        rules_fields(ui, rules);
    });
    widgets::note(ui, rules.summary());
    Buttons::confirm("Create")
}

pub(super) fn rename(ui: &mut Ui, title: &mut Arc<str>, pages: &mut LongText, is_new: bool) -> Buttons {
    ui.heading("Rename the puzzle");
    let (response, edited) = pages.show(ui, Field::Title, title, |ui, page| {
        let edit = egui::TextEdit::singleline(page).id(Field::Title.id());
        ui.name_inputs("Title", |ui| ui.add(edit.desired_width(f32::INFINITY).margin(vec2(8.0, 6.0))))
    });
    take_the_keyboard(&response, is_new);
    if is_new && !LongText::is_paged(title) {
        long_text::select_all(ui, Field::Title);
    }
    if pages.pager(ui, Field::Title) {
        *title = "".into();
    } else if let Some(edited) = edited {
        *title = edited;
    }
    Buttons::confirm("Rename")
}

pub(super) fn resize(ui: &mut Ui, size: &mut Size, rows_at: &mut Edge, cols_at: &mut Edge) -> Buttons {
    ui.heading("Resize the board");
    form(ui, |ui| {
        size_field(ui, size);
        field(ui, "Rows change at the", |ui| {
            widgets::choices(ui, rows_at, [(Edge::First, "Top"), (Edge::Last, "Bottom")])
        });
        field(ui, "Columns change at the", |ui| {
            widgets::choices(ui, cols_at, [(Edge::First, "Left"), (Edge::Last, "Right")])
        });
    });
    Buttons::confirm("Resize")
}

pub(super) fn go_to(ui: &mut Ui, text: &mut String, is_new: bool) -> Buttons {
    say(ui, "Go to cell", "Type a row and a column, such as 12, 30.");
    entry(ui, "Row and column", text, is_new);
    Buttons::confirm("Go")
}
