use std::fs;

use eframe::egui::{ViewportCommand, ViewportEvent, ViewportId};
use gridwalk::editor::Action;
use gridwalk::editor::files::FileChoice;
use gridwalk::editor::input::Command;

use crate::driver::{Driver, LETTERS, NUMBERS, key_events, typed_events};

const EDITED: &str = "9 2 5 / 10 11 6 / 12 12 7";

fn edited() -> Driver {
    let mut app = Driver::on(NUMBERS);
    app.write("9");
    app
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
    assert_eq!(app.title(), "start.ron* - Gridwalk");
    assert_eq!(app.press("Ctrl+Shift+S").choose("week.4").title(), "week.4.ron - Gridwalk");
    assert_eq!(app.press("Ctrl+N").title(), "Untitled - Gridwalk");
    app.press("Ctrl+O").choose("week.4.ron").has(EDITED);
    app.menu("File", "Open Recent")
        .click(&format!("{}start.ron", std::path::MAIN_SEPARATOR))
        .has("1 2 5 / 10 11 6 / 12 12 7");
}

#[test]
fn adding_the_extension_never_overwrites_unasked() {
    let mut app = edited();
    fs::write(app.path("other.ron"), "theirs").unwrap();
    app.press("Ctrl+Shift+S").choose("other").sees("Replace the existing file?").click("Cancel");
    assert_eq!(fs::read_to_string(app.path("other.ron")).unwrap(), "theirs");
    assert_eq!(app.press("Ctrl+Shift+S").choose("other").click("Replace").title(), "other.ron - Gridwalk");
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
    assert!(!app.settle().click("Cancel").editor().files().is_closed());
    assert!(refuses_to_close(&mut app));
    assert!(app.settle().click("Save").editor().files().is_closed());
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
    assert!(app.editor().document().is_modified() && !app.editor().files().is_closed());
}

#[test]
fn a_file_that_changed_on_disk_is_not_overwritten_unasked() {
    let mut app = edited();
    fs::write(app.path("start.ron"), "theirs").unwrap();
    app.press("Ctrl+S").sees("has changed on disk").click("Cancel");
    assert_eq!(fs::read_to_string(app.path("start.ron")).unwrap(), "theirs");
    assert!(!app.press("Ctrl+S").click("Overwrite").editor().document().is_modified());
}

#[test]
fn an_edit_made_during_a_save_stays_unsaved() {
    let mut app = edited();
    app.run(Command::Save).run(Command::Raise);
    assert!(app.settle().editor().document().is_modified());
    assert!(!app.press("Ctrl+Z").editor().document().is_modified());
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
    assert_eq!(app.title(), "sample.txt* - Gridwalk");
    assert_eq!(app.press("Ctrl+S Enter").title(), "sample.ron - Gridwalk");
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
    assert!(second.editor().dialog().is_none());
    second.write("z").until(|app| recovery_copies(app) == 2).press("Ctrl+Q").click("Discard");
    assert_eq!(recovery_copies(&second), 1);

    drop(first);
    Driver::sharing(folder.clone()).click("Not now");
    let mut third = Driver::sharing(folder);
    assert_eq!(
        third.sees("start.ron had unsaved changes").click("Recover").has(EDITED).title(),
        "start.ron* - Gridwalk"
    );
    third.press("Ctrl+S").until(|app| recovery_copies(app) == 0);
}

#[test]
fn a_recovery_copy_that_cannot_be_written_is_reported_and_tried_again() {
    let mut app = Driver::on(NUMBERS);
    fs::write(app.path("recovery"), "in the way").unwrap();
    app.write("9").until(|app| app.shows("No recovery copy"));
    fs::remove_file(app.path("recovery")).unwrap();
    app.until(|app| recovery_copies(app) == 1 && !app.shows("No recovery copy"));
}

#[test]
fn an_export_names_every_file_that_it_would_replace_and_enter_does_not_agree() {
    let mut app = Driver::on(NUMBERS);
    ["a.in", "a.out"].into_iter().for_each(|name| fs::write(app.path(name), "theirs").unwrap());
    app.press("Ctrl+E Enter").choose("a").sees("a.in\n").sees("a.out").press("Enter");
    assert_eq!(fs::read_to_string(app.path("a.out")).unwrap(), "theirs");
}

#[test]
fn a_second_save_waits_for_the_first() {
    let mut app = edited();
    app.run(Command::Save).run(Command::Raise).run(Command::Save).settle();
    assert_eq!(app.title(), "start.ron - Gridwalk");
    assert!(fs::read_to_string(app.path("start.ron")).unwrap().contains("10  2  5"));
}

