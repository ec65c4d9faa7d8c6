//! Random commands, clicks, keys, files and window sizes. `MONKEY_ACTIONS` and `MONKEY_SEED` make a
//! longer or another run.

use std::sync::Arc;

use eframe::egui::{Event, PointerButton, Pos2, pos2, vec2};
use gridwalk::editor::document::{DocumentId, Snapshot};
use gridwalk::editor::files::Question;
use gridwalk::editor::input::Command;
use gridwalk::editor::jobs::Activity;
use gridwalk::editor::modes::Mode;
use gridwalk::editor::{Action, Answer, Dialog};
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
const PASTES: [&str; 7] = ["2 2\n1 2\n4 3", "1,000\n2,500", "A\tB\nC\t", "1\t2\n3\t4", "7", LETTERS, "3 1\n1 2"];
const FILES: [&str; 6] = ["start.ron", "other", "other.in", "other.csv", "missing/a.ron", ""];

struct Monkey {
    app: Driver,
    rng: rand_pcg::Pcg64,
    /// The document that is open, and how it began.
    first: (DocumentId, Snapshot),
    /// Whether it has unsaved changes, and the user has not been asked about them.
    must_be_kept: bool,
}

impl Monkey {
    fn place(&mut self, from: f32, to: f32) -> Pos2 {
        let size = self.app.size / self.app.harness.ctx.zoom_factor();
        pos2(size.x * self.rng.random_range(from..to), size.y * self.rng.random_range(0.0..1.0))
    }

    fn act(&mut self) {
        let anywhere = self.place(0.0, 1.0);
        let on_canvas = [self.place(0.3, 0.66), self.place(0.23, 0.78)];
        let Self { app, rng, .. } = self;
        let is_asked = matches!(app.editor().dialog(), Some(Dialog::Question(_)));
        let events = match rng.random_range(0..25) {
            0..6 if is_asked => {
                let path = app.path(FILES.choose(rng).unwrap()).display().to_string();
                let answer = *[Answer::Confirm, Answer::Confirm, Answer::Decline, Answer::Cancel].choose(rng).unwrap();
                app.act(Action::EditPath(path)).act(Action::Answer(answer));
                Vec::new()
            }
            0..6 => {
                app.run(*Command::all().choose(rng).unwrap());
                vec![Event::PointerMoved(anywhere)]
            }
            6 | 7 => drag_events(PointerButton::Primary, &[anywhere]),
            8 | 9 => drag_events(PointerButton::Primary, &on_canvas[..1]),
            10 | 11 => {
                drag_events(*[PointerButton::Primary, PointerButton::Secondary].choose(rng).unwrap(), &on_canvas)
            }
            12..16 => vec![Event::Text((*b"abcdefg0123 .".choose(rng).unwrap() as char).into())],
            16 | 17 => vec![Event::Paste((*PASTES.choose(rng).unwrap()).into())],
            18 | 19 => key_events(["F7", "Escape"].choose(rng).unwrap()).into(),
            20 => {
                app.size = vec2(rng.random_range(100.0..2000.0), rng.random_range(100.0..1300.0));
                Vec::new()
            }
            _ => key_events(KEYS.choose(rng).unwrap()).into(),
        };
        // Sometimes the release is lost, as when another window takes the pointer.
        let kept = events.len().saturating_sub(usize::from(rng.random_bool(0.05)));
        app.burst(events.into_iter().take(kept));
        self.check();
        while !self.app.harness.state().has_taken_input() {
            self.app.frame();
            self.check();
        }
    }

    fn check(&mut self) {
        let editor = self.app.editor();
        let analysis = editor.analysis();
        if let (Some(score), Some(trail)) = (analysis.score(), analysis.trail()) {
            let (board, path) = (analysis.board(), trail.path());
            assert!((0..path.len()).all(|step| board.check_move(&path[..step], path[step]).is_ok()));
            assert_eq!(solve::score(board, &Monitor::default()), Ok(score));
        }

        if editor.files().is_closed() || editor.document().id() != self.first.0 {
            assert!(!self.must_be_kept, "unsaved work went with no question");
            if editor.files().is_closed() {
                self.app = Driver::launch(Arc::clone(&self.app.folder), Some(self.app.path("start.ron")));
                self.app.settle();
            }
            self.first = (self.app.editor().document().id(), self.app.editor().document().snapshot());
        }
        let editor = self.app.editor();
        match editor.dialog() {
            Some(Dialog::Question(Question::SaveChanges)) => self.must_be_kept = false,
            // The question that follows Discard, and the work that follows that, may still end the document.
            Some(Dialog::Question(_)) => {}
            _ if editor.jobs().iter().any(|job| matches!(job.activity, Activity::Opening | Activity::Exporting))
                && editor.wait().is_some() => {}
            _ if editor.jobs().iter().any(|job| job.activity == Activity::Saving) => self.must_be_kept = false,
            _ => self.must_be_kept = editor.document().is_modified(),
        }
    }

    fn undo_everything(&mut self) {
        self.app.settle();
        while self.app.editor().dialog().is_some() {
            self.app.act(Action::Answer(Answer::Cancel)).settle();
        }
        self.check();
        self.app.run(Command::Enter(Mode::Edit)).settle();
        while self.app.editor().document().can_undo() {
            self.app.run(Command::Undo).frame();
        }
        assert_eq!(self.app.editor().document().snapshot(), self.first.1);
        self.app.settle();
        self.check();
        assert_eq!(self.app.editor().analysis().board(), self.app.editor().board());
    }
}

#[test]
fn no_panic_no_stale_result_no_lost_work_and_undo_gives_back_the_first_document() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |value| value.parse().unwrap());
    let app = Driver::on(&format!("{LETTERS}{NUMBERS}"));
    let first = (app.editor().document().id(), app.editor().document().snapshot());
    let rng = rand_pcg::Pcg64::seed_from_u64(setting("MONKEY_SEED", 1));
    let mut monkey = Monkey { app, rng, first, must_be_kept: false };
    for action in 1..=setting("MONKEY_ACTIONS", 800) {
        monkey.act();
        if action % 200 == 0 {
            monkey.undo_everything();
        }
    }
}
