use egui_kittest::kittest::Queryable;
use gridwalk::solve::textbook::{Algorithm, Machine};

use crate::driver::{Driver, LETTERS, NUMBERS};

fn machine(app: &mut Driver) -> Machine {
    app.editor().modes().explain().unwrap().machine().clone()
}

#[test]
fn the_panel_tells_each_step() {
    let mut app = Driver::on(LETTERS);
    app.press("F9").click("Step forward").sees("Mark H at row 1, column 1").sees("Call stack, 1 deep");
    app.press("Right Right Right").sees("Try down: that is off the board").sees("Used letters: HAD");
    app.click("Next improvement").sees("Best so far 4").press("End").sees("the answer is 6");
    let end = machine(&mut app).steps();
    app.click("Play the replay").sees("Pause the replay");
    // From the end it plays from the beginning, and never goes back, so a slow frame cannot miss this.
    app.until(|app| (2..end).contains(&app.editor().modes().explain().unwrap().machine().steps()));
}

#[test]
fn stepping_back_restores_each_earlier_state() {
    for (text, algorithm) in [("2 2\nAB\nCA", "Backtracking"), (NUMBERS, "No memo"), (NUMBERS, "Memoised")] {
        let mut app = Driver::on(text);
        let place = app.press("F9").harness.query_all_by_label(algorithm).next().unwrap().rect().center();
        app.drag(eframe::egui::PointerButton::Primary, &[place]);
        assert_eq!(machine(&mut app).algorithm().to_string(), algorithm);
        let states: Vec<Machine> = (0..16).map(|_| machine(app.press("Right"))).collect();
        for earlier in states.iter().rev().skip(1) {
            assert_eq!(&machine(app.press("Left")), earlier);
        }
    }
}

#[test]
fn scrubbing_through_checkpoints_lands_on_the_true_state() {
    let slope = |row| itertools::join((0..10).map(|col| row + col), " ");
    let mut app = Driver::on(&format!("10 1\n{}", itertools::join((0..10).map(slope), "\n")));
    let scrubbed = machine(app.press("F9").click("Step of the replay").press("Left"));
    let mut stepped = Machine::new(Algorithm::Relaxation, scrubbed.board());
    (0..scrubbed.steps()).for_each(|_| _ = stepped.step());
    assert!(scrubbed.steps() > 100_000 && scrubbed == stepped);
    app.click("Visits to each cell").sees("Colours run from 1 to 48,620");
}
