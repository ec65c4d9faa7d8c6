//! Explain's side panel: the algorithm, its code, its calls, and what each algorithm costs.

mod tree;

use eframe::egui::{self, Align2, Rect, Sense, Ui, WidgetInfo, accesskit::Role, vec2};

use crate::editor::jobs::Task;
use crate::editor::modes::{Explain, Replay};
use crate::editor::{Action, sentence};
use crate::puzzle::Kind;
use crate::solve::textbook::{Algorithm, Machine};
use crate::ui::focus::Stop;
use crate::ui::style::{self, colour, font};
use crate::ui::{Actions, switch, widgets};
use crate::{grouped, lesson};

pub(super) fn show(ui: &mut Ui, explain: &Explain, actions: &mut Actions, bottom: f32) {
    let machine = explain.machine();
    let kind = machine.board().kind();
    let mut algorithm = machine.algorithm();
    let tabs = switch::spread(ui, &mut algorithm, Algorithm::for_kind(kind));
    Stop::SidePanel.mark(&tabs);
    if algorithm != machine.algorithm() {
        actions.push(Action::Replay(Replay::Choose(algorithm)));
    }
    ui.add_space(2.0);
    code(ui, machine, 13.0);
    if kind == Kind::Letters {
        widgets::section(ui, "Marked letters");
        widgets::used_letters(ui, machine.board(), machine.path());
    }
    let below = 100.0 + 24.0 * explain.surveys.len() as f32 + if explain.shows_visits { 32.0 } else { 0.0 };
    let scrolled = (ui.clip_rect().top() - ui.min_rect().top()).max(0.0);
    tree::show(ui, machine, (bottom - ui.cursor().top() - scrolled - below).max(130.0), actions);
    comparison(ui, explain, actions);
}

/// The pseudocode at this `size`, or the largest that fits.
pub(in crate::ui) fn code(ui: &mut Ui, machine: &Machine, size: f32) {
    let theme = style::theme(ui);
    let lines = lesson::pseudocode(machine);
    let width_at = |line: &lesson::Line| {
        ui.painter().layout_no_wrap(line.text.clone(), font(13.0, false), colour(theme.text)).size().x / 13.0
            + line.indent as f32
            + 2.2
    };
    let size = size.min(ui.available_width() / lines.iter().map(width_at).fold(1.0, f32::max)).floor();
    let ground = if size > 13.0 { theme.tile } else { theme.control };
    let frame = egui::Frame::new().fill(colour(ground)).corner_radius(8).inner_margin(0.4 * size);
    frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for line in lines {
            let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 1.6 * size), Sense::hover());
            response.widget_info(|| WidgetInfo::selected(Role::Label, true, line.is_current, &line.text));
            if line.is_current {
                ui.painter().rect_filled(rect, 4, colour(theme.ribbon));
            }
            if line.is_memo {
                let bar = Rect::from_min_size(rect.min, vec2(0.25 * size, rect.height())).shrink2(vec2(0.0, 2.0));
                ui.painter().rect_filled(bar, 1, colour(theme.good));
            }
            let at = rect.left_center() + vec2((0.7 + line.indent as f32) * size, 0.0);
            ui.painter().text(at, Align2::LEFT_CENTER, &line.text, font(size, false), colour(theme.text));
        }
    });
}

fn comparison(ui: &mut Ui, explain: &Explain, actions: &mut Actions) {
    let theme = style::theme(ui);
    widgets::section(ui, "Calls needed on this board");
    let most = explain.surveys.iter().filter_map(|(_, task)| Some(task.done()?.end.calls())).max().unwrap_or(0);
    for (algorithm, task) in &explain.surveys {
        let calls = match task {
            Task::Done(survey) if survey.is_complete() => grouped(survey.end.calls()),
            Task::Done(survey) => format!("over {}", grouped(survey.end.calls())),
            Task::Cancelled => "cancelled".into(),
            Task::Failed(why) => sentence(why),
            _ => format!("{:.0} %…", task.long_job().map_or(0.0, |job| job.progress * 100.0)),
        };
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{algorithm}: {calls} calls")));
        let ink = colour(theme.text);
        ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, algorithm, font(13.0, false), ink);
        ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, calls, font(12.5, true), ink);
        let room = rect.width() - 96.0 - 7.5 * grouped(most).len() as f32 - if most > 1_000_000 { 40.0 } else { 10.0 };
        if let Some(survey) = task.done().filter(|_| room > 20.0) {
            let length = (room * survey.end.calls() as f32 / most.max(1) as f32).max(3.0);
            let bar = Rect::from_min_size(rect.left_center() + vec2(96.0, -3.5), vec2(length, 7.0));
            ui.painter().rect_filled(bar, 3, colour(theme.accent));
        }
    }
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
