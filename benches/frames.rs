//! The real app's frames at 1920 × 1080: the time on the window's thread from input to triangles.
//! `cargo bench --bench frames -- PART` runs one of: frames, notes, actions.

mod support;

use std::time::Duration;

use eframe::egui::{self, Event, Modifiers, PointerButton, Pos2, pos2, vec2};
use gridwalk::editor::document::{Edit, Gesture};
use gridwalk::editor::files::Request;
use gridwalk::editor::input::{CameraMove, Command, Key};
use gridwalk::editor::modes::{Mode, Replay};
use gridwalk::editor::{Action, Editor, Setup};
use gridwalk::format::{self, Format};
use gridwalk::puzzle::{Board, Cell, Pos, Puzzle, Rules, Start};
use gridwalk::scene::{Overlay, Point};
use gridwalk::ui::{App, FileDialogs};
use support::{jumps, once, percentile, scattered, snake, wanted};

const MIDDLE: Pos2 = pos2(920.0, 540.0);

struct Window {
    ctx: egui::Context,
    app: App,
    folder: tempfile::TempDir,
    /// Each frame's milliseconds.
    times: Vec<f64>,
}

impl Window {
    fn on(boards: impl IntoIterator<Item = Board>) -> Self {
        let (ctx, folder) = (egui::Context::default(), tempfile::tempdir().unwrap());
        let puzzles: Vec<Puzzle> = boards.into_iter().map(Puzzle::from).collect();
        std::fs::write(
            folder.path().join("a.ron"),
            format::write(&Vec::from_iter(&puzzles), Format::Ron).unwrap().text,
        )
        .unwrap();
        let setup = Setup { data_folder: Some(folder.path().into()), file: None, plays: false, seed: String::new() };
        let app = App::new(&ctx, setup, FileDialogs::absent());
        let mut window = Self { ctx, app, folder, times: Vec::new() };
        window.open();
        window.settle();
        window
    }

    fn open(&mut self) {
        self.app.queue(Action::File(Request::Open(Some(self.folder.path().join("a.ron")))));
    }

    fn run(&mut self, command: Command) {
        self.app.queue(Action::Run(command));
    }

    /// Presses `key` on the cell at `pos`.
    fn press_on(&mut self, pos: Pos, key: Key) {
        self.app.queue(Action::ShowCell(pos));
        self.app.queue(Action::Key { key, shift: false });
    }

    fn frame(&mut self, events: Vec<Event>) {
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            events,
            ..Default::default()
        };
        let (took, _) = once(|| {
            let mut output = self.ctx.run_ui(input, |ui| {
                let frame = &mut eframe::Frame::_new_kittest();
                eframe::App::logic(&mut self.app, ui.ctx(), frame);
                eframe::App::ui(&mut self.app, ui, frame);
            });
            output.textures_delta.clear();
            self.ctx.tessellate(output.shapes, output.pixels_per_point)
        });
        self.times.push(took);
        // A real window sleeps until the next refresh, which is when the workers get the cores.
        std::thread::sleep(Duration::from_micros(500));
    }

    fn until(&mut self, holds: impl Fn(&Editor) -> bool) {
        self.frame(Vec::new());
        while !self.app.has_taken_input() || !holds(self.app.editor()) {
            self.frame(Vec::new());
        }
    }

    fn settle(&mut self) {
        self.until(Editor::is_idle);
        self.times.clear();
    }

    /// The median and the 95th percentile of the frames of a drag to and fro.
    fn drag(&mut self, button: PointerButton) -> [f64; 2] {
        let change = |pressed| Event::PointerButton { pos: MIDDLE, button, pressed, modifiers: Modifiers::NONE };
        self.frame(vec![Event::PointerMoved(MIDDLE)]);
        self.frame(vec![change(true)]);
        for step in 0..40_u8 {
            self.frame(vec![Event::PointerMoved(MIDDLE + vec2(7.0, 4.0) * f32::from(step.min(40 - step)))]);
        }
        self.frame(vec![change(false)]);
        self.spread()
    }

    fn spread(&mut self) -> [f64; 2] {
        [0.5, 0.95].map(|share| percentile(&mut self.times, share))
    }
}

