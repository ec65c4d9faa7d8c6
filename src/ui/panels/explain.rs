use eframe::egui::{self, Align2, RichText, Sense, Ui, WidgetInfo, accesskit::Role, vec2};

use crate::editor::jobs::Task;
use crate::editor::modes::{Explain, Replay, narrate, pseudocode};
use crate::editor::{Action, sentence};
use crate::puzzle::Kind;
use crate::solve::textbook::{Algorithm, Machine};
use crate::ui::Actions;
use crate::ui::focus::Stop;
use crate::ui::style::{self, colour, font};
use crate::ui::widgets::{self, Icon, grouped};

const LINE_HEIGHT: f32 = 18.0;
const CALLS_SHOWN: usize = 8;

pub(super) fn show(ui: &mut Ui, explain: &Explain, actions: &mut Actions) {
    widgets::heading(ui, "Algorithm");
    let mut algorithm = explain.machine().algorithm();
    let kind = explain.machine().board().kind();
    if widgets::choices(ui, &mut algorithm, widgets::named(Algorithm::for_kind(kind))) {
        actions.push(Action::Replay(Replay::Choose(algorithm)));
    }
    transport(ui, explain, actions);

    let machine = explain.machine();
    ui.allocate_ui(vec2(ui.available_width(), 52.0), |ui| {
        ui.set_min_height(52.0);
        ui.label(narrate(machine));
    });
    code(ui, machine);
    if kind == Kind::Letters {
        widgets::section(ui, "Marked letters");
        widgets::used_letters(ui, machine.board(), machine.path());
    } else if !explain.shows_visits {
        let table = if algorithm == Algorithm::Memoised { "memo" } else { "total" };
        widgets::note(
            ui,
            format!("A cell's {table} is at its bottom right, and the more it is, the yellower the cell."),
        );
    }
    comparison(ui, explain, actions);
    call_stack(ui, explain.machine());
}

fn transport(ui: &mut Ui, explain: &Explain, actions: &mut Actions) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 6.0;
        if widgets::icon_button(ui, Icon::Previous, "Step back").on_hover_text("Step back (Left)").clicked() {
            actions.push(Action::Replay(Replay::Seek(explain.position().saturating_sub(1))));
        }
        let (icon, name) =
            if explain.is_playing() { (Icon::Pause, "Pause the replay") } else { (Icon::Play, "Play the replay") };
        let play = widgets::icon_button(ui, icon, name);
        Stop::SidePanel.mark(&play);
        if play.on_hover_text("Play or pause (Space)").clicked() {
            actions.push(Action::Replay(Replay::TogglePlaying));
        }
        if widgets::icon_button(ui, Icon::Next, "Step forward").on_hover_text("Step forward (Right)").clicked() {
            actions.push(Action::Replay(Replay::Seek(explain.position() + 1)));
        }
        let skip =
            ui.add_enabled(explain.can_improve(), egui::Button::new(RichText::new("Next improvement").size(12.0)));
        if skip
            .on_hover_text("Run until the best score rises (Enter)")
            .on_disabled_hover_text("The score will not rise again")
            .clicked()
        {
            actions.push(Action::Replay(Replay::SkipToImprovement));
        }
    });

    let mut step = explain.position();
    let length = explain.survey().map_or(Explain::STEP_CAP, |survey| survey.end.steps()).max(step);
    if widgets::slider(ui, "Step of the replay", egui::Slider::new(&mut step, 0..=length)).changed() {
        actions.push(Action::Replay(Replay::Seek(step)));
    }
    let machine = explain.machine();
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        let best = RichText::new(format!("Best so far {}", machine.best())).font(font(12.5, true));
        widgets::row(ui, RichText::new(format!("Step {}", grouped(machine.steps()))).size(12.5).weak(), |ui| {
            ui.label(best)
        });
    });
    ui.horizontal(|ui| {
        ui.add_sized(
            [112.0, 18.0],
            egui::Label::new(RichText::new(format!("{} a second", grouped(explain.speed as u64))).size(12.5).weak()),
        );
        let mut speed = explain.speed;
        if widgets::slider(ui, "Speed", egui::Slider::new(&mut speed, 1.0..=1e6).logarithmic(true).integer()).changed()
        {
            actions.push(Action::Replay(Replay::SetSpeed(speed)));
        }
    });
}

