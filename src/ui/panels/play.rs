use eframe::egui::{RichText, Ui, vec2};

use crate::editor::input::Command;
use crate::editor::modes::{Play, Tone, Win};
use crate::editor::{Action, Editor, sentence};
use crate::plural;
use crate::puzzle::Kind;
use crate::ui::focus::Stop;
use crate::ui::style::{self, CONTROL_HEIGHT, colour, font};
use crate::ui::{Actions, commands, widgets};

pub(super) fn show(ui: &mut Ui, play: &Play, editor: &Editor, actions: &mut Actions) {
    let board = play.board();
    ui.label(board.instructions());
    if let Some(&Some(rating)) = editor.analysis().rating().done() {
        widgets::row(ui, RichText::new("Difficulty").weak(), |ui| widgets::difficulty(ui, rating));
    }
    ui.separator();
    match play.win() {
        Some(win) => victory(ui, play, win, editor, actions),
        None => progress(ui, play, editor, actions),
    }
}

fn victory(ui: &mut Ui, play: &Play, Win { time, hints }: Win, editor: &Editor, actions: &mut Actions) {
    let board = play.board();
    ui.add_space(6.0);
    ui.label(RichText::new("Solved").font(font(34.0, true)).color(colour(style::theme(ui).good)));
    if board.kind() == Kind::Letters {
        let mut word = play.path().to_vec();
        if board.lists_reversed(&word) {
            word.reverse();
        }
        ui.label(RichText::new(board.spell(&word)).font(font(17.0, true)));
    }
    ui.label(format!("{} is the most there is.", sentence(board.rules().score_text(play.score()))));
    let time = match time.as_secs() {
        seconds @ ..60 => format!("{seconds} s"),
        seconds => format!("{} min {} s", seconds / 60, seconds % 60),
    };
    widgets::note(ui, format!("{time} · {}", if hints == 0 { "no hints".into() } else { plural(hints, "hint") }));
    ui.add_space(10.0);
    let size = vec2(ui.available_width(), 34.0);
    match editor.games().next_unsolved(editor.document()) {
        Some(next) if widgets::choice(ui, "Next puzzle", true, size).clicked() => {
            actions.push(Action::SelectPuzzle(next))
        }
        None if editor.document().entries().len() > 1 => _ = ui.label("You have solved every puzzle in this file."),
        _ => {}
    }
    let again = commands::control(ui, editor, actions, Command::StartOver, |ui, _| {
        widgets::choice(ui, "Play again", false, size)
    });
    Stop::SidePanel.mark(&again);
}

fn progress(ui: &mut Ui, play: &Play, editor: &Editor, actions: &mut Actions) {
    let theme = style::theme(ui);
    let best = editor.analysis().score();
    widgets::heading(ui, "Your path");
    let target = match best {
        _ if !play.shows_target() => String::new(),
        Some(best) => format!("target {best}"),
        None => "target …".into(),
    };
    widgets::score_card(ui, &play.score().to_string(), (&target, theme.accent), &plural(play.path().len(), "cell"));
    let (message, tone) = play.message(best);
    let ink = match tone {
        Tone::Quiet => theme.muted,
        Tone::Plain => theme.text,
        Tone::Good => theme.good,
        Tone::Bad => theme.bad,
    };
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
    ui.add_space(8.0);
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
