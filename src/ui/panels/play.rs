use eframe::egui::{RichText, Ui, vec2};

use crate::editor::input::Command;
use crate::editor::jobs::Task;
use crate::editor::modes::{Hint, Play};
use crate::editor::{Editor, sentence};
use crate::plural;
use crate::puzzle::Kind;
use crate::scene::{Colour, Theme};
use crate::ui::focus::Stop;
use crate::ui::style::{self, CONTROL_HEIGHT, colour};
use crate::ui::{Actions, commands, widgets};

pub(super) fn show(ui: &mut Ui, play: &Play, editor: &Editor, actions: &mut Actions) {
    let theme = style::theme(ui);
    let best = editor.analysis().score();
    let clue = editor.document().puzzle().short_clue();
    if !clue.is_empty() {
        widgets::heading(ui, "Clue");
        ui.label(clue);
        ui.add_space(12.0);
    }
    widgets::heading(ui, "Your path");
    let target = match best {
        _ if !play.shows_target() && !play.is_over() => String::new(),
        Some(best) => format!("target {best}"),
        None => "target …".into(),
    };
    widgets::score_card(ui, &play.score().to_string(), (&target, theme.accent), &plural(play.path().len(), "cell"));
    let (message, ink) = message(play, best, theme);
    ui.allocate_ui(vec2(ui.available_width(), 56.0), |ui| {
        ui.set_min_height(56.0);
        ui.label(RichText::new(message).color(colour(ink)));
    });

    let board = play.board();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 4.0;
        let size = vec2((ui.available_width() - 6.0) / 3.0, CONTROL_HEIGHT);
        for command in [Command::Hint, Command::StepBack, Command::StartOver] {
            commands::button(ui, editor, actions, command, size);
        }
    });
    ui.add_space(4.0);
    Stop::SidePanel.mark(&commands::checkbox(ui, editor, actions, Command::ShowTarget, Command::ShowTarget.label()));
    if board.kind() == Kind::Letters {
        widgets::section(ui, "Used letters");
        widgets::used_letters(ui, board, play.path());
    }
    widgets::section(ui, "Rules");
    ui.label(board.rules().summary());
    widgets::note(
        ui,
        match board.reach() {
            1 => "Click, drag or use the arrow keys. Go back the same way, or with Backspace.",
            _ => {
                "Click or drag to a framed cell, or aim with the arrow keys and press Enter. Go back the same way, or with Backspace."
            }
        },
    );
}

fn message(play: &Play, best: Option<u64>, theme: &Theme) -> (String, Colour) {
    let board = play.board();
    let score = play.score();
    let cell = |pos| format!("{} at {pos}", board.text_at(pos));
    match (play.refusal(), play.hint(), best) {
        (Some(why), ..) => (format!("{why}."), theme.bad),
        (_, Task::Running(_), _) => ("Thinking…".into(), theme.muted),
        (_, Task::Failed(why), _) => (sentence(why), theme.bad),
        (_, &Task::Done(Hint::MoveTo(pos)), _) => {
            (format!("The best score can still be reached. Go to {}.", cell(pos)), theme.good)
        }
        (_, Task::Done(Hint::GoBackTo(0)), _) => {
            ("No best path starts there. Start over on another cell.".into(), theme.bad)
        }
        (_, &Task::Done(Hint::GoBackTo(step)), _) => (
            format!("The best score is out of reach now. Go back to step {step}, {}.", cell(play.path()[step - 1])),
            theme.bad,
        ),
        // A falling path may still have a 0 to step on.
        (.., Some(best)) if !play.path().is_empty() && score == best => {
            (format!("✓ You found a best path: {score} is the most there is."), theme.good)
        }
        (.., Some(best)) if play.is_over() => {
            (format!("No move is left. You scored {score}, and the best is {best}."), theme.text)
        }
        _ if play.is_over() => ("No move is left. Working out the best score…".into(), theme.muted),
        _ if !play.path().is_empty() => ("The framed cells are your legal moves.".into(), theme.muted),
        _ if board.start().pos().is_some() => {
            ("The start is an empty cell, so there is no path to play.".into(), theme.muted)
        }
        _ => ("Choose any cell to start on.".into(), theme.muted),
    }
}
