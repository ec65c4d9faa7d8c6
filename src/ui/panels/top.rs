//! The menu bar and the toolbar.

use eframe::egui::containers::menu::MenuConfig;
use eframe::egui::{self, Align, Id, Layout, Margin, Response, Ui, vec2};

use crate::editor::{Command, Editor, Intent, MENUS, MenuItem, Mode, Tool, examples};
use crate::ui::commands;
use crate::ui::style::CONTROL_HEIGHT;

pub(in crate::ui) fn focus_menus(ctx: &egui::Context) {
    focus(ctx, "first menu");
}

pub(in crate::ui) fn focus_toolbar(ctx: &egui::Context) {
    focus(ctx, "first tool");
}

fn focus(ctx: &egui::Context, name: &str) {
    if let Some(id) = ctx.data(|data| data.get_temp(Id::unique(name))) {
        ctx.memory_mut(|memory| memory.request_focus(id));
    }
}

fn remember(response: &Response, name: &str) {
    response.ctx.data_mut(|data| data.insert_temp(Id::unique(name), response.id));
}

pub(in crate::ui) fn top(ui: &mut Ui, editor: &mut Editor) {
    let margin = Margin { left: 8, right: 14, top: 4, bottom: 10 };
    egui::Panel::top("top").frame(super::frame(ui, margin)).show(ui, |ui| {
        let bar =
            egui::MenuBar::new().style(commands::menu_style).config(MenuConfig::new().style(commands::menu_style));
        bar.ui(ui, |ui| {
            for (index, (name, items)) in MENUS.into_iter().enumerate() {
                let response = ui.menu_button(name, |ui| menu(ui, editor, items)).response;
                if index == 0 {
                    remember(&response, "first menu");
                }
            }
        });
        ui.horizontal(|ui| toolbar(ui, editor));
    });
}

fn menu(ui: &mut Ui, editor: &mut Editor, items: &[MenuItem]) {
    ui.set_min_width(190.0);
    for item in items {
        match item {
            MenuItem::Command(command) => commands::menu_item(ui, editor, *command),
            MenuItem::Separator => _ = ui.add(egui::Separator::default().spacing(9.0)),
            MenuItem::Submenu(name, items) => _ = ui.menu_button(*name, |ui| menu(ui, editor, items)),
            MenuItem::RecentFiles => {
                let files = editor
                    .preferences
                    .recent
                    .iter()
                    .map(|path| (path.display().to_string(), Intent::Open(Some(path.clone()))));
                openers(ui, "Open Recent", files.collect(), editor);
            }
            MenuItem::Examples => {
                let puzzles =
                    examples().iter().enumerate().map(|(index, puzzle)| (puzzle.name(index), Intent::Example(index)));
                openers(ui, "Examples", puzzles.collect(), editor);
            }
        }
    }
}

/// A submenu whose items each open a document.
fn openers(ui: &mut Ui, name: &str, items: Vec<(String, Intent)>, editor: &mut Editor) {
    let obstacle =
        editor.obstacle(Command::Open).or(items.is_empty().then_some("No file has been opened or saved yet"));
    let submenu = ui.add_enabled_ui(obstacle.is_none(), |ui| {
        ui.menu_button(name, |ui| {
            for (label, intent) in items {
                if ui.button(label).clicked() {
                    editor.request(intent);
                    ui.close();
                }
            }
        })
    });
    submenu.inner.response.on_disabled_hover_text(obstacle.unwrap_or_default());
}

fn toolbar(ui: &mut Ui, editor: &mut Editor) {
    let modes = [Mode::Edit, Mode::Play, Mode::Explain].map(Command::Enter);
    let tools = [Tool::Select, Tool::Paint, Tool::Fill, Tool::Erase, Tool::Start].map(Command::Use);
    let (width, gap, padding) = if super::is_narrow(ui) { (44.0, 8.0, 7.0) } else { (66.0, 26.0, 12.0) };
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, padding);
    ui.add_space(6.0);
    for group in [&modes[..], &tools, &[Command::Undo, Command::Redo]] {
        for &command in group {
            let response = commands::button(ui, editor, command, vec2(width, CONTROL_HEIGHT));
            if command == modes[0] {
                remember(&response, "first tool");
            }
        }
        ui.add_space(gap);
    }
    if ui.available_width() > 90.0 {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            commands::button(ui, editor, Command::Generate, vec2(90.0, CONTROL_HEIGHT))
        });
    }
}
