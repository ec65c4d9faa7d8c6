//! Input gives the same result however fast it comes.

use eframe::egui::{Event, PointerButton};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::driver::{Driver, LETTERS, NUMBERS, drag_events, key_events, typed_events};

/// The events of a script such as `Ctrl+G '2,2 Enter @Notes`: keys, text after `'`, and a click on
/// what stands, at first, where the control after `@` does.
fn events(app: &Driver, script: &str) -> Vec<Event> {
    let of_word = |word: &str| match word.split_at(1) {
        ("'", text) => text.chars().flat_map(typed_events).collect(),
        ("@", name) => drag_events(PointerButton::Primary, &[app.place_of(&name.replace('_', " "))]),
        _ => key_events(word).into(),
    };
    script.split(' ').flat_map(of_word).collect()
}

fn at_once(text: &str, script: &str) -> Driver {
    let mut app = Driver::on(text);
    app.burst(events(&app, script)).settle();
    app
}

#[test]
fn keys_in_one_frame_do_not_overtake_each_other() {
    let app = at_once(LETTERS, "@Notes 'week Ctrl+S");
    assert!(std::fs::read_to_string(app.path("start.ron")).unwrap().contains("week"));

    let app = at_once(LETTERS, "Ctrl+Shift+R Tab '2x Enter");
    assert_eq!(app.board(), Driver::on(LETTERS).press("Ctrl+Shift+R Tab").write("2").write("x").press("Enter").board());

    let app = at_once(&LETTERS.repeat(2), "@Notes 'abcdef Ctrl+PageDown");
    let notes = app.editor().document().entries().iter().map(|entry| &*entry.puzzle.notes);
    assert!(notes.eq(["abcdef", ""]));

    at_once("2 3\n...\n...", "Ctrl+G '2,2 Enter 'zz").has(". . . / . Z Z");
    at_once("1 3\nA..", "Ctrl+C Right Ctrl+V Right 'b").has("A A B");
    at_once("1 3\nA..", "Ctrl+N 'a Ctrl+N Escape 'b").sees("Untitled · unsaved").sees("Row 1, column 3");
}

const WORDS: [&str; 36] = [
    "'ab",
    "'12",
    "'c3",
    "'2,2",
    "'.",
    "Left",
    "Down",
    "Shift+Right",
    "Tab",
    "Enter",
    "Enter",
    "Escape",
    "Escape",
    "Backspace",
    "Delete",
    "Ctrl+A",
    "Ctrl+X",
    "Ctrl+C",
    "Ctrl+V",
    "Ctrl+Z",
    "Ctrl+Y",
    "Ctrl+S",
    "Ctrl+D",
    "Ctrl+G",
    "Ctrl+R",
    "F3 Ctrl+U",
    "Shift+F2",
    "Ctrl+Shift+N",
    "Ctrl+Shift+R",
    "Ctrl+PageDown",
    "Ctrl+PageUp",
    "Alt+Up",
    "@Notes",
    "@Board",
    "@Columns",
    "@Puzzle_2",
];

/// `ORDER_RUNS` tries more sequences.
#[test]
fn any_input_gives_the_same_document_in_one_frame_or_in_many() {
    let text = format!("3 3\nABC\nD.A\nEAA\n{NUMBERS}");
    for seed in 0..std::env::var("ORDER_RUNS").map_or(12, |runs| runs.parse().unwrap()) {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(seed);
        let length = rng.random_range(10..30);
        let script = itertools::join((0..length).map(|_| WORDS.choose(&mut rng).unwrap()), " ");
        let mut fast = Driver::on(&text);
        let mut slow = Driver::on(&text);
        let events = events(&slow, &script);
        // Time stands still between events, so that the pace does not decide what is a double click.
        for app in [&mut fast, &mut slow] {
            app.harness.ctx.options_mut(|options| options.input_options.max_double_click_delay = 0.0);
            app.harness.ctx.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        }
        fast.burst(events.clone()).settle();
        for event in events {
            slow.burst([event]).settle();
        }
        let outcome = |app: &Driver| {
            let saved = std::fs::read_to_string(app.path("start.ron")).unwrap();
            (app.editor().document().snapshot(), app.editor().document().focus(), saved)
        };
        assert!(outcome(&fast) == outcome(&slow), "{script}\n{}\n{}", fast.board(), slow.board());
    }
}
