use eframe::egui::Ui;

use super::layout::{Buttons, field, form};
use super::sample;
use crate::editor::forms::BuildForm;
use crate::editor::{Action, Editor};
use crate::plural;
use crate::puzzle::Kind;
use crate::ui::canvas::ShapePainter;
use crate::ui::{Actions, widgets};

const FORM_WIDTH: f32 = 360.0;

pub(super) fn show(
    ui: &mut Ui,
    values: &mut BuildForm,
    editor: &Editor,
    is_new: bool,
    painter: &mut ShapePainter,
    actions: &mut Actions,
) -> Buttons {
    ui.heading("Build around the answer");
    let sampler = editor.forms().sampler();
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(FORM_WIDTH);
            form(ui, |ui| fields(ui, values, editor.board().kind(), is_new, actions));
            let cells = if values.selection.is_some() { "selected" } else { "other" };
            widgets::note(
                ui,
                format!("The {cells} cells are filled with false trails, so that this is the only best path."),
            );
        });
        ui.vertical(|ui| sample::show(ui, sampler, painter));
    });
    Buttons { can_confirm: sampler.failure().is_none(), ..Buttons::confirm("Use this board") }
}

fn fields(ui: &mut Ui, values: &mut BuildForm, kind: Kind, is_new: bool, actions: &mut Actions) {
    let name = if kind == Kind::Letters { "Word" } else { "Numbers" };
    let answer = field(ui, name, |ui| widgets::hinted_text_box(ui, name, &mut values.answer, "Left to chance", 250.0));
    if is_new {
        answer.request_focus();
    }
    if !values.route.is_empty() {
        let drawn = format!("As drawn, {}", plural(values.route.len(), "cell"));
        field(ui, "Route", |ui| {
            widgets::choices(ui, &mut values.uses_route, [(true, drawn), (false, "Find one".into())])
        });
    }
    sample::difficulty_field(ui, &mut values.difficulty);
    if let Some(keeps_holes) = &mut values.keeps_holes {
        field(ui, "Shape", |ui| widgets::checkbox(ui, keeps_holes, "Keep the holes"));
    }
    if field(ui, "", |ui| ui.button("Another").on_hover_text("Build another board like this")).clicked() {
        actions.push(Action::Reseed);
    }
}
