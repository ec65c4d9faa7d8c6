use eframe::egui::{Event, Modifiers, PointerButton};
use gridwalk::puzzle::Pos;
use gridwalk::scene::Mark;
use gridwalk::solve::Count;

use crate::driver::{Driver, LETTERS, NUMBERS};

fn answer(app: &Driver) -> String {
    let analysis = app.editor().analysis();
    assert_eq!(analysis.count(), Some(Count::ONE));
    analysis.board().spell(analysis.best_path().unwrap().path())
}

#[test]
fn a_word_is_typed_along_a_route_and_the_board_is_built_around_it_in_one_step() {
    let mut app = Driver::new();
    app.press("Ctrl+N Ctrl+6").stroke(&[(2, 2), (2, 6), (2, 5), (5, 5)]).sees("Route of 7 cells");
    app.write("planetsx").sees("PLANETS").sees("The route ends here");
    let typed = app.board();
    app.click("Build around it…").sees("7 cells, 1 best path");
    let first = app.editor().forms().sampler().sample().unwrap().board.clone();
    let second = app.click("Another").editor().forms().sampler().sample().unwrap().board.clone();
    app.click("Use this board");
    assert!(first != second && *app.editor().board() == second && second.grid().first_empty().is_none());
    assert_eq!((answer(&app).as_str(), second.start().pos()), ("PLANETS", Some(Pos::new(1, 1))));
    app.press("Ctrl+Z").has(&typed);
}

#[test]
fn a_route_is_drawn_by_key_and_by_jumps_and_takes_numbers() {
    let mut app = Driver::on("3 2\n1 1 1\n1 1 1\n1 1 1");
    app.press("Ctrl+6 Shift+Right").stroke(&[(3, 2)]).stroke(&[(2, 1)]).sees("A move goes straight");
    app.press("Up Left").write("4 15").press("Enter").write("30").has("4 15 1 / 1 1 1 / 1 30 1");
    assert_eq!(answer(app.press("Ctrl+Shift+U Enter")), "4 15 30");
    assert!(app.press("Ctrl+6").editor().route().is_some() && app.press("Escape").editor().route().is_none());
}

#[test]
fn backspace_takes_back_the_letters_typed_along_a_route_of_full_cells() {
    let mut app = Driver::on("1 4\nAAAA");
    app.press("Ctrl+6").stroke(&[(1, 4), (1, 1)]).write("xy").press("Backspace Backspace").write("pine").has("E N I P");
    app.press("Backspace Backspace").write("ts").has("S T I P");
}

#[test]
fn with_no_route_a_word_is_hidden_in_the_boards_shape_or_refused() {
    let mut app = Driver::on("4 5\n.AAA.\nAAAAA\nAAAAA\n.AAA.");
    app.press("Ctrl+Shift+U").write("hearth").sees("The word has H twice").press("Backspace Enter");
    assert_eq!((answer(&app).as_str(), app.board().matches('.').count()), ("HEART", 4));
}

#[test]
fn generate_hides_a_word_at_a_difficulty() {
    let mut app = Driver::on(LETTERS);
    app.press("Ctrl+Shift+G").click("Medium").click("Hidden word").write("blacksmith").click("Add to the file");
    assert_eq!(answer(app.sees("Difficulty: Medium").sees("Letters 8 × 8 · Medium")), "BLACKSMITH");
}

#[test]
fn the_path_before_stays_as_a_ghost_with_the_step_where_they_part() {
    let mut app = Driver::on("3 1\n1 2 3\n0 3 4\n0 0 5");
    assert!(app.editor().scene().ghost.is_none());
    let first = app.editor().analysis().best_path().unwrap().path().to_vec();
    let scene = app.press("F3").sees("They part at step 3").editor().scene();
    assert!(scene.ghost.unwrap().path() == first && scene.marks.contains(&Mark::Parting(Pos::new(0, 1))));
}

fn sizes(app: &Driver) -> String {
    itertools::join(app.editor().document().entries().iter().map(|entry| entry.puzzle.board.size()), ", ")
}

#[test]
fn the_list_is_sorted_by_difficulty_in_one_step() {
    let mut app = Driver::on("1 2\n.A\n4 3\nACD\nBDB\nCAE\nDBA\n1 3\nABC\n");
    assert_eq!(sizes(app.menu("Puzzle", "Sort by difficulty")), "1 × 3, 4 × 3, 1 × 2");
    assert_eq!(app.sees("Not rated").editor().document().focus().puzzle, 2);
    assert_eq!(sizes(app.press("Ctrl+Z")), "1 × 2, 4 × 3, 1 × 3");
}

#[test]
fn chosen_puzzles_are_copied_saved_and_deleted_alone() {
    let mut app = Driver::on(&format!("{LETTERS}1 3\nABC\n{NUMBERS}"));
    let pos = app.place_of("Puzzle 3,");
    let change =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::COMMAND };
    app.send([Event::ModifiersChanged(Modifiers::COMMAND), Event::PointerMoved(pos), change(true), change(false)]);
    app.send([Event::ModifiersChanged(Modifiers::NONE)]).settle();
    app.press("Ctrl+Shift+C").menu("File", "Save chosen puzzles…").choose("two");
    assert_eq!(std::fs::read_to_string(app.path("two.ron")).unwrap(), app.clipboard);
    assert_eq!((app.title().as_str(), sizes(app.press("Ctrl+Shift+D")).as_str()), ("start.ron - Gridwalk", "1 × 3"));
    assert_eq!(sizes(app.press("Ctrl+V")), "1 × 3, 3 × 6, 3 × 3");
}

#[test]
fn export_shows_the_pages_and_warns_of_answers_that_are_not_unique() {
    let mut app = Driver::on(&format!("{LETTERS}{NUMBERS}"));
    app.press("Ctrl+E").click("PDF booklet").sees("Preview: page page").sees("\"Puzzle 1\" has 3 best paths");
    app.click("Web page").click("Title").press("Ctrl+A").write("March").click("Export…").choose("a");
    assert!(std::fs::read_to_string(app.path("a.html")).unwrap().contains("\"title\":\"March\""));
}
