//! The small forms.

use std::sync::Arc;

use eframe::egui::{self, Ui, vec2};

use super::layout::{Buttons, entry, field, form, say, take_the_keyboard};
use crate::Choice;
use crate::format::Problem;
use crate::puzzle::{Edge, Kind, Rules, Size, Start};
use crate::ui::long_text::{self, Field, LongText};
use crate::ui::number_box::Commit;
use crate::ui::rules;
use crate::ui::widgets;

fn row(ui: &mut Ui, label: &str, control: &mut dyn FnMut(&mut Ui)) {
    field(ui, label, control);
}

pub(super) fn size_field(ui: &mut Ui, size: &mut Size) {
    *size = rules::size(ui, row, *size, Commit::AsTyped);
}

/// The fields for rules, in any form that makes boards. Returns the problem, if one is picked.
pub(super) fn rules_fields(ui: &mut Ui, rules: &mut Rules) -> Option<Problem> {
    let mut kind = rules.kind();
    let mut picked = field(ui, "Kind", |ui| widgets::choices(ui, &mut kind, widgets::named(Kind::ALL)))
        .then(|| Problem::classic(kind));
    if let Rules::Numbers(options) = rules {
        picked = picked.or(field(ui, "Problem", |ui| rules::problem_list(ui, Rules::Numbers(*options), 200.0)));
        rules::options(ui, row, options, Commit::AsTyped);
    }
    if let Some(problem) = picked {
        *rules = problem.rules_from(*rules);
    }
    picked
}

pub(super) fn new_puzzle(ui: &mut Ui, size: &mut Size, rules: &mut Rules, start: &mut Start) -> Buttons {
    ui.heading("New puzzle");
    form(ui, |ui| {
        size_field(ui, size);
        if let Some(problem) = rules_fields(ui, rules) {
            *start = problem.start;
        }
        field(ui, "Start", |ui| {
            widgets::choices(ui, start, [(Start::default(), "Top left"), (Start::Anywhere, "Anywhere")])
        });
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
