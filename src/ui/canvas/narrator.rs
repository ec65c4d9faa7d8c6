//! Below the board: the sentence for what it shows, and a replay's controls.

use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{self, Align, Align2, Layout, Rect, Sense, Ui, UiBuilder, WidgetInfo, accesskit, vec2};

use crate::editor::modes::{Explain, Replay};
use crate::editor::{Action, Editor};
use crate::solve::textbook::Algorithm;
use crate::ui::icons::Icon;
use crate::ui::style::{self, CONTROL_HEIGHT, colour, font};
use crate::ui::{Actions, widgets};
use crate::{grouped, lesson};

const CONTROLS_HEIGHT: f32 = 2.0 * CONTROL_HEIGHT + 22.0;

pub(super) fn show(ui: &mut Ui, frame: egui::Frame, editor: &Editor, actions: &mut Actions) {
    let window = ui.ctx().content_rect().size();
    let size = if editor.is_presenting() {
        (window.y / 21.0).min(window.x / 32.0)
    } else {
        (ui.available_width() / 32.0).min(21.0)
    };
    let size = size.floor().max(15.0);
    let explain = editor.modes().explain().filter(|_| !editor.is_presenting());
    // Room for two lines, or three short ones, always, so that the board stays still.
    let sentence_height = size * if ui.available_width() < 30.0 * size { 4.0 } else { 3.0 };
    let height = sentence_height + if explain.is_some() { CONTROLS_HEIGHT + 14.0 } else { 0.5 * size };
    let panel = egui::Panel::bottom("narrator").show_separator_line(false).resizable(false).exact_size(height);
    panel.frame(frame).show(ui, |ui| {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), sentence_height), Sense::hover());
        let text = editor.narration();
        response.widget_info(|| WidgetInfo::labeled(accesskit::Role::Label, true, &text));
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(accesskit::Live::Polite));
        let galley = ui.painter().layout_job(emphasised(ui, &text, size, rect.width() - 32.0));
        ui.painter_at(rect).galley(
            rect.center() - vec2(0.0, galley.size().y / 2.0),
            galley,
            colour(style::theme(ui).text),
        );
        if let Some(explain) = explain {
            let card = Align2::CENTER_TOP
                .anchor_size(rect.center_bottom(), vec2((rect.width() - 20.0).min(640.0), CONTROLS_HEIGHT));
            controls(ui, card, explain, actions);
        }
    });
}

/// The sentence, with its numbers and letters in bold.
fn emphasised(ui: &Ui, text: &str, size: f32, width: f32) -> LayoutJob {
    let mut job = LayoutJob { halign: Align::Center, ..LayoutJob::default() };
    job.wrap.max_width = width;
    for piece in text.split_inclusive(' ') {
        let word = piece.trim_end_matches([' ', '.', ',', ':']);
        let is_value =
            word.starts_with(|c: char| c.is_ascii_digit()) || !word.contains(|c: char| !c.is_ascii_uppercase());
        let format = |bold| TextFormat::simple(font(size, bold), colour(style::theme(ui).text));
        job.append(word, 0.0, format(is_value));
        job.append(&piece[word.len()..], 0.0, format(false));
    }
    job
}

fn controls(ui: &mut Ui, card: Rect, explain: &Explain, actions: &mut Actions) {
    ui.painter().rect_filled(card, 10, colour(style::theme(ui).panel));
    let mut ask = |control| actions.push(Action::Replay(control));
    ui.scope_builder(UiBuilder::new().max_rect(card.shrink(8.0)), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.horizontal(|ui| {
            transport(ui, explain, &mut ask);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| position(ui, explain, &mut ask));
        });
        ui.horizontal(|ui| {
            skips(ui, explain, &mut ask);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| speed(ui, explain, &mut ask));
        });
    });
}

fn transport(ui: &mut Ui, explain: &Explain, ask: &mut impl FnMut(Replay)) {
    if widgets::icon_button(ui, Icon::Previous, "Step back").on_hover_text("Step back (Left)").clicked() {
        ask(Replay::Seek(explain.position().saturating_sub(1)));
    }
    let (icon, name) =
        if explain.is_playing() { (Icon::Pause, "Pause the replay") } else { (Icon::Play, "Play the replay") };
    let play = widgets::bare_icon_button(ui, icon, name, true, vec2(36.0, CONTROL_HEIGHT));
    if play.on_hover_text("Play or pause (Space)").clicked() {
        ask(Replay::TogglePlaying);
    }
    if widgets::icon_button(ui, Icon::Next, "Step forward").on_hover_text("Step forward (Right)").clicked() {
        ask(Replay::Seek(explain.position() + 1));
    }
    ui.add_space(6.0);
}

fn position(ui: &mut Ui, explain: &Explain, ask: &mut impl FnMut(Replay)) {
    // As wide as at the last step, so that the slider does not move under the pointer.
    let width = 7.0 * explain.place(explain.length().unwrap_or(lesson::STEP_CAP)).len() as f32;
    let text = egui::RichText::new(explain.place(explain.machine().steps())).size(12.5).weak();
    ui.add_sized([width.min(0.6 * ui.available_width()), CONTROL_HEIGHT], egui::Label::new(text).truncate());
    let mut step = explain.position();
    let length = explain.length().unwrap_or(lesson::STEP_CAP).max(step);
    if widgets::slider(ui, "Step of the replay", egui::Slider::new(&mut step, 0..=length)).changed() {
        ask(Replay::Seek(step));
    }
}

fn skips(ui: &mut Ui, explain: &Explain, ask: &mut impl FnMut(Replay)) {
    let is_roomy = ui.available_width() > 380.0;
    let mut skip = |name, can_skip, [tip, why_not]: [&str; 2], control| {
        let button =
            ui.add_enabled_ui(can_skip, |ui| widgets::labelled_button(ui, is_roomy.then_some(Icon::SkipAhead), name));
        if button.inner.on_hover_text(tip).on_disabled_hover_text(why_not).clicked() {
            ask(control);
        }
    };
    let tips = ["Run until the best score rises (Enter)", "The score will not rise again"];
    skip("Next improvement", explain.can_improve(), tips, Replay::SkipToImprovement);
    if explain.machine().algorithm() == Algorithm::Memoised {
        let tips = ["Run until the memo answers a call (M)", "The memo answers no more calls"];
        skip("Next memo hit", explain.can_recall(), tips, Replay::SkipToMemoHit);
    }
}

fn speed(ui: &mut Ui, explain: &Explain, ask: &mut impl FnMut(Replay)) {
    let mut speed = explain.speed;
    let words = format!("{} a second", grouped(speed as u64));
    let slider = egui::Slider::new(&mut speed, 1.0..=1e6).logarithmic(true).integer();
    let size = vec2(ui.available_width().clamp(20.0, 84.0), CONTROL_HEIGHT);
    let response = ui.allocate_ui(size, |ui| widgets::slider(ui, "Speed", slider)).inner;
    if response.on_hover_text(format!("Speed: {words}")).changed() {
        ask(Replay::SetSpeed(speed));
    }
    if ui.available_width() > 120.0 {
        ui.add_space(8.0);
        widgets::note(ui, words);
    }
}
