//! The number puzzle's other rules, and text that fits more than one problem.

use gridwalk::editor::input::Command;
use gridwalk::editor::settings::Appearance;
use gridwalk::format::Problem;
use gridwalk::puzzle::{Order, Start};

use crate::driver::Driver;

const SQUARE: &str = "3 3\n1 2 3\n8 9 4\n7 6 5\n";

fn is(app: &Driver, problem: &str) -> bool {
    Problem::named(problem).unwrap().why_not(app.editor().board()).is_none()
}

#[test]
fn a_problem_is_chosen_by_name_in_one_undo_step() {
    let mut app = Driver::on(SQUARE);
    app.click("Problem").click("Skiing").sees("to a smaller number. Visit the most cells.");
    assert!(is(&app, "poj1088") && app.editor().analysis().score() == Some(9));
    app.click("Sum").sees("Collect the largest sum").press("Ctrl+Z").press("Ctrl+Z");
    assert!(is(&app, "hdu") && !app.editor().document().is_modified());

    app.run(Command::Redo).run(Command::Export).settle().sees("UVa 10285");
    assert!(!app.shows("HDU 1078"));
    app.press("Escape").run(Command::NewPuzzle).settle().press("Enter");
    let board = app.editor().board();
    assert_eq!((board.start(), board.rules().numbers().unwrap().order), (Start::Anywhere, Order::Falling));
}

#[test]
fn a_paste_that_fits_two_problems_asks_and_remembers() {
    let mut app = Driver::on("1 1\nA");
    app.paste(SQUARE).sees("3 × 3, score 45").sees("3 × 3, score 9").write("Z").press("Escape").has("A");
    app.paste(SQUARE).press("ArrowDown").press("Enter");
    assert!(is(&app, "poj1088"));

    let mut next = Driver::sharing(app.folder.clone());
    std::fs::write(next.path("slope.txt"), SQUARE).unwrap();
    next.drop_file(&app.path("slope.txt")).sees("What is this text?").press("Enter");
    assert!(is(&next, "poj1088") && next.title() == "slope.txt - Gridwalk");
}

#[test]
fn a_leetcode_example_pastes_whole() {
    let mut app = Driver::on("1 1\nA");
    app.paste(
        "Example 1:\n\nInput: matrix = [[5,5,3],[4,4,7],[2,1,1]]\nOutput: 4\nExplanation: The path is [1, 2, 4, 5].",
    );
    app.press("ArrowDown").press("Enter");
    assert!(is(&app, "leetcode329") && app.editor().analysis().score() == Some(4));
}

#[test]
fn players_see_the_clue_and_never_the_notes() {
    let mut app = Driver::on(
        "(version: 2, puzzles: [(notes: \"Go right\", board: Numbers(max_jump: 1, order: Falling, rows: [\"5 3 0\"]))])",
    );
    app.click("Clue tab").click("Clue").write("Downhill").click("Play").sees("Downhill");
    assert!(!app.shows("Go right"));
    app.press("ArrowRight").sees("Solved");
}

#[test]
fn the_settings_and_a_recovery_copy_of_the_first_release_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("recovery")).unwrap();
    for (name, content) in [
        ("app.ron", include_str!("../fixtures/version-1-settings.ron")),
        ("recovery/window-0Ljegw.ron", include_str!("../fixtures/version-1-recovery-copy.ron")),
        ("recovery/window-0Ljegw.lock", ""),
    ] {
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    let mut app = Driver::sharing(folder.into());
    app.sees("Recover unsaved work?").press("Enter");
    assert_eq!((app.title().as_str(), app.editor().analysis().score()), ("week.ron* - Gridwalk", Some(42)));
    let settings = app.editor().settings();
    let preferences = settings.preferences();
    assert_eq!(
        (preferences.appearance, settings.interface_scale(), preferences.overlays.moves),
        (Appearance::Dark, 1.25, true)
    );
    assert_eq!(preferences.recent, [std::path::Path::new("/lessons/week.ron")]);
}
