//! The controls for a board's size and rules, which the side panel and the forms lay out.

use eframe::egui::{self, Ui};
use itertools::Itertools;

use super::number_box::{Commit, STEPPER_WIDTH, stepper};
use super::{switch, widgets};
use crate::Choice;
use crate::format::{PROBLEMS, Problem};
use crate::puzzle::{Jump, Kind, MAX_SIDE, NumberRules, Order, Rules, Scoring, Size};

/// Puts a control beside its label.
pub(super) type Row = fn(&mut Ui, &str, &mut dyn FnMut(&mut Ui));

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

pub(super) fn options(ui: &mut Ui, row: Row, rules: &mut NumberRules, commit: Commit) {
    let NumberRules { max_jump, order, score } = rules;
    row(ui, "Order", &mut |ui| _ = switch::sized(ui, order, Order::ALL, STEPPER_WIDTH));
    row(ui, "Score", &mut |ui| _ = switch::sized(ui, score, Scoring::ALL, STEPPER_WIDTH));
    row(ui, "Longest jump", &mut |ui| {
        *max_jump =
            stepper(ui, "Longest jump", max_jump.get(), 1..=u32::MAX, commit).and_then(Jump::new).unwrap_or(*max_jump);
    });
}

pub(super) fn size(ui: &mut Ui, row: Row, size: Size, commit: Commit) -> Size {
    let [rows, cols] = [("Rows", size.rows()), ("Columns", size.cols())].map(|(name, mut lines)| {
        row(ui, name, &mut |ui| lines = stepper(ui, name, lines, 1..=MAX_SIDE, commit).unwrap_or(lines));
        lines
    });
    Size::clamped(rows, cols)
}
