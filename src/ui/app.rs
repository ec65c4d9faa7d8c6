//! One frame: input becomes actions, the editor applies them, and the widgets draw it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use eframe::egui::{self, Rect, ViewportCommand, vec2};

use super::canvas::Canvas;
use super::pacer::{Gate, Pacer};
use super::system::geometry::Geometry;
use super::system::{Clipboard, FileDialogs};
use super::{Actions, dialogs, focus, keys, panels, present, style};
use crate::editor::files::Request;
use crate::editor::settings::{Appearance, LEAST_ROOM};
use crate::editor::{Action, Editor, Effect, Setup, Wait};
use crate::scene::Point;

pub struct App {
    editor: Editor,
    /// What the widgets have asked for. The next frame begins with it.
    actions: Actions,
    /// See [`keys::Keys::late_actions`].
    late_actions: Actions,
    ctx: egui::Context,
    canvas: Canvas,
    list: panels::PuzzleList,
    dialogs: dialogs::Dialogs,
    file_dialogs: FileDialogs,
    clipboard: Clipboard,
    geometry: Option<Geometry>,
    title: String,
    is_fullscreen: bool,
    is_asked_to_close: bool,
    is_told_to_end: Arc<AtomicBool>,
}

impl App {
    pub fn new(ctx: &egui::Context, setup: Setup, file_dialogs: FileDialogs) -> Self {
        style::install(ctx);
        ctx.add_plugin(Pacer::default());
        let waker = ctx.clone();
        Self {
            editor: Editor::new(setup, move || waker.request_repaint()),
            actions: Actions::new(),
            late_actions: Actions::new(),
            ctx: ctx.clone(),
            canvas: Canvas::default(),
            list: panels::PuzzleList::default(),
            dialogs: dialogs::Dialogs::default(),
            file_dialogs,
            clipboard: Clipboard::default(),
            geometry: None,
            title: String::new(),
            is_fullscreen: false,
            is_asked_to_close: false,
            is_told_to_end: Arc::default(),
        }
    }

    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// Asks for `action` as a widget would.
    pub fn queue(&mut self, action: Action) {
        self.actions.push(action);
    }

    /// Whether all input has reached the editor.
    pub fn has_taken_input(&self) -> bool {
        self.actions.is_empty() && self.pacer(|pacer| pacer.is_idle())
    }

    /// Whether the results of all input are on show.
    pub fn is_idle(&self) -> bool {
        self.has_taken_input() && self.editor.is_idle()
    }

