//! The board that a form would make, beside its fields.

use eframe::egui::{Sense, Ui, vec2};

use super::layout::field;
use crate::editor::forms::{Sample, Sampler};
use crate::editor::input::Camera;
use crate::editor::sentence;
use crate::scene::{Point, Scene};
use crate::solve::Difficulty;
use crate::ui::canvas::ShapePainter;
use crate::ui::style::{self, colour};
use crate::ui::widgets;
use crate::{Choice, plural};

pub(super) fn show(ui: &mut Ui, sampler: &Sampler, painter: &mut ShapePainter) {
    let theme = style::theme(ui);
    let width = ui.available_width().max(60.0);
    ui.set_min_height(width.min(330.0) + 50.0);
    let (rect, _) = ui.allocate_exact_size(vec2(width, width.min(330.0)), Sense::hover());
    ui.painter().rect_filled(rect, 8, colour(theme.backdrop));
    if let Some(Sample { board, trail, count, rating }) = sampler.sample() {
        let length = trail.path().len();
        let camera = Camera::fitted(board.size(), Point::new(rect.width(), rect.height()));
        let scene = Scene { path: Some((trail, length)), ..Scene::of(board) };
        painter.paint(&ui.painter_at(rect), &scene.shapes(camera.view(), theme), &camera, rect.min);
        let paths =
            if count.is_exact() { plural(count.at_least(), "best path") } else { "countless best paths".into() };
        let sum = if board.rules().counts_cells() { String::new() } else { format!("Sum {}, ", trail.score()) };
        let difficulty = rating.map_or_else(String::new, |rating| format!(", {}", rating.difficulty()));
        widgets::note(ui, format!("{sum}{}, {paths}{difficulty}", plural(length, "cell")));
    }
    if let Some(why) = sampler.failure() {
        widgets::coloured(ui, format!("{}.", sentence(why)), theme.bad);
    } else if let Some(job) = sampler.long_job() {
        widgets::progress_bar(ui, job, width);
        widgets::note(ui, format!("Searching… {:.1} s", job.elapsed.as_secs_f32()));
    }
}

/// Returns whether the choice changed.
pub(super) fn difficulty_field(ui: &mut Ui, difficulty: &mut Option<Difficulty>) -> bool {
    let levels = Difficulty::ALL.iter().map(|&level| (Some(level), level.to_string()));
    field(ui, "Difficulty", |ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        widgets::choices(ui, difficulty, [(None, "Any".into())].into_iter().chain(levels))
    })
}
