//! The controls for a number puzzle's rules, which the side panel and the forms lay out.

use eframe::egui::{self, Ui};
use itertools::Itertools;

use super::style::CONTROL_HEIGHT;
use super::widgets;
use crate::Choice;
use crate::format::{PROBLEMS, Problem};
use crate::puzzle::{Kind, NumberRules, Order, Rules, Scoring};

/// The list of known problems. Returns the one that is picked.
pub(super) fn problem_list(ui: &mut Ui, rules: Rules, width: f32) -> Option<Problem> {
    let current = Problem::families(Kind::Numbers).find(|problem| problem.has_rules(rules));
    let name = current.map_or("Rules of your own", |problem| problem.family);
    let mut picked = None;
    ui.name_inputs("Problem", |ui| {
        egui::ComboBox::from_id_salt("problem").selected_text(name).width(width).height(300.0).show_ui(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for problem in Problem::families(Kind::Numbers) {
                if ui.selectable_label(current == Some(problem), problem.family).clicked() {
                    picked = Some(problem);
                }
                let judges = PROBLEMS.iter().filter(|judge| judge.family == problem.family).join(", ");
                ui.indent(problem.family, |ui| widgets::note(ui, judges));
            }
        })
    });
    picked
}

pub(super) fn order(ui: &mut Ui, rules: &mut NumberRules) {
    even_choices::<Order>(ui, &mut rules.order);
}

pub(super) fn score(ui: &mut Ui, rules: &mut NumberRules) {
    even_choices::<Scoring>(ui, &mut rules.score);
}

/// Buttons of one width, so that those of the options line up.
fn even_choices<T: Choice + PartialEq + ToString>(ui: &mut Ui, value: &mut T) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for &option in T::ALL {
        if widgets::choice(ui, &option.to_string(), *value == option, egui::vec2(67.0, CONTROL_HEIGHT)).clicked() {
            *value = option;
        }
    }
}
