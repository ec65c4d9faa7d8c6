use eframe::egui::{self, RichText, Ui};
use strum::VariantArray;

use super::{Buttons, field, form};
use crate::Choice;
use crate::editor::{ExportForm, ExportKind, Task, sentence};
use crate::format::Problem;
use crate::picture::{Paper, PerPage};
use crate::ui::style::{self, colour};
use crate::ui::widgets::{self, choices, named};

pub(super) fn show(ui: &mut Ui, ExportForm { options, preview, .. }: &mut ExportForm) -> Buttons {
    let theme = style::theme(ui);
    ui.heading("Export");
    // The same height for every format, so that the buttons stay under the pointer.
    ui.set_min_height(310.0);
    form(ui, |ui| {
        field(ui, "Format", |ui| {
            choices(ui, &mut options.kind, ExportKind::VARIANTS.iter().map(|&kind| (kind, kind.row().label)))
        });
        if options.kind == ExportKind::Judge {
            field(ui, "Layout", |ui| choices(ui, &mut options.layout, named(Problem::ALL)));
            field(ui, "", |ui| widgets::note(ui, options.layout.help()));
        }
        if options.kind == ExportKind::Worksheet {
            field(ui, "Paper", |ui| choices(ui, &mut options.paper, named(Paper::ALL)));
            field(ui, "To a page", |ui| choices(ui, &mut options.per_page, named(PerPage::ALL)));
        }
        if options.holds_many() {
            field(ui, "Puzzles", |ui| choices(ui, &mut options.all_puzzles, [(true, "All"), (false, "This one")]));
        }
        let Some(extra) = options.kind.row().answers else { return };
        field(ui, "", |ui| widgets::checkbox(ui, &mut options.answers, extra));
    });

    match preview {
        Task::Done(preview) => {
            widgets::heading(ui, &preview.summary);
            if !preview.excerpt.is_empty() {
                egui::Frame::new().fill(colour(theme.control)).corner_radius(style::ROUNDING).inner_margin(8).show(
                    ui,
                    |ui| {
                        ui.take_available_width();
                        ui.label(RichText::new(&preview.excerpt).small());
                    },
                );
            }
            preview.warnings.iter().for_each(|warning| widgets::note(ui, format!("{}.", sentence(warning))));
        }
        Task::Failed(why) => widgets::coloured(ui, format!("{}.", sentence(why)), theme.bad),
        _ => {}
    }
    Buttons { can_confirm: !matches!(preview, Task::Failed(_)), ..Buttons::confirm("Export…") }
}
