//! What New, Open, Save, Paste and Quit ask.

use eframe::egui::{Key, RichText, Ui, vec2};

use super::layout::{Buttons, entry, say};
use crate::editor::document::Readings;
use crate::editor::files::{PathBox, Question, SystemDialog};
use crate::editor::modes::Mode;
use crate::editor::{Action, Editor};
use crate::ui::style::{self, colour};
use crate::ui::{Actions, widgets};

pub(super) fn show(ui: &mut Ui, question: &Question, editor: &Editor, is_new: bool, actions: &mut Actions) -> Buttons {
    let name = &editor.document().origin().name;
    // Overwriting a file takes a press of its button.
    let overwrite = |label| Buttons { enter_confirms: false, ..Buttons::confirm(label) };
    match question {
        Question::SaveChanges => {
            say(ui, &format!("Save the changes to {name}?"), "If you discard them, they cannot be brought back.");
            Buttons { decline: Some("Discard"), ..Buttons::confirm("Save") }
        }
        Question::Replace(existing) => {
            let title = if existing.len() > 1 { "Replace the existing files?" } else { "Replace the existing file?" };
            say(ui, title, &itertools::join(existing.iter().map(|path| path.display()), "\n"));
            overwrite("Replace")
        }
        Question::ChangedOnDisk => {
            let text = "Another program has written it since it was opened here. Overwriting it loses those changes.";
            say(ui, &format!("{name} has changed on disk"), text);
            Buttons { decline: Some("Save As…"), ..overwrite("Overwrite") }
        }
        Question::Recover(name) => {
            let text = format!("Gridwalk ended while {name} had unsaved changes. It kept a copy of them.");
            say(ui, "Recover unsaved work?", &text);
            Buttons { decline: Some("Discard"), cancel: Some("Not now"), ..Buttons::confirm("Recover") }
        }
        Question::Reading(readings) => {
            choose_reading(ui, readings, editor.mode() != Mode::Play, actions);
            Buttons::confirm("Use this")
        }
        Question::Path(path_box) => {
            path(ui, path_box, is_new, actions);
            Buttons::confirm("OK")
        }
    }
}

fn choose_reading(ui: &mut Ui, readings: &Readings, shows_scores: bool, actions: &mut Actions) {
    let text = if readings.all().len() > 1 {
        "It can be read in more than one way."
    } else {
        "It can be read only like this."
    };
    say(ui, "What is this text?", text);
    ui.add_space(4.0);
    let chosen = readings.chosen();
    for (index, reading) in readings.all().iter().enumerate() {
        let theme = style::theme(ui);
        let ink = colour(if index == chosen { theme.on_accent } else { theme.muted });
        let preview = RichText::new(reading.preview.as_deref().filter(|_| shows_scores).unwrap_or_default())
            .size(12.5)
            .color(ink);
        let button =
            widgets::accented(ui, &reading.label, index == chosen).right_text(preview).selected(index == chosen);
        let button = ui.add(button.min_size(vec2(ui.available_width(), 40.0)));
        if button.clicked() {
            // With no button focused, Enter confirms.
            button.surrender_focus();
            actions.push(Action::ChooseReading(index));
        }
    }
    for (key, index) in [(Key::ArrowUp, chosen.saturating_sub(1)), (Key::ArrowDown, chosen + 1)] {
        if ui.input(|input| input.key_pressed(key)) {
            actions.push(Action::ChooseReading(index));
        }
    }
}

fn path(ui: &mut Ui, PathBox { request, text, system_dialog }: &PathBox, is_new: bool, actions: &mut Actions) {
    let prompt = match system_dialog {
        SystemDialog::Open => "Choose the file in the system's dialog, or type its path here.",
        SystemDialog::Missing => "The system showed no file dialog, so type the file's path.",
        SystemDialog::SwitchedOff => "Type the file's path.",
    };
    say(ui, request.title, prompt);
    let mut edited = text.clone();
    entry(ui, "Path", &mut edited, is_new);
    if edited != *text {
        actions.push(Action::EditPath(edited));
    }
    match system_dialog {
        SystemDialog::Missing if cfg!(target_os = "linux") => {
            widgets::note(ui, "Installing xdg-desktop-portal-gtk or zenity brings the usual dialogs.");
        }
        SystemDialog::SwitchedOff => widgets::note(ui, "Switch off File > Type file paths for the usual dialogs."),
        _ => {}
    }
}
