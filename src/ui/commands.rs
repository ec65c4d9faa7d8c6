//! A command as a button, a checkbox or a menu item.

use eframe::egui::{self, Button, KeyboardShortcut, Modifiers, Response, Ui, Vec2, WidgetInfo, accesskit::Role};

use super::widgets::{self, Icon};
use crate::editor::{Command, Editor, Shortcut};

pub(super) fn to_egui(shortcut: Shortcut) -> Option<KeyboardShortcut> {
    let modifiers =
        Modifiers { command: shortcut.command, shift: shortcut.shift, alt: shortcut.alt, ..Modifiers::NONE };
    Some(KeyboardShortcut::new(modifiers, egui::Key::from_name(shortcut.key)?))
}

pub(super) fn shortcut_text(ctx: &egui::Context, command: Command) -> String {
    let shortcut = command.shortcuts().find_map(to_egui);
    shortcut.map_or_else(String::new, |shortcut| {
        ctx.format_shortcut(&shortcut).replace("Equals", "=").replace("Minus", "-")
    })
}

/// Adds a control that runs `command`. While that is not possible it is disabled, and says why.
pub(super) fn control(
    ui: &mut Ui,
    editor: &mut Editor,
    command: Command,
    add: impl FnOnce(&mut Ui, bool) -> Response,
) -> Response {
    let (obstacle, is_on) = (editor.obstacle(command), editor.is_on(command) == Some(true));
    let response = ui.add_enabled_ui(obstacle.is_none(), |ui| add(ui, is_on)).inner;
    if response.clicked() {
        editor.run(command);
    }
    response.on_disabled_hover_text(obstacle.unwrap_or_default()).on_hover_ui(|ui| {
        ui.label(command.tooltip());
        let keys = shortcut_text(ui.ctx(), command);
        if !keys.is_empty() {
            widgets::note(ui, keys);
        }
    })
}

pub(super) fn button(ui: &mut Ui, editor: &mut Editor, command: Command, size: Vec2) -> Response {
    let is_choice = editor.is_on(command).is_some();
    control(ui, editor, command, |ui, on| match is_choice {
        true => widgets::choice(ui, command.label(), on, size),
        false => ui.add_sized(size, Button::new(command.label()).wrap_mode(egui::TextWrapMode::Extend)),
    })
}

pub(super) fn icon_button(ui: &mut Ui, editor: &mut Editor, command: Command, icon: Icon) {
    control(ui, editor, command, |ui, _| widgets::icon_button(ui, icon, command.label()));
}

pub(super) fn checkbox(ui: &mut Ui, editor: &mut Editor, command: Command, label: &str) -> Response {
    control(ui, editor, command, |ui, mut on| widgets::checkbox(ui, &mut on, label))
}

pub(super) fn menu_item(ui: &mut Ui, editor: &mut Editor, command: Command) {
    let response = control(ui, editor, command, |ui, on| {
        let keys = shortcut_text(ui.ctx(), command);
        let response = ui.add(
            Button::new(command.label()).shortcut_text(format!("{}    {keys}", if on { "✓" } else { "" }).trim_end()),
        );
        response.widget_info(|| WidgetInfo::selected(Role::MenuItem, ui.is_enabled(), on, command.label()));
        response
    });
    // A click closes a menu by itself, but Enter does not.
    if response.clicked() {
        ui.close();
    }
}

/// Roomier than egui's own menus.
pub(super) fn menu_style(style: &mut egui::Style) {
    egui::containers::menu::menu_style(style);
    style.spacing.button_padding = egui::vec2(10.0, 3.0);
    style.spacing.interact_size.y = 25.0;
    style.spacing.item_spacing = egui::vec2(2.0, 1.0);
}
