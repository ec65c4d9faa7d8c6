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
            shortcut.command
                || shortcut.alt
                || shortcut.key == "Insert"
                || (shortcut.key.starts_with('F') && shortcut.key.len() > 1),
            "{shortcut:?}"
        );
    }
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
    app.menu("View", "Theme").click("Light").menu("View", "Larger interface");
    assert_eq!(
        (app.harness.ctx.theme(), app.harness.ctx.zoom_factor(), app.editor().camera().zoom()),
        (egui::Theme::Light, 1.25, 100.0)
    );
}
