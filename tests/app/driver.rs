//! Drives the app as a person would: by what is on the screen, the pointer and the keys.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use gridwalk::editor::input::Command;
use gridwalk::editor::{Action, Editor, Setup};
use gridwalk::puzzle::Pos;
use gridwalk::scene::Point;
use gridwalk::ui::{App, FileDialogs};

pub const LETTERS: &str = "3 6\nHFDFFB\nAJHGDH\nDGAGEH\n";
pub const NUMBERS: &str = "3 1\n1 2 5\n10 11 6\n12 12 7\n";

pub struct Driver {
    pub harness: Harness<'static, App>,
    pub folder: std::sync::Arc<tempfile::TempDir>,
    pub clipboard: String,
    /// The window's size, whatever the scale of the interface.
    pub size: Vec2,
}

impl Driver {
    pub fn new() -> Self {
        Self::sharing(tempfile::tempdir().unwrap().into())
    }

    /// Another window of the same user.
    pub fn sharing(folder: std::sync::Arc<tempfile::TempDir>) -> Self {
        let mut driver = Self::launch(folder, None);
        driver.settle();
        driver
    }

    /// A window that has only just begun to open `file`.
    pub fn launch(folder: std::sync::Arc<tempfile::TempDir>, file: Option<PathBuf>) -> Self {
        Self::launch_to(folder, file, false)
    }

    pub fn launch_to(folder: std::sync::Arc<tempfile::TempDir>, file: Option<PathBuf>, plays: bool) -> Self {
        let size = vec2(1280.0, 900.0);
        let setup = Setup { data_folder: Some(folder.path().into()), file, plays, seed: "test".into() };
        let builder = Harness::builder().with_size(size).with_step_dt(1.0 / 60.0).with_max_steps(1);
        let harness = builder.build_eframe(|context| App::new(&context.egui_ctx, setup, FileDialogs::absent()));
        Self { harness, folder, clipboard: String::new(), size }
    }

    /// The app with a Gridwalk file `start.ron` of these puzzles open.
    pub fn on(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let puzzles = gridwalk::format::read(text.as_bytes(), None).unwrap().puzzles;
        let path = folder.path().join("start.ron");
        let ron = gridwalk::format::write(&Vec::from_iter(&puzzles), gridwalk::format::Format::Ron).unwrap().text;
        std::fs::write(&path, ron).unwrap();
        let mut driver = Self::launch(folder.into(), Some(path));
        driver.settle();
        driver
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state().editor()
    }

    /// Queues an action for the next frame, as a widget would.
    pub fn act(&mut self, action: Action) -> &mut Self {
        self.harness.state_mut().queue(action);
        self
    }

    pub fn run(&mut self, command: Command) -> &mut Self {
        self.act(Action::Run(command))
    }

