//! The best path: its score, the way through all best paths, the overlays and the steps.

use eframe::egui::{self, Align2, Label, Rect, RichText, Sense, Ui, WidgetInfo, accesskit::Role, vec2};
use itertools::Itertools;
use strum::VariantArray;

use crate::editor::analysis::Analysis;
use crate::editor::input::Command;
use crate::editor::jobs::Activity;
use crate::editor::{Action, Editor, sentence};
use crate::scene::Overlay;
use crate::solve::Count;
use crate::ui::icons::Icon;
use crate::ui::style::{self, CONTROL_HEIGHT, colour, font};
use crate::ui::{Actions, commands, widgets};
use crate::{grouped, plural};

const STEP_HEIGHT: f32 = 22.0;
/// A scroll bar cannot tell millions of rows apart, so the list shows the stretch that the slider is in.
const STEPS_LISTED: usize = 10_000;

pub(super) fn result(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    let analysis = editor.analysis();
    score(ui, analysis);
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            if analysis.count().is_some_and(|count| count > Count::ONE) {
                commands::icon_button(ui, editor, actions, Command::NextPath, Icon::Next);
                commands::icon_button(ui, editor, actions, Command::PreviousPath, Icon::Previous);
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(Label::new(count_text(analysis)).wrap())
            });
        })
    });
    match analysis.shared_with_previous() {
        Some(0) => widgets::note(ui, "The grey path is the one before. It starts on another cell."),
        Some(step) => widgets::note(ui, format!("The grey path is the one before. They part at step {}.", step + 1)),
        None => {}
    }
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        if editor.is_on(Command::Show(Overlay::Greedy)) == Some(true) {
            greedy(ui, editor);
        }
        widgets::row(ui, "Difficulty", |ui| match analysis.rating().done() {
            Some(&Some(rating)) => widgets::difficulty(ui, rating),
            Some(None) => {
                ui.weak("Not rated").on_hover_text("It has no path, over 10,000 cells, or too many paths to weigh")
            }
            None => ui.weak(if analysis.rating().is_running() { "…" } else { "–" }),
        });
    });
    solving(ui, editor, actions);
}

/// The greedy walk against the best path, if that overlay is on.
fn greedy(ui: &mut Ui, editor: &Editor) {
    let theme = style::theme(ui);
    let scene = editor.scene();
    let Some((walk, _)) = scene.greedy else { return };
    let line = |ui: &mut Ui, name: &str, score: u64, is_dashed| {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name}: {score}")));
        let ends = [rect.left_center(), rect.left_center() + vec2(21.0, 0.0)];
        if is_dashed {
            ui.painter().extend(egui::Shape::dashed_line(&ends, (2.0, colour(theme.greedy)), 5.0, 3.0));
        } else {
            ui.painter().rect_filled(Rect::from_points(&ends).expand2(vec2(0.0, 4.0)), 4, colour(theme.ribbon));
        }
        ui.painter().text(ends[1] + vec2(8.0, 0.0), Align2::LEFT_CENTER, name, font(13.5, false), colour(theme.text));
        ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, score, font(13.5, true), colour(theme.text));
    };
    if let Some((trail, _)) = scene.path {
        line(ui, "Best path", trail.score(), false);
    }
    line(ui, "Greedy walk", walk.score(), true);
    if let Some(parting) = scene.parting() {
        widgets::note(ui, format!("{parting}."));
    }
}

/// Solve and Cancel, which show only where there is something to do.
fn solving(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    let analysis = editor.analysis();
    let jobs = analysis.long_jobs();
    let is_automatic = editor.is_on(Command::SolveAsIEdit) == Some(true);
    if let Some(why) = analysis.why_unsolved() {
        widgets::note(ui, sentence(why));
    } else if is_automatic && jobs.is_empty() {
        return;
    }
    ui.horizontal(|ui| {
        let size = vec2(112.0, CONTROL_HEIGHT);
        if jobs.is_empty() {
            commands::button(ui, editor, actions, Command::Solve, size);
        } else if ui.add_sized(size, egui::Button::new("Cancel")).on_hover_text("Stop the work on this board").clicked()
        {
            actions.extend(jobs.iter().map(|job| Action::CancelJob(job.id)));
        }
        ui.add_space(6.0);
        commands::checkbox(ui, editor, actions, Command::SolveAsIEdit, "as I edit");
    });
    for job in jobs {
        let is_counting = job.activity == Activity::Solving && analysis.score().is_some();
        let activity = if is_counting { "Counting paths".into() } else { job.activity.to_string() };
        widgets::progress_bar(ui, job, ui.available_width());
        widgets::note(
            ui,
            format!("{activity}… {:.0} % after {:.1} s", job.progress * 100.0, job.elapsed.as_secs_f32()),
        );
    }
}

fn score(ui: &mut Ui, analysis: &Analysis) {
    let theme = style::theme(ui);
    let length = analysis.trail().map(|trail| trail.path().len());
    let cells = length.map(|length| plural(length, "cell")).unwrap_or_default();
    match (analysis.score(), analysis.trail().map(|trail| trail.score())) {
        (Some(_), _) if length == Some(0) => {
            widgets::score_card(ui, "0", ("no path", theme.muted), "the start is empty")
        }
        (Some(score), _) => widgets::score_card(ui, &score.to_string(), ("✓ proven optimal", theme.good), &cells),
        (None, Some(score)) => widgets::score_card(ui, &score.to_string(), ("best so far", theme.cursor), "not proven"),
        (None, None) if analysis.is_running() => widgets::score_card(ui, "…", ("solving", theme.muted), ""),
        (None, None) => widgets::score_card(ui, "–", ("not solved", theme.muted), ""),
    }
}

