use crate::driver::{Driver, LETTERS, NUMBERS};

fn length(app: &Driver) -> usize {
    app.editor().modes().play().unwrap().path().len()
}

#[test]
fn nothing_gives_the_answer_away_or_changes_the_document() {
    let mut app = Driver::on(NUMBERS);
    app.click("Best score from each cell")
        .click("Cells on any best path")
        .press("F8")
        .write("5")
        .paste("7")
        .press("Delete");
    let scene = app.editor().scene();
    assert!(scene.heat.is_none() && scene.coverage.is_none() && scene.path.unwrap().1 == 1);
    drop(scene);
    assert!(!app.shows("37") && !app.shows("Step 2") && !app.shows("Notes") && !app.editor().document().is_modified());
    app.click("Show the target").sees("target 37");
}

#[test]
fn a_path_is_drawn_and_taken_back_by_click_drag_and_key() {
    let mut app = Driver::on(LETTERS);
    assert_eq!(length(app.press("F8").stroke(&[(1, 1), (1, 3)])), 3);
    app.press("Right").sees("F is already on your path").sees("Used letters: HFD");
    assert_eq!(length(app.press("Left")), 2);
    assert_eq!(length(app.stroke(&[(2, 2)]).press("Down Backspace")), 3);
    assert_eq!(length(app.stroke(&[(1, 1)])), 1);
}

#[test]
fn hints_lead_on_or_back_and_any_best_path_wins() {
    let mut app = Driver::on(NUMBERS);
    app.press("F8").click("Hint").sees("Go to 2 at row 1, column 2");
    app.press("Right Down").click("Hint").sees("Go back to step 2");
    assert!(!app.press("Down").sees("there is a better path").shows("37"));

    let mut app = Driver::on(LETTERS);
    app.press("F8 Right Down Left Down Right").sees("Solved").sees("HFJADG").sees("6 cells is the most there is");
}

#[test]
fn a_word_that_is_walked_backwards_is_told_forwards() {
    let mut app = Driver::on("1 3\nCAT");
    app.press("Ctrl+Shift+B F8").stroke(&[(1, 3), (1, 1)]).sees("Solved").sees("CAT");
}

#[test]
fn each_puzzle_keeps_its_progress_until_its_board_changes() {
    let mut app = Driver::on(&format!("{LETTERS}{NUMBERS}"));
    app.press("F8 Right Down Ctrl+PageDown Ctrl+K Right F7 F8 Ctrl+K Right Down Left Down").sees("2 hints");
    app.sees("A sum of 37 is the most").sees("Easy, solved").click("Next puzzle");
    assert_eq!((app.editor().document().focus().puzzle, length(&app)), (0, 3));
    app.press("Left Down Right").sees("no hints").sees("You have solved every puzzle").click("Play again");
    assert_eq!(length(app.press("Right")), 2);
    assert_eq!(length(app.press("F7").write("Z").press("F8")), 1);
    assert!(!app.editor().games().is_solved(app.editor().document().entry()));
}

#[test]
fn a_file_opened_to_play_shows_no_answer_in_any_frame() {
    let first = Driver::on(NUMBERS);
    let mut app = Driver::launch_to(first.folder.clone(), Some(first.path("start.ron")), true);
    let is_done = |app: &Driver| {
        assert!(length(app) == 1 && !app.shows("37") && app.editor().scene().path.unwrap().1 == 1);
        app.harness.state().is_idle()
    };
    assert_eq!(app.until(is_done).title(), "start.ron - Gridwalk");
    app.menu("File", "Examples").click("Greedy trap").until(is_done);
}

#[test]
fn a_jump_is_aimed_and_then_taken() {
    let mut app = Driver::on("3 2\n1 9 5\n0 0 0\n0 0 7");
    app.press("F8 Right Right Enter").stroke(&[(1, 3), (2, 3), (3, 3)]);
    assert_eq!(app.editor().modes().play().unwrap().score(), 13);
}
