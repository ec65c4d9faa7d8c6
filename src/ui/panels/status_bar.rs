use eframe::egui::{self, Align, Label, Layout, Margin, RichText, Ui};

use crate::editor::{Editor, sentence};
use crate::ui::style::{self, colour};
use crate::ui::widgets;

pub(in crate::ui) fn status_bar(ui: &mut Ui, editor: &Editor) {
    let panel = egui::Panel::bottom("status").exact_size(28.0).resizable(false);
    panel.frame(super::frame(ui, Margin::symmetric(14, 0))).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let name = crate::shortened(&editor.document().origin().name, 40);
            let unsaved = if editor.document().is_modified() { " · unsaved changes" } else { "" };
            let zoom = editor.camera().zoom();
            let decimals = usize::from(zoom < 3.0);
            widgets::note(ui, format!("{name}{unsaved} · {zoom:.decimals$} %"));
            ui.add_space(12.0);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| news(ui, editor));
        });
    });
}

/// The cursor's place, then the most pressing thing that the user should know.
fn news(ui: &mut Ui, editor: &Editor) {
    let theme = style::theme(ui);
    widgets::note(ui, sentence(editor.document().focus()));
    ui.add_space(12.0);
    let (text, ink) = match (editor.notice(), editor.files().recovery_failure()) {
        (Some(notice), _) if notice.is_warning => (notice.text.clone(), theme.bad),
        (_, Some(reason)) => (format!("No recovery copy, so save often: {reason}"), theme.bad),
        (Some(notice), _) => (notice.text.clone(), theme.accent),
        _ if editor.input().is_typing() => ("Typing: Enter keeps it, Escape abandons it".into(), theme.muted),
        _ => return,
    };
    ui.add(Label::new(RichText::new(text).size(12.5).color(colour(ink))).truncate());
}
