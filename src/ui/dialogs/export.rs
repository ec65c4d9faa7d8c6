use eframe::egui::{self, RichText, Ui};
use strum::VariantArray;

use super::layout::{Buttons, field, form};
use crate::Choice;
use crate::editor::forms::{ExportForm, ExportPreview};
use crate::editor::jobs::Task;
use crate::editor::{Editor, sentence};
use crate::export::FileType;
use crate::format::Problem;
use crate::picture::{Paper, PerPage, PixelWidth};
use crate::ui::style::{self, colour};
use crate::ui::widgets::{self, Commit, choices, named};

pub(super) fn show(ui: &mut Ui, values: &mut ExportForm, editor: &Editor) -> Buttons {
    ui.heading("Export");
    // The same height for every format, so that the buttons stay under the pointer.
    ui.set_min_height(310.0);
    form(ui, |ui| fields(ui, values, editor));
    let preview = editor.forms().export_preview();
    match preview {
        Task::Done(preview) => show_preview(ui, preview),
        Task::Failed(why) => widgets::coloured(ui, format!("{}.", sentence(why)), style::theme(ui).bad),
        _ => {}
    }
    Buttons { can_confirm: !matches!(preview, Task::Failed(_)), ..Buttons::confirm("Export…") }
}

fn fields(ui: &mut Ui, values: &mut ExportForm, editor: &Editor) {
    let file_types = FileType::VARIANTS.iter().map(|&file_type| (file_type, file_type.row().label));
    field(ui, "Format", |ui| choices(ui, &mut values.file_type, file_types));
    if values.file_type == FileType::Judge
        && let Some(problem) = &mut values.problem
    {
        // Only the judges that have this puzzle's rules.
        let judges = Problem::ALL.iter().filter(|problem| problem.has_rules(editor.board().rules()));
        field(ui, "Judge", |ui| choices(ui, problem, judges.map(|&judge| (judge, judge))));
        field(ui, "", |ui| widgets::note(ui, problem.help()));
    }
    if values.file_type == FileType::Png {
        field(ui, "Width", |ui| width(ui, &mut values.width));
    }
    if values.file_type == FileType::Worksheet {
        field(ui, "Paper", |ui| choices(ui, &mut values.paper, named(Paper::ALL)));
        field(ui, "To a page", |ui| choices(ui, &mut values.per_page, named(PerPage::ALL)));
    }
    if values.holds_many() {
        field(ui, "Puzzles", |ui| choices(ui, &mut values.all_puzzles, [(true, "All"), (false, "This one")]));
    }
    if let Some(label) = values.file_type.row().answers {
        field(ui, "", |ui| widgets::checkbox(ui, &mut values.answers, label));
    }
}

fn width(ui: &mut Ui, width: &mut Option<PixelWidth>) {
    let mut is_chosen = width.is_some();
    if choices(ui, &mut is_chosen, [(false, "To suit the board"), (true, "In pixels")]) {
        *width = PixelWidth::new(1600).filter(|_| is_chosen);
    }
    if let Some(old) = *width
        && let Some(pixels) = widgets::number_box(ui, "Pixels wide", old.get(), PixelWidth::RANGE, Commit::AsTyped)
    {
        *width = PixelWidth::new(pixels);
    }
}

fn show_preview(ui: &mut Ui, ExportPreview { summary, content }: &ExportPreview) {
    widgets::heading(ui, summary);
    if !content.excerpt.is_empty() {
        let frame = egui::Frame::new().fill(colour(style::theme(ui).control)).corner_radius(style::ROUNDING);
        frame.inner_margin(8).show(ui, |ui| {
            ui.take_available_width();
            ui.label(RichText::new(&content.excerpt).small());
        });
    }
    for note in &content.notes {
        widgets::note(ui, format!("{}.", sentence(note)));
    }
}
