use std::path::PathBuf;

use eframe::egui::{self, ColorImage, ViewportCommand};

use super::canvas::Canvas;
use super::{FileDialogs, dialogs, focus, keys, panels, style};
use crate::editor::{Appearance, Editor, Effect, Intent, Preferences};

const PREFERENCES_KEY: &str = "preferences";

pub struct App {
    pub editor: Editor,
    canvas: Canvas,
    list: panels::PuzzleList,
    dialogs: dialogs::Dialogs,
    file_dialogs: FileDialogs,
    title: String,
}

impl App {
    pub fn new(context: &eframe::CreationContext, recovery_folder: Option<PathBuf>, file_dialogs: FileDialogs) -> Self {
        let ctx = context.egui_ctx.clone();
        style::install(&ctx);
        let preferences: Option<Preferences> =
            context.storage.and_then(|storage| eframe::get_value(storage, PREFERENCES_KEY));
        let editor = Editor::new(preferences.unwrap_or_default(), recovery_folder, move || ctx.request_repaint());
        let (canvas, list, dialogs) = Default::default();
        Self { editor, canvas, list, dialogs, file_dialogs, title: String::new() }
    }

    /// Lets the editor catch up, and does what it asks of the window.
    fn sync(&mut self, ctx: &egui::Context, frame: &eframe::Frame) {
        if let Some(wait) = self.editor.tick() {
            ctx.request_repaint_after(wait);
        }
        for effect in std::mem::take(&mut self.editor.effects) {
            match effect {
                Effect::CopyText(text) => ctx.copy_text(text),
                Effect::CopyImage { width, rgba } => {
                    ctx.copy_image(ColorImage::from_rgba_premultiplied([width, rgba.len() / 4 / width], &rgba));
                }
                Effect::RequestPaste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
                Effect::ChooseFile(request) => self.file_dialogs.open(&request, ctx, frame),
                Effect::SwitchFocus => focus::cycle(ctx),
                Effect::FocusMenus => focus::Stop::Menus.go(ctx),
                Effect::Close => ctx.send_viewport_cmd(ViewportCommand::Close),
            }
            ctx.request_repaint();
        }
        let title = self.editor.window_title();
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn apply_preferences(&self, ctx: &egui::Context) {
        ctx.set_theme(match self.editor.preferences.appearance {
            Appearance::System => egui::ThemePreference::System,
            Appearance::Light => egui::ThemePreference::Light,
            Appearance::Dark => egui::ThemePreference::Dark,
        });
        ctx.set_zoom_factor(self.editor.preferences.interface_scale());
    }
}

impl eframe::App for App {
    /// Unlike `ui`, this also runs while the window is minimised, so the close question is asked here.
    fn logic(&mut self, ctx: &egui::Context, frame: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.editor.is_closing() {
            self.editor.request(Intent::Quit);
            if !self.editor.is_closing() {
                for command in [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus]
                {
                    ctx.send_viewport_cmd(command);
                }
            }
        }
        if let Some(choice) = self.file_dialogs.answer() {
            self.editor.file_chosen(choice);
        }
        self.sync(ctx, frame);
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        let ctx = ui.ctx().clone();
        self.apply_preferences(&ctx);
        let dropped = ctx.input_mut(|input| std::mem::take(&mut input.raw.dropped_files));
        self.editor.open_dropped(dropped.iter().map(|file| file.path().to_owned()).collect());
        let deferred = keys::handle(&ctx, &mut self.editor);
        self.sync(&ctx, frame);

        // The side panel comes first: a number typed there must land before a click selects another puzzle.
        let (editor, had_input) = (&mut self.editor, ctx.input(|input| !input.events.is_empty()));
        panels::top(ui, editor);
        panels::status_bar(ui, editor);
        panels::side(ui, editor);
        self.list.show(ui, editor);
        self.canvas.show(ui, editor);
        self.dialogs.show(&ctx, editor);

        deferred.into_iter().for_each(|command| editor.run(command));
        self.sync(&ctx, frame);
        // Input may have changed what an earlier part of this frame has drawn.
        if had_input {
            ctx.request_repaint();
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, PREFERENCES_KEY, &self.editor.preferences);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
