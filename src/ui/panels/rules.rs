use eframe::egui::{self, Ui};

use crate::editor::{Command, Editor, Tool, sentence};
use crate::puzzle::Reshape;
use crate::ui::commands;
use crate::ui::style::CONTROL_HEIGHT;
use crate::ui::widgets::{self, Commit};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    widgets::section(ui, "Rules");
    let board = editor.board().clone();
    if let Some(size) = widgets::row(ui, "Size", |ui| widgets::size_boxes(ui, board.size(), Commit::WhenDone)) {
        editor.reshape(Reshape::resize(size));
    }
    widgets::row(ui, "Start", |ui| {
        let button = egui::Button::new(sentence(board.start())).wrap_mode(egui::TextWrapMode::Extend);
        let response = ui.add_sized([137.0, CONTROL_HEIGHT], button);
        egui::Popup::menu(&response).style(commands::menu_style).show(|ui| {
            commands::control(ui, editor, Command::Use(Tool::Start), |ui, _| ui.button("Click a cell to start on"));
            commands::menu_item(ui, editor, Command::StartHere);
            commands::menu_item(ui, editor, Command::StartAnywhere);
        });
    });
    let jump = board
        .rules()
        .max_jump()
        .and_then(|jump| widgets::row(ui, "Longest jump", |ui| widgets::jump_box(ui, jump, Commit::WhenDone)));
    jump.into_iter().for_each(|jump| editor.set_max_jump(jump));
    widgets::note(ui, board.rules().summary());
}
