use eframe::egui::{self, Sense, Ui, vec2};

use super::{Buttons, field, form};
use crate::Choice;
use crate::editor::{Camera, Generator, Task, sentence};
use crate::generate::{Goals, Recipe, Settings};
use crate::plural;
use crate::puzzle::{Cell, Kind, MAX_CELLS, MAX_PUZZLES, Size};
use crate::scene::{Point, Scene};
use crate::ui::canvas::ShapePainter;
use crate::ui::style::{self, colour};
use crate::ui::widgets::{self, Commit::AsTyped, number_box};

const FORM_WIDTH: f32 = 350.0;

pub(super) fn show(ui: &mut Ui, generator: &mut Generator, painter: &mut ShapePainter) -> Buttons {
    ui.heading("Generate puzzles");
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(FORM_WIDTH);
            ui.set_min_height(410.0);
            form(ui, |ui| fields(ui, generator));
            widgets::note(ui, format!("{}.", generator.settings.recipe.help()));
        });
        ui.vertical(|ui| preview(ui, generator, painter));
    });
    let can_confirm = !generator.batch.is_running() && !matches!(generator.preview, Task::Failed(_));
    Buttons { can_confirm, ..Buttons::confirm("Add to the file") }
}

fn fields(ui: &mut Ui, generator: &mut Generator) {
    let settings = &mut generator.settings;
    let mut kind = settings.kind();
    if field(ui, "Kind", |ui| widgets::choices(ui, &mut kind, widgets::named(Kind::ALL))) {
        settings.rules = crate::puzzle::Rules::classic(kind);
        if !settings.recipe.suits(kind) {
            settings.recipe = Recipe::slowest(kind);
        }
    }
    settings.size = field(ui, "Size", |ui| widgets::size_boxes(ui, settings.size, AsTyped)).unwrap_or(settings.size);
    if settings.kind() == Kind::Letters {
        number(ui, "Letters in use", &mut settings.letters, 1..=26);
    } else {
        number(ui, "Largest value", &mut settings.max_value, 0..=Cell::MAX_NUMBER);
        let jump = settings.rules.max_jump().unwrap_or(crate::puzzle::Jump::MIN);
        let jump = field(ui, "Longest jump", |ui| widgets::jump_box(ui, jump, AsTyped)).unwrap_or(jump);
        settings.rules = settings.rules.with_max_jump(jump);
    }
    number(ui, "Boards", &mut settings.boards, 1..=MAX_PUZZLES);
    let reseeds = field(ui, "Seed", |ui| {
        widgets::text_box(ui, "Seed", &mut settings.seed, 130.0);
        ui.button("Another").clicked()
    });
    field(ui, "Recipe", |ui| recipe(ui, settings));
    if settings.recipe == Recipe::Random {
        number(ui, "Least path length", &mut settings.goals.min_length, 0..=MAX_CELLS);
        field(ui, "Goals", |ui| widgets::checkbox(ui, &mut settings.goals.unique, "Exactly one best path"));
        field(ui, "", |ui| widgets::checkbox(ui, &mut settings.goals.greedy_fails, "The greedy walk falls short"));
    }
    if reseeds {
        generator.reseed();
    }
}

fn number<N: egui::emath::Numeric + Send + Sync>(
    ui: &mut Ui,
    name: &str,
    value: &mut N,
    range: std::ops::RangeInclusive<N>,
) {
    *value = field(ui, name, |ui| number_box(ui, name, *value, range, AsTyped)).unwrap_or(*value);
}

fn recipe(ui: &mut Ui, settings: &mut Settings) {
    let kind = settings.kind();
    let list = egui::ComboBox::from_id_salt("recipe").selected_text(settings.recipe.to_string()).width(200.0);
    ui.name_inputs("Recipe", |ui| {
        list.show_ui(ui, |ui| {
            for &recipe in Recipe::ALL.iter().filter(|recipe| recipe.suits(kind)) {
                if ui.selectable_value(&mut settings.recipe, recipe, recipe.to_string()).changed() {
                    (settings.boards, settings.goals) = (settings.boards.max(recipe.usual_boards()), Goals::default());
                    if recipe == Recipe::slowest(settings.kind()) {
                        // A worst case bites only at full size.
                        let side = settings.limits().side;
                        settings.size = Size::clamped(side, side);
                    }
                }
            }
        })
    });
}

fn preview(ui: &mut Ui, generator: &Generator, painter: &mut ShapePainter) {
    let theme = style::theme(ui);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ui.available_width().min(330.0)), Sense::hover());
    ui.painter().rect_filled(rect, 8, colour(theme.backdrop));
    if let Some(sample) = &generator.sample {
        let (board, length) = (&sample.puzzle.board, sample.trail.path().len());
        let camera = Camera::fitted(board.size(), Point::new(rect.width(), rect.height()));
        let scene = Scene { path: Some((&sample.trail, length)), ..Scene::of(board) };
        painter.paint(&ui.painter_at(rect), &scene.shapes(camera.view(), theme), &camera, rect.min);
        let paths = if sample.count.is_exact() {
            plural(sample.count.at_least(), "best path")
        } else {
            "countless best paths".into()
        };
        widgets::note(
            ui,
            format!("{}: score {}, {}, {paths}", sample.puzzle.title, sample.score, plural(length, "cell")),
        );
    }
    if let (Task::Failed(why), _) | (_, Task::Failed(why)) = (&generator.preview, &generator.batch) {
        widgets::coloured(ui, format!("{}.", sentence(why)), theme.bad);
    } else if let Some(progress) = generator.batch.progress().or(generator.preview.progress()) {
        widgets::progress_bar(ui, progress, ui.available_width());
        widgets::note(ui, format!("Searching… {:.1} s", progress.elapsed.as_secs_f32()));
    }
}