    /// A function with which any thread can close the window, with no question asked.
    pub fn closer(&self) -> impl FnOnce() + Send + 'static {
        let is_told_to_end = Arc::clone(&self.is_told_to_end);
        let ctx = self.ctx.clone();
        move || {
            is_told_to_end.store(true, Relaxed);
            ctx.request_repaint();
        }
    }

    fn pacer<T>(&self, use_pacer: impl FnOnce(&mut Pacer) -> T) -> T {
        use_pacer(&mut self.ctx.plugin::<Pacer>().lock())
    }

    fn read_input(&mut self, ctx: &egui::Context) {
        if self.pacer(Pacer::take_new_frame) {
            let keys = keys::read(ctx, &self.editor);
            self.actions.extend(keys.actions);
            self.late_actions = keys.late_actions;
            if keys.wants_paste {
                self.paste(ctx);
            }
            let dropped = ctx.input_mut(|input| std::mem::take(&mut input.raw.dropped_files));
            if !dropped.is_empty() {
                self.actions.push(Action::DropFiles(dropped.iter().map(|file| file.path().to_owned()).collect()));
            }
            let size = ctx.viewport_rect().size() * ctx.zoom_factor();
            self.actions.push(Action::WindowResized(Point::new(size.x, size.y)));
        }
        self.actions.extend(self.file_dialogs.answer(ctx).map(Action::FileChosen));

        // Closing takes its turn after the keys that came before it.
        self.is_asked_to_close |= ctx.input(|input| input.viewport().close_requested());
        if !self.pacer(|pacer| pacer.has_backlog()) {
            if std::mem::take(&mut self.is_asked_to_close) {
                self.actions.push(Action::File(Request::Quit));
            }
            if self.is_told_to_end.load(Relaxed) {
                self.actions.push(Action::End);
            }
        }
    }

    fn paste(&self, ctx: &egui::Context) {
        let text = self.clipboard.paste(ctx);
        self.pacer(|pacer| pacer.paste(text));
    }

    /// Does what the editor asks of the window.
    fn perform(&mut self, effect: Effect, ctx: &egui::Context, frame: &eframe::Frame) {
        match effect {
            Effect::Copy(clip) => self.actions.extend(self.clipboard.copy(clip, ctx, frame).err().map(Action::Warn)),
            Effect::RequestPaste => self.paste(ctx),
            Effect::ChooseFile(request) => self.file_dialogs.open(&request, ctx, frame),
            Effect::SwitchFocus => focus::cycle(ctx),
            Effect::FocusMenus => focus::Stop::Menus.go(ctx),
            Effect::Close => ctx.send_viewport_cmd(ViewportCommand::Close),
        }
        ctx.request_repaint();
    }

    /// Makes the window itself match the editor.
    fn dress_window(&mut self, ctx: &egui::Context) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.editor.files().is_closed() {
            for command in [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus] {
                ctx.send_viewport_cmd(command);
            }
        }
        let title = self.editor.window_title();
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        if std::mem::replace(&mut self.is_fullscreen, self.editor.is_presenting()) != self.is_fullscreen {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(self.is_fullscreen));
        }
        ctx.set_theme(match self.editor.settings().preferences().appearance {
            Appearance::System => egui::ThemePreference::System,
            Appearance::Light => egui::ThemePreference::Light,
            Appearance::Dark => egui::ThemePreference::Dark,
        });
        ctx.set_zoom_factor(self.editor.settings().interface_scale());
    }

    fn draw(&mut self, ui: &mut egui::Ui) {
        let Self { editor, actions, .. } = self;
        if editor.files().is_opening_first_file() {
            ui.painter().rect_filled(ui.max_rect(), 0, style::colour(style::theme(ui).backdrop));
        } else {
            // A tiling window manager may give less room than the least. The interface is then cut off.
            let size = ui.max_rect().size().max(vec2(LEAST_ROOM.x, LEAST_ROOM.y));
            ui.scope_builder(egui::UiBuilder::new().max_rect(Rect::from_min_size(ui.max_rect().min, size)), |ui| {
                if editor.is_presenting() {
                    present::show(ui, editor, actions);
                } else {
                    panels::top(ui, editor, actions);
                    panels::status_bar(ui, editor);
                    panels::side(ui, editor, actions);
                    self.list.show(ui, editor, actions);
                }
                panels::running_jobs(ui, editor, actions);
                self.canvas.show(ui, editor, actions);
            });
        }
        self.dialogs.show(ui.ctx(), editor, actions);
        panels::waiting_card(ui.ctx(), editor, actions);
    }
}

impl eframe::App for App {
    /// The one place where the editor changes. Unlike `ui`, it also runs while the window is minimised.
    fn logic(&mut self, ctx: &egui::Context, frame: &mut eframe::Frame) {
        self.read_input(ctx);
        if let Some(wait) = self.editor.update(self.actions.drain(..)) {
            ctx.request_repaint_after(wait);
        }
        for effect in self.editor.take_effects() {
            self.perform(effect, ctx, frame);
        }
        self.dress_window(ctx);
        if self.geometry.is_none() {
            self.geometry = frame.winit_window().map(|window| Geometry::of(window, frame.storage()));
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.draw(ui);
        self.actions.append(&mut self.late_actions);

        let target = keys::target(ui.ctx(), &self.editor);
        let gate = match self.editor.wait() {
            None => Gate::Open,
            Some(Wait { job: None }) => Gate::Shut,
            Some(Wait { job: Some(_) }) => Gate::OnlyToCancel,
        };
        let has_cancelled = self.actions.iter().any(|action| matches!(action, Action::StopWaiting));
        let has_input_to_come = self.pacer(|pacer| {
            if has_cancelled {
                pacer.forget_backlog();
            }
            pacer.target = target;
            pacer.gate = gate;
            gate == Gate::Open && !pacer.is_idle()
        });
        if has_input_to_come || !self.actions.is_empty() {
            ui.ctx().request_repaint();
        }
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        // The work comes first, as asking for the window's place fails if the display has gone.
        self.editor.keeper().rescue();
        crate::testing::stop_all();
        let geometry = self.geometry.as_ref().filter(|_| !self.is_fullscreen);
        self.editor.store_settings(geometry.and_then(Geometry::to_store));
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
