//! Random commands, clicks and keys. `MONKEY_ACTIONS` and `MONKEY_SEED` make a longer or another run.

use eframe::egui::{Event, PointerButton, pos2};
use gridwalk::editor::{Command, Dialog, Mode};
use gridwalk::solve::{self, Monitor};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::driver::{Driver, LETTERS, NUMBERS, drag_events, key_events};

const KEYS: [&str; 12] = [
    "Left",
    "Right",
    "Up",
    "Down",
    "Shift+Down",
    "Shift+Right",
    "Tab",
    "Enter",
    "Escape",
    "Delete",
    "Backspace",
    "End",
];
const PASTES: [&str; 5] = ["A\tB\nC\t", "1\t2\n3\t4", "7", LETTERS, "3 1\n1 2"];

#[test]
fn no_panic_no_stale_result_and_undo_gives_back_the_first_document() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |value| value.parse().unwrap());
    let mut rng = rand_pcg::Pcg64::seed_from_u64(setting("MONKEY_SEED", 1));
    let mut app = Driver::on(&format!("{LETTERS}{NUMBERS}"));
    let (first, id) = (app.editor().document.snapshot(), app.editor().document.entry().id);
    let commands = Command::all();

    for _ in 0..setting("MONKEY_ACTIONS", 600) {
        let mut place = |left: f32, right: f32| pos2(rng.random_range(left..right), rng.random_range(34.0..880.0));
        let (anywhere, on_canvas) = (place(0.0, 1280.0), [place(400.0, 850.0), place(300.0, 1000.0)]);
        let events = match rng.random_range(0..12) {
            0..3 if app.editor().dialog.is_none() => {
                let command = *commands.choose(&mut rng).unwrap();
                if !matches!(command, Command::New | Command::Open | Command::Quit | Command::LargerInterface) {
                    app.editor_mut().run(command);
                }
                vec![Event::PointerMoved(anywhere)]
            }
            3 => drag_events(PointerButton::Primary, &[anywhere]),
            4 => drag_events(PointerButton::Primary, &on_canvas[..1]),
            5 => drag_events(*[PointerButton::Primary, PointerButton::Secondary].choose(&mut rng).unwrap(), &on_canvas),
            6 | 7 => vec![Event::Text((*b"abcdefg0123 .".choose(&mut rng).unwrap() as char).into())],
            8 => vec![Event::Paste((*PASTES.choose(&mut rng).unwrap()).into())],
            9 => key_events(["F7", "Escape"].choose(&mut rng).unwrap()).into(),
            _ => key_events(KEYS.choose(&mut rng).unwrap()).into(),
        };
        // Sometimes the release is lost, as when another window takes the pointer.
        let kept = events.len() - usize::from(rng.random_bool(0.05));
        app.send(events.into_iter().take(kept));
        // The monkey may not choose files, nor give up the document whose history is under test.
        if matches!(app.editor().dialog, Some(Dialog::PathBox { .. } | Dialog::Unsaved(_))) {
            app.editor_mut().cancel_dialog();
        }

        let analysis = app.editor().analysis();
        if let (Some(score), Some(trail)) = (analysis.score(), analysis.trail()) {
            let (board, path) = (analysis.board(), trail.path());
            assert!((0..path.len()).all(|step| board.check_move(&path[..step], path[step]).is_ok()));
            assert_eq!(board.score(path), score);
            assert_eq!(solve::score(analysis.board(), &Monitor::default()), Ok(score));
        }
    }

    app.editor_mut().cancel_dialog();
    app.editor_mut().run(Command::Enter(Mode::Edit));
    while app.editor().document.can_undo() {
        app.editor_mut().run(Command::Undo);
    }
    assert_eq!((app.editor().document.snapshot(), app.editor().document.entries()[0].id), (first, id));
    app.settle();
    assert_eq!(app.editor().analysis().board(), app.editor().board());
}