fn main() {
    if wanted("frames") {
        frames();
    }
    if wanted("notes") {
        notes();
    }
    if wanted("actions") {
        actions();
    }
}

fn frames() {
    let rng = &mut support::rng();
    println!(
        "| Board, every overlay on, slowest zoom | Panning, median | 95 % | Painting, median | 95 % |\n|---|--:|--:|--:|--:|"
    );
    for (name, board) in [
        ("100 × 100 random", scattered(100, 100, jumps(5), rng)),
        ("100 × 100, a path through every cell", snake(100, 1)),
        ("2000 × 2000 random", scattered(2000, 1_000_000, jumps(30), rng)),
        ("2000 × 2000, a path through every cell", snake(2000, 1)),
    ] {
        let mut window = Window::on([board]);
        for overlay in [Overlay::Greedy, Overlay::Coverage, Overlay::Heat, Overlay::Moves] {
            window.run(Command::Show(overlay));
        }
        window.run(Command::Use(gridwalk::editor::input::Tool::Paint));
        window.app.queue(Action::PickBrush(Cell::new(7)));
        let mut worst = [0.0_f64; 4];
        for cell_size in [0.45, 1.0, 3.0, 6.0, 9.0, 12.0, 14.0, 18.0, 24.0, 30.0, 45.0, 72.0] {
            window.run(Command::Fit);
            window.settle();
            let factor = cell_size * 1.001 / window.app.editor().camera().view().cell_size;
            window.app.queue(Action::MoveCamera(CameraMove::Zoom { about: Point::new(650.0, 440.0), factor }));
            window.settle();
            let panning = window.drag(PointerButton::Middle);
            window.times.clear();
            let painting = window.drag(PointerButton::Primary);
            window.run(Command::Undo);
            if std::env::var_os("BENCH_EACH_ZOOM").is_some() {
                println!("  cells of {cell_size}: {panning:.1?} {painting:.1?}");
            }
            worst.iter_mut().zip([panning, painting].concat()).for_each(|(worst, time)| *worst = worst.max(time));
        }
        println!("| {name} | {:.1} | {:.1} | {:.1} | {:.1} |", worst[0], worst[1], worst[2], worst[3]);
    }

    let mut window = Window::on((0..10_000).map(|_| scattered(20, 25, Rules::Letters, rng)));
    let (unit, phase, source) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move, egui::MouseWheelSource::Trackpad);
    let wheel = Event::MouseWheel { unit, delta: vec2(0.0, -900.0), phase, source, modifiers: Modifiers::NONE };
    (0..200).for_each(|_| window.frame(vec![Event::PointerMoved(pos2(100.0, 300.0)), wheel.clone()]));
    println!("\nScrolling a list of 10,000 puzzles: {:.1?} ms (median, 95 %)", window.spread());

    let mut window = Window::on([scattered(2000, 1_000_000, jumps(2000), rng)]);
    window.run(Command::Show(Overlay::Moves));
    for mode in [Mode::Edit, Mode::Play] {
        window.run(Command::Enter(mode));
        window.settle();
        window.times.clear();
        println!(
            "4,000 moves on 2000 × 2000, in {mode:?}: {:.1?} ms (median, 95 %)",
            window.drag(PointerButton::Middle)
        );
    }

    let mut window = Window::on([support::board(100, 100, jumps(1), |pos| pos.distance(Pos::ORIGIN) as u32)]);
    window.run(Command::Enter(Mode::Explain));
    window.app.queue(Action::Replay(Replay::Seek(u64::MAX)));
    (0..200).for_each(|_| window.frame(Vec::new()));
    println!("Explain at full speed on 100 × 100: {:.1?} ms (median, 95 %)\n", window.spread());
}

