//! Running work, each piece with its own Cancel.

use eframe::egui::{self, Align2, Key, Ui, vec2};

use crate::editor::input::Command;
use crate::editor::jobs::{Activity, Job};
use crate::editor::modes::Mode;
use crate::editor::{Action, Editor};
use crate::ui::{Actions, keys, widgets};

/// A card in the canvas's corner for each long job that no panel shows.
pub(in crate::ui) fn running_jobs(ui: &Ui, editor: &Editor, actions: &mut Actions) {
    let mut elsewhere = Vec::from_iter(editor.wait().and_then(|wait| wait.job));
    if editor.mode() == Mode::Edit {
        elsewhere.extend(editor.analysis().long_jobs());
    }
    let mut jobs = editor.jobs();
    jobs.retain(|job| job.is_long() && job.activity.is_shown() && job.activity != Activity::Previewing);
    jobs.retain(|job| elsewhere.iter().all(|other| other.id != job.id));
    if jobs.is_empty() {
        return;
    }
    let corner = ui.available_rect_before_wrap().right_top() + vec2(-10.0, 10.0);
    egui::Area::new(egui::Id::unique("jobs")).pivot(Align2::RIGHT_TOP).fixed_pos(corner).show(ui.ctx(), |ui| {
        for job in jobs {
            egui::Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
                ui.set_width(190.0);
                if progress(ui, job, job.activity.can_be_cancelled()) {
                    actions.push(Action::CancelJob(job.id));
                }
            });
        }
    });
}

/// Covers the window while input waits for a long job.
pub(in crate::ui) fn waiting_card(ctx: &egui::Context, editor: &Editor, actions: &mut Actions) {
    let Some(job) = editor.wait().and_then(|wait| wait.job) else { return };
    let frame = egui::Frame::popup(&ctx.global_style()).corner_radius(12).inner_margin(20);
    let card = egui::Modal::new(egui::Id::unique("waiting")).frame(frame).show(ctx, |ui| {
        ui.set_width(280.0);
        let is_clicked = progress(ui, job, true);
        if !job.activity.holds_up_input() {
            widgets::note(ui, "What you asked for comes after this. Cancel only stops the wait.");
        }
        is_clicked
    });
    let is_cancel = |event: &egui::Event| keys::command_for(event) == Some(Command::Cancel);
    if card.inner || ctx.input(|input| input.key_pressed(Key::Escape) || input.events.iter().any(is_cancel)) {
        actions.push(Action::StopWaiting);
    }
}

/// Returns whether Cancel was clicked.
fn progress(ui: &mut Ui, job: Job, can_cancel: bool) -> bool {
    let is_clicked = widgets::row(ui, format!("{}…", job.activity), |ui| {
        let name = format!("Cancel {}", job.activity.to_string().to_lowercase());
        can_cancel && {
            let button = ui.button("Cancel");
            button.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, &name));
            button.clicked()
        }
    });
    widgets::progress_bar(ui, job, ui.available_width());
    is_clicked
}
