//! The dialogs. Each draws its body and names its buttons; the editor decides what those do.

mod export;
mod generate;
mod help;

use eframe::egui::{self, Align, Layout, Response, Ui, vec2};

use super::canvas::ShapePainter;
use super::style::CONTROL_HEIGHT;
use super::widgets::{self, Commit};
use crate::editor::{Dialog, Editor};
use crate::puzzle::{Edge, Kind};

#[derive(Default)]
pub(super) struct Dialogs {
    preview: ShapePainter,
    /// What was shown last frame. A new dialog takes the keyboard.
    shown: Option<std::mem::Discriminant<Dialog>>,
}

struct Buttons {
    confirm: &'static str,
    can_confirm: bool,
    decline: Option<&'static str>,
    cancel: Option<&'static str>,
}

impl Buttons {
    fn confirm(confirm: &'static str) -> Self {
        Self { confirm, can_confirm: true, decline: None, cancel: Some("Cancel") }
    }

    fn only(confirm: &'static str) -> Self {
        Self { cancel: None, ..Self::confirm(confirm) }
    }
}

impl Dialogs {
    pub(super) fn show(&mut self, ctx: &egui::Context, editor: &mut Editor) {
        let kind = editor.dialog.as_ref().map(std::mem::discriminant);
        let is_new = std::mem::replace(&mut self.shown, kind) != kind;
        let name = editor.document.origin.name.clone();
        let Some(dialog) = &mut editor.dialog else { return };
        if is_new {
            ctx.memory_mut(egui::Memory::stop_text_input);
        }
        // On a focused button, Enter presses that button. The Enter that opened the dialog is not for it.
        let takes_enter = !is_new && (ctx.memory(egui::Memory::focused).is_none() || ctx.text_edit_focused());
        // Overwriting a file takes a press of its button, and a held key answers no question.
        let overwrites = matches!(dialog, Dialog::Replace { .. } | Dialog::ChangedOnDisk(_));
        let is_enter = |event: &egui::Event| {
            matches!(event, egui::Event::Key { key: egui::Key::Enter, pressed: true, repeat: false, .. })
        };
        let has_enter = takes_enter && !overwrites && ctx.input(|input| input.events.iter().any(is_enter));

        let mut answer: Option<fn(&mut Editor)> = None;
        let frame = egui::Frame::popup(&ctx.global_style()).corner_radius(12).inner_margin(20);
        let modal = egui::Modal::new(egui::Id::unique(("dialog", kind))).frame(frame).show(ctx, |ui| {
            let room = ctx.content_rect().size() - vec2(64.0, 120.0);
            ui.set_width(width(dialog).min(room.x));
            let scroll = egui::ScrollArea::vertical()
                .min_scrolled_height(room.y)
                .max_height(room.y)
                .content_margin(egui::Margin { right: 12, ..Default::default() });
            let buttons = scroll.show(ui, |ui| self.body(ui, dialog, &name, is_new)).inner;
            ui.add_space(12.0);
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), CONTROL_HEIGHT),
                Layout::right_to_left(Align::Center),
                |ui| {
                    let size = [84.0, CONTROL_HEIGHT];
                    let confirm = ui
                        .add_enabled_ui(buttons.can_confirm, |ui| {
                            widgets::choice(ui, buttons.confirm, true, size.into())
                        })
                        .inner;
                    if confirm.clicked() || (has_enter && buttons.can_confirm) {
                        answer = Some(Editor::confirm_dialog);
                    }
                    let others: [(_, fn(&mut Editor)); 2] =
                        [(buttons.cancel, Editor::cancel_dialog), (buttons.decline, Editor::decline_dialog)];
                    for (label, action) in others {
                        if label.is_some_and(|label| widgets::choice(ui, label, false, size.into()).clicked()) {
                            answer = Some(action);
                        }
                    }
                },
            );
        });
        // A click beside a dialog does not close it: that is too easy a way to lose a form.
        if !modal.any_popup_open && ctx.input(|input| input.key_pressed(egui::Key::Escape)) {
            answer = Some(Editor::cancel_dialog);
        }
        if let Some(answer) = answer {
            answer(editor);
            self.shown = self.shown.filter(|_| matches!(editor.dialog, Some(Dialog::Generate(_))));
        }
    }

    fn body(&mut self, ui: &mut Ui, dialog: &mut Dialog, document: &str, is_new: bool) -> Buttons {
        let say = |ui: &mut Ui, title: &str, text: &str| {
            ui.heading(title);
            ui.label(text);
        };
        match dialog {
            Dialog::Problem { title, text } => {
                say(ui, title, text);
                Buttons::only("OK")
            }
            Dialog::Unsaved(_) => {
                say(
                    ui,
                    &format!("Save the changes to {document}?"),
                    "If you discard them, they cannot be brought back.",
                );
                Buttons { decline: Some("Discard"), ..Buttons::confirm("Save") }
            }
            Dialog::Replace { existing, .. } => {
                let title =
                    if existing.len() > 1 { "Replace the existing files?" } else { "Replace the existing file?" };
                say(ui, title, &itertools::join(existing.iter().map(|path| path.display()), "\n"));
                Buttons::confirm("Replace")
            }
            Dialog::ChangedOnDisk(_) => {
                say(
                    ui,
                    &format!("{document} has changed on disk"),
                    "Another program has written it since it was opened here. Overwriting it loses those changes.",
                );
                Buttons { decline: Some("Save As…"), ..Buttons::confirm("Overwrite") }
            }
            Dialog::Recover { name, .. } => {
                say(
                    ui,
                    "Recover unsaved work?",
                    &format!("Gridwalk ended while {name} had unsaved changes. It kept a copy of them."),
                );
                Buttons { decline: Some("Discard"), cancel: Some("Not now"), ..Buttons::confirm("Recover") }
            }
            Dialog::PathBox { title, text } => {
                say(ui, title, "This system offers no file dialog, so type the file's path.");
                entry(ui, "Path", text, is_new);
                widgets::note(ui, "Installing xdg-desktop-portal-gtk or zenity brings the usual dialogs.");
                Buttons::confirm("OK")
            }
            Dialog::Rename { title, .. } => {
                ui.heading("Rename the puzzle");
                let response = entry(ui, "Title", title, is_new);
                if is_new {
                    select_all(&response, title);
                }
                Buttons::confirm("Rename")
            }
            Dialog::GoTo { text } => {
                say(ui, "Go to cell", "Type a row and a column, such as 12, 30.");
                entry(ui, "Row and column", text, is_new);
                Buttons::confirm("Go")
            }
            Dialog::NewPuzzle { kind, size, jump } => {
                ui.heading("New puzzle");
                form(ui, |ui| {
                    field(ui, "Kind", |ui| widgets::choices(ui, kind, widgets::named(<Kind as crate::Choice>::ALL)));
                    *size = field(ui, "Size", |ui| widgets::size_boxes(ui, *size, Commit::AsTyped)).unwrap_or(*size);
                    if *kind == Kind::Numbers {
                        *jump = field(ui, "Longest jump", |ui| widgets::jump_box(ui, *jump, Commit::AsTyped))
                            .unwrap_or(*jump);
                    }
                });
                widgets::note(ui, crate::puzzle::Rules::classic(*kind).with_max_jump(*jump).summary());
                Buttons::confirm("Create")
            }
            Dialog::Resize { size, rows_at, cols_at } => {
                ui.heading("Resize the board");
                form(ui, |ui| {
                    *size = field(ui, "Size", |ui| widgets::size_boxes(ui, *size, Commit::AsTyped)).unwrap_or(*size);
                    field(ui, "Rows change at the", |ui| {
                        widgets::choices(ui, rows_at, [(Edge::First, "Top"), (Edge::Last, "Bottom")])
                    });
                    field(ui, "Columns change at the", |ui| {
                        widgets::choices(ui, cols_at, [(Edge::First, "Left"), (Edge::Last, "Right")])
                    });
                });
                Buttons::confirm("Resize")
            }
            Dialog::Generate(generator) => generate::show(ui, generator, &mut self.preview),
            Dialog::Export(form) => export::show(ui, form),
            Dialog::Help => help::show(ui),
        }
    }
}

fn width(dialog: &Dialog) -> f32 {
    match dialog {
        Dialog::Generate(_) | Dialog::Help => 720.0,
        Dialog::Export(_) => 540.0,
        _ => 420.0,
    }
}

/// Labelled controls, lined up. Its body calls [`field`] for each.
fn form(ui: &mut Ui, fields: impl FnOnce(&mut Ui)) {
    ui.add_space(4.0);
    egui::Grid::new("form").num_columns(2).spacing([16.0, 6.0]).min_row_height(CONTROL_HEIGHT).show(ui, fields);
    ui.add_space(4.0);
}

fn field<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    ui.label(label);
    let result = ui.horizontal(control).inner;
    ui.end_row();
    result
}

/// A dialog's one text box, which has the keyboard at first.
fn entry(ui: &mut Ui, name: &str, text: &mut String, is_new: bool) -> Response {
    let response = widgets::text_box(ui, name, text, f32::INFINITY);
    if is_new || ui.memory(egui::Memory::focused).is_none() {
        response.request_focus();
    }
    response
}

fn select_all(response: &Response, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = egui::TextEdit::load_state(&response.ctx, response.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(&response.ctx, response.id);
}
