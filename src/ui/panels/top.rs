//! The menu bar and the toolbar.

use eframe::egui::containers::menu::MenuConfig;
use eframe::egui::{self, Align, Key, Layout, Margin, Response, Ui, vec2};
use strum::VariantArray;

use crate::editor::files::{Request, examples};
use crate::editor::input::{Command, MenuItem, Tool, menus};
use crate::editor::modes::Mode;
use crate::editor::{Action, Editor};
use crate::ui::focus::Stop;
use crate::ui::style::CONTROL_HEIGHT;
use crate::ui::{Actions, commands};

pub(in crate::ui) fn top(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    let margin = Margin { left: 8, right: 14, top: 4, bottom: 10 };
    egui::Panel::top("top").frame(super::frame(ui, margin)).show(ui, |ui| {
        let bar =
            egui::MenuBar::new().style(commands::menu_style).config(MenuConfig::new().style(commands::menu_style));
        bar.ui(ui, |ui| {
            let titles = Vec::from_iter(
                menus()
                    .iter()
                    .map(|each| ui.menu_button(each.title, |ui| menu(ui, editor, actions, &each.items)).response),
            );
            Stop::Menus.mark(&titles[0]);
            move_between_menus(ui.ctx(), &titles);
        });
        ui.horizontal(|ui| toolbar(ui, editor, actions));
    });
}

/// What a desktop's menu bar does: Down opens a menu, and then Left, Right or the pointer opens its neighbours.
fn move_between_menus(ctx: &egui::Context, titles: &[Response]) {
    let popup = |index: usize| egui::Popup::default_response_id(&titles[index]);
    let pressed = |key| ctx.input(|input| input.key_pressed(key));
    let wanted = match (0..titles.len()).find(|&index| egui::Popup::is_id_open(ctx, popup(index))) {
        None => titles.iter().position(|title| title.has_focus() && pressed(Key::ArrowDown)),
        Some(open) if pressed(Key::ArrowRight) => Some((open + 1) % titles.len()),
        Some(open) if pressed(Key::ArrowLeft) => Some((open + titles.len() - 1) % titles.len()),
        Some(open) => titles
            .iter()
            .position(Response::hovered)
            .filter(|&index| index != open && ctx.input(|input| input.pointer.is_moving())),
    };
    if let Some(index) = wanted {
        egui::Popup::open_id(ctx, popup(index));
        ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        titles[index].request_focus();
    }
}

fn menu(ui: &mut Ui, editor: &Editor, actions: &mut Actions, items: &[MenuItem]) {
    ui.set_min_width(190.0);
    for item in items {
        match item {
            MenuItem::Command(command) => commands::menu_item(ui, editor, actions, *command),
            MenuItem::Separator => _ = ui.add(egui::Separator::default().spacing(9.0)),
            MenuItem::Submenu(submenu) => {
                _ = ui.menu_button(submenu.title, |ui| menu(ui, editor, actions, &submenu.items))
            }
            MenuItem::RecentFiles => {
                let files = editor
                    .settings()
                    .preferences()
                    .recent
                    .iter()
                    .map(|path| (path.display().to_string(), Request::Open(Some(path.clone()))));
                openers(ui, "Open Recent", files.collect(), actions);
            }
            MenuItem::Examples => {
                let puzzles =
                    examples().iter().enumerate().map(|(index, puzzle)| (puzzle.name(index), Request::Example(index)));
                openers(ui, "Examples", puzzles.collect(), actions);
            }
        }
    }
}

/// A submenu whose items each open a document.
fn openers(ui: &mut Ui, name: &str, items: Vec<(String, Request)>, actions: &mut Actions) {
    let submenu = ui.add_enabled_ui(!items.is_empty(), |ui| {
        ui.menu_button(name, |ui| {
            for (label, request) in items {
                if ui.button(label).clicked() {
                    actions.push(Action::File(request));
                    ui.close();
                }
            }
        })
    });
    submenu.inner.response.on_disabled_hover_text("No file has been opened or saved yet");
}

fn toolbar(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    let modes = [Mode::Edit, Mode::Play, Mode::Explain].map(Command::Enter);
    let tools = Vec::from_iter(Tool::VARIANTS.iter().copied().map(Command::Use));
    let (width, gap, padding) = if super::is_narrow(ui) { (44.0, 8.0, 7.0) } else { (66.0, 26.0, 12.0) };
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = padding;
    ui.add_space(6.0);
    for group in [&modes[..], &tools, &[Command::Undo, Command::Redo]] {
        for &command in group {
            let response = commands::button(ui, editor, actions, command, vec2(width, CONTROL_HEIGHT));
            if command == modes[0] {
                Stop::Toolbar.mark(&response);
            }
        }
        ui.add_space(gap);
    }
    if ui.available_width() > 90.0 {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            commands::button(ui, editor, actions, Command::Generate, vec2(90.0, CONTROL_HEIGHT))
        });
    }
}
