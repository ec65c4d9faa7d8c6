use eframe::egui::{self, Ui};

use crate::editor::document::Edit;
use crate::editor::input::{Command, Tool};
use crate::editor::{Action, Editor, sentence};
use crate::puzzle::{Kind, Reshape, Rules};
use crate::ui::style::CONTROL_HEIGHT;
use crate::ui::widgets::{self, Commit};
use crate::ui::{Actions, commands, rules};

pub(super) fn show(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    widgets::section(ui, "Rules");
    let board = editor.board();
    if board.kind() == Kind::Numbers
        && let Some(problem) = rules::problem_list(ui, board.rules(), ui.available_width())
    {
        actions.push(Action::Edit(Edit::SetRules {
            rules: problem.rules_from(board.rules()),
            start: Some(problem.start),
        }));
    }
    if let Some(size) = widgets::row(ui, "Size", |ui| widgets::size_boxes(ui, board.size(), Commit::WhenDone)) {
        actions.push(Action::Edit(Edit::Reshape(Reshape::resize(size))));
    }
    widgets::row(ui, "Start", |ui| {
        let button = egui::Button::new(sentence(board.start())).wrap_mode(egui::TextWrapMode::Extend);
        let response = ui.add_sized([137.0, CONTROL_HEIGHT], button);
        egui::Popup::menu(&response).style(commands::menu_style).show(|ui| {
            commands::control(ui, editor, actions, Command::Use(Tool::Start), |ui, _| {
                ui.button("Click a cell to start on")
            });
            commands::menu_item(ui, editor, actions, Command::StartHere);
            commands::menu_item(ui, editor, actions, Command::StartAnywhere);
        });
    });
    if let Some(before) = board.rules().numbers() {
        let mut options = before;
        let jump = widgets::row(ui, "Longest jump", |ui| widgets::jump_box(ui, before.max_jump, Commit::WhenDone));
        options.max_jump = jump.unwrap_or(before.max_jump);
        option_row(ui, "Order", |ui| rules::order(ui, &mut options));
        option_row(ui, "Score", |ui| rules::score(ui, &mut options));
        if options != before {
            actions.push(Action::Edit(Edit::SetRules { rules: Rules::Numbers(options), start: None }));
        }
    }
    widgets::note(ui, board.rules().summary());
}

/// A row whose controls line up with the size boxes, and read from the left.
fn option_row(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui)) {
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    widgets::row(ui, label, |ui| ui.allocate_ui_with_layout(egui::vec2(137.0, CONTROL_HEIGHT), layout, controls));
}