/// One line of a listing, lit if it is the current one.
fn line(ui: &mut Ui, left: &str, right: &str, is_current: bool) {
    let theme = style::theme(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::selected(Role::Label, true, is_current, format!("{} {right}", left.trim())));
    if is_current {
        ui.painter().rect_filled(rect, 4, colour(theme.ribbon));
    }
    let inner = rect.shrink2(vec2(6.0, 0.0));
    let ink = colour(if is_current { theme.text } else { theme.muted });
    let right = ui.painter().text(inner.right_center(), Align2::RIGHT_CENTER, right, font(12.0, false), ink);
    ui.painter_at(rect.with_max_x(right.left())).text(
        inner.left_center(),
        Align2::LEFT_CENTER,
        left,
        font(12.0, false),
        ink,
    );
}

fn listing(ui: &mut Ui, lines: impl FnOnce(&mut Ui)) {
    egui::Frame::new().fill(colour(style::theme(ui).control)).corner_radius(style::ROUNDING).inner_margin(4).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            lines(ui);
        },
    );
}

fn code(ui: &mut Ui, machine: &Machine) {
    let (lines, current) = pseudocode(machine);
    listing(ui, |ui| {
        for (index, text) in lines.iter().enumerate() {
            line(ui, text, "", current == Some(index));
        }
    });
}

fn comparison(ui: &mut Ui, explain: &Explain, actions: &mut Actions) {
    widgets::section(ui, "Steps needed on this board");
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        for (algorithm, task) in &explain.surveys {
            let steps = match task {
                Task::Done(survey) if survey.is_complete() => grouped(survey.end.steps()),
                Task::Done(survey) => format!("more than {}", grouped(survey.end.steps())),
                Task::Cancelled => "cancelled".into(),
                Task::Failed(why) => sentence(why),
                _ => format!("counting… {:.0} %", task.long_job().map_or(0.0, |job| job.progress * 100.0)),
            };
            widgets::row(ui, algorithm.to_string(), |ui| ui.label(RichText::new(steps).font(font(12.5, true))));
        }
    });
    let mut shows_visits = explain.shows_visits;
    if widgets::checkbox(ui, &mut shows_visits, "Visits to each cell").changed() {
        actions.push(Action::Replay(Replay::ShowVisits(shows_visits)));
    }
    if explain.shows_visits {
        super::solve::legend(ui, explain.visit_range());
        if explain.survey().is_some_and(|survey| !survey.is_complete()) {
            widgets::note(ui, "Counting stopped at the cap, so these are the visits until then.");
        }
    }
}

fn call_stack(ui: &mut Ui, machine: &Machine) {
    let depth = machine.path().len();
    widgets::section(ui, &format!("Call stack, {depth} deep"));
    if depth == 0 {
        return;
    }
    listing(ui, |ui| {
        for (level, (&pos, frame)) in machine.path().iter().zip(machine.frames()).enumerate().rev().take(CALLS_SHOWN) {
            let local = match machine.algorithm() {
                Algorithm::Backtracking => format!("length {}", frame.total),
                Algorithm::Relaxation => format!("total {}", machine.table(pos).unwrap_or(0)),
                Algorithm::Memoised => format!("rest {}", frame.rest),
            };
            line(
                ui,
                &format!("{} at {}, {}", machine.board().text_at(pos), pos.row() + 1, pos.col() + 1),
                &local,
                level + 1 == depth,
            );
        }
        if depth > CALLS_SHOWN {
            line(ui, &format!("and {} below", depth - CALLS_SHOWN), "", false);
        }
    });
}
