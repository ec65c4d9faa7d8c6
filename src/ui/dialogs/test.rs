use eframe::egui::{self, Ui};

use super::layout::{Buttons, field, form};
use crate::Choice;
use crate::editor::Action;
use crate::editor::files::Request;
use crate::editor::forms::TestForm;
use crate::format::Problem;
use crate::ui::number_box::{Commit, stepper};
use crate::ui::{Actions, widgets};

pub(super) fn show(ui: &mut Ui, values: &mut TestForm, is_new: bool, actions: &mut Actions) -> Buttons {
    ui.heading("Test my program");
    widgets::note(ui, "It is given the judge's input on standard input, and must print the judge's output.");
    form(ui, |ui| {
        field(ui, "Problem", |ui| problem_list(ui, &mut values.problem));
        field(ui, "", |ui| widgets::note(ui, values.problem.help()));
        field(ui, "Program", |ui| {
            let mut file = values.file.clone();
            let text = widgets::hinted_text_box(ui, "Program", &mut file, "A compiled program, or a script", 300.0);
            if is_new && file.is_empty() {
                text.request_focus();
            }
            if text.changed() {
                values.set_file(file);
            }
            if ui.button("Choose…").clicked() {
                actions.push(Action::File(Request::ChooseProgram));
            }
        });
        field(ui, "Interpreter", |ui| {
            widgets::hinted_text_box(ui, "Interpreter", &mut values.interpreter, "None, unless it is a script", 300.0)
        });
        field(ui, "Arguments", |ui| widgets::hinted_text_box(ui, "Arguments", &mut values.arguments, "None", 300.0));
        let inputs = [(false, "Generated boards"), (true, "This file's puzzles")];
        field(ui, "Run it on", |ui| widgets::choices(ui, &mut values.uses_own_puzzles, inputs));
        field(ui, "Time limit", |ui| {
            values.seconds =
                stepper(ui, "Time limit", values.seconds, 1..=3600, Commit::AsTyped).unwrap_or(values.seconds);
            ui.label("seconds a run");
        });
    });
    Buttons { can_confirm: !values.file.trim().is_empty(), ..Buttons::confirm("Run") }
}

fn problem_list(ui: &mut Ui, chosen: &mut Problem) {
    let name = |problem: &Problem| format!("{problem}: {}", problem.family);
    let list = egui::ComboBox::from_id_salt("judge").selected_text(name(chosen)).width(316.0).height(340.0);
    ui.name_inputs("Problem", |ui| {
        list.show_ui(ui, |ui| {
            for problem in Problem::ALL {
                ui.selectable_value(chosen, *problem, name(problem));
            }
        })
    });
}
