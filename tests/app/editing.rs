use eframe::egui::{
    Event, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, TouchPhase, accesskit::Role, vec2,
};
use egui_kittest::kittest::Queryable;
use gridwalk::editor::Action;
use gridwalk::editor::input::Command;
use gridwalk::puzzle::{Axis, Edge, Pos, Start};

use crate::driver::{Driver, LETTERS, NUMBERS, drag_events, key_events};

#[test]
fn a_letter_board_with_the_mouse_alone() {
    let mut app = Driver::on("2 4\n....\n....");
    app.click("Paint").click("K").stroke(&[(1, 1), (1, 4)]).has("K K K K / . . . .");
    app.click("Q").click("Fill").stroke(&[(2, 2)]).has("K K K K / Q Q Q Q");
    let cell = app.cell(1, 2);
    app.drag(PointerButton::Secondary, &[cell]).has("K . K K / Q Q Q Q");
    app.click("Place the start").stroke(&[(2, 3)]).sees("2, ✓ proven optimal");
    assert_eq!(app.editor().board().start(), Start::At(Pos::new(1, 2)));
    app.click("Undo").click("Undo").click("Undo").has("K K K K / . . . .").click("Undo").has(". . . . / . . . .");
    assert!(!app.editor().document().is_modified());
    app.click("Redo").has("K K K K / . . . .");
}

#[test]
fn a_number_board_with_the_mouse_alone() {
    let mut app = Driver::on(LETTERS);
    app.press("Ctrl+N").click("+ New puzzle").click("Numbers").click("Create").sees("Numbers 6 × 8");
    let rows = app.place_of("Rows");
    app.drag(PointerButton::Primary, &[rows, rows - vec2(20.0, 0.0), rows - vec2(200.0, 0.0)]);
    app.stroke(&[(1, 3)]).click("1").click("5").has(". . 15 . . . . .").click("Delete a digit").click("0");
    app.click("Paint")
        .click("1")
        .click("Increase value to paint")
        .stroke(&[(1, 1)])
        .has("2 . 10 . . . . .")
        .sees("2, ✓ proven");
    let jump = app.place_of("Longest jump");
    app.drag(PointerButton::Primary, &[jump, jump + vec2(10.0, 0.0), jump + vec2(40.0, 0.0)]).sees("12, ✓ proven");
}

#[test]
fn letters_with_the_keyboard_alone() {
    let mut app = Driver::on("2 3\n...\n...");
    app.write("abcd").has("A B C / D . .").press("Backspace").has("A B C / . . .");
    app.press("Up Tab").write("x").press("Enter").write("y").has("A X C / . . Y");
    app.press("Up Delete").write("7").has("A X . / . . Y").sees("holds a letter from A to Z");
}

#[test]
fn digits_build_a_number_that_is_one_undo_step() {
    let mut app = Driver::on(NUMBERS);
    app.write("407").press("Backspace").press("Tab").write("99").has("40 99 5 / 10 11 6 / 12 12 7");
    app.press("Escape").has("40 2 5 / 10 11 6 / 12 12 7");
    app.write("21474836478").has("40 2147483647 5 / 10 11 6 / 12 12 7");
    app.press("Ctrl+Z").has("40 2 5 / 10 11 6 / 12 12 7").write("3").has("40 3 5 / 10 11 6 / 12 12 7");
    app.press("Ctrl+Z Ctrl+Z").has("1 2 5 / 10 11 6 / 12 12 7");
}

#[test]
fn a_number_being_typed_survives_a_click_solve_and_save() {
    let mut app = Driver::on(NUMBERS);
    app.write("31").stroke(&[(2, 2)]).write("42").menu("Path", "Solve").press("Right").write("53").press("Ctrl+S");
    app.has("31 2 5 / 10 42 53 / 12 12 7");
    assert!(std::fs::read_to_string(app.path("start.ron")).unwrap().contains("10 42 53"));
}

#[test]
fn a_number_typed_in_a_box_lands_before_a_save_or_a_click_elsewhere() {
    let mut app = Driver::on(&format!("{NUMBERS}{NUMBERS}"));
    app.click("Longest jump").write("25").press("Ctrl+S");
    assert!(std::fs::read_to_string(app.path("start.ron")).unwrap().contains("max_jump: 25"));
    app.click("Columns").write("12").click("Puzzle 2").sees("Puzzle 1, Numbers 3 × 12").sees("Puzzle 2, Numbers 3 × 3");
}

