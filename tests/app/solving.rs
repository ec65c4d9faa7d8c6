use eframe::egui::Event;
use gridwalk::puzzle::Pos;
use gridwalk::scene::Mark;
use gridwalk::solve::Share;

use crate::driver::{Driver, LETTERS, NUMBERS};

#[test]
fn each_edit_is_solved_unless_that_is_switched_off() {
    let mut app = Driver::on(NUMBERS);
    app.sees("37, ✓ proven optimal, 6 cells").write("3").sees("36, ✓ proven optimal");
    app.menu("Path", "Solve as I edit").press("Ctrl+Z").sees("not solved");
    assert!(app.editor().scene().path.is_none());
    app.click("Solve").sees("37, ✓ proven optimal");
}

#[test]
fn the_steps_have_running_totals_and_lead_to_their_cells() {
    let mut app = Driver::on(NUMBERS);
    app.click("Step 4: 6 at row 2, column 3, total 14");
    assert_eq!(app.editor().document().focus().cursor, Pos::new(1, 2));
}

#[test]
fn the_slider_and_the_play_button_walk_the_path() {
    let mut app = Driver::on(NUMBERS);
    let shown = |app: &Driver| app.editor().scene().path.unwrap().1;
    assert!((3..=4).contains(&shown(app.click("Steps shown"))));
    app.click("Walk the path").until(|app| shown(app) == 6 && !app.editor().analysis().is_walking());
}

#[test]
fn every_best_path_can_be_shown() {
    let mut app = Driver::on(LETTERS);
    let path = |app: &Driver| app.editor().scene().path.unwrap().0.path().to_vec();
    let first = path(app.sees("Path 1 of 3"));
    assert_ne!(path(app.click("Next best path").sees("Path 2 of 3")), first);
    app.click("Previous best path").click("Previous best path").sees("Path 3 of 3");
}

#[test]
fn the_overlays_show_what_they_say() {
    let mut app = Driver::on(NUMBERS);
    app.click("Cells on any best path").click("Best score from each cell").click("Moves from the selected cell");
    let scene = app.sees("Colours run from 12 to 37").editor().scene();
    assert_eq!([Pos::new(1, 2), Pos::new(1, 0)].map(|pos| scene.coverage.unwrap().get(pos)), [Share::All, Share::None]);
    assert_eq!((scene.heat.unwrap().value_at)(Pos::new(1, 0)), Some(33));
    let moves = scene.marks.into_iter().filter(|mark| matches!(mark, Mark::Move(_)));
    assert!(moves.eq([Pos::new(1, 0), Pos::new(0, 1)].map(Mark::Move)));
}

#[test]
fn a_board_is_never_shown_with_another_boards_path() {
    let mut app = Driver::on(NUMBERS);
    for digit in ["3", "9"] {
        app.harness.input_mut().events.push(Event::Text(digit.into()));
        app.frame();
        let scene = app.editor().scene();
        // On a stalled machine the wait runs out, and then the new board shows with no path.
        let shown = scene.path.map(|(trail, _)| (scene.board.text_at(Pos::ORIGIN), scene.board.score(trail.path())));
        assert!(
            shown.is_none_or(|(start, score)| [("1", 37), ("3", 36), ("39", 39)].contains(&(start.as_str(), score)))
        );
    }
}

#[test]
fn an_idle_window_asks_for_no_repaint() {
    let mut app = Driver::on(LETTERS);
    app.harness.run_steps(30);
    assert!(!app.harness.ctx.has_requested_repaint(), "{:?}", app.harness.ctx.repaint_causes());
}
