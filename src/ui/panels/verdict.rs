//! How the user's program fared: in all, and on the puzzle on show.

use eframe::egui::{self, RichText, Ui, vec2};

use crate::editor::input::Command;
use crate::editor::modes::Mode;
use crate::editor::{Editor, Judged, sentence};
use crate::testing::{Trial, Verdict, excerpt};
use crate::ui::icons::Icon;
use crate::ui::style::{self, CONTROL_HEIGHT, colour, font};
use crate::ui::{Actions, commands, widgets};

pub(super) fn show(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    let Some((summary, has_passed)) = editor.tester().summary() else { return };
    let theme = style::theme(ui);
    widgets::row(ui, RichText::new("Your program").font(font(13.0, true)), |ui| {
        commands::icon_button(ui, editor, actions, Command::ForgetVerdicts, Icon::Close);
    });
    widgets::coloured(ui, format!("{}.", sentence(summary)), if *has_passed { theme.good } else { theme.bad });
    match editor.tester().verdict(editor.document().entry()) {
        Some(Judged::Ran(trial, boards)) => details(ui, trial, *boards),
        Some(Judged::Skipped(reason)) => widgets::note(ui, format!("This puzzle was skipped: it {reason}.")),
        None => {}
    }
    ui.horizontal(|ui| {
        commands::button(ui, editor, actions, Command::TestAgain, vec2(0.0, CONTROL_HEIGHT));
        commands::control(ui, editor, actions, Command::Enter(Mode::Explain), |ui, _| ui.button("Explain this board"));
    });
    ui.separator();
}

fn details(ui: &mut Ui, trial: &Trial, boards: usize) {
    let time = if trial.verdict == Verdict::TimeOut { String::new() } else { format!(", in {}", trial.time()) };
    ui.label(format!("On this puzzle: {}{time}.", trial.explanation()));
    if boards > 1 {
        widgets::note(ui, format!("The input had {boards} boards, one after another. Is all cleared between them?"));
    }
    ui.columns(2, |columns| {
        output(&mut columns[0], "Expected", &trial.test.expected);
        output(&mut columns[1], "It printed", &trial.run.stdout);
    });
    if !trial.run.stderr.trim().is_empty() {
        output(ui, "On standard error", &trial.run.stderr);
    }
}

fn output(ui: &mut Ui, title: &str, text: &str) {
    let text = excerpt(text);
    let frame =
        egui::Frame::new().fill(colour(style::theme(ui).control)).corner_radius(style::ROUNDING).inner_margin(8);
    frame.show(ui, |ui| {
        ui.take_available_width();
        ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
            widgets::heading(ui, title);
            let is_short = text.len() < 12;
            let label = ui.label(RichText::new(&text).font(font(if is_short { 20.0 } else { 12.0 }, is_short)));
            label.widget_info(|| {
                egui::WidgetInfo::labeled(egui::accesskit::Role::Label, true, format!("{title}: {text}"))
            });
        });
    });
}