fn notes() {
    let mut window = Window::on([scattered(20, 25, Rules::Letters, &mut support::rng())]);
    let notes = "word ".repeat(3_300_000).into();
    window.app.queue(Action::Edit(Edit::SetNotes { notes, gesture: Gesture::fresh() }));
    window.settle();
    let pos = pos2(100.0, 860.0);
    for pressed in [true, false] {
        window.frame(vec![Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        }]);
        window.settle();
    }
    (0..200).for_each(|_| window.frame(vec![Event::Text("a".into())]));
    let spread = window.spread();
    window.settle();
    assert_eq!(window.app.editor().document().puzzle().notes.len(), 16_500_200);
    println!("Typing in 16 MB of notes: {spread:.1?} ms (median, 95 %)\n");
}

fn actions() {
    let rng = &mut support::rng();
    let has_path = |editor: &Editor| editor.analysis().board() == editor.board() && editor.analysis().score().is_some();
    for (name, board) in [
        ("20 × 20 letters", scattered(20, 25, Rules::Letters, rng)),
        ("100 × 100 numbers", scattered(100, 100, jumps(100), rng)),
    ] {
        let mut window = Window::on([board]);
        let edit = |index: usize| {
            let key = Key::Character(if name.ends_with("letters") { 'Q' } else { '7' });
            window.press_on(Pos::new(1 + index / 10, index % 10), key);
            once(|| window.until(has_path)).0
        };
        let mut times: Vec<f64> = (0..100).map(edit).collect();
        println!(
            "From an edit to its path on the screen, {name}: {:.1?} ms (median, slowest)",
            [0.5, 1.0].map(|share| percentile(&mut times, share))
        );
    }

    let large = scattered(2000, Cell::MAX_NUMBER, jumps(300), rng);
    for (name, board) in
        [("letters", scattered(2000, 25, Rules::Letters, rng).starting(Start::Anywhere)), ("numbers", large.clone())]
    {
        let cancel_after = |wait| {
            let monitor = gridwalk::solve::Monitor::default();
            std::thread::scope(|scope| {
                let worker = scope.spawn(|| gridwalk::solve::BestPaths::of(&board, &monitor).is_err());
                std::thread::sleep(Duration::from_millis(wait));
                monitor.cancel();
                once(|| worker.join()).0
            })
        };
        println!(
            "Cancelling a 2000 × 2000 solve, {name}: {:.1} ms (slowest)",
            (0..30).map(|step| cancel_after(step * 15)).fold(0.0, f64::max)
        );
    }

    println!("\n| On 2000 × 2000 | Until done | Slowest frame |\n|---|--:|--:|");
    let mut window = Window::on([large.clone()]);
    window.run(Command::SolveAsIEdit);
    let block = format::write_block(large.grid(), large.kind());
    let mut measure = |name: &str, action: &dyn Fn(&mut Window)| {
        window.settle();
        let (start, ()) = once(|| action(&mut window));
        let (rest, ()) = once(|| window.until(Editor::is_idle));
        window.times[0] += start;
        println!("| {name} | {:.0} | {:.1} |", start + rest, percentile(&mut window.times, 1.0));
    };
    measure("Open", &Window::open);
    for command in [
        Command::RotateRight,
        Command::SelectAll,
        Command::Raise,
        Command::FillAtRandom,
        Command::Undo,
        Command::Copy,
        Command::Save,
    ] {
        measure(command.label(), &|window| window.run(command));
    }
    measure("Paste", &|window| window.app.queue(Action::Paste(block.clone())));

    let before = window.app.editor().document().history_bytes();
    for index in 0..1000 {
        window.press_on(Pos::new(2 * index, index), Key::Delete);
    }
    window.settle();
    println!(
        "\n1,000 one-cell edits add {:.0} MB of history",
        (window.app.editor().document().history_bytes() - before) as f64 / 1e6
    );
}
