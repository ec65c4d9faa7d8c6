use eframe::egui::PointerButton;
use gridwalk::editor::Action;
use gridwalk::editor::files::examples;
use gridwalk::editor::input::Command;
use gridwalk::puzzle::{Pos, Reshape, Size};
use gridwalk::scene::Mark;
use gridwalk::solve::Count;

use crate::driver::{Driver, LETTERS, NUMBERS};

fn titles(app: &Driver) -> Vec<String> {
    app.editor().document().entries().iter().map(|entry| entry.puzzle.title.to_string()).collect()
}

#[test]
fn the_first_launch_shows_every_built_in_board_solved() {
    let mut app = Driver::new();
    app.sees("proven optimal")
        .sees("LETTERS sample, Letters 3 × 6 · Easy, 6")
        .sees("Cheese sample, Numbers 3 × 3 · Easy, 37");
    assert_eq!(examples().len(), std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/boards")).unwrap().count());
    assert!(examples().iter().all(|puzzle| !puzzle.notes.is_empty()));
    app.press("Ctrl+N").menu("File", "Examples").click("Greedy trap").sees("371, ✓ proven");
}

#[test]
fn puzzles_are_added_renamed_reordered_and_deleted() {
    let mut app = Driver::on(LETTERS);
    app.press("Shift+F2").write("One").press("Enter Ctrl+D Ctrl+D Shift+F2").write("Three").press("Enter");
    assert_eq!(titles(&app), ["One", "One copy", "Three"]);
    let (from, to) = (app.place_of("Three, "), app.place_of("One, "));
    app.drag(PointerButton::Primary, &[from, from.lerp(to, 0.1), to, to]);
    assert_eq!(titles(&app), ["Three", "One", "One copy"]);
    app.drag(PointerButton::Secondary, &[from]).click("Delete puzzle").press("Ctrl+Shift+PageUp");
    assert_eq!(titles(&app), ["One", "Three"]);
    app.press("Ctrl+Z Ctrl+Z");
    assert_eq!(titles(&app), ["Three", "One", "One copy"]);
}

#[test]
fn undo_goes_to_the_puzzle_that_it_changes() {
    let mut app = Driver::on(&format!("{LETTERS}{NUMBERS}"));
    app.click("Notes").write("For week 4").click("Puzzle 2").has("1 2 5 / 10 11 6 / 12 12 7");
    assert_eq!(app.editor().document().entries()[0].puzzle.notes.as_ref(), "For week 4");
    app.press("Ctrl+Z");
    assert_eq!((app.editor().document().focus().puzzle, app.editor().document().puzzle().notes.as_ref()), (0, ""));
}

#[test]
fn the_generator_previews_refuses_and_adds() {
    let mut app = Driver::on(LETTERS);
    app.click("Generate").sees("1 best path").click("Least path length").write("99").sees("does not fit");
    app.press("Backspace")
        .click("Boards")
        .write("3")
        .click("Add to the file")
        .sees("Added 3 puzzles")
        .sees("The only best path");
    assert!(app.editor().document().puzzle().notes.contains("--boards 3 --letters 26 --unique --min-length 9"));
    assert_eq!(titles(app.press("Ctrl+Z")).len(), 1);
}

#[test]
fn make_unique_keeps_the_path_on_show_marks_its_changes_and_is_one_undo_step() {
    let mut app = Driver::on("3 3\nABC\nD.A\nEAA");
    let path = |app: &Driver| app.editor().analysis().trail().unwrap().path().to_vec();
    let second = path(app.press("F3").sees("Path 2 of 2"));
    assert_eq!(path(app.menu("Board", "Make unique").sees("Changed 1 cell")), second);
    assert_eq!(app.editor().analysis().count(), Some(Count::ONE));
    let marked = |app: &Driver| {
        Vec::from_iter(app.editor().scene().marks.into_iter().filter(|mark| matches!(mark, Mark::Changed(_))))
    };
    assert!([1, 2].iter().any(|&row| marked(&app) == [Mark::Changed(Pos::new(row, 0))]));
    assert!(!app.press("Ctrl+Z").editor().document().is_modified() && marked(&app).is_empty());

    let mut app = Driver::on(LETTERS);
    assert!(!app.press("Ctrl+U").sees("it touches itself").editor().document().is_modified());
}

#[test]
fn a_shortcut_leaves_the_caret_in_the_notes() {
    let mut app = Driver::on(NUMBERS);
    app.click("Notes").write("case ").press("Ctrl+S").write("42").has("1 2 5 / 10 11 6 / 12 12 7");
    assert_eq!(app.editor().document().puzzle().notes.as_ref(), "case 42");
}

#[test]
fn what_is_first_added_to_a_new_file_replaces_its_blank_board() {
    let mut app = Driver::new();
    assert_eq!(titles(app.press("Ctrl+N").paste("A\tB").has("A B")).len(), 1);
}

#[test]
fn keys_wait_for_the_reshaping_of_a_large_board() {
    let mut app = Driver::on("1 2\nAB");
    app.act(Action::Reshape(Reshape::resize(Size::new(300, 900).unwrap())));
    app.run(Command::RotateRight).write("Z");
    let board = app.editor().document().board();
    assert_eq!(board.size(), Size::new(900, 300).unwrap());
    assert_eq!([0, 1].map(|row| board.get(Pos::new(row, 299)).value()), [Some(25), Some(1)]);
    app.press("Ctrl+Z Ctrl+Z Ctrl+Z").has("A B");
}

#[test]
fn a_document_cannot_grow_past_what_opens_again() {
    let mut app = Driver::on("1 1\nA");
    app.act(Action::Reshape(Reshape::resize(Size::new(2000, 2000).unwrap())));
    app.press("Ctrl+D Ctrl+D Ctrl+D Ctrl+D Ctrl+D Ctrl+D").sees("at most 24 million cells");
    assert_eq!(titles(&app).len(), 6);
}

#[test]
fn a_worst_case_is_proposed_at_full_size() {
    let mut app = Driver::on(NUMBERS);
    app.click("Generate")
        .click("Recipe")
        .click("Worst without a memo")
        .click("Add to the file")
        .sees("Numbers 100 × 100");
}

#[test]
fn generate_opens_on_a_puzzle_whatever_the_board_on_show() {
    let mut app = Driver::new();
    for index in 0..examples().len() {
        app.act(gridwalk::editor::Action::SelectPuzzle(index))
            .press("Ctrl+Shift+G")
            .sees("1 best path")
            .press("Escape");
    }
    app.press("Ctrl+Shift+G").click("Falling").sees("1 best path").click("Cells").sees("1 best path");
    app.click("Increase longest jump").sees("1 best path").click("Letters").sees("1 best path");
}
