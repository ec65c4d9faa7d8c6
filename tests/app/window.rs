//! The window's size, its scale and the settings.

use std::sync::Arc;

use eframe::egui::{accesskit::Role, vec2};
use egui_kittest::kittest::Queryable;
use gridwalk::editor::input::Command;
use gridwalk::editor::settings::Appearance;

use crate::driver::{Driver, LETTERS};

fn with_settings(text: &str) -> Driver {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("app.ron"), text).unwrap();
    Driver::sharing(folder.into())
}

#[test]
fn any_stored_scale_leaves_room_for_the_board_in_any_window() {
    for scale in ["3.0", "NaN", "inf", "-1.0", "0.0", "\"large\""] {
        let mut app = with_settings(&format!("{{\"preferences\": {:?}}}", format!("(interface_scale: {scale})")));
        for size in [vec2(1280.0, 800.0), vec2(640.0, 480.0), vec2(213.0, 160.0), vec2(2.0, 2.0)] {
            app.size = size;
            app.settle().press("F1 Escape Ctrl+Shift+G Escape");
            let canvas = app.harness.get_by_role(Role::Canvas).rect().size();
            assert!(canvas.min_elem() >= 100.0, "scale {scale} in {size}: {canvas}");
        }
    }
}

#[test]
fn the_interface_grows_as_far_as_the_window_has_room() {
    let mut app = Driver::on(LETTERS);
    app.press(&["Ctrl+Shift+F12"; 9].join(" ")).sees("no room for a larger interface");
    assert_eq!(app.harness.ctx.zoom_factor(), 2.0);
    assert_eq!(app.press("Ctrl+Shift+F11").harness.ctx.zoom_factor(), 1.75);
    assert_eq!(Driver::sharing(app.folder.clone()).harness.ctx.zoom_factor(), 1.75);
}

#[test]
fn two_windows_keep_each_others_recent_files_and_choices() {
    let mut first = Driver::new();
    let mut second = Driver::sharing(Arc::clone(&first.folder));
    first.run(Command::Look(Appearance::Dark)).press("Ctrl+S").choose("first");
    second.press("Ctrl+S").choose("second");
    first.run(Command::SolveAsIEdit).settle();

    let third = Driver::sharing(Arc::clone(&first.folder));
    let preferences = third.editor().settings().preferences();
    assert_eq!(preferences.recent, [first.path("second.ron"), first.path("first.ron")]);
    assert_eq!((preferences.appearance, preferences.solve_as_i_edit), (Appearance::Dark, false));
}