#[test]
fn a_double_click_edits_in_place_even_with_the_brush_in_hand() {
    let mut app = Driver::on(NUMBERS);
    let click = drag_events(PointerButton::Primary, &[app.cell(2, 1)]);
    app.click("Paint");
    app.harness.run_steps(60);
    app.send(click.clone()).send(click).write("5").has("1 2 5 / 105 11 6 / 12 12 7");
    app.press("Escape").has("1 2 5 / 10 11 6 / 12 12 7");
    assert!(!app.editor().document().is_modified());
}

#[test]
fn undo_in_the_middle_of_a_drag_ends_it() {
    let mut app = Driver::on("1 4\n....");
    let mut events = drag_events(PointerButton::Primary, &[app.cell(1, 1), app.cell(1, 2), app.cell(1, 4)]);
    let rest = events.split_off(3);
    app.click("Paint").click("B").send(events).press("Ctrl+Z").send(rest).has(". . . .").press("Ctrl+Y").has("B B . .");
}

#[test]
fn a_selection_is_edited_as_a_whole() {
    let mut app = Driver::on(NUMBERS);
    app.stroke(&[(1, 1), (2, 2)]).write("40").has("40 40 5 / 40 40 6 / 12 12 7");
    app.press("Escape Escape Shift+Down Shift+Right Alt+Up Alt+Up Alt+Down").has("1 2 5 / 10 12 7 / 12 13 8");
    app.press("Ctrl+A Delete").has(". . . / . . . / . . .").press("Ctrl+R");
    assert_eq!(app.editor().board().grid().first_empty(), None);
}

#[test]
fn blocks_go_to_and_from_a_spreadsheet() {
    let mut app = Driver::on("2 2\nAB\n.D");
    app.press("Ctrl+A").press("Ctrl+X").has(". . / . .");
    let block = app.clipboard.clone();
    assert_eq!(block, "A\tB\n\tD\n");
    app.stroke(&[(2, 2)]).paste(&block).has(". . . / . A B / . . D").press("Ctrl+Z").has(". . / . .");
    app.paste("1\t2\n3\t4").has("1 2 / 3 4").sees("the longest jump is 1");
    app.paste(&format!("Sample Input\n{LETTERS}{NUMBERS}"))
        .sees("Pasted as 2 new puzzles")
        .sees("Letters 3 × 6 · Easy, 6");
    app.press("Ctrl+J");
    assert_eq!(app.clipboard, LETTERS);
    app.paste("3 1\n1 2 5\n10").sees("Cannot paste").sees("Line 3");
}

#[test]
fn a_size_has_steppers_and_says_why_it_refuses_a_value() {
    let mut app = Driver::on("1 2\nAB");
    app.click("Increase columns").has("A B .").click("Decrease columns").click("Decrease columns").has("A");
    for text in ["5000", "0", "many"] {
        app.click("Rows").write(text).press("Enter").has("A").sees("Rows must be a whole number from 1 to 2,000");
    }
    assert!(!app.click("Rows").write("2").press("Enter").has("A / .").shows("must be"));
}

#[test]
fn two_fingers_pan_and_a_wheel_zooms() {
    let mut app = Driver::on(LETTERS);
    let mut zoom_after = |lines| {
        let wheel = Event::MouseWheel {
            unit: eframe::egui::MouseWheelUnit::Line,
            delta: vec2(0.0, lines),
            phase: eframe::egui::TouchPhase::Move,
            modifiers: Default::default(),
            source: eframe::egui::MouseWheelSource::Unknown,
        };
        app.send([Event::PointerMoved(app.cell(2, 3)), wheel]).harness.run_steps(60);
        (app.editor().camera().zoom(), app.cell(1, 1).y)
    };
    let [fitted, zoomed, panned] = [0.0, 1.0, 0.4].map(&mut zoom_after);
    assert!(zoomed.0 > fitted.0 && panned.0 == zoomed.0 && panned.1 > zoomed.1);
}

#[test]
fn rows_and_columns_change_from_the_headers_and_the_menus() {
    let mut app = Driver::on("2 2\nAB\nCD");
    let (row, col) = (app.cell(2, 1) - vec2(100.0, 0.0), app.cell(1, 1) - vec2(0.0, 100.0));
    app.drag(PointerButton::Secondary, &[col]).click("Delete columns").has("B / D").press("Ctrl+Z");
    app.drag(PointerButton::Secondary, &[row]).click("Insert rows above").has("A B / . . / C D");
    app.menu("Board", "Rotate right").has("C . A / D . B").sees("Row 1, column 3");
    app.menu("Board", "Resize…").click("Top").click("Rows").write("1").press("Enter").has("D . B");
}