    pub fn title(&self) -> String {
        self.editor().window_title()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The board's rows, such as "A B / . C".
    pub fn board(&self) -> String {
        let board = self.editor().board();
        let row = |cells: &[_]| itertools::join(cells.iter().map(|&cell| board.kind().cell_text(cell)), " ");
        itertools::join(board.grid().rows().map(row), " / ")
    }

    pub fn shows(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        assert!(self.shows(words), "{words:?} is not on the screen; the notice is {:?}", self.editor().notice());
        self
    }

    #[track_caller]
    pub fn has(&mut self, board: &str) -> &mut Self {
        assert_eq!(self.board(), board);
        self
    }

    pub fn frame(&mut self) {
        self.harness.input_mut().screen_rect =
            Some(egui::Rect::from_min_size(Pos2::ZERO, self.size / self.harness.ctx.zoom_factor()));
        self.harness.step();
        let viewport = &self.harness.output().viewport_output[&egui::ViewportId::ROOT];
        if viewport.commands.contains(&egui::ViewportCommand::RequestPaste) && !self.clipboard.is_empty() {
            self.harness.input_mut().events.push(Event::Paste(self.clipboard.clone()));
        }
        for command in &self.harness.output().platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let began = Instant::now();
        while !holds(self) {
            assert!(began.elapsed() < Duration::from_secs(40), "waited in vain");
            if self.harness.state().has_taken_input() || self.editor().wait().is_some() {
                std::thread::sleep(Duration::from_millis(1));
            }
            self.frame();
        }
        self
    }

    /// Runs frames until all work is done and shown.
    pub fn settle(&mut self) -> &mut Self {
        for _ in 0..2 {
            self.frame();
            self.until(|driver| driver.harness.state().is_idle());
        }
        self
    }

    /// Gives the window all these events in one frame.
    pub fn burst(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.harness.input_mut().events.extend(events);
        self.frame();
        self
    }

    /// Gives the window an event at a time, each once the one before has been taken.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        for event in events {
            self.burst([event]).until(|driver| driver.harness.state().has_taken_input());
        }
        self
    }

    /// Presses keys such as "Ctrl+Shift+S Enter".
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for chord in keys.split(' ') {
            self.send(key_events(chord)).settle();
        }
        self
    }

    pub fn write(&mut self, text: &str) -> &mut Self {
        self.send(text.chars().map(|character| Event::Text(character.into()))).settle()
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send([Event::Paste(text.into())]).settle()
    }

    /// The middle of the last control with this name: a dialog's or a menu's, if one is open.
    #[track_caller]
    pub fn place_of(&self, name: &str) -> Pos2 {
        let exact = self.harness.query_all_by_label(name).last();
        exact.or_else(|| self.harness.query_all_by_label_contains(name).last()).expect(name).rect().center()
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) -> &mut Self {
        self.drag(PointerButton::Primary, &[self.place_of(name)])
    }

    #[track_caller]
    pub fn menu(&mut self, menu: &str, item: &str) -> &mut Self {
        let place = self.harness.query_all_by_label(menu).next().expect(menu).rect().center();
        self.drag(PointerButton::Primary, &[place]).click(item)
    }

    /// The middle of a cell, counted from 1.
    pub fn cell(&self, row: usize, col: usize) -> Pos2 {
        let Point { x, y } = self.editor().camera().to_canvas(Point::centre_of(Pos::new(row - 1, col - 1)));
        self.harness.get_by_role(egui::accesskit::Role::Canvas).rect().min + vec2(x, y)
    }

    pub fn stroke(&mut self, cells: &[(usize, usize)]) -> &mut Self {
        let places: Vec<Pos2> = cells.iter().map(|&(row, col)| self.cell(row, col)).collect();
        self.drag(PointerButton::Primary, &places)
    }

    /// Presses on the first place, moves through the rest, and lets go, long after any earlier click.
    pub fn drag(&mut self, button: PointerButton, places: &[Pos2]) -> &mut Self {
        self.harness.input_mut().predicted_dt = 1.0;
        self.frame();
        self.harness.input_mut().predicted_dt = 1.0 / 60.0;
        self.send(drag_events(button, places)).settle()
    }

    /// Types a file's path into the path box.
    pub fn choose(&mut self, name: &str) -> &mut Self {
        let path = self.path(name).display().to_string();
        self.sees("no file dialog").press("Ctrl+A").send([Event::Text(path)]).press("Enter")
    }

    pub fn drop_file(&mut self, path: &Path) -> &mut Self {
        #[derive(Debug)]
        struct Dropped(PathBuf);
        impl egui::DroppedFile for Dropped {
            fn path(&self) -> &Path {
                &self.0
            }
            fn bytes(&self) -> Result<Vec<u8>, String> {
                std::fs::read(&self.0).map_err(|error| error.to_string())
            }
        }
        self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.into())));
        self.settle()
    }
}

pub fn key_events(chord: &str) -> [Event; 2] {
    let command = chord.contains("Ctrl+");
    let modifiers = Modifiers {
        command,
        ctrl: command,
        shift: chord.contains("Shift+"),
        alt: chord.contains("Alt+"),
        mac_cmd: false,
    };
    let key = Key::from_name(chord.rsplit('+').next().unwrap()).expect(chord);
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
}

/// A key that types `character`, as a keyboard sends it.
pub fn typed_events(character: char) -> Vec<Event> {
    let mut events = Key::from_name(&character.to_string()).map_or(Vec::new(), |key| key_events(key.name()).into());
    events.insert(events.len() / 2, Event::Text(character.into()));
    events
}

pub fn drag_events(button: PointerButton, places: &[Pos2]) -> Vec<Event> {
    let change = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
    let mut events = vec![Event::PointerMoved(places[0]), change(places[0], true)];
    events.extend(places[1..].iter().map(|&pos| Event::PointerMoved(pos)));
    events.push(change(places[places.len() - 1], false));
    events
}
