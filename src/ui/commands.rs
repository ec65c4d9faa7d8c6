//! A command as a button, a checkbox or a menu item.

use eframe::egui::{self, Button, KeyboardShortcut, Modifiers, Response, Ui, Vec2, WidgetInfo, accesskit::Role};

use super::Actions;
use super::icons::Icon;
use super::widgets;
use crate::editor::input::{Command, Shortcut};
use crate::editor::{Action, Editor};

pub(super) fn to_egui(shortcut: Shortcut) -> Option<KeyboardShortcut> {
    let modifiers =
        Modifiers { command: shortcut.command, shift: shortcut.shift, alt: shortcut.alt, ..Modifiers::NONE };
    Some(KeyboardShortcut::new(modifiers, egui::Key::from_name(shortcut.key)?))
}

pub(super) fn shortcut_text(ctx: &egui::Context, command: Command) -> String {
    // A Mac's function keys need Fn, so there the other shortcut is the one to show.
    let needs_fn = |shortcut: &Shortcut| ctx.os().is_mac() && shortcut.is_function_key();
    command.shortcuts().min_by_key(needs_fn).map_or_else(String::new, |shortcut| keys_text(ctx, shortcut))
}

pub(super) fn keys_text(ctx: &egui::Context, shortcut: Shortcut) -> String {
    let Some(keys) = to_egui(shortcut) else { return String::new() };
    let signs = [
        ("Equals", "="),
        ("Minus", "-"),
        ("Period", "."),
        ("Comma", ","),
        ("Slash", "/"),
        ("OpenBracket", "["),
        ("CloseBracket", "]"),
    ];
    signs.iter().fold(ctx.format_shortcut(&keys), |text, (name, sign)| text.replace(name, sign))
}

/// Adds a control that runs `command`. While that is not possible it is disabled, and says why.
pub(super) fn control(
    ui: &mut Ui,
    editor: &Editor,
    actions: &mut Actions,
    command: Command,
    add: impl FnOnce(&mut Ui, bool) -> Response,
) -> Response {
    let why_disabled = editor.why_disabled(command);
    let is_on = editor.is_on(command) == Some(true);
    let response = ui.add_enabled_ui(why_disabled.is_none(), |ui| add(ui, is_on)).inner;
    if response.clicked() {
        actions.push(Action::Run(command));
    }
    response.on_disabled_hover_text(why_disabled.unwrap_or_default()).on_hover_ui(|ui| {
        let keys = shortcut_text(ui.ctx(), command);
        widgets::heading(ui, format!("{}   {keys}", command.label().trim_end_matches('…')).trim_end());
        ui.label(command.tooltip());
    })
}

pub(super) fn button(ui: &mut Ui, editor: &Editor, actions: &mut Actions, command: Command, size: Vec2) -> Response {
    let is_choice = editor.is_on(command).is_some();
    control(ui, editor, actions, command, |ui, on| {
        if is_choice {
            widgets::choice(ui, command.label(), on, size)
        } else {
            ui.add_sized(size, Button::new(command.label()).wrap_mode(egui::TextWrapMode::Extend))
        }
    })
}

pub(super) fn icon_button(ui: &mut Ui, editor: &Editor, actions: &mut Actions, command: Command, icon: Icon) {
    control(ui, editor, actions, command, |ui, _| widgets::icon_button(ui, icon, command.label()));
}

pub(super) fn checkbox(ui: &mut Ui, editor: &Editor, actions: &mut Actions, command: Command, label: &str) -> Response {
    control(ui, editor, actions, command, |ui, mut on| widgets::checkbox(ui, &mut on, label))
}

pub(super) fn menu_item(ui: &mut Ui, editor: &Editor, actions: &mut Actions, command: Command) {
    let response = control(ui, editor, actions, command, |ui, on| {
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