fn count_text(analysis: &Analysis) -> String {
    match analysis.count() {
        Some(Count::ZERO) => String::new(),
        Some(Count::ONE) => "The only best path".into(),
        Some(count) if count.is_exact() => {
            format!("Path {} of {}", grouped(analysis.shown_index() + 1), grouped(count.at_least()))
        }
        Some(_) => format!("Path {} of more than 10^15", grouped(analysis.shown_index() + 1)),
        None if analysis.score().is_some() => "Path 1 of …".into(),
        None => String::new(),
    }
}

pub(super) fn overlays(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for &overlay in Overlay::VARIANTS {
            let command = Command::Show(overlay);
            commands::checkbox(ui, editor, actions, command, command.label());
            match overlay {
                _ if editor.is_on(command) != Some(true) => {}
                Overlay::Coverage => widgets::note(ui, "Framed: on all of them. Dotted: on some."),
                Overlay::Heat => legend(ui, editor.analysis().heat().and_then(|map| map.range())),
                _ => {}
            }
        }
    });
}

/// The heat scale, with the values at its ends.
pub(super) fn legend(ui: &mut Ui, range: Option<(u64, u64)>) {
    const SHADES: usize = 48;
    let theme = style::theme(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::hover());
    let [lowest, highest] = range.map_or_else(Default::default, |(lowest, highest)| [lowest, highest].map(grouped));
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("Colours run from {lowest} to {highest}")));
    let mut mesh = egui::Mesh::default();
    for shade in 0..SHADES {
        let size = vec2(rect.width() / SHADES as f32, 8.0);
        let swatch = Rect::from_min_size(rect.min + vec2(shade as f32 * size.x, 2.0), size);
        mesh.add_colored_rect(swatch, colour(theme.heat(shade as f32 / (SHADES - 1) as f32)));
    }
    ui.painter().add(mesh);
    ui.painter().text(rect.left_bottom(), Align2::LEFT_BOTTOM, lowest, font(11.0, false), colour(theme.muted));
    ui.painter().text(rect.right_bottom(), Align2::RIGHT_BOTTOM, highest, font(11.0, false), colour(theme.muted));
}

/// The path's cells with running totals, in the room that is left above `bottom`.
pub(super) fn steps(ui: &mut Ui, editor: &Editor, actions: &mut Actions, bottom: f32) {
    let analysis = editor.analysis();
    let theme = style::theme(ui);
    let cursor = editor.document().focus().cursor;
    let Some(trail) = analysis.trail().filter(|trail| !trail.path().is_empty()) else { return };
    let first = analysis.steps_shown().saturating_sub(1) / STEPS_LISTED * STEPS_LISTED;
    let listed = (trail.path().len() - first).min(STEPS_LISTED);
    let length = trail.path().len();
    let cells = trail.path().iter().take(100).map(|&pos| analysis.board().text_at(pos)).join(" ");
    ui.add(Label::new(RichText::new(cells).size(12.5).weak()).truncate());
    ui.horizontal(|ui| {
        let icon = if analysis.is_walking() { Icon::Pause } else { Icon::Play };
        commands::icon_button(ui, editor, actions, Command::Walk, icon);
        ui.add_space(4.0);
        let mut walked = analysis.steps_shown();
        let slider = egui::Slider::new(&mut walked, usize::from(length > 1)..=length);
        if ui.add_enabled_ui(length > 1, |ui| widgets::slider(ui, "Steps shown", slider)).inner.changed() {
            actions.push(Action::WalkTo(walked));
        }
    });
    let scrolled = ui.clip_rect().top() - ui.min_rect().top();
    let height = (bottom - ui.cursor().top() - scrolled.max(0.0) - 16.0).max(5.0 * STEP_HEIGHT);
    ui.spacing_mut().item_spacing.y = 0.0;
    let scroll = egui::ScrollArea::vertical().id_salt("steps").min_scrolled_height(height).max_height(height);
    scroll.show_rows(ui, STEP_HEIGHT, listed, |ui, rows| {
        for step in rows.map(|row| first + row) {
            let pos = trail.path()[step];
            let cell = analysis.board().text_at(pos);
            let total = trail.total_at(step, analysis.board());
            let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), STEP_HEIGHT), Sense::click());
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Button, true, format!("Step {}: {cell} at {pos}, total {total}", step + 1))
            });
            if pos == cursor || response.hovered() || response.has_focus() {
                ui.painter().rect(
                    rect,
                    4,
                    colour(theme.control),
                    widgets::focus_ring(ui, &response),
                    egui::StrokeKind::Inside,
                );
            }
            let write = |at, anchor, text: String, bold, ink| {
                ui.painter().text(at, anchor, text, font(12.0, bold), colour(ink))
            };
            let number = write(
                rect.left_center() + vec2(4.0, 0.0),
                Align2::LEFT_CENTER,
                (step + 1).to_string(),
                false,
                theme.accent,
            );
            let at = egui::pos2((number.right() + 8.0).max(rect.left() + 32.0), rect.center().y);
            let value = write(at, Align2::LEFT_CENTER, cell, true, theme.text);
            let sum = write(
                rect.right_center() - vec2(10.0, 0.0),
                Align2::RIGHT_CENTER,
                total.to_string(),
                false,
                theme.text,
            );
            let at = egui::pos2((value.right() + 8.0).max(rect.left() + 66.0), rect.center().y);
            if sum.left() - at.x > 8.0 * (pos.row() + 1).to_string().len() as f32 + 104.0 {
                write(at, Align2::LEFT_CENTER, pos.to_string(), false, theme.muted);
            }
            if response.clicked() {
                actions.push(Action::ShowCell(pos));
            }
        }
    });
}
