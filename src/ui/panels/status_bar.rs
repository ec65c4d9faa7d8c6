use eframe::egui::{self, Align, Label, Layout, Margin, RichText, Ui};

use crate::editor::{Command, Editor};
use crate::ui::style::{self, colour};
use crate::ui::{commands, widgets};

pub(in crate::ui) fn status_bar(ui: &mut Ui, editor: &mut Editor) {
    let panel = egui::Panel::bottom("status").exact_size(28.0).resizable(false);
    panel.frame(super::frame(ui, Margin::symmetric(14, 0))).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let unsaved = if editor.document.is_modified() { " · unsaved changes" } else { "" };
            let zoom = format!("{:.*}", usize::from(editor.camera.zoom() < 3.0), editor.camera.zoom());
            let name: String = editor.document.origin.name.chars().take(40).collect();
            widgets::note(ui, format!("{name}{unsaved} · {zoom} %"));
            ui.add_space(12.0);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| news(ui, editor));
        });
    });
}

/// The cursor's place, then the most pressing thing that the user should know.
fn news(ui: &mut Ui, editor: &mut Editor) {
    let theme = style::theme(ui);
    widgets::note(ui, editor.describe_selection());
    ui.add_space(12.0);
    if let Some((activity, progress)) = editor.chore_progress() {
        widgets::note(ui, format!("{activity}…"));
        widgets::progress_bar(ui, progress, 100.0);
        if editor.can_cancel_chores() {
            commands::control(ui, editor, Command::Cancel, |ui, _| ui.small_button("Cancel"));
        }
        return;
    }
    let (text, ink) = match (&editor.notice, editor.recovery_failure()) {
        (Some(notice), _) if notice.is_warning => (notice.text.clone(), theme.bad),
        (_, Some(reason)) => (format!("No recovery copy, so save often: {reason}"), theme.bad),
        (Some(notice), _) => (notice.text.clone(), theme.accent),
        _ if editor.is_choosing_a_file() => ("Waiting for the file dialog".into(), theme.muted),
        _ if editor.is_typing() => ("Typing: Enter keeps it, Escape abandons it".into(), theme.muted),
        _ => return,
    };
    ui.add(Label::new(RichText::new(text).size(12.5).color(colour(ink))).truncate());
}
