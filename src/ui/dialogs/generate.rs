use eframe::egui::{self, Ui};

use super::forms::{rules_fields, size_field};
use super::layout::{Buttons, field, form};
use super::sample;
use crate::Choice;
use crate::editor::Action;
use crate::editor::forms::Sampler;
use crate::generate::{Goals, Recipe, Settings};
use crate::puzzle::{Cell, Kind, MAX_CELLS, MAX_PUZZLES, Size};
use crate::ui::Actions;
use crate::ui::canvas::ShapePainter;
use crate::ui::number_box::{Commit::AsTyped, stepper};
use crate::ui::widgets;

const FORM_WIDTH: f32 = 420.0;

pub(super) fn show(
    ui: &mut Ui,
    settings: &mut Settings,
    sampler: &Sampler,
    painter: &mut ShapePainter,
    actions: &mut Actions,
) -> Buttons {
    ui.heading("Generate puzzles");
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(FORM_WIDTH);
            ui.set_min_height(430.0);
            form(ui, |ui| fields(ui, settings, actions));
            widgets::note(ui, format!("{}.", settings.recipe.help()));
        });
        ui.vertical(|ui| sample::show(ui, sampler, painter));
    });
    Buttons { can_confirm: sampler.failure().is_none(), ..Buttons::confirm("Add to the file") }
}

fn fields(ui: &mut Ui, settings: &mut Settings, actions: &mut Actions) {
    if let Some(problem) = rules_fields(ui, &mut settings.rules) {
        settings.set_problem(problem);
        // Ten digits to a cell would hide the board.
        settings.max_value = settings.max_value.min(100);
        settings.word.clear();
    }
    if !settings.recipe.suits(settings.kind()) {
        choose_recipe(settings, Recipe::slowest(settings.kind()));
    }
    size_field(ui, &mut settings.size);
    match settings.kind() {
        Kind::Letters => number(ui, "Letters in use", &mut settings.letters, 1..=26),
        Kind::Numbers => number(ui, "Largest value", &mut settings.max_value, 0..=Cell::MAX_NUMBER),
    }
    number(ui, "Boards", &mut settings.boards, 1..=MAX_PUZZLES);
    field(ui, "Seed", |ui| {
        widgets::text_box(ui, "Seed", &mut settings.seed, 130.0);
        if ui.button("Another").clicked() {
            actions.push(Action::Reseed);
        }
    });
    field(ui, "Recipe", |ui| recipe_list(ui, settings));
    if settings.recipe == Recipe::Random {
        let mut sets_the_length = sample::difficulty_field(ui, &mut settings.difficulty);
        if settings.kind() == Kind::Letters {
            let word = field(ui, "Hidden word", |ui| {
                widgets::hinted_text_box(ui, "Hidden word", &mut settings.word, "None", 200.0)
            });
            sets_the_length |= word.changed();
        }
        if sets_the_length {
            settings.goals = Goals { unique: true, min_length: 0, ..settings.goals };
        }
        number(ui, "Least path length", &mut settings.goals.min_length, 0..=MAX_CELLS);
        field(ui, "Goals", |ui| widgets::checkbox(ui, &mut settings.goals.unique, "Exactly one best path"));
        field(ui, "", |ui| widgets::checkbox(ui, &mut settings.goals.greedy_fails, "The greedy walk falls short"));
    }
}

fn number<N: egui::emath::Numeric + Send + Sync>(
    ui: &mut Ui,
    name: &str,
    value: &mut N,
    range: std::ops::RangeInclusive<N>,
) {
    *value = field(ui, name, |ui| stepper(ui, name, *value, range, AsTyped)).unwrap_or(*value);
}

fn recipe_list(ui: &mut Ui, settings: &mut Settings) {
    let kind = settings.kind();
    let list = egui::ComboBox::from_id_salt("recipe").selected_text(settings.recipe.to_string()).width(200.0);
    ui.name_inputs("Recipe", |ui| {
        list.show_ui(ui, |ui| {
            for &recipe in Recipe::ALL.iter().filter(|recipe| recipe.suits(kind)) {
                if ui.selectable_value(&mut settings.recipe, recipe, recipe.to_string()).changed() {
                    choose_recipe(settings, recipe);
                }
            }
        })
    });
}

fn choose_recipe(settings: &mut Settings, recipe: Recipe) {
    settings.recipe = recipe;
    settings.boards = settings.boards.max(recipe.usual_boards());
    settings.goals = Goals::default();
    settings.word.clear();
    settings.difficulty = None;
    if recipe == Recipe::slowest(settings.kind()) {
        // A worst case bites only at full size.
        let side = settings.limits().side;
        settings.size = Size::clamped(side, side);
    }
}
