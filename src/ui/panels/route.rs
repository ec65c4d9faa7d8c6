//! What the Route tool has drawn, and what to do with it.

use eframe::egui::{Label, RichText, Ui, vec2};

use crate::editor::Editor;
use crate::editor::input::Command;
use crate::plural;
use crate::puzzle::Kind;
use crate::ui::style::{CONTROL_HEIGHT, font};
use crate::ui::{Actions, commands, widgets};

pub(super) fn show(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    let board = editor.board();
    let cells = editor.route().map_or(&[][..], |route| route.path());
    let what = if board.kind() == Kind::Letters { "a word" } else { "numbers" };
    if cells.is_empty() {
        widgets::heading(ui, "Route");
        widgets::note(
            ui,
            format!("Drag or click along the path that you want as the answer. Then type {what} along it."),
        );
    } else {
        widgets::heading(ui, &format!("Route of {}", plural(cells.len(), "cell")));
        let spelled = board.spell(&cells[..cells.len().min(100)]).replace('.', "·");
        ui.add(Label::new(RichText::new(spelled).font(font(17.0, true))).truncate());
        widgets::note(ui, format!("Type {what} along it. Click one of its cells to go back."));
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        commands::control(ui, editor, actions, Command::Build, |ui, _| {
            widgets::choice(ui, Command::Build.label(), true, vec2(0.0, CONTROL_HEIGHT))
        });
        commands::button(ui, editor, actions, Command::ClearRoute, vec2(0.0, CONTROL_HEIGHT));
    });
    ui.separator();
}
