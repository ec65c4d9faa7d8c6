use eframe::egui::{self, ColorImage, Rect, RichText, Sense, TextureHandle, TextureOptions, Ui, WidgetInfo, vec2};
use strum::VariantArray;

use super::layout::{Buttons, field, form};
use crate::Choice;
use crate::editor::forms::{ExportForm, ExportPreview};
use crate::editor::jobs::Task;
use crate::editor::{Editor, sentence};
use crate::export::FileType;
use crate::format::Problem;
use crate::lesson::STEP_CAP;
use crate::picture::{Paper, PerPage, PixelWidth};
use crate::ui::number_box::{Commit, number_box, stepper};
use crate::ui::style::{self, colour, font};
use crate::ui::widgets::{self, choices, named};

const FORM_WIDTH: f32 = 370.0;
const PREVIEW_HEIGHT: f32 = 290.0;

/// The preview's pictures, kept on the graphics card from frame to frame.
#[derive(Default)]
pub(super) struct Thumbnails {
    textures: Vec<TextureHandle>,
    /// The form that they were made for.
    form: Option<ExportForm>,
}

pub(super) fn show(ui: &mut Ui, values: &mut ExportForm, editor: &Editor, thumbnails: &mut Thumbnails) -> Buttons {
    let preview = editor.forms().export_preview();
    thumbnails.follow(ui.ctx(), values, preview);
    // The same height for every format, so that the buttons stay under the pointer.
    ui.set_min_height(430.0);
    let is_replay = values.replay.is_some();
    ui.heading(
        values.replay.map_or("Export".into(), |(stretch, _)| format!("Export the replay: {}", stretch.algorithm)),
    );
    let file_types = FileType::VARIANTS
        .iter()
        .filter(|file_type| file_type.is_replay() == is_replay)
        .map(|&file_type| (file_type, file_type.row().label));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 9.0;
        for (file_type, label) in file_types {
            if ui
                .add(
                    widgets::accented(ui, label, values.file_type == file_type).selected(values.file_type == file_type),
                )
                .clicked()
            {
                values.file_type = file_type;
            }
        }
    });
    ui.add_space(4.0);
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(FORM_WIDTH);
            form(ui, |ui| fields(ui, values, editor));
            remarks(ui, preview);
        });
        ui.vertical(|ui| show_preview(ui, preview, thumbnails));
    });
    Buttons { can_confirm: !matches!(preview, Task::Failed(_)), ..Buttons::confirm("Export…") }
}

fn fields(ui: &mut Ui, values: &mut ExportForm, editor: &Editor) {
    if values.judge().is_some()
        && let Some(problem) = &mut values.problem
    {
        // Only the judges that have this puzzle's rules.
        let judges = Problem::ALL.iter().filter(|problem| problem.has_rules(editor.board().rules()));
        field(ui, "Judge", |ui| choices(ui, problem, judges.map(|&judge| (judge, judge))));
        field(ui, "", |ui| ui.add(egui::Label::new(RichText::new(problem.help()).size(12.5).weak()).wrap()));
    }
    if let Some((stretch, present_step)) = &mut values.replay {
        for (name, step) in [("From step", &mut stretch.first), ("To step", &mut stretch.last)] {
            field(ui, name, |ui| {
                *step = stepper(ui, name, *step, 1..=STEP_CAP, Commit::AsTyped).unwrap_or(*step);
                if ui.button("This one").on_hover_text("The step on show").clicked() {
                    *step = *present_step;
                }
            });
        }
        field(ui, "", |ui| widgets::checkbox(ui, &mut values.shows_code, "With the code"));
    }
    if values.file_type == FileType::Png {
        field(ui, "Width", |ui| width(ui, &mut values.width));
    }
    if values.file_type.is_for_players() {
        field(ui, "Title", |ui| widgets::hinted_text_box(ui, "Title", &mut values.title, "The file's name", 260.0));
    }
    if values.holds_many() {
        let chosen = match editor.document().chosen_count() {
            1 => "This one".into(),
            count => format!("The {count} chosen"),
        };
        field(ui, "Puzzles", |ui| choices(ui, &mut values.all_puzzles, [(true, "All".into()), (false, chosen)]));
    }
    if values.file_type == FileType::Booklet {
        field(ui, "Paper", |ui| choices(ui, &mut values.paper, named(Paper::ALL)));
        field(ui, "To a page", |ui| choices(ui, &mut values.per_page, named(PerPage::ALL)));
        field(ui, "", |ui| widgets::checkbox(ui, &mut values.has_name_line, "With a line for the solver's name"));
    }
    if values.file_type.is_for_players() {
        field(ui, "", |ui| widgets::checkbox(ui, &mut values.shows_targets, "Tell players the best score"));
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
        && let Some(pixels) = number_box(ui, "Pixels wide", old.get(), PixelWidth::RANGE, Commit::AsTyped)
    {
        *width = PixelWidth::new(pixels);
    }
}

/// What the user should know before exporting.
fn remarks(ui: &mut Ui, preview: &Task<ExportPreview>) {
    let bad = style::theme(ui).bad;
    match preview {
        Task::Done(ExportPreview { content, .. }) => {
            for warning in &content.warnings {
                widgets::coloured(ui, format!("{}.", sentence(warning)), bad);
            }
            for note in &content.notes {
                widgets::note(ui, format!("{}.", sentence(note)));
            }
        }
        Task::Failed(why) => widgets::coloured(ui, format!("{}.", sentence(why)), bad),
        _ => {}
    }
}

fn show_preview(ui: &mut Ui, preview: &Task<ExportPreview>, thumbnails: &Thumbnails) {
    let theme = style::theme(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width().max(60.0), PREVIEW_HEIGHT), Sense::hover());
    let excerpt = preview.done().map_or("", |preview| &preview.content.excerpt);
    let description = format!("Preview: {}{excerpt}", "page ".repeat(thumbnails.textures.len()));
    response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Image, true, &description));
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 8, colour(theme.control));
    let inner = rect.shrink(10.0);
    painter.text(inner.min, egui::Align2::LEFT_TOP, excerpt, font(12.5, false), colour(theme.text));

    let room = vec2((inner.width() + 10.0) / thumbnails.textures.len() as f32 - 10.0, inner.height());
    for (index, texture) in thumbnails.textures.iter().enumerate() {
        let place = Rect::from_min_size(inner.min + vec2(index as f32 * (room.x + 10.0), 0.0), room);
        let size = texture.resolution_vec2() * (room / texture.resolution_vec2()).min_elem();
        egui::Image::new(texture).paint_at(ui, Rect::from_center_size(place.center(), size));
    }
    if let Some(ExportPreview { summary, .. }) = preview.done() {
        widgets::note(ui, summary);
    } else if let Some(job) = preview.long_job() {
        widgets::progress_bar(ui, job, rect.width());
    }
}

impl Thumbnails {
    /// The old pictures stay until the new ones come, so that typing a title does not flicker.
    fn follow(&mut self, ctx: &egui::Context, form: &ExportForm, preview: &Task<ExportPreview>) {
        if preview.is_running() || self.form.as_ref() == Some(form) {
            return;
        }
        let options = TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
        let upload = |pixmap: &resvg::tiny_skia::Pixmap| {
            let size = [pixmap.width() as usize, pixmap.height() as usize];
            ctx.load_texture("preview", ColorImage::from_rgba_premultiplied(size, pixmap.data()), options)
        };
        self.textures = preview.done().into_iter().flat_map(|preview| &preview.content.images).map(upload).collect();
        self.form = preview.is_started().then(|| form.clone());
    }
}
