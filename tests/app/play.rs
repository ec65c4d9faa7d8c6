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
    app.press("Down").sees("You scored 26, and the best is 37");

    let mut app = Driver::on(LETTERS);
    app.press("F8 Right Down Left Down Right").sees("You found a best path");
}

#[test]
fn a_jump_is_aimed_and_then_taken() {
    let mut app = Driver::on("3 2\n1 9 5\n0 0 0\n0 0 7");
    app.press("F8 Right Right Enter").stroke(&[(1, 3), (2, 3), (3, 3)]);
    assert_eq!(app.editor().modes().play().unwrap().score(), 13);
}

#[test]
fn a_picture_copied_in_play_gives_no_answer_away() {
    use gridwalk::editor::{Action, Editor, Setup, input::Command, modes::Mode};
    use gridwalk::scene::Overlay;
    let copied_after = |commands: &[Command]| {
        let mut editor = Editor::new(Setup { data_folder: None, file: None, seed: "test".into() }, || ());
        editor.update(commands.iter().chain([&Command::CopyImage]).map(|&command| Action::Run(command)));
        while !editor.is_idle() {
            editor.update([]);
        }
        editor.take_effects()
    };
    let in_play = copied_after(&[Command::Enter(Mode::Play)]);
    assert!(in_play == copied_after(&[Command::Show(Overlay::Path)]) && in_play != copied_after(&[]));
}
