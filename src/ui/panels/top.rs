//! The bar at the top: the menus, the switch between modes, and the chief commands of each.

use eframe::egui::containers::menu::MenuConfig;
use eframe::egui::{self, Align, Key, Layout, Margin, Response, Ui, UiBuilder, vec2};

use crate::editor::files::{Request, examples};
use crate::editor::input::{Command, Menu, MenuItem, menus};
use crate::editor::modes::Mode;
use crate::editor::settings::Panel;
use crate::editor::{Action, Editor};
use crate::ui::focus::Stop;
use crate::ui::icons::Icon;
use crate::ui::style::CONTROL_HEIGHT;
use crate::ui::switch::{self, Segment};
use crate::ui::{Actions, commands, widgets};

pub(in crate::ui) fn top(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    let panel = egui::Panel::top("top").resizable(false).exact_size(46.0);
    panel.frame(super::frame(ui, Margin::symmetric(8, 9))).show(ui, |ui| {
        let whole = ui.max_rect();
        let is_roomy = whole.width() >= 1000.0;
        let bar =
            egui::MenuBar::new().style(commands::menu_style).config(MenuConfig::new().style(commands::menu_style));
        let menus_end = bar.ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = if is_roomy { 9.0 } else { 4.0 };
            ui.spacing_mut().interact_size = vec2(0.0, CONTROL_HEIGHT);
            commands::control(ui, editor, actions, Command::Toggle(Panel::List), |ui, _| {
                widgets::bare_icon_button(ui, Icon::List, "Show or hide the list", false, vec2(30.0, CONTROL_HEIGHT))
            });
            let title = |each: &Menu| ui.menu_button(each.title, |ui| menu(ui, editor, actions, &each.items)).response;
            let titles = Vec::from_iter(menus().iter().map(title));
            Stop::Menus.mark(&titles[0]);
            move_between_menus(ui.ctx(), &titles);
            ui.cursor().left()
        });

        let segment_width = if is_roomy { 88.0 } else { 58.0 };
        let left = (whole.center().x - 1.5 * segment_width).max(menus_end.inner + 8.0);
        let rest = UiBuilder::new().max_rect(whole.with_min_x(left)).layout(Layout::left_to_right(Align::Center));
        ui.scope_builder(rest, |ui| {
            mode_switch(ui, editor, actions, segment_width);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| mode_commands(ui, editor, actions));
        });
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

fn mode_switch(ui: &mut Ui, editor: &Editor, actions: &mut Actions, width: f32) {
    switch::track(ui, |ui| {
        for (mode, icon) in [(Mode::Edit, Icon::Edit), (Mode::Play, Icon::Game), (Mode::Explain, Icon::Lesson)] {
            let command = Command::Enter(mode);
            let segment =
                Segment { label: command.label(), icon: (width > 80.0).then_some(icon), width, text_size: 13.5 };
            let response = commands::control(ui, editor, actions, command, |ui, on| switch::segment(ui, segment, on));
            if mode == Mode::Edit {
                Stop::Toolbar.mark(&response);
            }
        }
    });
}

/// The commands that matter most in the present mode, from the right. Labels give way first, and then buttons.
fn mode_commands(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    let present = (Command::Present, Icon::Present);
    let (labelled, bare): (&[_], &[_]) = match editor.mode() {
        Mode::Edit => (
            &[(Command::Export, Icon::Export), (Command::Generate, Icon::Generate)],
            &[(Command::TestProgram, Icon::Test), present, (Command::Redo, Icon::Redo), (Command::Undo, Icon::Undo)],
        ),
        Mode::Play => (&[present], &[]),
        Mode::Explain => (&[(Command::ExportReplay, Icon::Export), present], &[]),
    };
    ui.spacing_mut().item_spacing.x = 4.0;
    let has_labels = ui.available_width() > 112.0 * labelled.len() as f32 + 36.0 * bare.len() as f32;
    for (index, &(command, icon)) in labelled.iter().chain(bare).enumerate() {
        if ui.available_width() < 36.0 {
            break;
        }
        commands::control(ui, editor, actions, command, |ui, _| {
            if has_labels && index < labelled.len() {
                widgets::labelled_button(ui, Some(icon), command.label().trim_end_matches('…'))
            } else {
                widgets::bare_icon_button(ui, icon, command.label(), false, vec2(32.0, CONTROL_HEIGHT))
            }
        });
    }
}
