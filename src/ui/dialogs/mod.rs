//! The dialogs. Each draws its body and names its buttons; the editor decides what those do.

mod build;
mod export;
mod forms;
mod generate;
mod help;
mod layout;
mod questions;
mod sample;
mod test;

use eframe::egui::{self, Align, Layout, Ui, vec2};

use super::canvas::ShapePainter;
use super::long_text::LongText;
use super::style::CONTROL_HEIGHT;
use super::{Actions, widgets};
use crate::editor::files::Question;
use crate::editor::forms::Form;
use crate::editor::{Action, Answer, Dialog, Editor};
use layout::Buttons;

#[derive(Default)]
pub(super) struct Dialogs {
    preview: ShapePainter,
    title: LongText,
    thumbnails: export::Thumbnails,
    /// What was shown last frame. A new dialog takes the keyboard.
    shown: Option<egui::Id>,
}

impl Dialogs {
    pub(super) fn show(&mut self, ctx: &egui::Context, editor: &Editor, actions: &mut Actions) {
        let Some(dialog) = editor.dialog() else {
            self.shown = None;
            return;
        };
        let id = id_of(&dialog);
        let is_new = self.shown.replace(id) != Some(id);
        if is_new {
            ctx.memory_mut(egui::Memory::stop_text_input);
            self.title = LongText::default();
            self.thumbnails = export::Thumbnails::default();
        }
        // On a focused button, Enter presses that button. The Enter that opened the dialog is not
        // for it, and a held key answers no question.
        let is_enter = |event: &egui::Event| {
            matches!(event, egui::Event::Key { key: egui::Key::Enter, pressed: true, repeat: false, .. })
        };
        let takes_enter = !is_new && (ctx.memory(egui::Memory::focused).is_none() || ctx.text_edit_focused());
        let has_enter = takes_enter && ctx.input(|input| input.events.iter().any(is_enter));

        let frame = egui::Frame::popup(&ctx.global_style()).corner_radius(12).inner_margin(20);
        // It hangs from its top edge, so that its fields stay under the pointer when it grows or shrinks.
        let top = ((ctx.content_rect().height() - 640.0) / 2.0).clamp(12.0, 140.0);
        let area = egui::Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, top]);
        let modal = egui::Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
            let room = (ctx.content_rect().size() - vec2(64.0, 108.0 + top)).max(vec2(420.0, 60.0));
            ui.set_width(width(&dialog).min(room.x));
            let scroll = egui::ScrollArea::vertical().min_scrolled_height(room.y).max_height(room.y);
            let scroll = scroll.content_margin(egui::Margin { right: 12, ..Default::default() });
            let buttons = scroll.show(ui, |ui| self.body(ui, &dialog, editor, is_new, actions)).inner;
            ui.add_space(12.0);
            let by_key = (has_enter && buttons.can_confirm && buttons.enter_confirms).then_some(Answer::Confirm);
            button_row(ui, &buttons).or(by_key)
        });
        // A click beside a dialog does not close it: that is too easy a way to lose a form.
        let has_escape = ctx.input(|input| input.key_pressed(egui::Key::Escape));
        if has_escape && modal.is_top_modal && !modal.any_popup_open {
            actions.push(Action::Answer(Answer::Cancel));
        } else if let Some(answer) = modal.inner {
            actions.push(Action::Answer(answer));
        }
    }

    fn body(&mut self, ui: &mut Ui, dialog: &Dialog, editor: &Editor, is_new: bool, actions: &mut Actions) -> Buttons {
        let original = match dialog {
            Dialog::Failure(failure) => {
                layout::say(ui, &failure.title, &failure.text);
                return Buttons::only("OK");
            }
            Dialog::Question(question) => return questions::show(ui, question, editor, is_new, actions),
            Dialog::Form(form) => *form,
        };
        let mut form = original.clone();
        let buttons = match &mut form {
            Form::NewPuzzle { size, rules, start } => forms::new_puzzle(ui, size, rules, start),
            Form::Rename { title } => forms::rename(ui, title, &mut self.title, is_new),
            Form::Resize { size, rows_at, cols_at } => forms::resize(ui, size, rows_at, cols_at),
            Form::GoTo { text } => forms::go_to(ui, text, is_new),
            Form::Generate(settings) => {
                generate::show(ui, settings, editor.forms().sampler(), &mut self.preview, actions)
            }
            Form::Build(form) => build::show(ui, form, editor, is_new, &mut self.preview, actions),
            Form::Export(form) => export::show(ui, form, editor, &mut self.thumbnails),
            Form::Test(form) => test::show(ui, form, is_new, actions),
            Form::Help => help::show(ui),
            Form::About => help::about(ui),
        };
        if form != *original {
            actions.push(Action::EditForm(form));
        }
        buttons
    }
}

fn id_of(dialog: &Dialog) -> egui::Id {
    match dialog {
        Dialog::Failure(_) => egui::Id::unique("failure"),
        Dialog::Question(question) => egui::Id::unique(("question", std::mem::discriminant(question))),
        Dialog::Form(form) => egui::Id::unique(("form", std::mem::discriminant(*form))),
    }
}

fn width(dialog: &Dialog) -> f32 {
    match dialog {
        Dialog::Form(Form::Generate(_) | Form::Export(_)) => 790.0,
        Dialog::Form(Form::Build(_) | Form::Help) => 720.0,
        Dialog::Form(Form::Test(_)) | Dialog::Question(Question::Reading(_)) => 580.0,
        _ => 420.0,
    }
}

fn button_row(ui: &mut Ui, buttons: &Buttons) -> Option<Answer> {
    let size = vec2(84.0, CONTROL_HEIGHT);
    let mut answer = None;
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), CONTROL_HEIGHT),
        Layout::right_to_left(Align::Center),
        |ui| {
            if ui
                .add_enabled_ui(buttons.can_confirm, |ui| widgets::choice(ui, buttons.confirm, true, size))
                .inner
                .clicked()
            {
                answer = Some(Answer::Confirm);
            }
            for (label, meaning) in [(buttons.cancel, Answer::Cancel), (buttons.decline, Answer::Decline)] {
                if label.is_some_and(|label| widgets::choice(ui, label, false, size).clicked()) {
                    answer = Some(meaning);
                }
            }
        },
    );
    answer
}
