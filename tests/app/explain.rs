use std::assert_matches;

use gridwalk::editor::input::Command;
use gridwalk::editor::modes::Mode;
use gridwalk::editor::{Action, Editor, Setup};
use gridwalk::scene::Overlay;
use gridwalk::solve::textbook::{Algorithm, Machine, Step};

use crate::driver::{Driver, LETTERS, NUMBERS};

const DIAMOND: &str = "3 1\n1 2 7\n3 4 5\n0 9 6";

fn machine(app: &mut Driver) -> Machine {
    app.editor().modes().explain().unwrap().machine().clone()
}

#[test]
fn each_step_is_told_under_the_board() {
    let mut app = Driver::on(LETTERS);
    app.press("F9").click("Step forward").sees("Start on H and mark it.").sees("Step 1 of ");
    app.press("Right Right Right").sees("Going down from D leaves the board").sees("Used letters: HAD");
    app.click("Next improvement").sees("4 cells, the longest path yet").press("End").sees("The answer is 6");
    let end = machine(&mut app).steps();
    app.click("Play the replay").sees("Pause the replay");
    // From the end it plays from the beginning, and never goes back, so a slow frame cannot miss this.
    app.until(|app| (1..end).contains(&app.editor().modes().explain().unwrap().machine().steps()));
}

#[test]
fn stepping_back_restores_each_earlier_state() {
    for text in ["2 2\nAB\nCD", NUMBERS] {
        let mut app = Driver::on(text);
        for algorithm in Algorithm::for_kind(app.press("F9").editor().board().kind()) {
            assert_eq!(machine(app.click(&algorithm.to_string())).algorithm(), *algorithm);
            let states: Vec<Machine> = (0..10).map(|_| machine(app.press("Right"))).collect();
            for earlier in states.iter().rev().skip(1) {
                assert_eq!(&machine(app.press("Left")), earlier);
            }
        }
    }
}

#[test]
fn scrubbing_through_checkpoints_lands_on_the_true_state() {
    let slope = |row| itertools::join((0..10).map(|col| row + col), " ");
    let mut app = Driver::on(&format!("10 1\n{}", itertools::join((0..10).map(slope), "\n")));
    let scrubbed = machine(app.press("F9").click("Step of the replay").press("Left"));
    let mut stepped = Machine::new(Algorithm::Recursion, scrubbed.board());
    (0..scrubbed.steps()).for_each(|_| _ = stepped.step());
    assert!(scrubbed.steps() > 100_000 && scrubbed == stepped);
    app.click("Visits to each cell").sees("Colours run from 1 to 48,620").sees("The latest of ");
}

#[test]
fn the_memos_hits_are_skipped_to_and_a_call_leads_to_its_step() {
    let mut app = Driver::on(DIAMOND);
    app.press("F9").click("With a memo").sees("Recursion: 16 calls").sees("With a memo: 11 calls");
    assert_matches!(machine(app.click("Next memo hit")).last(), Step::Recall(_));
    app.write("m").sees("The memo saves 5 calls").sees("the memo gave 24");
    assert_eq!(machine(app.click("Call on 3 at step 2: it gave 27")).steps(), 2);
}

#[test]
fn the_tree_ends_on_its_latest_call() {
    // A call on each cell in turn makes a tree far wider than the panel.
    let mut app = Driver::on("4 1\n9 9 9 9\n9 9 9 9\n9 9 9 9\n9 9 9 1");
    app.run(Command::StartAnywhere).press("F9").press("End").sees("Call on 1 at step");
}

#[test]
fn the_greedy_walk_stands_beside_the_best_path() {
    let mut app = Driver::new();
    app.click("Greedy trap")
        .click("Greedy walk")
        .sees("Greedy walk: 186")
        .sees("Best path: 371")
        .sees("They part at step 2");
    app.press("F9").click("Greedy").press("End").sees("The greedy walk gets a sum of 186, but the best is 371");
    assert_eq!(app.editor().scene().greedy.unwrap().0.score(), 186);
}

#[test]
fn a_clicker_steps_the_presentation_in_every_mode() {
    let mut app = Driver::on(NUMBERS);
    app.press("F11")
        .sees("The best path has a sum of 37")
        .press("PageDown PageDown PageDown PageUp")
        .sees("Step 2 is 2");
    assert!(!app.shows("Overlays") && !app.shows("Puzzles"));
    app.press("F8 PageDown")
        .sees("Go to 2")
        .press("PageDown")
        .sees("You have a sum of 3")
        .press("PageUp")
        .sees("a sum of 1");
    app.press("F9 PageDown").sees("Ask for the best from 1").sees("rest = 0");
    assert!(!app.click("Present with the code").shows("rest = 0"));
    assert!(!app.press("Escape").editor().is_presenting());
}

#[test]
fn a_chosen_stretch_is_exported() {
    let mut app = Driver::on(DIAMOND);
    app.press("F9 Right Right Right").click("Export replay").click("This one").sees("It shows 3 steps");
    app.click("PDF, a step a page").click("Export…").choose("a");
    assert_eq!(String::from_utf8_lossy(&std::fs::read(app.path("a.pdf")).unwrap()).matches("/MediaBox").count(), 3);
}

#[test]
fn a_copied_image_is_what_is_on_screen() {
    let copied_after = |actions: &[Action]| {
        let mut editor = Editor::new(Setup { data_folder: None, file: None, plays: false, seed: "test".into() }, || ());
        for action in actions.iter().chain([&Action::Hover(None), &Action::Run(Command::CopyImage)]) {
            editor.update([action.clone()]);
            while !editor.is_idle() {
                editor.update([]);
            }
        }
        editor.take_effects()
    };
    let [play, explain] = [Mode::Play, Mode::Explain].map(|mode| Action::Run(Command::Enter(mode)));
    let step =
        Action::Key { key: gridwalk::editor::input::Key::Arrow(gridwalk::puzzle::Direction::Right), shift: false };
    let heat = Action::Run(Command::Show(Overlay::Heat));
    let images =
        [vec![], vec![play.clone()], vec![play.clone(), step.clone()], vec![explain.clone()], vec![explain, step]];
    let images = images.map(|actions| copied_after(&actions));
    assert!(itertools::Itertools::array_combinations(images.iter()).all(|[a, b]| a != b));
    // What Edit would draw stays out of a picture of Play.
    assert!(copied_after(&[heat, play]) == images[1]);
}
