use std::fs;

use eframe::egui::{ViewportCommand, ViewportEvent, ViewportId};
use gridwalk::editor::Command;

use crate::driver::{Driver, LETTERS, NUMBERS};

const EDITED: &str = "9 2 5 / 10 11 6 / 12 12 7";

fn edited() -> Driver {
    let mut app = Driver::on(NUMBERS);
    app.write("9");
    app
}

fn title(app: &Driver) -> String {
    app.editor().window_title()
}

fn recovery_copies(app: &Driver) -> usize {
    let entries = fs::read_dir(app.path("recovery")).into_iter().flatten();
    entries
        .filter(|entry| entry.as_ref().unwrap().path().extension().is_some_and(|extension| extension == "ron"))
        .count()
}

/// Asks the window to close, and returns whether it refused.
fn refuses_to_close(app: &mut Driver) -> bool {
    app.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    app.frame();
    app.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose)
}

#[test]
fn save_as_then_open() {
    let mut app = edited();
    assert_eq!(title(&app), "start.ron* - Gridwalk");
    assert_eq!(title(app.press("Ctrl+Shift+S").choose("week.4")), "week.4.ron - Gridwalk");
    assert_eq!(title(app.press("Ctrl+N")), "Untitled - Gridwalk");
    app.press("Ctrl+O").choose("week.4.ron").has(EDITED);
    app.menu("File", "Open Recent").click("/start.ron").has("1 2 5 / 10 11 6 / 12 12 7");
}

#[test]
fn adding_the_extension_never_overwrites_unasked() {
    let mut app = edited();
    fs::write(app.path("other.ron"), "theirs").unwrap();
    app.press("Ctrl+Shift+S").choose("other").sees("Replace the existing file?").click("Cancel");
    assert_eq!(fs::read_to_string(app.path("other.ron")).unwrap(), "theirs");
    assert_eq!(title(app.press("Ctrl+Shift+S").choose("other").click("Replace")), "other.ron - Gridwalk");
}

#[test]
fn unsaved_work_is_asked_about_on_new_open_and_drop() {
    let mut app = edited();
    let dropped = app.path("sample.txt");
    fs::write(&dropped, LETTERS).unwrap();
    app.press("Ctrl+N").sees("Save the changes").click("Cancel").has(EDITED);
    app.press("Ctrl+O").click("Discard").click("Cancel").has(EDITED);
    app.drop_file(&dropped).sees("Save the changes").click("Save").sees("Letters 3 × 6");
    assert!(fs::read_to_string(app.path("start.ron")).unwrap().contains(" 9  2  5"));
}

#[test]
fn closing_asks_about_unsaved_work() {
    let mut app = edited();
    assert!(refuses_to_close(&mut app));
    assert!(!app.settle().click("Cancel").editor().is_closing());
    assert!(refuses_to_close(&mut app));
    assert!(app.settle().click("Save").editor().is_closing());
    assert!(!refuses_to_close(&mut Driver::on(NUMBERS)));
}

#[test]
fn a_failed_open_or_save_says_why_and_changes_nothing() {
    let mut app = edited();
    fs::write(app.path("bad.txt"), "2 2\nAB\nA").unwrap();
    app.press("Ctrl+O")
        .click("Discard")
        .choose("bad.txt")
        .sees("Cannot open bad.txt")
        .sees("Line 3")
        .click("OK")
        .has(EDITED);
    app.press("Ctrl+N").sees("Save the changes").click("Cancel");

    let mut permissions = fs::metadata(app.path("start.ron")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(app.path("start.ron"), permissions).unwrap();
    app.press("Ctrl+Q").click("Save").sees("read-only").click("OK").has(EDITED);
    assert!(app.editor().document.is_modified() && !app.editor().is_closing());
}

#[test]
fn a_file_that_changed_on_disk_is_not_overwritten_unasked() {
    let mut app = edited();
    fs::write(app.path("start.ron"), "theirs").unwrap();
    app.press("Ctrl+S").sees("has changed on disk").click("Cancel");
    assert_eq!(fs::read_to_string(app.path("start.ron")).unwrap(), "theirs");
    assert!(!app.press("Ctrl+S").click("Overwrite").editor().document.is_modified());
}

#[test]
fn an_edit_made_during_a_save_stays_unsaved() {
    let mut app = edited();
    app.editor_mut().run(Command::Save);
    app.editor_mut().run(Command::Raise);
    assert!(app.settle().editor().document.is_modified());
    assert!(!app.press("Ctrl+Z").editor().document.is_modified());
}

#[test]
fn an_imported_file_is_saved_under_a_new_name_and_exports_leave_the_mark() {
    let mut app = Driver::new();
    fs::write(app.path("sample.txt"), NUMBERS).unwrap();
    app.press("Ctrl+O")
        .choose("sample.txt")
        .write("9")
        .press("Ctrl+E")
        .click("UVa 10259")
        .click("Export…")
        .choose("tests");
    let read = |name| fs::read_to_string(app.path(name)).unwrap();
    assert_eq!([read("tests.in"), read("tests.out")], ["1\n\n3 1\n9 2 5\n10 11 6\n12 12 7\n", "42\n"]);
    assert_eq!(title(&app), "sample.txt* - Gridwalk");
    assert_eq!(title(app.press("Ctrl+S Enter")), "sample.ron - Gridwalk");
    assert_eq!(fs::read_to_string(app.path("sample.txt")).unwrap(), NUMBERS);
}

#[test]
fn an_export_that_would_change_the_answer_is_refused() {
    Driver::on("1,2,3").press("Ctrl+E").sees("the problem's boards are square");
}

#[test]
fn unsaved_work_comes_back_after_a_crash_but_is_not_taken_from_a_running_window() {
    let mut first = edited();
    first.until(|app| recovery_copies(app) == 1);
    let folder = first.folder.clone();
    let mut second = Driver::sharing(folder.clone());
    assert!(second.editor().dialog.is_none());
    second.write("z").until(|app| recovery_copies(app) == 2).press("Ctrl+Q").click("Discard");
    assert_eq!(recovery_copies(&second), 1);

    drop(first);
    Driver::sharing(folder.clone()).click("Not now");
    let mut third = Driver::sharing(folder);
    assert_eq!(
        title(third.sees("start.ron had unsaved changes").click("Recover").has(EDITED)),
        "start.ron* - Gridwalk"
    );
    third.press("Ctrl+S").until(|app| recovery_copies(app) == 0);
}

#[test]
fn a_recovery_copy_that_cannot_be_written_is_reported() {
    let mut app = Driver::on(NUMBERS);
    fs::write(app.path("recovery"), "in the way").unwrap();
    app.write("9").until(|app| app.shows("No recovery copy"));
}

#[test]
fn an_export_names_every_file_that_it_would_replace_and_enter_does_not_agree() {
    let mut app = Driver::on(NUMBERS);
    ["a.in", "a.out"].into_iter().for_each(|name| fs::write(app.path(name), "theirs").unwrap());
    app.press("Ctrl+E Enter").choose("a").sees("a.in\n").sees("a.out").press("Enter");
    assert_eq!(fs::read_to_string(app.path("a.out")).unwrap(), "theirs");
}
