use eframe::egui::Event;
use gridwalk::editor::modes::Mode;

use crate::driver::{Driver, LETTERS, NUMBERS};

/// Opens the form on our own command line, as the program to test.
fn choose_program(app: &mut Driver) -> &mut Driver {
    app.click("Test my program…").click("Choose…").sees("no file dialog").press("Ctrl+A");
    let program = std::path::absolute(env!("CARGO_BIN_EXE_gridwalk-cli")).unwrap();
    app.send([Event::Text(program.display().to_string())]).press("Enter")
}

fn set_arguments<'a>(app: &'a mut Driver, arguments: &str) -> &'a mut Driver {
    app.click("Arguments").press("Ctrl+A").send([Event::Text(arguments.into())]).settle()
}

#[test]
fn a_failure_is_shrunk_and_added_once_and_a_mended_program_passes() {
    let mut app = Driver::on(NUMBERS);
    set_arguments(choose_program(&mut app), "solve --jump 1");
    assert!(app.editor().tester().summary().is_none() && !app.editor().document().is_modified());
    app.click("Run").sees("Failing case 1, Wrong answer").sees("Expected: ").sees("It printed: ");
    assert!(app.editor().board().size().rows() <= 3 && app.editor().scene().path.is_some());
    assert_eq!(app.click("Explain this board").editor().mode(), Mode::Explain);
    app.press("F7").click("Run again").sees("still fails");
    assert_eq!(app.editor().document().entries().len(), 2);
    set_arguments(app.click("Test my program…"), "solve")
        .click("Run")
        .sees("It passed 531 boards")
        .sees("Failing case 1, Passed");
}

#[test]
fn each_of_the_files_puzzles_gets_its_verdict() {
    let mut app = Driver::on(&format!("{NUMBERS}{LETTERS}3 2\n1 0 5\n0 0 0\n0 0 0\n"));
    set_arguments(choose_program(&mut app), "solve --jump 1").click("This file's puzzles").click("Run");
    app.sees("Puzzle 1, Passed · ")
        .sees("Puzzle 2, Skipped")
        .sees("Puzzle 3, Wrong answer · ")
        .sees("It passed 1 of 2");
    app.sees("Expected: 6").sees("It printed: 1");
    assert!(!app.write("2").shows("Wrong answer"));
}

#[test]
fn a_script_gets_its_interpreter_and_a_missing_file_is_named() {
    let mut app = Driver::on(NUMBERS);
    app.click("Test my program…")
        .write("nowhere.js")
        .click("Run")
        .sees("There is no file")
        .click("OK")
        .sees("Interpreter");
    assert_eq!(app.editor().tester().form().unwrap().interpreter, "node");
}

#[test]
fn a_test_set_is_exported_to_a_folder() {
    let mut app = Driver::on(&NUMBERS.repeat(2));
    app.press("Ctrl+E").click("Test folder").click("Export…").choose("tests").sees("4 files");
    assert_eq!(std::fs::read_to_string(app.path("tests/02.out")).unwrap(), "37\n");
    app.write("9").press("Ctrl+E").click("Test folder").click("Export…").choose("tests").sees("holds other tests");
}