#[test]
fn being_told_to_end_keeps_the_last_edit_and_finishes_a_running_save() {
    let mut app = Driver::on(NUMBERS);
    app.harness.state().closer()();
    app.burst([typed_events('9'), key_events("Ctrl+S").into(), key_events("Right").into(), typed_events('8')].concat());
    app.until(|app| app.editor().files().is_closed()).editor().keeper().rescue();
    assert!(fs::read_to_string(app.path("start.ron")).unwrap().contains(" 9  2  5"));
    assert_eq!(recovery_copies(&app), 1);

    let folder = app.folder.clone();
    drop(app);
    let mut next = Driver::sharing(folder);
    // The copy knows of the save, so its file does not seem to have changed on disk.
    assert_eq!(next.click("Recover").has("9 8 5 / 10 11 6 / 12 12 7").press("Ctrl+S").title(), "start.ron - Gridwalk");
    assert!(!fs::read_to_string(next.path("start.ron")).unwrap().contains("//"));
}

#[test]
fn what_a_killed_window_left_beside_the_copies_is_cleared() {
    let folder = std::sync::Arc::new(tempfile::tempdir().unwrap());
    let recovery = folder.path().join("recovery");
    fs::create_dir(&recovery).unwrap();
    for name in [".gridwalk-abc.tmp", "window-abc.lock"] {
        fs::write(recovery.join(name), "").unwrap();
    }
    let _app = Driver::sharing(folder);
    assert_eq!(fs::read_dir(recovery).unwrap().count(), 0);
}

#[test]
fn saving_keeps_a_files_comments() {
    let mut app = Driver::new();
    fs::write(app.path("mine.ron"), "(version: 1, puzzles: [\n// Mine.\n(board: Letters(rows: [\"A\"]))])").unwrap();
    app.press("Ctrl+O").choose("mine.ron").write("b").press("Ctrl+S");
    let saved = fs::read_to_string(app.path("mine.ron")).unwrap();
    assert!(saved.contains("// Mine.") && saved.contains("\"B\""), "{saved}");
}

#[test]
fn the_path_box_works_whatever_the_systems_dialog_does() {
    // These go to the editor alone, so that the window's missing dialog does not answer first.
    let saving = |choice: Option<FileChoice>| {
        let mut app = edited();
        app.run(Command::SaveAs);
        if let Some(choice) = choice {
            app.act(Action::FileChosen(choice));
        }
        app
    };
    let mut waiting = saving(None);
    let path = waiting.path("typed.ron").display().to_string();
    waiting.act(Action::EditPath(path)).act(Action::Answer(gridwalk::editor::Answer::Confirm));
    assert_eq!(waiting.settle().title(), "typed.ron - Gridwalk");
    let late = waiting.path("late.ron");
    waiting.act(Action::FileChosen(FileChoice::Picked(late.clone()))).settle().sees("late.ron was not used");
    assert!(!late.exists());

    let mut failed = saving(Some(FileChoice::Closed));
    failed
        .settle()
        .sees("No file was chosen")
        .menu("File", "Type file paths")
        .press("Ctrl+Shift+S")
        .sees("Type the file's path");
}

#[test]
fn a_picture_is_exported_with_the_path_on_show() {
    let mut app = Driver::on(LETTERS);
    app.press("F3 Ctrl+E").click("SVG").click("Export…").choose("second").sees("Exported second.svg");
    let overlays = gridwalk::scene::Overlays::path_only();
    let expected = |index| {
        gridwalk::picture::Picture::new(app.editor().document().puzzle(), overlays, index, &Default::default())
            .unwrap()
            .svg()
    };
    let written = fs::read_to_string(app.path("second.svg")).unwrap();
    assert!(written == expected(1) && written != expected(0));

    for (button, name, signature) in [("PNG", "a.png", &b"\x89PNG"[..]), ("PDF booklet", "a.pdf", b"%PDF")] {
        app.press("Ctrl+E").click(button).click("Export…").choose("a");
        assert!(fs::read(app.path(name)).unwrap().starts_with(signature), "{name}");
    }
}

#[test]
fn nothing_is_edited_under_a_question() {
    let mut app = edited();
    app.press("Ctrl+N").run(Command::RotateRight).settle().sees("Save the changes").press("Escape").has(EDITED);
}

#[test]
fn undo_comes_back_to_what_was_saved_in_the_middle_of_typing() {
    let mut app = Driver::on(NUMBERS);
    app.click("Notes").write("a").press("Ctrl+S").write("b").press("Ctrl+Z");
    assert_eq!((&*app.editor().document().puzzle().notes, app.title().as_str()), ("a", "start.ron - Gridwalk"));
}

#[test]
fn the_systems_dialog_agrees_only_to_the_file_that_it_was_shown() {
    use gridwalk::editor::{Answer, Dialog, Editor, Setup, files::Question};
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("week.ron"), "precious").unwrap();
    let mut editor = Editor::new(Setup { data_folder: None, file: None, plays: false, seed: "test".into() }, || ());
    editor.update([Action::Run(Command::SaveAs), Action::FileChosen(FileChoice::Picked(folder.path().join("week")))]);
    assert!(matches!(editor.dialog(), Some(Dialog::Question(Question::Replace(_)))));
    editor.update([Action::Answer(Answer::Cancel)]);
    assert_eq!(fs::read_to_string(folder.path().join("week.ron")).unwrap(), "precious");
}
