use eframe::egui::{self, Event};
use gridwalk::editor::input::Command;
use itertools::Itertools;

use crate::driver::{Driver, LETTERS};

#[test]
fn shortcuts_are_real_keys_that_neither_clash_nor_take_a_cells_keys() {
    let shortcuts = Command::all().into_iter().flat_map(Command::shortcuts).collect_vec();
    assert_eq!(shortcuts.iter().duplicates().collect_vec(), [&shortcuts[0]; 0]);
    for shortcut in shortcuts {
        assert!(egui::Key::from_name(shortcut.key).is_some(), "{shortcut:?}");
        assert!(
            shortcut.command || shortcut.alt || shortcut.key == "Insert" || shortcut.is_function_key(),
            "{shortcut:?}"
        );
    }
}

#[test]
fn no_command_needs_a_function_key() {
    for command in Command::all().into_iter().filter(|command| command.shortcuts().next().is_some()) {
        assert!(command.shortcuts().any(|shortcut| !shortcut.is_function_key()), "{command:?}");
    }
}

#[test]
fn a_tool_is_chosen_by_the_digits_key_on_azerty() {
    let mut app = Driver::on(LETTERS);
    let (key, physical_key) = (egui::Key::Quote, Some(egui::Key::Num4));
    app.send([Event::Key { key, physical_key, pressed: true, repeat: false, modifiers: egui::Modifiers::COMMAND }])
        .settle();
    assert_eq!(app.editor().input().tool(), gridwalk::editor::input::Tool::Erase);
}

#[test]
fn a_disabled_command_says_why() {
    let mut app = Driver::on(LETTERS);
    app.send([Event::PointerMoved(app.place_of("Redo"))]).until(|app| app.shows("There is nothing to redo"));
    app.press("Alt+Up").sees("This board holds letters");
}

#[test]
fn the_help_sheet_has_the_rules_and_the_shortcuts() {
    let mut app = Driver::on(LETTERS);
    app.press("F1").sees("strictly larger number").sees("Ctrl+Shift+S").press("Escape");
    assert!(app.editor().dialog().is_none());
    app.menu("Help", "About Gridwalk").sees(env!("CARGO_PKG_VERSION"));
}

#[test]
fn the_menus_and_the_controls_are_reached_by_keyboard() {
    let mut app = Driver::on(LETTERS);
    app.press("F6 F6 F6 Tab Enter").sees("Your path").press("F7 F6 Right");
    assert_eq!(app.editor().modes().play().map(|play| play.path().len()), None);
    app.sees("Row 1, column 2").press("F10 Down Right Left Down Enter");
    assert_eq!(app.title(), "Untitled - Gridwalk");
}

#[test]
fn the_theme_and_the_interface_scale_are_chosen_apart_from_the_zoom() {
    let mut app = Driver::on(LETTERS);
    let zoom = app.press("Ctrl+Minus").editor().camera().zoom();
    app.menu("View", "Theme").click("Light").menu("View", "Larger interface");
    assert_eq!(
        (app.harness.ctx.theme(), app.harness.ctx.zoom_factor(), app.editor().camera().zoom()),
        (egui::Theme::Light, 1.25, zoom)
    );
}
