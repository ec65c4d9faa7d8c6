use eframe::egui::{self, Ui};

use crate::editor::document::Edit;
use crate::editor::input::{Command, Tool};
use crate::editor::{Action, Editor, sentence};
use crate::puzzle::Reshape;
use crate::ui::style::CONTROL_HEIGHT;
use crate::ui::widgets::{self, Commit};
use crate::ui::{Actions, commands};

pub(super) fn show(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    widgets::section(ui, "Rules");
    let board = editor.board();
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
    if let Some(jump) = board.rules().max_jump()
        && let Some(jump) = widgets::row(ui, "Longest jump", |ui| widgets::jump_box(ui, jump, Commit::WhenDone))
    {
        actions.push(Action::Edit(Edit::SetRules { rules: board.rules().with_max_jump(jump), start: None }));
    }
    widgets::note(ui, board.rules().summary());
}