#[test]
fn the_view_zooms_about_the_pointer_and_follows_the_cursor() {
    let mut app = Driver::on(&format!("200 200\n{}", "A".repeat(40_000)));
    let place = app.cell(50, 150);
    let wheel = Event::MouseWheel {
        unit: MouseWheelUnit::Line,
        delta: vec2(0.0, 8.0),
        phase: TouchPhase::Move,
        source: MouseWheelSource::Wheel,
        modifiers: Modifiers::NONE,
    };
    let fitted = app.editor().camera().zoom();
    app.send([Event::PointerMoved(place), wheel, Event::Zoom(2.0)]).harness.run_steps(30);
    assert!(app.editor().camera().zoom() > 4.0 * fitted && (app.cell(50, 150) - place).length() < 0.5);

    app.drag(PointerButton::Middle, &[place, place + vec2(20.0, 0.0), place + vec2(70.0, 30.0)]);
    assert!((app.cell(50, 150) - place - vec2(70.0, 30.0)).length() < 0.5);
    app.press("Ctrl+G").write("190, 7").press("Enter Ctrl+Right");
    assert!(app.editor().camera().view().visible.contains(Pos::new(189, 199)));
    assert_eq!(app.press("Ctrl+0").editor().camera().zoom(), fitted);
}

#[test]
fn hovering_lights_up_the_same_letter_and_the_cursor_is_read_out() {
    let mut app = Driver::on(LETTERS);
    app.send([Event::PointerMoved(app.cell(1, 2))]);
    assert_eq!(app.editor().scene().same_value, gridwalk::puzzle::Cell::letter('F'));
    app.press("Down");
    assert_eq!(app.harness.get_by_role(Role::Canvas).value().unwrap(), "Row 2, column 1: A, step 2");
}

#[test]
fn a_double_click_that_pans_takes_back_no_stroke() {
    let mut app = Driver::on("1 2\n..");
    let pos = app.click("K").stroke(&[(1, 1)]).cell(1, 1);
    let change =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::COMMAND };
    app.harness.run_steps(60);
    app.send([true, false, true, false].map(change)).has("K .");
}

#[test]
fn a_slow_copy_does_not_overwrite_a_later_one() {
    let mut app = Driver::on(&format!("300 300\n{}", "A".repeat(90_000)));
    app.run(Command::SelectAll).run(Command::Copy).act(Action::ShowCell(Pos::ORIGIN)).run(Command::Copy);
    assert!(app.settle().clipboard == "A\n");
}

#[test]
fn filling_at_random_keeps_a_boards_shape() {
    let mut app = Driver::on("2 3\nA.A\nAA.");
    let holes = |app: &Driver| Vec::from_iter(app.board().match_indices('.').map(|(at, _)| at));
    let before = holes(&app);
    assert_eq!(holes(app.press("Ctrl+A Ctrl+R")), before);
    assert!(app.editor().document().is_modified());
}

#[test]
fn shortcuts_and_odd_signs_type_nothing_but_altgr_and_option_do() {
    let chord = |keys: &str, text: &str| {
        let [down, up] = key_events(keys);
        [down, Event::Text(text.into()), up]
    };
    let [super_down, super_up] = key_events("SuperLeft");
    let mut app = Driver::on("1 4\n....");
    app.harness.ctx.set_os(eframe::egui::os::OperatingSystem::Nix);
    app.send(chord("Alt+F", "f")).send([super_down]).send(chord("V", "v")).send([super_up]).has(". . . .");
    // AltGr comes with no modifier, or on Windows with Ctrl and Alt.
    app.send(chord("Q", "q")).send(chord("Ctrl+Alt+W", "w")).write("Ｅ").has("Q W E .");
    app.harness.ctx.set_os(eframe::egui::os::OperatingSystem::Mac);
    app.send(chord("Alt+R", "r")).has("Q W E R");

    Driver::on("1 1\n7").write("²½").has("7").write("４２").has("42");
}

#[test]
fn the_cursor_is_read_out_while_the_old_path_is_still_on_show() {
    let row = |row: usize| {
        itertools::join((0..40).map(|col| 40 * row + if row.is_multiple_of(2) { col } else { 39 - col }), " ")
    };
    let mut app = Driver::on(&format!("40 1\n{}", itertools::join((0..40).map(row), "\n")));
    app.press("Ctrl+Down").run(Command::Insert(Axis::Rows, Edge::First)).frame();
    assert!(app.harness.get_by_role(Role::Canvas).value().unwrap().starts_with("Row 41, column 1: 1599"));
}

#[test]
fn a_button_held_on_a_header_leaves_the_selection_to_the_keys() {
    use eframe::egui::PointerButton;
    let mut app = Driver::on(NUMBERS);
    let mut press = crate::driver::drag_events(PointerButton::Primary, &[app.place_of("Column numbers")]);
    press.pop();
    app.send(press).press("Ctrl+A");
    assert_eq!(app.editor().document().focus().selection().size().cells(), 9);
}
