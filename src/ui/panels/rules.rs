use eframe::egui::{self, Align, Layout, Ui, vec2};

use crate::editor::document::Edit;
use crate::editor::input::{Command, Tool};
use crate::editor::{Action, Editor, sentence};
use crate::puzzle::{Reshape, Rules};
use crate::ui::number_box::{Commit, STEPPER_WIDTH};
use crate::ui::style::CONTROL_HEIGHT;
use crate::ui::{Actions, commands, rules, widgets};

pub(super) fn show(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    let board = editor.board();
    ui.spacing_mut().item_spacing.y = 4.0;
    if let Some(before) = board.rules().numbers() {
        if let Some(problem) = rules::problem_list(ui, board.rules(), ui.available_width()) {
            let rules = problem.rules_from(board.rules());
            actions.push(Action::Edit(Edit::SetRules { rules, start: Some(problem.start) }));
        }
        let mut options = before;
        rules::options(ui, row, &mut options, Commit::WhenDone);
        if options != before {
            actions.push(Action::Edit(Edit::SetRules { rules: Rules::Numbers(options), start: None }));
        }
    }
    let size = rules::size(ui, row, board.size(), Commit::WhenDone);
    if size != board.size() {
        actions.push(Action::Reshape(Reshape::resize(size)));
    }
    widgets::row(ui, "Starts on", |ui| {
        ui.spacing_mut().button_padding.x = 4.0;
        let button = egui::Button::new(sentence(board.start())).wrap_mode(egui::TextWrapMode::Extend);
        let response = ui.add_sized([STEPPER_WIDTH, CONTROL_HEIGHT], button);
        egui::Popup::menu(&response).style(commands::menu_style).show(|ui| {
            commands::control(ui, editor, actions, Command::Use(Tool::Start), |ui, _| {
                ui.button("Click a cell to start on")
            });
            commands::menu_item(ui, editor, actions, Command::StartHere);
            commands::menu_item(ui, editor, actions, Command::StartAnywhere);
        });
    });
}

/// A row whose control lines up with the others, and reads from the left.
fn row(ui: &mut Ui, label: &str, control: &mut dyn FnMut(&mut Ui)) {
    let layout = Layout::left_to_right(Align::Center);
    widgets::row(ui, label, |ui| ui.allocate_ui_with_layout(vec2(STEPPER_WIDTH, CONTROL_HEIGHT), layout, control));
}
